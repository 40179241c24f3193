"""A game as a seat might imagine it: all that it sees stays, and the rest is made up.

`forget` first puts what is hidden in one fixed order, so that no guess can depend on the truth.
"""

from typing import Any, NamedTuple

from workbench.engine.faces import back_code, face_code, kind_code, swap_faces
from workbench.engine.hints import Hint, hint_of
from workbench.engine.sight import Seen, Sights, sights_in
from workbench.engine.snapshots import Copier
from workbench.engine.worlds import by_class
from workbench.kit import Card, Game, Piece, Player, Record
from workbench.kit.dice import Dice, blend
from workbench.kit.game import EVERYONE
from workbench.kit.state import Sight, fields_of

# The values of `Record._home`. A piece in a hand or a deck has a hash of that pile.
ON_SHOW = 0
IN_A_HIDDEN_FIELD = 2


class Doubts(NamedTuple):
    """How to deal the game's `_unseen` pieces and fill in its `_veiled` records."""

    ends: list[int]
    """Where each group of pieces that could be one another ends."""
    backs: list[int]
    """For each piece, the back that it is seen to have, or 0. Those with one come first in a group."""
    unknown: list[Sight]
    """For each record, the most open kind of field that is hidden."""
    seat: int


def forget(world: Game, seats: int) -> Doubts:
    """Rub out what none of `seats` can see. EVERYONE keeps all but the order of unseen pieces."""
    sights = sights_in(world)
    veiled: list[Record] = []
    unknown: list[Sight] = []
    if seats != EVERYONE and _veil(world, sights, seats, veiled, unknown):
        sights = sights_in(world)
        _veil(world, sights, seats, veiled, unknown)
    world._veiled = tuple(veiled)
    if world._planners and seats != EVERYONE:
        # The others' plans have been taken back, so they must make them again.
        world._planners |= ~seats & (1 << len(world.players)) - 1
    ends, backs = _mix_up(world, sights, seats)
    return Doubts(
        ends, backs, unknown, next((player.seat for player in world.players if 1 << player.seat == seats), -1)
    )


def imagine(world: Game, doubts: Doubts) -> None:
    """Fill in what was forgotten, with the world's dice."""
    _deal(world, doubts.ends, doubts.backs)
    for at, record in enumerate(world._veiled):
        _make_up(record, doubts.unknown[at], world, world._dice)
    if doubts.seat >= 0:
        world.imagine(world.players[doubts.seat])


def redealt(game: Game, seat: int, dice: Dice) -> Copier:
    """A copy in which only the pieces hidden from `seat` have changed places."""
    copier = Copier(game)
    copier.game._dice = dice
    _deal(copier.game, *_mix_up(copier.game, sights_in(copier.game), 1 << seat))
    return copier


# Pieces


def _mix_up(world: Game, sights: Sights, seats: int) -> tuple[list[int], list[int]]:
    """List the unseen pieces in groups, and sort each group's faces. Returns their ends and backs."""
    _find_homes(sights, seats)
    unseen: list[Piece] = []
    for seen in sights.all:
        for part, _, is_pile, _ in seen.links if not _is_unseen_piece(seen, seats) else []:
            lies_here = is_pile or not sights.all[part._serial].piles
            if isinstance(part, Piece) and lies_here and not sights.of(part) & seats and part not in unseen:
                unseen.append(part)
    families = _families(unseen)
    groups = [blend(kind_code(piece), families[at]) for at, piece in enumerate(unseen)]
    backs = [back_code(piece) if sights.all[piece._serial].backs & seats else 0 for piece in unseen]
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
    world._unseen, world._serials = tuple(pieces), len(sights.all)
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


def _is_unseen_piece(seen: Seen, seats: int) -> bool:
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


def _find_homes(sights: Sights, seats: int) -> None:
    for seen in sights.all:
        record = seen.record
        housed = not seen.piles and (isinstance(record, Piece) or not sights.of(record) & seats)
        record._home = IN_A_HIDDEN_FIELD if housed else ON_SHOW
        if isinstance(record, Piece):
            record._face = face_code(record)
    for seen in sights.all:
        for part, sight, is_pile, field in seen.links:
            if is_pile and sight is not Sight.PUBLIC:
                part._home = blend(seen.record._serial, field)


# Other values


def _veil(world: Game, sights: Sights, seats: int, veiled: list[Record], unknown: list[Sight]) -> bool:
    """List the records that have hidden values, and blank those. Returns whether there are any."""
    _find_homes(sights, seats)
    veiled.clear()
    unknown.clear()
    for seen in sights.all:
        record = seen.record
        if not _is_unseen_piece(seen, seats):
            owned = sights.of_field(record, Sight.PRIVATE) & seats
            sight = (
                Sight.PUBLIC if not sights.of(record) & seats else Sight.HIDDEN if owned else Sight.PRIVATE
            )
            if seen.owner is not None and not owned:
                _take_back_plans(record, seen.owner, sights, seats)
            if _make_up(record, sight, world, None):
                veiled.append(record)
                unknown.append(sight)
    return bool(veiled)


@by_class
def _take_back_plans(record: Record, owner: Player, sights: Sights, seats: int) -> None:
    """Not even the size of a Secret pile is known, so its pieces go back to their owner's hand."""
    for field in fields_of(type(record)):
        if field.is_pile and field.sight is Sight.SECRET:
            _empty(getattr(record, field.name), owner, sights, seats)


def _empty(pile: Any, owner: Player, sights: Sights, seats: int) -> None:
    for item in list(pile):
        if isinstance(item, list):
            _empty(item, owner, sights, seats)
        elif isinstance(item, Piece) and not sights.of(item) & seats:
            pile.remove(item)
            _put_in_hand(owner, item)


@by_class
def _put_in_hand(owner: Player, piece: Piece) -> None:
    for field in fields_of(type(owner)):
        if (
            field.is_pile
            and field.sight is Sight.PRIVATE
            and isinstance(piece, hint_of(type(owner), field.name).item.classes)
        ):
            getattr(owner, field.name).append(piece)
            return


@by_class
def _make_up(record: Record, most_open: Sight, world: Game, dice: Any) -> bool:
    """Replace a record's hidden values: at random, or with blanks if there are no dice."""
    found = False
    for field in fields_of(type(record)):
        if field.sight is Sight.PUBLIC and (issubclass(type(record), Piece | Player | Game)):
            continue
        if (
            most_open is Sight.PUBLIC
            or field.sight is Sight.HIDDEN
            or (most_open is Sight.PRIVATE and field.sight is not Sight.PUBLIC)
        ):
            found = found or not field.is_pile or field.sight is Sight.SECRET
            if not field.is_pile:
                value = getattr(record, field.name)
                if isinstance(value, dict | set) or (isinstance(value, list) and field.sight is Sight.SECRET):
                    value.clear()
                else:
                    setattr(
                        record, field.name, _stand_in(value, hint_of(type(record), field.name), world, dice)
                    )
    return found


def _stand_in(value: Any, hint: Hint, world: Game, dice: Any) -> Any:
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
