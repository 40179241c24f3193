"""Strikes, damage and death."""

from workbench.games.auto_battler import events
from workbench.games.auto_battler.pieces import Column, Minion, Side
from workbench.games.auto_battler.table import Table
from workbench.kit import Use


class Combat(Table):
    def strike(self, minion: Minion, side: Side, column: Column) -> None:
        """A front minion strikes, and then the one behind it."""
        self._strike_opposite(minion, side, column)
        back_row_strikes = self.settings.rows > 1 and self.settings.back_row_strikes
        if back_row_strikes and (second := self.behind(column, side)):
            self._strike_opposite(second, side, column)

    def _strike_opposite(self, minion: Minion, side: Side, column: Column) -> None:
        """Hit the minion opposite, or the enemy player if there is none."""
        enemy = self.after(side)
        target = column.places[enemy.seat] or enemy
        self.hit(side, minion, target, self.blows[minion] if self.any_abilities else self.attack_of(minion))

    def hit(self, side: Side, minion: Minion, target: Minion | Side, damage: int) -> None:
        """Land one strike."""
        if not self.any_abilities:
            self._add_damage(side, minion, target, damage)
        elif not (self.settings.abilities_replace_strike and minion in self.occupied):
            self.trigger(events.ON_HIT, minion, side, target)
            self.harm(side, minion, target, damage)

    def harm(self, side: Side, source: Minion, target: Minion | Side, damage: int) -> None:
        """Deal the damage of a strike or an effect, less armour. Only used if the sheet has abilities."""
        damage = max(0, damage - self.bonus(events.ARMOUR, target))
        self._add_damage(side, source, target, damage)
        if damage and isinstance(target, Minion):
            self.trigger(events.ON_HURT, target, other=source)

    def _add_damage(self, side: Side, source: Minion, target: Minion | Side, damage: int) -> None:
        if isinstance(target, Side):
            target.health -= damage
            target.health_lost += damage
        else:
            target.damage += damage
        self.announce(events.HIT, side, source, target, damage)

    def bury_the_dead(self) -> None:
        before = len(self.minions_on_board()) if self.any_abilities else 0
        for column in self.columns:
            for place, minion in enumerate(column.places):
                if minion is not None and minion.damage >= self.health_of(minion):
                    self.bury(minion, self.players[place % len(self.players)], column)
        self.close_up()
        if before and len(self.minions_on_board()) < before:
            self.bury_the_dead()  # a dead minion's health bonus may have kept another alive

    def bury(self, minion: Minion, side: Side, column: Column) -> None:
        if self.any_abilities:
            self.trigger(events.ON_DEATH, minion, side, column)
        self.announce(events.DIED, side, minion)
        column.places[column.places.index(minion)] = None
        self.discard(side, minion)
        side.minions_lost += 1

    def after_effect(self, use: Use) -> None:
        trigger = use.clause.trigger
        if (
            trigger is not None
            and trigger.wording == events.ON_FIGHT.wording
            and isinstance(use.source, Minion)
        ):
            self.occupied.append(use.source)
        self.bury_the_dead()
