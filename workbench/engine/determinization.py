"""Sampling a full state that fits what a seat knows. Both lanes run this code.

`mask_hidden` first puts what is hidden in one fixed order, so that no sample can depend on the truth.
"""

from collections import deque
from typing import Any, NamedTuple

from workbench.engine import hidden_values, histories, recent_lines
from workbench.engine.checkpoints import by_class
from workbench.engine.cloning import Cloner
from workbench.engine.field_types import FieldType, field_type_of
from workbench.engine.hashing import back_code, kind_code, swap_faces
from workbench.engine.knowledge import shuffle_groups
from workbench.engine.places import IN_A_HIDDEN_FIELD, label_records
from workbench.engine.visibility import RecordVisibility, VisibilityMap, visibility_in
from workbench.kit import Game, Piece, Player, Record, internals
from workbench.kit.dice import Dice, blend
from workbench.kit.game import EVERYONE
from workbench.kit.state import Visibility, fields_of


class HiddenState(NamedTuple):
    """How to deal a masked game's unseen pieces, and fill in its masked records."""

    ends: list[int]
    """Where each group of pieces that could be one another ends."""
    backs: list[int]
    """For each piece, the back that it is seen to have, or 0. Those with one come first in a group."""
    unknown: list[Visibility]
    """For each record, the most open kind of field that is hidden."""
    seat: int
    context: int
    """The rows of the game's value table that fit what the seat sees, or -1."""


def mask_hidden(world: Game, seats: int) -> HiddenState:
    """Remove all that none of `seats` knows. EVERYONE keeps all but the order of unseen pieces."""
    internals.set_information_states(world, None)
    if histories.is_followed(world):
        recent_lines.forget_private_lines(world, seats)
    visible = visibility_in(world)
    masked: list[Record] = []
    unknown: list[Visibility] = []
    if seats != EVERYONE and _mask_values(world, visible, seats, masked, unknown):
        visible = visibility_in(world)
        _mask_values(world, visible, seats, masked, unknown)
    internals.set_masked_records(world, masked)
    seat = next((player.seat for player in world.players if 1 << player.seat == seats), -1)
    context = hidden_values.best_context(world, seat)
    planners = internals.planners_of(world)
    if planners and seats != EVERYONE:
        # The others' plans have been taken back, so they must make them again.
        internals.set_planners(world, planners | ~seats & (1 << len(world.players)) - 1)
    ends, backs = _group_unseen(world, visible, seats)
    return HiddenState(ends, backs, unknown, seat, context)


def sample_hidden(world: Game, hidden: HiddenState) -> None:
    """Fill in what was masked, with the world's dice."""
    _deal(world, hidden.ends, hidden.backs)
    for at, record in enumerate(internals.masked_records(world)):
        _replace_values(record, hidden.unknown[at], world, internals.dice_of(world))
    hidden_values.deal_row(world, hidden.seat, hidden.context)
    if hidden.seat >= 0:
        world.imagine(world.players[hidden.seat])


def with_hidden_redealt(game: Game, seat: int, dice: Dice) -> Cloner:
    """A copy in which only the pieces hidden from `seat` have changed places."""
    cloner = Cloner(game)
    internals.set_dice(cloner.game, dice)
    _deal(cloner.game, *_group_unseen(cloner.game, visibility_in(cloner.game), 1 << seat))
    return cloner


# Pieces


def _group_unseen(world: Game, visible: VisibilityMap, seats: int) -> tuple[list[int], list[int]]:
    """List the unseen pieces in groups, and sort each group's faces. Returns their ends and backs."""
    label_records(world, visible, seats)
    unseen: list[Piece] = []
    for seen in visible.all:
        for part, _, is_pile, _, _ in seen.links if not _is_unseen_piece(seen, seats) else []:
            lies_here = is_pile or not visible.all[internals.serial_of(part)].piles
            if isinstance(part, Piece) and lies_here and part not in unseen:  # noqa: SIM102
                if not (visible.of(part) | internals.known_to(part)) & seats:
                    unseen.append(part)
    mixed = shuffle_groups(world, seats)
    groups = [blend(kind_code(piece), mixed[internals.last_shuffle_of(piece)]) for piece in unseen]
    backs = [
        back_code(piece) if visible.all[internals.serial_of(piece)].backs & seats else 0 for piece in unseen
    ]
    order = sorted(range(len(unseen)), key=lambda at: (groups.index(groups[at]), backs[at] == 0))
    pieces = [unseen[at] for at in order]
    ends = [
        end
        for end in range(1, len(order) + 1)
        if end == len(order) or groups[order[end]] != groups[order[end - 1]]
    ]

    wanted = sorted(
        range(len(pieces)), key=lambda at: (groups.index(groups[order[at]]), internals.face_of(pieces[at]))
    )
    for at in range(len(pieces)):
        source = wanted[at]
        while source < at:  # that face has already been swapped away
            source = wanted[source]
        swap_faces(pieces[at], pieces[source])
    internals.set_unseen_pieces(world, pieces)
    return ends, [backs[at] for at in order]


def _deal(world: Game, ends: list[int], backs: list[int]) -> None:
    pieces, start = internals.unseen_pieces(world), 0
    for end in ends:
        for at in range(start, end - 1):
            swap_faces(pieces[at], pieces[at + internals.dice_of(world).below(end - at)])
        for at in range(start, end):
            if not backs[at]:
                break
            fitting = [other for other in range(at, end) if back_code(pieces[other]) == backs[at]]
            swap_faces(pieces[at], pieces[fitting[internals.dice_of(world).below(len(fitting))]])
        start = end


def _is_unseen_piece(seen: RecordVisibility, seats: int) -> bool:
    """What lies inside one is part of its face."""
    return isinstance(seen.record, Piece) and not seen.seats & seats


# Other values


def _mask_values(
    world: Game, visible: VisibilityMap, seats: int, masked: list[Record], unknown: list[Visibility]
) -> bool:
    """List the records that have hidden values, and blank those. Returns whether there are any."""
    label_records(world, visible, seats)
    masked.clear()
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
            if _replace_values(record, visibility, world, None):
                masked.append(record)
                unknown.append(visibility)
    return bool(masked)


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
def _replace_values(record: Record, most_open: Visibility, world: Game, dice: Any) -> bool:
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
                if isinstance(value, dict | set | deque) or (
                    isinstance(value, list) and field.visibility is Visibility.SECRET
                ):
                    value.clear()
                else:
                    table, dealt = internals.value_table_of(world), -1
                    is_plan = field.visibility is Visibility.SECRET and internals.planners_of(world) != 0
                    if table is not None and not is_plan:
                        dealt = table.find(hidden_values.field_key(record, field.name))
                    declared = field_type_of(type(record), field.name)
                    setattr(record, field.name, _stand_in(value, declared, world, dice, dealt))
    return found


def _stand_in(value: Any, declared: FieldType, world: Game, dice: Any, dealt: int) -> Any:
    """`dealt` is the index in the value table of what this field has held, or -1."""
    if isinstance(value, list):
        for at in range(len(value)):
            value[at] = _stand_in(value[at], declared.item, world, dice, dealt)
        return value
    if isinstance(value, Record) and internals.home_of(value) == IN_A_HIDDEN_FIELD:
        return value
    table = internals.value_table_of(world)
    if declared.is_plain and dice is not None and table is not None and dealt >= 0:
        return hidden_values.decoded(table.numbers[table.random_row(dealt, world)], declared, world, table)
    if declared.is_card:
        cards = [card for card in hidden_values.cards_of(world) if isinstance(card, declared.classes)]
        return cards[0 if dice is None else dice.below(len(cards))]
    return declared.stand_ins[0 if dice is None else dice.below(len(declared.stand_ins))]
