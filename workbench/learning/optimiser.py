"""Adam on the rows that a batch of games reached. It also averages the weights."""

import math
from typing import Any, NamedTuple

import numpy as np

from workbench.bots.learned.network import FEATURE_ROWS, MEAN_ROW, QUERY_ROWS, ROWS
from workbench.bots.learned.terms import GAIN, WIDTH
from workbench.bots.learned.vectors import GRADIENT_UNIT, MEAN_UNIT, Matrix, zero_matrix
from workbench.bots.learned.weights import Weights
from workbench.learning.schedules import Schedule

_SMOOTHING, _EPSILON = 0.99, 0.0003
_FEATURE_SIZE, _CONTEXT_SIZE, _QUERY_SIZE = 0.3, 0.2, 0.02
"""The largest weight in a new row of each kind."""
_CONTEXT_RATE, _QUERY_RATE = 0.2, 0.1
"""Each of their outputs adds up WIDTH weights that tend to move together, so they take smaller steps."""
_WARM_UP_STEPS = 10
_TRACKING = 0.2
_ROWS_AT_ONCE = 256
"""So few stay in the processor's cache."""
_STEPS_BETWEEN_AVERAGES = 8
_STEPS_THAT_A_START_IS_WORTH = 30

DENSE_ROWS = np.arange(FEATURE_ROWS, ROWS)


class Gradient(NamedTuple):
    rows: Any
    """Sorted."""
    values: Any
    """Whole numbers, a row for each."""


class Optimiser:
    """It uses only operations that round alike on every processor."""

    def __init__(self, seed: int, start: Weights | None, schedule: Schedule, quietly: bool = False) -> None:
        """`quietly`, new features start at 0, so that they do not disturb what the start has learned."""
        self._feature_size = 0.0 if quietly and start else _FEATURE_SIZE
        self._schedule = schedule
        self.weights: Matrix = zero_matrix(ROWS)
        self._mean, self._square, self.average = (zero_matrix(ROWS) for _ in range(3))
        self._unsmoothed = np.ones(ROWS, np.float32)
        self._is_trained = np.zeros(ROWS, bool)
        self._bits, self.steps = np.random.PCG64(seed), 0
        self._head_start = 0 if start is None else _STEPS_THAT_A_START_IS_WORTH
        if start is None:
            self.start_rows(DENSE_ROWS)
        else:
            rows = start.trained_rows
            self.weights[rows] = self.average[rows] = start.unpacked()
            self._is_trained[rows] = True

    @property
    def trained_rows(self) -> Any:
        return np.flatnonzero(self._is_trained)

    def start_rows(self, rows: Any) -> None:
        """A row is 0 until it is first reached, so a feature that was never seen has no effect."""
        rows = rows[~self._is_trained[rows]]
        uniform = (self._bits.random_raw((len(rows), WIDTH)) >> np.uint64(40)).astype(np.float32) / (
            1 << 23
        ) - 1
        sizes = _by_kind(rows, self._feature_size, _CONTEXT_SIZE, _QUERY_SIZE)
        self.weights[rows] = self.average[rows] = uniform * sizes[:, None]
        self._is_trained[rows] = True

    def step(self, gradient: Gradient, decisions: int, rate: float) -> None:
        rows, self.steps = gradient.rows, self.steps + 1
        self.start_rows(rows)
        self._unsmoothed[rows] *= np.float32(_SMOOTHING)
        rates = np.sqrt(1 - self._unsmoothed[rows]) * np.float32(rate * min(self.steps / _WARM_UP_STEPS, 1))
        rates *= _by_kind(rows, 1.0, _CONTEXT_RATE, _QUERY_RATE) * np.float32(
            (1 - self._schedule.momentum) / math.sqrt(1 - _SMOOTHING)
        )
        unit = np.float32(1 / (GRADIENT_UNIT * math.sqrt(max(decisions, 1))))
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            part = slice(first, first + _ROWS_AT_ONCE)
            self._move(rows[part], gradient.values[part].astype(np.float32) * unit, rates[part])
        self.follow_mean(gradient, decisions, _TRACKING)
        if self.steps % _STEPS_BETWEEN_AVERAGES == 0:
            rows = self.trained_rows
            share = np.float32(
                min(
                    _STEPS_BETWEEN_AVERAGES / (self._schedule.averaged_share * self.steps + self._head_start),
                    1,
                )
            )
            self.average[rows] += (self.weights[rows] - self.average[rows]) * share

    def follow_mean(self, gradient: Gradient, decisions: int, share: float) -> None:
        """That row is not learned: it is the running mean of the position's node."""
        total = gradient.values[np.searchsorted(gradient.rows, MEAN_ROW)].astype(np.float32)
        self.weights[MEAN_ROW] += total * np.float32(share / (GAIN * MEAN_UNIT * max(decisions, 1)))

    def _move(self, rows: Any, change: Any, rates: Any) -> None:
        mean, square = self._mean[rows], self._square[rows]
        mean *= np.float32(self._schedule.momentum)
        mean += change
        square *= np.float32(_SMOOTHING)
        change *= change
        square += change
        self._mean[rows], self._square[rows] = mean, square
        np.sqrt(square, out=square)
        square += np.float32(_EPSILON / math.sqrt(1 - _SMOOTHING))
        mean /= square
        mean *= rates[:, None]
        self.weights[rows] += mean


def _by_kind(rows: Any, feature: float, context: float, query: float) -> Any:
    return np.select(
        [rows < FEATURE_ROWS, rows < QUERY_ROWS, rows < MEAN_ROW], [feature, context, query], 0
    ).astype(np.float32)
