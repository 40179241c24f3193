"""What the widgets that show or edit a design share."""

from workbench.designs.draft import Draft
from workbench.widgets.base import Widget, request


class DesignPanel(Widget):
    """It follows a design, but sits edits out while it is hidden, so that it never slows a slider.

    A subclass sets its own fields before calling this constructor, which shows them.
    """

    def __init__(self, draft: Draft, for_visitors: bool) -> None:
        super().__init__(for_visitors)
        self._draft, self._on_screen = draft, not for_visitors
        self.follow(draft, self._refresh)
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
    _draft: Draft

    @request
    def undo(self) -> None:
        self._draft.undo()

    @request
    def redo(self) -> None:
        self._draft.redo()

    @request
    def save(self) -> None:
        self._draft.save()
