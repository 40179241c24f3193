"""Whose abilities work, in what order and how often. Their targets and effects are in phrases.py."""

from workbench.games.auto_battler import events
from workbench.games.auto_battler.pieces import Minion, Side
from workbench.games.auto_battler.table import Table
from workbench.kit import Trigger, Use


class Abilities(Table):
    triggers = events.TRIGGERS
    stats = events.STATS

    def sources(self) -> list[Minion]:
        return self.minions_on_board() if self.settings.abilities else []

    def controller(self, source: Minion) -> Side:
        column = self.column_of(source)
        return (
            self.player if column is None else self.players[column.places.index(source) % len(self.players)]
        )

    def may_use(self, use: Use) -> bool:
        if isinstance(use.source, Minion) and self.is_spell(use.source):
            return True
        return self.settings.abilities and not 0 < self.settings.ability_uses <= self.times_used(use.source)

    def _trigger_all(self, trigger: Trigger) -> None:
        """The leader's minions first, each player's from the left."""
        for turn in range(len(self.players)):
            for minion in self.army(self.players[(self.leader.seat + turn) % len(self.players)]):
                self.trigger(trigger, minion)
