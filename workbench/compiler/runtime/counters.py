"""`collections.Counter`"""

import collections
from collections.abc import Iterator
from typing import Any

from workbench.compiler.runtime.dicts import Dict
from workbench.compiler.runtime.primitives import new, refuse


def make_counter(things: Any = None, /, **named: Any) -> Any:
    counts = new(collections.Counter)
    _count(counts, things, 1)
    for key, count in named:  # type: ignore[str-unpack]  # the runtime gets keywords as pairs
        counts[key] += count
    return counts


def _count(counts: Any, things: Any, sign: int) -> None:
    if isinstance(things, dict):
        for key, count in things.items():
            counts[key] += sign * count
    elif things is not None:
        for thing in things:
            counts[thing] += sign


def _combined(one: Any, other: Any, combine: Any) -> Any:
    """The positive results of `combine`, for the keys of both."""
    if not isinstance(other, collections.Counter):
        refuse("a Counter is combined with something else", "Make both sides Counters")
    result = new(collections.Counter)
    for key in [*one, *(key for key in other if key not in one)]:
        if (count := combine(one[key], other[key])) > 0:
            result[key] = count
    return result


def _replaced(counts: Any, result: Any) -> Any:
    counts.clear()
    counts.update(result)
    return counts


def _within(one: Any, other: Any) -> bool:
    return all(one[key] <= other[key] for key in one) and all(one[key] <= other[key] for key in other)


class Counter(Dict):
    def __getitem__(self: Any, key: Any) -> Any:
        return self.get(key, 0)

    def __delitem__(self: Any, key: Any) -> None:
        self.pop(key, None)

    def __eq__(self: Any, other: Any) -> bool:
        if isinstance(other, collections.Counter):
            return _within(self, other) and _within(other, self)
        return Dict.__eq__(self, other)

    def __le__(self: Any, other: Any) -> Any:
        return _within(self, other) if isinstance(other, collections.Counter) else NotImplemented

    def __lt__(self: Any, other: Any) -> Any:
        return self <= other and self != other

    def __add__(self: Any, other: Any) -> Any:
        return _combined(self, other, lambda mine, theirs: mine + theirs)

    def __sub__(self: Any, other: Any) -> Any:
        return _combined(self, other, lambda mine, theirs: mine - theirs)

    def __or__(self: Any, other: Any) -> Any:
        return _combined(self, other, max)

    def __and__(self: Any, other: Any) -> Any:
        return _combined(self, other, min)

    def __iadd__(self: Any, other: Any) -> Any:
        return _replaced(self, self + other)

    def __isub__(self: Any, other: Any) -> Any:
        return _replaced(self, self - other)

    def __ior__(self: Any, other: Any) -> Any:
        return _replaced(self, self | other)

    def __iand__(self: Any, other: Any) -> Any:
        return _replaced(self, self & other)

    def update(self: Any, things: Any = None, /) -> None:  # type: ignore[override]
        _count(self, things, 1)

    def subtract(self: Any, things: Any = None, /) -> None:
        _count(self, things, -1)

    def total(self: Any) -> Any:
        return sum(self.values())

    def most_common(self: Any, n: Any = None) -> Any:
        ranked = sorted(self.items(), key=lambda pair: pair[1], reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def elements(self: Any) -> Iterator[Any]:
        return (key for key, count in self.items() for _ in range(count))
