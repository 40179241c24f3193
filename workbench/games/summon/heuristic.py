"""What things are worth to a bot, in about the worth of one mana. It all comes from stats and phrases."""

from workbench.games.summon.cards import Creature, Printed
from workbench.games.summon.phrases import DEAL
from workbench.games.summon.pieces import Effect, Side, Unit
from workbench.games.summon.routes import Routes
from workbench.games.summon.rules import ON_MOVE
from workbench.games.summon.terrain import Travel
from workbench.kit import FAR, Square

LIFE = 0.7
"""A point of a summoner's defence."""
STEP = 0.12
"""A step towards the enemy summoner."""
_VICTORY = 100.0
_KEPT_DISTANCE = 4
"""How near a summoner likes to be to the other."""


def stats_worth(attack: int, defence: int, movement: int, attack_range: int) -> float:
    return 0.3 + attack * (0.25 + 0.15 * min(attack_range, 4)) + 0.3 * defence + 0.15 * min(movement, 5)


def card_worth(card: Creature) -> float:
    return stats_worth(card.attack, card.defence, card.movement, card.attack_range) + ability_worth(card)


def ability_worth(card: Printed) -> float:
    return 0.6 * len(card.ability.clauses)


def worth(unit: Unit) -> float:
    """As it will be after its next reset. A summoner's defence is counted apart."""
    card = unit.card
    if not (unit.boon or unit.affliction or unit.is_summoner):
        return card_worth(card)
    defence = 0 if unit.is_summoner else unit.after_reset(unit.defence, card.defence)
    attack, movement = (
        unit.after_reset(unit.attack, card.attack),
        unit.after_reset(unit.movement, card.movement),
    )
    counters = boon_worth(unit) * min(unit.boon, 3) - 0.2 * min(unit.affliction, 3)
    return stats_worth(attack, defence, movement, unit.attack_range) + ability_worth(card) + counters


def boon_worth(unit: Unit) -> float:
    """Of one turn of it."""
    return 0.5 if grows(unit) else 0.05


def grows(unit: Unit) -> bool:
    for clause in unit.card.ability.clauses:
        if clause.trigger is not None and clause.trigger.wording == ON_MOVE.wording:
            return True
    return False


def harm(unit: Unit, damage: int) -> float:
    """What a unit's side loses by this damage. Wounds that will heal count for little."""
    if unit.is_summoner:
        return _VICTORY if damage >= unit.defence else LIFE * damage
    return worth(unit) * (
        1.0 if damage >= unit.defence else 0.3 * damage / max(unit.card.defence, unit.defence)
    )


def best_blow(game: Routes, unit: Unit, square: Square) -> float:
    """The most harm that it could do from a square."""
    best = 0.0
    for enemy in game.after(unit.owner).units:
        if square.distance(enemy.square) <= unit.attack_range:
            value = harm(enemy, unit.attack)
            if value > best and not game.is_spectral(enemy):
                best = value
    return best


def damage_of(card: Printed) -> int:
    total = 0
    for clause in card.ability.clauses:
        for step in clause.steps:
            if step.effect.wording == DEAL:
                total += step.effect.numbers[0]
    return total


def bother(effect: Effect, unit: Unit, square: Square) -> float:
    """What it costs a unit to be on a square, because of an effect."""
    if square.distance(effect.square) > effect.card.ability_range:
        return 0.0
    damage = damage_of(effect.card)
    return min(harm(unit, damage), 8.0) + 0.3 if damage else 0.3 * min(effect.card.drag, 1)


def way_to_enemy(game: Routes, unit: Unit, square: Square) -> int:
    enemy = game.after(unit.owner)
    on_foot = game.routes[enemy.seat][game.area.place(square)]
    return (
        on_foot
        if unit.card.travel is Travel.WALKS and on_foot < FAR
        else square.distance(enemy.summoner.square)
    )


def standing(game: Routes, unit: Unit, square: Square) -> float:
    """How good a square is for a unit, leaving aside whom it could hit from there."""
    way = way_to_enemy(game, unit, square)
    if not unit.is_summoner:
        return -STEP * max(way, unit.attack_range)
    threat = 0
    for enemy in game.after(unit.owner).units:
        if square.distance(enemy.square) <= enemy.card.movement + enemy.attack_range:
            threat += enemy.after_reset(enemy.attack, enemy.card.attack)
    return -STEP * max(way, _KEPT_DISTANCE) - LIFE * threat * (1.0 if threat >= unit.defence else 0.3)


def effect_worth(game: Routes, side: Side, square: Square) -> float:
    """Whatever it does, an effect is more use near the enemy."""
    return 0.35 - 0.03 * min(square.distance(game.after(side).summoner.square), 10)


def score(game: Routes, player: Side) -> float:
    """Ending a turn hardly changes it, so that a bot makes the moves that help and no others."""
    enemy, to_play = game.after(player), game.player is player
    total = (
        LIFE * (player.summoner.defence - enemy.summoner.defence) + 0.2 * player.mana + 0.2 * len(player.hand)
    )
    for unit in player.units:
        total += worth(unit) + standing(game, unit, unit.square) + (0.0 if unit.is_summoner else 10 * STEP)
        if to_play and unit.may_act:
            total += 0.8 * best_blow(game, unit, unit.square)
    for unit in enemy.units:
        wounds = 0 if unit.is_summoner else max(unit.card.defence - unit.defence, 0)
        total -= worth(unit) * (1 - 0.3 * wounds / unit.card.defence)
    for effect in game.placed:
        if effect.owner is player:
            total += effect_worth(game, player, effect.square)
        total -= sum(bother(effect, unit, unit.square) for unit in player.units)
        total += 0.3 * sum(bother(effect, unit, unit.square) for unit in enemy.units)  # they can step away
    return total
