"""The built-ins that reduce a collection to one value."""

import sys
from typing import Any

from workbench.compiler.runtime.lists import find
from workbench.compiler.runtime.primitives import refuse, stored, unordered

_NO_DEFAULT = object()
_SUMS_ARE_COMPENSATED = sys.version_info >= (3, 12)


def contains(things: Any, value: Any) -> bool:
    if isinstance(things, list):
        return find(stored(things), value) >= 0
    for thing in things:  # noqa: SIM110 (a loop translates faster)
        if thing == value:
            return True
    return False


def member_with_name(enum: Any, name: Any) -> Any:
    for member in enum:
        if member.name == name:
            return member
    raise KeyError("no member of the enum has that name")


def member_with_value(enum: Any, value: Any) -> Any:
    for member in enum:
        if member.value == value or member == value:
            return member
    raise ValueError("no member of the enum has that value")


def any_true(things: Any) -> bool:
    for thing in unordered(things, "test"):  # noqa: SIM110
        if thing:
            return True
    return False


def all_true(things: Any) -> bool:
    for thing in unordered(things, "test"):  # noqa: SIM110
        if not thing:
            return False
    return True


def total(numbers: Any, start: Any = 0) -> Any:
    if isinstance(start, str):
        raise TypeError("sum() cannot add up texts")
    lost = 0
    for number in unordered(numbers, "sum"):
        result = start + number
        if _SUMS_ARE_COMPENSATED and isinstance(result, float):
            lost += (start - result) + number if abs(start) >= abs(number) else (number - result) + start
        start = result
    return start + lost if isinstance(lost, float) and lost - lost == 0 else start


def smallest(*things: Any, key: Any = None, default: Any = _NO_DEFAULT) -> Any:
    return _extreme(things, key, default, False)


def largest(*things: Any, key: Any = None, default: Any = _NO_DEFAULT) -> Any:
    return _extreme(things, key, default, True)


def _extreme(given: Any, key: Any, default: Any, upwards: bool) -> Any:
    """Of equal values, the first is returned."""
    if len(given) == 2 and key is None:
        return given[1] if (given[1] > given[0] if upwards else given[1] < given[0]) else given[0]
    things = given[0] if len(given) == 1 else given
    best: Any = None
    for thing in unordered(things, "order") if key is None else things:
        rank = thing if key is None else key(thing)
        if best is None or (rank > best[0] if upwards else rank < best[0]):
            best = (rank, thing)
    if best is not None:
        return best[1]
    if default is _NO_DEFAULT:
        raise ValueError("min() or max() was given an empty sequence")
    return default


def smallest_spread(things: Any, *, key: Any = None) -> Any:
    return _extreme((_several(things),), key, _NO_DEFAULT, False)


def largest_spread(things: Any, *, key: Any = None) -> Any:
    return _extreme((_several(things),), key, _NO_DEFAULT, True)


def _several(things: Any) -> Any:
    items = list(things)
    if items and not isinstance(items[0], int | float):
        refuse("* spreads values that are not numbers over min() or max()", "Leave out the *")
    if len(items) < 2:
        raise TypeError("min() or max() needs a sequence, or two or more values")
    return items
