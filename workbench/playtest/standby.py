"""The last design that loaded, for the visitors who come while its files are broken."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from workbench.designs import folders, versions
from workbench.designs.draft import Draft
from workbench.kit.errors import InputError, WorkbenchError

FOLDER_VARIABLE = "WORKBENCH_STANDBY"


def opened(design: str, load: Callable[[str], Draft], copies: Path) -> Draft:
    """`copies` is a folder for this design, which lasts as long as the server."""
    try:
        draft = load(design)
    except WorkbenchError as error:
        kept = sorted(copies.glob("[!.]*"), key=lambda path: path.stat().st_mtime_ns)
        if not kept:
            raise
        print(f"{error}\nPlaytesters get the design as it was before.", file=sys.__stderr__, flush=True)
        folder = folders.locate(design)
        draft = Draft(replace(folders.read_design(kept[-1]), name=folder.name, folder=folder), None)
        draft.source = folder
        return draft
    if draft.source == draft.destination:
        copy = copies / versions.digest_of(draft.current)
        with suppress(InputError, OSError):  # another visitor's process may be at it too
            if not copy.exists():
                versions.write_copy(draft.current, copy, {})
            copy.touch()
    return draft
