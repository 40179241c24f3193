"""What the widgets that show or edit a design share."""

from workbench.designs.history import DesignHistory
from workbench.widgets.base import Widget, request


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
