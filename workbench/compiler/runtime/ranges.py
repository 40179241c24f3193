"""`range`, stored as its start, stop and step."""

from collections.abc import Iterator
from typing import Any

from workbench.compiler.runtime.lists import slice_bounds
from workbench.compiler.runtime.primitives import components, compose, whole


def make_range(first: Any, stop: Any = ..., step: Any = 1) -> Any:
    if stop is ...:
        return compose(range, 0, whole(first), 1)
    if step == 0:
        raise ValueError("the step of a range or a slice cannot be 0")
    return compose(range, whole(first), whole(stop), whole(step))


class Range:
    @property
    def start(self: Any) -> Any:
        return components(self)[0]

    @property
    def stop(self: Any) -> Any:
        return components(self)[1]

    @property
    def step(self: Any) -> Any:
        return components(self)[2]

    def __len__(self: Any) -> Any:
        start, stop, step = components(self)
        return max(0, -((start - stop) // step))

    def __iter__(self: Any) -> Iterator[int]:
        number, stop, step = components(self)
        while number < stop if step > 0 else number > stop:
            yield number
            number += step

    def __contains__(self: Any, number: Any) -> bool:
        if not isinstance(number, int | float):
            return False
        start, stop, step = components(self)
        within = start <= number < stop if step > 0 else stop < number <= start
        return bool(within and (number - start) % step == 0)

    def __getitem__(self: Any, index: Any) -> Any:
        start, _, step = components(self)
        if isinstance(index, slice):
            first, end, stride = slice_bounds(len(self), *components(index))
            return range(start + first * step, start + end * step, stride * step)
        at = whole(index) + (len(self) if index < 0 else 0)
        if not 0 <= at < len(self):
            raise IndexError("range object index out of range")
        return start + at * step

    def __eq__(self: Any, other: Any) -> Any:
        if not isinstance(other, range) or len(self) != len(other):
            return False
        return not self or (self.start == other.start and (len(self) == 1 or self.step == other.step))

    def count(self: Any, number: Any) -> int:
        return int(number in self)

    def index(self: Any, number: Any) -> int:
        if number not in self:
            raise ValueError("the value is not in the range")
        return int((number - self.start) // self.step)
