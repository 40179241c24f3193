"""Diagnose a design in the background while it is edited."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent
from workbench.simulation.dispatch import Plan
from workbench.studies.core.latest_request import LatestRequest

if TYPE_CHECKING:
    from workbench.studies.diagnosis.comparison import Baselines
    from workbench.studies.diagnosis.diagnosis import Diagnosis

_QUIET_SECONDS = 0.1
"""A slider that is still moving is left to the live balance."""
_MOST_SECONDS = 180


class Request(NamedTuple):
    ticket: int
    before: DesignSnapshot
    after: DesignSnapshot
    bots: tuple[Agent, ...]


class News(NamedTuple):
    ticket: int
    diagnosis: "Diagnosis | None"
    stage: str
    """Empty once it has ended."""
    error: Exception | None = None


class LiveDiagnosis:
    """Each request cancels the one before. `report` is called from another thread, and only for the latest."""

    def __init__(self, report: Callable[[News], None]) -> None:
        self.games: int | None = None
        self._report = report
        self._latest = LatestRequest("live diagnosis", self._serve, _QUIET_SECONDS)
        self._baselines: Baselines = {}
        self._is_looking = False

    def request(self, request: Request) -> None:
        """If nothing is edited, it only gets ready for an edit."""
        with self._latest.lock:
            if not (current := self._latest.current) or current.ticket != request.ticket:
                # A copy, so that one that was cancelled and comes again is a new one.
                self._latest.replace(request._replace())

    def cancel(self) -> None:
        self._latest.replace(None)

    def is_looking(self) -> bool:
        """Whether it has yet to say what broke, or to adapt its bot to the edit."""
        return self._is_looking

    def _serve(self, request: Request) -> None:
        try:
            self._diagnose(request)
        except Exception as error:
            self._baselines.clear()
            self._tell(request, News(request.ticket, None, "", error))
        finally:
            self._is_looking = False

    def _diagnose(self, request: Request) -> None:
        # These are slow to import, and a page's first paint does without them.
        from workbench.studies.core.runner import Runner, Stopped
        from workbench.studies.diagnosis.diagnose import Diagnose

        study = Diagnose(request.before, request.after, self.games, baselines=self._baselines)
        deadline, stage = time.monotonic() + _MOST_SECONDS, ""

        def tell() -> None:
            self._is_looking &= runner.stage.startswith(("Playing", "Compiling", "Finding", "Adapting"))
            self._tell(request, News(request.ticket, study.diagnosis, runner.stage.partition(":")[0]))

        def advance(runner: Runner) -> None:
            nonlocal stage
            if stage != (stage := runner.stage.partition(":")[0]):
                tell()

        runner = Runner(bots=request.bots, plan=Plan(apart=True))
        runner.cancelled = lambda: self._latest.current is not request or time.monotonic() > deadline
        with suppress(Stopped):
            if request.before == request.after:
                study.warm_up(runner)
                return
            study.on_news, runner.on_progress, self._is_looking = tell, advance, True
            study.run(runner)
        self._tell(request, News(request.ticket, study.diagnosis, ""))

    def _tell(self, request: Request, news: News) -> None:
        self._latest.tell(request, self._report, news)
