"""A compiled set is not in Python's order. These are the uses of a set that its order cannot affect."""

import ast
from dataclasses import replace

from workbench.compiler.codegen import values
from workbench.compiler.codegen.function import Function, Value
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.runtime import sets
from workbench.compiler.types import NEVER, NUMBERS, STR, Bound, Items, Member, Type, inner_types, is_tuple

_HAVE_NO_EFFECT = frozenset(
    [
        "abs",
        "all",
        "any",
        "count",
        "endswith",
        "get",
        "int",
        "len",
        "max",
        "min",
        "round",
        "startswith",
        "sum",
    ]
)


def refusal() -> Unsupported:
    return Unsupported("the order of a set is used, which Python leaves open", "Use sorted(...), or a list")


def is_set(kind: Type) -> bool:
    return isinstance(kind, Items) and kind.kind in (set, frozenset)


def as_list(things: Value) -> Value:
    assert isinstance(things.type, Items)
    return Value(replace(things.type, kind=list), things.words)


def has_no_effects(node: ast.AST) -> bool:
    """Whether a comprehension only computes values, apart from the first thing that it loops over."""
    first = set(ast.walk(node.generators[0].iter))  # type: ignore[attr-defined]
    return not any(
        isinstance(part, ast.NamedExpr)
        or (
            isinstance(part, ast.Call)
            and getattr(part.func, "id", getattr(part.func, "attr", "")) not in _HAVE_NO_EFFECT
        )
        for part in ast.walk(node)
        if part not in first
    )


def unordered(function: Function, things: Value, use: Value) -> Value:
    kind = things.type
    if is_set(kind):
        listed = as_list(things)
    elif (
        isinstance(kind, Bound) and isinstance(kind.routine.node, ast.GeneratorExp) and is_set(kind.parts[-1])
    ):
        if not has_no_effects(kind.routine.node):
            raise refusal()
        *taken, first = values.parts_of(function, things)
        listed = values.bound(kind, [*taken, as_list(first)])
    else:
        return things
    purpose = values.as_python(function, use)
    if purpose == "test":
        return listed
    return function.call_python(sets.addends if purpose == "sum" else sets.sort_keys, listed)


def check_has_no_ties(function: Function, value: Value) -> None:
    """Refuse values that can be level in order and yet differ."""
    for kind in inner_types(value.type):
        if not (kind in (NEVER, STR, *NUMBERS) or isinstance(kind, Member) or is_tuple(kind)):
            raise refusal()


def check_sortable(function: Function, keys: Value) -> None:
    if any(map(is_set, inner_types(keys.type))):
        raise Unsupported(
            "sets are sorted, though `<` only tests for a subset", "Sort with key=len or key=sorted"
        )
