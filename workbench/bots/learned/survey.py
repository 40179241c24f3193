"""Find the records that a seat sees, and where they lie. It is a quicker `engine.visibility`, for one seat.

A *zone* is a hash of the fields that lead to a record, with seats counted from the observer's.
Both lanes run this code. Until the game is next walked, a record's `home` is its zone, or 0 if it is not seen,
and its `serial` is the row of the node that describes it.
"""

from typing import Any, NamedTuple

from workbench.bots.learned.network import FIRST_RECORD, MOST_RECORDS, ONES
from workbench.engine.checkpoints import Scratch, by_class, text_code
from workbench.engine.field_types import field_type_of
from workbench.kit import Game, Move, Piece, Player, Record, Square, internals
from workbench.kit.dice import blend
from workbench.kit.rulebook import RulebookGame
from workbench.kit.state import Visibility, fields_of

GAME_ZONE, _PLAYER_ZONE, _OWNED = 1, 2, 3


class Place(NamedTuple):
    """Where the walk is."""

    zone: int
    is_seen: bool
    owner: int
    """A seat, or -1."""
    holder: int
    """The row of the enclosing node, or ONES for the position's own."""


class Pointer(NamedTuple):
    record: Record
    place: Place
    slot: int


class Survey(Scratch):
    seat: int
    seats: int
    stamp: int
    """Marks the records that this survey has met in piles. Those met through other fields get one less."""
    records: list[Record]
    """Those that have a node."""
    indexes: list[int]
    """The index of each in the list that holds it."""
    owners: list[int]
    waiting: list[Pointer]
    waiting_pieces: list[Pointer]
    unseen: list[Piece]
    """Filled only if `lists_unseen`. It is hidden information, apart from what `own_deck` draws from it."""
    unseen_owners: list[int]
    lists_unseen: bool
    slot_seat: int
    """The seat, or 0 in a rulebook's game, whose lists mean the same to every seat."""

    def relative(self, seat: int) -> int:
        return seat - self.seat if seat >= self.seat else seat - self.seat + self.seats

    def zone_of(self, record: Record) -> int:
        """0 if it is not seen."""
        if isinstance(record, Player):
            return blend(_PLAYER_ZONE, self.relative(record.seat))
        return internals.home_of(record) if self.has_met(record) else 0

    def has_met(self, record: Record) -> bool:
        return 0 <= self.stamp - internals.place_of(record) <= 1

    def node_of(self, record: Record) -> int:
        return internals.serial_of(record) if self.has_met(record) and internals.home_of(record) else ONES

    def may_read(self, visibility: Visibility, owner: int) -> bool:
        return visibility is Visibility.PUBLIC or (visibility is not Visibility.HIDDEN and owner == self.seat)

    def slot_zone(self, zone: int, index: int) -> int:
        """A list with a place for each seat means something else to each of them."""
        return blend(zone, index * 8 + self.slot_seat)


def survey_of(game: Game, seat: int, lists_unseen: bool) -> Survey:
    survey = Survey(seat, len(game.players), -2 * internals.count_new_record(game), lists_unseen=lists_unseen)
    survey.slot_seat = 0 if isinstance(game, RulebookGame) else seat
    _walk(game, survey, Place(GAME_ZONE, True, -1, ONES))
    for step in range(survey.seats):
        player = game.players[seat + step - survey.seats]
        _walk(player, survey, Place(survey.zone_of(player), True, player.seat, ONES))
    # Piles decide who sees a piece, so fields that point at one are followed last.
    records = pieces = 0
    while records < len(survey.waiting) or pieces < len(survey.waiting_pieces):
        if records < len(survey.waiting):
            record, place, index = survey.waiting[records]
            records += 1
        else:
            record, place, index = survey.waiting_pieces[pieces]
            pieces += 1
        met_unseen = internals.place_of(record) == survey.stamp - 1 and not internals.home_of(record)
        if not survey.has_met(record) or (met_unseen and place.is_seen):
            _meet(record, survey, place, index, False)
    return survey


@by_class
def _walk(record: Record, survey: Survey, place: Place) -> None:
    for field in fields_of(type(record)):
        if field.links and not (
            issubclass(type(record), Game) and field.name in ("players", "player", "winner")
        ):
            zone = blend(place.zone, text_code(field.name))
            is_seen = place.is_seen and survey.may_read(field.visibility, place.owner)
            has_slots = field.is_pile and field_type_of(type(record), field.name).item.is_optional
            inside = Place(zone, is_seen, place.owner, place.holder)
            _walk_value(getattr(record, field.name), survey, inside, 0, field.is_pile, has_slots)


def _walk_value(value: Any, survey: Survey, place: Place, index: int, is_pile: bool, has_slots: bool) -> None:
    if isinstance(value, Record):
        if isinstance(value, Player | Game):
            return
        if is_pile:
            _meet(value, survey, place, index, True)
        elif isinstance(value, Piece):
            if internals.place_of(value) != survey.stamp:
                survey.waiting_pieces.append(Pointer(value, place, index))
        else:
            survey.waiting.append(Pointer(value, place, index))
    elif isinstance(value, Move):
        _walk_value(value.args, survey, place, index, False, False)
    elif isinstance(value, list | tuple | dict):
        at = 0
        for item in value.values() if isinstance(value, dict) else value:
            zone = survey.slot_zone(place.zone, at) if has_slots or isinstance(item, list) else place.zone
            _walk_value(
                item, survey, Place(zone, place.is_seen, place.owner, place.holder), at, is_pile, has_slots
            )
            at += 1  # noqa: SIM113 (compiled, `enumerate` needs items of one type)


@by_class
def _meet(record: Record, survey: Survey, place: Place, index: int, is_piled: bool) -> None:
    zone, is_seen, owner, holder = place
    if isinstance(record, Piece):
        bit = 1 << survey.seat
        is_seen = (is_seen or internals.revealed_to(record) & bit != 0) and not internals.concealed_from(
            record
        ) & bit
        if survey.lists_unseen and not is_seen:
            survey.unseen.append(record)
            survey.unseen_owners.append(owner)
    named = getattr(record, "owner", None)
    if isinstance(named, Player) and named.seat != owner:
        owner, zone = named.seat, blend(zone, _OWNED + survey.relative(named.seat))
    needs_node = is_seen and (not isinstance(record, Piece) or (holder == ONES and has_state(record)))
    if needs_node and len(survey.records) < MOST_RECORDS:
        holder = FIRST_RECORD + len(survey.records)
        survey.records.append(record)
        survey.indexes.append(index)
        survey.owners.append(owner)
    internals.set_place(record, survey.stamp if is_piled else survey.stamp - 1)
    internals.set_home(record, zone if is_seen else 0)
    internals.set_serial(record, holder)
    _walk(record, survey, Place(zone, is_seen, owner, holder))


@by_class
def has_state(piece: Record) -> bool:
    """Whether it differs from a new piece of its card, in anything public."""
    for field in fields_of(type(piece)):
        if field.name not in ("card", "owner") and field.visibility is Visibility.PUBLIC:
            value = getattr(piece, field.name)
            if isinstance(value, list | dict | set):
                if value:
                    return True
            elif isinstance(value, Square) or not is_default(value, field_type_of(type(piece), field.name)):
                return True
    return False


def is_default(value: Any, declared: Any) -> bool:
    if isinstance(value, int | float) or declared.is_plain:
        return bool(value == declared.first_value)
    return value is None
