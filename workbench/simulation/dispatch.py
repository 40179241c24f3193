"""Play a job on the fastest lane available, spread over workers, and return its games in order."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from workbench.designs.errors import ENDLESS, RuleError
from workbench.engine.legality import check_design
from workbench.engine.referee import game_number
from workbench.engine.watchdog import Cancelled, never
from workbench.simulation import plain, processes
from workbench.simulation.batch import Batch, Job, WorkerPool
from workbench.simulation.lane_choice import LaneChoice

if TYPE_CHECKING:
    from workbench.compiler.machine import Code

ENGINES = ("auto", "plain", "compiled")
Stop = Callable[[], bool]
Batches = Generator[Batch, None, None]

_LARGEST_BATCH = 1 << 15
_BATCH_SECONDS = 0.05
_LONGEST_BATCH_SECONDS = 0.25
_WORTH_SHARING_SECONDS = 1.0
_POLL_SECONDS = 0.02
_WORK_PER_OVERHEAD = 4


@dataclass(frozen=True)
class Plan:
    """How to play a job. It makes no difference to the games."""

    engine: str = "auto"
    workers: int = field(default_factory=processes.all_cores)
    scheduler: str | None = None
    apart: bool = False
    """Whether to play plain games only in other processes, and to compile however short the job is."""


class Dispatch:
    def __init__(self, job: Job, plan: Plan, cancelled: Stop = never, like: "Dispatch | None" = None) -> None:
        """`like` is an earlier dispatch with the same rules, bots and plan. Its batch size is reused."""
        check_design(job.snapshot)
        self._job, self._plan, self._cancelled = job, plan, cancelled
        self._lane: LaneChoice | None = like._lane if like else None
        if plan.engine != "plain" and like is None:
            self._lane = LaneChoice(job.snapshot, job.bots, checked=plan.engine == "auto", play_only=True)
            if plan.apart:
                self._lane.start()
        self._done = 0
        self._pace: int = like._pace if like else 0
        """How many games make a short batch, going by the last one."""

    @property
    def note(self) -> str:
        """Why the games are not compiled, once that is known."""
        return self._lane.note if self._lane else ""

    def prepare(self) -> None:
        """Wait for the compiler, if the plan wants no plain games."""
        if self._lane and (self._plan.engine == "compiled" or self._plan.scheduler):
            self._lane.wait(self._cancelled)

    def batches(self, games: int, first: int = 0) -> Batches:
        """Games `first` to `games` - 1. Closing the generator cancels the rest."""
        self.prepare()
        self._done = first
        while True:
            try:
                yield from self._remaining(games)
                return
            except RuleError as error:
                if not (error.needs_python and self._lane):
                    raise self._explained(error) from error.__cause__
                self._lane.give_up(processes.with_file(error, self._job))

    def _remaining(self, games: int) -> Batches:
        if self._plan.scheduler:
            from workbench.simulation import cluster

            with cluster.worker_pool(self._plan.scheduler, self._job, self._code()) as worker_pool:
                yield from self._spread(worker_pool, games, self._cancelled)
            return
        if self._code() is None:
            yield from self._plain(games)
        if (code := self._code()) is not None:
            with _threads(code, self._job, self._plan.workers) as worker_pool:
                yield from self._spread(worker_pool, games, self._cancelled)

    def _code(self) -> "Code | None":
        return self._lane.code() if self._lane else None

    def _plain(self, games: int) -> Batches:
        """Until the end, or until the compiled lane is ready."""
        started = time.monotonic()

        def stop() -> bool:
            if self._lane:
                self._lane.start_if_worthwhile(time.monotonic() - started)
            return self._cancelled() or self._code() is not None

        size, apart = self._first_size(), self._plan.apart
        while self._done < games and not apart:
            try:
                batch = plain.play_batch(self._job, self._done, min(size, games - self._done), stop)
            except Cancelled:
                return
            self._done, size = self._done + len(batch), _next_size(batch, _BATCH_SECONDS)
            yield batch
            if stop():
                return
            left = (games - self._done) * batch.seconds / len(batch)
            apart = self._plan.workers > 1 and left > _WORTH_SHARING_SECONDS
        if self._done < games:
            with processes.worker_pool(self._job, self._plan.workers) as worker_pool:
                yield from self._spread(worker_pool, games, stop)

    def _spread(self, worker_pool: WorkerPool, games: int, stop: Stop) -> Batches:
        waiting: deque[Future[Batch]] = deque()
        handed_out, size, started = self._done, self._first_size(), time.monotonic()
        try:
            while self._done < games and not stop():
                while handed_out < games and len(waiting) < 2 * worker_pool.size:
                    count = min(
                        size,
                        max(
                            1,
                            (games - handed_out) // (2 * worker_pool.size),
                            min(size // 4, games - handed_out),
                        ),
                    )
                    waiting.append(worker_pool.submit(handed_out, count))
                    handed_out += count
                wait([waiting[0]], _POLL_SECONDS)
                if not waiting[0].done():
                    continue
                batch = waiting.popleft().result()
                # Short batches report early, and long ones waste less.
                seconds = min(max(_BATCH_SECONDS, (time.monotonic() - started) / 8), _LONGEST_BATCH_SECONDS)
                self._done += len(batch)
                size = _next_size(batch, worker_pool.batch_seconds or seconds, size)
                self._pace = _next_size(batch, _BATCH_SECONDS, self._pace)
                yield batch
        finally:
            for future in waiting:
                future.cancel()

    def _first_size(self) -> int:
        return self._pace or (1 if any(bot.effort for bot in self._job.bots) else 4)

    def _explained(self, error: RuleError) -> RuleError:
        """Replay a failed game in this process for up to a second, as Python gives a fuller message."""
        job = self._job
        if (
            error.seed is not None
            and error.__cause__ is None
            and error.problem != ENDLESS
            and not error.is_a_limit
            and job.steering is None
        ):
            deadline = time.monotonic() + 1
            try:
                plain.play_batch(
                    job, game_number(job.seed, error.seed), 1, lambda: time.monotonic() > deadline
                )
            except RuleError as fuller:
                return fuller
            except Cancelled:
                pass
        return processes.with_file(error, job)


def _next_size(batch: Batch, seconds: float, size: int = 1) -> int:
    """How many games should take `seconds`. After a batch that was quicker, it is at least `size`."""
    seconds = max(seconds, _WORK_PER_OVERHEAD * batch.overhead)
    growth = min(16, seconds / max(batch.seconds, 1e-6), batch.journal.room_to_grow if batch.journal else 16)
    return max(size if growth > 1 and size else 1, min(_LARGEST_BATCH, int(len(batch) * growth)))


@contextmanager
def _threads(code: "Code", job: Job, workers: int) -> Generator[WorkerPool, None, None]:
    """Compiled code needs no interpreter lock, so threads use all the cores."""
    from workbench.simulation import compiled

    over = threading.Event()
    pool = ThreadPoolExecutor(workers, "compiled games")
    try:
        yield WorkerPool(
            partial(pool.submit, partial(compiled.play_batch, code, job, cancelled=over.is_set)), workers
        )
    finally:
        over.set()
        pool.shutdown(wait=False, cancel_futures=True)
