"""Python's built-ins over collections, and a few from itertools."""

import sys
from collections.abc import Iterator
from typing import Any

from workbench.compiler.runtime import dicts
from workbench.compiler.runtime.lists import find, in_any_order
from workbench.compiler.runtime.primitives import stored
from workbench.compiler.runtime.ranges import Span

_NO_DEFAULT = object()
_SUMS_ARE_COMPENSATED = sys.version_info >= (3, 12)


def contains(things: Any, value: Any) -> bool:
    if isinstance(things, Span):
        return isinstance(value, int | float) and things.holds(value)
    if isinstance(things, dict):
        return dicts.place_of(things, value) >= 0
    if isinstance(things, list | set):
        return find(stored(things), value) >= 0
    for thing in things:  # noqa: SIM110 (a loop translates faster)
        if thing == value:
            return True
    return False


def member_with_value(enum: Any, value: Any) -> Any:
    for member in enum:
        if member.value == value or member == value:
            return member
    raise ValueError("no member of the enum has that value")


def any_true(things: Any) -> bool:
    for thing in in_any_order(things):  # noqa: SIM110
        if thing:
            return True
    return False


def all_true(things: Any) -> bool:
    for thing in in_any_order(things):  # noqa: SIM110
        if not thing:
            return False
    return True


def total(numbers: Any, start: Any = 0) -> Any:
    lost = 0
    for number in in_any_order(numbers):
        result = start + number
        if _SUMS_ARE_COMPENSATED and isinstance(result, float):
            lost += (start - result) + number if abs(start) >= abs(number) else (number - result) + start
        start = result
    return start + lost if isinstance(lost, float) and lost - lost == 0 else start


def first(things: Any, default: Any = _NO_DEFAULT) -> Any:
    for thing in things:
        return thing
    if default is _NO_DEFAULT:
        raise LookupError("next() found nothing. Give it a default.")
    return default


def smallest(*things: Any, key: Any = None, default: Any = _NO_DEFAULT) -> Any:
    return _extreme(things, key, default, False)


def largest(*things: Any, key: Any = None, default: Any = _NO_DEFAULT) -> Any:
    return _extreme(things, key, default, True)


def _extreme(given: Any, key: Any, default: Any, upwards: bool) -> Any:
    """The first of equals wins."""
    if len(given) == 2 and key is None:
        return given[1] if (given[1] > given[0] if upwards else given[1] < given[0]) else given[0]
    things = given[0] if len(given) == 1 else given
    best: Any = None
    for thing in in_any_order(things) if key is None else things:
        rank = thing if key is None else key(thing)
        if best is None or (rank > best[0] if upwards else rank < best[0]):
            best = (rank, thing)
    if best is not None:
        return best[1]
    if default is _NO_DEFAULT:
        raise ValueError("min() or max() was given an empty sequence")
    return default


def enumerated(things: Any, start: int = 0) -> Iterator[Any]:
    for thing in things:
        yield start, thing
        start += 1


def mapped(function: Any, things: Any) -> Iterator[Any]:
    for thing in things:
        yield function(thing)


def filtered(function: Any, things: Any) -> Iterator[Any]:
    for thing in things:
        if thing if function is None else function(thing):
            yield thing


def _indexable(things: Any) -> Any:
    return things if isinstance(things, list | tuple) and not isinstance(things, Span) else list(things)


def backwards(things: Any) -> Iterator[Any]:
    items = _indexable(things)
    at = len(items) - 1
    while 0 <= at < len(items):
        yield items[at]
        at -= 1


def zipped(things: Any, *others: Any, strict: bool = False) -> Iterator[Any]:
    at, rest = 0, _each_indexable(others)
    for thing in things:
        if not all(at < len(other) for other in rest):
            if strict:
                raise ValueError("zip() was given sequences of different lengths")
            return
        yield (thing,) + _each_at(rest, at)  # noqa: RUF005 (this keeps its length known)
        at += 1
    if strict and any(at < len(other) for other in rest):
        raise ValueError("zip() was given sequences of different lengths")


def _each_indexable(groups: Any) -> Any:
    return (_indexable(groups[0]),) + _each_indexable(groups[1:]) if groups else ()  # noqa: RUF005


def _each_at(groups: Any, at: int) -> Any:
    return (groups[0][at],) + _each_at(groups[1:], at) if groups else ()  # noqa: RUF005


def chained(*groups: Any) -> Iterator[Any]:
    for group in groups:
        yield from group


def pairwise(things: Any) -> Iterator[Any]:
    items = list(things)
    for at in range(1, len(items)):
        yield items[at - 1], items[at]


def product(*groups: Any) -> Iterator[Any]:
    return _product(_each_indexable(groups))


def _product(groups: Any) -> Iterator[Any]:
    if not groups:
        yield ()
        return
    for thing in list(groups[0]):
        for rest in _product(groups[1:]):
            yield (thing,) + rest  # noqa: RUF005


def combinations(things: Any, size: int) -> Iterator[Any]:
    items, picks = list(things), list(range(size))
    while size <= len(items):
        yield tuple(items[at] for at in picks)
        turning = size - 1
        while turning >= 0 and picks[turning] == len(items) - size + turning:
            turning -= 1
        if turning < 0:
            return
        picks[turning:] = range(picks[turning] + 1, picks[turning] + 1 + size - turning)
