"""How boldly a bot explores and how fast it learns, as its training goes on."""

import math
from typing import NamedTuple

_DECISIONS_TO_SETTLE = 1_000_000
_ENTROPY, _LEAST_ENTROPY, _MOST_ENTROPY = 1.4, 0.005, 0.4
_RANDOM_MOVES_A_GAME, _MOST_EXPLORATION = 2, 0.3
_BARRIER, _DECISIONS_WITH_A_FULL_BARRIER = 0.05, 8


class Stage(NamedTuple):
    """`actor.Settings` explains the last three."""

    rate: float
    entropy: float
    barrier: float
    exploration: float


class Schedule(NamedTuple):
    mixes: bool
    momentum: float
    averaged_share: float
    """The weights that are kept are an average over about this share of the steps so far."""

    def stage(self, decisions: int, decisions_a_game: float) -> Stage:
        settling = 1 / math.sqrt(1 + decisions / _DECISIONS_TO_SETTLE)
        if self.mixes:
            barrier = _BARRIER * min(_DECISIONS_WITH_A_FULL_BARRIER / decisions_a_game, 1) * settling
            return Stage(0.03 * settling * math.sqrt(settling), _LEAST_ENTROPY, barrier, 0.0)
        entropy = max(min(_ENTROPY / decisions_a_game, _MOST_ENTROPY) * settling, _LEAST_ENTROPY)
        return Stage(0.05, entropy, 0.0, min(_RANDOM_MOVES_A_GAME / decisions_a_game, _MOST_EXPLORATION))


FOR_STRENGTH = Schedule(False, momentum=0.9, averaged_share=1 / 15)
FOR_MIXING = Schedule(True, momentum=0.5, averaged_share=1 / 4)
"""For a short game with secrets, where good play is a precise mix of moves.

Self-play circles around that mix, and momentum and large steps widen the circle. Random moves would teach it that
a bet means less than it does. So a barrier keeps rare moves alive instead, in proportion to how little they lose.
"""
