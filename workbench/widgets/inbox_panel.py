"""The designer's inbox."""

import json
import threading
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import traitlets

from workbench.bundles import script, styles
from workbench.designs import edits
from workbench.designs.differences import differences
from workbench.designs.files import zipped
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit.errors import InputError, WorkbenchError
from workbench.simulation.dispatch import Plan
from workbench.studies.core.result import table_text
from workbench.studies.core.runner import Runner, Stopped
from workbench.studies.core.study import carry_out
from workbench.widgets.base import Widget
from workbench.widgets.requests import request
from workbench.widgets.watching import Watch, WithStepper

if TYPE_CHECKING:
    from workbench.playtest.inbox import InboxReader

_MOST_ROWS = 200
_COMPARED_GAMES = 10_000
_COMPARING_SECONDS = 4


class InboxPanel(Widget):
    _esm = script("inbox/inbox.js")
    _css = styles("simulator/simulator.css", "inbox/inbox.css")

    worked = traitlets.Dict().tag(sync=True)
    """What has been worked out in the background: the rates, and each suggestion's comparison."""

    def __init__(self, history: DesignHistory, watch: Watch, for_visitors: bool = False) -> None:
        super().__init__(for_visitors)
        self._history, self._watch, self._version = history, watch, ""
        self._seen: object = None
        self._compared: dict[int, DesignSnapshot] = {}
        """The design with which each suggestion was last compared."""
        self._closed = threading.Event()
        self._working = threading.Lock()
        self._on_close.append(self._closed.set)

    @cached_property
    def _reader(self) -> "InboxReader":
        from workbench.playtest.inbox import (
            InboxReader,  # it brings pandas, which a page's first paint does without
        )

        return InboxReader(self._history)

    @request
    def look(self, version: str) -> None:
        """The page asks every few seconds while it is in view."""
        try:
            if (
                seen := (version, self._reader.stamp(), self._history.current, self._history.saved)
            ) != self._seen:
                self._seen, self._version = seen, version
                self.state = self._state()
        except WorkbenchError as error:
            self._seen = None
            self._reader.close()  # so that a restored file is opened anew
            self.state = {"error": self.explain(error)}

    @request
    def add(self, name: str, data: bytes) -> str:
        from workbench.publishing.importing import import_feedback

        added = import_feedback(self._history, data, name[:100])
        self.look(self._version)
        return repr(added)

    @request
    def replay(self, game: int, comment: int | None) -> None:
        self._watch(*self._reader.replay(game, comment), f"Playtest {game}")

    @request
    def compare(self, suggestion: int) -> None:
        from workbench.studies.comparing.compare import Compare

        now = self._history.current
        changed, self._compared[suggestion] = self._with_suggestion(suggestion, now), now
        self.state = self._state()

        def work(runner: Runner) -> dict[str, Any]:
            games = max(100, runner.affordable(now, _COMPARED_GAMES, _COMPARING_SECONDS))
            found = carry_out(Compare(now, changed, games), runner)
            return {"lines": [*(each.text for each in found.findings[:-1]), found.caption] if found else []}

        self._in_background(str(suggestion), work)

    @request
    def apply(self, suggestion: int) -> None:
        self._history.edit(lambda snapshot: self._with_suggestion(suggestion, snapshot))
        self.look(self._version)

    @request
    def rates(self) -> None:
        def work(runner: Runner) -> dict[str, Any]:
            shown = []
            for table in self._reader.rates(runner):
                flat = table.reset_index().set_index("version")
                flat = flat[flat.index == self._version] if self._version else flat
                flat.attrs["shares"] = list(table.columns[1:])
                shown.append(table_text(flat, 1000))
            return {"tables": shown}

        self._in_background("rates", work)

    @request
    def csv(self) -> bytes:
        return zipped(self._reader.csv_files(Runner()))

    def _with_suggestion(self, number: int, snapshot: DesignSnapshot) -> DesignSnapshot:
        """The page has said which of its changes are left out."""
        changes = self._reader.changes_of(number)
        changed, left_out = edits.change_what_fits(snapshot, changes)
        if len(left_out) == len(changes):
            raise InputError(f"Suggestion {number} no longer fits the design, so make it by hand.")
        return changed

    def _standing(self, number: int) -> dict[str, Any]:
        """What a suggestion would change in the design as it is now."""
        changes, current, saved = self._reader.changes_of(number), self._history.current, self._history.saved
        changed, left_out = edits.change_what_fits(current, changes)
        standing = {"left_out": left_out, "is_compared": self._compared.get(number) == current, "status": ""}
        if changed != current:
            return standing | {"changes": "; ".join(map(str, differences(current, changed)))}
        if len(left_out) == len(changes):
            return standing | {"status": "No longer fits"}
        is_saved = edits.change_what_fits(saved, changes) == (saved, left_out)
        return standing | {"status": "Applied" if is_saved else "Applied, not yet saved"}

    def _in_background(self, key: str, work: Callable[[Runner], dict[str, Any]]) -> None:
        def run() -> None:
            with self._working:
                try:
                    result = work(Runner(plan=Plan(apart=True), cancelled=self._closed.is_set))
                except Stopped:
                    return
                except Exception as error:
                    result = {"lines": [self.explain(error)]}
                self.worked = self.worked | {key: result}

        self.worked = self.worked | {key: {"lines": ["Playing…"]}}
        threading.Thread(target=run, name="inbox", daemon=True).start()

    def _state(self) -> dict[str, Any]:
        reader = self._reader
        tables = {
            "Comments": reader.comments(),
            "Ratings": reader.ratings(),
            "Games": reader.games(),
            "Suggestions": reader.suggestions(),
        }
        known = [*dict.fromkeys(version for table in tables.values() for version in table["version"][::-1])]
        if self._version:
            tables = {name: table[table["version"] == self._version] for name, table in tables.items()}
        stars = tables["Ratings"]["stars"]
        rows = {
            name: json.loads(
                table.tail(_MOST_ROWS)[::-1].reset_index().to_json(orient="records", date_format="iso")
            )
            for name, table in tables.items()
        }
        for row in rows["Suggestions"]:
            row |= self._standing(row["suggestion"])
        return {
            "versions": known,
            "counts": {name: len(table) for name, table in tables.items()},
            "stars": f"{stars.mean():.1f}" if len(stars) else "",
            "rows": rows,
        }


class InboxView(WithStepper):
    def __init__(self, history: DesignHistory) -> None:
        super().__init__(InboxPanel(history, self.watch))
