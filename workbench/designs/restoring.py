"""Going back to a version. Whatever that would replace is kept first."""

from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path

from workbench.designs import files, folders, versions
from workbench.designs.history import DesignHistory
from workbench.designs.locking import locked
from workbench.designs.sheets.grids import LARGEST_FILE
from workbench.designs.snapshot import CardList, DesignSnapshot
from workbench.designs.sources import sources_of
from workbench.kit.errors import InputError, WorkbenchError

REPLACED_FOLDER = "replaced"


def restore(history: DesignHistory, name: str, keep_current: bool = False) -> None:
    """Cards and settings come back as an edit. Other rules replace the files."""
    with history.lock, locked(history.destination):
        history.catch_up()
        old, home = versions.read_version(history, name), history.destination
        other_rules = old.rules is not history.current.rules
        if other_rules and history.trouble:
            raise InputError(
                f"Restoring would lose a change that does not load. Mend that first. {history.trouble}"
            )
        kept = _keep(history, history.saved, f"As it was saved before {name} was restored.")
        if other_rules or keep_current or history.current.places.keys() - old.places.keys():
            kept += _keep(
                history, history.current, f"With the edits that were unsaved when {name} was restored."
            )
        notes = [f"The design as it was is kept as the version {' and '.join(kept)}."] * bool(kept)
        if other_rules:
            label = versions.label_of(history.current)
            history.save()
            rules = dict.fromkeys(sources_of(history.current.rules)) | sources_of(old.rules)
            folders.write_design(old, home, history.current, rules)
            history.take_in(DesignHistory.read(home))
            notes = [
                f"The rules files are now those of {name}. The ones before are kept in the version {label}."
            ]
        else:
            sheets = {
                sheet: _with_rows_of(old.sheets[sheet], cards)
                for sheet, cards in history.current.sheets.items()
            }
            history.edit(lambda current: replace(current, sheets=sheets, settings=old.settings))
        history.tell(history.trouble, notes)


def restore_and_save(history: DesignHistory, name: str) -> None:
    """This works even if the design's files do not load."""
    with history.lock, locked(history.destination):
        history.catch_up()
        if history.trouble and not _loads(history.destination):
            _replace_files(history, name)
            return
        restore(history, name, keep_current=True)
        notes = history.notes
        history.settle_clashes(keep_mine=True)  # the files' values have been kept in a version
        history.save()
        history.tell(history.trouble, [*notes, *history.notes])


def _loads(folder: Path) -> bool:
    try:
        folders.read_design(folder)
    except WorkbenchError:
        return False
    return True


def _keep(history: DesignHistory, snapshot: DesignSnapshot, note: str) -> list[str]:
    """Returns the new version's name, or nothing if a version holds this design already."""
    home = history.destination
    known, _ = versions.readable_in(home)
    if versions.digest_of(snapshot) in (version.digest for version in known):
        return []
    names = (f"before restoring ({number})" for number in count(len(known) + 1))
    name = next(name for name in names if not (home / versions.FOLDER / name).exists())
    versions.write_version(snapshot, home, name, note)
    return [name]


def _replace_files(history: DesignHistory, name: str) -> None:
    """Files that do not load cannot be made a version, so they are moved to a folder as they are."""
    old, home = versions.read_version(history, name), history.destination
    version = old.folder
    assert version is not None
    if history.current != history.saved:
        _keep(history, history.current, f"With the edits that were unsaved when {name} was restored.")
    theirs = [*folders.files_of(version, old), *(version / path for path in sources_of(old.rules))]
    restored = {
        home / path.relative_to(version): files.read_bytes(path, LARGEST_FILE)
        for path in theirs
        if path.is_relative_to(version)
    }
    ours = [*folders.files_of(home, history.saved), *folders.files_of(home, old), *restored]
    broken = [path for path in dict.fromkeys(ours) if path.is_relative_to(home) and path.is_file()]
    aside = home / REPLACED_FOLDER / f"{datetime.now().astimezone():%Y-%m-%d %H.%M.%S.%f}"[:-3]
    files.write_atomically(
        {aside / path.relative_to(home): files.read_bytes(path, LARGEST_FILE) for path in broken}
        | dict.fromkeys(broken)
        | folders.images_to_copy(old, home)
        | restored
    )
    history.edit(lambda _: history.base)
    history.take_in(DesignHistory.read(home))
    history.tell(None, [f"{name} is restored. The files that did not load are kept in {files.shown(aside)}."])


def _with_rows_of(old: CardList, cards: CardList) -> CardList:
    """A column of the designer's that is newer than the version keeps its cells. One that has gone comes back."""
    newer = [key for key in cards.headings if key not in old.rows[0]]
    now = {row["name"]: row for row in cards.rows}
    rows = tuple({**row, **{key: now.get(row["name"], {}).get(key, "") for key in newer}} for row in old.rows)
    gone = {key: heading for key, heading in old.headings.items() if key not in cards.rows[0]}
    return replace(cards, rows=rows, headings={**cards.headings, **gone})
