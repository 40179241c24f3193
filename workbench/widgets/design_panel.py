"""What the widgets that show or edit a design share."""

from workbench.designs.history import DesignHistory
from workbench.widgets.base import Widget, request


class DesignPanel(Widget):
    """It follows a design, but sits edits out while it is hidden, so that it never slows a slider.

    A subclass sets its own fields before calling this constructor, which shows them.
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
