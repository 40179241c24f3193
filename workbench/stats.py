"""Estimates with 95% intervals."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Z = 1.959964
ALPHA = 0.05
_ROUNDING = 1e-13


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def within(self, least: float, most: float = math.inf) -> "Estimate":
        """With its interval cut to what is possible."""
        return Estimate(self.value, max(self.low, least), min(self.high, most))

    def widened(self, games: int, luck: float) -> "Estimate":
        """Allowing for a further error of `luck` standard deviations of one game, which more games do not shrink."""
        times = math.sqrt(1 + games * luck * luck)
        return Estimate(*(self.value + (end - self.value) * times for end in self)) if luck else self


UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def share(hits: float, trials: int) -> Estimate:
    """Wilson's interval, which stays honest near 0% and 100%."""
    if not trials:
        return UNKNOWN
    centre = (hits + Z * Z / 2) / (trials + Z * Z)
    reach = Z * math.sqrt(hits * (trials - hits) / trials + Z * Z / 4) / (trials + Z * Z)
    return Estimate(hits / trials, centre - reach if hits else 0.0, centre + reach if hits < trials else 1.0)


def mean(total: float, squares: float, count: int) -> Estimate:
    """Student's interval for a mean, from the sums of the values and of their squares.

    Values that are all the same show no spread, but a share of others may have been missed. Those are taken to
    differ by the value itself, or by 1.
    """
    if count < 2:
        return UNKNOWN._replace(value=total / count) if count else UNKNOWN
    value, spread = total / count, squares * count - total * total
    if spread > _ROUNDING * squares * count:
        reach = _student(count - 1) * math.sqrt(spread / (count - 1)) / count
    else:
        reach = share(0, count).high * max(abs(value), 1)
    return Estimate(value, value - reach, value + reach)


def _student(freedom: int) -> float:
    """What takes the place of Z in a small sample. The series is good to 1% beyond the first three."""
    series = Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
    return {1: 12.706, 2: 4.303, 3: 3.182}.get(freedom, series)


def of_games(values: NDArray[Any]) -> Estimate:
    """The mean of one value a game. True and False make a share."""
    if values.dtype == bool:
        return share(int(values.sum()), len(values))
    numbers = values.astype(np.float64)
    found = mean(float(numbers.sum()), float(numbers @ numbers), len(numbers))
    return found.within(0.0) if (numbers >= 0).all() else found


class Contrast(NamedTuple):
    value: float
    low: float
    high: float
    error: float
    """The standard error."""
    p: float
    """The chance of so large a difference, if there is none in truth."""

    def widened(self, games: int, luck: float) -> "Contrast":
        """As `Estimate.widened`."""
        if not luck:
            return self
        times, interval = math.sqrt(1 + games * luck * luck), Estimate(*self[:3]).widened(games, luck)
        p = max(self.p, p_of(self.value / (self.error * times))) if self.error > 0 else self.p
        return Contrast(*interval, self.error * times, p)


def paired(after: NDArray[Any], before: NDArray[Any]) -> Contrast:
    """The mean difference, game by game, over the games that both have. It holds for unrelated games too."""
    count = min(len(after), len(before))
    return contrast(after[:count].astype(np.float64) - before[:count], 1.0 if after.dtype == bool else 0.0)


def contrast(gaps: NDArray[np.float64], step: float = 0.0) -> Contrast:
    """Whether values are 0 on average. `step` is the largest size that they could have, if that is known.

    Most pairs of games are the same, and the usual formulas fail when few differ. So the interval counts half
    a game more in each direction, after Agresti and Min, and `p` has a correction for continuity, as McNemar's does.
    """
    count, sizes = len(gaps), np.abs(gaps[gaps != 0])
    if not count:
        return Contrast(math.nan, math.nan, math.nan, math.nan, 1.0)
    is_bounded = bool(step)
    total, squares, step = (
        float(gaps.sum()),
        float(gaps @ gaps),
        max(step, float(sizes.max(initial=0))) or 1.0,
    )
    centre = total / (count + 2)
    error = math.sqrt(max((squares + step * step) / (count + 2) - centre * centre, 0) / (count + 2))
    z = max(abs(total) - float(sizes.min()), 0) / math.sqrt(squares) if squares else 0.0
    value, most = total / count, step if is_bounded else math.inf
    low, high = max(centre - Z * error, -most), min(centre + Z * error, most)
    return Contrast(value, min(low, value), max(high, value), error, p_of(z))


def p_of(z: float) -> float:
    """Two-sided."""
    return math.erfc(abs(z) / math.sqrt(2))


def z_for(comparisons: int) -> float:
    """How many standard errors make intervals that all hold at once 95% of the time."""
    return NormalDist().inv_cdf(1 - ALPHA / 2 / max(comparisons, 1))


def holm(ps: Sequence[float], alpha: float = ALPHA) -> list[bool]:
    """Which of many differences are real, with at most `alpha` chance of calling any real that is not."""
    real = [False] * len(ps)
    for done, at in enumerate(sorted(range(len(ps)), key=ps.__getitem__)):
        if ps[at] > alpha / (len(ps) - done):
            break
        real[at] = True
    return real


def wary_ps(contrasts: Sequence[Contrast]) -> list[float]:
    """For many of a kind. One that few games bear on can look far too precise, so none is surer than the typical."""
    typical = float(np.median([each.error for each in contrasts])) if contrasts else 0.0
    return [max(each.p, p_of(each.value / typical) if typical else 0.0) for each in contrasts]
