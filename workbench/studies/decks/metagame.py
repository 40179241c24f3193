"""Some decks played against each other: their win rates, their archetypes' shares, and how varied those are."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from workbench.stats import Estimate
from workbench.studies.core.equilibrium import equilibrium, logit_equilibrium
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.measures import Values
from workbench.studies.decks.archetypes import leaders_of
from workbench.studies.decks.contest import NOBODY, Build
from workbench.studies.decks.pairings import Pairing, Pairings

_RESAMPLES = 60


class Archetype(NamedTuple):
    best: Build
    share: Estimate
    """In the equilibrium."""
    win_rate: float
    """Of its best deck, against all the others alike."""
    against_the_mix: float


class Metagame:
    def __init__(self, pairings: Pairings, builds: Sequence[Build], seed: int) -> None:
        self.pairings, self._contest = pairings, pairings.contest
        sides = [[build for build in builds if build.side == side] or [NOBODY] for side in (0, 1)]
        self.rows, self.columns = sides[0], sides[not self._contest.is_symmetric]
        wanted = [(one, other) for one, other in product(self.rows, self.columns) if one != other]
        self.samples = pairings.samples(wanted or [(self.rows[0], self.rows[0])], seed)
        self.rows, self.columns = (
            [each for each in side if any(each in pair for pair in self.samples)]
            for side in (self.rows, self.columns)
        )

    @property
    def games(self) -> int:
        """Of each pairing."""
        return min(map(len, self.samples.values()), default=0)

    def keep_only_pairings_of(self, build: Build) -> None:
        self.samples = {pairing: sample for pairing, sample in self.samples.items() if build in pairing}

    def fill(self, games: int) -> None:
        self.pairings.runner.fill_all(list(self.samples.values()), games)

    def results(self, build: Build, rival: Build) -> Values:
        """Of the first deck, in each of their games."""
        found = [self._results((build, rival)), 1 - self._results((rival, build))]
        return np.concatenate(found)

    def _results(self, pairing: Pairing) -> Values:
        return (
            self.pairings.results(self.samples[pairing])[: self.games]
            if pairing in self.samples
            else np.zeros(0)
        )

    def evidence(self, build: Build, rival: Build) -> Evidence:
        """A game that the deck which usually wins does win."""
        pairing = next(
            (each for each in ((build, rival), (rival, build)) if each in self.samples),
            next(iter(self.samples)),
        )
        results = self._results(pairing)
        return self.samples[pairing].evidence(
            int(results.argmax() if results.mean() >= 0.5 else results.argmin())
        )

    def win_rates(self) -> Values:
        """Of each row against each column, over both seatings where both are played."""
        found = [[self.results(row, column) for column in self.columns] for row in self.rows]
        return np.array([[each.mean() if len(each) else 0.5 for each in row] for row in found])

    def _resampled(self, rates: Values) -> Values:
        games = self.games * (1 + self._contest.is_symmetric)
        again = np.random.default_rng(0).binomial(games, rates, (_RESAMPLES, *rates.shape)) / games
        if not self._contest.is_symmetric:
            return np.asarray(again)
        upper = np.triu(again - 0.5, 1)
        return np.asarray(0.5 + upper - upper.transpose(0, 2, 1))

    def archetypes(self) -> list[Archetype]:
        """The most played first."""
        rates, found = self.win_rates(), []
        mixes, again = equilibrium(rates)[:2], [equilibrium(each)[:2] for each in self._resampled(rates)]
        for side in self._contest.sides:
            own = 1 - rates.T if side else rates
            is_rival = (
                ~np.eye(len(own), dtype=bool) if self._contest.is_symmetric and len(own) > 1 else own >= 0
            )
            means, builds = own.mean(axis=1, where=is_rival), (self.rows, self.columns)[side]
            for members in self._groups(side, mixes[side] + means / 100):
                share = float(mixes[side][members].sum())
                low, high = np.percentile([each[side][members].sum() for each in again], [2.5, 97.5]).tolist()
                best, estimate = members[0], Estimate(share, min(low, share), max(high, share))
                found.append(
                    Archetype(builds[best], estimate, float(means[best]), float(own[best] @ mixes[1 - side]))
                )
        return sorted(found, key=lambda each: (-round(each.share.value, 6), -each.win_rate))

    def diversity(self) -> Estimate:
        """The effective number of archetypes: 3 if three are played equally. With two sides, their geometric mean."""
        rates = self.win_rates()
        mixes, entropies = logit_equilibrium(np.concatenate([rates[None], self._resampled(rates)])), []
        for side in self._contest.sides:
            groups = self._groups(side, mixes[side][0])
            shares = np.array([mixes[side][:, members].sum(axis=1) for members in groups]) + 1e-12
            entropies.append(-(shares * np.log(shares)).sum(axis=0))
        value, *again = np.exp(np.mean(entropies, axis=0)).tolist()
        low, high = np.percentile(again, [2.5, 97.5]).tolist()
        return Estimate(value, min(low, value), max(high, value))

    def _groups(self, side: int, worths: Values) -> list[list[int]]:
        """The places of each archetype's decks, the best first."""
        builds = (self.rows, self.columns)[side]
        ranked = np.argsort(-worths.round(9), kind="stable").tolist()
        leaders = leaders_of([builds[at] for at in ranked], len(builds))
        return [
            [at for at in ranked if leaders[builds[at]] == each] for each in dict.fromkeys(leaders.values())
        ]
