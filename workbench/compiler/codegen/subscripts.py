"""`things[index]` and `things[start:stop]`: reading, setting and deleting."""

import ast
from enum import EnumType
from functools import partial

from workbench.compiler.codegen import collections, flow, iteration, special, values
from workbench.compiler.codegen.function import NOTHING, Function, Value, number
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.registers import LENGTH
from workbench.compiler.runtime import builtins, lists
from workbench.compiler.types import (
    INT,
    NONE,
    NUMBERS,
    Items,
    Known,
    Parts,
    is_tuple,
    python_class,
)


def index_of(function: Function, node: ast.expr) -> Value:
    """A slice is a tuple of its three parts."""
    if not isinstance(node, ast.Slice):
        return function.evaluate(node)
    parts = [function.evaluate(part) if part else NOTHING for part in (node.lower, node.upper, node.step)]
    return values.tuple_of(parts, slice)


def unpacking(count: int, star: int | None) -> list[Value]:
    """The index of each of `count` targets. The one at `star` takes a slice."""
    indexes = [number(at if star is None or at < star else at - count) for at in range(count)]
    if star is not None:
        after = count - 1 - star
        indexes[star] = values.tuple_of([number(star), number(-after) if after else NOTHING, NOTHING], slice)
    return indexes


def read(function: Function, things: Value, index: Value) -> Value:
    def read_one(one: Value) -> Value:
        one = values.unwrapped(function, one)
        kind, sliced = one.type, python_class(index.type) is slice
        if found := special.call(function, one, "__getitem__", index):
            return found
        if isinstance(kind, Known) and isinstance(kind.value, EnumType):
            return function.call_python(builtins.member_with_name, one, index)
        if isinstance(kind, Parts) and is_tuple(kind):
            parts = values.parts_of(function, one)
            bounds = values.parts_of(function, index) if sliced else []
            known = all(
                part.type is NONE or (part.type is INT and part.literal is not None) for part in bounds
            )
            if sliced and known and bounds[2].literal != 0:
                return values.tuple_of(parts[slice(*(part.literal for part in bounds))])
            if index.type is INT and index.literal is not None and -len(parts) <= index.literal < len(parts):
                return parts[index.literal]
            one = iteration.as_items(function, one)
        _check_is_a_sequence(function, one)
        if sliced:
            return function.call_python(lists.sliced, one, *values.parts_of(function, index))
        return collections.load(function, one, _position(function, one, index))

    return flow.split(function, things, read_one)


def write(function: Function, things: Value, index: Value, value: Value | None) -> None:
    """A value of None deletes."""

    def write_one(one: Value) -> Value:
        given = [] if value is None else [value]
        if special.call(function, one, "__setitem__" if given else "__delitem__", index, *given):
            return NOTHING
        if is_tuple(one.type) or python_class(one.type) in (str, range):
            function.fail(f"TypeError: {one.type} cannot be changed")
        _check_is_a_sequence(function, one)
        if python_class(index.type) is slice:
            change = lists.set_slice if given else lists.delete_slice
            function.call_python(change, one, *values.parts_of(function, index), *given)
        elif value is None:
            function.call_python(lists.List.pop, one, index)
        else:
            collections.store(function, one, _position(function, one, index), value)
        return NOTHING

    flow.split(function, things, write_one)


def _check_is_a_sequence(function: Function, things: Value) -> None:
    if things.type is NONE or things.type in NUMBERS:
        function.fail(f"TypeError: '{python_class(things.type).__name__}' object is not subscriptable")
    if not (isinstance(things.type, Items) and things.type.kind in (list, tuple)):
        raise Unsupported(f"[...] is used on {things.type}", "Use it on a list, a tuple or a dict")


def _position(function: Function, items: Value, index: Value) -> str:
    whole = flow.split(function, index, partial(values.whole, function))
    length = collections.header(function, items, LENGTH)
    return collections.checked_index(function, length, whole, python_class(items.type).__name__)
