"""Compiling in the background, once for each version of the rules."""

import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from workbench.compiler import cache, translation
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.fingerprint import Fingerprint
from workbench.compiler.jit_check import jit_works
from workbench.compiler.layouts import Layouts
from workbench.engine.agents import Agent
from workbench.engine.watchdog import never
from workbench.kit import Game

if TYPE_CHECKING:
    from workbench.compiler.machine import Code

_REMEMBERED = 32
_WORTH_COMPILING_SECONDS = 0.3
_POLL_SECONDS = 0.02


class Compilation:
    """A game with a set of bots. Nothing happens until `start`."""

    def __init__(self, rules: type[Game], bots: tuple[Agent, ...], fingerprint: Fingerprint) -> None:
        self._rules, self._bots, self._fingerprint = rules, bots, fingerprint
        self._thread = threading.Thread(target=self._compile, name="compiler", daemon=True)
        self._started = threading.Lock()
        self._translation: translation.Translation | None = None
        self._code: Code | None = None
        self._problem = ""

    def start(self) -> None:
        if self._started.acquire(blocking=False):
            self._thread.start()

    def start_if_cached(self) -> None:
        if not self._started.locked() and cache.read(self._fingerprint.hash) is not None:
            self.start()

    def start_if_worthwhile(self, seconds_in_python: float) -> None:
        if seconds_in_python > _WORTH_COMPILING_SECONDS:
            self.start()

    def wait(self, cancelled: Callable[[], bool] = never) -> None:
        self.start()
        while self._code is None and not self._problem and not cancelled():
            time.sleep(_POLL_SECONDS)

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
        return problem and f"This runs as plain Python, which is much slower, because {problem}"

    def _compile(self) -> None:
        try:
            if not jit_works():
                self._problem = (
                    "machine code failed a trial on this computer. The results are not affected. "
                    "Reinstalling llvmlite may cure it."
                )
                return
            from workbench.compiler.machine import Code  # LLVM loads here, off the caller's time

            self._translation = self._translate()
            self._code = Code(self._translation, [bot.function for bot in self._bots])
        except Unsupported as unsupported:
            self._problem = str(unsupported.note)
        except Exception as error:
            logging.getLogger("workbench").debug("The compiler failed", exc_info=error)
            self._problem = (
                f"the compiler failed on these rules ({type(error).__name__}). The results are not affected."
            )

    def _translate(self) -> translation.Translation:
        from workbench.compiler.runtime.event_counter import EventCounter

        layouts = Layouts(self._rules, EventCounter)
        if (stored := cache.read(self._fingerprint.hash)) is not None:
            return translation.decode(stored, self._fingerprint, layouts)
        from workbench.compiler.codegen.module import translate

        translated = translate(layouts, self._bots)
        # A notebook may have rebound something meanwhile.
        if _fingerprint_of(self._rules, self._bots).hash != self._fingerprint.hash:
            with _lock:
                _compilations.pop(_key_of(self._rules, self._bots, self._fingerprint), None)
            raise Unsupported("the rules changed while they were being compiled", "Run it again")
        if (encoded := translation.encode(translated, self._fingerprint)) is not None:
            cache.write(self._fingerprint.hash, encoded)
        return translated


_compilations: OrderedDict[object, Compilation] = OrderedDict()
_lock = threading.Lock()


def compilation_of(rules: type[Game], seated: Sequence[Agent]) -> Compilation:
    by_function = {bot.function: bot for bot in [*seated[0].compiled_with, *seated]}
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
