"""How the auto battler's cards and board look."""

import zlib
from functools import lru_cache, partial

from msgspec.structs import replace

from workbench.games.auto_battler.cards import MinionCard, Payment, Type
from workbench.games.auto_battler.pieces import End, Minion, Side
from workbench.games.auto_battler.rules import Rules
from workbench.kit import layout
from workbench.kit.layout import colour_of, emblem, oval, polygon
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
    return _face(card, card.attack, card.health)


def _face(
    card: MinionCard, attack: int, health: int, tones: tuple[Tone, Tone] = ("", ""), bulk: int = 1
) -> Face:
    cost = Badge("Cost", str(card.cost), "coin", "top-left")
    if card.type is Type.SPELL:
        return Face(card.name, (cost,), card.ability.text, emblem(card.name), colour_of(card.name))
    stats = (
        Badge("Attack", str(attack), "sword", "bottom-left", tones[0]),
        Badge("Health", str(health), "heart", "bottom-right", tones[1]),
    )
    picture = creature(card.name, card.attack * bulk, card.health * bulk)
    return Face(card.name, (cost, *stats), card.ability.text, picture, colour_of(card.name))


def minion_face(game: Rules, minion: Minion) -> Face:
    def tone(now: int, printed: int) -> Tone:
        return "good" if now > printed else "bad" if now < printed else ""

    card, placed = game.card_of(minion), game.column_of(minion) is not None
    attack, health = (
        (game.attack_of(minion), game.health_of(minion)) if placed else (minion.attack, minion.health)
    )
    tones = (tone(attack, card.attack), "bad" if minion.damage else tone(health, card.health))
    tags = [Tag("Upgraded", "good")] if minion.merged else []
    if minion.damage:
        tags.append(Tag(f"{minion.damage} damage", "bad"))
    face = _face(card, attack, max(health - minion.damage, 0), tones, minion.multiplier)
    return replace(face, tags=tuple(tags), gilded=bool(minion.merged))


def board(game: Rules, viewer: Side | None) -> Shape:
    near = viewer or game.players[0]
    others = [game.players[near.seat - step] for step in range(1, len(game.players))]
    face = partial(minion_face, game)
    beside = _piles(game.deck, game.discards, face) if game.share_a_deck() else []
    beside += [layout.heap("Casting", side.casting, face) for side in game.players if side.casting]
    # Each line strikes the one above it, and the top one strikes the bottom.
    lines = [line for side in others for line in reversed(_lines(game, side))] + _lines(game, near)
    table = layout.row(*([layout.stack(*beside)] if beside else []), layout.grid(lines))
    return layout.stack(*(_seat(game, side) for side in others), table, _seat(game, near))


def _piles(deck: list[Minion], discards: list[Minion], face: layout.FaceMaker) -> list[Shape]:
    return [layout.heap("Deck", deck, face), layout.heap("Discards", discards, face)]


def _seat(game: Rules, side: Side) -> Shape:
    settings, face = game.settings, partial(minion_face, game)
    meters = [Meter("Health", side.health, settings.starting_health, "heart")]
    if settings.payment is Payment.TOKENS:
        meters.append(Meter("Tokens", side.tokens, icon="coin"))
    if settings.best_of > 1:
        meters.append(Meter("Bouts won", side.bouts_won, icon="star"))
    tags = [Tag("Out", "bad")] if side.out else [Tag("Goes first")] if side is game.leader else []
    piles = [] if game.share_a_deck() else _piles(side.deck, side.discards, face)
    return layout.row(
        layout.panel(game, side, *meters, tags=tags), *piles, layout.spread("Hand", side.hand, face)
    )


def _lines(game: Rules, side: Side) -> list[list[Tile]]:
    """One player's rows, the front first. Only the deciding player's empty places can be clicked."""

    def empty(thing: object, text: str = "") -> Tile:
        return layout.place(thing if side is game.player else None, text)

    lines = []
    for row in range(game.settings.rows):
        tiles = []
        for column in game.columns:
            minion = column.places[row * len(game.players) + side.seat]
            open_now = row == 0 or column.places[side.seat] is not None
            tiles.append(
                layout.tile(minion, partial(minion_face, game), player=side)
                if minion
                else empty(column if open_now else None)
            )
        left, right = (empty(end, "+") if row == 0 else layout.place() for end in End)
        lines.append([*([left] if tiles else []), *tiles, right])
    return lines


def prompt(game: Rules) -> str:
    if game.choosing:
        return Rules.prompt(game)
    if game.owed:
        return f"Pay by discarding {game.owed} more {'card' if game.owed == 1 else 'cards'} from your hand."
    if game.parts:
        return f"Choose {game.settings.upgrade_copies - len(game.parts)} more {game.parts[0]} to merge."
    return "Play a card, upgrade or pass."
