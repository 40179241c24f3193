"""Trying moves out in sampled games that fit what a seat knows. Both lanes run this same code."""

from collections.abc import Callable
from typing import NamedTuple

from workbench.engine import histories, referee
from workbench.engine.action_keys import action_keys
from workbench.engine.agents import Rating
from workbench.engine.checkpoints import Position, keep, release, resume
from workbench.engine.determinization import HiddenState, mask_hidden, sample_hidden
from workbench.kit import Game, internals
from workbench.kit.dice import stream


class InformationSet(NamedTuple):
    """A position from which all that a seat does not know has been removed."""

    position: Position
    hidden: HiddenState
    seats: int
    seed: int

    def sample(self, number: int) -> Game:
        """Sample a full state that fits what the seat knows, with dice of its own. The previous sample becomes invalid."""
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
    follows_log: bool = False,
) -> list[Rating]:
    """Rate each legal move. `rate` is given the numbers of the moves, less those that repeat another."""
    real = keep(game)
    world = without_listener(real)
    seed, moves = internals.dice_of(world).state, referee.legal_moves(world)
    keys = action_keys(world, moves)
    hidden = mask_hidden(world, 1 << world.player.seat)
    internals.track_knowledge(world, False)
    if not follows_log:
        histories.stop_following(world)
    options = [at for at, key in enumerate(keys) if keys.index(key) == at]
    rated = rate(
        InformationSet(keep(world), hidden, len(world.players), seed),
        options,
        effort if len(options) > 1 else 1,
    )
    ratings = [rated[options.index(keys.index(key))] for key in keys]
    release(real)
    return ratings


def apply_option(world: Game, option: int) -> None:
    """Make the move with this index. A sample may offer fewer moves than the real game does."""
    moves = referee.legal_moves(world)
    referee.apply_remembered(world, moves[option % len(moves)])
