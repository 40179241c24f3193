"""Turn pieces, piles and players into shapes, and draw a game that has no drawing code of its own."""

import colorsys
import math
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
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
from workbench.kit.state import FaceDown, Field, Piece, Player, Record, Visibility, fields_of

__all__ = [
    "card_face",
    "colour_of",
    "default_board",
    "emblem",
    "grid",
    "ground",
    "heap",
    "key_of",
    "oval",
    "panel",
    "picture",
    "piece_face",
    "place",
    "polygon",
    "row",
    "spread",
    "stack",
    "tile",
    "words",
]

FaceMaker = Callable[[Any], Face]

_USUAL_ICONS = {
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
_LONGEST_SPREAD = 12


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
    genes = zlib.crc32(name.encode())
    points, waist = 3 + genes % 6, 14 + (genes >> 8) % 16
    corners = [
        (50 + radius * math.sin(step * math.pi / points), 50 - radius * math.cos(step * math.pi / points))
        for step, radius in enumerate((38, waist) * points)
    ]
    pale = colour_of(name, 0.86)
    return Picture((Figure(polygon(*corners), colour_of(name)), Figure(oval(50, 50, 14, 14), pale)), pale)


def picture(image: Image, otherwise: Picture) -> Picture:
    """What an image column names, if it names one that can be read."""
    address = image.read() if isinstance(image, Image) else ""
    return Picture(image=address) if address else otherwise


def card_face(card: Card) -> Face:
    """A face made from the card's columns."""
    badges: list[Badge] = []
    lines: dict[str, list[str]] = {"text": [], "caption": []}
    art, colour = emblem(card.name), colour_of(card.name)
    for spec in specs_of(type(card)).values():
        value = getattr(card, spec.name)
        colour = dict(spec.colours).get(spelt(value), colour)
        printed = spec.printed or ("text" if spec.kind in ("text", "ability") else "stat")
        if spec.name in ("name", "count") or value is None or printed == "nowhere":
            continue
        if spec.names_a is Image:
            art = picture(value, art)
        elif printed in lines:
            lines[printed] += filter(None, [words(value)])
        else:
            icon = spec.icon or _USUAL_ICONS.get(spec.name, "")
            spot = _SPOTS.get(icon, "list")
            if spot == "list" and spec.kind in ("choice", "bool") and _is_default(spec, value):
                continue
            taken = any(badge.spot == spot for badge in badges)
            badges.append(Badge(_heading(spec.name), words(value), icon, "list" if taken else spot))
    caption = " · ".join(line[:1].upper() + line[1:] for line in lines["caption"])
    return Face(card.name, tuple(badges), " ".join(lines["text"]), art, colour, caption=caption)


def _is_default(spec: Spec, value: object) -> bool:
    return spec.default is not None and value == spec.for_rules(spec.default)


def piece_face(piece: Piece) -> Face:
    """The card's face with a tag for each field that is set, or else a face made from those fields."""
    values = [(field.name, getattr(piece, field.name)) for field in _own_fields(piece) if field.is_flat]
    card = getattr(piece, "card", None)
    if isinstance(card, Card):
        face = card_face(card)
        tags = [Tag(name if value is True else f"{name} {words(value)}") for name, value in values if value]
        return replace(face, tags=tuple(tags))
    if type(piece).__str__ is not Piece.__str__ or len(values) <= 1:
        title = (
            words(values[0][1]).capitalize()
            if type(piece).__str__ is Piece.__str__ and values
            else str(piece)
        )
        return Face(title, picture=emblem(title), colour=colour_of(title))
    title = type(piece).__name__
    badges = tuple(Badge(_heading(name), words(value)) for name, value in values)
    return Face(title, badges, colour=colour_of(title))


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
    return Heap(label, len(pile), tile(pile[-1] if pile else None, face))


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


def default_board(game: Any, viewer: Player | None) -> Shape:
    """Each player's fields in a row, the viewer's at the bottom, around the game's own."""
    near = viewer or game.players[0]
    rows: dict[Player, Shape] = {}
    for player in game.players:
        meters, shapes = _contents(player)
        rows[player] = row(panel(game, player, *meters), *shapes)
    meters, shapes = _contents(game)
    middle = [Panel("Table", tuple(meters)), *shapes] if meters else shapes
    far = [shape for player, shape in rows.items() if player is not near]
    return stack(*far, *([row(*middle)] if middle else []), rows[near])


def _contents(record: Record) -> tuple[list[Meter], list[Shape]]:
    meters: list[Meter] = []
    shapes: list[Shape] = []
    for field in _own_fields(record):
        label, value = _heading(field.name), getattr(record, field.name)
        if field.is_pile and value and isinstance(value[0], list):
            shapes += [spread(f"{label} {number}", pile) for number, pile in enumerate(value, 1)]
        elif field.is_pile:
            stacked = field.visibility is Visibility.HIDDEN or len(value) > _LONGEST_SPREAD
            shapes.append(heap(label, value) if stacked else spread(label, value))
        elif isinstance(value, Piece):
            shapes.append(spread(label, [value]))
        elif isinstance(value, list) and value and not isinstance(value[0], Record):
            shapes.append(_squares(value))
        elif isinstance(value, list) and value and not isinstance(value[0], Piece | Player):
            shapes += [_box(part) for part in value]
        elif value is not None or field.visibility is not Visibility.PUBLIC:
            number = isinstance(value, int | float) and not isinstance(value, bool | Enum)
            meters.append(
                Meter(label, value if number else words(value), icon=_USUAL_ICONS.get(field.name, ""))
            )
    return meters, shapes


def _box(record: Record) -> Shape:
    meters, shapes = _contents(record)
    return stack(Panel(str(record).capitalize(), tuple(meters), key=record._key), *shapes)


def _squares(values: list[Any]) -> Grid:
    """A list of plain values as a grid, square if it can be. Clicking a square picks its index."""
    side = math.isqrt(len(values))
    width = side if side * side == len(values) else len(values)
    tiles = [place(index, words(value)) for index, value in enumerate(values)]
    return grid((tiles[start : start + width] for start in range(0, len(tiles), width)), square=True)


def _own_fields(record: Record) -> list[Field]:
    empty = [name for name in getattr(record, "_shown_if_set", ()) if not getattr(record, name)]
    left_out = {*_KIT_FIELDS, *empty, *getattr(record, "_never_shown", ())}
    return [field for field in fields_of(type(record)) if field.name not in left_out and not field.is_sheet]


def _heading(name: str) -> str:
    return name.replace("_", " ").capitalize()
