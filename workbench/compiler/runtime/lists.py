"""Lists, and tuples of any length."""

from typing import Any

from workbench.compiler.registers import CAPACITY
from workbench.compiler.runtime import memory
from workbench.compiler.runtime.primitives import (
    address,
    check_sortable,
    fields_replaced,
    fitted,
    header,
    item,
    item_width,
    new,
    rarely,
    set_item,
    set_length,
    shared,
    unordered,
    whole,
)

WORD_ARITHMETIC = True


@shared("alwaysinline")
def _push(items: Any, value: Any, wanted: bool = True) -> None:
    length = len(items)
    if rarely(length == header(items, CAPACITY)):
        memory.grow(address(items), item_width(items))
    set_item(items, length, value)
    set_length(items, length + wanted)


def append_if(items: Any, value: Any, wanted: bool) -> None:
    _push(items, fitted(items, value), wanted)


@shared()
def _insert(items: Any, index: int, value: Any) -> None:
    at = len(items)
    index = _clamped(index, at, 0, at)
    _push(items, value)
    while at > index:
        set_item(items, at, item(items, at - 1))
        at -= 1
    set_item(items, at, value)


@shared()
def take_out(items: Any, at: int) -> Any:
    taken, last = item(items, at), len(items) - 1
    while at < last:
        set_item(items, at, item(items, at + 1))
        at += 1
    set_length(items, last)
    return taken


@shared()
def find(items: Any, value: Any) -> int:
    at = 0
    for each in items:
        if each == value:
            return at
        at += 1  # noqa: SIM113 (enumerate is built on this file)
    return -1


class Tuple:
    def index(self: Any, value: Any, start: Any = None, stop: Any = None) -> Any:
        first = 0 if start is None else slice_bounds(len(self), start, stop, None)[0]
        at = find(self if start is None else self[start:stop], value)
        if at < 0:
            raise ValueError("the value is not in the list")
        return first + at

    @shared()
    def count(self: Any, value: Any) -> int:
        times = 0
        for each in self:
            times += each == value
        return times


class List(Tuple):
    def append(self: Any, value: Any) -> None:
        _push(self, fitted(self, value))

    def insert(self: Any, index: int, value: Any) -> None:
        _insert(self, whole(index), fitted(self, value))

    def extend(self: Any, things: Any) -> None:
        if isinstance(things, list):
            at, length = 0, len(things)  # it may be this very list
            while at < length:
                _push(self, fitted(self, item(things, at)))
                at += 1
        else:
            for thing in things:
                _push(self, fitted(self, thing))

    def pop(self: Any, index: Any = ...) -> Any:
        length = len(self)
        if index is ...:
            if not length:
                raise IndexError("pop from empty list")
            set_length(self, length - 1)
            return item(self, length - 1)
        index = whole(index)
        if not -length <= index < length:
            raise IndexError("pop index out of range")
        return take_out(self, index + length if index < 0 else index)

    def remove(self: Any, value: Any) -> None:
        at = find(self, value)
        if at < 0:
            raise ValueError("list.remove(x): x not in list")
        take_out(self, at)

    def clear(self: Any) -> None:
        set_length(self, 0)

    def copy(self: Any) -> Any:
        return make_list(self)

    @shared()
    def reverse(self: Any) -> None:
        low, high = 0, len(self) - 1
        while low < high:
            self[low], self[high] = self[high], self[low]
            low, high = low + 1, high - 1

    def sort(self: Any, *, key: Any = None, reverse: bool = False) -> None:
        old = make_list(self)
        set_length(self, 0)  # as in CPython, a key function sees an empty list
        order = _order(old if key is None else [key(each) for each in old], bool(reverse))
        if self:
            raise ValueError("list modified during sort")
        at = 0
        for place in order:
            set_item(self, at, item(old, place))
            at += 1
        set_length(self, at)

    def __iadd__(self: Any, things: Any) -> Any:
        self.extend(things)
        return self

    def __imul__(self: Any, times: Any) -> Any:
        self[:] = repeated(self, times)
        return self


@shared()
def _order(keys: Any, reverse: bool) -> Any:
    """The indexes of `keys` in order, by a merge sort: stable, as Python's is."""
    check_sortable(keys)
    count, run = len(keys), 1
    order, merged = make_list(range(count)), make_list(range(count))
    while run < count:
        at = 0
        while at < count:
            left, middle, end = at, min(at + run, count), min(at + 2 * run, count)
            right = middle
            while at < end:
                from_right = left == middle
                if not from_right and right < end:
                    one, other = item(keys, item(order, left)), item(keys, item(order, right))
                    from_right = one < other if reverse else other < one
                set_item(merged, at, item(order, right if from_right else left))
                left, right, at = left + (not from_right), right + from_right, at + 1
        order, merged, run = merged, order, 2 * run
    return order


def make_list(things: Any = ()) -> Any:
    return _filled(new(list), things)


def make_tuple(things: Any = ()) -> Any:
    return _filled(new(tuple), things)


def _filled(result: Any, things: Any) -> Any:
    for thing in things:
        _push(result, fitted(result, thing))
    return result


def _like(items: Any) -> Any:
    return new(list) if isinstance(items, list) else new(tuple)


def in_order(things: Any, *, key: Any = None, reverse: bool = False) -> Any:
    result = make_list(unordered(things, "order") if key is None else things)
    result.sort(key=key, reverse=reverse)
    return result


def joined(first: Any, second: Any) -> Any:
    return _filled(_filled(_like(first), first), second)


def repeated(items: Any, times: int) -> Any:
    result, times = _like(items), whole(times)
    if len(items) == 1 and 0 < times < 1 << 40:
        value = fitted(result, items[0])
        while header(result, CAPACITY) < times:
            memory.grow(address(result), item_width(result))
        for at in range(times):
            set_item(result, at, value)
        set_length(result, times)
    elif items:
        for _ in range(times):
            _filled(result, items)
    return result


def _clamped(index: int, length: int, low: int, high: int) -> int:
    return min(max(index + length if index < 0 else index, low), high)


def slice_bounds(length: int, start: Any, stop: Any, step: Any) -> Any:
    """`slice(start, stop, step).indices(length)`"""
    stride = 1 if step is None else whole(step)
    low, high = (0, length) if stride > 0 else (-1, length - 1)
    first = (low if stride > 0 else high) if start is None else _clamped(whole(start), length, low, high)
    end = (high if stride > 0 else low) if stop is None else _clamped(whole(stop), length, low, high)
    return first, end, stride


def sliced(items: Any, start: Any, stop: Any, step: Any) -> Any:
    return _filled(
        _like(items), (item(items, at) for at in range(*slice_bounds(len(items), start, stop, step)))
    )


def set_slice(items: Any, start: Any, stop: Any, step: Any, things: Any) -> None:
    first, end, stride = slice_bounds(len(items), start, stop, step)
    added = make_list(things)
    if stride == 1:
        rest = items[max(first, end) :]
        set_length(items, min(first, len(items)))
        _filled(_filled(items, added), rest)
        return
    places = range(first, end, stride)
    if len(places) != len(added):
        raise ValueError("a slice with a step is given the wrong number of values")
    for at in range(len(added)):
        items[places[at]] = added[at]


def delete_slice(items: Any, start: Any, stop: Any, step: Any) -> None:
    places, length = range(*slice_bounds(len(items), start, stop, step)), 0
    for at in range(len(items)):
        if at not in places:
            set_item(items, length, item(items, at))
            length += 1
    set_length(items, length)


def with_fields_replaced(old: Any, /, **changes: Any) -> Any:
    return fields_replaced(old, changes)
