"""A figure as its values in equal blocks of games, so that any two figures from the same deals can be compared."""

import math

import numpy as np

from workbench.stats import Contrast, Z, p_of
from workbench.studies.cards.effects import BLOCKS
from workbench.studies.core.measures import Values


def sums_of(values: Values) -> Values:
    """Of one value a game. Game i is in block i % BLOCKS."""
    return np.bincount(np.arange(len(values)) % BLOCKS, values, BLOCKS)


def ratio(parts: Values, wholes: Values) -> Values:
    """From two sums for each block: values whose mean is the ratio of the totals, and whose spread is its error."""
    whole = wholes.mean() or 1.0
    value = parts.sum(axis=-1, keepdims=True) / BLOCKS / whole
    return np.asarray(value + (parts - value * wholes) / whole)


def mean_of(values: Values, counted: Values | None = None) -> Values:
    """Of one value a game, over all games or the `counted` ones."""
    weights = np.ones(len(values)) if counted is None else counted
    return ratio(sums_of(values * weights), sums_of(weights))


def change(before: Values, after: Values, least_error: float = 0.0) -> Contrast:
    gaps = after - before
    value, error = float(gaps.mean()), max(float(gaps.std(ddof=1)) / math.sqrt(len(gaps)), least_error, 1e-9)
    return Contrast(value, value - Z * error, value + Z * error, error, p_of(value / error))
