"""Trying moves out in sampled games that fit what a seat knows. Both lanes run this same code."""

from collections.abc import Callable
from typing import NamedTuple

from workbench.engine import histories, likelihoods, referee
from workbench.engine.action_keys import action_keys
from workbench.engine.agents import Rating
from workbench.engine.checkpoints import Position, keep, release, resume
from workbench.engine.determinization import HiddenState, mask_hidden, sample_hidden
from workbench.kit import Game, internals
from workbench.kit.dice import stream

_PILOT_SAMPLES, _MOST_TRIES = 24, 16
_FINEST = 1 << 30


class InformationSet(NamedTuple):
    """A position from which all that a seat does not know has been removed."""

    position: Position
    hidden: HiddenState
    seats: int
    seed: int
    top_weight: float = 0.0
    """About the most that a sample weighs. At 0, every sample is as likely as any other."""

    def sample(self, number: int) -> Game:
        """Sample a full state that fits what the seat knows, with dice of its own. The previous sample becomes invalid."""
        if self.top_weight:
            for attempt in range(1, _MOST_TRIES):
                world = self._unweighted(number + (attempt << 32))
                needed = self.top_weight * internals.dice_of(world).below(_FINEST) / _FINEST
                if likelihoods.weight_of(world, self.hidden.seat) >= needed:
                    return world
        return self._unweighted(number)

    def highest_weight(self) -> float:
        top = 0.0
        for number in range(_PILOT_SAMPLES):
            top = max(top, likelihoods.weight_of(self._unweighted(number), self.hidden.seat))
        return top

    def _unweighted(self, number: int) -> Game:
        world = resume(self.position)
        internals.dice_of(world).state = stream(self.seed, number)
        sample_hidden(world, self.hidden)
        return world


def without_listener(real: Position) -> Game:
    world = resume(real)
    internals.set_listener(world, None)
    return world


def rate_moves(
    game: Game,
    rate: Callable[[InformationSet, list[int], int], list[Rating]],
    effort: int,
    weighs: bool = False,
    follows_log: bool = False,
) -> list[Rating]:
    """Rate each legal move. `rate` is given the numbers of the moves, less those that repeat another.

    If it `weighs`, samples are drawn by how likely the other seats' last moves were in them.
    """
    real = keep(game)
    world = without_listener(real)
    seed, moves = internals.dice_of(world).state, referee.legal_moves(world)
    keys = action_keys(world, moves)
    hidden = mask_hidden(world, 1 << world.player.seat)
    internals.track_knowledge(world, False)
    if not follows_log:
        histories.stop_following(world)
    options = [at for at, key in enumerate(keys) if keys.index(key) == at]
    is_weighted = weighs and len(options) > 1 and internals.likelihoods_of(world) is not None
    seats, top = len(world.players), 0.0
    if is_weighted:
        # Compiled, a position's first sample marks where later ones free memory, so these have their own.
        pilot = keep(world)
        top = InformationSet(pilot, hidden, seats, seed).highest_weight()
        world = release(pilot)
    infoset = InformationSet(keep(world), hidden, seats, seed, top)
    rated = rate(infoset, options, effort if len(options) > 1 else 1)
    ratings = [rated[options.index(keys.index(key))] for key in keys]
    release(real)
    return ratings


def apply_option(world: Game, option: int) -> None:
    """Make the move with this index. A sample may offer fewer moves than the real game does."""
    moves = referee.legal_moves(world)
    referee.apply_remembered(world, moves[option % len(moves)])
