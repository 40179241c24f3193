"""The last design that loaded, for the visitors who come while its files are broken."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from workbench.designs import folders, versions
from workbench.designs.history import DesignHistory
from workbench.designs.standins import in_place_of, stand_in_for
from workbench.kit.errors import InputError, WorkbenchError
from workbench.reloading.from_files import Follower

FOLDER_VARIABLE = "WORKBENCH_STANDBY"


def opened(design: str, load: Callable[[str], DesignHistory], copies: Path) -> DesignHistory:
    """Load a design, or if that fails, its last working copy from `copies`, a folder kept while the server runs.

    A spare process always waits for the next visitor, so every working save is copied even if nobody plays it.
    """
    try:
        history = load(design)
    except WorkbenchError as error:
        folder = folders.locate(design)
        if kept := sorted(copies.glob("[!.]*"), key=lambda path: path.stat().st_mtime_ns):
            history = in_place_of(folder, kept[-1])
        elif found := stand_in_for(folder):
            history = found[0]
        else:
            raise
        print(f"{error}\nPlaytesters get the design as it was before.", file=sys.__stderr__, flush=True)
        Follower(history, lambda _: DesignHistory.read(folder))
    else:
        _keep(history, copies)
    history.watch(lambda: _keep(history, copies))
    return history


def _keep(history: DesignHistory, copies: Path) -> None:
    if history.source == history.destination and history.trouble is None:
        copy = copies / versions.digest_of(history.current)
        with suppress(InputError, OSError):  # another visitor's process may be at it too
            if not copy.exists():
                versions.write_copy(history.current, copy, {})
            copy.touch()
