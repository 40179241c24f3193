"""Siege's quick bot. It reads its own hand and plan, and of the enemy only what the board shows."""

from workbench.games.siege import events, phrases
from workbench.games.siege.pieces import Building, Commander, Copy, Lane, Row, Spot
from workbench.games.siege.rules import Rules
from workbench.kit import Move, Record

_LAST = 0.1
"""The worth of what is done once nothing can be played."""


def marshal(game: Rules, moves: list[Move]) -> Move:
    """Plans its most useful card until none is left, bids its dearest spare one, and marks what it can save."""
    best, best_worth = moves[-1], 0.0
    for move in moves[:-1]:
        worth = _worth(game, game.player, move)
        if worth > best_worth:
            best, best_worth = move, worth
    return best


def _worth(game: Rules, side: Commander, move: Move) -> float:
    subject, target = move.args[0], move.args[-1]
    if isinstance(subject, Building):
        return _LAST if _is_worth_marking(game, subject) else 0.0
    copy: Copy = subject
    if isinstance(target, Lane):
        return copy.card.attack + copy.card.health + _need(game, side, target)
    if isinstance(target, Row):
        return _confine_worth(game, side, copy, target)
    if isinstance(target, Record):
        return _aimed_worth(game, side, copy, target)
    if target is Spot.BID:
        return _LAST * (1 + copy.card.cost)
    if target is Spot.WILDCARD:
        return 0.0 if side.lasting else 2.5 + _tactic_worth(game, side, copy)
    return _tactic_worth(game, side, copy)


def _force(side: Commander, lane: Lane) -> float:
    """By cost, which even a face-down unit shows."""
    return sum(post.cost + 1.0 for post in side.posts if post.lane is lane)


def _need(game: Rules, side: Commander, lane: Lane) -> float:
    """The attacker goes where the guard is thin, and the defender where the threat is unanswered."""
    building = lane.building
    mine = _force(side, lane) + sum(play.cost + 1 for play in side.plays if play.target is lane)
    theirs = _force(game.after(side), lane)
    left = building.card.hit_points - building.damage
    turns = building.card.upgrades - building.upgrades
    if side is game.attacker:
        return 4 - 0.3 * theirs - 0.15 * left + 0.1 * min(mine, theirs) - 0.1 * turns
    return 2 + 0.4 * min(theirs - mine, 5.0) - 0.3 * turns + (1 if theirs and not mine else 0)


def _is_worth_marking(game: Rules, building: Building) -> bool:
    lane = next(lane for lane in game.lanes if lane.building is building)
    turns = building.card.upgrades - building.upgrades
    guard = _force(game.defender, lane) + sum(
        play.cost + 1 for play in game.defender.plays if play.target is lane
    )
    threat = _force(game.attacker, lane) - guard
    return turns <= 2 or 0.5 * threat * turns < building.card.hit_points - building.damage


def _is_harmful(confine: Copy) -> bool:
    return any(
        step.amount < 0 or step.effect.wording in (phrases.DEAL, phrases.DESTROY, phrases.DELAY)
        for clause in confine.card.ability.clauses
        for step in clause.steps
    )


def _confine_worth(game: Rules, side: Commander, confine: Copy, row: Row) -> float:
    if (row.seat == side.seat) == _is_harmful(confine) or any(play.target is row for play in side.plays):
        return 0.0
    if any(old.owner is side for old in row.confine):
        return 0.0
    units = len(game.players[row.seat].posts)
    return 1.5 * units * bool(confine.card.ability.clauses) + 3 * len(row.confine)


def _tactic_worth(game: Rules, side: Commander, tactic: Copy) -> float:
    """One with no target to name is taken to be worth its cost, if it would do anything."""
    if game.usable(events.ON_PLAY, tactic):
        return 1.5 + 1.5 * tactic.card.cost
    if any(clause.trigger is None for clause in tactic.card.ability.clauses):
        return 1.2 * len(game.active(side))
    return 0.0


def _aimed_worth(game: Rules, side: Commander, tactic: Copy, target: Record) -> float:
    use = tactic.aimed_use()
    if use is None or any(play.target is target for play in side.plays):
        return 0.0
    worth = 0.0
    for step in use.clause.steps:
        if use.clause.follows_aim(step):
            amount = step.effect.numbers[0] if step.effect.numbers else 0
            if isinstance(target, Building):
                worth += _on_building(game, side, step.effect.wording, amount, target)
            elif isinstance(target, Copy):
                worth += _on_unit(game, side, step.effect.wording, amount, target)
    return worth


def _on_building(game: Rules, side: Commander, effect: str, amount: int, building: Building) -> float:
    way = 1 if side is game.attacker else -1
    left = building.card.hit_points - building.damage
    if effect == phrases.DEAL:
        return way * (20.0 if amount >= left else amount * (0.5 + building.damage / building.card.hit_points))
    if effect == phrases.UNDO:
        return way * min(amount, building.upgrades) * 8 * building.upgrades / building.card.upgrades
    return -way * (1.2 * min(amount, building.damage) if effect == phrases.REPAIR else 1.0)


def _on_unit(game: Rules, side: Commander, effect: str, amount: int, unit: Copy) -> float:
    post, way = game.post_of(unit), -1 if unit.owner is side else 1
    if post is None:
        return 0.0
    size = 2.0 * post.cost + 2
    if effect == phrases.DESTROY:
        return way * size
    if effect == phrases.DELAY or not post.active:
        return 0.4 * size
    if effect == phrases.DEAL:
        return way * (size if amount >= game.health_of(unit) - unit.damage else 0.8 * amount)
    return -way * (min(amount, unit.damage) if effect == phrases.HEAL else amount * (1 + 0.05 * size))
