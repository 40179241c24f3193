"""Moving a minion to another column, which the `reorders` setting allows."""

from workbench.games.auto_battler import events
from workbench.games.auto_battler.pieces import Column, Minion
from workbench.games.auto_battler.table import Table
from workbench.kit import Move, Moves, move


class Reordering(Table):
    def reorderings(self) -> Moves:
        for start in self.columns:
            minion = start.places[self.player.seat]
            for column in self.columns:
                if minion is not None and column is not start:
                    yield Move(self.reorder, minion, column)

    @move("Move {minion} to {column}")
    def reorder(self, minion: Minion, column: Column) -> None:
        """The minion swaps with the player's front minion in that column, if there is one."""
        seat = self.player.seat
        start = next(each for each in self.columns if each.places[seat] is minion)
        start.places[seat], column.places[seat] = column.places[seat], minion
        self.player.reorders_made += 1
        self.close_up()
        self.announce(events.REORDERED, self.player, minion, column)
        self.end_action()
