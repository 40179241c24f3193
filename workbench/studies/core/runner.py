"""Where a study's games are played: with progress, and until it is told to stop."""

import math
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from workbench import stats
from workbench.bots import Lineup, seat_bots
from workbench.designs.errors import RuleError
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent
from workbench.engine.referee import game_number
from workbench.engine.watchdog import never
from workbench.simulation.batch import Batch, Job
from workbench.simulation.dispatch import Dispatch, Plan
from workbench.simulation.lane_choice import LaneChoice
from workbench.simulation.summary import Summary
from workbench.stats import Estimate
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.measures import Measure, Values, outcomes_of

_FRESH = 7_919_000_003
"""Run seeds that are this far apart share no deals with any that a designer is likely to type."""
_PILOT_SECONDS = 0.4
_LONGEST_PILOT_SECONDS = 2.0


class Stopped(BaseException):
    """The designer has cancelled the study."""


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
        """Whether each game was won by the team whose turn it was: to be tested, or to have the first rotated bot."""
        return np.asarray(self["winner"] == np.arange(len(self)) % len(self.summary.teams))

    def estimate(self, measure: str) -> Estimate:
        found = stats.of_games(self[measure])
        return found.within(0.0, 1.0) if self._measures[measure].is_share else found

    def evidence(self, number: int, **place: Any) -> Evidence:
        return Evidence(
            self.job.snapshot, self.job.seed_of(int(number)), self.job.seated(int(number)), **place
        )

    def typical(self, measure: str) -> Evidence:
        """A game in which a share's thing happened, if any did; or else the nearest to the mean."""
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


@dataclass
class Runner:
    """`on_progress` is called between batches, when a study's samples are whole."""

    seed: int = 0
    bots: Lineup = None
    rotate: bool = False
    plan: Plan = field(default_factory=Plan)
    cancelled: Callable[[], bool] = never
    on_progress: Callable[["Runner"], object] = lambda runner: None

    stage: str = ""
    played: int = 0
    expected: int = 0
    note: str = ""
    """Why the games are not compiled, if they are not."""
    _compiled: set[object] = field(default_factory=set)
    _dispatches: dict[object, Dispatch] = field(default_factory=dict)

    def begin(self, stage: str, games: int = 0) -> None:
        """Say what is being done, and about how many games are left in the whole study."""
        self.stage, self.expected = stage, self.played + games if games else self.expected
        self.on_progress(self)

    def seated(self, snapshot: DesignSnapshot, bots: Lineup = None) -> tuple[Agent, ...]:
        return seat_bots(snapshot, self.bots if bots is None else bots)

    def fresh_seed(self, number: int = 1) -> int:
        """For runs whose deals must have nothing to do with the main one's, or with each other's."""
        return self.seed + number * _FRESH

    def sample(
        self,
        snapshot: DesignSnapshot,
        measures: Sequence[Measure] = (),
        *,
        bots: Lineup = None,
        on_batch: Callable[[Batch], object] | None = None,
        **job: Any,
    ) -> Sample:
        """An empty sample. `job` may set any field of a Job: by default, no events are counted."""
        usual: dict[str, Any] = {"seed": self.seed, "rotate": self.rotate, "count_events": False}
        journal = bool(job.pop("journal", False)) or any(measure.needs_journal for measure in measures)
        made = Job(snapshot, self.seated(snapshot, bots), journal=journal, **usual | job)
        return Sample(made, measures, on_batch)

    def fill(self, sample: Sample, games: int) -> Sample:
        """Play until it has this many games. Raises Stopped, leaving it with those played so far.

        A RuleError leaves it with every game before the one that failed, however they were cut into batches.
        """
        try:
            if len(sample) < games:
                self._play(sample, games)
        except RuleError as error:
            self.fill(sample, _latest_game_to_blame(sample.job, error, range(len(sample), games)))
            raise
        if len(sample) < games or self.cancelled():
            raise Stopped
        return sample

    def _play(self, sample: Sample, games: int) -> None:
        self._compile(sample.job)
        kind = (sample.job.snapshot.rules, sample.job.bots, sample.job.journal)
        dispatch = Dispatch(sample.job, self.plan, self.cancelled, self._dispatches.get(kind))
        self._dispatches[kind] = dispatch
        with closing(dispatch.batches(games, len(sample))) as batches:
            for batch in batches:
                sample.add(batch)
                self.played += len(batch)
                self.on_progress(self)
        self.note = self.note or dispatch.note

    def affordable(self, snapshot: DesignSnapshot, usual: int, seconds: float, bots: Lineup = None) -> int:
        """`usual`, halved until so many games would take at most `seconds`. It is 0 if even one would not fit.

        It reads the clock, so a study that was given its number of games must not call it.
        """
        job = self.sample(snapshot, bots=bots).job
        self._compile(job)
        started, quickest = time.monotonic(), math.inf

        def is_over() -> bool:
            spent = time.monotonic() - started
            return self.cancelled() or spent > (
                _LONGEST_PILOT_SECONDS if quickest == math.inf else _PILOT_SECONDS
            )

        games, busy = 0, 0.0
        # A crash is left for the real games to report.
        with suppress(RuleError), closing(Dispatch(job, self.plan, is_over).batches(usual)) as batches:
            for batch in batches:
                games, busy = games + len(batch), busy + batch.seconds
                # The first batches pay for starting up, and a small one may be lucky.
                quickest = min(
                    busy / games, batch.seconds / len(batch) if len(batch) >= 16 else math.inf, quickest * 2
                )
        if self.cancelled():
            raise Stopped
        quickest = 0 if quickest == math.inf and not is_over() else quickest
        while usual and usual * quickest > seconds * self.plan.workers:
            usual //= 2
        return usual

    def crash(self, snapshot: DesignSnapshot, error: RuleError) -> Evidence:
        """The game in which the rules failed. A failure that was in no game is passed on."""
        if error.seed is None:
            raise error
        bots = seat_bots(snapshot, error.bots, self.seated(snapshot))
        return Evidence(snapshot, error.seed, bots, error.picks, moves=sys.maxsize)

    def _compile(self, job: Job) -> None:
        """Wait for the optimised code: a study's runs are each too short to ask for it, and its pilot is timed."""
        key = (job.snapshot.rules, frozenset(bot.function for bot in job.bots))
        if self.plan.engine == "plain" or key in self._compiled:
            return
        stage, is_first = self.stage, not self._compiled
        self._compiled.add(key)
        if is_first:
            self.begin("Compiling the rules")
        lane = LaneChoice(job.snapshot, job.bots, checked=self.plan.engine == "auto")
        lane.wait(self.cancelled, optimised=True)
        if is_first:
            self.begin(stage)


def _latest_game_to_blame(job: Job, error: RuleError, numbers: range) -> int:
    """Steered games may share a seed. It is 0 for a failure that was in none of them."""
    if error.seed is not None and job.steering is None:
        return number if (number := game_number(job.seed, error.seed)) in numbers else 0
    return max(
        (number for number in numbers if error.seed is not None and job.seed_of(number) == error.seed),
        default=0,
    )


def in_steps(games: int, first: int = 250) -> Iterator[int]:
    """Growing totals that end at `games`, so that a study of many samples has them level when it is stopped."""
    while first * 2 <= games:
        yield first
        first *= 4
    yield games
