"""The snapshots that undo and redo go back to."""

from collections import deque

from workbench.designs.snapshot import DesignSnapshot

_MOST_STEPS = 500


class UndoStack:
    def __init__(self) -> None:
        self.past: deque[DesignSnapshot] = deque(maxlen=_MOST_STEPS)
        self.future: list[DesignSnapshot] = []

    def record(self, before: DesignSnapshot | None) -> None:
        """After an edit. `before` is None if it undoes together with the previous one."""
        if before is not None:
            self.past.append(before)
        self.future.clear()

    def undo(self, current: DesignSnapshot) -> DesignSnapshot:
        self.future.append(current)
        return self.past.pop()

    def redo(self, current: DesignSnapshot) -> DesignSnapshot:
        self.past.append(current)
        return self.future.pop()

    def clear(self) -> None:
        self.past.clear()
        self.future.clear()
