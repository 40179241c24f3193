"""The diagnosis beside the editor's sliders: what the page shows of it, and its replays and fix."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from workbench.designs import edits
from workbench.designs.history import DesignHistory
from workbench.engine.agents import Agent
from workbench.kit.errors import InputError, pick
from workbench.matches.recording import Recording
from workbench.studies.diagnosis.live import LiveDiagnosis, News, Request
from workbench.widgets.findings_state import findings_state

if TYPE_CHECKING:
    from workbench.studies.core.result import StudyResult

_MOST_CARDS = 60


class EditorDiagnosis:
    def __init__(
        self,
        history: DesignHistory,
        show: Callable[[dict[str, Any]], None],
        explain: Callable[[Exception], str],
    ) -> None:
        self._history, self._show, self._explain = history, show, explain
        self.live = LiveDiagnosis(self._take)
        self.ticket = 0
        self._request: Request | None = None
        self._found: tuple[int, StudyResult] | None = None
        self._ended = 0
        """The ticket of the last diagnosis that ran to its end."""

    def follow(self, bots: tuple[Agent, ...]) -> None:
        """A bot that goes on training does not start it again, or it would never finish."""
        old, saved, current = self._request, self._history.saved, self._history.current
        if old is None or (old.before, old.after, _kinds(old.bots)) != (saved, current, _kinds(bots)):
            self.live.cancel()
            self.ticket += 1
            self._request = Request(self.ticket, saved, current, bots)

    def run(self) -> None:
        """Unless it is running or done."""
        if self._request and self._ended != self.ticket:
            self.live.request(self._request)

    def opened(self, key: str) -> tuple[Recording, int]:
        replays = self._latest().replays
        return replays[pick("replay", key, replays)].opened()

    def apply_fix(self, ticket: int) -> None:
        """A second click finds another ticket, and does nothing."""
        with self._history.lock:
            if ticket == self.ticket and (patch := next(iter(self._latest().patches.values()), None)):
                self._history.edit(lambda snapshot: edits.change(snapshot, patch))

    def _latest(self) -> "StudyResult":
        if self._found is None or self._found[0] != self.ticket:
            raise InputError("The design has changed since that finding. Wait for the new ones.")
        return self._found[1]

    def _take(self, news: News) -> None:
        state: dict[str, Any] = {"ticket": news.ticket, "stage": news.stage}
        if not news.stage:
            self._ended = news.ticket
        if news.error:
            state["error"] = self._explain(news.error)
        if diagnosis := news.diagnosis:
            found = diagnosis.in_words("Diagnose")
            found.interrupted = not (news.stage or diagnosis.is_finished)
            self._found = news.ticket, found
            state |= findings_state(found) | {
                "is_sound": diagnosis.is_finished and not found.data["broke"],
                "cards": len(diagnosis.values),
                "values": [
                    [each.card, each.is_edited, *(round(number, 2) for number in each.change[:3])]
                    for each in diagnosis.values[:_MOST_CARDS]
                ],
            }
        self._show(state)


def _kinds(bots: tuple[Agent, ...]) -> list[object]:
    return [(bot.function, bot.effort, bot.model and bot.model.temperature) for bot in bots]
