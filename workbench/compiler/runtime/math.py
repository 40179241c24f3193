"""The `math` module. Transcendental functions call the same C library as Python does."""

from math import inf
from typing import Any

from workbench.compiler.runtime.primitives import maths, unordered, whole

_DOMAIN = "math domain error"


def floor(number: Any) -> Any:
    return trunc(number) - (trunc(number) > number)


def ceil(number: Any) -> Any:
    return trunc(number) + (trunc(number) < number)


def trunc(number: Any) -> int:
    return int(number + 0)  # adding makes a text fail, as it does in Python


def fabs(number: Any) -> float:
    return abs(number + 0.0)  # type: ignore[no-any-return]


def sqrt(number: Any) -> Any:
    if number < 0:
        raise ValueError(_DOMAIN)
    return maths("llvm.sqrt.f64", number)


def _positive(number: Any) -> Any:
    if number <= 0:
        raise ValueError(_DOMAIN)
    return number


def _finite(number: Any) -> Any:
    if isinf(number):
        raise ValueError(_DOMAIN)
    return number


def log(number: Any, base: Any = ...) -> Any:
    return maths("log", _positive(number)) if base is ... else log(number) / log(base)


def log2(number: Any) -> Any:
    return maths("log2", _positive(number))


def log10(number: Any) -> Any:
    return maths("log10", _positive(number))


def exp(number: Any) -> Any:
    result = maths("exp", number)
    if result == inf and number != inf:
        raise OverflowError("math range error")
    return result


def pow(base: Any, exponent: Any) -> Any:
    if (base == 0 and -inf < exponent < 0) or (-inf < base < 0 and isfinite(exponent) and exponent % 1):
        raise ValueError(_DOMAIN)
    return float(base) ** float(exponent)


def sin(number: Any) -> Any:
    return maths("sin", _finite(number))


def cos(number: Any) -> Any:
    return maths("cos", _finite(number))


def tanh(number: Any) -> Any:
    return maths("tanh", number)


def atan2(y: Any, x: Any) -> Any:
    return maths("atan2", y, x)


def isinf(number: Any) -> bool:
    return fabs(number) == inf


def isnan(number: Any) -> bool:
    return not fabs(number) <= inf


def isfinite(number: Any) -> bool:
    return fabs(number) < inf


def isclose(a: Any, b: Any, *, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> Any:
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError("tolerances must be non-negative")
    gap = fabs(a + 0.0 - b)
    return a == b or (not (isinf(a) or isinf(b)) and gap <= max(rel_tol * max(fabs(a), fabs(b)), abs_tol))


def prod(numbers: Any, *, start: Any = 1) -> Any:
    for number in unordered(numbers, "sum"):
        start = start * number
    return start


def gcd(*numbers: Any) -> int:
    result = 0
    for number in numbers:
        rest = abs(whole(number))
        while rest:
            result, rest = rest, result % rest
    return result


def lcm(*numbers: Any) -> int:
    result = 1
    for number in numbers:
        result = result // gcd(result, number) * abs(whole(number)) if number and result else 0
    return result


def _count(number: Any) -> Any:
    if number < 0:
        raise ValueError("a count cannot be negative")
    return whole(number)


def factorial(number: Any) -> int:
    return perm(number)


def perm(n: Any, k: Any = None) -> int:
    size, taken = _count(n), _count(n if k is None else k)
    return prod(range(size - taken + 1, size + 1)) if taken <= size else 0


def comb(n: Any, k: Any) -> int:
    size, taken = _count(n), _count(k)
    result = int(taken <= size)
    for at in range(1, min(taken, size - taken) + 1):
        common = gcd(result, at)  # dividing first, so that only a result that is too large overflows
        result = result // common * ((size - at + 1) // (at // common))
    return result


def isqrt(number: Any) -> int:
    root = int(sqrt(_count(number))) + 1
    while root and root > number // root:
        root -= 1
    return root
