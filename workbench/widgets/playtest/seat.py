"""A playtester's seat as a widget, with a thread that watches its table."""

import threading

from workbench.bundles import SEAT_STYLES, script, styles
from workbench.widgets.base import Widget
from workbench.widgets.playtest.guest import Shared
from workbench.widgets.playtest.seating import Seating

_POLL_SECONDS = 0.08


class Seat(Seating, Widget):
    _esm = script("playtest/seat.js")
    _css = styles(*SEAT_STYLES)

    def __init__(self) -> None:
        Widget.__init__(self, for_visitors=True)
        Seating.__init__(self)
        self._left = threading.Event()
        self._on_close.append(self.leave)

    def sit(self, shared: Shared, secret: str, visitor: str, name: str) -> None:
        with self._lock:
            super().sit(shared, secret, visitor, name)
            self._left = threading.Event()
            threading.Thread(target=self._watch, args=(self._left,), name="table", daemon=True).start()

    def leave(self) -> None:
        self._left.set()
        super().leave()

    def _watch(self, left: threading.Event) -> None:
        pause = _POLL_SECONDS
        while not left.wait(pause):
            with self._lock:
                moved = not left.is_set() and self.poll()
            pause = 2.0 if self._error else 0.002 if moved else _POLL_SECONDS
