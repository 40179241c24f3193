"""Picks the move after which the game's score is best, once the move has shown its effect."""

from workbench.bots.scoring import has_score, payoffs_or_score
from workbench.engine import referee
from workbench.engine.agents import Rating
from workbench.engine.checkpoints import keep, release, resume
from workbench.engine.lookahead import InformationSet, apply_option, rate_moves
from workbench.kit import Game, internals
from workbench.kit.dice import Dice, stream
from workbench.kit.moves import secret_actions

_MOST_FOLLOW_UPS = 12
_FOLLOW_UPS_TRIED = 10
_MOST_RANDOM_MOVES = 400
_TRIALS = 160
"""The number of samples to divide among the moves, when their results depend on chance."""


def greedy(game: Game, effort: int) -> list[Rating]:
    """A move's rating is the mean score after it."""
    return rate_moves(game, _rate, effort)


def _rate(infoset: InformationSet, options: list[int], effort: int) -> list[Rating]:
    totals = [0.0] * len(options)
    planning = _is_planning(infoset.sample(0))
    trials, certain = 0, True
    while trials == 0 or (not certain and len(options) > 1 and trials < max(4, _TRIALS // len(options))):
        for at, option in enumerate(options):
            # Every move meets the same cards and dice, so that luck cancels out between them.
            world = infoset.sample(trials)
            seat, began, dice = world.player.seat, world.round, internals.dice_of(world).state
            apply_option(world, option)
            if planning or not has_score(world):
                _play_on_at_random(world, began, stream(infoset.seed, -1 - trials))
                certain = False
            else:
                world = _finish_action(world, seat, began, dice)
                certain = certain and internals.dice_of(world).state == dice
            totals[at] += payoffs_or_score(world, world.players[seat])
        trials += 1
    return [(total / trials, total / trials) for total in totals]


def _is_planning(world: Game) -> bool:
    secret = secret_actions(type(world))
    return bool(secret) and any(move.action.__name__ in secret for move in referee.legal_moves(world))


def _play_on_at_random(world: Game, began: int, seed: int) -> None:
    """To the end of the round, when secret plans have been carried out; with no score, of the game."""
    dice = Dice(seed)
    for _ in range(_MOST_RANDOM_MOVES):
        if world.over or (has_score(world) and world.round != began):
            return
        moves = referee.legal_moves(world)
        referee.apply_unrecorded(world, moves[dice.below(len(moves))])


def _finish_action(world: Game, seat: int, began: int, dice: int) -> Game:
    for _ in range(_MOST_FOLLOW_UPS):
        if type(world).mid_action is Game.mid_action:
            going_on = (
                world.player.seat == seat and world.round == began and internals.dice_of(world).state == dice
            )
        else:
            going_on = world.mid_action()
        if world.over or not going_on:
            break
        world = _make_best_move(world)
    return world


def _make_best_move(world: Game) -> Game:
    count, seat = len(referee.legal_moves(world)), world.player.seat
    best, best_score = 0, 0.0
    if count > 1:
        here, tried = keep(world), min(count, _FOLLOW_UPS_TRIED)
        for step in range(tried):
            option = step * (count - 1) // (tried - 1)
            trial = resume(here)
            internals.dice_of(trial).state = stream(
                internals.dice_of(trial).state, 0
            )  # it must not see the roll that it will get
            apply_option(trial, option)
            score = payoffs_or_score(trial, trial.players[seat])
            if step == 0 or score > best_score:
                best, best_score = option, score
        world = release(here)
    apply_option(world, best)
    return world
