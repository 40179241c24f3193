"""A design being edited: its current and saved snapshots, and the callbacks that follow it."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from workbench.designs import files, folders, sources
from workbench.designs.differences import differences
from workbench.designs.files import shown
from workbench.designs.locking import between_saves, locked
from workbench.designs.merging import merged
from workbench.designs.modules import LARGEST_RULES
from workbench.designs.rulebook_edits import changed_sentences
from workbench.designs.saved_rules import rules_to_write
from workbench.designs.snapshot import DesignSnapshot
from workbench.designs.undo import UndoStack
from workbench.kit import Game
from workbench.kit.errors import InputError, WorkbenchError


class EditKeeper(Protocol):
    """See `unsaved.UnsavedEdits`."""

    def keep(self) -> None: ...


class DesignHistory:
    def __init__(self, saved: DesignSnapshot, source: Path | None) -> None:
        self.current = self.saved = saved
        self.source = source
        """The folder that `saved` came from."""
        self._fingerprint = folders.fingerprint(source, saved) if source else ""
        self.base = saved
        """What the files last gave: `saved`, with any sheet that was swapped in. Edits are measured from it."""
        self.keeps_to_source = False
        """Whether a bundled game was asked for as it ships, whatever copy the designer has."""
        self.saves = 0
        self.is_followed = False
        """Whether it was loaded, and so keeps in step with its files. A branch or a version does not."""
        self.unsaved: EditKeeper | None = None
        self._rules_edited = False
        self._earlier_save: Path | None = None
        """The folder in which a save found this notebook's design, saved before a kernel restart."""
        self.catch_up: Callable[[], None] = lambda: None
        """Takes in whatever has changed outside, if something follows the design's files."""
        self.trouble: WorkbenchError | None = None
        """Why the latest change outside was not taken in."""
        self.clashes: list[str] = []
        self.notes: list[str] = []
        """What the designer should know of the last reload or save."""
        self._base_of_clash: DesignSnapshot | None = None
        self._steps = UndoStack()
        self._gesture: object = None
        self._watchers: list[Callable[[], None]] = []
        self.lock = threading.RLock()  # JupyterLab runs widget callbacks beside the cells

    @classmethod
    def read(
        cls, folder: Path, rules: type[Game] | None = None, encoding: str | None = None
    ) -> "DesignHistory":
        return between_saves(
            folder, lambda: cls(folders.read_design(folder, rules, encoding=encoding), folder)
        )

    def branch(self, snapshot: DesignSnapshot) -> "DesignHistory":
        """A separate history of the same saved design."""
        other = DesignHistory(self.saved, None)
        other.source, other._fingerprint, other.current = self.source, self._fingerprint, snapshot
        other.keeps_to_source = self.keeps_to_source
        return other

    def watch(self, watcher: Callable[[], None]) -> Callable[[], None]:
        """Call `watcher` after every change. Returns the function that stops it."""
        self._watchers.append(watcher)
        return lambda: self._watchers.remove(watcher)

    @property
    def is_watched(self) -> bool:
        return bool(self._watchers)

    def edit(self, edit: Callable[[DesignSnapshot], DesignSnapshot], gesture: object = None) -> None:
        """Apply an edit. Successive ones with the same `gesture`, such as one drag, undo together."""
        with self.lock:
            self.catch_up()
            edited = edit(self.current)
            if edited == self.current:
                return
            self._steps.record(self.current if gesture is None or gesture != self._gesture else None)
            self._set_current(edited, gesture)

    @property
    def is_edited(self) -> bool:
        return self._rules_edited or self.current != self.saved

    def changes(self) -> list[str]:
        """What saving would change."""
        sentences = changed_sentences(self.saved, self.current)
        is_reworded = self.current.rules is not self.saved.rules and not sentences
        said = ["The rules have changed"] * self._rules_edited + ["The rulebook is reworded"] * is_reworded
        found = [*said, *sentences, *differences(self.saved, self.current)]
        for sheet, cards in self.current.sheets.items():
            if cards.encoding and cards.encoding != self.saved.sheets[sheet].encoding:
                found.append(f"The {sheet} sheet is read as {cards.encoding}")
        return list(map(str, found))

    def compare_rules(self) -> None:
        """Rules in a notebook's cells change with no file changing, so they are compared with those saved."""
        with self.lock:
            text = sources.sources_of(self.current.rules).get(folders.RULES_FILE, b"")
            path = self.source and self.source / folders.RULES_FILE
            there = files.read_bytes(path, LARGEST_RULES) if path and path.is_file() else b""
            edited = path is not None and files.with_plain_newlines(there) != files.with_plain_newlines(text)
            if edited != self._rules_edited:
                self._rules_edited = edited
                self._set_current(self.current)

    @property
    def can_undo(self) -> bool:
        return bool(self._steps.past)

    @property
    def can_redo(self) -> bool:
        return bool(self._steps.future)

    def undo(self) -> None:
        with self.lock:
            if self.can_undo:
                self._set_current(self._steps.undo(self.current))

    def redo(self) -> None:
        with self.lock:
            if self.can_redo:
                self._set_current(self._steps.redo(self.current))

    def revert(self) -> None:
        """Go back to what is on disk now. Undo brings the edits back."""
        with self.lock:
            self.catch_up()
            if self._earlier_save:
                self.take_in(DesignHistory.read(self._earlier_save, self.saved.rules))
                self.saves, self._earlier_save = self.saves + 1, None
                self.compare_rules()
            elif self.is_behind:
                self.take_in(DesignHistory.read(self.home, self.saved.rules))
            self.settle_clashes(keep_mine=True)
            self.edit(lambda _: self.saved)

    def take_in(self, fresh: "DesignHistory", revised: bool = False) -> None:
        """The files have changed. Unsaved edits stay on top, and those that clash wait for `settle_clashes`."""
        with self.lock:
            saved, base = (
                replace(each, revision=self.saved.revision + revised) for each in (fresh.saved, fresh.current)
            )
            before = self._base_of_clash or self.base
            merge = merged(before, self.current, base)
            self.saved, self.base, self.source, self.trouble = saved, base, fresh.source, None
            self._fingerprint = fresh._fingerprint
            self.clashes, self._base_of_clash = merge.clashes, before if merge.clashes else None
            self.notes = [f"The new rules have no place for your edit: {edit}" for edit in merge.lost]
            if revised or merge.mine.rules is not self.current.rules:
                self._steps.clear()
            else:
                self._steps.record(self.current if merge.mine != self.current else None)
            self._set_current(merge.mine)

    def settle_clashes(self, keep_mine: bool) -> None:
        """Taking the files' values is an edit, so undo brings the others back."""
        with self.lock:
            before, self._base_of_clash, self.clashes = self._base_of_clash, None, []
            if before is not None and not keep_mine:
                self.edit(lambda current: merged(before, current, self.base).theirs)
            self._set_current(self.current)

    def tell(self, trouble: WorkbenchError | None, notes: Sequence[str] = ()) -> None:
        with self.lock:
            self.trouble, self.notes = trouble, list(notes)
            self._set_current(self.current, self._gesture)

    @property
    def home(self) -> Path:
        """The folder to read: the designer's copy of a bundled game, once there is one."""
        copy = self.destination
        is_there = (copy / folders.DESIGN_FILE).is_file() and not self.keeps_to_source
        return copy if self.source is None or is_there else self.source

    @property
    def is_behind(self) -> bool:
        """Whether the folder's sheets or settings have changed since they were read or saved."""
        return self.source is not None and folders.fingerprint(self.home, self.saved) != self._fingerprint

    @property
    def destination(self) -> Path:
        """Where `save` writes: never over the bundled data."""
        if self.source is None or folders.is_bundled(self.source):
            return folders.own_copy(self.saved.name)
        return self.source

    def save(self, folder: Path | None = None) -> Path:
        with self.lock:
            self.catch_up()
            folder = self.destination if folder is None else folder.expanduser().resolve()
            if folders.is_bundled(folder):
                raise InputError(f"{shown(folder)} holds the bundled games. Save to a folder of your own.")
            with locked(folder):
                files.undo_broken_save(folder)
                self.catch_up()  # with whatever the lock's last holder saved
                self._check_nothing_is_overwritten(folder)
                in_place = folder == self.source
                rules = rules_to_write(self.current.rules, folder, in_place)
                there = self.saved if in_place else None
                self.notes = folders.write_design(self.current, folder, there, rules)
                self._fingerprint = folders.fingerprint(folder, self.current)
            self.current = replace(self.current, folder=folder)
            self.saved, self.base, self.source = self.current, self.current, folder
            self.saves, self.clashes, self._base_of_clash = self.saves + 1, [], None
            self._rules_edited, self._earlier_save = False, None
            self._set_current(self.current)
            return folder

    def _check_nothing_is_overwritten(self, folder: Path) -> None:
        in_place = folder == self.source
        changed = f"{shown(folder)} was changed after this design was opened"
        if in_place and self.clashes:
            raise InputError(
                f"{changed}, and clashes with your edits: "
                f"{'; '.join(self.clashes[:5])}. Choose which to keep, then save again."
            )
        there, expected = (self.saved, self._fingerprint) if in_place else (self.current, "")
        if folders.fingerprint(folder, there) in ("", expected):
            return
        if folder != self.destination:
            raise InputError(f"{shown(folder)} already holds a design. Save to a new folder.")
        if self.trouble and self.source:
            raise InputError(
                f"{changed}, and does not load. Mend it or restore a version, then save again.\n{self.trouble}"
            )
        if self.source is None and self.is_followed:
            self._earlier_save, changed = folder, f"{shown(folder)} holds an earlier save of this game"
        raise InputError(
            f"{changed}. Revert to load it (undo then brings your edits back), or save to another folder."
        )

    def _set_current(self, snapshot: DesignSnapshot, gesture: object = None) -> None:
        if snapshot.folder != self.saved.folder:  # the snapshot predates a save to another folder
            snapshot = replace(snapshot, folder=self.saved.folder)
        self.current, self._gesture = snapshot, gesture
        if self.unsaved:
            self.unsaved.keep()
        for watcher in list(self._watchers):
            watcher()
