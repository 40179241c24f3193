"""Truth, equality, order and `in`."""

import ast
import inspect
from collections import deque
from functools import partial
from operator import is_

from workbench.compiler.codegen import (
    collections,
    data_classes,
    flow,
    moves,
    records,
    refusals,
    special,
    type_changes,
    values,
)
from workbench.compiler.codegen.function import Function, Value, boolean, number
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.registers import LENGTH
from workbench.compiler.runtime import builtins, equality
from workbench.compiler.types import (
    BOOL,
    FLOAT,
    GAME,
    INT,
    LOG_TEXT,
    MOVE,
    NONE,
    NUMBERS,
    STR,
    Bound,
    Items,
    Known,
    Member,
    Parts,
    Ref,
    Type,
    is_tuple,
    python_class,
)

_ORDERS: dict[type, str] = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
_MIRRORED: dict[type, type] = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}
_OPPOSITES: dict[type, ast.cmpop] = {ast.NotEq: ast.Eq(), ast.IsNot: ast.Is(), ast.NotIn: ast.In()}


def truth(function: Function, value: Value) -> Value:
    def of_one(one: Value) -> Value:
        one = values.unwrapped(function, one)
        kind = one.type
        if kind is BOOL:
            return one
        if kind is FLOAT:
            return function.from_bit(function.get(f"fcmp une double {values.as_double(function, one)}, 0.0"))
        if isinstance(kind, Items):
            return function.from_bit(function.bit(collections.header(function, one, LENGTH)))
        if kind in (INT, STR) or (isinstance(kind, Ref) and not kind.exact):
            known = number(one.word).literal
            return function.from_bit(function.bit(one.word)) if known is None else boolean(known)
        if kind is LOG_TEXT:
            raise refusals.log_text_is_read(function.layouts)
        if isinstance(kind, Parts):
            length = special.call(function, one, "__len__")
            return truth(function, length) if length else boolean(kind.parts)
        return boolean(kind.value if isinstance(kind, Known) else kind is not NONE)

    return flow.split(function, value, of_one)


def negated(function: Function, value: Value) -> Value:
    if value.literal is not None:
        return boolean(not value.literal)
    return function.from_bit(function.get(f"xor i1 {function.bit(value.word)}, true"))


def compare(function: Function, operator: ast.cmpop, left: Value, right: Value) -> Value:
    if type(operator) in _OPPOSITES:
        return negated(function, compare(function, _OPPOSITES[type(operator)], left, right))
    if isinstance(operator, ast.In):
        return flow.split(function, right, lambda things: _contains(function, things, left))

    def both(one: Value, other: Value) -> Value:
        if isinstance(operator, ast.Is):
            return _identical(function, one, other)
        if isinstance(operator, ast.Eq):
            return _equal(function, one, other)
        # Python asks the left side first, unless it has no such method; a tuple always has.
        own = records.own_operator(function, type(operator), one, other)
        if (
            own is None
            and not isinstance(one.type, Parts)
            and not issubclass(python_class(one.type), int | str)
        ):
            own = records.own_operator(function, _MIRRORED[type(operator)], other, one)
        if own is not None:
            return truth(function, own)
        return _ordered(
            function,
            _ORDERS[type(operator)],
            values.unwrapped(function, one),
            values.unwrapped(function, other),
        )

    return flow.split(function, left, lambda one: flow.split(function, right, lambda other: both(one, other)))


def _same_words(function: Function, one: tuple[str, ...], other: tuple[str, ...]) -> Value:
    if one == other or all(word.lstrip("-").isdecimal() for word in one + other):
        return boolean(one == other)
    bit, *more = (function.get(f"icmp eq i64 {a}, {b}") for a, b in zip(one, other, strict=True))
    for another in more:
        bit = function.get(f"and i1 {bit}, {another}")
    return function.from_bit(bit)


def _contains(function: Function, things: Value, value: Value) -> Value:
    things = values.unwrapped(function, things)
    return function.call_python(
        special.member(things.type, "__contains__") or builtins.contains, things, value
    )


def _is_one_word(function: Function, kind: Type) -> bool:
    return (isinstance(kind, Ref | Member) or kind in (INT, BOOL, STR)) and moves.is_its_words(function, kind)


def _may_be_a_constant(function: Function, kind: Type) -> bool:
    options = map(data_classes.options_of, data_classes.classes_in(function, kind))
    return any(each.frozen and each.eq for each in options)


def _identical(function: Function, one: Value, other: Value) -> Value:
    kinds = (one.type, other.type)
    if any(isinstance(kind, Ref) for kind in kinds):
        if not all(isinstance(kind, Ref) or kind in (NONE, GAME) for kind in kinds):
            return boolean(False)
        if function.routine.by_designer and all(_may_be_a_constant(function, kind) for kind in kinds):
            raise Unsupported("`is` compares frozen dataclasses", "Use ==")
        if NONE in kinds and any(isinstance(kind, Ref) and kind.exact for kind in kinds):
            return boolean(False)
        return _same_words(function, *(function.convert(side, Ref(object)).words for side in (one, other)))
    if all(isinstance(kind, Items) for kind in kinds):
        return _same_words(function, one.words, other.words)
    if one.type == other.type and (isinstance(one.type, Member | Known) or one.type in (NONE, GAME, BOOL)):
        return _same_words(function, one.words, other.words)
    if python_class(one.type) is python_class(other.type) and not isinstance(one.type, Known):
        raise Unsupported(f"`is` compares {one.type} with {other.type}", "Use ==")
    if one.type in NUMBERS and other.type in NUMBERS:
        raise Unsupported("`is` compares a number with a bool", "Use ==")
    for stored, wanted in (kinds, kinds[::-1]):
        if isinstance(wanted, Member):
            type_changes.check(function, stored, partial(is_, wanted.enum))
    return boolean(False)


def _equal(function: Function, one: Value, other: Value) -> Value:
    if not (isinstance(one.type, Member) and one.type == other.type):
        one, other = values.unwrapped(function, one), values.unwrapped(function, other)
    kinds = (one.type, other.type)
    if LOG_TEXT in kinds and all(python_class(kind) is str for kind in kinds):
        raise refusals.log_text_is_read(function.layouts)
    if one.type in NUMBERS and other.type in NUMBERS and FLOAT in kinds:
        doubles = [values.as_exact_double(function, side) for side in (one, other)]
        return function.from_bit(function.get(f"fcmp oeq double {doubles[0]}, {doubles[1]}"))
    if kinds == (MOVE, MOVE):
        if moves.equal_when_words_are(function):
            return _same_words(function, one.words, other.words)
        return function.call_python(equality.same_moves, one, other)
    if (one.type in NUMBERS and other.type in NUMBERS) or kinds == (STR, STR):
        return _same_words(function, one.words[:1], other.words[:1])
    if isinstance(one.type, Bound) and isinstance(other.type, Bound):
        if one.type.routine is not other.type.routine:
            return boolean(False)
        if one.type.role != "method":
            raise Unsupported(f"{one.type} is compared", "Compare a name or a number that stands for it")
        return _equal(function, *(values.tuple_of(values.parts_of(function, side)) for side in (one, other)))
    if own := special.call(function, one, "__eq__", other) or special.call(function, other, "__eq__", one):
        return truth(function, own)
    if isinstance(one.type, Parts) and isinstance(other.type, Parts):
        if len(one.type.parts) != len(other.type.parts):
            return boolean(False)
        if one.type.parts == other.type.parts and all(
            _is_one_word(function, part) for part in one.type.parts
        ):
            return _same_words(function, one.words, other.words)
        return function.call_python(equality.same_parts, one, other)
    if all(isinstance(kind, Items | Parts) for kind in kinds):
        alike = len(_sequence_classes(kinds)) == 1
        return function.call_python(equality.same_items, one, other) if alike else boolean(False)
    return _equal_objects(function, one, other)


def _equal_objects(function: Function, one: Value, other: Value) -> Value:
    kinds = (one.type, other.type)
    if isinstance(one.type, Known) and isinstance(other.type, Known):
        return boolean(one.type.value == other.type.value)
    if all(data_classes.classes_in(function, kind) for kind in kinds):
        return function.call_python(equality.same_records, one, other)
    for kind in kinds:
        if isinstance(kind, Known) and NONE not in kinds and _defines_equality(type(kind.value)):
            raise Unsupported(f"{kind} from outside the game is compared", "Compare its fields")
    return _identical(function, one, other)


def _defines_equality(cls: type) -> bool:
    return any("__eq__" in vars(base) for base in cls.__mro__[:-1])


def _sequence_classes(kinds: tuple[Type, Type]) -> set[type]:
    return {tuple if is_tuple(kind) else python_class(kind) for kind in kinds}


def _ordered(function: Function, order: str, one: Value, other: Value) -> Value:
    kinds = (one.type, other.type)
    if one.type in NUMBERS and other.type in NUMBERS:
        if FLOAT in kinds:
            doubles = [values.as_exact_double(function, side) for side in (one, other)]
            return function.from_bit(function.get(f"fcmp o{order} double {doubles[0]}, {doubles[1]}"))
        if one.literal is not None and other.literal is not None:
            return boolean(getattr(one.literal, f"__{order}__")(other.literal))
        return function.from_bit(function.get(f"icmp s{order} i64 {one.word}, {other.word}"))
    first, second = (one, other) if order[0] == "l" else (other, one)
    or_equal = boolean(order[1] == "e")
    if own := special.call(function, first, f"__l{order[1]}__", second):
        return truth(function, own)
    if _sequence_classes(kinds) in ({tuple}, {list}):
        fixed = all(isinstance(kind, Parts) for kind in kinds)
        before = equality.parts_before if fixed else equality.items_before
        return function.call_python(before, first, second, or_equal)
    classes = [data_classes.classes_in(function, kind) for kind in kinds]
    if all(classes) and all(data_classes.options_of(cls).order for cls in classes[0]):
        return function.call_python(equality.record_before, first, second, or_equal)
    if all(_has_no_order(function, kind) for kind in kinds) or NONE in kinds:
        function.fail(f"TypeError: {one.type} and {other.type} cannot be put in order")
    raise Unsupported(
        f"{one.type} and {other.type} are put in order",
        "Compare numbers, or give a key that returns one. Test a value of mixed types with isinstance first",
    )


def _has_no_order(function: Function, kind: Type) -> bool:
    """Whether Python is sure to raise, given that the two sides are not of one orderable type."""
    classes = function.layouts.classes_of(kind) if isinstance(kind, Ref) else [python_class(kind)]
    methods = [getattr(cls, f"__{order}__") for cls in classes for order in _ORDERS.values()]
    return not (isinstance(kind, Known) or deque in classes or any(map(inspect.isfunction, methods)))
