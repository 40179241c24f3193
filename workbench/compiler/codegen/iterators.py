"""Generators that are kept for later.

A generator that is used where it is made is inlined. One that is stored or passed on becomes an *iterator*:
it gains a handle, which holds where it paused and the address of its frame. `resumption` runs it.
"""

from dataclasses import replace

from workbench.compiler.codegen import flow, values
from workbench.compiler.codegen.function import Function, Value, number
from workbench.compiler.runtime import memory
from workbench.compiler.types import Bound, OneOf, Parts, inner_types

HANDLE = ".handle"
STATE, FRAME = range(2)
"""The words of a handle."""
UNSTARTED, FINISHED = 0, -1
"""Any other state is the number of the `yield` at which it paused."""


def kept(function: Function, value: Value) -> Value:
    """The value, with each generator in it as an iterator."""
    kind = value.type
    if not isinstance(kind, Bound | Parts | OneOf) or not any(
        isinstance(part, Bound) and part.role == "generator" for part in inner_types(kind)
    ):
        return value
    if isinstance(kind, OneOf):
        return flow.split(function, value, lambda one: kept(function, one))
    parts = values.parts_of(function, value)
    if isinstance(kind, Parts):
        return values.tuple_of([kept(function, part) for part in parts], kind.cls)
    if kind.role != "generator":
        return value
    handle = function.call_python(memory.allocate, number(2))
    function.store(function.pointer(handle.word, STATE), [str(UNSTARTED)], "")
    return values.bound(replace(kind, role="iterator", names=(*kind.names, HANDLE)), [*parts, handle])
