"""An earlier design to open in the place of one whose files do not load."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from workbench.designs import files, folders, versions
from workbench.designs.history import DesignHistory
from workbench.designs.rules import bundled_games
from workbench.kit.errors import WorkbenchError


def stand_in_for(folder: Path) -> tuple[DesignHistory, str] | None:
    """The newest version that loads, or else the bundled game that it is a copy of, and a name for that."""
    known, _ = versions.readable_in(folder)
    copies = {f"the version {each.name}": folder / versions.FOLDER / each.name for each in reversed(known)}
    if folder.name in bundled_games() and folder == folders.own_copy(folder.name):
        copies["the game as it ships"] = files.bundled("data") / folder.name
    for name, copy in copies.items():
        with suppress(WorkbenchError):
            return in_place_of(folder, copy), name
    return None


def in_place_of(folder: Path, copy: Path) -> DesignHistory:
    """It counts as behind the folder's files, so it is never saved over them."""
    history = DesignHistory(replace(folders.read_design(copy), name=folder.name, folder=folder), None)
    history.source = folder
    return history
