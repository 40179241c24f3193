"""`things[index]` and `things[start:stop]`: reading, setting and deleting."""

import ast

from workbench.compiler.codegen import collections, conversions, flow, iteration, values
from workbench.compiler.codegen.function import NOTHING, Function, Value
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.registers import LENGTH
from workbench.compiler.runtime import dicts, lists, ranges
from workbench.compiler.types import INT, LOG_TEXT, NONE, STR, Items, Parts, python_class


def index_of(function: Function, node: ast.expr) -> Value:
    """A slice is a tuple of its three parts."""
    if not isinstance(node, ast.Slice):
        return function.evaluate(node)
    parts = [function.evaluate(part) if part else NOTHING for part in (node.lower, node.upper, node.step)]
    return values.tuple_of(parts, slice)


def read(function: Function, things: Value, index: Value) -> Value:
    def read_one(one: Value) -> Value:
        kind, sliced = one.type, python_class(index.type) is slice
        if isinstance(kind, Parts) and kind.cls is ranges.Span:
            return read(function, function.call_python(list, one), index)
        if isinstance(kind, Parts):
            parts = values.parts_of(function, one)
            if sliced and all(
                part.type is NONE or part.literal is not None for part in values.parts_of(function, index)
            ):
                return values.tuple_of(
                    parts[slice(*(part.literal for part in values.parts_of(function, index)))]
                )
            if index.type is INT and index.literal is not None and -len(parts) <= index.literal < len(parts):
                return parts[index.literal]
            one = iteration.as_items(function, one)
        if _kind_of(function, one) is dict:
            return function.call_python(dicts.value_at, one, index)
        if sliced:
            return function.call_python(lists.sliced, one, *values.parts_of(function, index))
        return collections.load(function, one, _position(function, one, index))

    return flow.split(function, things, read_one)


def write(function: Function, things: Value, index: Value, value: Value | None) -> None:
    """A value of None deletes."""

    def write_one(one: Value) -> Value:
        kind, given = _kind_of(function, one), [] if value is None else [value]
        if kind is tuple:
            function.fail("TypeError: a tuple cannot be changed")
        if kind is dict:
            function.call_python(dicts.put if value else dicts.Dict.pop, one, index, *given)
        elif python_class(index.type) is slice:
            start, stop, step = values.parts_of(function, index)
            if step.type is not NONE:
                raise Unsupported("a slice with a step is changed", "Use a loop")
            function.call_python(lists.splice, one, start, stop, value or values.tuple_of([]))
        elif value is None:
            function.call_python(lists.List.pop, one, index)
        else:
            collections.store(function, one, _position(function, one, index), value)
        return NOTHING

    flow.split(function, things, write_one)


def _kind_of(function: Function, things: Value) -> type:
    if things.type is NONE:
        function.fail("TypeError: 'NoneType' object is not subscriptable")
    if isinstance(things.type, Parts):
        return tuple
    if things.type in (STR, LOG_TEXT):
        raise Unsupported("a letter is taken from a text", "Use a tuple of texts, or an Enum")
    if not isinstance(things.type, Items) or things.type.kind is set:
        raise Unsupported(f"[...] is used on {things.type}", "Use it on a list, a tuple or a dict")
    return things.type.kind


def _position(function: Function, items: Value, index: Value) -> str:
    if not conversions.may_become(index.type, INT):
        raise Unsupported(f"{index.type} is used as an index", "Use a whole number, an IntEnum, or a dict")
    length = collections.header(function, items, LENGTH)
    return collections.checked_index(
        function, length, function.convert(index, INT), python_class(items.type).__name__
    )
