"""The designer's dashboard: its tabs, and what stops a design from being played."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any

import ipywidgets

from workbench.bots import default_bot, seat_players
from workbench.designs.errors import RuleError
from workbench.designs.history import DesignHistory
from workbench.engine import legality
from workbench.engine.agents import PERSON
from workbench.kit import Card, Deck, Map
from workbench.kit.errors import WorkbenchError, pick
from workbench.matches.branches import Branches, natural_viewer
from workbench.matches.recording import Recording
from workbench.studies.core.study import Study
from workbench.widgets.base import Widget
from workbench.widgets.bots_panel import BotsPanel
from workbench.widgets.chrome import Header
from workbench.widgets.deck_builder import DeckBuilder
from workbench.widgets.editor import Editor
from workbench.widgets.inbox_panel import InboxPanel
from workbench.widgets.layout_panel import LayoutPanel
from workbench.widgets.map_painter import MapPainter
from workbench.widgets.print_panel import PrintPanel
from workbench.widgets.requests import request
from workbench.widgets.rows import RowEditor
from workbench.widgets.share_panel import SharePanel
from workbench.widgets.simulator import Simulator
from workbench.widgets.stepper import Stepper
from workbench.widgets.study_panel import StudyPanel
from workbench.widgets.tool import ToolPanel
from workbench.widgets.version_panel import VersionPanel

_FIRST_SEED = 1
_MOST_PROBLEMS = 20
_TESTING = "Test"
_ACTIVITIES = {
    "Design": ("Edit", "Decks", "Maps", "Layout", "Versions"),
    _TESTING: ("Play", "Balance", "Questions", "Bots"),
    "Share": ("Playtest", "Inbox", "Print"),
}
"""A game's own panels go with those for testing."""
_EDITING_TABS = (*_ACTIVITIES["Design"], "Inbox", "Print")
_NEXT_STEPS = {
    "Layout": ("Print", "print the cards"),
    "Versions": ("Playtest", "send it to playtesters"),
    "Edit": ("Play", "play a game"),
    "Decks": ("Questions", "find the best decks"),
    "Maps": ("Play", "play on it"),
    "Play": ("Balance", "let bots play thousands"),
    "Balance": ("Questions", "find what is broken"),
    "Questions": ("Versions", "name this version"),
    "Bots": ("Questions", "find what is broken"),
    "Playtest": ("Inbox", "read the feedback"),
    "Inbox": ("Edit", "make your changes"),
    "Print": ("Playtest", "playtest online"),
}


class Studio(Header):
    """A tab that cannot be built says why, and is tried again whenever it is opened or the design changes."""

    def __init__(self, history: DesignHistory, tab: str = "") -> None:
        self._history, self._builders = history, self._builders_for(history)
        self._rules = history.current.rules
        self._failures: dict[str, Exception] = {}
        self._page: ipywidgets.VBox | None = None
        super().__init__(history.current.title)
        for name in self._builders:
            self._build(name)
        self._on_close.append(history.watch(self._show))
        self.open_tab(tab if tab.casefold() in map(str.casefold, self._builders) else "Edit")

    @request
    def open_tab(self, name: str) -> None:
        self._show(pick("tab", name, self._builders))

    @request
    def open_place(self, row: str | None) -> None:
        """Go to where a card, deck list or map is edited, or with None to the settings."""
        snapshot = self._history.current
        tab = _tab_for(None if row is None else snapshot.by_name[pick("card", row, snapshot.places)])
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

    def _builders_for(self, history: DesignHistory) -> dict[str, Callable[[], Widget]]:
        snapshot = history.current
        panels: dict[str, Callable[..., Widget]] = {
            "Edit": partial(Editor, history, watch=self._replay),
            "Play": partial(_first_game, history),
            "Balance": partial(Simulator, history, self._watch),
            "Questions": partial(StudyPanel, history, self._replay, _studies),
            "Bots": partial(BotsPanel, history),
        }
        for name, editor in (("Decks", DeckBuilder), ("Maps", MapPainter)):
            if snapshot.schema.sheets_of(editor.kind):
                panels[name] = partial(editor, history)
        for tool in snapshot.rules.tools:
            is_taken = tool.name in (*panels, *chain(*_ACTIVITIES.values()))
            panels[f"{tool.name} panel" if is_taken else tool.name] = partial(ToolPanel, history, tool)
        panels["Versions"] = partial(VersionPanel, history)
        panels["Playtest"] = partial(SharePanel, history)
        panels["Inbox"] = partial(InboxPanel, history, self._replay)
        if snapshot.names:
            panels["Layout"] = partial(LayoutPanel, history)
            panels["Print"] = partial(PrintPanel, history)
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
        with self._history.lock:
            self._follow_rules()
            tab = tab or (self.state["tab"] if self.state["tab"] in self._builders else "Edit")
            if tab not in self.tabs:
                self._build(tab)
            self._display(tab)
            self.state = self.state | {
                "activities": self._activities(),
                "tab": tab,
                "next": self._next_step(tab),
                "problems": self._problems(tab),
                "title": self._history.current.title,
            }

    def _follow_rules(self) -> None:
        """New rules may have other tabs, as when a rulebook gains deck lists."""
        if self._rules is not self._history.current.rules:
            self._rules, self._builders = self._history.current.rules, self._builders_for(self._history)
            for name in self.tabs.keys() - self._builders.keys():
                gone = self.tabs.pop(name)
                if self._page is not None:
                    self._page.children = tuple(child for child in self._page.children if child is not gone)
                gone.close()

    def _activities(self) -> list[tuple[str, list[str]]]:
        own = [tab for tab in self._builders if tab not in chain(*_ACTIVITIES.values())]
        return [
            (name, [tab for tab in tabs if tab in self._builders] + own * (name == _TESTING))
            for name, tabs in _ACTIVITIES.items()
        ]

    def _next_step(self, tab: str) -> tuple[str, str]:
        book = self._history.current.rulebook
        if tab == "Play" and book and book.names.is_free_play:  # bots have nothing to learn there
            return _NEXT_STEPS["Versions"]
        return _NEXT_STEPS.get(tab, _NEXT_STEPS["Inbox"])

    def _problems(self, tab: str) -> dict[str, Any] | None:
        failure, found = self._failures.get(tab), []
        if tab not in _EDITING_TABS:
            try:
                found = legality.problems_of(self._history.current)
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

    def _replay(self, playthrough: Recording, index: int, name: str) -> None:
        """A game of an earlier design can be shown even while this one cannot be played."""
        if "Play" not in self.tabs:
            self._build(
                "Play", partial(_stepper, self._history, Branches(playthrough, None), for_visitors=True)
            )
        self.open_tab("Play")
        if isinstance(stepper := self.tabs.get("Play"), Stepper):
            stepper.show_game(playthrough, index, name)


def _tab_for(row: Card | None) -> str:
    return "Decks" if isinstance(row, Deck) else "Maps" if isinstance(row, Map) else "Edit"


def _first_game(history: DesignHistory, for_visitors: bool) -> Stepper:
    snapshot = history.current
    players = [PERSON, *[default_bot(snapshot)] * (snapshot.seats - 1)]
    recording = Recording(snapshot, _FIRST_SEED, seat_players(snapshot, players))
    branches = Branches(recording, natural_viewer(recording.bot_names))
    branches.timeline.to_end()
    return _stepper(history, branches, for_visitors)


def _stepper(history: DesignHistory, branches: Branches, for_visitors: bool) -> Stepper:
    return Stepper(branches, history, for_visitors, keep_as=history.current.name)


def _studies() -> Sequence[type[Study]]:
    """They bring pandas and plotly, which a page's first paint does without."""
    from workbench.studies.catalogue import STUDIES

    return STUDIES
