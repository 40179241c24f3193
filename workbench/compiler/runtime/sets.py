"""A set is stored as a list without repeats. Its order is not Python's, so it may never show."""

from typing import Any

from workbench.compiler.runtime.lists import List, find, in_any_order, take_out
from workbench.compiler.runtime.primitives import new, set_length, stored


class Set:
    def add(self: Any, value: Any) -> None:
        if find(stored(self), value) < 0:
            List.append(self, value)

    def discard(self: Any, value: Any) -> None:
        if (at := find(stored(self), value)) >= 0:
            take_out(stored(self), at)

    def remove(self: Any, value: Any) -> None:
        if value not in self:
            raise KeyError("the value is not in the set")
        self.discard(value)

    def clear(self: Any) -> None:
        set_length(self, 0)

    def copy(self: Any) -> Any:
        return make_set(self)

    def update(self: Any, things: Any) -> None:
        for thing in in_any_order(things):
            Set.add(self, thing)

    def difference_update(self: Any, things: Any) -> None:
        for thing in list(in_any_order(things)):
            self.discard(thing)

    def union(self: Any, things: Any) -> Any:
        result = make_set(self)
        result.update(things)
        return result

    def intersection(self: Any, things: Any) -> Any:
        return {thing for thing in in_any_order(things) if thing in self}

    def difference(self: Any, things: Any) -> Any:
        result = make_set(self)
        result.difference_update(things)
        return result


def make_set(things: Any = ()) -> Any:
    result = new(set)
    result.update(things)
    return result
