"""A set is stored as a list without repeats. Its order differs from Python's, so no result may depend on it."""

from collections.abc import Iterator
from typing import Any

from workbench.compiler.runtime.lists import List, find, take_out
from workbench.compiler.runtime.primitives import (
    check_has_no_ties,
    check_hashable,
    new,
    refuse,
    set_length,
    stored,
    unordered,
)

DICT_KEYS: Any = type({}.keys())
DICT_ITEMS: Any = type({}.items())
_SETS = (set, frozenset)
_SET_LIKE = (*_SETS, DICT_KEYS, DICT_ITEMS)


def _place_of(things: Any, value: Any) -> int:
    if not isinstance(value, set):  # Python looks a set up as a frozenset
        check_hashable(value)
    return find(stored(things), value)


def _add_all(result: Any, things: Any) -> Any:
    for thing in unordered(things, "test"):
        Set.add(result, thing)
    return result


def make_set(things: Any = ()) -> Any:
    return _add_all(new(set), things)


def make_frozenset(things: Any = ()) -> Any:
    return _add_all(new(frozenset), things)


def _result_for(left: Any, right: Any = frozenset()) -> Any:
    return new(frozenset) if isinstance(left, frozenset) and isinstance(right, _SETS) else new(set)


def _within(one: Any, other: Any) -> bool:
    return all(thing in other for thing in unordered(one, "test"))


def _takes(left: Any, right: Any) -> bool:
    """The operators of a dict view take any iterable, and those of a set do not."""
    return isinstance(right, _SET_LIKE) or not isinstance(left, _SETS)


class SetLike:
    """What sets share with the keys and the items of a dict."""

    def __eq__(self: Any, other: Any) -> Any:
        return isinstance(other, _SET_LIKE) and len(self) == len(other) and _within(self, other)

    def __le__(self: Any, other: Any) -> Any:
        return (
            len(self) <= len(other) and _within(self, other)
            if isinstance(other, _SET_LIKE)
            else NotImplemented
        )

    def __lt__(self: Any, other: Any) -> Any:
        return (
            len(self) < len(other) and _within(self, other)
            if isinstance(other, _SET_LIKE)
            else NotImplemented
        )

    def __or__(self: Any, other: Any) -> Any:
        return (
            _add_all(_add_all(_result_for(self, other), self), other)
            if _takes(self, other)
            else NotImplemented
        )

    def __and__(self: Any, other: Any) -> Any:
        if not _takes(self, other):
            return NotImplemented
        return _add_all(_result_for(self, other), (each for each in unordered(other, "test") if each in self))

    def __sub__(self: Any, other: Any) -> Any:
        if not _takes(self, other):
            return NotImplemented
        unwanted = make_set(other)
        return _add_all(
            _result_for(self, other), (each for each in unordered(self, "test") if each not in unwanted)
        )

    def __xor__(self: Any, other: Any) -> Any:
        if not _takes(self, other):
            return NotImplemented
        others = make_set(other)
        return _add_all(_add_all(_result_for(self, other), self - others), others - make_set(self))

    def isdisjoint(self: Any, things: Any) -> bool:
        return not any(thing in self for thing in unordered(things, "test"))


class FrozenSet(SetLike):
    def __contains__(self: Any, value: Any) -> bool:
        return _place_of(self, value) >= 0

    def copy(self: Any) -> Any:
        return _add_all(_result_for(self), self)

    def issubset(self: Any, things: Any) -> Any:
        return self <= make_set(things)

    def issuperset(self: Any, things: Any) -> bool:
        return _within(things, self)

    def union(self: Any, *groups: Any) -> Any:
        return (self | make_set(groups[0])).union(*groups[1:]) if groups else self.copy()

    def intersection(self: Any, *groups: Any) -> Any:
        return (self & make_set(groups[0])).intersection(*groups[1:]) if groups else self.copy()

    def difference(self: Any, *groups: Any) -> Any:
        return (self - make_set(groups[0])).difference(*groups[1:]) if groups else self.copy()

    def symmetric_difference(self: Any, things: Any) -> Any:
        return self ^ make_set(things)


class Set(FrozenSet):
    def add(self: Any, value: Any) -> None:
        check_hashable(value)
        if find(stored(self), value) < 0:
            List.append(self, value)

    def discard(self: Any, value: Any) -> None:
        if (at := _place_of(self, value)) >= 0:
            take_out(stored(self), at)

    def remove(self: Any, value: Any) -> None:
        if value not in self:
            raise KeyError("the value is not in the set")
        self.discard(value)

    def clear(self: Any) -> None:
        set_length(self, 0)

    def update(self: Any, *groups: Any) -> None:
        if groups:
            _add_all(self, groups[0]).update(*groups[1:])

    def difference_update(self: Any, things: Any) -> None:
        for thing in stored(make_set(things)):
            self.discard(thing)

    def intersection_update(self: Any, things: Any) -> None:
        self.difference_update(self - make_set(things))

    def symmetric_difference_update(self: Any, things: Any) -> None:
        others = make_set(things)
        common = self & others
        _add_all(self, others).difference_update(common)

    def __ior__(self: Any, other: Any) -> Any:
        return _in_place(Set.update, self, other)

    def __iand__(self: Any, other: Any) -> Any:
        return _in_place(Set.intersection_update, self, other)

    def __isub__(self: Any, other: Any) -> Any:
        return _in_place(Set.difference_update, self, other)

    def __ixor__(self: Any, other: Any) -> Any:
        return _in_place(Set.symmetric_difference_update, self, other)


def _in_place(change: Any, things: Any, other: Any) -> Any:
    if not isinstance(other, _SETS):
        return NotImplemented
    change(things, other)
    return things


def addends(numbers: Any) -> Iterator[Any]:
    """Numbers from a set, if their sum is the same in any order."""
    for number in numbers:
        if not isinstance(number, int):
            refuse(
                "a set of floats is added up, and the rounding depends on its order", "Use sum(sorted(...))"
            )
        yield number


def sort_keys(things: Any) -> Iterator[Any]:
    """Values from a set, if sorting them gives the same list from any order."""
    for thing in things:
        check_has_no_ties(thing)
        yield thing
