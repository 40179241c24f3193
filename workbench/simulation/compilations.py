"""Compile each version of the rules once, in the background."""

import gc
import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from workbench.compiler import cache, translation
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.fingerprint import Fingerprint
from workbench.compiler.jit_check import jit_works
from workbench.compiler.layouts import Layouts
from workbench.engine.agents import Agent, Needs
from workbench.engine.watchdog import never
from workbench.kit import Game
from workbench.kit.state import compiled_as
from workbench.simulation.crosscheck import CrossCheck

if TYPE_CHECKING:
    from workbench.compiler.machine import Code

PLAIN_BECAUSE = "This runs as plain Python, which is much slower, because "
POLL_SECONDS = 0.01
_REMEMBERED = 32
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


FULL, QUICK, TOOLS, SOLVER = "full", "quick", "tools", "solver"
"""The variants of a compilation. QUICK leaves out the bots that look ahead, and takes half as long as FULL.

Only FULL rates moves and plays on from a position. QUICK and TOOLS play whole games; they also train if `learned` is
among the bots, and list a game's tree if `solved` is. SOLVER has only CFR.
"""


class Compilation:
    """The rules with a set of bots. Nothing happens until `start`."""

    def __init__(
        self, rules: type[Game], bots: tuple[Agent, ...], fingerprint: Fingerprint, kind: str = FULL
    ) -> None:
        self._rules, self._all_bots, self._fingerprint = rules, bots, fingerprint
        self._kind, self._variants = kind, {kind: self}
        self._bots = tuple(bot for bot in bots if not (kind == QUICK and bot.rate))
        self._cache_key = f"{fingerprint.hash}\n{kind}"
        self._thread = threading.Thread(target=self._compile, name="compiler", daemon=True)
        self._started = threading.Lock()
        self._translation: translation.Translation | None = None
        self._code: Code | None = None
        self._problem = ""

    def variant(self, kind: str) -> "Compilation":
        return self._variants.setdefault(
            kind, Compilation(self._rules, self._all_bots, self._fingerprint, kind)
        )

    @cached_property
    def cross_check(self) -> CrossCheck:
        return CrossCheck(self._fingerprint.hash, self._all_bots)

    @property
    def is_at_hand(self) -> bool:
        """Whether it has been started, or its translation is in the cache."""
        return self._started.locked() or cache.has(self._cache_key)

    @property
    def is_optimised(self) -> bool:
        return self._code is not None and self._code.is_optimised

    def start(self) -> None:
        if self._started.acquire(blocking=False):
            self._thread.start()

    def wait(self, cancelled: Callable[[], bool] = never) -> None:
        """Until the optimised code is loaded, or it is known that there will be none."""
        self.start()
        while self._code is None and not self._problem and not cancelled():
            time.sleep(POLL_SECONDS)
        if self._code is not None:
            self._code.wait_until_optimised(cancelled)

    def code_for(self, bots: Sequence[Agent]) -> "Code | None":
        """The machine code, if it is ready and has these bots in it."""
        return None if self._code is None or self.note_for(bots) else self._code

    def note_for(self, bots: Sequence[Agent]) -> str:
        """Why these bots' games cannot be compiled, as far as is known yet."""
        notes = self._translation.bot_notes if self._translation else {}
        used = [bot.function for bot in bots]
        problem = self._problem or next(
            (str(note) for at, note in notes.items() if self._bots[at].function in used), ""
        )
        return problem and PLAIN_BECAUSE + problem

    def _compile(self) -> None:
        try:
            # `jit_works` tests the JIT in a subprocess, so it can run during the translation.
            trial = threading.Thread(target=jit_works, name="jit trial", daemon=True)
            trial.start()
            self._translation = self._translate()
            trial.join()
            if not jit_works():
                self._problem = (
                    "machine code failed a trial on this computer. The results are not affected. "
                    "Reinstalling llvmlite may fix it."
                )
                return
            from workbench.compiler.machine import Code  # loads LLVM, which must wait for the trial

            self._code = Code(self._translation, [bot.function for bot in self._bots])
        except Unsupported as unsupported:
            self._problem = str(unsupported.note)
        except Exception as error:
            logging.getLogger("workbench").debug("The compiler failed", exc_info=error)
            self._problem = (
                f"the compiler failed on these rules ({type(error).__name__}). The results are not affected."
            )

    def _entries(self) -> tuple[object, ...]:
        from workbench.compiler.runtime import entries

        if self._kind in (FULL, SOLVER):
            return entries.ENTRIES if self._kind == FULL else (entries.minimise_regret,)
        tools = {Needs.NETWORK: entries.train, Needs.INFORMATION_STATES: entries.list_games}
        wanted = (entry for need, entry in tools.items() if any(bot.needs & need for bot in self._bots))
        return entries.play, *wanted

    def _translate(self) -> translation.Translation:
        from workbench.compiler.runtime.event_counter import EventCounter

        layouts = Layouts(self._rules, EventCounter)
        if (stored := cache.read(self._cache_key)) is not None:
            return translation.decode(stored, self._fingerprint, layouts)
        from workbench.compiler.codegen.module import translate

        with _fewer_collections():
            translated = translate(layouts, self._bots, self._entries())
        # A notebook cell may have rebound a name meanwhile.
        if _fingerprint_of(self._rules, self._all_bots).hash != self._fingerprint.hash:
            with _lock:
                _compilations.pop(_key_of(self._rules, self._all_bots, self._fingerprint), None)
            raise Unsupported("the rules changed while they were being compiled", "Run it again")
        if (encoded := translation.encode(translated, self._fingerprint)) is not None:
            cache.write(self._cache_key, encoded)
        return translated


@contextmanager
def _fewer_collections() -> Iterator[None]:
    """Translation makes millions of small objects, and looking for cycles in them takes a tenth of its time."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        if usual[0] != _OBJECTS_BETWEEN_COLLECTIONS:  # otherwise a concurrent translation will restore it
            gc.set_threshold(*usual)


_compilations: OrderedDict[object, Compilation] = OrderedDict()
_lock = threading.Lock()


def compilation_of(rules: type[Game], seated: Sequence[Agent]) -> Compilation:
    """The one compilation that this process keeps for these rules and bots. All rulebooks share one."""
    rules = compiled_as(rules)
    by_function = {
        bot.function: bot for bot in [*(other for bot in seated for other in bot.compiled_with), *seated]
    }
    bots = tuple(by_function.values())
    fingerprint = _fingerprint_of(rules, bots)
    key = _key_of(rules, bots, fingerprint)
    with _lock:
        compilation = _compilations.pop(key, None) or Compilation(rules, bots, fingerprint)
        _compilations[key] = compilation
        if len(_compilations) > _REMEMBERED:
            _compilations.popitem(last=False)
    return compilation


def _fingerprint_of(rules: type[Game], bots: tuple[Agent, ...]) -> Fingerprint:
    return Fingerprint([rules, *(bot.function for bot in bots)])


def _key_of(rules: type[Game], bots: tuple[Agent, ...], fingerprint: Fingerprint) -> object:
    return fingerprint.hash, *fingerprint.classes, rules, *(bot.function for bot in bots)
