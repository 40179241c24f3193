"""The dashboards' pages. A visitor gets a page or a plain notice, never a traceback."""

import asyncio
import io
import json
import os
import tempfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr, suppress
from pathlib import Path
from urllib.parse import parse_qs

import ipywidgets
from tornado.websocket import websocket_connect

from workbench.api import load
from workbench.designs import folders, library
from workbench.designs.history import DesignHistory
from workbench.designs.rules import bundled_games
from workbench.designs.standins import stand_in_for
from workbench.designs.unsaved import keep_edits
from workbench.kit.errors import WorkbenchError, pick
from workbench.reloading.from_files import Follower
from workbench.widgets.chrome import Header
from workbench.widgets.failures import explain, tell_terminal
from workbench.widgets.home import Home
from workbench.widgets.studio import Studio

DESIGNS_VARIABLE = "WORKBENCH_DESIGNS"
SHARED_VARIABLE = "WORKBENCH_SHARED"


def home() -> ipywidgets.VBox:
    """The list of the served designs."""
    return Home(served_designs, _opened, "new" in _wait_for_visitor()).page()


def studio() -> ipywidgets.VBox:
    """Edit, play and balance the design that the address names."""
    query, served = _wait_for_visitor(), served_designs()
    try:
        history = _opened(served[pick("design", query.get("design") or next(iter(served)), served)])
        keep_edits(history)
        return Studio(history, query.get("tab", "")).page()
    except Exception as error:
        return Header("This design cannot be opened", notice=explain(error, for_visitors=True)).page()


def playtest() -> ipywidgets.VBox:
    """All that a playtester sees. It is built before its visitor comes, and asks the page where to go."""
    from comm import get_comm_manager

    from workbench.playtest import standby
    from workbench.widgets.playtest.guest import Shared
    from workbench.widgets.playtest.lobby import Lobby

    get_comm_manager().targets.pop("jupyter.widget", None)  # by which a page could make widgets of its own
    opened: set[str] = set()

    def open_more() -> Iterator[Shared]:
        for number, (key, design) in enumerate(_shared().items()):
            if key in opened:
                continue
            copies = Path(os.environ.get(standby.FOLDER_VARIABLE) or tempfile.mkdtemp(), str(number))
            try:
                with redirect_stderr(io.StringIO()):
                    history = standby.opened(design, lambda each: load(each)._history, copies)
            except Exception as error:
                tell_terminal(f"{key} is not shared until it loads again. {error}")
            else:
                opened.add(key)
                yield Shared(key, history)

    return Lobby(list(open_more()), open_more).page


def _opened(design: str) -> DesignHistory:
    """If its files do not load, an earlier design stands in, so that a version can be restored."""
    try:
        with redirect_stderr(io.StringIO()):  # the editor shows its warnings
            return load(design)._history
    except WorkbenchError:
        folder = folders.locate(design)
        if (found := stand_in_for(folder)) is None:
            raise
    history, name = found
    Follower(history, lambda _: DesignHistory.read(folder)).catch_up()
    if history.trouble:
        history.tell(history.trouble, [f"This page shows {name}. Mend the file, or restore a version."])
    return history


def served_designs() -> dict[str, str]:
    """By the name in its address: those that the server was started with, and then the designer's others."""
    served = _named()
    with suppress(WorkbenchError):  # the home page says if the list is damaged
        for name, folder in library.own_games().items():
            if folder not in served.values():
                served[name + "+" * (name in served)] = folder
    return served


def _shared() -> dict[str, str]:
    """Playtesters get only those that the designer has shared."""
    path = os.environ.get(SHARED_VARIABLE)
    shared: dict[str, str] = json.loads(Path(path).read_bytes()) if path else _named()
    return shared


def _named() -> dict[str, str]:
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
