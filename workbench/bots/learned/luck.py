"""The luck of training: how far a figure would move if the bot were trained again.

It is measured in standard deviations of one game's result, from how the games of the last few checkpoints differ.
"""

import math
from collections.abc import Sequence
from statistics import fmean, median, variance
from typing import NamedTuple

from workbench.bots.learned.weights import Checkpoint
from workbench.engine.agents import Agent

_CHECKPOINTS = 5
_DEVIATIONS_A_MEDIAN = 1.8
"""For a sample of five."""
_LEAST, _UNKNOWN = 0.03, 0.2
_BETWEEN_TRAININGS = 1.5
"""Separate trainings differ by about so much more than the checkpoints of one."""


class Luck(NamedTuple):
    wins: float = 0.0
    """For who wins, and for cards' values."""
    length: float = 0.0
    """For the length, draws and unfinished games, which depend far more on a style of play."""

    def of(self, measure: str) -> float:
        """Measures that are not tracked in training are taken to lie between those two."""
        if measure.startswith("wins"):
            return self.wins
        is_of_length = measure in ("rounds", "moves", "draws", "unfinished")
        return self.length if is_of_length else math.sqrt(self.wins * self.length)


def luck_of(bots: Sequence[Agent]) -> Luck:
    """It counts only where every seat is learned. Against other bots, a figure is about these very weights."""
    if not all(bot.model for bot in bots):
        return Luck()
    points = bots[0].model.weights.record.curve[-_CHECKPOINTS:]
    if len(points) < _CHECKPOINTS:
        return Luck(_UNKNOWN, _UNKNOWN)
    shares = [
        # With rivals, a team's share is of the games that are won, so that draws do not blur it.
        [wins / (sum(point.wins) if len(point.wins) > 1 else 1) for wins in point.wins]
        for point in points
        if len(point.wins) == 1 or sum(point.wins)
    ]
    by_team = list(zip(*shares, strict=False)) if len(shares) > 1 else [(0.5, 0.5)]
    wins = fmean(_excess(variance(each), fmean(each) * (1 - fmean(each)), points) for each in by_team)
    # One checkpoint may stall for good, so the lengths' spread is taken from the median deviation.
    middle = median(point.rounds for point in points)
    spread = _DEVIATIONS_A_MEDIAN * median(abs(point.rounds - middle) for point in points)
    rounds = _excess(spread**2, median(point.spread**2 for point in points), points)
    return Luck(
        *(max(_BETWEEN_TRAININGS * math.sqrt(max(each, 0)), _LEAST) for each in (wins, max(wins, rounds)))
    )


def _excess(between: float, variance_of_a_game: float, points: Sequence[Checkpoint]) -> float:
    """The variance `between` checkpoints beyond the luck of their deals, as a share of one game's."""
    of_deals = fmean(1 / point.measured for point in points)
    return between / variance_of_a_game - of_deals if variance_of_a_game > 0 else 0.0
