"""Run compiled rules: load their code, pack a game into a block of memory, and call an entry point."""

import ctypes
import functools
import logging
import threading
import time
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from workbench.compiler import jit, registers
from workbench.compiler.diagnostics import FULL, PYTHON_ONLY, RULEBOOK_LIMIT, STOPPED, Unsupported
from workbench.compiler.layouts import Packer, Word
from workbench.compiler.registers import WORD
from workbench.compiler.runtime.entries import Request
from workbench.compiler.translation import Translation
from workbench.compiler.types import Items
from workbench.designs.errors import ENDLESS, RuleError
from workbench.engine import watchdog
from workbench.engine.checkpoints import Scratch
from workbench.kit import Game
from workbench.kit.declarations import Declared
from workbench.kit.rulebook.table import RulebookFault
from workbench.kit.state import compiled_as

_FIRST_AREA, _LARGEST_AREA = (8 << 20) // WORD, (128 << 20) // WORD
"""The size of the fixed area, of each half of the heap, and of the area for checkpoints.

It starts small because Windows counts all that is allocated against its limit, used or not.
"""
_ROOM_IN_AN_EMPTY_LIST = 4
_TICKS_BEFORE_OPTIMISING = 4
_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)

_idle: list[NDArray[np.int64]] = []
_idle_lock = threading.Lock()


Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class _NeedsMoreMemory(Exception):
    def __init__(self, area: int) -> None:
        self.area = area


class _NeedsOptimisedCode(Exception):
    pass


class Code:
    """A translation, built and loaded.

    Unless the optimised build is in the cache, it starts as a quick unoptimised one. Once that has run for
    a while, the optimised one is built in the background and replaces it. Both come from the same assembly.
    """

    def __init__(self, translation: Translation, bots: list[object]) -> None:
        self.translation = translation
        self.bots = bots
        """Their functions, in the order in which they were compiled."""
        self.area = _FIRST_AREA
        """The size of memory area that its games have needed so far."""
        self._libraries: list[object] = []  # kept, as a thread may still be running the quick build
        self._optimiser = threading.Thread(target=self._optimise, name="optimiser", daemon=True)
        self._optimising = threading.Lock()
        self._optimiser_done = threading.Event()
        self._ticks = 0
        optimised = jit.cached_code(translation.assembly, optimised=True)
        self._load(optimised or jit.machine_code(translation.assembly, optimised=False))
        self.is_optimised = optimised is not None

    def start_optimising(self) -> None:
        if not self.is_optimised and self._optimising.acquire(blocking=False):
            self._optimiser.start()

    def wait_until_optimised(self, cancelled: Callable[[], bool] = watchdog.never) -> None:
        """Also returns if the build fails, which leaves the quick one in use."""
        self.start_optimising()
        while not (self.is_optimised or cancelled() or self._optimiser_done.wait(0.02)):
            pass

    @property
    def is_final(self) -> bool:
        """Whether no better build is to come."""
        return self.is_optimised or self._optimiser_done.is_set()

    def count_tick(self) -> None:
        """Called whenever the watchdog finds it running, which samples how much it is used."""
        self._ticks += 1
        if self._ticks >= _TICKS_BEFORE_OPTIMISING:
            self.start_optimising()

    def _optimise(self) -> None:
        try:
            self._load(jit.machine_code(self.translation.assembly))
            self.is_optimised = True
        except Exception as error:
            logging.getLogger("workbench").debug("The optimised build failed", exc_info=error)
        finally:
            self._optimiser_done.set()

    def _load(self, machine_code: bytes) -> None:
        library = jit.load(machine_code, list(self.translation.entries))
        self._libraries.append(library)
        self.entries = {name: _ENTRY(library[name]) for name in self.translation.entries}


class Machine(Packer):
    """Cards, settings and requests go in the fixed area, and the rest of a game in the heap.

    An array, NumPy's or Python's, can stand in for a list of numbers, and is then used in place.
    """

    def __init__(self, code: Code, memory: NDArray[np.int64]) -> None:
        super().__init__(code.translation.layouts, self._place)
        self._code, self._memory, self._start = code, memory, memory.ctypes.data
        self._area = len(memory) // 4
        self._ends = {True: registers.GAME + self.layouts.size(self.layouts.rules), False: self._area}
        self.seconds = 0.0
        """Spent in machine code, by the last call."""
        self._fixed = False
        self._packed: dict[int, tuple[Word, object]] = {}
        self._waiting: list[tuple[object, int, bool]] = []

    def run(
        self, entry: Callable[..., None], game: Game, request: Request, cancelled: Callable[[], bool]
    ) -> None:
        """Afterwards `request.done` and its probe's `used` are up to date, even if it failed."""
        self.load(game, request)
        try:
            self.call(entry, request, cancelled)
        finally:
            self._packed.clear()  # or the batch's arrays would wait for Python's collector

    def load(self, game: Game, request: Request) -> None:
        memory = self._memory
        self._packed[id(game)] = (self._address(registers.GAME), game)
        self._waiting.append((game, registers.GAME, False))
        self._fixed = True
        self.record(request)
        while self._waiting:
            self._fill(*self._waiting.pop())
        memory[: registers.GAME] = 0
        for register, index in {
            registers.TOP: self._ends[False],
            registers.BOTTOM: self._area,
            registers.LIMIT: 2 * self._area,
            registers.SPARE: 2 * self._area,
            registers.SHELF: 3 * self._area,
            registers.SHELF_LIMIT: 4 * self._area,
        }.items():
            memory[register] = self._address(index)

    def call(self, entry: Callable[..., None], request: Request, cancelled: Callable[[], bool]) -> None:
        """After `load`. An entry that leaves the game as it found it may be called again."""
        memory, request_address = self._memory, int(self.record(request))

        def stop() -> None:
            memory[registers.STOP] = 1

        def progress() -> int:
            self._code.count_tick()
            return int(memory[registers.PULSE])

        was_final = self._code.is_final
        with watchdog.watching(progress, cancelled, stop):
            started = time.perf_counter()
            failed = self._code.entries[entry.__name__](self._start, request_address)
            self.seconds = time.perf_counter() - started
        request.done = self._read(request, "done")
        if request.probe is not None:
            request.probe.recorder.used = self._read(request.probe.recorder, "used")
        if not failed:
            return
        if cancelled():
            raise watchdog.Cancelled
        fault = self._fault()
        # The quick build has larger stack frames, so it must not decide what is too deep.
        if fault.problem.startswith("RecursionError") and not was_final:
            self._code.wait_until_optimised(cancelled)
            raise watchdog.Cancelled if cancelled() else _NeedsOptimisedCode
        raise fault

    def _read(self, record: object, field: str) -> int:
        start = (int(self._packed[id(record)][0]) - self._start) // WORD
        return int(self._memory[start + self.layouts.slots(type(record))[field].offset])

    def _fault(self) -> RuleError:
        sites = self._code.translation.sites
        fault, blame = (int(self._memory[register]) for register in (registers.FAULT, registers.BLAME))
        problem, place = (
            sites[fault - 1]
            if fault > 0
            else ("A bot ended the game. It may only choose a move.", sites[blame - 1].place)
        )
        if not place.line and blame:
            place = sites[blame - 1].place
        if problem.startswith(RulebookFault.__name__):
            problem = RULEBOOK_LIMIT
        limit = next((text for text in (*PYTHON_ONLY, FULL) if problem.endswith(text)), "")
        if limit == FULL:
            self._ask_for_more()
        error = RuleError(ENDLESS if problem == STOPPED else limit or problem, *place)
        error.is_a_limit, error.needs_python = bool(limit), limit in PYTHON_ONLY
        return error

    def record(self, value: object) -> Word:
        if id(value) not in self._packed:
            cls = compiled_as(type(value))
            if cls not in self.layouts.classes:
                raise Unsupported(f"a {type(value).__name__} is made outside the rules", "Make it in setup()")
            fixed = self._fixed or isinstance(value, Declared | Scratch)
            index = self._reserve(self.layouts.size(cls), fixed)
            self._packed[id(value)] = (self._address(index), value)
            self._waiting.append((value, index, fixed))
        return self._packed[id(value)][0]

    def items(self, value: Any, kind: Items, spare: int = 0) -> Word:
        if id(value) not in self._packed:
            if isinstance(value, array):
                address = self._place([len(value), len(value), value.buffer_info()[0]])
            elif isinstance(value, np.ndarray):
                address = self._place([value.size, value.size, value.ctypes.data])
            else:
                was_fixed = self._fixed
                self._fixed = was_fixed or (
                    isinstance(value, tuple) and all(isinstance(item, Declared) for item in value)
                )
                address = super().items(value, kind, 0 if value else _ROOM_IN_AN_EMPTY_LIST)
                self._fixed = was_fixed
            self._packed[id(value)] = (address, value)
        return self._packed[id(value)][0]

    def _holds(self, kind: Any, value: Any) -> bool:
        return (isinstance(value, np.ndarray | array) and self._fixed) or super()._holds(kind, value)

    def _fill(self, value: object, index: int, fixed: bool) -> None:
        self._fixed, cls = fixed, compiled_as(type(value))
        words: list[Word] = [self.layouts.number_of(cls)]
        for name, (_, kind) in self.layouts.slots(cls).items():
            if kind is not None:
                words += self.words(getattr(value, name), kind)
        self._memory[index : index + len(words)] = words

    def _place(self, words: list[Word]) -> Word:
        index = self._reserve(len(words), self._fixed)
        self._memory[index : index + len(words)] = words
        return self._address(index)

    def _reserve(self, words: int, fixed: bool) -> int:
        index = self._ends[fixed]
        self._ends[fixed] += words
        if self._ends[fixed] > (1 if fixed else 2) * self._area:
            self._ask_for_more()
            raise Unsupported("the design is too large to compile", "Use fewer cards")
        return index

    def _ask_for_more(self) -> None:
        if self._area < _LARGEST_AREA:
            raise _NeedsMoreMemory(4 * self._area)

    def _address(self, index: int) -> int:
        return int(self._start) + index * WORD


@contextmanager
def machine_for(code: Code) -> Iterator[Machine]:
    """Memory is reused, unless a game failed in it: a runaway game may have touched all its pages."""
    with _idle_lock:
        memory = _idle.pop() if _idle else None
    if memory is None or len(memory) < 4 * code.area:
        memory = np.empty(4 * code.area, np.int64)
    try:
        yield Machine(code, memory)
    except watchdog.Cancelled:
        _idle.append(memory)
        raise
    _idle.append(memory)


def retry_with_more_memory(
    task: Callable[Concatenate[Code, Arguments], Result],
) -> Callable[Concatenate[Code, Arguments], Result]:
    """Call `task` again whenever its machine runs out of memory or stack. It must be safe to repeat."""

    @functools.wraps(task)
    def retrying(code: Code, /, *arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        while True:
            try:
                return task(code, *arguments, **options)
            except _NeedsMoreMemory as need:
                code.area = max(code.area, need.area)
            except _NeedsOptimisedCode:
                pass

    return retrying
