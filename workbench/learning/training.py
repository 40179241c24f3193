"""One training, from the weights that a design has to those that it keeps."""

import gc
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec.structs import replace

from workbench.bots import available_bots
from workbench.bots.learned import agents
from workbench.bots.learned.weights import Record, Weights
from workbench.designs.errors import RuleError
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.legality import check_design
from workbench.engine.watchdog import Cancelled, never
from workbench.learning.actor_pools import actor_pool
from workbench.learning.assessment import Assessment
from workbench.learning.duels import Duels
from workbench.learning.trainer import PLAYING, Purpose, Trainer
from workbench.simulation import processes
from workbench.simulation.batch import Job
from workbench.simulation.dispatch import Plan
from workbench.simulation.lane_choice import LaneChoice

if TYPE_CHECKING:
    from workbench.compiler.machine import Code

_FIRST_CHECKPOINT, _CHECKPOINT_GROWTH = 30_000, 1.5
_LEAST_TO_JUDGE = 3_000_000
"""Before so many decisions, a pause in its progress means little."""
_LEAST_TO_JUDGE_A_MIX = 20_000_000
"""A mix goes on getting harder to exploit long after it has stopped beating its past selves."""
_LEAST_TO_BE_BEST = 1_000_000
_SMALL_GAIN = 0.02
_SLOWER_IN_PYTHON = 25
"""Rules that do not compile get this many times fewer decisions, wherever the workbench chooses the number."""


@dataclass(frozen=True)
class Budget:
    """A training ends at the first of these. With only `decisions`, it also ends when it stops improving."""

    games: float = math.inf
    seconds: float = math.inf
    decisions: float = math.inf
    is_assessed: bool = True
    is_automatic: bool = False
    """Nobody asked for it. It leaves a core free, and meets the other bots as soon as it may beat them."""
    more_to_mix: float = 1
    """A bot that mixes its moves gets this many times the decisions."""


FULL = Budget(decisions=60_000_000)
IN_BACKGROUND = Budget(decisions=20_000_000, is_automatic=True)
FIRST_USE = Budget(decisions=4_000_000, more_to_mix=3.5)
NEW_RULES = Budget(decisions=1_500_000, more_to_mix=5)
ADAPTING = Budget(decisions=400_000, is_assessed=False, more_to_mix=5)


@dataclass
class Training:
    """`keep` is given the weights at each checkpoint and at the end. `on_progress` may wait, to make room."""

    snapshot: DesignSnapshot
    start: Weights | None
    budget: Budget
    keep: Callable[[Weights], object] = lambda weights: None
    seed: int = 0
    plan: Plan = field(default_factory=Plan)
    cancelled: Callable[[], bool] = never
    on_progress: Callable[["Training"], object] = lambda training: None
    purpose: Purpose = PLAYING

    stage: str = "Starting"
    games: int = 0
    seconds: float = 0.0
    """Spent playing and learning, apart from compiling and measuring."""
    notes: list[str] = field(default_factory=list)
    engine: str = "plain"
    interrupted: bool = False
    weights: Weights | None = None
    """Those last given to `keep`."""
    _decisions: int = 0
    _mixes: bool = False

    def run(self) -> None:
        """If it is cancelled or interrupted, it keeps what it has learned."""
        check_design(self.snapshot)
        self._trainer = Trainer(self.snapshot, self.seed, self.start, self.purpose)
        self._before = self._trainer.weights()
        self._mixes = self._before.record.mixes
        self._record, self._checked_at = self._before.record, self._trainer.decisions
        self._origin = (
            0 if self._record.curve else self._checked_at
        )  # under new rules, the curve starts again
        duels = Duels(self.snapshot, self.plan, self.cancelled, self._report)
        self._assessment = Assessment(self.snapshot, duels, self._trainer.games)
        try:
            self._train_on_best_lane()
            self._finish()
        except (Cancelled, KeyboardInterrupt):
            self.interrupted = True
            if self.games and self.budget.is_assessed:
                self._keep(unfinished=True)
        finally:
            # Its matrices are in reference cycles, and are too few objects to prompt a collection.
            del self._trainer, self._assessment
            gc.collect()

    @property
    def share_done(self) -> float:
        """Of the budget. A training that stops improving ends sooner."""
        parts = (self.games / self.budget.games, self.seconds / self.budget.seconds)
        wanted = self._scaled(self.budget.decisions) * (self.budget.more_to_mix if self._mixes else 1)
        return min(1.0, max(*parts, self._decisions / wanted))

    def _scaled(self, decisions: float) -> float:
        return decisions / (_SLOWER_IN_PYTHON if self.engine == "plain" else 1)

    def _report(self, stage: str = "") -> None:
        self.stage = stage or self.stage
        self.on_progress(self)
        if self.cancelled():
            raise Cancelled

    def _train_on_best_lane(self) -> None:
        if self.plan.engine != "plain":
            self._report("Compiling the rules")
            bot = agents.agent_with(self._before, available_bots(self.snapshot))
            checked = self.plan.engine == "auto"
            lane = LaneChoice(
                self.snapshot, [bot, *filter(None, [self.purpose.target])], checked=checked, for_tools=True
            )
            lane.wait(self.cancelled, optimised=True)
            if (code := lane.code()) is not None:
                self._trainer.keep_rivals(lane.can_compile)
                try:
                    self._train(code)
                    return
                except RuleError as error:
                    if not error.needs_python:
                        raise
                    lane.give_up(processes.with_file(error, Job(self.snapshot, (bot,))))
            self.notes += filter(None, [lane.note])
        self._train(None)

    def _train(self, code: "Code | None") -> None:
        trainer, self.engine = self._trainer, "plain" if code is None else "compiled"
        self._report("Training")
        with actor_pool(trainer.setup, trainer.players, self.plan, code, self.cancelled) as play:
            while self.share_done < 1 and not self._record.stopped_improving:
                started, games, decisions = time.perf_counter(), trainer.games, trainer.decisions
                trainer.step(play, self.budget.games - self.games)
                self.seconds += time.perf_counter() - started
                self.games += trainer.games - games
                self._decisions += trainer.decisions - decisions
                due = self._origin + max(
                    self._scaled(_FIRST_CHECKPOINT), (self._checked_at - self._origin) * _CHECKPOINT_GROWTH
                )
                if self.budget.is_assessed and trainer.decisions >= due and self.share_done < 1:
                    self._checkpoint()
                self._report("Training")

    def _checkpoint(self) -> None:
        self._report("Measuring its strength")
        weights = self._weights()
        self._record = record = self._assessment.checkpoint(weights, self._before)
        self._before, self._checked_at = weights, record.decisions
        if self.budget.games == self.budget.seconds == math.inf:
            self._record = replace(record, stopped_improving=self._has_stopped_improving(record))
        self._keep(unfinished=True)
        is_grown = record.decisions >= self._scaled(_LEAST_TO_BE_BEST) and self._assessment.seems_best(record)
        if self.budget.is_automatic and is_grown and not record.is_best:
            self._record = self._assessment.against_all(self._weights())
            self._keep(unfinished=True)

    def _has_stopped_improving(self, record: Record) -> bool:
        is_flat = all(point.gain < _SMALL_GAIN for point in record.curve[-2:])
        least = _LEAST_TO_JUDGE_A_MIX if record.mixes else _LEAST_TO_JUDGE
        return is_flat and record.decisions - self._origin >= self._scaled(least)

    def _finish(self) -> None:
        if self.budget.is_assessed:
            self._report("Playing it against the other bots")
            self._keep(unfinished=True)
            if self._trainer.decisions > self._checked_at:
                self._record = self._assessment.checkpoint(self._weights(), self._before)
            self._record = self._assessment.against_all(self._weights())
        self._keep(unfinished=False)

    def _weights(self) -> Weights:
        return self._trainer.weights(self._record)

    def _keep(self, *, unfinished: bool) -> None:
        self._record = replace(self._record, unfinished=unfinished)
        self.weights = self._weights()
        self.keep(self.weights)
