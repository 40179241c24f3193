"""Other card types? Abilities: how often, and instead of attacking?"""

from __future__ import annotations

from collections.abc import Iterator

from workbench.games.auto_battler.questions.levers import Type
from workbench.games.auto_battler.questions.loops import Loops
from workbench.games.auto_battler.rules import Column, Minion, Side
from workbench.kit import Card, Move, Stat, Trigger, Use, move

ON_PLAY = Trigger("on play")
ON_UPGRADE = Trigger("on upgrade")
ON_ROUND = Trigger("on round")
ON_FIGHT = Trigger("on fight")
ON_HIT = Trigger("on hit")
ON_HURT = Trigger("on hurt")
ON_DEATH = Trigger("on death")

ATTACK = Stat("{target} get(s) {amount:+} attack")
HEALTH = Stat("{target} get(s) {amount:+} health")
ARMOUR = Stat("{target} take(s) {amount} less damage")


class Summoned(Minion):
    """It has no card in the deck, and leaves the game when it would be discarded."""


class Spells(Loops):
    triggers = (ON_PLAY, ON_UPGRADE, ON_ROUND, ON_FIGHT, ON_HIT, ON_HURT, ON_DEATH)
    stats = (ATTACK, HEALTH, ARMOUR)

    any_abilities: bool
    """If the sheet has none, nothing here needs doing."""
    blows: dict[Minion, int]
    """What each minion strikes for, fixed before any does."""
    occupied: list[Minion]
    """Those that have just used an `on fight` ability."""

    def setup(self) -> None:
        self.any_abilities = any(card.ability.clauses or card.type is Type.SPELL for card in self.cards)
        super().setup()

    def problems(self) -> Iterator[tuple[Card | None, str]]:
        yield from super().problems()
        for card in self.cards:
            triggers = {clause.trigger and clause.trigger.wording for clause in card.ability.clauses}
            if card.type is Type.SPELL and triggers - {ON_PLAY.wording}:
                yield card, "a spell is never on the board, so start each of its clauses with `on play`."
            steps = [step for clause in card.ability.clauses for step in clause.steps]
            for summoned in [named for step in steps for named in step.effect.cards]:
                if self.cards[summoned.index].type is Type.SPELL:
                    yield card, f"it summons {summoned}, which is a spell. Name a minion."

    def sources(self) -> list[Minion]:
        return self.minions_on_board() if self.settings.abilities else []

    def minions_on_board(self) -> list[Minion]:
        return [minion for column in self.columns for minion in column.places if minion is not None]

    def column_of(self, minion: object) -> Column | None:
        return next((column for column in self.columns if minion in column.places), None)

    def controller(self, source: Minion) -> Side:
        column = self.column_of(source)
        return (
            self.player if column is None else self.players[column.places.index(source) % len(self.players)]
        )

    def is_spell(self, minion: Minion) -> bool:
        return self.card_of(minion).type is Type.SPELL

    # Spells

    def plays(self, minions: list[Minion]) -> list[Move]:
        if not self.any_abilities:
            return super().plays(minions)
        casts = [Move(self.cast, card) for card in minions if self.is_spell(card)]
        return [*super().plays([card for card in minions if not self.is_spell(card)]), *casts]

    @move("Cast {spell}")
    def cast(self, spell: Minion) -> None:
        self.player.hand.remove(spell)
        self.player.casting.append(spell)
        self.buy(spell)

    def mergeable(self) -> list[Minion]:
        minions = super().mergeable()
        if not self.any_abilities:
            return minions
        return [
            minion for minion in minions if not self.is_spell(minion) and not isinstance(minion, Summoned)
        ]

    # When abilities go off. One that is played waits until it is paid for.

    def buy(self, minion: Minion) -> None:
        if self.any_abilities:
            self.reset(minion)
            self.trigger(ON_PLAY, minion, self.player)
        super().buy(minion)

    def _upgraded(self, result: Minion) -> None:
        if self.any_abilities and self.column_of(result) is not None:
            self.reset(result)
            self.trigger(ON_UPGRADE, result)
        super()._upgraded(result)

    def end_action(self) -> None:
        if self.any_abilities:
            self.bury_the_dead()  # a minion that moved or merged may have been lending health
        self.resolve(self._hand_on)

    def _hand_on(self) -> None:
        while self.player.casting:
            self.discard(self.player, self.player.casting.pop())
        super().end_action()

    def begin_buying(self) -> None:
        super().begin_buying()
        if self.any_abilities:
            self.bury_the_dead()  # health that lasted a round has gone
            self._trigger_all(ON_ROUND)
            self.resolve()

    def _trigger_all(self, trigger: Trigger) -> None:
        """The leader's minions first, each player's from the left."""
        for turn in range(len(self.players)):
            for minion in self.army(self.players[(self.leader.seat + turn) % len(self.players)]):
                self.trigger(trigger, minion)

    def clash(self) -> None:
        if self.any_abilities:
            self.occupied.clear()
            self._trigger_all(ON_FIGHT)
        self.resolve(self._exchange_blows)

    def _exchange_blows(self) -> None:
        if self.any_abilities:
            self.blows = {minion: self.attack_of(minion) for minion in self.minions_on_board()}
        super().clash()

    def _blow_of(self, minion: Minion) -> int:
        return self.blows[minion] if self.any_abilities else self.attack_of(minion)

    def hit(self, side: Side, minion: Minion, target: Minion | Side, damage: int) -> None:
        if not self.any_abilities:
            super().hit(side, minion, target, damage)
        elif not (self.settings.abilities_replace_strike and minion in self.occupied):
            self.trigger(ON_HIT, minion, side, target)
            self.harm(side, minion, target, damage)

    def harm(self, side: Side, source: Minion, target: Minion | Side, damage: int) -> None:
        damage = max(0, damage - self.bonus(ARMOUR, target))
        super().hit(side, source, target, damage)
        if damage and isinstance(target, Minion):
            self.trigger(ON_HURT, target, other=source)

    def bury(self, minion: Minion, side: Side, column: Column) -> None:
        if self.any_abilities:
            self.trigger(ON_DEATH, minion, side, column)
        super().bury(minion, side, column)

    def bury_the_dead(self) -> None:
        """One death may take away the health that kept another alive."""
        before = len(self.minions_on_board()) if self.any_abilities else 0
        super().bury_the_dead()
        if before and len(self.minions_on_board()) < before:
            self.bury_the_dead()

    def discard(self, side: Side, minion: Minion) -> None:
        if isinstance(minion, Summoned):
            self.destroy(minion)
        else:
            super().discard(side, minion)

    def end_fight(self) -> None:
        self.blows.clear()
        self.resolve(self._settle_fight)

    def _settle_fight(self) -> None:
        super().end_fight()

    def may_use(self, use: Use) -> bool:
        if isinstance(use.source, Minion) and self.is_spell(use.source):
            return True
        return self.settings.abilities and not 0 < self.settings.ability_uses <= self.times_used(use.source)

    def after_effect(self, use: Use) -> None:
        trigger = use.clause.trigger
        if trigger is not None and trigger.wording == ON_FIGHT.wording and isinstance(use.source, Minion):
            self.occupied.append(use.source)
        self.bury_the_dead()

    # Stats

    def attack_of(self, minion: Minion) -> int:
        return max(0, minion.attack + self.bonus(ATTACK, minion)) if self.any_abilities else minion.attack

    def health_of(self, minion: Minion) -> int:
        return minion.health + self.bonus(HEALTH, minion) if self.any_abilities else minion.health
