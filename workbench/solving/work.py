"""How the solver's long steps are run, watched and stopped."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from threading import Event
from typing import TypeVar

from workbench.engine.watchdog import Cancelled, never
from workbench.simulation.dispatch import Plan

Result = TypeVar("Result")
_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Work:
    plan: Plan = field(default_factory=Plan)
    cancelled: Callable[[], bool] = never
    on_progress: Callable[[str], object] = lambda stage: None

    def report(self, stage: str) -> None:
        """Raises Cancelled when the result is no longer wanted."""
        self.on_progress(stage)
        if self.cancelled():
            raise Cancelled

    def in_thread(self, task: Callable[[Callable[[], bool]], Result], stage: Callable[[], str]) -> Result:
        """Ctrl-C cannot reach a thread that is in machine code, so another does the task. It is told when to stop."""
        left = Event()
        with ThreadPoolExecutor(1, "solver") as pool:
            try:
                future = pool.submit(task, left.is_set)
                while wait([future], _POLL_SECONDS).not_done:
                    self.report(stage())
                return future.result()
            finally:
                left.set()
