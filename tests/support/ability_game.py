"""A small game that uses every part of the ability kit, and a way to give its cards any text."""

from __future__ import annotations

from enum import Enum
from pathlib import Path

import workbench as wb
from workbench.kit import (
    Ability,
    AbilityGame,
    Card,
    Move,
    Piece,
    Pile,
    Player,
    Sheet,
    Stat,
    Trigger,
    column,
    condition,
    effect,
    target,
)


class Mood(Enum):
    CALM = 0
    VERY_CROSS = 1


PLAY, DEATH, ACTION = Trigger("on play"), Trigger("on death"), Trigger("for {mana} mana")
POWER = Stat("{target} get(s) {amount:+} power")
FLYING = Stat("flying")
WARD = Stat("{target} resist(s) {amount} {mood}", Mood)


class Beast(Card):
    ability: Ability = column("What it does.")


class Unit(Piece):
    card: Beast
    owner: Keeper
    wounds: int


class Keeper(Player):
    points: int
    mood: Mood


class Zoo(AbilityGame):
    triggers = (PLAY, DEATH, ACTION)
    stats = (POWER, FLYING, WARD)

    cards: Sheet[Beast]
    players: list[Keeper]
    units: Pile[Unit]

    def setup(self):
        self.begin_round()

    def legal_moves(self):
        for card in self.cards:
            yield Move(self.play, card)
        for unit in self.friends_of(self.player):
            for use in self.usable(ACTION, unit):
                yield Move(self.act, unit, use.number)

    def play(self, card):
        self.enter(card, self.player)
        self.resolve(self.end_turn)

    def act(self, unit, number):
        self.player.points -= unit.card.ability.clauses[number].trigger.numbers[0]
        self.activate(unit, number)
        self.resolve()

    def enter(self, card, owner):
        if len(self.units) < 12:
            self.units.append(Unit(card, owner))
            self.trigger(PLAY, self.units[-1])

    def end_turn(self):
        self.player = self.after(self.player)
        if self.player.seat == 0:
            if self.round == 4:
                self.finish()
            self.begin_round()

    def friends_of(self, keeper):
        return [unit for unit in self.units if unit.owner is keeper]

    def payoff(self, player):
        stats = [
            self.bonus(POWER, unit) + self.bonus(FLYING, unit) + self.bonus(WARD, unit, player.mood)
            for unit in self.friends_of(player)
        ]
        return player.points + sum(stats)

    def sources(self):
        return self.units

    def after_effect(self, use):
        for unit in [unit for unit in self.units if unit.wounds >= 3]:
            self.units.remove(unit)
            self.destroy(unit)
            self.trigger(DEATH, unit)

    @target("friend")
    def friends(self, use) -> list[Unit]:
        return self.friends_of(use.owner)

    @target("enemy")
    def enemies(self, use) -> list[Unit | Keeper]:
        return [*self.friends_of(self.after(use.owner)), self.after(use.owner)]

    @target("unit with {wounds} wound(s)")
    def wounded(self, use, wounds: int) -> list[Unit]:
        return [unit for unit in self.units if unit.wounds == wounds]

    @condition("you are {mood}")
    def feels(self, use, mood: Mood):
        return use.owner.mood is mood

    @condition("self has power")
    def is_powerful(self, use):
        return self.bonus(POWER, use.source) > 0

    @effect("deal {amount} to {target}")
    def deal(self, use, target: Unit, amount: int):
        target.wounds += amount

    @effect("{target} score(s) {amount} point(s)")
    def reward(self, use, target: Keeper, amount: int):
        target.points += amount

    @effect("become {mood}")
    def become(self, use, mood: Mood):
        use.owner.mood = mood

    @effect("summon {card}")
    def summon(self, use, card: Beast):
        self.enter(card, use.owner)


def zoo(**abilities):
    """A design with a plain Weak Skeleton, and a card for each keyword."""
    rows = "".join(f'{name},"{text}"\n' for name, text in {"Weak Skeleton": "", **abilities}.items())
    Path("zoo.csv").write_text(f"name,ability\n{rows}", encoding="utf-8")
    return wb.load(Zoo, cards="zoo.csv")
