"""A whole translation: what has been learnt so far, and the functions of the current pass."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any, Protocol

from workbench.compiler.codegen import refusals
from workbench.compiler.diagnostics import Place, Site, Unsupported
from workbench.compiler.layouts import Layouts, Word
from workbench.compiler.source import Routine, can_compile, read_routine
from workbench.compiler.types import NEVER, Bound, Items, OneOf, Parts, Type, join

MISSING = object()
_DEEPEST_TYPE = 14


class Caller(Protocol):
    """A function whose translation is under way."""

    @property
    def routine(self) -> Routine: ...

    def place(self) -> Place: ...


@dataclass
class Instance:
    """A function translated for one set of argument types."""

    key: Hashable
    name: str
    assembly: str = ""
    notes: list[Unsupported] = field(default_factory=list)


class Program:
    """Facts only ever widen. A pass that learns none has used the final types throughout."""

    def __init__(self, layouts: Layouts, bots: list[Any]) -> None:
        self.layouts = layouts
        self.bots = bots
        self.facts_learnt = 0
        self.events: dict[str, str] = {}
        self.texts: dict[str, str] = {}
        """The text behind each constant's hash."""
        self.ordinary: set[type] = set()
        """The enums and tuples that have no special methods to trip over."""
        self._types: dict[Hashable, Type] = {}
        self._sets: dict[Hashable, dict[Any, None]] = {}
        self._paths: dict[tuple[int | None, Hashable], int] = {}
        self._routines: dict[FunctionType, Routine] = {}
        self.begin_pass()

    def begin_pass(self) -> None:
        self.layouts.fit_moves()
        self.instances: dict[Hashable, Instance] = {}
        self.stack: list[Caller] = []
        self.sites: dict[Site, int] = {}
        self.tables: dict[str, str] = {}
        self.uses_vectors = False
        self.tags: dict[str, int] = {}
        self.packed: dict[int, tuple[object, Type, tuple[str, ...]]] = {}
        """Constant collections by their id, as packing a long one takes time."""
        self.type_changes: set[tuple[type, type]] = set()

    def number_path(self, path: int | None, step: Hashable) -> int:
        return self._paths.setdefault((path, step), len(self._paths))

    def learnt(self, key: Hashable) -> Type:
        return self._types.get(key, NEVER)

    def widen(self, key: Hashable, kind: Type) -> Type:
        before = self.learnt(key)
        after = join(before, kind)
        if after is not before and _depth(after) > _DEEPEST_TYPE:
            raise Unsupported(
                "a value is put inside itself, such as a generator that reads the variable that holds it",
                "Give each a variable of its own, or make it a list",
            )
        self._types[key] = after
        self.facts_learnt += after != before
        return after

    def members(self, key: Hashable) -> dict[Any, None]:
        return self._sets.get(key, {})

    def include(self, key: Hashable, member: Hashable) -> None:
        if member not in self.members(key):
            self._sets.setdefault(key, {})[member] = None
            self.facts_learnt += 1

    def class_number(self, cls: type) -> int:
        if cls not in self.layouts.classes:
            self.layouts.classes.append(cls)
            self.facts_learnt += 1
        return self.layouts.number_of(cls)

    def move_kind(self, action: object, parts: Parts) -> tuple[int, Parts]:
        key = (action, len(parts.parts) - 1)
        widest = self.widen(("move", key), parts)
        assert isinstance(widest, Parts)
        self.layouts.moves[key] = widest
        return list(self.layouts.moves).index(key), widest

    def routine(self, function: Any) -> Routine:
        if not (isinstance(function, FunctionType) and can_compile(function)):
            raise refusals.foreign(function)
        if function not in self._routines:
            self._routines[function] = read_routine(function)
        return self._routines[function]

    def site(self, site: Site) -> int:
        return self.sites.setdefault(site, len(self.sites) + 1)

    def table(self, words: list[Word]) -> str:
        """The address of constant words."""
        contents = f"[{len(words)} x i64] [{', '.join(f'i64 {word}' for word in words)}]"
        name = self.tables.setdefault(contents, f"@table{len(self.tables)}")
        return f"ptrtoint (ptr {name} to i64)"

    def tag(self, name: str) -> str:
        """Tells LLVM that memory with one tag never overlaps memory with another."""
        return f", !tbaa !{self.tags.setdefault(name, 10 + 2 * len(self.tags))}" if name else ""


def _depth(kind: Type) -> int:
    if isinstance(kind, Items):
        return 1 + _depth(kind.item)
    inner = (
        kind.variants if isinstance(kind, OneOf) else kind.parts if isinstance(kind, Parts | Bound) else ()
    )
    return 1 + max(map(_depth, inner), default=0)
