"""Measure one bot against another, on deals that training never sees."""

from collections.abc import Callable
from contextlib import closing

import numpy as np
from numpy.typing import NDArray

from workbench import stats
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent
from workbench.engine.referee import teams_of
from workbench.engine.watchdog import Cancelled
from workbench.simulation.batch import Batch, Job
from workbench.simulation.dispatch import Dispatch, Plan
from workbench.simulation.summary import Summary
from workbench.stats import Estimate

_SEED = 1_000_003


class Duels:
    """`between_batches` may wait, and raises Cancelled when the games are no longer wanted."""

    def __init__(
        self,
        snapshot: DesignSnapshot,
        plan: Plan,
        cancelled: Callable[[], bool],
        between_batches: Callable[[], None],
    ) -> None:
        self._snapshot, self._plan = snapshot, plan
        self._cancelled, self._between_batches = cancelled, between_batches
        self._teams = len(teams_of(snapshot))
        self.is_solo = self._teams == 1
        self.even = 1 / max(self._teams, 2)
        """The share that a bot takes from its equal."""

    def play(self, bot: Agent, rival: Agent, games: int) -> tuple[Estimate, Estimate]:
        """The share of games that `bot` wins, and that share with games that nobody wins split evenly.

        It takes each team's seats in turn. In a solo game both play the same deals, and the better run wins.
        """
        if self.is_solo:
            lead = self._progress(bot, games) - self._progress(rival, games)
            wins, ties = int((lead > 0).sum()), int((lead == 0).sum())
        else:
            games += -games % self._teams
            seated = tuple(rival if seat % self._teams else bot for seat in range(self._snapshot.seats))
            winners = np.concatenate([batch.winners for batch in self._batches(seated, games, True)])
            wins, ties = int((winners == np.arange(games) % self._teams).sum()), int((winners < 0).sum())
        return stats.share(wins, games), stats.share(wins + ties * self.even, games)

    def mirror(self, bot: Agent, games: int) -> Summary:
        """The totals of games with this bot in every seat."""
        summary = Summary(Job(self._snapshot, (bot,) * self._snapshot.seats))
        for batch in self._batches(summary.job.bots, games, False):
            summary.add(batch)
        return summary

    def _progress(self, bot: Agent, games: int) -> NDArray[np.float64]:
        batches = self._batches((bot,) * self._snapshot.seats, games, False)
        return np.concatenate([batch.payoffs.mean(axis=1) + (batch.winners >= 0) for batch in batches])

    def _batches(self, seated: tuple[Agent, ...], games: int, rotate: bool) -> list[Batch]:
        job, played = Job(self._snapshot, seated, _SEED, rotate, count_events=False), []
        with closing(Dispatch(job, self._plan, self._cancelled).batches(games)) as batches:
            for batch in batches:
                played.append(batch)
                self._between_batches()
        if sum(map(len, played)) < games:
            raise Cancelled
        return played
