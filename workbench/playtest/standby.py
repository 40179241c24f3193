"""The last design that loaded, for the visitors who come while its files are broken."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from workbench.analysis.following import Follower
from workbench.designs import folders, versions
from workbench.designs.draft import Draft
from workbench.designs.standins import in_place_of, stand_in_for
from workbench.kit.errors import InputError, WorkbenchError

FOLDER_VARIABLE = "WORKBENCH_STANDBY"


def opened(design: str, load: Callable[[str], Draft], copies: Path) -> Draft:
    """`copies` is a folder for this design, which lasts as long as the server.

    A process always waits for the next visitor, so every save that loads is copied, though nobody plays it.
    """
    try:
        draft = load(design)
    except WorkbenchError as error:
        folder = folders.locate(design)
        if kept := sorted(copies.glob("[!.]*"), key=lambda path: path.stat().st_mtime_ns):
            draft = in_place_of(folder, kept[-1])
        elif found := stand_in_for(folder):
            draft = found[0]
        else:
            raise
        print(f"{error}\nPlaytesters get the design as it was before.", file=sys.__stderr__, flush=True)
        Follower(draft, lambda _: Draft.read(folder))
    else:
        _keep(draft, copies)
    draft.watch(lambda: _keep(draft, copies))
    return draft


def _keep(draft: Draft, copies: Path) -> None:
    if draft.source == draft.destination and draft.trouble is None:
        copy = copies / versions.digest_of(draft.current)
        with suppress(InputError, OSError):  # another visitor's process may be at it too
            if not copy.exists():
                versions.write_copy(draft.current, copy, {})
            copy.touch()
