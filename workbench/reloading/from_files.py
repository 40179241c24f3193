"""Keep a design in step with its files. A change that does not work leaves the last good design running."""

import logging
import threading
import time
import weakref
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from workbench.designs import folders, rulebook_edits
from workbench.designs.errors import RuleError, Stuck
from workbench.designs.history import DesignHistory
from workbench.designs.modules import package_of
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import legality, referee
from workbench.engine.views import View
from workbench.engine.watchdog import watching_python
from workbench.kit import Game
from workbench.kit.dice import Dice
from workbench.kit.errors import WorkbenchError

Opener = Callable[[type[Game] | None], DesignHistory]
"""Loads the design again as it was first loaded: with these rules, or with those of its folder."""

_POLL_SECONDS = 0.25
_MOVES_TRIED = 300

_followers: weakref.WeakSet["Follower"] = weakref.WeakSet()
_lock = threading.Lock()
_polling = threading.Event()


class Follower:
    """`rules` are those of a notebook or script. Without them, the folder's own are followed too."""

    def __init__(
        self,
        history: DesignHistory,
        opened: Opener,
        paths: Iterable[Path] = (),
        rules: type[Game] | None = None,
    ) -> None:
        self.history, self.rules = history, rules
        self._opened, self._paths = opened, list(paths)
        self._seen = self._glimpsed = self._stamp()
        if history.is_behind:  # it was saved by another process just after it was read
            self._seen = []
        self._busy = False
        history.catch_up, history.is_followed = self.catch_up, True
        with _lock:
            _followers.add(self)
            if not _polling.is_set():
                _polling.set()
                threading.Thread(target=_poll, name="file watcher", daemon=True).start()

    def catch_up(self) -> None:
        with self.history.lock:
            if not self._busy and (stamp := self._stamp()) != self._seen:
                self._seen = stamp
                if self._differs():
                    self.reload(self.rules)

    def glance(self) -> None:
        """Only files that have stopped changing are read, so that a half-written one is not."""
        glimpsed, self._glimpsed = self._glimpsed, self._stamp()
        if glimpsed == self._glimpsed != self._seen:
            self.catch_up()

    def reload(self, rules: type[Game] | None, revised: bool = False) -> bool:
        """Returns whether the design works. `revised` says that the rules have changed, even if their class has not."""
        history = self.history
        with history.lock:
            self._busy = True
            try:
                fresh = DesignHistory.read(history.home, rules) if history.saves else self._opened(rules)
                if revised or fresh.current.rules is not history.current.rules:
                    try_out(fresh.current)
                self.rules = rules
                history.take_in(fresh, revised)
            except WorkbenchError as error:
                history.tell(error)
            finally:
                self._busy = False
            return history.trouble is None

    def _differs(self) -> bool:
        """A design's own save touches its files too."""
        history, package = self.history, package_of(self.history.current.rules)
        if history.trouble or history.is_behind or (self._paths and not history.saves):
            return True
        if self.rules is not None or history.source is None:
            return False
        has_rules = (history.home / folders.RULES_FILE).is_file()
        return has_rules and (package is None or package.folder != history.home or not package.is_current)

    def _stamp(self) -> list[object]:
        history, package = self.history, package_of(self.history.current.rules)
        paths = [*self._paths, *(package.sources if package else ())]
        if history.source is not None:
            paths += [*folders.files_of(history.home, history.saved), *sorted(history.home.glob("*.py"))]
        stamp: list[object] = []
        for path in paths:
            with suppress(OSError):
                found = path.stat()
                stamp.append((path, found.st_ino, found.st_mtime_ns, found.st_size))
        return stamp


def with_working_rulebook(snapshot: DesignSnapshot, text: str) -> DesignSnapshot:
    """New rules are tried out first, so that an endless loop is refused as it is written."""
    edited = rulebook_edits.with_rulebook(snapshot, text)
    if edited.rules is not snapshot.rules:
        try_out(edited)
    return edited


def try_out(snapshot: DesignSnapshot) -> None:
    """Draw each kind of card, and play and draw the start of a game. Raises RuleError."""
    try:
        with watching_python():
            for sheet in snapshot.schema.card_sheets:
                snapshot.rules.card_face(snapshot.cards_for_rules[sheet][0])
            if legality.problems_of(snapshot):
                return
            game, dice = referee.new_game(snapshot, 0), Dice(0)
            referee.start(game)
            for _ in range(_MOVES_TRIED):
                if game.over:
                    break
                moves = referee.legal_moves(game)
                referee.apply(game, moves[dice.below(len(moves))])
            game.score(game.player)
            View(game, 0).board()
    except (Exception, Stuck) as error:
        raise RuleError.caused_by(error) from error


def _poll() -> None:
    """A design that no widget shows catches up when it is next used."""
    while True:
        time.sleep(_POLL_SECONDS)
        with _lock:
            if not _followers:
                _polling.clear()
                return
            watched = [follower for follower in _followers if follower.history.is_watched]
        while watched:
            try:
                watched.pop().glance()
            except Exception:  # this one thread follows every design
                logging.getLogger("workbench").exception("A design could not be reloaded")
