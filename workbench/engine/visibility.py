"""Who may see what. Views, logs, labels and bots' guesses all start from this, on both lanes."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from workbench.engine.checkpoints import Scratch, by_class, text_code
from workbench.kit import Game, Move, Piece, Player, Record
from workbench.kit.game import EVERYONE
from workbench.kit.state import Visibility, fields_of


class Link(NamedTuple):
    """A record, as one field of another holds it."""

    part: Record
    visibility: Visibility
    is_pile: bool
    field: int
    """A hash of the field's name."""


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
        listed = record._serial < len(self.all) and self.all[record._serial].record is record
        return self.all[record._serial] if listed else None

    def of(self, record: Record) -> int:
        """A piece that lies nowhere, perhaps on its way between piles, is seen only if it is revealed."""
        seen = self.find(record)
        if seen is not None and seen.reached:
            return seen.seats
        return record._shown if isinstance(record, Piece) else EVERYONE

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
            record._serial = len(self.all)
            self.all.append(RecordVisibility(record, _links_of(record)))
        return self.all[record._serial]

    def _visit(self, record: Record, seats: int, owner: Player | None) -> None:
        seen = self.all[record._serial]
        if isinstance(record, Piece):
            seats = (seats | record._shown) & ~record._concealed
        if seen.reached and seen.seats | seats == seen.seats:
            return
        if not seen.reached:
            named = getattr(record, "owner", None)
            seen.reached, seen.owner = True, named if isinstance(named, Player) else owner
        seen.seats |= seats
        for part, visibility, is_pile, _ in seen.links:
            # Pointing at a piece does not show it: the pile that it lies in decides.
            if not isinstance(part, Player | Game) and (is_pile or not self.all[part._serial].piles):
                inside = seen.seats & self.of_field(record, visibility)
                self.all[part._serial].backs |= seen.seats if visibility is Visibility.PRIVATE else inside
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
            for part in records_in(getattr(record, field.name)):
                links.append(Link(part, field.visibility, field.is_pile, text_code(field.name)))
    return links


def records_in(value: Any) -> Iterator[Record]:
    """The records that a field's value holds directly, through any lists."""
    if isinstance(value, Record):
        yield value
    elif isinstance(value, Move):
        yield from records_in(value.args)
    elif isinstance(value, list | tuple | dict | set):
        for item in value.items() if isinstance(value, dict) else value:
            yield from records_in(item)
