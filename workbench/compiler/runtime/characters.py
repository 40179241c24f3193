"""Unicode's classes and cases of characters. The tables are taken from Python while translating."""

from bisect import bisect_right
from functools import cache
from typing import Any

from workbench.compiler.runtime.primitives import shared

_CODE_POINTS = range(0x32400)
"""Later planes have no letters, digits or spaces."""


@cache
def boundaries(test: str) -> list[int]:
    """The code points at which the answer of a method such as `isdigit` changes. It starts false."""
    answers = [False, *map(getattr(str, test), map(chr, _CODE_POINTS))]
    return [point for point in _CODE_POINTS if answers[point] != answers[point + 1]]


@cache
def case_table(method: str) -> tuple[list[int], list[list[int]]]:
    """The code points that a method such as `lower` changes, and what each becomes."""
    change = getattr(str, method)
    changed = [point for point in _CODE_POINTS if change(chr(point)) != chr(point)]
    return changed, [list(map(ord, change(chr(point)))) for point in changed]


def passes(test: str, point: int) -> bool:
    return _is_within(boundaries(test), point)


@shared()
def _is_within(edges: Any, point: int) -> bool:
    return bisect_right(edges, point) % 2 == 1


def is_cased(point: int) -> bool:
    return passes("islower", point) or passes("istitle", point)


def append_in_case(method: str, result: Any, point: int) -> None:
    changed, replacements = case_table(method)
    at = bisect_right(changed, point) - 1
    if at >= 0 and changed[at] == point:
        result.extend(replacements[at])
    else:
        result.append(point)
