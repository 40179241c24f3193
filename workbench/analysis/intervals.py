"""Estimates with 95% intervals."""

import math
from typing import NamedTuple

Z = 1.959964


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def share(hits: int, trials: int) -> Estimate:
    """Wilson's interval, which stays honest near 0% and 100%."""
    if not trials:
        return UNKNOWN
    centre = (hits + Z * Z / 2) / (trials + Z * Z)
    reach = Z * math.sqrt(hits * (trials - hits) / trials + Z * Z / 4) / (trials + Z * Z)
    return Estimate(hits / trials, centre - reach if hits else 0.0, centre + reach if hits < trials else 1.0)


def mean(total: float, squares: float, count: int) -> Estimate:
    """The normal interval for a mean, from the sums of the values and of their squares."""
    if count < 2:
        return UNKNOWN._replace(value=total / count) if count else UNKNOWN
    reach = Z * math.sqrt(max(squares * count - total * total, 0) / (count - 1)) / count
    return Estimate(total / count, total / count - reach, total / count + reach)
