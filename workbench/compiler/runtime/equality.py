"""Equality and order of tuples, lists, moves and dataclasses."""

from typing import Any

from workbench.compiler.runtime.primitives import compared_fields, opened, shared
from workbench.engine.checkpoints import by_class


def same_parts(one: Any, other: Any) -> Any:
    return one[0] == other[0] and same_parts(one[1:], other[1:]) if one else True


def parts_before(one: Any, other: Any, or_equal: bool) -> Any:
    if not (one and other):
        return len(one) <= len(other) if or_equal else len(one) < len(other)
    return parts_before(one[1:], other[1:], or_equal) if one[0] == other[0] else one[0] < other[0]


@shared()
def items_before(one: Any, other: Any, or_equal: bool) -> Any:
    for at in range(min(len(one), len(other))):
        if one[at] != other[at]:
            return one[at] < other[at]
    return len(one) <= len(other) if or_equal else len(one) < len(other)


@shared()
def same_moves(one: Any, other: Any) -> Any:
    return opened(one, lambda action, args: opened(other, lambda twin, its: action == twin and args == its))


@shared()
def same_items(one: Any, other: Any) -> bool:
    return len(one) == len(other) and all(one[at] == other[at] for at in range(len(one)))


def same_records(one: Any, other: Any) -> Any:
    """For records of which some may be dataclasses."""
    return one is other or (one is not None and other is not None and _same_fields(one, other))


@by_class
@shared()
def _same_fields(one: Any, other: Any) -> Any:
    fields = compared_fields(one)
    return fields is not None and type(other) is type(one) and fields == _fields_as(other, type(one))


@by_class
@shared()
def record_before(one: Any, other: Any, or_equal: bool) -> Any:
    """For dataclasses with `order=True`."""
    if type(other) is not type(one):
        raise TypeError("only dataclasses of one class can be put in order")
    return parts_before(compared_fields(one), _fields_as(other, type(one)), or_equal)


def _fields_as(record: Any, cls: Any) -> Any:
    assert isinstance(record, cls)  # the compiler then knows the types of its fields
    return compared_fields(record)
