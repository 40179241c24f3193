"""Play a few games on both lanes, so that `auto` never uses machine code that disagrees with Python."""

import logging
import re
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from workbench.compiler import cache
from workbench.designs.errors import RuleError
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent
from workbench.simulation import plain
from workbench.simulation.batch import Batch, Job

if TYPE_CHECKING:
    from workbench.compiler.machine import Code

_MOST_GAMES = 20
_MOVE_BUDGET = 1000
_LOOKAHEAD_MOVE_BUDGET = 12
"""For a bot that rates its moves, as each of its decisions plays many more."""
_MOST_EFFORT = 4


class CrossCheck:
    """The verdicts on one version of the rules. Each bot is checked once, and one mismatch fails them all."""

    def __init__(self, rules_hash: str, bots: Sequence[Agent]) -> None:
        self._rules_hash = rules_hash
        self._functions = [bot.function for bot in bots]
        self._opponent = next((bot for bot in bots if bot.name == "random"), None)
        self._passed: set[str] = set()
        self._running = threading.Lock()
        self.problem = (cache.read(self._mismatch_key) or b"").decode()
        """Why the machine code must not be used, or empty."""

    @property
    def _mismatch_key(self) -> str:
        return f"lanes differ\n{self._rules_hash}"

    def has_passed(self, code: "Code", snapshot: DesignSnapshot, seated: Sequence[Agent]) -> bool:
        """Never waits. Bots that have no verdict yet are checked in the background, on `snapshot`."""
        if self.problem:
            return False
        # A bot that looks ahead plays only a few moves here, so random play covers the rest of the rules.
        extra = [self._opponent] if self._opponent and any(bot.rate for bot in seated) else []
        by_key = {self._pass_key(code, bot): bot for bot in [*extra, *seated]}
        self._passed.update([key for key in by_key if key not in self._passed and cache.read(key)])
        unchecked = {key: bot for key, bot in by_key.items() if key not in self._passed}
        if unchecked and self._running.acquire(blocking=False):
            arguments = (code, snapshot, unchecked)
            threading.Thread(target=self._check, args=arguments, name="cross-check", daemon=True).start()
        return not unchecked

    def _pass_key(self, code: "Code", bot: Agent) -> str:
        number, entries = self._functions.index(bot.function), code.translation.entries
        return f"lanes agree\n{self._rules_hash}\n{entries}\n{number}"

    def _check(self, code: "Code", snapshot: DesignSnapshot, unchecked: dict[str, Agent]) -> None:
        try:
            for key, bot in unchecked.items():
                if key not in self._passed and not self.problem:
                    self._check_bot(code, snapshot, bot, key)
        except Exception as error:
            logging.getLogger("workbench").debug("The cross-check failed", exc_info=error)
            self.problem = (
                f"the compiled rules could not be checked against Python ({type(error).__name__}). "
                "The results are not affected."
            )
        finally:
            self._running.release()

    def _check_bot(self, code: "Code", snapshot: DesignSnapshot, bot: Agent, key: str) -> None:
        bot = bot._replace(effort=min(bot.effort, _MOST_EFFORT))
        bot = bot._replace(name=re.sub(r"^search(:\d+)?(?!\w)", f"search:{bot.effort}", bot.name))
        others = self._opponent if bot.rate and self._opponent else bot
        job = Job(snapshot, (bot, *[others] * (snapshot.seats - 1)), trace=True)
        try:
            difference = _find_difference(code, job, _LOOKAHEAD_MOVE_BUDGET if bot.rate else _MOVE_BUDGET)
        except RuleError:
            self._passed.add(key)  # too little evidence to store
            return
        if difference is None:
            cache.write(key, b"passed")
            self._passed.add(key)
        else:
            problem = _describe(*difference, snapshot)
            cache.write(self._mismatch_key, problem.encode())
            self.problem = problem


def _find_difference(code: "Code", job: Job, moves: int) -> tuple[Job, int] | None:
    """The job and number of the first game that differs, within about `moves` moves of plain Python.

    Raises RuleError if a game fails on both lanes, or needs Python.
    """
    from workbench.simulation import compiled

    for number in range(_MOST_GAMES):
        try:
            fast = compiled.play_batch(code, job, number, 1)
            if fast.moves[0] > moves:
                if number:
                    break
                job = _with_round_limit(job, max(1, int(fast.rounds[0]) * moves // int(fast.moves[0])))
                fast = compiled.play_batch(code, job, number, 1)
        except RuleError as error:
            if error.needs_python:
                raise
            plain.play_batch(job, number, 1)
            return job, number
        try:
            slow = plain.play_batch(job, number, 1)
        except RuleError:
            return job, number
        if first_difference(fast, slow) is not None:
            return job, number
        moves -= int(fast.moves[0])
    return None


def first_difference(one: Batch, other: Batch) -> int | None:
    """The index of the first game that differs. It is 0 if only the event counts do, as they are totals."""
    columns = ("winners", "rounds", "moves", "trace_hashes", "payoffs")
    for at in range(len(one)):
        if not all(
            np.array_equal(getattr(one, name)[at], getattr(other, name)[at], equal_nan=True)
            for name in columns
        ):
            return at
    same_events = (
        one.events.keys() == other.events.keys()
        and one.totals == other.totals
        and all(np.array_equal(counts, other.events[name]) for name, counts in one.events.items())
    )
    return None if same_events else 0


def _with_round_limit(job: Job, rounds: int) -> Job:
    settings = {**job.snapshot.settings, "round_limit": rounds}
    return replace(job, snapshot=replace(job.snapshot, settings=settings))


def _describe(job: Job, number: int, original: DesignSnapshot) -> str:
    rounds = job.snapshot.settings["round_limit"]
    change = "" if rounds == original.settings["round_limit"] else f".change({{'round_limit': {rounds}}})"
    replay = f"design{change}.play(seed={job.seed_of(number)}, bots={[bot.name for bot in job.bots]})"
    return (
        "the compiled rules played a game differently from Python. That is a bug in the workbench's "
        f"compiler, and these results are not affected. See Python's game with {replay}."
    )
