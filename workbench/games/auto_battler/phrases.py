"""The targets, conditions and effects from which this game's abilities are made."""

from __future__ import annotations

from workbench.games.auto_battler import events
from workbench.games.auto_battler.cards import MinionCard
from workbench.games.auto_battler.combat import Combat
from workbench.games.auto_battler.drawing import Drawing
from workbench.games.auto_battler.pieces import Column, Minion, Side, Summoned
from workbench.kit import Use, condition, effect, target

MOST_COLUMNS = 30


class Phrases(Drawing, Combat):
    def _side_of(self, use: Use) -> Side:
        return self.players[use.owner.seat]

    @target("friend")
    def friends(self, use: Use) -> list[Minion]:
        return self.army(self._side_of(use))

    @target("other friend")
    def other_friends(self, use: Use) -> list[Minion]:
        return [minion for minion in self.friends(use) if minion is not use.source]

    @target("neighbour")
    def neighbours(self, use: Use) -> list[Minion]:
        column = self.column_of(use.source)
        at = -2 if column is None else self.columns.index(column)
        beside = [
            each.places[use.owner.seat] for place, each in enumerate(self.columns) if abs(place - at) == 1
        ]
        return [minion for minion in beside if minion is not None]

    @target("enemy minion")
    def enemy_minions(self, use: Use) -> list[Minion]:
        return [minion for side in self.players if side is not use.owner for minion in self.army(side)]

    @target("enemy")
    def enemies(self, use: Use) -> list[Minion | Side]:
        return [*self.enemy_minions(use), *(side for side in self.standing() if side is not use.owner)]

    @target("minion")
    def minions(self, use: Use) -> list[Minion]:
        return self.minions_on_board()

    @target("the opposite minion")
    def opposite(self, use: Use) -> list[Minion]:
        column = use.other if isinstance(use.other, Column) else self.column_of(use.source)
        minion = None if column is None else column.places[self.after(use.owner).seat]
        return [] if minion is None else [minion]

    @target("the enemy player")
    def enemy_player(self, use: Use) -> list[Side]:
        return [self.after(self._side_of(use))]

    @condition("self is damaged")
    def is_damaged(self, use: Use) -> bool:
        return isinstance(use.source, Minion) and use.source.damage > 0

    @condition("self is upgraded")
    def is_upgraded(self, use: Use) -> bool:
        return isinstance(use.source, Minion) and use.source.multiplier > 1

    @condition("self is unopposed")
    def is_unopposed(self, use: Use) -> bool:
        return not self.opposite(use)

    @condition("your health is below {health}")
    def is_low(self, use: Use, health: int) -> bool:
        return self._side_of(use).health < health

    @condition("you have at least {count} minion(s)")
    def has_minions(self, use: Use, count: int) -> bool:
        return len(self.friends(use)) >= count

    def _is_in_play(self, thing: Minion | Side) -> bool:
        """False for a minion that has left the board since its ability was queued."""
        return isinstance(thing, Side) or self.column_of(thing) is not None

    @effect("deal {amount} to {target}")
    def deal(self, use: Use, amount: int, target: Minion | Side) -> None:
        if isinstance(use.source, Minion) and self._is_in_play(target):
            self.harm(self._side_of(use), use.source, target, amount)

    @effect("heal {target} by {amount}")
    def heal(self, use: Use, target: Minion | Side, amount: int) -> None:
        if isinstance(target, Side):
            healed = max(0, min(amount, self.settings.starting_health - target.health))
            target.health += healed
        else:
            healed = min(amount, target.damage)
            target.damage -= healed
        if healed:
            self.announce(events.HEALED, use.owner, use.source, target, healed)

    @effect("destroy {target}")
    def kill(self, use: Use, target: Minion) -> None:
        if (column := self.column_of(target)) is not None:
            self.bury(target, self.controller(target), column)

    @effect("draw {count} card(s)")
    def draw_cards(self, use: Use, count: int) -> None:
        for _ in range(count):
            self.draw(self._side_of(use))

    @effect("gain {count} token(s)")
    def gain_tokens(self, use: Use, count: int) -> None:
        self.players[use.owner.seat].tokens += count

    @effect("summon {card}")
    def summon(self, use: Use, card: MinionCard) -> None:
        """Take the place where the summoner died, or else the leftmost free one, or else a new column."""
        free = [column for column in self.columns if column.places[use.owner.seat] is None]
        if not free and len(self.columns) < MOST_COLUMNS:
            free.append(self.new_column())
            self.columns.append(free[0])
        if free:
            column = next((column for column in free if column is use.other), free[0])
            minion = column.places[use.owner.seat] = Summoned(card)
            self.announce(events.SUMMONED, use.owner, minion)
