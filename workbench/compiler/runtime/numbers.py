"""The built-in functions and operators of numbers, with Python's results to the last bit."""

import math
from typing import Any

from workbench.compiler.diagnostics import COMPLEX, MANY_DIGITS, NEGATIVE_POWER, OVERFLOW
from workbench.compiler.runtime.primitives import bits_in, maths, rarely, shared, truncated, whole

_BEYOND_WORDS = 2.0**63
_EXACT_IN_A_FLOAT = 2**53
_MOST_DIGITS = 22
_POWERS_OF_TEN = tuple(float(10**digits) for digits in range(_MOST_DIGITS + 1))


def checked_sum(one: int, other: int) -> int:
    """For files whose own arithmetic wraps around."""
    return one + other


def absolute(number: Any) -> Any:
    return -number if number < 0 else number + 0


def quotient_and_rest(number: Any, divisor: Any) -> Any:
    return number // divisor, number % divisor


def whole_part(number: float) -> Any:
    if not -_BEYOND_WORDS <= number < _BEYOND_WORDS:
        if number != number:
            raise ValueError("cannot convert float NaN to integer")
        if abs(number) == math.inf:
            raise OverflowError("cannot convert float infinity to integer")
        raise OverflowError(OVERFLOW)
    return truncated(number)


def rounded(number: Any, ndigits: Any = None) -> Any:
    """A half goes to the even neighbour."""
    if ndigits is None:
        return int(maths("llvm.rint.f64", number) if isinstance(number, float) else number)
    if isinstance(number, float):
        return _rounded_float(float(number), whole(ndigits))
    return int(number) if ndigits >= 0 else _nearest_multiple(int(number), whole_power(10, -whole(ndigits)))


def _nearest_multiple(number: Any, unit: Any) -> Any:
    times, rest = divmod(number, unit)
    return (times + (rest > unit - rest or (rest == unit - rest and times % 2 == 1))) * unit


@shared()
def _rounded_float(number: float, digits: int) -> Any:
    if abs(digits) > _MOST_DIGITS:
        raise ValueError(MANY_DIGITS)
    scale = _POWERS_OF_TEN[abs(digits)]
    scaled = number * scale if digits >= 0 else number / scale
    if not abs(scaled) < _EXACT_IN_A_FLOAT:
        return number
    nearest = maths("llvm.rint.f64", scaled)
    if abs(scaled - nearest) == 0.5:
        # Scaling may have rounded to this half. A fused multiply-add tells which side the exact value is on.
        excess = (
            maths("llvm.fma.f64", number, scale, -scaled)
            if digits >= 0
            else maths("llvm.fma.f64", -scaled, scale, number)
        )
        if excess:
            nearest = scaled + (0.5 if excess > 0 else -0.5)
    return nearest / scale if digits >= 0 else nearest * scale


def true_quotient(number: int, divisor: int) -> float:
    if rarely(not (_is_exact(number) & _is_exact(divisor))):
        return _long_quotient(number, divisor)
    return float(number) / float(divisor)


def _is_exact(number: int) -> bool:
    return (number >= -_EXACT_IN_A_FLOAT) & (number <= _EXACT_IN_A_FLOAT)


@shared("noinline cold")
def _long_quotient(number: int, divisor: int) -> float:
    """Long division to 56 bits, with the last set if anything remains, so that it is rounded only once."""
    scale = 1.0 if (number < 0) == (divisor < 0) else -1.0
    divisor = abs(divisor)
    bits, rest = divmod(abs(number), divisor)
    while number and bits < 1 << 55:
        fits = rest >= divisor - rest
        bits, rest, scale = 2 * bits + fits, rest - (divisor - rest) if fits else 2 * rest, scale / 2
    return float(bits | (rest != 0)) * scale


def power(base: Any, exp: Any, mod: Any = None) -> Any:
    if mod is None:
        return base**exp
    if not mod:
        raise ValueError("pow() 3rd argument cannot be 0")
    if exp < 0:
        raise ValueError(NEGATIVE_POWER)
    result, base, exp = 1 % whole(mod), whole(base) % mod, whole(exp)
    while exp:
        result, base, exp = result * base % mod if exp & 1 else result, base * base % mod, exp >> 1
    return result


class Int:
    def bit_length(self: Any) -> int:
        length = 0
        while abs(self) >> length:
            length += 1
        return length

    def bit_count(self: Any) -> Any:
        return bits_in(abs(self))


class Float:
    def is_integer(self: Any) -> Any:
        return abs(self) != math.inf and maths("llvm.floor.f64", self) == self


@shared()
def whole_power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ValueError(NEGATIVE_POWER)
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
    if base == 0 and -math.inf < exponent < 0:
        raise ZeroDivisionError("0 cannot be raised to a negative power")
    result = maths("pow", base, exponent)
    if abs(base) < math.inf and abs(exponent) < math.inf:
        if result != result:
            raise ValueError(COMPLEX)
        if abs(result) == math.inf:
            raise OverflowError("this power is too large")
    return result


@shared()
def float_divmod(number: float, divisor: float) -> Any:
    rest = maths("fmod", number, divisor)
    times = (number - rest) / divisor
    if rest and (rest < 0) != (divisor < 0):
        rest, times = rest + divisor, times - 1
    floor = maths("llvm.floor.f64", times)
    return floor + (times - floor > 0.5), rest
