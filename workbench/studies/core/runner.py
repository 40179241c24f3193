"""Play a study's games, with progress and cancellation."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Any

from workbench.bots import Lineup, names_in, seat_bots
from workbench.bots.learned.agents import ADAPTED, is_best
from workbench.designs.errors import RuleError
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent
from workbench.engine.referee import game_number
from workbench.engine.watchdog import Cancelled, never
from workbench.learning.preparing import needed_trainings
from workbench.learning.training import Training
from workbench.simulation.batch import Batch, Job
from workbench.simulation.dispatch import Dispatch, Plan
from workbench.simulation.lane_choice import LaneChoice
from workbench.simulation.many_jobs import play_each
from workbench.solving.preparing import needs_solving, solved_design
from workbench.solving.work import Work
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.measures import Measure
from workbench.studies.core.pilot import seconds_per_game
from workbench.studies.core.sample import Sample

_FRESH = 7_919_000_003
"""The gap between run seeds. It is large so that their deals do not overlap those of a hand-typed seed."""
_MOST_IN_ONE_BATCH = 5000


class Stopped(BaseException):
    """The designer has cancelled the study."""


@dataclass
class Runner:
    """`on_progress` is called between batches, when a study's samples are whole."""

    seed: int = 0
    bots: Lineup = None
    rotate: bool = False
    plan: Plan = field(default_factory=Plan)
    cancelled: Callable[[], bool] = never
    on_progress: Callable[["Runner"], object] = lambda runner: None
    measures_trust: bool = True
    """Whether a bot may be trained against the one that gives the answer."""

    stage: str = ""
    played: int = 0
    expected: int = 0
    note: str = ""
    """Why the games are not compiled, if they are not."""
    kept: dict[str, Any] = field(default_factory=dict)
    """What one part of a study has worked out for the rest."""
    _adapted_to: Sequence[DesignSnapshot] = ()
    _adapted: Sequence[Agent] = ()
    _compiled: set[object] = field(default_factory=set)
    _dispatches: dict[object, Dispatch] = field(default_factory=dict)

    @property
    def is_plain(self) -> bool:
        """Whether the games run as Python."""
        return self.plan.engine == "plain" or bool(self.note)

    def begin(self, stage: str, games: int = 0) -> None:
        """Say what is being done, and about how many games are left in the whole study."""
        self.stage, self.expected = stage, self.played + games if games else self.expected
        self.on_progress(self)

    def seated(self, snapshot: DesignSnapshot, bots: Lineup = None) -> tuple[Agent, ...]:
        """A variation of the studied design is played with the weights that were adapted to that one."""
        self._solve_if_named(snapshot, self.bots if bots is None else bots)
        guests = () if snapshot in self._adapted_to else self._adapted
        return seat_bots(snapshot, self.bots if bots is None else bots, guests)

    def prepare(self, designs: Sequence[DesignSnapshot]) -> None:
        """Choose the default bot for these designs, the last of which is the main one, and get the bots ready."""
        if self.bots is None and all(map(is_best, designs)):
            self.bots = ADAPTED
        for design in designs:
            self.train(design, self.bots)
        if ADAPTED in names_in(self.bots):
            self._adapted_to, self._adapted = designs, seat_bots(designs[-1], ADAPTED)[:1]

    def train(self, snapshot: DesignSnapshot, bots: Lineup) -> None:
        """If these bots need it."""

        self._solve_if_named(snapshot, bots)
        for training in needed_trainings(snapshot, bots):
            verb = "Training" if training.budget.is_assessed else "Adapting"
            self.carry_out_training(training, f"{verb} the bot learned")

    def carry_out_training(self, training: Training, stage: str) -> None:
        training.plan, training.cancelled = self.plan, self.cancelled
        training.on_progress = lambda training: self.begin(f"{stage}: {training.share_done:.0%}")
        training.run()
        self.note = self.note or " ".join(training.notes)
        if training.interrupted:
            raise Stopped if self.cancelled() else KeyboardInterrupt

    @contextmanager
    def side_work(self) -> Iterator[Work]:
        """For work that plays no samples, and raises Cancelled when it is stopped."""
        try:
            yield Work(self.plan, self.cancelled, self.begin)
        except Cancelled:
            raise Stopped from None

    def _solve_if_named(self, snapshot: DesignSnapshot, bots: Lineup) -> None:
        if needs_solving(snapshot, bots):
            with self.side_work() as work:
                solved_design(snapshot, work)

    def fresh_seed(self, number: int = 1) -> int:
        """A run seed whose deals are independent of the main run's, and of those for any other `number`."""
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

    def fill_all(self, samples: Sequence[Sample], games: int) -> None:
        """For many variations of one design, with the same bots and few games each."""
        short = [sample for sample in samples if len(sample) < games]
        if short and self.plan.engine != "plain" and not self.plan.scheduler and games <= _MOST_IN_ONE_BATCH:
            job = self.fill(short[0], max(len(short[0]), 1)).job
            lane = LaneChoice(job.snapshot, job.bots, checked=self.plan.engine == "auto", play_only=True)
            short = [sample for sample in short if len(sample) < games]
            if (code := lane.code()) is not None:
                parts = [(sample.job, range(len(sample), games)) for sample in short]
                with closing(play_each(code, parts, self.plan.workers, self.cancelled)) as batches:
                    for sample, batch in zip(short, batches, strict=False):
                        self._add(sample, batch)
        for sample in short:
            self.fill(sample, games)

    def _add(self, sample: Sample, batch: Batch) -> None:
        sample.add(batch)
        self.played += len(batch)
        self.on_progress(self)

    def _play(self, sample: Sample, games: int) -> None:
        self._compile(sample.job)
        kind = (sample.job.snapshot.rules, sample.job.bots, sample.job.journal)
        dispatch = Dispatch(sample.job, self.plan, self.cancelled, self._dispatches.get(kind))
        self._dispatches[kind] = dispatch
        with closing(dispatch.batches(games, len(sample))) as batches:
            for batch in batches:
                self._add(sample, batch)
        self.note = self.note or dispatch.note

    def affordable(self, snapshot: DesignSnapshot, usual: int, seconds: float, bots: Lineup = None) -> int:
        """`usual`, halved until so many games would take at most `seconds`. It is 0 if even one would not fit.

        It reads the clock, so a study that was given its number of games must not call it.
        """
        job = self.sample(snapshot, bots=bots).job
        self._compile(job)
        each = seconds_per_game(job, self.plan, usual, self.cancelled)
        if self.cancelled():
            raise Stopped
        while usual and usual * each > seconds * self.plan.workers:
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
    """The last game in `numbers` with the error's seed (steered games may share one), or 0 if there is none."""
    if error.seed is not None and job.steering is None:
        return number if (number := game_number(job.seed, error.seed)) in numbers else 0
    return max(
        (number for number in numbers if error.seed is not None and job.seed_of(number) == error.seed),
        default=0,
    )


def in_steps(games: int, first: int = 250) -> Iterator[int]:
    """Growing totals up to `games`. Filling all samples to each in turn keeps them similar in size if stopped early."""
    while first * 2 <= games:
        yield first
        first *= 4
    yield games
