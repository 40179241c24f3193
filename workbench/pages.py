"""The dashboards' pages. A visitor gets a page or a plain notice, never a traceback."""

import asyncio
import io
import json
import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr
from pathlib import Path
from urllib.parse import parse_qs, quote

import ipywidgets
from tornado.websocket import websocket_connect

from workbench.analysis.branches import Branches, natural_viewer
from workbench.api import load
from workbench.bots import bot_names, seat_players
from workbench.designs import folders
from workbench.designs.draft import Draft
from workbench.designs.rules import bundled_games
from workbench.engine.recording import PERSON, Recording
from workbench.kit.errors import pick
from workbench.studies.study import Study
from workbench.widgets.base import Widget
from workbench.widgets.chrome import Header, game_entry
from workbench.widgets.deck_builder import DeckBuilder
from workbench.widgets.editor import Editor
from workbench.widgets.failures import explain, tell_terminal
from workbench.widgets.inbox_panel import InboxPanel
from workbench.widgets.map_painter import MapPainter
from workbench.widgets.print_panel import PrintPanel
from workbench.widgets.simulator import Simulator
from workbench.widgets.stepper import Stepper
from workbench.widgets.study_panel import StudyPanel
from workbench.widgets.tool import ToolPanel
from workbench.widgets.version_panel import VersionPanel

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
        with redirect_stderr(io.StringIO()):  # the editor shows its warnings
            design = load(served[pick("design", query.get("design") or next(iter(served)), served)])
        return _studio(design._draft, query.get("tab", ""))
    except Exception as error:
        return Header("This design cannot be opened", notice=explain(error, for_visitors=True)).page()


def playtest() -> ipywidgets.VBox:
    """All that a playtester sees. It is built before its visitor comes, and asks the page where to go."""
    from comm import get_comm_manager

    from workbench.playtest import standby
    from workbench.widgets.playtest.guest import Shared
    from workbench.widgets.playtest.lobby import Lobby

    get_comm_manager().targets.pop("jupyter.widget", None)  # by which a page could make widgets of its own
    unopened = {key: (number, design) for number, (key, design) in enumerate(_served().items())}

    def open_more() -> Iterator[Shared]:
        for key, (number, design) in list(unopened.items()):
            copies = Path(os.environ.get(standby.FOLDER_VARIABLE) or tempfile.mkdtemp(), str(number))
            try:
                with redirect_stderr(io.StringIO()):
                    draft = standby.opened(design, lambda each: load(each)._draft, copies)
            except Exception as error:
                tell_terminal(f"{key} is not shared until it loads again. {error}")
            else:
                del unopened[key]
                yield Shared(key, draft)

    return Lobby(list(open_more()), open_more).page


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

    def replay(story: Recording, index: int, name: str) -> None:
        header.open_tab("Play")
        stepper.show_game(story, index, name)

    tabs: dict[str, Widget] = {
        "Edit": Editor(draft, for_visitors=True),
        "Play": stepper,
        "Balance": Simulator(draft, watch, for_visitors=True),
    }
    tabs["Questions"] = StudyPanel(draft, replay, _studies, for_visitors=True)
    for name, editor in (("Decks", DeckBuilder), ("Maps", MapPainter)):
        if blueprint.outline.sheets_of(editor.kind):
            tabs[name] = editor(draft, for_visitors=True)
    for tool in blueprint.rules.tools:
        name = f"{tool.name} panel" if tool.name in tabs else tool.name
        tabs[name] = ToolPanel(draft, tool, for_visitors=True)
    tabs["Versions"] = VersionPanel(draft, for_visitors=True)
    tabs["Inbox"] = InboxPanel(draft, replay, for_visitors=True)
    if blueprint.names:
        tabs["Print"] = PrintPanel(draft, for_visitors=True)
    header = Header(blueprint.title, tabs)
    if tab.casefold() in map(str.casefold, tabs):
        header.open_tab(tab)
    return header.page()


def _studies() -> Sequence[type[Study]]:
    """They bring pandas and plotly, which a page's first paint does without."""
    from workbench.studies.catalogue import STUDIES

    return STUDIES


def _served() -> dict[str, str]:
    served: dict[str, str] = json.loads(os.environ.get(DESIGNS_VARIABLE, "{}"))
    return served or {name: name for name in bundled_games()}


def _wait_for_visitor() -> dict[str, str]:
    """A kernel is started ahead of its visitor, and waits here with everything imported."""
    request: Mapping[str, str] = os.environ
    if request.get("VOILA_PREHEAT", "False") != "False":
        with ThreadPoolExecutor(1) as apart:  # this thread's event loop is the kernel's
            request = apart.submit(asyncio.run, _visitors_request()).result()
    return {name: values[0] for name, values in parse_qs(request.get("QUERY_STRING", "")).items()}


async def _visitors_request() -> dict[str, str]:
    """Voila has a function for this, but importing Voila costs each kernel two seconds."""
    address = "ws://127.0.0.1:{VOILA_APP_PORT}{VOILA_SERVER_URL}voila/query/{VOILA_KERNEL_ID}"
    connection = await websocket_connect(address.format_map(os.environ))
    request: dict[str, str] = json.loads(await connection.read_message() or "{}")
    connection.close()
    return request
