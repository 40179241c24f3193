"""Who may see what. Views, logs, labels and guesses all start from this."""

from workbench.engine.snapshots import all_records, piled, records_in
from workbench.kit import Game, Piece, Player, Record
from workbench.kit.game import EVERYONE
from workbench.kit.state import Field, Sight, fields_of


class Sights:
    """The seats, as bits, that may see each record and field of a game as it stands."""

    def __init__(self, game: Game) -> None:
        self.records = all_records(game)
        self._piled = set(map(id, piled(self.records)))
        self._seats: dict[int, int] = {}
        self._owners: dict[int, Player | None] = {}
        for player in game.players:
            self._visit(player, EVERYONE, player)
        self._visit(game, EVERYONE, None)

    def of(self, record: Record) -> int:
        """A piece that lies nowhere, perhaps on its way between piles, is seen only if it is revealed."""
        return self._seats.get(id(record), record._shown if isinstance(record, Piece) else EVERYONE)

    def of_field(self, record: Record, field: Field) -> int:
        if field.sight is Sight.PUBLIC:
            return EVERYONE
        owner = self.owner(record)
        return 0 if owner is None or field.sight is Sight.HIDDEN else 1 << owner.seat

    def is_piled(self, record: Record) -> bool:
        return id(record) in self._piled

    def owner(self, record: Record) -> Player | None:
        return self._owners.get(id(record))

    def _visit(self, record: Record, seats: int, owner: Player | None) -> None:
        if isinstance(record, Piece):
            seats = (seats | record._shown) & ~record._concealed
        known = self._seats.get(id(record))
        if known is not None and known | seats == known:
            return
        self._seats[id(record)] = seats = seats | (known or 0)
        named = getattr(record, "owner", None)
        owner = self._owners.setdefault(id(record), named if isinstance(named, Player) else owner)
        for field in fields_of(type(record)):
            if field.links:
                inside = seats & self.of_field(record, field)
                for part in records_in(getattr(record, field.name)):
                    # Pointing at a piece does not show it: the pile that it lies in decides.
                    if not isinstance(part, Player | Game) and (field.is_pile or id(part) not in self._piled):
                        self._visit(part, inside, owner)
