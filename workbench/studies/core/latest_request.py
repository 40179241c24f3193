"""Background work in which only the newest request matters, as while a slider is dragged."""

import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

Request = TypeVar("Request")
Report = TypeVar("Report")


class LatestRequest(Generic[Request]):
    """Its thread lives only while there is work. Requests are told apart by identity."""

    def __init__(self, name: str, handle: Callable[[Request], None], delay: float = 0.0) -> None:
        self.lock = threading.RLock()
        self.current: Request | None = None
        self._name, self._handle, self._delay = name, handle, delay
        self._thread: threading.Thread | None = None

    @property
    def is_running(self) -> bool:
        return self._thread is not None

    def replace(self, request: Request | None) -> None:
        """None cancels. The handler is not interrupted: it must watch `current`."""
        with self.lock:
            self.current = request
            if request is not None and self._thread is None:
                self._thread = threading.Thread(target=self._serve, name=self._name, daemon=True)
                self._thread.start()

    def tell(self, request: Request, report: Callable[[Report], None], news: Report) -> None:
        """Unless that request has been replaced."""
        with self.lock:
            if self.current is request:
                report(news)

    def _serve(self) -> None:
        served = None
        while True:
            time.sleep(self._delay)
            with self.lock:
                request = self.current
                if request is None or request is served:
                    self._thread = None
                    return
            self._handle(served := request)
