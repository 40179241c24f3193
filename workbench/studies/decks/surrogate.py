"""Predict how any deck does against any other, from all the pairings played so far.

It is kernel ridge regression. A pairing is one deck's strength less the other's, plus a term for the two together,
which lets one deck counter another. Decks are alike if their cards are, so each game informs many decks.
"""

from collections.abc import Sequence

import numpy as np

from workbench.studies.core.measures import Values
from workbench.studies.decks.contest import NOBODY, Build, Contest
from workbench.studies.decks.pairings import Pairing

_SHARPNESS = 0.8
"""How fast likeness falls with the squared distance, which is about 1 between unrelated decks."""
_STRENGTH, _COUNTERS, _SEAT = 0.08, 0.1, 0.05
"""Variances of a win rate."""
_MISFIT = 0.002
_KIND = 0.5
_DIGITS = 7
"""Predictions are rounded, so that machines' last digits do not choose different decks."""


class Surrogate:
    def __init__(self, contest: Contest) -> None:
        self._kinds = {key: at for at, key in enumerate(contest.rules)}
        self._cards = len(contest.snapshot.names)
        self._size = float(np.mean([sum(build.counts) for build in contest.saved]))
        self.builds: dict[Build, int] = {}
        """Those that have been played."""
        self._pairs: list[tuple[int, int]] = []
        self._results: list[tuple[float, float]] = []

    def add(self, pairing: Pairing, share: float, games: int) -> None:
        first, second = (self.builds.setdefault(build, len(self.builds)) for build in pairing)
        self._pairs.append((first, second))
        self._results.append((share - 0.5, 0.25 / games + _MISFIT))

    def discount(self) -> None:
        """The results so far count for less, as the bot has changed."""
        self._results = [(result, 2 * noise) for result, noise in self._results]

    def fit(self) -> None:
        from scipy.linalg import solve

        self._points = self.points(list(self.builds))
        (self._firsts, self._seconds), (results, noise) = np.array(self._pairs).T, np.array(self._results).T
        alike = _likeness(self._points, self._points)
        by_first, by_second = alike[self._firsts], alike[self._seconds]
        firsts, seconds, crossed = (
            by_first[:, self._firsts],
            by_second[:, self._seconds],
            by_first[:, self._seconds],
        )
        kernel = _STRENGTH * (firsts + seconds - crossed - crossed.T) + _SEAT
        kernel += _COUNTERS * (firsts * seconds - crossed * crossed.T)
        kernel[np.diag_indices_from(kernel)] += noise
        self._weights = solve(kernel, results, assume_a="pos")

    def edges(self, builds: Sequence[Build], rivals: Sequence[Build]) -> Values:
        """A row for each build: its win rate against each rival, less what its seat alone gives."""
        near_rivals = _likeness(self._points, self.points(rivals))
        near_firsts, near_seconds = near_rivals[self._firsts], near_rivals[self._seconds]
        weights, by_build = self._weights[:, None], np.zeros((len(self._points), len(rivals)))
        np.add.at(by_build, self._firsts, weights * (_STRENGTH + _COUNTERS * near_seconds))
        np.add.at(by_build, self._seconds, -weights * (_STRENGTH + _COUNTERS * near_firsts))
        of_rivals = _STRENGTH * self._weights @ (near_seconds - near_firsts)
        return np.asarray(
            np.round(_likeness(self.points(builds), self._points) @ by_build + of_rivals, _DIGITS)
        )

    def points(self, builds: Sequence[Build]) -> Values:
        """A row for each: its cards as a unit vector, its kind, its size, and last its side."""
        points = np.zeros((len(builds), self._cards + len(self._kinds) + 2))
        for point, build in zip(points, builds, strict=True):
            if build != NOBODY:
                point[: self._cards] = build.counts
                point[self._cards + self._kinds[build.side, build.kind]] = _KIND
            point[-1] = 100 * build.side  # so far apart that nothing is learned of one side from the other
        cards = points[:, : self._cards]
        points[:, -2] = np.log(np.maximum(cards.sum(axis=1), 1) / self._size)
        cards /= np.maximum(np.linalg.norm(cards, axis=1, keepdims=True), 1)
        return points


def distances(points: Values, others: Values) -> Values:
    """Squared."""
    squares = (points * points).sum(axis=1)[:, None] + (others * others).sum(axis=1)
    return np.asarray(np.maximum(squares - 2 * points @ others.T, 0))


def _likeness(points: Values, others: Values) -> Values:
    return np.asarray(np.exp(-_SHARPNESS * distances(points, others)))
