"""Merging minions of one name into a stronger one."""

from workbench.games.auto_battler import events
from workbench.games.auto_battler.pieces import Minion, Summoned
from workbench.games.auto_battler.table import Table
from workbench.kit import Move, move


class Upgrading(Table):
    def upgrades(self) -> list[Move]:
        if not self.settings.upgrades:
            return []
        minions, needed = self.mergeable(), self.settings.upgrade_copies
        cards = [minion.card for minion in minions]
        return [Move(self.upgrade, minion) for minion in minions if cards.count(minion.card) >= needed]

    def mergeable(self) -> list[Minion]:
        """The deciding player's minions that may be merged: those on the board first, then those in hand."""
        minions = [minion for minion in self.army(self.player) + self.player.hand if not minion.merged]
        if not self.any_abilities:
            return minions
        return [
            minion for minion in minions if not self.is_spell(minion) and not isinstance(minion, Summoned)
        ]

    @move("Upgrade {minion}")
    def upgrade(self, minion: Minion) -> None:
        self.merge(minion)

    @move("Merge in {minion}")
    def merge(self, minion: Minion) -> None:
        """Pick one more part, and finish the upgrade if it is the last."""
        self.reveal(minion)
        self.parts.append(minion)
        if len(self.parts) < self.settings.upgrade_copies:
            self.announce("{player} picks {card} for an upgrade", self.player, minion)
        else:
            self.finish_upgrade()

    def finish_upgrade(self) -> None:
        """The result takes the place of the first part from the board, if any, and is undamaged."""
        on_board = [part for part in self.parts if part not in self.player.hand]
        result = on_board[0] if on_board else self.parts[0]
        for part in self.parts:
            if part is not result:
                if part in self.player.hand:
                    self.player.hand.remove(part)
                self._take_off_board(part)
                result.merged.append(part)
        result.multiplier = self.settings.upgrade_multiplier
        result.damage = 0
        self.parts.clear()
        self.close_up()
        if self.any_abilities and self.column_of(result) is not None:
            self.reset(result)
            self.trigger(events.ON_UPGRADE, result)
        self.announce(events.UPGRADED, self.player, self.settings.upgrade_copies, result)
        self.end_action()
