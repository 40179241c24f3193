"""A game as a seat might imagine it: all that it sees stays, and the rest is made up.

`forget` first puts what is hidden in one fixed order, so that no guess can depend on the truth.
"""

from typing import Any, NamedTuple

from workbench.engine.checkpoints import by_class
from workbench.engine.cloning import Cloner
from workbench.engine.field_types import FieldType, field_type_of
from workbench.engine.hashing import back_code, face_code, kind_code, swap_faces
from workbench.engine.visibility import RecordVisibility, VisibilityMap, visibility_in
from workbench.kit import Card, Game, Piece, Player, Record
from workbench.kit.dice import Dice, blend
from workbench.kit.game import EVERYONE
from workbench.kit.state import Visibility, fields_of

# The values of `Record._home`. A piece in a hand or a deck has a hash of that pile.
ON_SHOW = 0
IN_A_HIDDEN_FIELD = 2


class HiddenState(NamedTuple):
    """How to deal the game's `_unseen` pieces and fill in its `_veiled` records."""

    ends: list[int]
    """Where each group of pieces that could be one another ends."""
    backs: list[int]
    """For each piece, the back that it is seen to have, or 0. Those with one come first in a group."""
    unknown: list[Visibility]
    """For each record, the most open kind of field that is hidden."""
    seat: int


def forget(world: Game, seats: int) -> HiddenState:
    """Rub out what none of `seats` can see. EVERYONE keeps all but the order of unseen pieces."""
    visible = visibility_in(world)
    veiled: list[Record] = []
    unknown: list[Visibility] = []
    if seats != EVERYONE and _veil(world, visible, seats, veiled, unknown):
        visible = visibility_in(world)
        _veil(world, visible, seats, veiled, unknown)
    world._veiled = tuple(veiled)
    if world._planners and seats != EVERYONE:
        # The others' plans have been taken back, so they must make them again.
        world._planners |= ~seats & (1 << len(world.players)) - 1
    ends, backs = _mix_up(world, visible, seats)
    return HiddenState(
        ends, backs, unknown, next((player.seat for player in world.players if 1 << player.seat == seats), -1)
    )


def imagine(world: Game, hidden: HiddenState) -> None:
    """Fill in what was forgotten, with the world's dice."""
    _deal(world, hidden.ends, hidden.backs)
    for at, record in enumerate(world._veiled):
        _make_up(record, hidden.unknown[at], world, world._dice)
    if hidden.seat >= 0:
        world.imagine(world.players[hidden.seat])


def with_hidden_redealt(game: Game, seat: int, dice: Dice) -> Cloner:
    """A copy in which only the pieces hidden from `seat` have changed places."""
    cloner = Cloner(game)
    cloner.game._dice = dice
    _deal(cloner.game, *_mix_up(cloner.game, visibility_in(cloner.game), 1 << seat))
    return cloner


# Pieces


def _mix_up(world: Game, visible: VisibilityMap, seats: int) -> tuple[list[int], list[int]]:
    """List the unseen pieces in groups, and sort each group's faces. Returns their ends and backs."""
    _find_homes(visible, seats)
    unseen: list[Piece] = []
    for seen in visible.all:
        for part, _, is_pile, _ in seen.links if not _is_unseen_piece(seen, seats) else []:
            lies_here = is_pile or not visible.all[part._serial].piles
            if isinstance(part, Piece) and lies_here and not visible.of(part) & seats and part not in unseen:
                unseen.append(part)
    families = _families(unseen)
    groups = [blend(kind_code(piece), families[at]) for at, piece in enumerate(unseen)]
    backs = [back_code(piece) if visible.all[piece._serial].backs & seats else 0 for piece in unseen]
    order = sorted(range(len(unseen)), key=lambda at: (groups.index(groups[at]), backs[at] == 0))
    pieces = [unseen[at] for at in order]
    ends = [
        end
        for end in range(1, len(order) + 1)
        if end == len(order) or groups[order[end]] != groups[order[end - 1]]
    ]

    wanted = sorted(range(len(pieces)), key=lambda at: (groups.index(groups[order[at]]), pieces[at]._face))
    for at in range(len(pieces)):
        source = wanted[at]
        while source < at:  # that face has already been swapped away
            source = wanted[source]
        swap_faces(pieces[at], pieces[source])
    world._unseen, world._serials = tuple(pieces), len(visible.all)
    return ends, [backs[at] for at in order]


def _deal(world: Game, ends: list[int], backs: list[int]) -> None:
    pieces, start = world._unseen, 0
    for end in ends:
        for at in range(start, end - 1):
            swap_faces(pieces[at], pieces[at + world._dice.below(end - at)])
        for at in range(start, end):
            if not backs[at]:
                break
            fitting = [other for other in range(at, end) if back_code(pieces[other]) == backs[at]]
            swap_faces(pieces[at], pieces[fitting[world._dice.below(len(fitting))]])
        start = end


def _is_unseen_piece(seen: RecordVisibility, seats: int) -> bool:
    """What lies inside one is part of its face."""
    return isinstance(seen.record, Piece) and not seen.seats & seats


def _families(pieces: list[Piece]) -> list[int]:
    """For each piece, all the shuffles through which it could have changed places with another."""
    families: list[int] = []
    for piece in pieces:
        family = piece._origin
        for other in families:
            if other & family:
                family |= other
        families = [other for other in families if other & ~family] + [family]
    return [next((family for family in families if family & piece._origin), 0) for piece in pieces]


def _find_homes(visible: VisibilityMap, seats: int) -> None:
    for seen in visible.all:
        record = seen.record
        housed = not seen.piles and (isinstance(record, Piece) or not visible.of(record) & seats)
        record._home = IN_A_HIDDEN_FIELD if housed else ON_SHOW
        if isinstance(record, Piece):
            record._face = face_code(record)
    for seen in visible.all:
        for part, visibility, is_pile, field in seen.links:
            if is_pile and visibility is not Visibility.PUBLIC:
                part._home = blend(seen.record._serial, field)


# Other values


def _veil(
    world: Game, visible: VisibilityMap, seats: int, veiled: list[Record], unknown: list[Visibility]
) -> bool:
    """List the records that have hidden values, and blank those. Returns whether there are any."""
    _find_homes(visible, seats)
    veiled.clear()
    unknown.clear()
    for seen in visible.all:
        record = seen.record
        if not _is_unseen_piece(seen, seats):
            owned = visible.of_field(record, Visibility.PRIVATE) & seats
            visibility = (
                Visibility.PUBLIC
                if not visible.of(record) & seats
                else Visibility.HIDDEN
                if owned
                else Visibility.PRIVATE
            )
            if seen.owner is not None and not owned:
                _take_back_plans(record, seen.owner, visible, seats)
            if _make_up(record, visibility, world, None):
                veiled.append(record)
                unknown.append(visibility)
    return bool(veiled)


@by_class
def _take_back_plans(record: Record, owner: Player, visible: VisibilityMap, seats: int) -> None:
    """Not even the size of a Secret pile is known, so its pieces go back to their owner's hand."""
    for field in fields_of(type(record)):
        if field.is_pile and field.visibility is Visibility.SECRET:
            _empty(getattr(record, field.name), owner, visible, seats)


def _empty(pile: Any, owner: Player, visible: VisibilityMap, seats: int) -> None:
    for item in list(pile):
        if isinstance(item, list):
            _empty(item, owner, visible, seats)
        elif isinstance(item, Piece) and not visible.of(item) & seats:
            pile.remove(item)
            _put_in_hand(owner, item)


@by_class
def _put_in_hand(owner: Player, piece: Piece) -> None:
    for field in fields_of(type(owner)):
        if (
            field.is_pile
            and field.visibility is Visibility.PRIVATE
            and isinstance(piece, field_type_of(type(owner), field.name).item.classes)
        ):
            getattr(owner, field.name).append(piece)
            return


@by_class
def _make_up(record: Record, most_open: Visibility, world: Game, dice: Any) -> bool:
    """Replace a record's hidden values: at random, or with blanks if there are no dice."""
    found = False
    for field in fields_of(type(record)):
        if field.visibility is Visibility.PUBLIC and (issubclass(type(record), Piece | Player | Game)):
            continue
        if (
            most_open is Visibility.PUBLIC
            or field.visibility is Visibility.HIDDEN
            or (most_open is Visibility.PRIVATE and field.visibility is not Visibility.PUBLIC)
        ):
            found = found or not field.is_pile or field.visibility is Visibility.SECRET
            if not field.is_pile:
                value = getattr(record, field.name)
                if isinstance(value, dict | set) or (
                    isinstance(value, list) and field.visibility is Visibility.SECRET
                ):
                    value.clear()
                else:
                    setattr(
                        record,
                        field.name,
                        _stand_in(value, field_type_of(type(record), field.name), world, dice),
                    )
    return found


def _stand_in(value: Any, hint: FieldType, world: Game, dice: Any) -> Any:
    if isinstance(value, list):
        for at in range(len(value)):
            value[at] = _stand_in(value[at], hint.item, world, dice)
        return value
    if isinstance(value, Record) and value._home == IN_A_HIDDEN_FIELD:
        return value
    if hint.is_card:
        cards = [card for card in _cards_of(world) if isinstance(card, hint.classes)]
        return cards[0 if dice is None else dice.below(len(cards))]
    return hint.stand_ins[0 if dice is None else dice.below(len(hint.stand_ins))]


def _cards_of(world: Game) -> list[Card]:
    return [card for field in fields_of(type(world)) if field.is_sheet for card in getattr(world, field.name)]
