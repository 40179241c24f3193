"""The network's arithmetic on rows of 32-bit floats. These are the plain lane's.

They, `compiler.vector_code` and `browser.substitutes.vectors` add in the same order and never fuse a multiplication,
so every lane and processor gives the same bits.
Gradients are whole numbers, so their total does not depend on how the games were divided among workers.
"""

import mmap
from typing import Any

import numpy as np

from workbench.bots.learned.terms import AMOUNT_SHIFT, GAIN, LEAK, ROW_BITS, SOURCE_BITS, UNIT, WIDTH

GRADIENT_UNIT = 1 << 14
"""A gradient of 1."""

_STEPS = 127
MEAN_UNIT = 1024.0
_ONE, _LEAK, _MEAN = np.float32(1), np.float32(LEAK), np.float32(1 / WIDTH)

Matrix = Any
"""A NumPy array with WIDTH columns."""


def zero_matrix(rows: int, kind: Any = np.float32) -> Matrix:
    """Mapped memory starts on a cache line, without which vector instructions take twice as long.

    It also goes back to the system when it is freed, where the C library would keep it.
    """
    pages = mmap.mmap(-1, 4 * WIDTH * max(rows, 1), access=mmap.ACCESS_COPY)
    return np.frombuffer(pages, kind, rows * WIDTH).reshape(rows, WIDTH)


def padded(features: list[list[tuple[int, int]]]) -> tuple[Any, Any]:
    """Lists of rows and amounts as two tables, filled up with amounts of 0."""
    shape = (len(features), max(map(len, features), default=0))
    rows, amounts = np.zeros(shape, np.int64), np.zeros(shape, np.int64)
    for at, listed in enumerate(features):
        rows[at, : len(listed)] = [row for row, _ in listed]
        amounts[at, : len(listed)] = [amount for _, amount in listed]
    return rows, amounts


def weighted_sums(weights: Matrix, rows: Any, amounts: Any, scale: float) -> Matrix:
    products = weights[rows] * (amounts * scale).astype(np.float32)[:, :, None]
    return products.cumsum(axis=1)[:, -1] if products.size else np.zeros((0, WIDTH), np.float32)


def quantised(matrix: Matrix, rows: Any, largest: float) -> tuple[bytes, bytes, bytes]:
    """Some rows as they are stored: their numbers, a scale for each, and a byte for each weight."""
    kept = np.nan_to_num(matrix[rows]).clip(-largest, largest)
    scales = np.maximum(np.abs(kept).max(axis=1), np.float32(1e-6)) / np.float32(_STEPS)
    values = np.rint(kept / scales[:, None]).astype(np.int8)
    return rows.astype("<i4").tobytes(), scales.astype("<f4").tobytes(), values.tobytes()


def row_numbers(rows: bytes) -> Any:
    return np.frombuffer(rows, "<i4")


def dequantised(scales: bytes, values: bytes) -> Matrix:
    return np.frombuffer(values, np.int8).reshape(-1, WIDTH) * np.frombuffer(scales, "<f4")[:, None]


def stored_matrix(size: int, rows: bytes, scales: bytes, values: bytes) -> Matrix:
    matrix = zero_matrix(size)
    matrix[row_numbers(rows)] = dequantised(scales, values)
    return matrix


def _unpacked(terms: Any, start: int, stop: int) -> tuple[Any, Any, Any]:
    words = np.frombuffer(terms, np.int64, stop - start, 8 * start)
    amounts = (words >> AMOUNT_SHIFT).astype(np.float32)[:, None] * np.float32(1 / UNIT)
    return words & (1 << ROW_BITS) - 1, words >> ROW_BITS & (1 << SOURCE_BITS) - 1, amounts


def _total(rows: Any) -> Any:
    return rows.cumsum(axis=0)[-1] if len(rows) else np.zeros(WIDTH, np.float32)  # `sum` may change the order


def _whole(gradient: Any) -> Any:
    return (gradient * np.float32(GRADIENT_UNIT)).astype(np.int32)


def sum_terms(vectors: Matrix, target: int, weights: Matrix, terms: Any, start: int, stop: int) -> None:
    """Set a row to the sum of some terms, through a leaky rectifier, and shrunk to a mean square below 1."""
    rows, sources, amounts = _unpacked(terms, start, stop)
    total = _total(weights[rows] * vectors[sources] * amounts)
    rectified = np.where(total > 0, total, total * _LEAK)
    vectors[target] = rectified * (_ONE / np.sqrt(_ONE + _folded(rectified * rectified) * _MEAN))


def sum_terms_back(
    vectors: Matrix,
    target: int,
    weights: Matrix,
    terms: Any,
    start: int,
    stop: int,
    vector_gradients: Matrix,
    weight_gradients: Matrix,
    touched: Any,
) -> None:
    """Pass the gradient of a `sum_terms` row on to its terms, and clear it."""
    rows, sources, amounts = _unpacked(terms, start, stop)
    output, gradient = vectors[target], vector_gradients[target].astype(np.float32)
    shrinking = np.sqrt(np.abs(_ONE - _folded(output * output) * _MEAN))
    gradient = (gradient - output * (_folded(gradient * output) * _MEAN)) * shrinking
    change = np.where(output > 0, gradient, gradient * _LEAK) * amounts
    vector_gradients[target] = 0
    np.add.at(weight_gradients, rows, (change * vectors[sources]).astype(np.int32))
    np.add.at(vector_gradients, sources, (change * weights[rows]).astype(np.int32))
    touched[rows] = 1


def centre(vectors: Matrix, target: int, source: int, weights: Matrix, mean: int) -> None:
    """Set a row to how `source` differs from its usual value. Layers that read it then learn much faster."""
    vectors[target] = (vectors[source] - weights[mean]) * np.float32(GAIN)


def centre_back(
    vectors: Matrix, target: int, source: int, mean: int, vector_gradients: Matrix, weight_gradients: Matrix
) -> None:
    """Pass the gradient of a `centre` row on, and clear it. In place of a gradient, the mean gets the row."""
    vector_gradients[source] += (vector_gradients[target].astype(np.float32) * np.float32(GAIN)).astype(
        np.int32
    )
    vector_gradients[target] = 0
    weight_gradients[mean] += (vectors[target] * np.float32(MEAN_UNIT)).astype(np.int32)


def multiply(vectors: Matrix, target: int, source: int, weights: Matrix, first: int) -> None:
    """Set a row to `source` times the square of weights from row `first`, plus the row after those."""
    products = weights[first : first + WIDTH] * vectors[source][:, None]
    vectors[target] = _total(products) + weights[first + WIDTH]


def multiply_back(
    vectors: Matrix,
    target: int,
    source: int,
    weights: Matrix,
    first: int,
    vector_gradients: Matrix,
    weight_gradients: Matrix,
) -> None:
    """Pass the gradient of a `multiply` row on to its source and weights, and clear it."""
    change = vector_gradients[target].astype(np.float32)
    weight_gradients[first + WIDTH] += vector_gradients[target]
    vector_gradients[target] = 0
    weight_gradients[first : first + WIDTH] += (change * vectors[source][:, None]).astype(np.int32)
    vector_gradients[source] += _folded(weights[first : first + WIDTH] * change).astype(np.int32)


def _folded(products: Any) -> Any:
    """The sum along the last axis, by adding its halves again and again."""
    while (half := products.shape[-1] // 2) > 0:
        products = products[..., :half] + products[..., half:]
    return products[..., 0]


def dot(vectors: Matrix, one: int, other: int) -> float:
    return float(_folded(vectors[one] * vectors[other]))


def dot_back(vectors: Matrix, one: int, other: int, vector_gradients: Matrix, gradient: float) -> None:
    vector_gradients[one] += _whole(vectors[other] * np.float32(gradient))
    vector_gradients[other] += _whole(vectors[one] * np.float32(gradient))
