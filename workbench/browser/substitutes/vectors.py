"""The arithmetic with which `learned` plays, without NumPy.

Each step is done on doubles and stored as a 32-bit float, which gives the bits that 32-bit arithmetic does.
"""

import math
import struct
from array import array
from collections.abc import Iterable, Sequence
from operator import add, mul, sub
from typing import Any

from workbench.bots.learned.terms import AMOUNT_SHIFT, GAIN, LEAK, ROW_BITS, SOURCE_BITS, UNIT, WIDTH

Matrix = Any
"""Rows by their number."""
Row = Sequence[float]

_ZEROS: Row = [0.0] * WIDTH


def _rounded(numbers: Iterable[float]) -> Row:
    return array("f", list(numbers))


def _single(number: float) -> float:
    return _rounded([number])[0]


def _scaled(row: Row, factor: float) -> Row:
    return row if factor == 1 else array("f", [number * factor for number in row])


def _total(rows: Iterable[Row]) -> Row:
    total = _ZEROS
    for row in rows:
        total = _rounded(map(add, total, row))
    return total


def _folded(row: Row) -> float:
    while half := len(row) // 2:
        row = _rounded(map(add, row[:half], row[half:]))
    return row[0]


def zero_matrix(rows: int) -> Matrix:
    return [_ZEROS] * rows


def stored_matrix(size: int, rows: bytes, scales: bytes, values: bytes) -> Matrix:
    count, steps = len(rows) // 4, array("b", values)
    places = {row: at for at, row in enumerate(struct.unpack(f"<{count}i", rows))}
    factors = struct.unpack(f"<{count}f", scales)

    class UnpackedAsRead(dict[int, Row]):
        def __missing__(self, row: int) -> Row:
            at = places.get(row)
            self[row] = _ZEROS if at is None else _scaled(steps[WIDTH * at : WIDTH * (at + 1)], factors[at])
            return self[row]

    return UnpackedAsRead()


def padded(features: list[list[tuple[int, int]]]) -> tuple[Any, Any]:
    """Lists need no padding."""
    return [[row for row, _ in each] for each in features], [
        [amount for _, amount in each] for each in features
    ]


def weighted_sums(weights: Matrix, rows: Any, amounts: Any, scale: float) -> Matrix:
    return [
        _total(_scaled(weights[row], _single(amount * scale)) for row, amount in zip(*card, strict=True))
        for card in zip(rows, amounts, strict=True)
    ]


def sum_terms(vectors: Matrix, target: int, weights: Matrix, terms: Any, start: int, stop: int) -> None:
    def product(term: int) -> Row:
        row, source = weights[term & (1 << ROW_BITS) - 1], vectors[term >> ROW_BITS & (1 << SOURCE_BITS) - 1]
        return _scaled(_rounded(map(mul, row, source)), _single(term >> AMOUNT_SHIFT) / UNIT)

    total = _total(map(product, terms[start:stop]))
    rectified = _rounded(number if number > 0 else number * LEAK for number in total)
    mean = _single(_folded(_rounded(map(mul, rectified, rectified))) / WIDTH)
    vectors[target] = _scaled(rectified, _single(1 / _single(math.sqrt(_single(1 + mean)))))


def centre(vectors: Matrix, target: int, source: int, weights: Matrix, mean: int) -> None:
    vectors[target] = _scaled(_rounded(map(sub, vectors[source], weights[mean])), GAIN)


def multiply(vectors: Matrix, target: int, source: int, weights: Matrix, first: int) -> None:
    products = (_scaled(weights[first + at], number) for at, number in enumerate(vectors[source]))
    vectors[target] = _rounded(map(add, _total(products), weights[first + WIDTH]))


def dot(vectors: Matrix, one: int, other: int) -> float:
    return _folded(_rounded(map(mul, vectors[one], vectors[other])))
