"""A design being edited: its history, its saved state, and whoever is watching it."""

import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path

from workbench.designs import folders
from workbench.designs.blueprint import Blueprint
from workbench.designs.files import shown
from workbench.kit.errors import InputError

_UNDO_STEPS = 500


class Draft:
    def __init__(self, saved: Blueprint, source: Path | None) -> None:
        self.current = self.saved = saved
        self.source = source
        """The folder that `saved` came from."""
        self._fingerprint = folders.fingerprint(source, saved) if source else ""
        self._past: deque[Blueprint] = deque(maxlen=_UNDO_STEPS)
        self._future: list[Blueprint] = []
        self._gesture: object = None
        self._watchers: list[Callable[[], None]] = []
        self.lock = threading.RLock()  # JupyterLab runs widget callbacks beside the cells

    def branch(self, blueprint: Blueprint) -> "Draft":
        """A separate draft of the same saved design."""
        other = Draft(self.saved, None)
        other.source, other._fingerprint, other.current = self.source, self._fingerprint, blueprint
        return other

    def watch(self, watcher: Callable[[], None]) -> Callable[[], None]:
        """Call `watcher` after every change. Returns the function that stops it."""
        self._watchers.append(watcher)
        return lambda: self._watchers.remove(watcher)

    def edit(self, edit: Callable[[Blueprint], Blueprint], gesture: object = None) -> None:
        """Apply an edit. Successive ones with the same `gesture`, such as one drag, undo together."""
        with self.lock:
            edited = edit(self.current)
            if edited == self.current:
                return
            if gesture is None or gesture != self._gesture:
                self._past.append(self.current)
            self._future.clear()
            self._become(edited, gesture)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        with self.lock:
            if self._past:
                self._future.append(self.current)
                self._become(self._past.pop())

    def redo(self) -> None:
        with self.lock:
            if self._future:
                self._past.append(self.current)
                self._become(self._future.pop())

    def revert(self) -> None:
        """Go back to what is on disk now. Undo brings the edits back."""
        with self.lock:
            if self.source is not None:
                home = self.destination
                source = home if (home / folders.DESIGN_FILE).is_file() else self.source
                self.saved = folders.read_design(source, self.saved.rules)
                self.source, self._fingerprint = source, folders.fingerprint(source, self.saved)
            self.edit(lambda _: self.saved)
            self._become(self.current)

    @property
    def destination(self) -> Path:
        """Where `save` writes: never over the bundled data."""
        if self.source is None or folders.is_bundled(self.source):
            return folders.own_copy(self.saved.name)
        return self.source

    def save(self, folder: Path | None = None) -> Path:
        with self.lock:
            folder = self.destination if folder is None else folder.expanduser().resolve()
            if folders.is_bundled(folder):
                raise InputError(f"{shown(folder)} holds the bundled games. Save to a folder of your own.")
            in_place = folder == self.source
            if folders.fingerprint(folder, self.current) not in ("", self._fingerprint if in_place else ""):
                cure = "Revert to load it (undo then brings your edits back), or save to another folder."
                if folder != self.destination:
                    raise InputError(f"{shown(folder)} already holds a design. Save to a new folder.")
                raise InputError(f"{shown(folder)} was changed after this design was opened. {cure}")
            folders.write_design(
                self.current, folder, self._rules_to_copy(folder), self.saved if in_place else None
            )
            self.saved, self.source = self.current, folder
            self._fingerprint = folders.fingerprint(folder, self.current)
            self._become(self.current)
            return folder

    def _rules_to_copy(self, folder: Path) -> Path | None:
        if self.source is None or (folder / folders.RULES_FILE).exists():
            return None
        rules = self.source / folders.RULES_FILE
        return rules if rules.is_file() else None

    def _become(self, blueprint: Blueprint, gesture: object = None) -> None:
        self.current, self._gesture = blueprint, gesture
        for watcher in list(self._watchers):
            watcher()
