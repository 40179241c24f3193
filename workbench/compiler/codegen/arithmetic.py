"""Python's arithmetic on 64-bit numbers. What would not fit is a failure, never a wrong result."""

import ast

from workbench.compiler.codegen import comparisons, flow, records, special, type_changes, values
from workbench.compiler.codegen.function import Function, Value, number
from workbench.compiler.diagnostics import OVERFLOW, Unsupported
from workbench.compiler.runtime import lists, numbers
from workbench.compiler.types import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    NUMBERS,
    Items,
    Known,
    Parts,
    is_tuple,
    python_class,
    variants_of,
)

_SIMPLE: dict[type, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
_BITWISE: dict[type, str] = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
_METHOD_NAMES = _SIMPLE | _BITWISE | {ast.Mod: "mod"}
_BUILT_IN = {bool, int, float, str, list, tuple, range, dict}
_BY_ZERO = "ZeroDivisionError: division by zero"


def binary(function: Function, operator: ast.operator, left: Value, right: Value) -> Value:
    def both(one: Value, other: Value) -> Value:
        if own := records.own_operator(function, type(operator), one, other):
            return own
        return _binary(
            function, type(operator), values.unwrapped(function, one), values.unwrapped(function, other)
        )

    return flow.split(function, left, lambda one: flow.split(function, right, lambda other: both(one, other)))


def negative_power(function: Function, base: Value, exponent: Value) -> Value:
    """`base ** -n`, which is taken to be a float even where `n` is 0."""
    if base.type is INT and exponent.type is INT and exponent.literal is None:
        type_changes.record(function, INT, FLOAT)
        return _of_floats(function, ast.Pow, base, exponent)
    return binary(function, ast.Pow(), base, exponent)


def unary(function: Function, operator: ast.unaryop, operand: Value) -> Value:
    if own := records.own_operator(function, type(operator), operand):
        return own
    if isinstance(operand.type, Parts | Items) or python_class(operand.type) is str:
        raise Unsupported(f"a sign is put before {operand.type}", "Use it on a number")
    if isinstance(operator, ast.Invert):
        return binary(function, ast.BitXor(), operand, number(-1))
    if operand.type is INT and operand.literal is not None and isinstance(operator, ast.USub):
        return values.constant(function, -operand.literal)
    return binary(function, ast.Mult(), operand, number(-1 if isinstance(operator, ast.USub) else 1))


def _binary(function: Function, operator: type, left: Value, right: Value) -> Value:
    kinds = (left.type, right.type)
    if left.type in NUMBERS and right.type in NUMBERS:
        return (_of_floats if FLOAT in kinds or operator is ast.Div else _of_ints)(
            function, operator, left, right
        )
    if operator in _METHOD_NAMES and (
        own := special.call(function, left, f"__{_METHOD_NAMES[operator]}__", right)
    ):
        return own
    if operator is ast.Mult and python_class(right.type) is str and left.type in NUMBERS:
        return _binary(function, operator, right, left)
    if operator is ast.BitOr and all(
        isinstance(kind, Known) or is_tuple(kind) or kind is NONE for kind in kinds
    ):
        # A union of classes, which isinstance also takes as a tuple.
        return values.tuple_of(
            [values.constant(function, type(None)) if side.type is NONE else side for side in (left, right)]
        )
    classes = [tuple if is_tuple(kind) else python_class(kind) for kind in kinds]
    if operator is ast.Add and classes == [tuple, tuple] and all(isinstance(kind, Parts) for kind in kinds):
        return values.tuple_of(values.parts_of(function, left) + values.parts_of(function, right))
    if operator is ast.Add and classes in ([list, list], [tuple, tuple]):
        return function.call_python(lists.joined, left, right)
    if operator is ast.Mult and {*classes} in ({list, int}, {tuple, int}, {list, bool}, {tuple, bool}):
        return function.call_python(
            lists.repeated, *((left, right) if isinstance(left.type, Items | Parts) else (right, left))
        )
    may_repeat = operator is ast.Mult and FLOAT in kinds  # the float may have been stored as an int
    if NONE in kinds or ({*classes} <= _BUILT_IN and not may_repeat):
        function.fail(f"TypeError: unsupported operand types: {left.type} and {right.type}")
    raise Unsupported(
        f"this arithmetic is between {left.type} and {right.type}", "Use it on numbers, or call a function"
    )


def in_place(function: Function, operator: ast.operator, left: Value, right: Value) -> Value:
    """`left += right` and the like."""
    name = f"__i{_METHOD_NAMES.get(type(operator))}__"

    def both(one: Value, other: Value) -> Value:
        return special.call(function, one, name, other) or binary(function, operator, one, other)

    if not any(special.member(kind, name) for kind in variants_of(left.type)):
        return binary(function, operator, left, right)
    return flow.split(function, left, lambda one: flow.split(function, right, lambda other: both(one, other)))


def _of_ints(function: Function, operator: type, left: Value, right: Value) -> Value:
    one, other, wraps = left.word, right.word, function.routine.wraps_around
    if operator in _BITWISE:
        kind = BOOL if left.type is right.type is BOOL else INT
        return Value(kind, (function.get(f"{_BITWISE[operator]} i64 {one}, {other}"),))
    if wraps and (name := (_SIMPLE | {ast.LShift: "shl", ast.RShift: "lshr"}).get(operator)):
        return number(function.get(f"{name} i64 {one}, {other}"))
    if operator in _SIMPLE:
        pair = function.get(
            f"call {{i64, i1}} @llvm.s{_SIMPLE[operator]}.with.overflow.i64(i64 {one}, i64 {other})"
        )
        function.fail_if(function.get(f"extractvalue {{i64, i1}} {pair}, 1"), OVERFLOW)
        return number(function.get(f"extractvalue {{i64, i1}} {pair}, 0"))
    if operator in (ast.FloorDiv, ast.Mod):
        return _divided(function, operator, one, other)
    if operator in (ast.LShift, ast.RShift):
        return _shifted(function, operator, one, other)
    if operator is ast.Pow and right.literal is not None and right.literal < 0:
        return _of_floats(function, operator, left, right)
    if operator is ast.Pow:
        return function.call_python(numbers.whole_power, left, right)
    raise Unsupported("@ is used on numbers", "Use *")


def _divided(function: Function, operator: type, one: str, other: str) -> Value:
    get = function.get
    function.fail_if(get(f"icmp eq i64 {other}, 0"), _BY_ZERO)
    function.fail_if(get(f"icmp eq i64 {one}, {-(1 << 63)}"), OVERFLOW)
    # The machine rounds towards 0, and Python rounds down.
    rest = get(f"srem i64 {one}, {other}")
    signs_differ = get(f"icmp slt i64 {get(f'xor i64 {rest}, {other}')}, 0")
    adjust = get(f"and i1 {function.bit(rest)}, {signs_differ}")
    if operator is ast.Mod:
        return number(get(f"add i64 {rest}, {get(f'select i1 {adjust}, i64 {other}, i64 0')}"))
    return number(get(f"sub i64 {get(f'sdiv i64 {one}, {other}')}, {function.from_bit(adjust).word}"))


def _shifted(function: Function, operator: type, one: str, other: str) -> Value:
    get = function.get
    function.fail_if(get(f"icmp slt i64 {other}, 0"), "ValueError: negative shift count")
    too_far = get(f"icmp sgt i64 {other}, 63")
    places = get(f"select i1 {too_far}, i64 63, i64 {other}")
    if operator is ast.RShift:
        return number(get(f"ashr i64 {one}, {places}"))
    result = get(f"shl i64 {one}, {places}")
    function.fail_if(get(f"icmp ne i64 {get(f'ashr i64 {result}, {places}')}, {one}"), OVERFLOW)
    function.fail_if(get(f"and i1 {too_far}, {function.bit(one)}"), OVERFLOW)
    return number(result)


def _of_floats(function: Function, operator: type, left: Value, right: Value) -> Value:
    if operator in (ast.Div, ast.FloorDiv, ast.Mod):
        function.fail_if(function.get(f"icmp eq i64 {comparisons.truth(function, right).word}, 0"), _BY_ZERO)
    if operator is ast.Div and left.type is right.type is INT and function.place().line:
        return function.call_python(numbers.true_quotient, left, right)
    if operator in _SIMPLE or operator is ast.Div:
        one, other = values.as_double(function, left), values.as_double(function, right)
        return values.from_double(
            function, function.get(f"f{_SIMPLE.get(operator, 'div')} double {one}, {other}")
        )
    floats = [values.from_double(function, values.as_double(function, side)) for side in (left, right)]
    if operator is ast.Pow:
        return function.call_python(numbers.float_power, *floats)
    if operator in (ast.FloorDiv, ast.Mod):
        return values.parts_of(function, function.call_python(numbers.float_divmod, *floats))[
            operator is ast.Mod
        ]
    raise Unsupported("bits of a float are used", "Convert it with int()")
