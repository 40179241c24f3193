"""Trying moves out in games that fit what a seat knows. Both lanes run this same code."""

from collections.abc import Callable
from typing import Any, NamedTuple

from workbench.engine import referee
from workbench.engine.agents import Rating
from workbench.engine.checkpoints import Position, keep, release, resume, text_code
from workbench.engine.determinization import IN_A_HIDDEN_FIELD, HiddenState, forget, imagine
from workbench.engine.hashing import code_of
from workbench.kit import Game, Move, Piece, Record
from workbench.kit.dice import blend, stream


class InformationSet(NamedTuple):
    """A position with all that a seat cannot see rubbed out."""

    position: Position
    hidden: HiddenState
    seats: int
    seed: int

    def sample(self, number: int) -> Game:
        """One way that the game could be, with dice of its own. It ends the dream before."""
        world = resume(self.position)
        world._dice.state = stream(self.seed, number)
        imagine(world, self.hidden)
        return world


def without_listener(real: Position) -> Game:
    world = resume(real)
    world._listener = None
    return world


def rate_moves(
    game: Game, rate: Callable[[InformationSet, list[int], int], list[Rating]], effort: int
) -> list[Rating]:
    """Rate each legal move. `rate` is given the numbers of the moves, less those that repeat another."""
    real = keep(game)
    world = without_listener(real)
    seed, moves = world._dice.state, referee.legal_moves(world)
    hidden = forget(world, 1 << world.player.seat)
    keys = [key_of(world, move, True) for move in moves]
    options = [at for at, key in enumerate(keys) if keys.index(key) == at]
    rated = rate(
        InformationSet(keep(world), hidden, len(world.players), seed),
        options,
        effort if len(options) > 1 else 1,
    )
    ratings = [rated[options.index(keys.index(key))] for key in keys]
    release(real)
    return ratings


def make_option(world: Game, option: int) -> None:
    moves = referee.legal_moves(world)
    referee.run(world, moves[option % len(moves)].make)


def key_of(world: Game, move: Move, unseen_by_place: bool = False) -> int:
    """The same for moves that do the same, in any dream: like cards in one hand are alike."""
    action: Any = move.action
    key = text_code(action.__name__)
    if not isinstance(getattr(action, "__self__", world), Game):
        key = blend(key, _key_of_value(world, getattr(action, "__self__", None), unseen_by_place))
    for value in move.args:
        key = blend(key, _key_of_value(world, value, unseen_by_place))
    return key


def _key_of_value(world: Game, value: Any, unseen_by_place: bool) -> int:
    if isinstance(value, list | tuple):
        key = 0
        for item in value:
            key = blend(key, _key_of_value(world, item, unseen_by_place))
        return key
    if not isinstance(value, Record):
        return code_of(value)
    in_hand_or_deck = value._home > IN_A_HIDDEN_FIELD
    if isinstance(value, Piece) and in_hand_or_deck and not (unseen_by_place and value in world._unseen):
        return value._home ^ value._face
    if not value._serial:  # it was made in this dream
        world._serials += 1
        value._serial = world._serials
    return value._serial
