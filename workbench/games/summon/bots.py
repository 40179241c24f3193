"""Summon's quick bot. It weighs moves without making them, and reads only its own hand and the map."""

from workbench.games.summon import phrases
from workbench.games.summon.cards import Creature, EffectCard, Type
from workbench.games.summon.heuristic import (
    LIFE,
    best_blow,
    boon_worth,
    bother,
    card_worth,
    damage_of,
    effect_worth,
    grows,
    harm,
    standing,
    way_to_enemy,
)
from workbench.games.summon.phrases import last_dead, side_of
from workbench.games.summon.pieces import Copy, Side, Unit
from workbench.games.summon.routes import Routes
from workbench.games.summon.rules import mana_for
from workbench.games.summon.terrain import Ground
from workbench.kit import Move, Square, Use
from workbench.kit.clauses import Phrase

_MANA = 0.5
"""What an ability or a spell must achieve for each mana."""


def captain(game: Routes, moves: list[Move]) -> Move:
    """Casts what is worth its mana, summons its best unit, then moves and acts with each unit in turn."""
    if game.choosing:
        return moves[0]
    side = game.player
    if (chosen := _best_spell(game, side) or _best_summons(game, side)) is not None:
        return chosen
    for unit in reversed(side.units):
        if (chosen := _best_order(game, unit)) is not None:
            return chosen
    return Move(game.end_turn)


def _best_spell(game: Routes, side: Side) -> Move | None:
    best, most = None, 0.0
    for copy in side.hand:
        if copy.card.type is Type.SPELL and copy.card.cost <= side.mana and (use := game.spell_of(copy)):
            value, aim = _best_aim(game, use)
            value -= _MANA * copy.card.cost * (0.3 if side.mana > 2 * game.settings.mana_per_turn else 1.0)
            if value > most:
                best, most = (
                    Move(game.cast_unaimed, copy) if aim is None else Move(game.cast, copy, aim),
                    value,
                )
    return best


def _best_summons(game: Routes, side: Side) -> Move | None:
    best, most = None, 0.0
    for copy in side.hand if game.has_room(side) else []:
        better = copy.card.type is Type.UNIT and copy.card.cost <= side.mana and card_worth(copy.card) > most
        if better and (squares := game.summoning_squares(side, copy.card)):
            square = min(squares, key=lambda square: way_to_enemy(game, side.summoner, square))
            best, most = Move(game.summon, copy, square), card_worth(copy.card)
    return best


def _best_order(game: Routes, unit: Unit) -> Move | None:
    """It acts before it moves, unless moving finds it a better blow."""
    act, value = _best_action(game, unit) if unit.may_act else (None, 0.0)
    if unit.may_move:
        here = _comfort(game, unit, unit.square)
        best, most, blow_there = unit.square, here + value - 0.6 * grows(unit), 0.0
        for square in game.destinations(unit):
            blow = best_blow(game, unit, square) if unit.may_act else 0.0
            total = _comfort(game, unit, square) + max(blow, 0.0 if grows(unit) else value)
            if total > most:
                best, most, blow_there = square, total, blow
        if best != unit.square and (act is None or blow_there > value or grows(unit)):
            return Move(game.move_unit, unit, best)
    return act


def _comfort(game: Routes, unit: Unit, square: Square) -> float:
    total = standing(game, unit, square)
    for effect in game.placed:
        total -= bother(effect, unit, square)
    return total


def _best_action(game: Routes, unit: Unit) -> tuple[Move | None, float]:
    best, most = None, 0.0
    for enemy in game.victims(unit):
        if (value := harm(enemy, unit.attack)) > most:
            best, most = Move(game.attack, unit, enemy), value
    if (use := game.ability_of(unit)) is not None:
        value, aim = _best_aim(game, use)
        if (value := value - 0.4 * _MANA * mana_for(use)) > most:
            best = Move(game.use_ability_unaimed, unit) if aim is None else Move(game.use_ability, unit, aim)
            most = value
    if best is None:
        way = way_to_enemy(game, unit, unit.square)
        for square in game.obstacles(unit):
            if game.ground(square) is Ground.TREE and way_to_enemy(game, unit, square) < way:
                return Move(game.attack_obstacle, unit, square), 0.01
    return best, most


def _best_aim(game: Routes, use: Use) -> tuple[float, Unit | Square | None]:
    if use.clause.aimed_step() is None:
        return _use_worth(game, use, None), None
    best, most = None, 0.0
    for aim in game.aims(use):
        if isinstance(aim, Unit | Square) and (value := _use_worth(game, use, aim)) > most:
            best, most = aim, value
    return most, best


def _use_worth(game: Routes, use: Use, aim: Unit | Square | None) -> float:
    total, use.aim = 0.0, aim
    for step in use.clause.steps:
        for thing in game.affected(use, step):
            if step.target is None:
                total += 0.8 * sum(step.effect.numbers)  # such as cards to draw
            elif isinstance(thing, Unit):
                total += _good_for(game, use, step.effect, thing) * (1 if thing.owner is use.owner else -1)
            elif isinstance(thing, Square):
                total += _worth_on(game, side_of(use), step.effect, thing)
    return total


def _good_for(game: Routes, use: Use, effect: Phrase, unit: Unit) -> float:
    """What an effect does for the side of the unit that it acts on."""
    wording, amount = effect.wording, effect.numbers[0] if effect.numbers else 0
    if wording == phrases.DEAL:
        return -harm(unit, amount) if isinstance(use.source, Copy) or not game.is_spectral(unit) else 0.0
    if wording == phrases.HEAL:
        return min(amount, unit.card.defence - unit.defence) * (LIFE if unit.is_summoner else 0.1)
    if wording == phrases.BLESS:
        return boon_worth(unit) * max(min(amount, 3 - unit.boon), 0.1) * (2 if grows(unit) else 1)
    if wording == phrases.AFFLICT:
        return -0.2 * max(min(amount, 3 - unit.affliction), 0.1)
    if wording == phrases.GAIN:
        return amount * (0.4 if unit.boon or (unit.may_act and game.victims(unit)) else 0.0)
    return -0.2 * min(amount, unit.attack) if wording == phrases.LOSE else 0.0


def _worth_on(game: Routes, side: Side, effect: Phrase, square: Square) -> float:
    if effect.wording in (phrases.SUMMON, phrases.RAISE):
        dead = last_dead(side)
        card = effect.cards[0] if effect.cards else None if dead is None else dead.card
        nearness = 0.01 * way_to_enemy(game, side.summoner, square)
        return card_worth(card) - nearness if isinstance(card, Creature) else 0.0
    total = 0.0
    for placed in effect.cards:
        if isinstance(placed, EffectCard) and game.effect_on(square) is None:
            spread, damage = int(effect.wording == phrases.SPREAD), damage_of(placed)
            total += effect_worth(game, side, square) * (1 + 3 * spread)
            for unit in game.sources():
                if square.distance(unit.square) <= placed.ability_range + spread:
                    bothered = min(harm(unit, damage), 8.0) + 0.3 if damage else 0.5 * min(placed.drag, 1)
                    total += bothered * (-1.0 if unit.owner is side else 0.4)
    return total
