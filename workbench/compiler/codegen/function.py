"""One function's assembly while it is being written, with its variables."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, NoReturn

from workbench.compiler import registers
from workbench.compiler.codegen.program import Program
from workbench.compiler.diagnostics import STOPPED, Place, Site, Unsupported
from workbench.compiler.source import Routine
from workbench.compiler.types import BOOL, INT, NONE, Known, Type

RARELY = "!prof !1"


class Value(NamedTuple):
    type: Type
    words: tuple[str, ...] = ()

    @property
    def word(self) -> str:
        return self.words[0]

    @property
    def literal(self) -> int | None:
        """Its one word, if that is known already."""
        return int(self.word) if len(self.words) == 1 and self.word[0] not in "%p" else None


NOTHING = Value(NONE)


def number(word: int | str) -> Value:
    return Value(INT, (str(word),))


def boolean(truth: object) -> Value:
    return Value(BOOL, ("1" if truth else "0",))


Variable = tuple[Hashable, str]
Variables = dict[Variable, Value]


@dataclass(eq=False)
class Block:
    label: str
    lines: list[str] = field(default_factory=list)
    closed: bool = False


class Edge(NamedTuple):
    """A way through the code that is waiting to be continued."""

    block: Block
    variables: Variables


class Unreachable(Exception):
    """The code being translated can never run."""


@dataclass(eq=False)
class Scope:
    """A function, or a comprehension, generator or library function that was copied into one."""

    id: Hashable
    routine: Routine
    names: frozenset[str]
    caller: Scope | None = None
    outer: Scope | None = None
    """Whose variables a comprehension can see."""
    line: int = 0
    loops: list[tuple[list[Edge], list[Edge]]] = field(default_factory=list)
    """The breaks and continues of each open loop."""
    on_return: Callable[[Value], None] | None = None
    on_yield: Callable[[Value], None] | None = None


class Translator(NamedTuple):
    """The recursive steps of translation. Lower modules reach them through a Function, not by import."""

    evaluate: Callable[[Function, ast.expr], Value]
    assign: Callable[[Function, ast.expr, Value], None]
    body: Callable[[Function], None]
    call: Callable[[Function, Value, list[Value], dict[str, Value]], Value]
    convert: Callable[[Function, Value, Type], Value]


class Function:
    scope: Scope

    def __init__(self, program: Program, translator: Translator, key: Hashable) -> None:
        self.program = program
        self.translator = translator
        self.layouts = program.layouts
        self.path = program.number_path(None, key)
        """Which copy of which source is being translated. Facts are filed under it."""
        self.root = self.path
        self.blocks = [Block("start")]
        self.block: Block | None = self.blocks[0]
        self.variables: Variables = {}
        self.catchers: list[list[Edge]] = []
        self.notes: list[Unsupported] = []
        self.reuses_bits = True
        self._count = 0
        self._bits: dict[str, str] = {"0": "false", "1": "true"}
        self._exits: dict[str, str] = {}

    @property
    def routine(self) -> Routine:
        return self.scope.routine

    # Recursive steps

    def evaluate(self, node: ast.expr) -> Value:
        return self.translator.evaluate(self, node)

    def convert(self, value: Value, target: Type) -> Value:
        return self.translator.convert(self, value, target)

    def call(self, callee: Value, arguments: list[Value], named: dict[str, Value]) -> Value:
        return self.translator.call(self, callee, arguments, named)

    def call_python(self, python: object, *arguments: Value) -> Value:
        """Translate a call of a Python function, usually one of the runtime."""
        with self.within(self.scope, Known(python)):
            return self.call(Value(Known(python)), list(arguments), {})

    # Instructions

    def fresh(self) -> str:
        self._count += 1
        return f"%t{self._count}"

    def do(self, instruction: str) -> None:
        if self.block is None:
            raise Unreachable
        self.block.lines.append(instruction)

    def get(self, instruction: str) -> str:
        name = self.fresh()
        self.do(f"{name} = {instruction}")
        return name

    def bit(self, word: str) -> str:
        """Whether a word is not 0."""
        return self._bits.get(word) or self.get(f"icmp ne i64 {word}, 0")

    def from_bit(self, bit: str) -> Value:
        word = self.get(f"zext i1 {bit} to i64")
        if self.reuses_bits:
            self._bits[word] = bit
        return Value(BOOL, (word,))

    # Memory

    def pointer(self, base: str | None, offset: int | str) -> str:
        """A base of None is the start of the machine's memory."""
        start = "%machine" if base is None else self.get(f"inttoptr i64 {base} to ptr")
        return self.get(f"getelementptr i64, ptr {start}, i64 {offset}") if offset else start

    def load(self, pointer: str, count: int, tag: str) -> tuple[str, ...]:
        mark = self.program.tag(tag)
        return tuple(self.get(f"load i64, ptr {self._after(pointer, at)}{mark}") for at in range(count))

    def store(self, pointer: str, words: Iterable[str], tag: str) -> None:
        for at, word in enumerate(words):
            self.do(f"store i64 {word}, ptr {self._after(pointer, at)}{self.program.tag(tag)}")

    def _after(self, pointer: str, words: int) -> str:
        return self.get(f"getelementptr i64, ptr {pointer}, i64 {words}") if words else pointer

    def register(self, index: int) -> str:
        shared = "volatile " * (index == registers.STOP)
        return self.get(f"load {shared}i64, ptr {self.pointer(None, index)}{self.program.tag(f'r{index}')}")

    def set_register(self, index: int, word: object) -> None:
        shared = "volatile " * (index == registers.PULSE)
        self.do(f"store {shared}i64 {word}, ptr {self.pointer(None, index)}{self.program.tag(f'r{index}')}")

    # Branches

    def new_block(self) -> Block:
        self.blocks.append(Block(f"b{len(self.blocks)}"))
        return self.blocks[-1]

    def close(self, instruction: str) -> None:
        self.do(instruction)
        assert self.block is not None
        self.block.closed, self.block = True, None

    def leave(self) -> list[Edge]:
        edges, self.block = [Edge(self.block, self.variables)] if self.block else [], None
        return edges

    def enter(self, edge: Edge) -> None:
        self.block, self.variables = edge

    def fork(self, bit: str, weights: str = "") -> tuple[list[Edge], list[Edge]]:
        """The ways on if `bit` is true, and if it is false."""
        if bit in ("true", "false"):
            return (self.leave(), []) if bit == "true" else ([], self.leave())
        yes, no = self.new_block(), self.new_block()
        self.close(f"br i1 {bit}, label %{yes.label}, label %{no.label}{weights and ', '}{weights}")
        return [Edge(yes, self.variables.copy())], [Edge(no, self.variables)]

    def switch(self, word: str, groups: list[list[int]]) -> list[Edge]:
        """One way on for each group of values. The last also takes all other values."""
        blocks = [self.new_block() for _ in groups]
        cases = [
            f"i64 {value}, label %{block.label}"
            for values, block in zip(groups, blocks, strict=True)
            for value in values
        ]
        self.close(f"switch i64 {word}, label %{blocks[-1].label} [{' '.join(cases)}]")
        return [Edge(block, self.variables.copy()) for block in blocks]

    # Failures

    def place(self) -> Place:
        scope: Scope | None = self.scope
        while scope is not None and not scope.routine.by_designer:
            scope = scope.caller
        return Place() if scope is None else Place(scope.routine.file, scope.line, scope.routine.name)

    def fail(self, problem: str) -> NoReturn:
        self.close(f"br label %{self._exit('fail', problem)}")
        raise Unreachable

    def fail_if(self, bit: str, problem: str) -> None:
        self._branch_off(bit, self._exit("fail", problem))

    def check_stop(self) -> None:
        self.fail_if(self.bit(self.register(registers.STOP)), STOPPED)

    def unwind_if(self, bit: str) -> None:
        """Pass on a failure or the end of the game, after a call."""
        if self.catchers:
            raised, (fine,) = self.fork(bit, RARELY)
            self.catchers[-1] += raised
            self.enter(fine)
        else:
            self._branch_off(bit, self._exit("blame", "") if self.place().line else "raised")

    def unwind(self) -> None:
        if self.catchers:
            self.catchers[-1] += self.leave()
        else:
            self.close("br label %raised")

    def _branch_off(self, bit: str, label: str) -> None:
        onward = self.new_block()
        self.close(f"br i1 {bit}, label %{label}, label %{onward.label}, {RARELY}")
        self.block = onward

    def _exit(self, action: str, problem: str) -> str:
        line = (
            f"call fastcc void @{action}(ptr %machine, i64 {self.program.site(Site(problem, self.place()))})"
        )
        if line not in self._exits:
            block = self.new_block()
            block.lines, block.closed = [line, "br label %raised"], True
            self._exits[line] = block.label
        return self._exits[line]

    # Scopes

    @contextmanager
    def within(self, scope: Scope, step: Hashable = None) -> Iterator[None]:
        """`step` tells this copy of some source from the others."""
        before = self.scope, self.path
        self.scope = scope
        if step is not None:
            self.path = self.program.number_path(self.path, step)
        try:
            yield
        finally:
            self.scope, self.path = before

    def attempt(self, translate: Callable[[], object]) -> None:
        """Translate one way through the code. If it fails, the others may still teach something."""
        try:
            translate()
        except Unreachable:
            pass
        except Unsupported as note:
            self.note(note)
            self.block = None

    def note(self, note: Unsupported) -> None:
        places = [note.place, *(function.place() for function in reversed(self.program.stack))]
        note.place = next((place for place in places if place.line), Place())
        note.callers = tuple(function.routine.function for function in self.program.stack)
        self.notes.append(note)

    def text(self) -> str:
        return "\n".join(
            f"{block.label}:\n  "
            + "\n  ".join(block.lines if block.closed else [*block.lines, self._fallthrough()])
            for block in self.blocks
        )

    def _fallthrough(self) -> str:
        site = self.program.site(Site("The compiled rules went astray. Use the plain engine.", Place()))
        return f"call fastcc void @fail(ptr %machine, i64 {site})\n  br label %raised"
