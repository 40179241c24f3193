"""Edit cards and settings, with the live balance beside them."""

from dataclasses import replace
from functools import partial
from typing import Any

import traitlets

from workbench.bots import Lineup
from workbench.bots.learned.agents import ADAPTED, LEARNED
from workbench.bundles import script, styles
from workbench.designs import edits, folders, importing, rereading
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit.declarations import Value
from workbench.kit.errors import InputError, pick
from workbench.simulation.batch import Job
from workbench.studies.comparing.live import LiveBalance, Reading
from workbench.widgets.base import Widget
from workbench.widgets.clause_menus import ClauseMenus
from workbench.widgets.design_panel import SavesVersions, Undoable
from workbench.widgets.editor_bots import EditorBots
from workbench.widgets.editor_diagnosis import EditorDiagnosis
from workbench.widgets.editor_state import Browsing, balance_state, design_state
from workbench.widgets.requests import request
from workbench.widgets.rulebook_pane import RulebookPane, rulebook_state
from workbench.widgets.sheet_state import Import, Upload, encoding_menu
from workbench.widgets.watching import Watch, WithStepper

_SLOW = "These rules run as plain Python, which is slower. `workbench simulate` names the line to change."


class Editor(Widget, Undoable, SavesVersions, ClauseMenus, RulebookPane):
    _esm = script("editor/editor.js")
    _css = styles(
        "editor/editor.css",
        "common/findings.css",
        "editor/diagnosis.css",
        "editor/rulebook.css",
        "sheets/sheet.css",
    )

    balance = traitlets.Dict().tag(sync=True)
    diagnosis = traitlets.Dict().tag(sync=True)
    preview = traitlets.Dict().tag(sync=True)

    trains_bots = diagnoses = True

    def __init__(
        self,
        history: DesignHistory,
        bots: Lineup = None,
        for_visitors: bool = False,
        watch: Watch | None = None,
    ) -> None:
        self._bots = EditorBots(history, bots, self.trains_bots)
        super().__init__(for_visitors)
        self._history, self._watch = history, watch
        self._diagnosis = EditorDiagnosis(history, partial(setattr, self, "diagnosis"), self.explain)
        self._browsing = Browsing()
        self._live = LiveBalance(self._show_balance)
        self._box: WithStepper | None = None
        self._views = 0
        self._jobs: tuple[Job, Job] | None = None
        self._ticket = 0
        self._import: Import | None = None
        self._files: tuple[object, list[str]] = (None, [])
        self.follow(history, self._refresh)
        self._on_close += [self._live.cancel, self._diagnosis.live.cancel]
        self._on_close += map(
            self._bots.take_turns_with, (self._live.is_busy, self._diagnosis.live.is_looking)
        )
        self._refresh()

    def _ipython_display_(self) -> None:
        """In a notebook, a finding's replay opens under the editor."""
        if self._box is None:
            self._box = WithStepper(self)
            self._watch = self._box.watch
            self._refresh()
        self._box.display(repr(self))

    @request
    def shown(self, visible: bool) -> None:
        """Games are simulated only while a page shows the editor."""
        self._views = max(0, self._views + (1 if visible else -1))
        if self._views and self._jobs:
            self._live.request(self._ticket, *self._jobs)
            self._diagnose()
        else:
            self._live.cancel()
            self._diagnosis.live.cancel()

    @request
    def replay(self, key: str) -> None:
        if self._watch is not None:
            self._watch(*self._diagnosis.opened(key), key[:60])

    @request
    def apply_fix(self, ticket: int) -> None:
        self._diagnosis.apply_fix(ticket)

    @request
    def set_setting(self, name: str, value: Value, gesture: str | None) -> None:
        self._history.edit(lambda snapshot: edits.change(snapshot, {name: value}), gesture)

    @request
    def set_cells(self, cells: list[tuple[str, str, Value]], gesture: str | None) -> None:
        """Set (card, column, value) cells, all or none."""

        def edit(snapshot: DesignSnapshot) -> DesignSnapshot:
            for card, column, value in sorted(cells, key=lambda cell: cell[1] == "name"):  # renames last
                if column.startswith("ability."):
                    snapshot = edits.change(snapshot, {f"{card}.{column}": value})
                else:
                    snapshot = edits.set_cell(snapshot, card, column, value)
            return snapshot

        self._history.edit(edit, gesture)

    @request
    def add_card(self) -> None:
        name = edits.free_name(self._history.current, "New card")
        self._history.edit(lambda snapshot: edits.add_card(snapshot, name, {}, self._browsing.sheet))
        self.select(name)

    @request
    def copy_card(self, card: str) -> None:
        name = edits.free_name(self._history.current, f"{card} copy")
        self._history.edit(lambda snapshot: edits.copy_card(snapshot, card, name))
        self.select(name)

    @request
    def remove_card(self, card: str) -> None:
        self._history.edit(lambda snapshot: edits.remove_card(snapshot, card))

    @request
    def select(self, card: str) -> None:
        self._browsing.reveal(self._history.current, pick("card", card, self._history.current.places))
        self._refresh()

    @request
    def browse(self, sheet: str, search: str, page: int) -> None:
        self._browsing.sheet = pick("sheet", sheet, self._history.current.sheets)
        self._browsing.search, self._browsing.page = search[:200], page
        self._refresh()

    @request
    def use_bots(self, bots: list[str]) -> None:
        self._bots.choose(bots)
        self._refresh()

    @request
    def upload_sheet(self, name: str, data: bytes) -> None:
        self._begin_import(Upload(name[:200], data))

    @request
    def paste_sheet(self, text: str) -> None:
        self._begin_import(Upload.pasted(text))

    @request
    def refresh_sheet(self, sheet: str) -> None:
        """Preview what its Google Sheet holds now."""
        current = self._history.current
        origin = current.sheets[pick("sheet", sheet, current.sheets)].origin
        self._show_import(Import.like_the_last(Upload.pasted(origin.link if origin else ""), sheet, current))

    @request
    def read_as(self, sheet: str, worksheet: str, columns: dict[str, str]) -> None:
        sheet = pick("sheet", sheet, importing.importable(self._history.current.schema))
        self._show_import(Import(self._pending_import().upload, sheet, worksheet, columns))

    @request
    def decode_as(self, encoding: str) -> None:
        """Set the encoding of the file being imported. Column corrections are dropped, as headings may change."""
        pending = self._pending_import()
        self._show_import(Import(replace(pending.upload, encoding=encoding), pending.sheet, "", {}))

    @request
    def set_encoding(self, encoding: str) -> None:
        """Read the design's own sheet files again in this encoding."""
        self._history.edit(lambda snapshot: rereading.with_encoding(snapshot, encoding))

    @request
    def apply_import(self) -> None:
        self._history.edit(self._pending_import().applied)
        self._show_import(None)

    @request
    def cancel_import(self) -> None:
        self._show_import(None)

    def _begin_import(self, upload: Upload) -> None:
        schema = self._history.current.schema
        usual = self._browsing.sheet if self._browsing.sheet in schema.sheets else None
        sheet = importing.sheet_meant(schema, upload.place, None, usual)
        self._show_import(Import.like_the_last(upload, sheet, self._history.current))

    def _pending_import(self) -> Import:
        if self._import is None:
            raise InputError("There is no sheet to import. Choose a file, or paste one.")
        return self._import

    def _show_import(self, pending: Import | None) -> None:
        self.preview = pending.state(self._history.current) if pending else {}
        self._import = pending

    def _saved_files(self) -> list[str]:
        """The files that hold the saved sheets. The disk is asked only when they may have changed."""
        history = self._history
        if self._files[0] is not history.saved:
            own = history.source if history.source == history.destination else None
            paths = folders.sheet_files(own, history.saved).values() if own else ()
            self._files = (history.saved, [*dict.fromkeys(path.name for path in paths if path.parent == own)])
        return self._files[1]

    @request
    def revert(self) -> None:
        self._history.revert()

    def _refresh(self) -> None:
        with self._history.lock:
            current = self._history.current
            jobs = self._bots.jobs(current, self._history.saved)
            fresh = jobs != self._jobs
            if fresh:
                self._live.cancel()
                self._jobs, self._ticket = jobs, self._ticket + 1
            self._diagnosis.follow(jobs[1].bots)
            # The page shows figures only while their ticket is this one.
            self.state = self._design_state() | {
                "ticket": self._ticket,
                "diagnosis_ticket": self._diagnosis.ticket,
                "can_replay": self._watch is not None,
                "bots": [bot.name.replace(ADAPTED, LEARNED) for bot in jobs[0].bots],
                "source": self._bots.note(jobs[0]),
            }
            if fresh and self._views:
                self._live.request(self._ticket, *jobs)
            self._diagnose()

    def _diagnose(self) -> None:
        if self.diagnoses and self._views:
            self._diagnosis.run()

    def _design_state(self) -> dict[str, Any]:
        more = {
            "files": self._saved_files(),
            "bot_choices": self._bots.choices(),
            "rulebook": rulebook_state(self._history.current),
            "linked_sheets": [
                sheet
                for sheet, cards in self._history.current.sheets.items()
                if cards.origin and cards.origin.link
            ],
        }
        coded = rereading.in_code_pages(self._history.current)
        own = encoding_menu(self._history.current.sheets[coded[0]].encoding) if coded else {}
        return design_state(self._history, self._browsing) | more | own

    def _show_balance(self, reading: Reading) -> None:
        state: dict[str, Any] = {
            "ticket": reading.ticket,
            "done": reading.done,
            "target": self._live.target(reading.current.job),
        }
        state["note"] = _SLOW if reading.note and self.for_visitors else reading.note
        if reading.error:
            self.balance = state | {"error": self.explain(reading.error, reading.current.job.snapshot)}
        else:
            self.balance = state | balance_state(reading)
            if reading.done:
                self._bots.use_idle_time(reading.current.job)
