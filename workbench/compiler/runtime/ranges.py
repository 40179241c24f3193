"""`range`, as its three numbers."""

from collections.abc import Iterator
from typing import Any, NamedTuple


class Span(NamedTuple):
    start: int
    stop: int
    step: int

    def size(self) -> int:
        return max(0, -((self.start - self.stop) // self.step))

    def numbers(self) -> Iterator[int]:
        number = self.start
        while number < self.stop if self.step > 0 else number > self.stop:
            yield number
            number += self.step

    def holds(self, number: Any) -> bool:
        within = self.start <= number < self.stop if self.step > 0 else self.stop < number <= self.start
        return bool(within and (number - self.start) % self.step == 0)


def make_range(first: Any, stop: Any = None, step: Any = 1) -> Span:
    if isinstance(first, float) or isinstance(stop, float) or isinstance(step, float):
        raise TypeError("range() needs whole numbers")
    if step == 0:
        raise ValueError("the step of a range or a slice cannot be 0")
    return Span(0, int(first), 1) if stop is None else Span(int(first), int(stop), int(step))
