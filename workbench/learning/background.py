"""Train or adapt a design's bot in another thread, while the design is edited."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary, ref

from workbench.bots.learned import store
from workbench.bots.learned.weights import Weights
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.watchdog import Cancelled
from workbench.learning import preparing
from workbench.learning import training as budgets
from workbench.learning.training import Budget, Training
from workbench.simulation.dispatch import Plan
from workbench.simulation.processes import all_cores

_REPORT_SECONDS = 0.25
_POLL_SECONDS = 0.03


class Background:
    """One training at a time. Each that is started stops the one before."""

    def __init__(self, history: DesignHistory) -> None:
        self._history = ref(history)
        self._lock, self._turn = threading.RLock(), threading.Lock()
        self._stop = threading.Event()
        self._tried: set[object] = set()
        self._reported = 0.0
        self.training: Training | None = None
        """The one that is running."""
        self.notes: list[str] = []
        self.error: Exception | None = None
        self.watchers: list[Callable[[], None]] = []
        """They hear of its progress. Those of the history hear of its start, its end and new weights."""
        self.must_wait: list[Callable[[], bool]] = []
        """Training stands still while any of these is true."""

    @property
    def is_adapting(self) -> bool:
        return self.training is not None and not self.training.budget.is_assessed

    def train(self, snapshot: DesignSnapshot, budget: Budget = budgets.FULL, *, fresh: bool = False) -> None:
        history = self._history()
        saves = history is not None and history.is_followed
        self._start(
            lambda options: preparing.new_training(snapshot, budget, fresh=fresh, saves=saves, **options)
        )

    def train_if_needed(self, snapshot: DesignSnapshot) -> None:
        """Once for each version of the rules, if there are no weights for them or their training was cut short."""
        with self._lock:
            weights, rules = store.find(snapshot).weights, store.rules_hash(snapshot)
            is_ready = weights and store.has_rules_of(weights, snapshot) and not weights.record.unfinished
            # Going back to earlier rules, as by undo, needs their weights again.
            self._tried = {key for key in self._tried if key == rules or not isinstance(key, str)}
            is_busy = self.training is not None and store.rules_hash(self.training.snapshot) == rules
            if store.is_automatic() and not (is_ready or is_busy or rules in self._tried):
                self.train(snapshot, budgets.IN_BACKGROUND)
                self._tried.add(rules)

    def adapt(self, snapshot: DesignSnapshot) -> None:
        """Unless it is adapted already, or is in training."""
        with self._lock:
            base, running = store.find(snapshot).weights, self.training
            key = (base, store.design_hash(snapshot))
            if base is None or key in self._tried or store.adapted(base, snapshot):
                return
            if running is None or (self.is_adapting and running.snapshot != snapshot):
                self._start(partial(_adapting, snapshot, base), key)

    def stop(self) -> None:
        with self._lock:
            self._stop.set()
            if self.training and self.training.budget.is_assessed:
                self._tried.add(store.rules_hash(self.training.snapshot))

    @contextmanager
    def held_back(self) -> Iterator[None]:
        """While another training of the design runs in the foreground."""
        self.stop()
        try:
            with self._turn:
                yield
        finally:
            self.stop()
            self._tell_history()

    def _start(self, make: Callable[[dict[str, Any]], Training | None], key: object = None) -> None:
        """If it fails, its `key` is not tried again."""
        stop = threading.Event()
        options = {"plan": Plan(apart=True), "cancelled": stop.is_set, "on_progress": self._advance}
        with self._lock:
            if (training := make(options)) is None:
                return
            if training.budget.is_automatic:
                training.plan = Plan(workers=max(1, all_cores() - 1), apart=True)
            self._stop.set()
            self._stop, self.training, self.notes, self.error = stop, training, training.notes, None
        threading.Thread(target=self._run, args=(training, key), name="training", daemon=True).start()

    def _run(self, training: Training, key: object) -> None:
        self._tell_history()
        failure, keep = None, training.keep
        on_disk: tuple[int, ...]

        def keep_and_tell(weights: Weights) -> None:
            nonlocal on_disk
            if training.budget.is_automatic and store.stamp(training.snapshot) != on_disk:
                raise Cancelled  # another page or notebook is training it too
            keep(weights)
            on_disk = store.stamp(training.snapshot)
            self._tell_history()

        try:
            with self._turn:
                on_disk, training.keep = store.stamp(training.snapshot), keep_and_tell
                training.run()
        except Cancelled:
            pass
        except Exception as error:
            failure = error
        with self._lock:
            if failure:
                self._tried.add(key)
            if self.training is training:
                self.training, self.error = None, failure
        self._tell_history()

    def _tell_history(self) -> None:
        if history := self._history():
            with history.lock:
                history.tell(history.trouble, history.notes)

    def _advance(self, training: Training) -> None:
        if time.monotonic() > self._reported + _REPORT_SECONDS:
            self._tell()
        while any(must_wait() for must_wait in list(self.must_wait)) and not training.cancelled():
            time.sleep(_POLL_SECONDS)

    def _tell(self) -> None:
        self._reported = time.monotonic()
        for watcher in list(self.watchers):
            watcher()


def _adapting(snapshot: DesignSnapshot, base: Weights, options: dict[str, Any]) -> Training | None:
    """It gives up if the same is done elsewhere, as by a diagnosis."""
    is_stopped = options["cancelled"]
    return preparing.adapting(
        snapshot,
        base,
        **options | {"cancelled": lambda: is_stopped() or store.adapted(base, snapshot) is not None},
    )


_backgrounds: WeakKeyDictionary[DesignHistory, Background] = WeakKeyDictionary()


def background_of(history: DesignHistory) -> Background:
    with history.lock:
        if history not in _backgrounds:
            _backgrounds[history] = Background(history)
        return _backgrounds[history]
