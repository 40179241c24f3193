"""The games that a study has played of one job, and its measures of each."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from workbench import stats
from workbench.simulation.batch import Batch, Job
from workbench.simulation.summary import Summary
from workbench.stats import Estimate
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.measures import Measure, Values, outcomes_of


class Sample:
    """The first games of a job, with a value of each measure for each. `Runner.fill` adds more."""

    def __init__(
        self, job: Job, measures: Sequence[Measure], on_batch: Callable[[Batch], object] | None
    ) -> None:
        self.job, self.summary = job, Summary(job)
        self._measures = {measure.name: measure for measure in [*outcomes_of(job.snapshot), *measures]}
        self._parts: dict[str, list[Values]] = {
            name: [] for name in [*self._measures, "winner", "moves", "payoff"]
        }
        self._on_batch = on_batch

    def __len__(self) -> int:
        return self.summary.games

    def __getitem__(self, measure: str) -> Values:
        """One value a game. "winner" is a team, DRAW or UNFINISHED, and "payoff" is the first seat's."""
        parts = self._parts[measure]
        if len(parts) > 1:
            parts[:] = [np.concatenate(parts)]
        return parts[0][: len(self)] if parts else np.zeros(0)

    def wins_in_turn(self) -> Values:
        """Whether each game i was won by team i % teams: the tested team, or the one with the first rotated bot."""
        return np.asarray(self["winner"] == np.arange(len(self)) % len(self.summary.teams))

    def estimate(self, measure: str, *, of_these_bots: bool = False) -> Estimate:
        """The interval allows for the luck of training, unless it is `of_these_bots` alone."""
        values = self[measure]
        found = stats.of_games(values).widened(
            len(values), 0 if of_these_bots else self.summary.luck(measure)
        )
        if self._measures[measure].is_share:
            return found.within(0.0, 1.0)
        return found.within(0.0) if (values >= 0).all() else found

    def evidence(self, number: int, **place: Any) -> Evidence:
        return Evidence(
            self.job.snapshot, self.job.seed_of(int(number)), self.job.seated(int(number)), **place
        )

    def typical(self, measure: str) -> Evidence:
        """An example game: one in which a yes/no measure is true, if any; for a number, the nearest to the mean."""
        values = self[measure]
        return self.evidence(
            int(values.argmax() if values.dtype == bool else np.abs(values - values.mean()).argmin())
        )

    def add(self, batch: Batch) -> None:
        found: dict[str, Any] = {name: measure.of(batch) for name, measure in self._measures.items()}
        found |= {"winner": batch.winners, "moves": batch.moves, "payoff": batch.payoffs[:, 0].copy()}
        for name, values in found.items():
            self._parts[name].append(values)
        if self._on_batch is not None:
            self._on_batch(batch)
        self.summary.add(batch)
