"""The designer's dashboard: its tabs, and what stops a design from being played."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets

from workbench.analysis.branches import Branches, natural_viewer
from workbench.bots import bot_names, seat_players
from workbench.designs.draft import Draft
from workbench.designs.faults import RuleError
from workbench.engine import referee
from workbench.engine.recording import PERSON, Recording
from workbench.kit import Card, Deck, Map
from workbench.kit.errors import WorkbenchError, pick
from workbench.studies.study import Study
from workbench.widgets.base import Widget, request
from workbench.widgets.chrome import Header
from workbench.widgets.deck_builder import DeckBuilder
from workbench.widgets.editor import Editor
from workbench.widgets.inbox_panel import InboxPanel
from workbench.widgets.map_painter import MapPainter
from workbench.widgets.print_panel import PrintPanel
from workbench.widgets.rows import RowEditor
from workbench.widgets.simulator import Simulator
from workbench.widgets.stepper import Stepper
from workbench.widgets.study_panel import StudyPanel
from workbench.widgets.tool import ToolPanel
from workbench.widgets.version_panel import VersionPanel

_FIRST_SEED = 1
_MOST_PROBLEMS = 20
_EDITING_TABS = ("Edit", "Decks", "Maps", "Versions", "Inbox", "Print")


class Studio(Header):
    """A tab that cannot be built says why, and is tried again whenever it is opened or the design changes."""

    def __init__(self, draft: Draft, tab: str = "") -> None:
        self._draft, self._builders = draft, self._builders_for(draft)
        self._failures: dict[str, Exception] = {}
        self._page: ipywidgets.VBox | None = None
        super().__init__(draft.current.title)
        self.state = self.state | {"tabs": list(self._builders)}
        for name in self._builders:
            self._build(name)
        self._on_close.append(draft.watch(self._show))
        self.open_tab(tab if tab.casefold() in map(str.casefold, self._builders) else "Edit")

    @request
    def open_tab(self, name: str) -> None:
        self._show(pick("tab", name, self._builders))

    @request
    def open_place(self, row: str | None) -> None:
        """Go to where a card, deck list or map is edited, or with None to the settings."""
        blueprint = self._draft.current
        tab = _tab_for(None if row is None else blueprint.by_name[pick("card", row, blueprint.places)])
        self.open_tab(tab)
        widget = self.tabs.get(tab)
        if isinstance(widget, RowEditor) and row is not None:
            widget.open_row(row)
        elif isinstance(widget, Editor):
            if row is not None:
                widget.select(row)
            widget.send({"show_pane": "Settings" if row is None else "Cards"})

    def page(self) -> ipywidgets.VBox:
        self._page = super().page()
        return self._page

    def _builders_for(self, draft: Draft) -> dict[str, Callable[[], Widget]]:
        blueprint = draft.current
        panels: dict[str, Callable[..., Widget]] = {
            "Edit": partial(Editor, draft),
            "Play": partial(_first_game, draft),
            "Balance": partial(Simulator, draft, self._watch),
            "Questions": partial(StudyPanel, draft, self._replay, _studies),
        }
        for name, editor in (("Decks", DeckBuilder), ("Maps", MapPainter)):
            if blueprint.outline.sheets_of(editor.kind):
                panels[name] = partial(editor, draft)
        for tool in blueprint.rules.tools:
            is_taken = tool.name in (*panels, *_EDITING_TABS)
            panels[f"{tool.name} panel" if is_taken else tool.name] = partial(ToolPanel, draft, tool)
        panels["Versions"] = partial(VersionPanel, draft)
        panels["Inbox"] = partial(InboxPanel, draft, self._replay)
        if blueprint.names:
            panels["Print"] = partial(PrintPanel, draft)
        return {name: partial(build, for_visitors=True) for name, build in panels.items()}

    def _build(self, name: str, build: Callable[[], Widget] | None = None) -> None:
        try:
            self.tabs[name] = (build or self._builders[name])()
        except Exception as error:
            self._failures[name] = error if isinstance(error, WorkbenchError) else RuleError.caused_by(error)
            return
        self._failures.pop(name, None)
        if self._page is not None:
            self._page.children = (*self._page.children, self.tabs[name])

    def _show(self, tab: str = "") -> None:
        with self._draft.lock:
            tab = tab or self.state["tab"]
            if tab not in self.tabs:
                self._build(tab)
            self._display(tab)
            self.state = self.state | {"tab": tab, "problems": self._problems(tab)}

    def _problems(self, tab: str) -> dict[str, Any] | None:
        failure, found = self._failures.get(tab), []
        if tab not in _EDITING_TABS:
            try:
                found = referee.problems_of(self._draft.current)
            except RuleError as error:
                failure = error
        if not (found or failure):
            return None
        listed = [
            {"text": text, "row": row and row.name, "tab": _tab_for(row)}
            for row, text in found[:_MOST_PROBLEMS]
        ]
        return {
            "title": "This tab cannot be shown"
            if tab in _EDITING_TABS
            else "This design cannot be played yet",
            "listed": listed,
            "more": len(found) - len(listed),
            "failure": self.explain(failure) if failure and not found else "",
        }

    def _watch(self, bots: list[str], seed: str) -> None:
        self.open_tab("Play")
        if isinstance(stepper := self.tabs.get("Play"), Stepper):
            stepper.new_game(bots, seed)

    def _replay(self, story: Recording, index: int, name: str) -> None:
        """A game of an earlier design can be shown even while this one cannot be played."""
        if "Play" not in self.tabs:
            self._build("Play", partial(_stepper, self._draft, Branches(story, None), for_visitors=True))
        self.open_tab("Play")
        if isinstance(stepper := self.tabs.get("Play"), Stepper):
            stepper.show_game(story, index, name)


def _tab_for(row: Card | None) -> str:
    return "Decks" if isinstance(row, Deck) else "Maps" if isinstance(row, Map) else "Edit"


def _first_game(draft: Draft, for_visitors: bool) -> Stepper:
    blueprint = draft.current
    players = [PERSON, *[bot_names(blueprint)[0]] * (blueprint.seats - 1)]
    recording = Recording(blueprint, _FIRST_SEED, seat_players(blueprint, players))
    branches = Branches(recording, natural_viewer(recording.bot_names))
    branches.timeline.to_end()
    return _stepper(draft, branches, for_visitors)


def _stepper(draft: Draft, branches: Branches, for_visitors: bool) -> Stepper:
    return Stepper(branches, draft, for_visitors, keep_as=draft.current.name)


def _studies() -> Sequence[type[Study]]:
    """They bring pandas and plotly, which a page's first paint does without."""
    from workbench.studies.catalogue import STUDIES

    return STUDIES
