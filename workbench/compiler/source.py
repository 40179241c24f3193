"""The syntax tree of a function, from a file or from a notebook cell."""

from __future__ import annotations

import ast
import linecache
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from types import CodeType, FunctionType

from workbench.compiler import captures
from workbench.compiler.cache import COMPILED_PACKAGES
from workbench.compiler.diagnostics import Unsupported
from workbench.designs.errors import is_designers
from workbench.designs.modules import SOURCE_NAME
from workbench.kit import dice

Definition = ast.FunctionDef | ast.Lambda | ast.GeneratorExp
_RUNTIME = "workbench.compiler.runtime"


@dataclass(eq=False)
class Routine:
    """A function, or a lambda, local function or generator expression inside one."""

    node: Definition
    function: FunctionType
    nested: bool = False
    _children: dict[Definition, Routine] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return getattr(self.node, "name", self.function.__name__)

    @property
    def file(self) -> str:
        return self.function.__code__.co_filename

    @cached_property
    def by_designer(self) -> bool:
        return is_designers(self.file)

    @cached_property
    def wraps_around(self) -> bool:
        """Whether its arithmetic is on unsigned words, with no check for overflow."""
        return self.function.__module__ == dice.__name__ or "WORD_ARITHMETIC" in self.function.__globals__

    @property
    def in_runtime(self) -> bool:
        return self.function.__module__.startswith(_RUNTIME)

    @cached_property
    def inlined(self) -> bool:
        """Runtime functions are copied into each caller, so that lists made there get their own types."""
        is_shared = hasattr(self.function, "is_shared")
        return hasattr(self.function, "is_inlined") or (self.in_runtime and not is_shared)

    @cached_property
    def is_generator(self) -> bool:
        return captures.is_generator(self.node)

    @cached_property
    def variables(self) -> frozenset[str]:
        return frozenset() if isinstance(self.node, ast.GeneratorExp) else captures.local_names(self.node)

    @cached_property
    def outer_names(self) -> tuple[str, ...]:
        """The names that it may take from the function around it."""
        return tuple(sorted(captures.free_names(self.node) - {getattr(self.node, "name", "")}))

    def child(self, node: Definition) -> Routine:
        return self._children.setdefault(node, Routine(node, self.function, nested=True))


def can_compile(function: FunctionType) -> bool:
    """Only code that the fingerprint covers, since an edit to any other would leave stale code in the cache."""
    packages = tuple(f"workbench.{package}." for package in COMPILED_PACKAGES)
    return is_designers(function.__code__.co_filename) or f"{function.__module__}.".startswith(packages)


def read_routine(function: FunctionType) -> Routine:
    code = function.__code__
    text = function.__globals__.get(SOURCE_NAME) or "".join(
        linecache.getlines(code.co_filename, function.__globals__)
    )
    try:
        nodes = _definitions(text).get((code.co_name, code.co_firstlineno), [])
    except SyntaxError:
        nodes = []
    # A notebook cell cannot change, but a module's file may have since it was imported.
    if nodes and SOURCE_NAME not in function.__globals__ and Path(code.co_filename).is_file():
        nodes = nodes if not is_designers(code.co_filename) or _schema(code) in _schemas(text) else []
    if len(nodes) > 1:
        nodes = [node for node in nodes if _is_compiled_from(code, node)][-1:]
    if len(nodes) != 1:
        raise Unsupported(
            f"the source of {function.__name__} cannot be found as it was when it ran",
            "Define it with def in a file or a notebook cell, and run that again",
        )
    return Routine(nodes[0], function)


def _is_compiled_from(code: CodeType, node: Definition) -> bool:
    """Tells apart lambdas on one line. It holds for those around the right one too, which come earlier."""
    body = node.body if isinstance(node, ast.Lambda) else node
    spans = [((line, start), (last, end)) for line, last, start, end in code.co_positions() if end]
    return bool(spans) and all(
        (body.lineno, body.col_offset) <= start and end <= (body.end_lineno, body.end_col_offset)
        for start, end in spans
    )


@lru_cache(maxsize=64)
def _definitions(text: str) -> dict[tuple[str, int], list[Definition]]:
    found: dict[tuple[str, int], list[Definition]] = {}
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.FunctionDef):
            first = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
            found.setdefault((node.name, first), []).append(node)
        elif isinstance(node, ast.Lambda):
            found.setdefault(("<lambda>", node.lineno), []).append(node)
    return found


@lru_cache(maxsize=64)
def _schemas(text: str) -> set[object]:
    waiting = [compile(text, "<rules>", "exec", dont_inherit=True)]
    for code in waiting:
        waiting += [part for part in code.co_consts if isinstance(part, CodeType)]
    return set(map(_schema, waiting))


def _schema(code: CodeType) -> object:
    constants = tuple(_schema(part) if isinstance(part, CodeType) else part for part in code.co_consts)
    return code.co_firstlineno, code.co_code, code.co_names, constants
