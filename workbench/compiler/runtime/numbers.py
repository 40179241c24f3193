"""Functions of numbers, with Python's results to the last bit."""

import math
from typing import Any

from workbench.compiler.diagnostics import OVERFLOW
from workbench.compiler.runtime.primitives import maths, shared, truncated

_BEYOND_WORDS = 2.0**63


def checked_sum(one: int, other: int) -> int:
    """For files whose own arithmetic wraps around."""
    return one + other


def absolute(number: Any) -> Any:
    return -number if number < 0 else number + 0


def quotient_and_rest(number: Any, divisor: Any) -> Any:
    return number // divisor, number % divisor


def whole_part(number: float) -> Any:
    if not -_BEYOND_WORDS <= number < _BEYOND_WORDS:
        raise OverflowError(OVERFLOW)
    return truncated(number)


def floor(number: Any) -> int:
    return int(number) - (int(number) > number)  # type: ignore[no-any-return]


def ceiling(number: Any) -> int:
    return int(number) + (int(number) < number)  # type: ignore[no-any-return]


def rounded(number: Any) -> int:
    """A half goes to the even neighbour."""
    return int(maths("llvm.rint.f64", number) if isinstance(number, float) else number)


def square_root(number: Any) -> Any:
    if number < 0:
        raise ValueError("math domain error")
    return maths("llvm.sqrt.f64", number)


def product(numbers: Any) -> Any:
    result = 1
    for number in numbers:
        result *= number
    return result


@shared()
def whole_power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ValueError("compiled rules cannot raise a whole number to a negative power. Make it a float.")
    result = 1
    while exponent:
        if exponent & 1:
            result *= base
        exponent >>= 1
        if exponent:
            base *= base
    return result


@shared()
def float_power(base: float, exponent: float) -> Any:
    result = maths("pow", base, exponent)
    if result != result or (abs(result) == math.inf and abs(base) != math.inf):
        raise ArithmeticError("this power is too large, or is not a real number")
    return result


@shared()
def float_divmod(number: float, divisor: float) -> Any:
    rest = maths("fmod", number, divisor)
    times = (number - rest) / divisor
    if rest and (rest < 0) != (divisor < 0):
        rest, times = rest + divisor, times - 1
    whole = maths("llvm.floor.f64", times)
    return whole + (times - whole > 0.5), rest
