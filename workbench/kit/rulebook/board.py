"""The board, the card faces and the prompt of a rulebook's game."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from workbench.kit import layout, shape_makers
from workbench.kit.moves import with_settings
from workbench.kit.rulebook.program import Facing, PileKind, RulebookCard
from workbench.kit.rulebook.table import FIRST, Copy, Seat, Table, number_on, piles_of, printed_number
from workbench.kit.shapes import Badge, Face, Meter, Panel, Shape, Spread, Tag, Tile, Tone

_LONGEST_SPREAD = 14
_LONGEST_FACE_DOWN_SPREAD = 4
"""In the view of everything. A longer pile is a deck, which opens on a click."""
_ICONS = {
    "life": "heart",
    "health": "heart",
    "gold": "coin",
    "coins": "coin",
    "money": "coin",
    "points": "star",
}


def face_of(card: RulebookCard) -> Face:
    """Its first column of words, but for keywords, gives its colour."""
    words = [word for name, word in zip(card.word_columns, card.words[1:], strict=True) if name != "keywords"]
    face = layout.card_face(card)
    return shape_makers.recoloured(face, shape_makers.colour_named(words[0])) if words and words[0] else face


def _face_now(game: Table, copy: Copy) -> Face:
    face, program = game.card_face(copy.card), game.program
    badges, tags = {badge.label.casefold(): badge for badge in face.badges}, []
    for column, change in enumerate(copy.changes):
        name, number = program.columns[column], number_on(copy, column)
        if change and column < program.printed_columns:
            tone: Tone = "good" if number > printed_number(copy, column) else "bad"
            badge = badges.get(name.casefold(), Badge(name.capitalize(), ""))
            badges[name.casefold()] = replace(badge, value=str(number), tone=tone)
        elif number and column >= program.printed_columns:
            tags.append(Tag(name.capitalize() + f" {number}" * (number != 1)))
    return replace(face, badges=tuple(badges.values()), tags=tuple(tags))


def board_of(game: Any, viewer: Seat | None) -> Shape:
    """The viewer's place is at the bottom, with their private piles under it."""
    near = viewer or game.players[0]
    others = [game.players[(near.seat + step) % len(game.players)] for step in range(1, len(game.players))]
    middle = [*_shared_panel(game), *_piles(game, None, lambda _: True), *_dice(game)]
    hands = _piles(game, near, _is_held)
    return layout.stack(
        *(
            layout.row(_panel(game, player), *_piles(game, player, lambda _: True, viewer is not None))
            for player in others
        ),
        *([layout.row(*middle)] if middle else []),
        layout.row(_panel(game, near), *_piles(game, near, lambda kind: not _is_held(kind))),
        *([layout.row(*hands)] if hands else []),
    )


def _is_held(kind: PileKind) -> bool:
    return kind.facing is Facing.PRIVATE or kind.is_blind


def _meters(game: Table, player: Seat | None) -> Iterator[Meter]:
    for counter in game.program.counters:
        if counter.is_shared == (player is None):
            counts = game.counters if player is None else game.counters_with(counter, player)
            value = counts[counter.place] if counts else 0
            yield Meter(counter.name, value, icon=_ICONS.get(counter.name.casefold(), ""))


def _shared_panel(game: Table) -> list[Shape]:
    meters = [*_meters(game, None)]
    meters += [
        Meter(name, word or "none") for name, word in zip(game.program.notes, game.notes, strict=False)
    ]
    if game.auction is not None:
        meters.append(Meter("High bid", game.auction.high_bid))
    tags = (Tag("order reversed"),) * (game.direction < 0)
    return [Panel("Table", tuple(meters), tags)] if meters or tags else []


def _dice(game: Table) -> list[Shape]:
    dice = tuple(Tile(die=shown) for shown in game.last_roll)
    return [Spread("Last roll", dice, counted=False)] if dice else []


def _panel(game: Table, player: Seat) -> Panel:
    held = zip(game.program.markers[FIRST + 1 :], game.markers[FIRST + 1 :], strict=False)
    tags = [Tag(name) for name, holder in held if holder is player]
    if player.out or player.resting or player.skips:
        tags.append(
            Tag("out" if player.out else "out this round" if player.resting else "misses a turn", "bad")
        )
    return layout.panel(game, player, *_meters(game, player), tags=tags)


def _piles(game: Table, player: Seat | None, wanted: Any, is_far: bool = False) -> list[Shape]:
    shapes: list[Shape] = []
    kinds, met = game.program.piles, Counter[Facing]()
    for number, kind in enumerate(kinds):
        if kind.is_shared == (player is None):
            piles = piles_of(game, kind, player)
            pile, met[kind.facing] = piles[met[kind.facing]] if piles else [], met[kind.facing] + 1
            is_discards = "discard" in kind.name.casefold() or any(
                other.refills_from == number for other in kinds
            )
            if wanted(kind) and (pile or kind is not kinds[-1]):
                shapes.append(_pile(game, kind, pile, is_discards, is_far))
    return shapes


def _pile(game: Table, kind: PileKind, pile: list[Any], is_discards: bool, is_far: bool) -> Shape:
    def face(copy: Copy) -> Face:
        return _face_now(game, copy)

    is_unread = not any(isinstance(copy, Copy) for copy in pile)
    is_of_a_word = bool(kind.family) and not kind.name[-1].isdigit()  # there are too many to spread each
    if (
        is_discards
        or is_of_a_word
        or (kind.facing is Facing.DOWN and (is_unread or len(pile) > _LONGEST_FACE_DOWN_SPREAD))
        or (is_far and is_unread and len(pile) > _LONGEST_SPREAD // 2)
    ):
        return layout.heap(kind.name, pile, face)
    if kind.is_stacked or (kind.facing is Facing.UP and len(pile) > _LONGEST_SPREAD and not kind.is_in_play):
        return Spread(f"{kind.name} · {len(pile)}", tuple(_stacks(pile, face)), counted=False)
    tiles = [layout.tile(copy, face, player=getattr(copy, "owner", None)) for copy in pile]
    return Spread(
        kind.name, tuple(tiles), "large" if kind.facing is Facing.PRIVATE and not is_unread else "usual"
    )


def _stacks(pile: list[Any], face: Any) -> Iterator[Tile]:
    """The first of each card, with how many there are."""
    stacks: dict[object, list[Any]] = {}
    for copy in pile:
        stacks.setdefault(getattr(copy, "card", None), []).append(copy)
    for first, *rest in stacks.values():
        tile = layout.tile(first, face)
        if rest and tile.face:
            tile = replace(tile, face=replace(tile.face, tags=(*tile.face.tags, Tag(f"× {len(rest) + 1}"))))
        yield tile


def prompt_of(game: Any) -> str:
    source = f"{game.source}: " if isinstance(game.source, Copy) else ""
    left = f" ({game.left} left)" if game.left > 1 else ""
    return f"{source}{with_settings(game.question, game.settings)}{left}."
