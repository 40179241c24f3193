"""Measure one bot against another, on deals that training never sees."""

import time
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
        between_batches: Callable[[], object],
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
            winners = np.concatenate([batch.winners for batch in self._rotated(bot, rival, games)])
            games = len(winners)
            wins, ties = int((winners == np.arange(games) % self._teams).sum()), int((winners < 0).sum())
        return stats.share(wins, games), stats.share(wins + ties * self.even, games)

    def play_within(self, seconds: float, bot: Agent, rival: Agent, games: int) -> Estimate | None:
        """The share that `bot` wins, or None if the games take longer than that."""
        deadline = time.monotonic() + seconds

        def wait() -> None:
            nonlocal deadline
            paused = time.monotonic()
            self._between_batches()
            deadline += time.monotonic() - paused

        timed = Duels(
            self._snapshot, self._plan, lambda: self._cancelled() or time.monotonic() > deadline, wait
        )
        try:
            return timed.play(bot, rival, games)[0]
        except Cancelled:
            if self._cancelled():
                raise
            return None

    def _payoffs(self, bot: Agent, rival: Agent, games: int) -> NDArray[np.float64]:
        """What `bot` gets in each game, as it takes each team's seats in turn. Every call has the same deals."""
        payoffs = np.concatenate([batch.payoffs for batch in self._rotated(bot, rival, games)])
        numbers = np.arange(len(payoffs))
        by_team = np.stack([payoffs[:, team :: self._teams].mean(axis=1) for team in range(self._teams)], 1)
        found: NDArray[np.float64] = by_team[numbers, numbers % self._teams]
        return found

    def gain(self, bot: Agent, rival: Agent, games: int) -> Estimate:
        """How much more `bot` gets against `rival` than `rival` gets against itself."""
        return self.gain_and_spread(bot, rival, games)[0]

    def gain_and_spread(self, bot: Agent, rival: Agent, games: int) -> tuple[Estimate, float]:
        """With the root mean square of the gains in single games."""
        gains = self._payoffs(bot, rival, games) - self._mirror_payoffs(rival, games + -games % self._teams)
        total, squares = float(gains.sum()), float((gains * gains).sum())
        return stats.mean(total, squares, len(gains)), (squares / len(gains)) ** 0.5

    def _mirror_payoffs(self, bot: Agent, games: int) -> NDArray[np.float64]:
        """The mean over the seats, which in a zero-sum game adds no noise."""
        batches = self._batches((bot,) * self._snapshot.seats, games, False)
        return np.concatenate([batch.payoffs.mean(axis=1) for batch in batches])

    def _rotated(self, bot: Agent, rival: Agent, games: int) -> list[Batch]:
        seated = tuple(rival if seat % self._teams else bot for seat in range(self._snapshot.seats))
        return self._batches(seated, games + -games % self._teams, True)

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
