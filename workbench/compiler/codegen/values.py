"""Constants, tuples, and values as wider types."""

from collections.abc import Sequence
from dataclasses import replace
from types import MethodType
from typing import Any

from workbench.compiler.codegen import collections, flow, records
from workbench.compiler.codegen.function import Function, Value
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.layouts import Packer, type_of
from workbench.compiler.registers import GAME as GAME_OFFSET
from workbench.compiler.runtime import ranges
from workbench.compiler.types import (
    BOOL,
    FLOAT,
    GAME,
    INT,
    NEVER,
    NONE,
    PROSE,
    STR,
    Bound,
    Items,
    Known,
    Member,
    OneOf,
    Parts,
    Ref,
    Type,
    join_all,
)


def constant(function: Function, value: Any) -> Value:
    if isinstance(value, range):
        value = ranges.Span(value.start, value.stop, value.step)
    if isinstance(value, MethodType) and isinstance(value.__self__, type):
        return records.method(function, value.__func__, constant(function, value.__self__))
    kind = type_of(value)
    if kind is INT and not -(1 << 63) <= value < 1 << (64 if function.scope.routine.wraps_around else 63):
        raise Unsupported(f"{value:,} does not fit in 64 bits", "Use a smaller number")
    words = tuple(map(str, Packer(function.layouts, function.program.table).words(value, kind)))
    if kind is STR:
        function.program.texts[words[0]] = value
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
    packer, width = Packer(function.layouts, function.program.table), function.layouts.width(kind)
    table = function.program.table([word for each in constants for word in packer.words(each, kind)])
    pointer = function.pointer(table, function.get(f"mul i64 {index}, {width}"))
    return Value(kind, function.load(pointer, width, "table"))


def tuple_of(parts: Sequence[Value], cls: type = tuple) -> Value:
    return Value(Parts(tuple(part.type for part in parts), cls), _words(parts))


def bound(kind: Bound, parts: Sequence[Value]) -> Value:
    return Value(replace(kind, parts=tuple(part.type for part in parts)), _words(parts))


def _words(parts: Sequence[Value]) -> tuple[str, ...]:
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


def as_double(function: Function, value: Value) -> str:
    return function.get(f"{'bitcast' if value.type is FLOAT else 'sitofp'} i64 {value.word} to double")


def from_double(function: Function, double: str) -> Value:
    return Value(FLOAT, (function.get(f"bitcast double {double} to i64"),))


def game_address(function: Function) -> Value:
    address = function.get(f"ptrtoint ptr {function.pointer(None, GAME_OFFSET)} to i64")
    return Value(Ref(function.layouts.rules), (address,))


def may_become(source: Type, target: Type) -> bool:
    match source, target:
        case _ if source is NEVER:
            return True
        case OneOf(), _:
            return any(may_become(variant, target) for variant in source.variants)
        case _, OneOf():
            return any(may_become(source, variant) for variant in target.variants)
        case Ref(), Ref():
            return issubclass(source.cls, target.cls) or issubclass(target.cls, source.cls)
        case _, Ref():
            return source in (NONE, GAME)
        case Items(), Items():
            alike = (source.kind, source.constant) == (target.kind, target.constant)
            return alike and (source.item == target.item or may_become(source.item, target.item))
        case Parts(), Items():
            return target.kind is tuple and all(may_become(part, target.item) for part in source.parts)
        case Parts(), Parts():
            return target.cls in (tuple, source.cls) and _parts_may_become(source, target)
        case Bound(), Bound():
            return replace(source, parts=target.parts) == target and _parts_may_become(source, target)
        case Member(), _ if target in (INT, FLOAT, STR):
            return issubclass(source.enum, str if target is STR else int)
    widenings = ((BOOL, INT), (BOOL, FLOAT), (INT, FLOAT), (STR, PROSE))
    return source == target or (source, target) in widenings


def _parts_may_become(source: Parts | Bound, target: Parts | Bound) -> bool:
    return len(source.parts) == len(target.parts) and all(map(may_become, source.parts, target.parts))


def convert(function: Function, value: Value, target: Type) -> Value:
    """The same value as another type. Where only some of its values would fit, the others fail in play."""
    source = value.type
    if source is target or source == target:
        return Value(target, value.words)
    if source is NEVER:
        return padded(function, target, ())
    if not may_become(source, target):
        raise _mismatch(source, target)
    match source, target:
        case OneOf(), _:
            return Value(
                target, flow.split(function, value, lambda one: _narrowed(function, one, target)).words
            )
        case _, OneOf():
            fitting = [variant for variant in target.variants if may_become(source, variant)]
            variant = source if source in fitting else fitting[0]
            return padded(
                function,
                target,
                (str(target.variants.index(variant)), *convert(function, value, variant).words),
            )
        case _, Ref():
            return _as_reference(function, value, target)
        case Items(), Items():
            collections.widen(function, source, target.item)
            return Value(target, value.words)
        case Parts(), Items():
            return collections.filled(function, target, parts_of(function, value))
        case _ if isinstance(target, Parts | Bound):
            pairs = zip(parts_of(function, value), target.parts, strict=True)
            return Value(target, _words([convert(function, part, kind) for part, kind in pairs]))
        case Member(), _:
            return convert(function, unwrapped(function, value), target)
    return (
        from_double(function, as_double(function, value))
        if target is FLOAT
        else padded(function, target, value.words)
    )


def _narrowed(function: Function, value: Value, target: Type) -> Value:
    if not may_become(value.type, target):
        function.fail(f"TypeError: {value.type} is stored where {target} is declared. Declare both.")
    return convert(function, value, target)


def _as_reference(function: Function, value: Value, target: Ref) -> Value:
    if value.type is NONE:
        return Value(target, ("0",))
    if value.type is GAME:
        value = game_address(function)
    assert isinstance(value.type, Ref)
    if not issubclass(value.type.cls, target.cls):
        fits = records.is_instance(function, value, (target.cls, type(None)))
        problem = f"TypeError: something else is stored where {target} is declared. Declare both."
        function.fail_if(function.get(f"icmp eq i64 {fits.word}, 0"), problem)
    return Value(target, value.words)


def _mismatch(source: Type, target: Type) -> Unsupported:
    if source is PROSE:
        return Unsupported(
            "text made in play is stored", "Store numbers or an Enum, and word them in announce()"
        )
    if isinstance(source, Items) and source.constant:
        return Unsupported(
            "a list or dict from outside the game is stored in it", "Store a copy: list(...) or dict(...)"
        )
    cure = (
        f"Declare it as `{target} | None`"
        if source is NONE
        else "Change the declared type, or convert the value"
    )
    return Unsupported(f"{source} is stored where {target} is declared", cure)
