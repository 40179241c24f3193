"""Play by a table of probabilities. Both lanes run this code."""

from bisect import bisect_left

from workbench.engine import information_states
from workbench.engine.action_keys import action_keys
from workbench.engine.checkpoints import Scratch
from workbench.kit import Game, Move, internals

_FINEST = 1 << 30


class Strategy(Scratch):
    """In Python the lists are arrays."""

    keys: list[int]
    """Those of the information states, sorted."""
    firsts: list[int]
    ends: list[int]
    """For each, where its actions begin and end."""
    actions: list[int]
    probabilities: list[float]
    design: str
    """The hash of the design that was solved."""
    exploitability: float
    largest_gain: float
    """The mean, and the most, that a seat could gain against it."""

    def find(self, key: int) -> int:
        at = bisect_left(self.keys, key)
        return at if at < len(self.keys) and self.keys[at] == key else -1


def solved(game: Game, moves: list[Move], strategy: Strategy) -> Move:
    """In a situation that the solved design cannot reach, as after an edit, it moves at random."""
    if len(moves) == 1:
        return moves[0]
    state = strategy.find(information_states.key_of(game, game.player.seat))
    left, chosen = internals.dice_of(game).below(_FINEST) / _FINEST, -1
    if state >= 0:
        actions = action_keys(game, moves)
        for sequence in range(strategy.firsts[state], strategy.ends[state]):
            if left >= 0 and strategy.probabilities[sequence] > 0 and strategy.actions[sequence] in actions:
                left -= strategy.probabilities[sequence]
                chosen = actions.index(strategy.actions[sequence])
    return moves[chosen if chosen >= 0 else internals.dice_of(game).below(len(moves))]
