"""Equality and order of things that hold other things."""

from typing import Any

from workbench.compiler.runtime.primitives import opened, shared, stored


def same_parts(one: Any, other: Any) -> Any:
    return one[0] == other[0] and same_parts(one[1:], other[1:]) if one else True


def parts_before(one: Any, other: Any, or_equal: bool) -> Any:
    if not (one and other):
        return len(one) <= len(other) if or_equal else len(one) < len(other)
    return parts_before(one[1:], other[1:], or_equal) if one[0] == other[0] else one[0] < other[0]


@shared()
def _same_items(one: Any, other: Any) -> bool:
    return len(one) == len(other) and all(one[at] == other[at] for at in range(len(one)))


@shared()
def items_before(one: Any, other: Any, or_equal: bool) -> Any:
    for at in range(min(len(one), len(other))):
        if one[at] != other[at]:
            return one[at] < other[at]
    return len(one) <= len(other) if or_equal else len(one) < len(other)


@shared()
def set_within(one: Any, other: Any, or_equal: bool) -> bool:
    return len(one) < len(other) + or_equal and all(thing in other for thing in stored(one))


def _same_sets(one: Any, other: Any) -> bool:
    return len(one) == len(other) and set_within(one, other, True)


@shared()
def _same_dicts(one: Any, other: Any) -> bool:
    return len(one) == len(other) and all(key in other and other[key] == value for key, value in one.items())


@shared()
def same_moves(one: Any, other: Any) -> Any:
    return opened(one, lambda action, args: opened(other, lambda twin, its: action == twin and args == its))


SAME: dict[type, object] = {list: _same_items, tuple: _same_items, set: _same_sets, dict: _same_dicts}
