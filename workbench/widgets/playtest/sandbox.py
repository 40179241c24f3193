"""A playtester's own copy of the cards and settings, which lives only in memory."""

from collections.abc import Callable
from typing import Any

from workbench.bots import bot_names
from workbench.bundles import script, styles
from workbench.designs import edits
from workbench.designs.differences import differences
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot, as_played
from workbench.kit.declarations import Value
from workbench.playtest import feedback
from workbench.simulation.dispatch import Plan
from workbench.widgets.editor import Editor
from workbench.widgets.playtest.guest import Guest, Shared
from workbench.widgets.requests import request

MOST_GAMES = 2000
_MOST_SECONDS = 15


class Sandbox(Guest, Editor):
    _esm = script("playtest/sandbox.js")
    _css = styles("editor/editor.css", "sheets/sheet.css", "playtest/feedback.css")
    trains_bots = diagnoses = False
    only_requests = (
        "shown",
        "set_setting",
        "set_cells",
        "select",
        "suit_triggers",
        "try_ability",
        "browse",
        "undo",
        "redo",
        "revert",
        "restore",
        "dismiss_notes",
        "suggest",
    )

    def __init__(self, shared: Shared) -> None:
        self._shared = shared
        self.original = shared.history.current
        super().__init__(DesignHistory(as_played(self.original), None), for_visitors=True)
        self._live.games, self._live.seconds, self._live.plan = (
            MOST_GAMES,
            _MOST_SECONDS,
            Plan(workers=1, apart=True),
        )

    @property
    def changes(self) -> dict[str, Value]:
        return feedback.changes_between(self._history.saved, self._history.current)

    @request
    def set_setting(self, name: str, value: Value, gesture: str | None) -> None:
        self._change({name: value}, gesture)

    @request
    def set_cells(self, cells: list[tuple[str, str, Value]], gesture: str | None) -> None:
        self._change({f"{card}.{column}": value for card, column, value in cells}, gesture)

    @request
    def restore(self, changes: dict[str, Value]) -> None:
        """Reapply changes made before a reload or to an earlier version, and report those that no longer fit."""
        feedback.check_changes(changes)
        _, left_out = edits.change_what_fits(self._history.current, changes)
        self._edit(lambda snapshot: edits.change_what_fits(snapshot, changes)[0], None)
        if left_out:
            self._history.tell(
                None, ["The designer has changed the game.", *(line[:200] for line in left_out)]
            )

    @request
    def suggest(self, name: str, text: str) -> None:
        note = feedback.note_of(name, text)
        feedback.suggest(self._shared.store, self.original, edits.change(self.original, self.changes), note)

    def _replay_of(self, error: Exception, played: DesignSnapshot | None) -> str:
        return Editor._replay_of(self, error, played)

    def _change(self, changes: dict[str, Value], gesture: str | None) -> None:
        feedback.check_changes(changes)
        self._edit(lambda snapshot: edits.change(snapshot, changes), gesture)

    def _edit(self, change: Callable[[DesignSnapshot], DesignSnapshot], gesture: str | None) -> None:
        def edit(snapshot: DesignSnapshot) -> DesignSnapshot:
            changed = change(snapshot)
            feedback.check_count(feedback.changes_between(self._history.saved, changed))
            return changed

        self._history.edit(edit, gesture)

    def _design_state(self) -> dict[str, Any]:
        state = super()._design_state() | {"rulebook": None}
        if state["cards"]:
            state["cards"]["columns"] = [
                column for column in state["cards"]["columns"] if column["name"] != "name"
            ]
        changes = differences(self._history.saved, self._history.current)
        state["changes"] = [change.text("→", spaced=True) for change in changes]
        private = {"saved_in": "", "saves_to": "", "files": [], "warnings": [], "importable": []}
        return (
            state
            | private
            | {"bot_choices": bot_names(self.original)[:1], "key": self._shared.key, "patch": self.changes}
        )
