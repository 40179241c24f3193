"""Truth, equality, order and `in`."""

import ast

from workbench.compiler.codegen import collections, flow, moves, records, values
from workbench.compiler.codegen.function import Function, Value, boolean
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.registers import LENGTH
from workbench.compiler.runtime import builtins, equality, ranges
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
            return function.from_bit(function.bit(one.word)) if one.literal is None else boolean(one.literal)
        if kind is LOG_TEXT:
            raise _log_text_is_read()
        if isinstance(kind, Parts):
            spanned = kind.cls is ranges.Span
            return (
                truth(function, function.call_python(ranges.Span.size, one))
                if spanned
                else boolean(kind.parts)
            )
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
        return flow.split(
            function, right, lambda things: function.call_python(builtins.contains, things, left)
        )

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


def _is_its_word(kind: Type) -> bool:
    return isinstance(kind, Ref | Member) or kind in (INT, BOOL, STR)


def _identical(function: Function, one: Value, other: Value) -> Value:
    kinds = (one.type, other.type)
    if any(isinstance(kind, Ref) for kind in kinds):
        if not all(isinstance(kind, Ref) or kind in (NONE, GAME) for kind in kinds):
            return boolean(False)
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
    return boolean(False)


def _equal(function: Function, one: Value, other: Value) -> Value:
    if not (isinstance(one.type, Member) and one.type == other.type):
        one, other = values.unwrapped(function, one), values.unwrapped(function, other)
    kinds = (one.type, other.type)
    if LOG_TEXT in kinds:
        raise _log_text_is_read()
    if one.type in NUMBERS and other.type in NUMBERS and FLOAT in kinds:
        doubles = [values.as_double(function, side) for side in (one, other)]
        return function.from_bit(function.get(f"fcmp oeq double {doubles[0]}, {doubles[1]}"))
    if kinds == (MOVE, MOVE) and not moves.equal_when_words_are(function):
        return function.call_python(equality.same_moves, one, other)
    if (one.type in NUMBERS and other.type in NUMBERS) or kinds in ((STR, STR), (MOVE, MOVE)):
        return _same_words(function, one.words, other.words)
    if isinstance(one.type, Bound) and isinstance(other.type, Bound):
        if one.type.routine is not other.type.routine:
            return boolean(False)
        return _equal(function, *(values.tuple_of(values.parts_of(function, side)) for side in (one, other)))
    if isinstance(one.type, Parts) and isinstance(other.type, Parts):
        if len(one.type.parts) != len(other.type.parts):
            return boolean(False)
        if one.type.parts == other.type.parts and all(map(_is_its_word, one.type.parts)):
            return _same_words(function, one.words, other.words)
        return function.call_python(equality.same_parts, one, other)
    if all(isinstance(kind, Items | Parts) for kind in kinds):
        classes = {tuple if isinstance(kind, Parts) else python_class(kind) for kind in kinds}
        same = equality.SAME.get(classes.pop()) if len(classes) == 1 else None
        return function.call_python(same, one, other) if same else boolean(False)
    return _identical(function, one, other)


def _ordered(function: Function, order: str, one: Value, other: Value) -> Value:
    kinds = (one.type, other.type)
    if one.type in NUMBERS and other.type in NUMBERS:
        if FLOAT in kinds:
            doubles = [values.as_double(function, side) for side in (one, other)]
            return function.from_bit(function.get(f"fcmp o{order} double {doubles[0]}, {doubles[1]}"))
        if one.literal is not None and other.literal is not None:
            return boolean(getattr(one.literal, f"__{order}__")(other.literal))
        return function.from_bit(function.get(f"icmp s{order} i64 {one.word}, {other.word}"))
    if NONE in kinds:
        function.fail(f"TypeError: {one.type} and {other.type} cannot be put in order")
    first, second = (one, other) if order[0] == "l" else (other, one)
    or_equal = boolean(order[1] == "e")
    classes = {tuple if isinstance(kind, Parts) else python_class(kind) for kind in kinds}
    if classes in ({tuple}, {list}, {set}):
        fixed = all(isinstance(kind, Parts) for kind in kinds)
        before = (
            equality.parts_before
            if fixed
            else equality.set_within
            if classes == {set}
            else equality.items_before
        )
        return function.call_python(before, first, second, or_equal)
    cure = (
        "Order by a number, such as card.index"
        if STR in kinds
        else "Compare numbers, or give a key that returns one. Test a value of mixed types with isinstance first"
    )
    raise Unsupported(f"{one.type} and {other.type} are put in order", cure)


def _log_text_is_read() -> Unsupported:
    return Unsupported(
        "text made in play is compared or tested", "Use numbers or an Enum, and keep text for announce()"
    )
