"""A thread that interrupts stuck or cancelled games, on either lane."""

import ctypes
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from types import FrameType

from workbench.designs.errors import RuleError, Stuck, is_designers

PATIENCE_VARIABLE = "WORKBENCH_PATIENCE"
_PATIENCE_SECONDS = 4.0
_TICK_SECONDS = 0.04
_AGAIN_SECONDS = 0.5
_IDLE_TICKS = 50


class Cancelled(BaseException):
    """The games being played are no longer wanted."""


def never() -> bool:
    return False


@dataclass(eq=False)
class _Watch:
    progress: Callable[[], object]
    """Returns a value that changes while the game makes progress, or None when it cannot be stuck."""
    cancelled: Callable[[], bool]
    on_cancel: Callable[[], object]
    on_stuck: Callable[[], object]
    seen: object = None
    waited: float = 0.0
    until_cancelling: float = 0.0

    def check(self, seconds: float) -> None:
        now = self.progress()
        self.waited = self.waited + seconds if now is not None and now == self.seen else 0.0
        self.seen = now
        if self.waited > _patience():
            self.on_stuck()  # again at each tick, in case the rules catch it
        elif self.until_cancelling > 0:
            self.until_cancelling -= seconds
        elif self.cancelled():
            # Again in a while: Python drops an exception that lands in a finaliser.
            self.until_cancelling = _AGAIN_SECONDS
            self.on_cancel()


_watches: set[_Watch] = set()
_lock = threading.Lock()
_running = threading.Event()


@contextmanager
def watching(
    progress: Callable[[], object],
    cancelled: Callable[[], bool],
    on_cancel: Callable[[], object],
    on_stuck: Callable[[], object] | None = None,
) -> Iterator[None]:
    watch = _Watch(progress, cancelled, on_cancel, on_stuck or on_cancel)
    with _lock:
        _watches.add(watch)
        if not _running.is_set() and sys.platform != "emscripten":  # a browser has no threads
            _running.set()
            threading.Thread(target=_patrol, name="watchdog", daemon=True).start()
    try:
        yield
    finally:
        with _lock:
            _watches.discard(watch)


def watching_python(cancelled: Callable[[], bool] = never) -> AbstractContextManager[None]:
    """Raise Stuck or Cancelled in this thread when due. The watchdog only samples the stack, so games are no slower."""
    thread = threading.get_ident()

    def throw(error: type[BaseException]) -> None:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(error))

    return watching(
        lambda: _rule_in_progress(thread), cancelled, lambda: throw(Cancelled), lambda: throw(Stuck)
    )


@contextmanager
def running_rules(cancelled: Callable[[], bool] = never) -> Iterator[None]:
    """As `watching_python`, and any failure becomes a RuleError with its line."""
    try:
        with watching_python(cancelled):
            yield
    except (Exception, Stuck) as error:
        raise RuleError.caused_by(error) from error


def _rule_in_progress(thread: int) -> FrameType | None:
    """The outermost call from the workbench into a designer's code, unless a debugger holds it."""
    frame, found = sys._current_frames().get(thread), None
    while frame is not None and frame.f_back is not None:
        if frame.f_globals.get("__name__") in ("bdb", "_pydevd_bundle.pydevd_frame", "pydevd"):
            return None
        is_from_workbench = str(frame.f_back.f_globals.get("__name__")).startswith("workbench.")
        if is_from_workbench and is_designers(frame.f_code.co_filename):
            found = frame
        frame = frame.f_back
    return found


def _patience() -> float:
    try:
        return float(os.environ.get(PATIENCE_VARIABLE, _PATIENCE_SECONDS))
    except ValueError:
        return _PATIENCE_SECONDS


def _patrol() -> None:
    idle = 0
    while True:
        started = time.monotonic()
        time.sleep(_TICK_SECONDS)
        with _lock:
            idle = 0 if _watches else idle + 1
            if idle > _IDLE_TICKS:
                _running.clear()
                return
            for watch in _watches:
                watch.check(min(time.monotonic() - started, 0.5))  # a laptop's sleep does not count
