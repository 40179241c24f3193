"""How the auto battler's cards and board look."""

import zlib
from functools import lru_cache

from msgspec.structs import replace

from workbench.games.auto_battler.rules import End, Minion, MinionCard, Rules, Side
from workbench.kit import layout
from workbench.kit.layout import colour_of, oval, polygon
from workbench.kit.shapes import Badge, Face, Figure, Meter, Picture, Shape, Tag, Tile, Tone

INK = "#23202b"
BONE = "#fff8e7"


@lru_cache(maxsize=2048)
def creature(name: str, attack: int, health: int) -> Picture:
    """A monster whose horns and teeth grow with its attack, and whose bulk grows with its health."""
    genes = zlib.crc32(name.encode())
    skin, belly = colour_of(name, 0.52, 0.55), colour_of(name, 0.72, 0.6)
    fierce, bulk = min(attack, 8), min(health, 8)
    width, height = 40 + 5 * bulk, 44 + 3.2 * bulk
    top = 90 - height
    eye_line, mouth_line = top + height * 0.36, top + height * 0.6

    figures = [Figure(oval(50, 92, width + 12, 8), colour_of(name, 0.76, 0.35))]
    for way in (-1, 1):
        root = 50 + way * width * 0.24
        tip = (root + way * (3 + (genes >> 3) % 10), top + 2 - 3 * fierce)
        figures.append(Figure(polygon((root - 6, top + 12), tip, (root + 6, top + 12)), BONE, INK))
        figures.append(Figure(oval(root, 89, 17, 10), skin, INK))
    figures.append(Figure(oval(50, top + height / 2, width, height), skin, INK))
    figures.append(Figure(oval(50, top + height * 0.83, width * 0.5, height * 0.22), belly))

    eyes = (2, 1, 2, 3)[genes % 4]
    for eye in range(eyes):
        x, across = 50 + (eye - (eyes - 1) / 2) * (20 - 2 * eyes), 21 - 3 * eyes
        figures += [Figure(oval(x, eye_line, across, across), "#ffffff", INK, 1.5)]
        figures += [Figure(oval(x, eye_line + 1, across * 0.45, across * 0.45), INK)]

    grin = 8 + 1.2 * fierce
    figures.append(
        Figure(f"M{50 - grin:.1f} {mouth_line:.1f}q{grin:.1f} {8 + 2 * fierce} {2 * grin:.1f} 0Z", INK)
    )
    teeth = min(fierce, 5)
    for tooth in range(teeth):
        x = 50 + (tooth - (teeth - 1) / 2) * 5
        figures.append(
            Figure(polygon((x - 2.2, mouth_line), (x, mouth_line + 4.5), (x + 2.2, mouth_line)), BONE)
        )
    return Picture(tuple(figures), colour_of(name, 0.87, 0.5))


def card_face(card: MinionCard) -> Face:
    return replace(layout.card_face(card), picture=creature(card.name, card.attack, card.health))


def minion_face(minion: Minion) -> Face:
    upgraded: Tone = "good" if minion.merged else ""
    health = max(minion.health - minion.damage, 0)
    tags = [Tag("Upgraded", "good")] if minion.merged else []
    if minion.damage:
        tags.append(Tag(f"{minion.damage} damage", "bad"))
    return Face(
        minion.card.name,
        (
            Badge("Cost", str(minion.card.cost), "coin", "top-left"),
            Badge("Attack", str(minion.attack), "sword", "bottom-left", upgraded),
            Badge("Health", str(health), "heart", "bottom-right", "bad" if minion.damage else upgraded),
        ),
        picture=creature(minion.card.name, minion.attack, minion.health),
        colour=colour_of(minion.card.name),
        tags=tuple(tags),
        gilded=bool(minion.merged),
    )


def board(game: Rules, viewer: Side | None) -> Shape:
    near = viewer or game.players[0]
    far = game.after(near)
    piles = layout.stack(
        layout.heap("Deck", game.deck, minion_face), layout.heap("Discards", game.discards, minion_face)
    )
    lines = layout.grid([_line(game, far), _line(game, near)])
    return layout.stack(_seat(game, far), layout.row(piles, lines), _seat(game, near))


def _seat(game: Rules, side: Side) -> Shape:
    health = Meter("Health", side.health, game.settings.starting_health, "heart")
    panel = layout.panel(game, side, health, tags=[Tag("Goes first")] if side is game.leader else [])
    return layout.row(panel, layout.spread("Hand", side.hand, minion_face))


def _line(game: Rules, side: Side) -> list[Tile]:
    """One player's places. Only the deciding player's empty ones can be clicked."""

    def empty(thing: object, text: str = "") -> Tile:
        return layout.place(thing if side is game.player else None, text)

    tiles = []
    for column in game.columns:
        minion = column.places[side.seat]
        tiles.append(empty(column) if minion is None else layout.tile(minion, minion_face, player=side))
    return [*([empty(End.LEFT, "+")] if tiles else []), *tiles, empty(End.RIGHT, "+")]


def prompt(game: Rules) -> str:
    if game.owed:
        return f"Pay by discarding {game.owed} more {'card' if game.owed == 1 else 'cards'} from your hand."
    if game.parts:
        return f"Choose {game.settings.upgrade_copies - len(game.parts)} more {game.parts[0]} to merge."
    return "Play a minion, upgrade or pass."
