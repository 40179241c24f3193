"""Constants, tuples and bound methods: values that are built without touching the heap."""

from collections.abc import Sequence
from dataclasses import replace
from types import MethodType
from typing import Any

from workbench.compiler.codegen.function import Function, Value
from workbench.compiler.diagnostics import INEXACT, Unsupported
from workbench.compiler.layouts import Packer, Word, type_of
from workbench.compiler.registers import GAME as GAME_OFFSET
from workbench.compiler.types import (
    BOOL,
    FLOAT,
    INT,
    STR,
    Bound,
    Items,
    Known,
    Member,
    Parts,
    Ref,
    Type,
    join_all,
    python_class,
)


class _ConstantPacker(Packer):
    def __init__(self, function: Function) -> None:
        super().__init__(function.layouts, function.program.table)
        self._function = function

    def words(self, value: Any, kind: Type) -> list[Word]:
        if kind in (INT, FLOAT) and type(value) is not python_class(kind):
            self._function.program.type_changes.add((type(value), python_class(kind)))
        return super().words(value, kind)

    def record(self, value: object) -> Word:
        if not isinstance(type_of(value), Ref):
            return super().record(value)
        words: list[Word] = [self._function.program.class_number(type(value))]
        for name, (_, kind) in self.layouts.slots(type(value)).items():
            words += self.words(getattr(value, name), kind) if kind else []
        return self.place(words)


def constant(function: Function, value: Any) -> Value:
    program = function.program
    if id(value) in program.packed:
        return Value(*program.packed[id(value)][1:])
    if isinstance(value, MethodType) and isinstance(value.__self__, type):
        return method(function, value.__func__, constant(function, value.__self__))
    kind = type_of(value)
    if kind is INT and not -(1 << 63) <= value < 1 << (64 if function.routine.wraps_around else 63):
        raise Unsupported(f"{value:,} does not fit in 64 bits", "Use a smaller number")
    words = tuple(map(str, _ConstantPacker(function).words(value, kind)))
    if kind is STR:
        program.texts[words[0]] = value
    elif isinstance(kind, Items | Parts):
        program.packed[id(value)] = (value, kind, words)
    return Value(kind, words)


def as_python(function: Function, value: Value) -> Any:
    """The object behind a value that is known before play."""
    if isinstance(value.type, Known):
        return value.type.value
    if isinstance(value.type, Parts):
        return tuple(as_python(function, part) for part in parts_of(function, value))
    if value.type is STR and value.word in function.program.texts:
        return function.program.texts[value.word]
    if value.type in (INT, BOOL) and value.literal is not None:
        return value.literal
    raise Unsupported(f"this {value.type} is not known before play", "Write it out in the code")


def look_up(function: Function, index: str, constants: Sequence[object]) -> Value:
    """One of `constants`, by an index that is in range."""
    if index.isdecimal():
        return constant(function, constants[int(index)])
    kind = join_all(map(type_of, constants))
    packer, width = _ConstantPacker(function), function.layouts.width(kind)
    table = function.program.table([word for each in constants for word in packer.words(each, kind)])
    pointer = function.pointer(table, function.get(f"mul i64 {index}, {width}"))
    return Value(kind, function.load(pointer, width, "table"))


def tuple_of(parts: Sequence[Value], cls: type = tuple) -> Value:
    return Value(Parts(tuple(part.type for part in parts), cls), words_of(parts))


def bound(kind: Bound, parts: Sequence[Value]) -> Value:
    return Value(replace(kind, parts=tuple(part.type for part in parts)), words_of(parts))


def words_of(parts: Sequence[Value]) -> tuple[str, ...]:
    return tuple(word for part in parts for word in part.words)


def parts_of(function: Function, value: Value) -> list[Value]:
    assert isinstance(value.type, Parts | Bound)
    parts, start = [], 0
    for kind in value.type.parts:
        width = function.layouts.width(kind)
        parts.append(padded(function, kind, value.words[start : start + width]))
        start += width
    return parts


def padded(function: Function, kind: Type, words: Sequence[str]) -> Value:
    width = function.layouts.width(kind)
    return Value(kind, (*words[:width], *["0"] * (width - len(words))))


def unwrapped(function: Function, value: Value) -> Value:
    """A member of an IntEnum or a StrEnum as its number or text."""
    if isinstance(value.type, Member) and issubclass(value.type.enum, int | float | str):
        return look_up(function, value.word, [member.value for member in value.type.enum])
    return value


def whole(function: Function, value: Value) -> Value:
    """An int, a bool or a member of an IntEnum as an int. Anything else is a TypeError, as in Python."""
    value = unwrapped(function, value)
    if value.type is FLOAT:  # it may have been stored as an int
        raise Unsupported("a float is used where a whole number is needed", "Use // for /, or int(...)")
    if value.type not in (INT, BOOL):
        function.fail(f"TypeError: a whole number is needed, not {value.type}")
    return Value(INT, value.words)


def as_exact_double(function: Function, value: Value) -> str:
    """Python compares and stores an int of any size exactly."""
    if (
        value.type is INT
        and function.place().line
        and (value.literal is None or abs(value.literal) > 1 << 53)
    ):
        shifted = function.get(f"add i64 {value.word}, {1 << 53}")
        function.fail_if(function.get(f"icmp ugt i64 {shifted}, {1 << 54}"), INEXACT)
    return as_double(function, value)


def as_double(function: Function, value: Value) -> str:
    return function.get(f"{'bitcast' if value.type is FLOAT else 'sitofp'} i64 {value.word} to double")


def from_double(function: Function, double: str) -> Value:
    return Value(FLOAT, (function.get(f"bitcast double {double} to i64"),))


def game_address(function: Function) -> Value:
    address = function.get(f"ptrtoint ptr {function.pointer(None, GAME_OFFSET)} to i64")
    return Value(Ref(function.layouts.rules), (address,))


def method(function: Function, python: Any, receiver: Value) -> Value:
    return bound(Bound(function.program.routine(python), "method", ("self",), ()), [receiver])
