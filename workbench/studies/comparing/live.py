"""Simulate a design in the background while it is edited, beside the saved one."""

import math
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass

from workbench.designs.errors import RuleError
from workbench.kit.errors import WorkbenchError
from workbench.simulation.batch import Job
from workbench.simulation.dispatch import Dispatch, Plan
from workbench.stats import ALPHA
from workbench.studies.comparing.verdicts import Differences, common_outcomes
from workbench.studies.core.latest_request import LatestRequest
from workbench.studies.core.sample import Sample

_GAMES = 10_000
_LEARNED_GAMES = 2000
"""With more, nearly all of the error would be the luck of training."""
_REPORT_SECONDS = 0.1
_QUIET_SECONDS = 0.5
_REMEMBERED_RUNS = 16
_EARLY_ALPHA = 0.0005
"""The significance level for interim verdicts. It is strict because the test is repeated as games come in."""


@dataclass(frozen=True)
class Reading:
    """The figures so far for one request. `saved` is `current` when nothing is edited."""

    ticket: int
    current: Sample
    saved: Sample
    note: str = ""
    done: bool = False
    error: WorkbenchError | None = None
    saved_fails: bool = False
    """Whether the saved design is left out because it cannot be played."""

    def differences(self) -> Differences | None:
        if self.saved is self.current or not len(self.saved):
            return None
        measures = common_outcomes(self.saved.job.snapshot, self.current.job.snapshot)
        return Differences(
            self.saved, self.current, measures, ALPHA - 10 * _EARLY_ALPHA if self.done else _EARLY_ALPHA
        )


class LiveBalance:
    """Each request cancels the one before. `report` is called from another thread, and never for an
    older request once a newer one has been made."""

    def __init__(self, report: Callable[[Reading], None], games: int = _GAMES) -> None:
        self.games = games
        self.plan = Plan(apart=True)
        self.seconds = math.inf
        """After so long, a request ends with the games that it has."""
        self._report, self._asked = report, -math.inf
        self._latest: LatestRequest[tuple[int, Job, Job]] = LatestRequest("live balance", self._play)
        self._remembered: deque[Sample] = deque(maxlen=_REMEMBERED_RUNS)

    def target(self, job: Job) -> int:
        return min(self.games, _LEARNED_GAMES) if all(bot.model for bot in job.bots) else self.games

    def request(self, ticket: int, current: Job, saved: Job) -> None:
        self._asked = time.monotonic()
        self._latest.replace((ticket, current, saved))

    def is_busy(self) -> bool:
        """Whether it is playing, or has so lately been asked that a slider may still be moving."""
        return self._latest.is_running or time.monotonic() < self._asked + _QUIET_SECONDS

    def cancel(self) -> None:
        self._latest.replace(None)

    def _play(self, request: tuple[int, Job, Job], saved_fails: bool = False) -> None:
        ticket, current_job, saved_job = request
        games = self.target(current_job)
        saved = self._sample_of(current_job if saved_fails else saved_job)
        current = self._sample_of(current_job)
        error, reported, note, deadline = None, 0.0, "", time.monotonic() + self.seconds

        def is_over() -> bool:
            return self._latest.current is not request or time.monotonic() > deadline

        try:
            with ExitStack() as stack:
                dispatches = {
                    sample: Dispatch(sample.job, self.plan, is_over)
                    for sample in dict.fromkeys([current, saved])
                }
                streams = {
                    sample: stack.enter_context(closing(dispatch.batches(games, len(sample))))
                    for sample, dispatch in dispatches.items()
                }
                while len(behind := min(streams, key=len)) < games:
                    note = dispatches[current].note
                    if len(current) and time.monotonic() - reported > _REPORT_SECONDS:
                        reported = time.monotonic()
                        self._tell(request, Reading(ticket, current, saved, note, saved_fails=saved_fails))
                    batch = next(streams[behind], None)
                    if batch is None:
                        break
                    behind.add(batch)
                note = dispatches[current].note
        except Exception as failure:
            if saved is not current:  # the edit may be what mends the saved design
                self._play(request, saved_fails=True)
                return
            error = failure if isinstance(failure, WorkbenchError) else RuleError.caused_by(failure)
        self._tell(request, Reading(ticket, current, saved, note, True, error, saved_fails and not error))

    def _tell(self, request: tuple[int, Job, Job], reading: Reading) -> None:
        self._latest.tell(request, self._report, reading)

    def _sample_of(self, job: Job) -> Sample:
        """Earlier runs go on where they stopped, so undo and the saved design cost nothing twice."""
        sample = next((sample for sample in self._remembered if sample.job == job), None)
        if sample is None:
            sample = Sample(job, (), None)
        else:
            self._remembered.remove(sample)
        self._remembered.append(sample)
        return sample
