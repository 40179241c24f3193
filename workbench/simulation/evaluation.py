"""Rate a position's moves, or roll it out: in Python at first, and in machine code once that is ready."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from workbench.compiler.diagnostics import Unsupported
from workbench.designs.errors import RuleError
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import referee, rollouts
from workbench.engine.agents import Agent, Rating
from workbench.engine.cloning import Cloner
from workbench.engine.watchdog import Cancelled, never, watching_python
from workbench.kit import Game
from workbench.simulation.lane_choice import LaneChoice

if TYPE_CHECKING:
    from workbench.compiler.machine import Code

Answer = TypeVar("Answer")
Stop = Callable[[], bool]


class Evaluator:
    """Evaluates positions of one design with one set of bots."""

    def __init__(self, snapshot: DesignSnapshot, bots: Sequence[Agent], cancelled: Stop = never) -> None:
        self._bots, self._cancelled = tuple(bots), cancelled
        self._lane = LaneChoice(snapshot, bots, checked=True)
        self._seconds_in_python = 0.0

    def rate(self, game: Game, effort: int) -> list[Rating]:
        """The first bot's ratings, with the game's dice as they are."""
        from workbench.simulation import compiled

        world, bot = Cloner(game).game, self._bots[0]._replace(effort=effort)
        moves = len(referee.legal_moves(world))
        return self._answer(
            lambda: bot.ratings(world), lambda code, stop: compiled.rate(code, world, bot, moves, stop)
        )

    def wins_from(self, game: Game, seats: int, games: int, seed: int) -> list[int]:
        from workbench.simulation import compiled

        world = Cloner(game).game
        return self._answer(
            lambda: rollouts.wins_from(world, seats, self._bots, games, seed),
            lambda code, stop: compiled.wins_from(code, world, seats, self._bots, games, seed, stop),
        )

    def _answer(
        self, in_python: Callable[[], Answer], in_machine_code: Callable[["Code", Stop], Answer]
    ) -> Answer:
        started = time.monotonic()

        def stop() -> bool:
            self._lane.start_if_worthwhile(self._seconds_in_python + time.monotonic() - started)
            return self._cancelled() or self._lane.code() is not None

        try:
            if not stop():
                with suppress(Cancelled), watching_python(stop):
                    return in_python()
        finally:
            self._seconds_in_python += time.monotonic() - started
        code = self._lane.code()
        if code is None or self._cancelled():
            raise Cancelled
        # Ctrl-C cannot reach a thread that is in machine code, so another does the work.
        left = threading.Event()
        with ThreadPoolExecutor(1) as pool, suppress(Unsupported):
            try:
                return pool.submit(in_machine_code, code, lambda: left.is_set() or self._cancelled()).result()
            except RuleError as error:
                if not error.needs_python:
                    raise
                self._lane.give_up(error)
            finally:
                left.set()
        with watching_python(self._cancelled):  # the position cannot be packed, or needs Python
            return in_python()
