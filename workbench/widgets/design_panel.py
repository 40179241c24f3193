"""What the widgets that show or edit a design share."""

from itertools import count
from textwrap import shorten

from workbench.designs import versions
from workbench.designs.history import DesignHistory
from workbench.kit.errors import InputError
from workbench.widgets.base import Widget
from workbench.widgets.requests import request

_LONGEST_NOTE = 300


class DesignPanel(Widget):
    """A widget that refreshes when its design changes, except while hidden, so that it does not slow editing.

    A subclass must set its own fields before calling this constructor, which does the first refresh.
    """

    def __init__(self, history: DesignHistory, for_visitors: bool) -> None:
        super().__init__(for_visitors)
        self._history, self._on_screen = history, not for_visitors
        self.follow(history, self._refresh)
        self._refresh()

    @request
    def shown(self, visible: bool) -> None:
        self._on_screen = visible
        self._refresh()

    def _refresh(self) -> None:
        if self._on_screen:
            self._show()

    def _show(self) -> None:
        raise NotImplementedError


class Undoable:
    _history: DesignHistory

    @request
    def undo(self) -> None:
        self._history.undo()

    @request
    def redo(self) -> None:
        self._history.redo()

    @request
    def save(self) -> None:
        self._history.save()


class SavesVersions:
    _history: DesignHistory

    @request
    def save_as_version(self, name: str) -> str:
        """Its note lists the unsaved changes. With no name, it gets the next number. Returns the name."""
        with self._history.lock:
            history = self._history
            if not history.is_edited:
                raise InputError("There are no unsaved changes. Name the saved design on the Versions tab.")
            known, damaged = versions.readable_in(history.destination)
            taken = {each.casefold() for each in (*damaged, *(version.name for version in known))}
            name = name.strip() or next(
                f"v{number}" for number in count(len(taken) + 1) if f"v{number}" not in taken
            )
            note = shorten("; ".join(versions.patch_notes(history.saved, history.current)), _LONGEST_NOTE)
            versions.add_version(history, name, note)
            return name
