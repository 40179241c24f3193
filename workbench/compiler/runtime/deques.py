"""`collections.deque`, stored as a list with two more words in its header."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from workbench.compiler.runtime.lists import List
from workbench.compiler.runtime.primitives import header, item, new, set_header, stored, whole

MAX_LENGTH, CHANGES = 3, 4
"""The first is -1 for no limit. The second lets a loop notice that its deque was changed."""


def make_deque(iterable: Any = (), maxlen: Any = None) -> Any:
    if maxlen is not None and maxlen < 0:
        raise ValueError("maxlen must be non-negative")
    queue = new(deque)
    if maxlen is not None:
        set_header(queue, MAX_LENGTH, whole(maxlen))
    for thing in iterable:
        queue.append(thing)
    return queue


def _changed(queue: Any) -> Any:
    """Count a change, and return the list to make it in."""
    set_header(queue, CHANGES, header(queue, CHANGES) + 1)
    return stored(queue)


def _watched(queue: Any, changes: int, places: range) -> Iterator[Any]:
    for at in places:
        if header(queue, CHANGES) != changes:
            break
        yield item(queue, at)
    else:
        if places.step < 0:  # CPython's reverse iterator does not check at the end
            return
    if header(queue, CHANGES) != changes:
        raise RuntimeError("deque mutated during iteration")


def _snapshot(things: Any) -> Any:
    """A deque may be extended by itself."""
    return list(things) if isinstance(things, deque) else things


class Deque:
    @property
    def maxlen(self: Any) -> Any:
        return None if header(self, MAX_LENGTH) < 0 else header(self, MAX_LENGTH)

    def __iter__(self: Any) -> Iterator[Any]:
        return _watched(self, header(self, CHANGES), range(len(self)))

    def __reversed__(self: Any) -> Iterator[Any]:
        return _watched(self, header(self, CHANGES), range(len(self) - 1, -1, -1))

    def __getitem__(self: Any, index: Any) -> Any:
        return stored(self)[whole(index)]

    def __setitem__(self: Any, index: Any, value: Any) -> None:
        stored(self)[whole(index)] = value

    def __delitem__(self: Any, index: Any) -> None:
        _changed(self).pop(index)

    def __eq__(self: Any, other: Any) -> bool:
        return isinstance(other, deque) and stored(self) == stored(other)

    def __iadd__(self: Any, things: Any) -> Any:
        self.extend(things)
        return self

    def append(self: Any, value: Any) -> None:
        List.append(_changed(self), value)
        if 0 <= header(self, MAX_LENGTH) < len(self):
            self.popleft()

    def appendleft(self: Any, value: Any) -> None:
        _changed(self).insert(0, value)
        if 0 <= header(self, MAX_LENGTH) < len(self):
            self.pop()

    def insert(self: Any, index: int, value: Any) -> None:
        if len(self) == header(self, MAX_LENGTH):
            raise IndexError("deque already at its maximum size")
        _changed(self).insert(index, value)

    def extend(self: Any, things: Any) -> None:
        for thing in _snapshot(things):
            self.append(thing)

    def extendleft(self: Any, things: Any) -> None:
        for thing in _snapshot(things):
            self.appendleft(thing)

    def pop(self: Any) -> Any:
        return _changed(self).pop()

    def popleft(self: Any) -> Any:
        return _changed(self).pop(0)

    def remove(self: Any, value: Any) -> None:
        _changed(self).remove(value)

    def clear(self: Any) -> None:
        if self:
            _changed(self).clear()

    def reverse(self: Any) -> None:
        _changed(self).reverse()

    def rotate(self: Any, steps: int = 1) -> None:
        if len(self) > 1:
            items, cut = _changed(self), -whole(steps) % len(self)
            items[:] = items[cut:] + items[:cut]

    def copy(self: Any) -> Any:
        return make_deque(self, self.maxlen)

    def count(self: Any, value: Any) -> Any:
        return stored(self).count(value)

    def index(self: Any, value: Any) -> Any:
        return stored(self).index(value)
