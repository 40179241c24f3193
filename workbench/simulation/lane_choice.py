"""Decide when a run compiles its rules, and when it may switch to the machine code."""

import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from workbench.designs.errors import RuleError, quoted
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent
from workbench.simulation.compilations import PLAIN_BECAUSE, POLL_SECONDS, QUICK, TOOLS, compilation_of

if TYPE_CHECKING:
    from workbench.compiler.machine import Code

_WORTH_COMPILING_SECONDS = 0.3


class LaneChoice:
    """For one design and its seated bots. Code that is in the cache starts loading at once.

    With `checked`, the code is used only after it has passed the cross-check against Python.
    With `play_only`, the caller only plays whole games, so a smaller compilation may serve.
    Training and solving need one `for_tools`.
    """

    def __init__(
        self,
        snapshot: DesignSnapshot,
        bots: Sequence[Agent],
        *,
        checked: bool,
        play_only: bool = False,
        for_tools: bool = False,
    ) -> None:
        self._snapshot, self._bots = snapshot, bots
        self._compilation = full = compilation_of(snapshot.rules, bots)
        self._cross_check = full.cross_check if checked else None
        self._trusted = not checked
        self._limit = ""
        if for_tools:
            self._compilation = full.variant(TOOLS if any(bot.rate for bot in bots) else QUICK)
        elif play_only and not any(bot.rate for bot in bots) and not full.is_optimised:
            quick = full.variant(QUICK)
            self._compilation = quick if quick.is_at_hand or not full.is_at_hand else full
        if self._compilation.is_at_hand:
            self.start()

    @property
    def note(self) -> str:
        """Why the games stay on the plain lane, once that is known."""
        if self._limit:
            return PLAIN_BECAUSE + self._limit
        if self._cross_check and self._cross_check.problem:
            return PLAIN_BECAUSE + self._cross_check.problem
        return self._compilation.note_for(self._bots)

    def code(self) -> "Code | None":
        """The machine code, if it may be used now."""
        code = self._compilation.code_for(self._bots)
        if code is not None and self._cross_check is not None:
            self._trusted = self._trusted or self._cross_check.has_passed(code, self._snapshot, self._bots)
        return code if self._trusted and not self._limit else None

    def can_compile(self, bot: Agent) -> bool:
        return not self._compilation.note_for([bot])

    def give_up(self, limit: RuleError) -> None:
        """A game met something that only Python can do."""
        self._limit = "\n".join([limit.problem, *quoted(limit.file, limit.line, limit.function)])

    def start(self) -> None:
        if not self.note:
            self._compilation.start()

    def start_if_worthwhile(self, seconds_in_python: float) -> None:
        if seconds_in_python > _WORTH_COMPILING_SECONDS:
            self.start()

    def wait(self, cancelled: Callable[[], bool], *, optimised: bool = False) -> None:
        """Until there is code to use, or a note that says why not."""
        self.start()
        while (code := self.code()) is None and not self.note and not cancelled():
            time.sleep(POLL_SECONDS)
        if code is not None and optimised:
            code.wait_until_optimised(cancelled)
