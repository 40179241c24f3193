"""Turn cards, pieces, piles and players into shapes."""

import colorsys
import math
import re
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from workbench.kit.declarations import Card, Image, Spec, specs_of, spelt
from workbench.kit.grids import Square
from workbench.kit.shapes import (
    Badge,
    Face,
    Figure,
    Grid,
    Ground,
    Heap,
    Meter,
    Panel,
    Picture,
    Row,
    Shape,
    Size,
    Spot,
    Spread,
    Stack,
    Tag,
    Terrain,
    Tile,
)
from workbench.kit.state import FaceDown, Field, Piece, Player, Record, fields_of

FaceMaker = Callable[[Any], Face]

USUAL_ICONS = {
    "cost": "coin",
    "attack": "sword",
    "health": "heart",
    "defence": "shield",
    "defense": "shield",
}
_SPOTS: dict[str, Spot] = {
    "coin": "top-left",
    "shield": "top-right",
    "sword": "bottom-left",
    "heart": "bottom-right",
}
_KIT_FIELDS = {
    "settings",
    "players",
    "player",
    "round",
    "phase",
    "over",
    "unfinished",
    "winner",
    "seat",
    "card",
    "choosing",
    "ability_queue",
    "ability_modifiers",
    "ability_uses",
}
_NUMBER = re.compile(r"[+-]?[\d.,]+%?")
"""Such a word says nothing without its heading."""
_OWN_LINES = {"keywords": "keywords", "flavour": "flavour", "flavor": "flavour"}
_COLOURS = {
    "red": "#b83c3c",
    "orange": "#b8621b",
    "yellow": "#9a7b0a",
    "gold": "#9a7b0a",
    "green": "#2b7d46",
    "blue": "#2f5fb0",
    "purple": "#6a3fa0",
    "pink": "#b5447f",
    "brown": "#7a5230",
    "black": "#30333a",
    "grey": "#62687a",
    "gray": "#62687a",
    "white": "#7b8190",
}


def words(value: object) -> str:
    """Any value of the state, as it reads in a log or on a card."""
    if isinstance(value, Enum):
        return value.value if isinstance(value.value, str) else value.name.lower().replace("_", " ")
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, list | tuple) and not isinstance(value, Square):
        return ", ".join(map(words, value)) or "nothing"
    return "?" if value is None else str(value)


def key_of(thing: object) -> str:
    """What ties a shape to the moves and events that mention the same thing."""
    if isinstance(thing, Record):
        return thing._key
    if isinstance(thing, Enum):
        return f"{type(thing).__name__}.{thing.name}"
    if isinstance(thing, Card):
        return f"card.{thing.index}"
    if isinstance(thing, Square):
        return f"square.{thing}"
    return f"number.{thing}" if type(thing) is int else ""


def colour_of(name: str, lightness: float = 0.42, saturation: float = 0.5) -> str:
    """A colour that a name always gets."""
    # Golden-ratio steps keep similar names apart on the colour wheel.
    hue = sum(place * ord(letter) for place, letter in enumerate(name, 1)) * 0.618034 % 1
    return "#" + "".join(
        f"{round(part * 255):02x}" for part in colorsys.hls_to_rgb(hue, lightness, saturation)
    )


def oval(x: float, y: float, width: float, height: float) -> str:
    """Path data for an ellipse centred on (x, y)."""
    arc = f"a{width / 2:.1f} {height / 2:.1f} 0 1 0"
    return f"M{x - width / 2:.1f} {y:.1f}{arc} {width:.1f} 0{arc} {-width:.1f} 0Z"


def polygon(*corners: tuple[float, float]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in corners) + "Z"


def emblem(name: str) -> Picture:
    """A rosette that tells one name from another."""
    return _emblem(name, colour_of(name))


@lru_cache(maxsize=4096)
def _emblem(name: str, colour: str) -> Picture:
    genes = zlib.crc32(name.encode(errors="replace"))
    points, waist = 3 + genes % 6, 14 + (genes >> 8) % 16
    corners = [
        (50 + radius * math.sin(step * math.pi / points), 50 - radius * math.cos(step * math.pi / points))
        for step, radius in enumerate((38, waist) * points)
    ]
    pale = "#" + "".join(f"{(part + 4 * 255) // 5:02x}" for part in bytes.fromhex(colour[1:]))
    return Picture((Figure(polygon(*corners), colour), Figure(oval(50, 50, 14, 14), pale)), pale)


def picture(image: Image, otherwise: Picture) -> Picture:
    """What an image column names, if it names one that can be read."""
    address = image.read() if isinstance(image, Image) else ""
    return Picture(image=address) if address else otherwise


def card_face(card: Card) -> Face:
    """A face made from the card's columns."""
    badges: list[Badge] = []
    lines: dict[str, list[str]] = {"text": [], "caption": [], "keywords": [], "flavour": []}
    art, colour = emblem(card.name), ""
    for spec in specs_of(type(card)).values():
        value = getattr(card, spec.name)
        colour = dict(spec.colours).get(spelt(value), colour)
        printed = spec.printed or ("text" if spec.kind in ("text", "ability") else "stat")
        if spec.name in ("name", "count") or value is None or printed == "nowhere":
            continue
        if spec.names_a is Image:
            art = picture(value, art)
        elif printed in lines and not (printed == "caption" and _NUMBER.fullmatch(words(value))):
            lines[_OWN_LINES.get(spec.name, printed)] += filter(None, [words(value)])
        elif spec.kind == "bool" and not spec.icon and not spec.default:
            lines["keywords"] += [heading(spec.name)] * value
        else:
            icon = spec.icon or USUAL_ICONS.get(spec.name, "")
            spot = _SPOTS.get(icon, "list")
            if spot == "list" and spec.kind in ("choice", "bool") and _is_default(spec, value):
                continue
            taken = any(badge.spot == spot for badge in badges)
            badges.append(Badge(heading(spec.name), words(value), icon, "list" if taken else spot))
    return Face(
        card.name,
        without_zeros(badges),
        "\n".join(lines["text"]),
        art,
        colour or colour_of(card.name),
        caption=" · ".join(map(_capitalised, lines["caption"])),
        keywords=_capitalised(", ".join(lines["keywords"])),
        flavour=" ".join(lines["flavour"]),
    )


def without_zeros(badges: Sequence[Badge]) -> tuple[Badge, ...]:
    """A 0 means "none", but for a cost, a rank, and one of attack and health beside the other."""
    fights = any(badge.value != "0" for badge in badges if badge.icon in ("sword", "heart"))

    def is_meant(badge: Badge) -> bool:
        if badge.icon == "coin" or badge.label.casefold() in ("cost", "rank", "value", "number"):
            return True
        return fights and badge.icon in ("sword", "heart")

    return tuple(badge for badge in badges if badge.value != "0" or is_meant(badge))


def colour_named(word: str) -> str:
    """The colour that a word such as "red" names, or else one that the word always gets."""
    return _COLOURS.get(word.casefold()) or colour_of(word.casefold())


def recoloured(face: Face, colour: str) -> Face:
    """With its emblem in the same colour. A picture from a file stays."""
    has_image = face.picture is not None and face.picture.image
    return replace(face, colour=colour, picture=face.picture if has_image else _emblem(face.title, colour))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _is_default(spec: Spec, value: object) -> bool:
    return spec.default is not None and value == spec.for_rules(spec.default)


def piece_face(piece: Piece) -> Face:
    """The card's face with its stats as they are now, or else a face made from the piece's fields."""
    return face_now(piece, card_face, {})


def face_now(piece: Piece, printed: FaceMaker, bonuses: Mapping[str, int]) -> Face:
    """A field with the name of a column replaces it, `damage` comes off health, and any other that is set is a tag."""
    values = [(field.name, getattr(piece, field.name)) for field in own_fields(piece) if field.is_flat]
    card = getattr(piece, "card", None)
    if isinstance(card, Card):
        face, fields = printed(card), dict(values)
        badges = {badge.label: badge for badge in face.badges}
        for name, spec in specs_of(type(card)).items():
            if spec.kind != "int" or name == "count":
                continue
            was, label = getattr(card, name), heading(name)
            # A field that is still 0 has not been set: the piece is not yet in play.
            own = fields.pop(name) if type(fields.get(name)) is int else 0
            now = (own or was) + bonuses.get(name, 0)
            if name in ("health", "hp", "life", "toughness") and type(fields.get("damage")) is int:
                now -= fields["damage"]
            if now != was:
                badge = badges.get(label, Badge(label, ""))
                badges[label] = replace(badge, value=str(now), tone="good" if now > was else "bad")
        tags = [
            Tag(
                name.replace("_", " ") + f" {words(value)}" * (value is not True),
                "bad" if name == "damage" else "",
            )
            for name, value in fields.items()
            if value
        ]
        return replace(face, badges=tuple(badges.values()), tags=(*face.tags, *tags))
    if type(piece).__str__ is not Piece.__str__ or len(values) <= 1:
        title = (
            words(values[0][1]).capitalize()
            if type(piece).__str__ is Piece.__str__ and values
            else str(piece)
        )
        return Face(title, picture=emblem(title), colour=colour_of(title))
    title = type(piece).__name__
    listed = tuple(Badge(heading(name), words(value)) for name, value in values)
    return Face(title, listed, colour=colour_of(title))


def tile(piece: Piece | None, face: FaceMaker = piece_face, *, player: Player | None = None) -> Tile:
    """A piece, face up or down as the viewer sees it, edged in the colour of `player`."""
    seat = None if player is None else player.seat
    if piece is None:
        return Tile()
    if isinstance(piece, FaceDown):
        return Tile(None, True, ", ".join(words(value) for _, value in piece.back), piece._key, seat)
    return Tile(face(piece), key=piece._key, seat=seat)


def place(thing: object = None, text: str = "") -> Tile:
    """An empty place. Clicking it picks `thing`: a record, enum or number that a move takes."""
    return Tile(text=text, key=key_of(thing))


def spread(
    label: str, pile: Iterable[Piece | None], face: FaceMaker = piece_face, *, size: Size = "usual"
) -> Spread:
    return Spread(label, tuple(tile(piece, face) for piece in pile), size)


def heap(label: str, pile: Sequence[Piece], face: FaceMaker = piece_face) -> Heap:
    """A pile with its last piece on top."""
    cards = (getattr(piece, "card", None) for piece in reversed(pile) if not isinstance(piece, FaceDown))
    names = tuple(card.name for card in cards if isinstance(card, Card))
    return Heap(label, len(pile), tile(pile[-1] if pile else None, face), names)


def grid(rows: Iterable[Iterable[Tile]], *, square: bool = False) -> Grid:
    return Grid(tuple(tuple(tiles) for tiles in rows), square)


def ground(tiles: Sequence[Any], width: int, looks: Mapping[Any, Terrain]) -> Ground:
    """A map's terrain, from its tiles row by row and how each kind of tile looks."""
    letters = "".join([looks[tile].letter for tile in tiles])
    rows = tuple(letters[start : start + width] for start in range(0, len(letters), width))
    return Ground(rows, tuple(looks.values()))


def panel(game: Any, player: Player, *meters: Meter, tags: Iterable[Tag] = ()) -> Panel:
    active = (player is game.player or game.is_planning(player)) and not game.over
    return Panel(str(player), meters, tuple(tags), player.seat, active, player._key)


def row(*shapes: Shape) -> Row:
    return Row(shapes)


def stack(*shapes: Shape) -> Stack:
    return Stack(shapes)


def own_fields(record: Record) -> list[Field]:
    empty = [name for name in getattr(record, "_shown_if_set", ()) if not getattr(record, name)]
    left_out = {*_KIT_FIELDS, *empty, *getattr(record, "_never_shown", ())}
    return [field for field in fields_of(type(record)) if field.name not in left_out and not field.is_sheet]


def heading(name: str) -> str:
    return name.replace("_", " ").capitalize()
