"""The dashboards' pages. A visitor gets a page or a plain notice, never a traceback."""

import json
import os
from urllib.parse import parse_qs, quote

import ipywidgets

from workbench.analysis.branches import Branches, natural_viewer
from workbench.bots import bot_names, seat_players
from workbench.designs import folders
from workbench.designs.draft import Draft
from workbench.designs.rules import bundled_games
from workbench.engine.recording import PERSON, Recording
from workbench.kit.errors import pick
from workbench.widgets.base import Widget, explain
from workbench.widgets.chrome import Header, game_entry
from workbench.widgets.deck_builder import DeckBuilder
from workbench.widgets.editor import Editor
from workbench.widgets.map_painter import MapPainter
from workbench.widgets.simulator import Simulator
from workbench.widgets.stepper import Stepper
from workbench.widgets.tool import ToolPanel

DESIGNS_VARIABLE = "WORKBENCH_DESIGNS"
_FIRST_SEED = 1


def home() -> ipywidgets.VBox:
    """The list of the served designs."""
    _wait_for_visitor()
    entries, problems = [], []
    for name, design in _served().items():
        try:
            entries.append(
                game_entry(folders.read_design(folders.locate(design)), f"studio.ipynb?design={quote(name)}")
            )
        except Exception as error:
            problems.append(f"{name} cannot be opened. {explain(error, for_visitors=True)}")
    return Header("", games=entries, notice="\n".join(problems)).page()


def studio() -> ipywidgets.VBox:
    """Edit, play and balance the design that the address names."""
    query, served = _wait_for_visitor(), _served()
    try:
        folder = folders.locate(served[pick("design", query.get("design") or next(iter(served)), served)])
        draft = Draft(folders.read_design(folder), folder)
        return _studio(draft, query.get("tab", ""))
    except Exception as error:
        return Header("This design cannot be opened", notice=explain(error, for_visitors=True)).page()


def _studio(draft: Draft, tab: str) -> ipywidgets.VBox:
    blueprint = draft.current
    players = [PERSON, *[bot_names(blueprint)[0]] * (blueprint.seats - 1)]
    recording = Recording(blueprint, _FIRST_SEED, seat_players(blueprint, players))
    branches = Branches(recording, natural_viewer(recording.bot_names))
    branches.timeline.to_end()
    stepper = Stepper(branches, draft, for_visitors=True, keep_as=blueprint.name)

    def watch(bots: list[str], seed: str) -> None:
        stepper.new_game(bots, seed)
        header.open_tab("Play")

    tabs: dict[str, Widget] = {
        "Edit": Editor(draft, for_visitors=True),
        "Play": stepper,
        "Balance": Simulator(draft, watch, for_visitors=True),
    }
    for name, editor in (("Decks", DeckBuilder), ("Maps", MapPainter)):
        if blueprint.outline.sheets_of(editor.kind):
            tabs[name] = editor(draft, for_visitors=True)
    for tool in blueprint.rules.tools:
        name = f"{tool.name} panel" if tool.name in tabs else tool.name
        tabs[name] = ToolPanel(draft, tool, for_visitors=True)
    header = Header(blueprint.title, tabs)
    if tab.casefold() in map(str.casefold, tabs):
        header.open_tab(tab)
    return header.page()


def _served() -> dict[str, str]:
    served: dict[str, str] = json.loads(os.environ.get(DESIGNS_VARIABLE, "{}"))
    return served or {name: name for name in bundled_games()}


def _wait_for_visitor() -> dict[str, str]:
    """A kernel is started ahead of its visitor, and waits here with everything imported."""
    if os.environ.get("VOILA_PREHEAT", "False") != "False":
        from voila.utils import wait_for_request

        wait_for_request()
    return {name: values[0] for name, values in parse_qs(os.environ.get("QUERY_STRING", "")).items()}
