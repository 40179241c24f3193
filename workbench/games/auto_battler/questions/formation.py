"""Is one row right? May minions be reordered?

With two rows, a column has a front place for each seat, and then a back place for each.
"""

from workbench.games.auto_battler.questions.cards import Cards
from workbench.games.auto_battler.rules import Column, Minion, Side
from workbench.kit import Event, Move, Moves, move

REORDERED = Event("reordered", "{player} moves {card} to {column}")


class Formation(Cards):
    # Rows

    def new_column(self) -> Column:
        return Column([None] * (len(self.players) * self.settings.rows))

    def _back_place(self, side: Side) -> int:
        return len(self.players) + side.seat

    def behind(self, column: Column, side: Side) -> Minion | None:
        return column.places[self._back_place(side)] if self.settings.rows > 1 else None

    def army(self, side: Side) -> list[Minion]:
        """The front row, and then the back."""
        minions = super().army(side)
        if self.settings.rows > 1:
            minions += [
                minion for column in self.columns if (minion := self.behind(column, side)) is not None
            ]
        return minions

    def sheltered(self) -> list[Column]:
        """Where the deciding player could play in the back row. Unopposed enemies must be faced first."""
        if self.settings.rows == 1 or self.unopposed():
            return []
        fronts = [column for column in self.columns if column.places[self.player.seat] is not None]
        return [column for column in fronts if self.behind(column, self.player) is None]

    def plays(self, minions: list[Minion]) -> list[Move]:
        moves = super().plays(minions)
        if self.settings.rows > 1:
            moves += [
                Move(self.play_behind, minion, column) for column in self.sheltered() for minion in minions
            ]
        return moves

    @move("Play {minion} at the back of {column}")
    def play_behind(self, minion: Minion, column: Column) -> None:
        self.player.hand.remove(minion)
        column.places[self._back_place(self.player)] = minion
        self.buy(minion)

    def strike(self, minion: Minion, side: Side, column: Column) -> None:
        super().strike(minion, side, column)
        if (
            self.settings.rows > 1
            and self.settings.back_row_strikes
            and (second := self.behind(column, side))
        ):
            super().strike(second, side, column)

    def close_up(self) -> None:
        """A minion with nothing in front of it steps forward."""
        for column in self.columns if self.settings.rows > 1 else []:
            for side in self.players:
                if column.places[side.seat] is None:
                    column.places[side.seat], column.places[self._back_place(side)] = (
                        self.behind(column, side),
                        None,
                    )
        super().close_up()

    # Reordering

    def actions(self) -> list[Move]:
        moves = super().actions()
        if self.player.reorders_made < self.settings.reorders:
            moves += self.reorderings()
        return moves

    def reorderings(self) -> Moves:
        for start in self.columns:
            minion = start.places[self.player.seat]
            for column in self.columns:
                if minion is not None and column is not start:
                    yield Move(self.reorder, minion, column)

    @move("Move {minion} to {column}")
    def reorder(self, minion: Minion, column: Column) -> None:
        """It changes places with whatever of yours is at the front there."""
        seat = self.player.seat
        start = next(each for each in self.columns if each.places[seat] is minion)
        start.places[seat], column.places[seat] = column.places[seat], minion
        self.player.reorders_made += 1
        self.close_up()
        self.announce(REORDERED, self.player, minion, column)
        self.end_action()

    def begin_buying(self) -> None:
        for side in self.players:
            side.reorders_made = 0
        super().begin_buying()
