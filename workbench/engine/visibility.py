"""Who may see what. Views, logs, labels and observations and bots' samples all start from this, on both lanes."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from workbench.engine.checkpoints import Scratch, by_class, text_code
from workbench.kit import Game, Move, Piece, Player, Record, internals
from workbench.kit.dice import blend
from workbench.kit.game import EVERYONE
from workbench.kit.state import Visibility, fields_of


class Link(NamedTuple):
    """A record, as one field of another holds it."""

    part: Record
    visibility: Visibility
    is_pile: bool
    field: int
    """A hash of the field's name."""
    path: int
    """A hash of the field's name and the record's indexes in it."""


class RecordVisibility(Scratch):
    """What is known of one record. Seats are bits."""

    record: Record
    links: list[Link]
    piles: int
    """How many piles it lies in."""
    seats: int
    backs: int
    """The seats that see its back."""
    owner: Player | None
    reached: bool


class VisibilityMap(Scratch):
    all: list[RecordVisibility]
    """Every record that can be reached from the game, the game first."""

    def find(self, record: Record) -> RecordVisibility | None:
        listed = (
            internals.serial_of(record) < len(self.all)
            and self.all[internals.serial_of(record)].record is record
        )
        return self.all[internals.serial_of(record)] if listed else None

    def of(self, record: Record) -> int:
        """A piece that lies nowhere, perhaps on its way between piles, is seen only if it is revealed."""
        seen = self.find(record)
        if seen is not None and seen.reached:
            return seen.seats
        return internals.revealed_to(record) if isinstance(record, Piece) else EVERYONE

    def of_field(self, record: Record, visibility: Visibility) -> int:
        if visibility is Visibility.PUBLIC:
            return EVERYONE
        seen = self.find(record)
        return (
            0
            if seen is None or seen.owner is None or visibility is Visibility.HIDDEN
            else 1 << seen.owner.seat
        )

    def is_piled(self, record: Record) -> bool:
        seen = self.find(record)
        return seen is not None and seen.piles > 0

    def _list(self, record: Record) -> RecordVisibility:
        if self.find(record) is None:
            internals.set_serial(record, len(self.all))
            self.all.append(RecordVisibility(record, _links_of(record)))
        return self.all[internals.serial_of(record)]

    def _visit(self, record: Record, seats: int, owner: Player | None) -> None:
        seen = self.all[internals.serial_of(record)]
        if isinstance(record, Piece):
            seats = (seats | internals.revealed_to(record)) & ~internals.concealed_from(record)
        if seen.reached and seen.seats | seats == seen.seats:
            return
        if not seen.reached:
            named = getattr(record, "owner", None)
            seen.reached, seen.owner = True, named if isinstance(named, Player) else owner
        seen.seats |= seats
        for part, visibility, is_pile, _, _ in seen.links:
            # Pointing at a piece does not show it: the pile that it lies in decides.
            if not isinstance(part, Player | Game) and (
                is_pile or not self.all[internals.serial_of(part)].piles
            ):
                inside = seen.seats & self.of_field(record, visibility)
                self.all[internals.serial_of(part)].backs |= (
                    seen.seats if visibility is Visibility.PRIVATE else inside
                )
                self._visit(part, inside, seen.owner)


def visibility_in(game: Game) -> VisibilityMap:
    visible = VisibilityMap()
    visible._list(game)
    for seen in visible.all:
        for link in seen.links:
            visible._list(link.part).piles += link.is_pile
    for player in game.players:
        visible._visit(player, EVERYONE, player)
    visible._visit(game, EVERYONE, None)
    return visible


@by_class
def _links_of(record: Record) -> list[Link]:
    links: list[Link] = []
    for field in fields_of(type(record)):
        if field.links:
            name = text_code(field.name)
            for part, path in _records_in(getattr(record, field.name), name):
                links.append(Link(part, field.visibility, field.is_pile, name, path))
    return links


def _records_in(value: Any, path: int) -> Iterator[tuple[Record, int]]:
    """The records that a field's value holds directly, each with a hash of the indexes that lead to it."""
    if isinstance(value, Record):
        yield value, path
    elif isinstance(value, Move):
        yield from _records_in(value.args, path)
    elif isinstance(value, list | tuple | dict | set):
        at = 0
        for item in value.items() if isinstance(value, dict) else value:
            yield from _records_in(item, blend(path, at))
            at += 1  # noqa: SIM113 (compiled, `enumerate` needs items of one type)
