"""Simulate a design in the background while it is edited, beside the saved one."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass

from workbench.analysis.summary import Summary
from workbench.designs.faults import RuleError
from workbench.engine.batch import Job
from workbench.engine.dispatch import Dispatch, Plan
from workbench.kit.errors import WorkbenchError

LIVE_GAMES = 10_000
_REPORT_SECONDS = 0.1
_REMEMBERED_RUNS = 16


@dataclass(frozen=True)
class Reading:
    """The figures so far for one request. `saved` is `current` when nothing is edited."""

    ticket: int
    current: Summary
    saved: Summary
    note: str = ""
    done: bool = False
    error: WorkbenchError | None = None


class LiveBalance:
    """Each request cancels the one before. `report` is called from another thread, and never for an
    older request once a newer one has been made."""

    def __init__(self, report: Callable[[Reading], None], games: int = LIVE_GAMES) -> None:
        self.games = games
        self._report = report
        self._lock = threading.RLock()
        self._request: tuple[int, Job, Job] | None = None
        self._thread: threading.Thread | None = None
        self._remembered: deque[Summary] = deque(maxlen=_REMEMBERED_RUNS)

    def request(self, ticket: int, current: Job, saved: Job) -> None:
        with self._lock:
            self._request = (ticket, current, saved)
            if self._thread is None:
                self._thread = threading.Thread(target=self._serve, name="live balance", daemon=True)
                self._thread.start()

    def cancel(self) -> None:
        with self._lock:
            self._request = None

    def _serve(self) -> None:
        served = None
        while True:
            with self._lock:
                request = self._request
                if request is None or request is served:
                    self._thread = None
                    return
            self._play(served := request)

    def _play(self, request: tuple[int, Job, Job]) -> None:
        ticket, current_job, saved_job = request
        saved = self._summary_of(saved_job)
        current = self._summary_of(current_job)
        error, reported, note = None, 0.0, ""
        try:
            with ExitStack() as stack:
                dispatches = {
                    summary: Dispatch(summary.job, Plan(apart=True), lambda: self._request is not request)
                    for summary in dict.fromkeys([current, saved])
                }
                streams = {
                    summary: stack.enter_context(closing(dispatch.batches(self.games, summary.games)))
                    for summary, dispatch in dispatches.items()
                }
                while (behind := min(streams, key=lambda summary: summary.games)).games < self.games:
                    note = dispatches[current].note
                    if current.games and time.monotonic() - reported > _REPORT_SECONDS:
                        reported = time.monotonic()
                        self._tell(request, Reading(ticket, current, saved, note))
                    batch = next(streams[behind], None)
                    if batch is None:
                        return
                    behind.add(batch)
                note = dispatches[current].note
        except Exception as failure:
            error = failure if isinstance(failure, WorkbenchError) else RuleError.caused_by(failure)
        self._tell(request, Reading(ticket, current, saved, note, True, error))

    def _tell(self, request: tuple[int, Job, Job], reading: Reading) -> None:
        with self._lock:
            if self._request is request:
                self._report(reading)

    def _summary_of(self, job: Job) -> Summary:
        """Earlier runs go on where they stopped, so undo and the saved design cost nothing twice."""
        summary = next((summary for summary in self._remembered if summary.job == job), None)
        if summary is None:
            summary = Summary(job)
        else:
            self._remembered.remove(summary)
        self._remembered.append(summary)
        return summary
