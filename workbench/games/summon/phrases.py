"""What the abilities of Summon can say."""

from enum import Enum

from workbench.games.summon import pieces
from workbench.games.summon.cards import Creature, EffectCard, Type
from workbench.games.summon.pieces import Copy, Effect, Side, Unit
from workbench.games.summon.rules import ON_MOVE, Rules
from workbench.games.summon.terrain import DESTRUCTIBLE, Ground, Travel
from workbench.kit import Square, Use, condition, effect, target

# Bots know these effects by their wording.
DEAL = "deal {amount} to {target}"
HEAL = "heal {target} by {amount}"
GAIN = "{target} gain(s) {amount} {stat}"
LOSE = "{target} lose(s) {amount} {stat}"
BLESS = "give {turns} turn(s) of boon to {target}"
AFFLICT = "give {turns} turn(s) of affliction to {target}"
SUMMON = "summon {unit} on {target}"
RAISE = "raise your last dead unit on {target}"
PLACE = "place {card} on {target}"
SPREAD = "spread {card} around {target}"
DESTROY = "destroy {target}"


class Attribute(Enum):
    ATTACK = "attack"
    DEFENCE = "defence"
    MOVEMENT = "movement"
    ATTACK_RANGE = "attack range"
    ABILITY_RANGE = "ability range"


def side_of(use: Use) -> Side:
    assert isinstance(use.owner, Side)
    return use.owner


def _origin(use: Use) -> Square:
    """A spell's range is counted from its summoner."""
    return use.source.square if isinstance(use.source, Unit | Effect) else side_of(use).summoner.square


def _reach(use: Use) -> int:
    source = use.source
    if isinstance(source, Unit):
        return source.ability_range
    assert isinstance(source, Copy | Effect)
    return source.card.ability_range


def last_dead(side: Side) -> Copy | None:
    return next((copy for copy in reversed(side.discards) if copy.card.type is Type.UNIT), None)


def _change(unit: Unit, stat: Attribute, amount: int) -> None:
    """No stat goes below 0."""
    if stat is Attribute.ATTACK:
        unit.attack = max(unit.attack + amount, 0)
    elif stat is Attribute.DEFENCE:
        unit.defence = max(unit.defence + amount, 0)
    elif stat is Attribute.MOVEMENT:
        unit.movement = max(unit.movement + amount, 0)
    elif stat is Attribute.ATTACK_RANGE:
        unit.attack_range = max(unit.attack_range + amount, 0)
    else:
        unit.ability_range = max(unit.ability_range + amount, 0)


class Phrases(Rules):
    # Targets

    @target("unit in range")
    def units_in_range(self, use: Use) -> list[Unit]:
        centre, distance = _origin(use), _reach(use)
        return [
            unit
            for unit in self.sources()
            if centre.distance(unit.square) <= distance and unit is not use.source
        ]

    @target("enemy in range")
    def enemies_in_range(self, use: Use) -> list[Unit]:
        return [unit for unit in self.units_in_range(use) if unit.owner is not use.owner]

    @target("friend in range")
    def friends_in_range(self, use: Use) -> list[Unit]:
        return [unit for unit in self.units_in_range(use) if unit.owner is use.owner]

    @target("the unit")
    def the_unit(self, use: Use) -> list[Unit]:
        """The one that was attacked, that is in the effect, or that an action or a spell was aimed at."""
        unit = use.aim if use.other is None else use.other
        return [unit] if isinstance(unit, Unit) and unit.defence > 0 else []

    @target("the summoner")
    def the_summoner(self, use: Use) -> list[Unit]:
        return [side_of(use).summoner]

    @target("the spot")
    def the_spot(self, use: Use) -> list[Square]:
        return [_origin(use)]

    @target("square in range")
    def squares_in_range(self, use: Use) -> list[Square]:
        return [
            square for square in self.area.within(_origin(use), _reach(use)) if self.takes_an_effect(square)
        ]

    @target("free square in range")
    def free_squares_in_range(self, use: Use) -> list[Square]:
        """Where one more walker could join its side."""
        return (
            self.free(self.area.within(_origin(use), _reach(use)), Travel.WALKS)
            if self.has_room(side_of(use))
            else []
        )

    @target("obstacle in range")
    def obstacles_in_range(self, use: Use) -> list[Square]:
        return [
            square
            for square in self.area.within(_origin(use), _reach(use))
            if self.ground(square) in DESTRUCTIBLE
        ]

    # Conditions

    @condition("you have a dead unit")
    def has_dead(self, use: Use) -> bool:
        return last_dead(side_of(use)) is not None

    @condition("self has boon")
    def has_boon(self, use: Use) -> bool:
        return isinstance(use.source, Unit) and use.source.boon > 0

    # Effects on units

    @effect(DEAL)
    def deal(self, use: Use, amount: int, target: Unit) -> None:
        self.wound(pieces.HURT, side_of(use), use.source, target, amount)

    @effect(HEAL)
    def heal(self, use: Use, target: Unit, amount: int) -> None:
        amount = min(amount, target.card.defence - target.defence)
        if amount > 0:
            target.defence += amount
            self.announce(pieces.HEALED, use.owner, use.source, target, amount)

    @effect(GAIN)
    def gain(self, use: Use, target: Unit, amount: int, stat: Attribute) -> None:
        trigger = use.clause.trigger
        if stat is Attribute.ATTACK and trigger is not None and trigger.wording == ON_MOVE.wording:
            if self.settings.movement_bonus_cap:
                amount = max(min(amount, self.settings.movement_bonus_cap - target.movement_bonus), 0)
            target.movement_bonus += amount
        if amount:
            _change(target, stat, amount)
            self.announce(pieces.GAINED, target.owner, target, amount, stat)

    @effect(LOSE)
    def lose(self, use: Use, target: Unit, amount: int, stat: Attribute) -> None:
        if stat is not Attribute.DEFENCE or isinstance(use.source, Copy) or not self.is_spectral(target):
            _change(target, stat, -amount)
            self.announce(pieces.LOST, target.owner, target, amount, stat)

    @effect(BLESS)
    def bless(self, use: Use, turns: int, target: Unit) -> None:
        target.boon = self.stacked(target.boon, turns)
        self.announce(pieces.BOON, use.owner, use.source, target, target.boon)

    @effect(AFFLICT)
    def afflict(self, use: Use, turns: int, target: Unit) -> None:
        target.affliction = self.stacked(target.affliction, turns)
        self.announce(pieces.AFFLICTION, use.owner, use.source, target, target.affliction)

    # Effects on squares

    @effect(SUMMON)
    def conjure(self, use: Use, unit: Creature, target: Square) -> None:
        if self.has_room(side_of(use)) and self.free([target], unit.travel):
            self.enter(side_of(use), unit, target)

    @effect(RAISE)
    def raise_dead(self, use: Use, target: Square) -> None:
        side = side_of(use)
        copy = last_dead(side)
        if copy is not None and self.has_room(side) and self.free([target], copy.card.travel):
            side.discards.remove(copy)
            self.enter(side, copy.card, target, copy)

    def takes_an_effect(self, square: Square) -> bool:
        return self.ground(square) is not Ground.ROCK

    @effect(PLACE)
    def place(self, use: Use, card: EffectCard, target: Square) -> None:
        """A new effect replaces the one that was there."""
        if self.takes_an_effect(target):
            if (old := self.effect_on(target)) is not None:
                self.placed.remove(old)
                self.destroy(old)
            placed = Effect(card, side_of(use), target, card.turns)
            self.placed.append(placed)
            self.reveal(placed)
            self.announce(pieces.PLACED, use.owner, placed, target)

    @effect(SPREAD)
    def spread(self, use: Use, card: EffectCard, target: Square) -> None:
        for square in self.area.within(target, 1):
            self.place(use, card, square)

    @effect(DESTROY)
    def flatten(self, use: Use, target: Square) -> None:
        self.destroy_terrain(side_of(use), use.source, target)

    # Effects on players

    @effect("draw {count} card(s)")
    def draw_cards(self, use: Use, count: int) -> None:
        for _ in range(min(count, len(side_of(use).deck))):
            self.draw(side_of(use))
