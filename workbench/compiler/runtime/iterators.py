"""The built-in iterators, as lazy as Python's.

A function that must do something when it is called, such as reading a length, is not itself a generator.
"""

from collections import deque
from collections.abc import Iterator
from types import GeneratorType
from typing import Any

from workbench.compiler.runtime.deques import Deque
from workbench.compiler.runtime.dicts import DICT_VALUES, Dict, Keys, Pairs, Values
from workbench.compiler.runtime.primitives import advance, suspended, whole
from workbench.compiler.runtime.sets import DICT_ITEMS, DICT_KEYS

_NO_DEFAULT = object()
_INDEXABLE = (list, tuple, range, str)
_UNEQUAL = "zip() was given sequences of different lengths"


def iterator_of(things: Any) -> Any:
    return suspended(things if isinstance(things, GeneratorType) else (thing for thing in things))


def drained(iterator: Any) -> Iterator[Any]:
    while True:
        found = advance(iterator)
        if found is None:
            return
        yield found[0]


def first(things: Any, default: Any = _NO_DEFAULT) -> Any:
    if not isinstance(things, GeneratorType):
        raise TypeError("next() needs an iterator")
    for thing in things:
        return thing
    if default is _NO_DEFAULT:
        raise StopIteration("next() found nothing. Give it a default.")
    return default


def enumerated(iterable: Any, start: int = 0) -> Iterator[Any]:
    at = whole(start)
    for thing in iterable:
        yield at, thing
        at += 1


def mapped(function: Any, things: Any, *others: Any) -> Iterator[Any]:
    if others:
        return (function(*row) for row in zipped(things, *others))
    return (function(thing) for thing in things)


def filtered(function: Any, things: Any) -> Iterator[Any]:
    return (thing for thing in things if (thing if function is None else function(thing)))


def backwards(things: Any) -> Iterator[Any]:
    if isinstance(things, _INDEXABLE):
        return _down_from(things, len(things) - 1)
    for cls, methods in _REVERSIBLE:
        if isinstance(things, cls):
            return methods.__reversed__(things)  # type: ignore[no-any-return]
    if isinstance(things, type):
        return backwards(list(things))  # type: ignore[call-overload]
    raise TypeError("reversed() needs a sequence")


_REVERSIBLE: Any = (
    (dict, Dict),
    (DICT_KEYS, Keys),
    (DICT_VALUES, Values),
    (DICT_ITEMS, Pairs),
    (deque, Deque),
)


def _down_from(items: Any, at: int) -> Iterator[Any]:
    while 0 <= at < len(items):
        yield items[at]
        at -= 1


def zipped(things: Any = (), *others: Any, strict: bool = False) -> Iterator[Any]:
    return _zipped(things, _sources(others), strict)


def _sources(groups: Any) -> Any:
    """Sequences are read by index, which is faster than resuming an iterator."""
    if not groups:
        return ()
    return (groups[0] if isinstance(groups[0], _INDEXABLE) else iterator_of(groups[0]), *_sources(groups[1:]))


def _zipped(things: Any, sources: Any, strict: bool) -> Iterator[Any]:
    at = 0
    for thing in things:
        row = _row((thing,), sources, at)
        if row is None:
            if strict:
                raise ValueError(_UNEQUAL)
            return
        yield row
        at += 1
    if strict and _any_left(sources, at):
        raise ValueError(_UNEQUAL)


def _take(source: Any, at: int) -> Any:
    if isinstance(source, _INDEXABLE):
        return (source[at],) if at < len(source) else None
    return advance(source)


def _row(row: Any, sources: Any, at: int) -> Any:
    if not sources:
        return row
    found = _take(sources[0], at)
    if found is None:
        return None
    return _row(row + found, sources[1:], at)


def _any_left(sources: Any, at: int) -> bool:
    return bool(sources) and (_take(sources[0], at) is not None or _any_left(sources[1:], at))


def transposed(rows: Any, *, strict: bool = False) -> Iterator[Any]:
    """`zip(*rows)`, for any number of rows."""
    return _columns([iterator_of(row) for row in list(rows)], strict)


def _columns(rows: Any, strict: bool) -> Iterator[Any]:
    while rows:
        column: list[Any] = []
        for row in rows:
            found = advance(row)
            if found is None:
                if strict and (column or any(advance(other) is not None for other in rows[1:])):
                    raise ValueError(_UNEQUAL)
                return
            column.append(found[0])
        yield tuple(column)
