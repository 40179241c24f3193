"""Functions that are written straight as assembly: a few built-ins, and the library's primitives."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from inspect import signature
from typing import Any

from workbench.compiler.codegen import (
    attributes,
    collections,
    comparisons,
    conversions,
    flow,
    moves,
    records,
    values,
)
from workbench.compiler.codegen.function import NOTHING, Function, Value, boolean, number
from workbench.compiler.codegen.program import MISSING
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.registers import LENGTH, WORD
from workbench.compiler.runtime import memory, numbers, ranges
from workbench.compiler.runtime import primitives as p
from workbench.compiler.types import (
    FLOAT,
    GAME,
    INT,
    MOVE,
    NONE,
    Bound,
    Items,
    Known,
    OneOf,
    Parts,
    Ref,
    inner_types,
    python_class,
)
from workbench.engine import checkpoints
from workbench.kit.declarations import Declared

Writer = Callable[..., Value | None]
INTRINSICS: dict[object, Writer] = {}
_signature = cache(signature)
_ON_ANY_TYPE = {isinstance, getattr, setattr, hasattr, p.fitted, p.set_item, p.renewed}


def apply(function: Function, python: Any, arguments: list[Value], named: dict[str, Value]) -> Value:
    writer = INTRINSICS[python]
    try:
        _signature(writer).bind(function, *arguments, **named)
    except TypeError:
        raise Unsupported(
            f"{python.__name__}() is given other arguments than are compiled", "Use its simplest form"
        ) from None
    if arguments and python not in _ON_ANY_TYPE:
        return flow.split(
            function, arguments[0], lambda first: writer(function, first, *arguments[1:]) or NOTHING
        )
    return writer(function, *arguments) or NOTHING


def _writes(python: object) -> Callable[[Writer], Writer]:
    return lambda writer: INTRINSICS.setdefault(python, writer)


# Built-ins


@_writes(len)
def _len(function: Function, things: Value) -> Value:
    kind = things.type
    if isinstance(kind, Parts):
        return (
            function.call_python(ranges.Span.size, things)
            if kind.cls is ranges.Span
            else number(len(kind.parts))
        )
    if isinstance(kind, Known) and hasattr(kind.value, "__members__"):
        return number(len(kind.value))
    if kind is NONE:
        function.fail("TypeError: object of type 'NoneType' has no len()")
    return number(collections.header(function, Value(collections.type_of(things), things.words), LENGTH))


@_writes(isinstance)
def _isinstance(function: Function, value: Value, classes: Value) -> Value:
    return records.is_instance(function, value, values.as_python(function, classes))


@_writes(getattr)
def _getattr(function: Function, owner: Value, name: Value, default: Value | None = None) -> Value:
    return attributes.read(function, owner, values.as_python(function, name), default)


@_writes(hasattr)
def _hasattr(function: Function, owner: Value, name: Value) -> Value:
    found = _getattr(function, owner, name, Value(Known(MISSING)))
    assert found is not None
    return flow.split(function, found, lambda one: boolean(one.type != Known(MISSING)))


@_writes(setattr)
def _setattr(function: Function, owner: Value, name: Value, value: Value) -> None:
    attributes.write(function, owner, values.as_python(function, name), value)


@_writes(type)
def _type(function: Function, value: Value) -> Value:
    def of_exact(one: Value) -> Value:
        return Value(Known(function.layouts.rules if one.type is GAME else python_class(one.type)))

    return records.each_class(function, value, of_exact) if isinstance(value.type, Ref) else of_exact(value)


@_writes(bool)
def _bool(function: Function, value: Value) -> Value:
    return comparisons.truth(function, value)


@_writes(float)
def _float(function: Function, value: Value) -> Value:
    if value.words and value.word in function.program.texts:
        return values.constant(function, float(values.as_python(function, value)))  # such as float("inf")
    return _as_number(function, value, FLOAT)


@_writes(int)
def _int(function: Function, value: Value) -> Value:
    return (
        function.call_python(numbers.whole_part, value)
        if value.type is FLOAT
        else _as_number(function, value, INT)
    )


def _as_number(function: Function, value: Value, kind: Any) -> Value:
    if value.type is NONE:
        function.fail("TypeError: a number is wanted, not None")
    if not conversions.may_become(value.type, kind):
        raise Unsupported(f"{value.type} is turned into a number", "Keep it as a number, or use an IntEnum")
    return function.convert(value, kind)


# Numbers


@_writes(p.truncated)
def _truncated(function: Function, value: Value) -> Value:
    return number(function.get(f"fptosi double {values.as_double(function, value)} to i64"))


@_writes(p.rarely)
def _rarely(function: Function, condition: Value) -> Value:
    return function.from_bit(
        function.get(f"call i1 @llvm.expect.i1(i1 {function.bit(condition.word)}, i1 false)")
    )


@_writes(p.bits_in)
def _bits_in(function: Function, value: Value) -> Value:
    return number(function.get(f"call i64 @llvm.ctpop.i64(i64 {value.word})"))


@_writes(p.maths)
def _maths(function: Function, name: Value, *operands: Value) -> Value:
    doubles = [values.as_double(function, _as_number(function, operand, FLOAT)) for operand in operands]
    if (operation := values.as_python(function, name)) == "fmod":
        return values.from_double(function, function.get(f"frem double {doubles[0]}, {doubles[1]}"))
    listed = ", ".join(f"double {double}" for double in doubles)
    return values.from_double(function, function.get(f"call double @{operation}({listed})"))


@_writes(checkpoints.text_code)
def _text_code(function: Function, text: Value) -> Value:
    return number(values.unwrapped(function, text).word)


# Lists


@_writes(p.new)
def _new(function: Function, kind: Value) -> Value:
    return collections.new(function, "new", values.as_python(function, kind))


@_writes(p.stored)
def _stored(function: Function, things: Value) -> Value:
    return Value(replace(collections.type_of(things), kind=list), things.words)


@_writes(p.header)
def _header(function: Function, items: Value, index: Value) -> Value:
    return number(collections.header(function, items, int(index.word)))


@_writes(p.set_length)
def _set_length(function: Function, items: Value, length: Value) -> None:
    collections.check_changeable(collections.type_of(items))
    collections.set_header(function, items, LENGTH, length.word)


@_writes(p.item)
def _item(function: Function, items: Value, index: Value) -> Value:
    return collections.load(function, items, index.word)


@_writes(p.set_item)
def _set_item(function: Function, items: Value, index: Value, value: Value) -> None:
    collections.store(function, items, index.word, value)


INTRINSICS[p.fitted] = collections.fit


@_writes(p.item_width)
def _item_width(function: Function, items: Value) -> Value:
    return number(function.layouts.width(collections.type_of(items).item))


# Memory


@_writes(p.register)
def _register(function: Function, index: Value) -> Value:
    return number(function.register(int(index.word)))


@_writes(p.set_register)
def _set_register(function: Function, index: Value, value: Value) -> None:
    function.set_register(int(index.word), value.word)


@_writes(p.peek)
def _peek(function: Function, address: Value, index: Value) -> Value:
    return number(function.load(function.pointer(address.word, index.word), 1, "")[0])


@_writes(p.poke)
def _poke(function: Function, address: Value, index: Value, value: Value) -> None:
    function.store(function.pointer(address.word, index.word), value.words, "")


@_writes(p.copy_words)
def _copy_words(function: Function, target: Value, source: Value, count: Value) -> None:
    to, start = function.pointer(target.word, 0), function.pointer(source.word, 0)
    size = function.get(f"mul i64 {count.word}, {WORD}")
    function.do(
        f"call void @llvm.memcpy.p0.p0.i64(ptr align 8 {to}, ptr align 8 {start}, i64 {size}, i1 false)"
    )


@_writes(p.barrier)
def _barrier(function: Function) -> None:
    function.do('fence syncscope("singlethread") seq_cst')


@_writes(p.address)
def _address(function: Function, thing: Value) -> Value:
    return number((values.game_address(function) if thing.type is GAME else thing).word)


@_writes(p.record_at)
def _record_at(function: Function, address: Value) -> Value:
    return Value(Ref(object), address.words)


@_writes(p.the_game)
def _the_game(function: Function) -> Value:
    return Value(GAME)


@_writes(p.size_of)
def _size_of(function: Function, record: Value) -> Value:
    size = function.layouts.size
    return records.by_class(function, record, size, lambda _, cls: number(size(cls)), lambda: number(0))


@_writes(p.field_names)
def _field_names(function: Function, cls: Value) -> Value:
    python = values.as_python(function, cls)
    slots = (
        {} if issubclass(python, Declared) else function.layouts.slots(python)
    )  # a design lies outside the heap
    linked = [name for name, (_, kind) in slots.items() if kind is not None and _holds_addresses(kind)]
    return values.constant(function, tuple(map(p.named, linked)))


@_writes(p.renewed)
def _renewed(function: Function, value: Value) -> Value:
    kind, renew = value.type, partial(function.call_python, p.renewed)
    if not _holds_addresses(kind):
        return value
    if isinstance(kind, Ref):
        return Value(kind, function.call_python(memory.moved_record, number(value.word)).words)
    if isinstance(kind, Items):
        return Value(kind, function.call_python(memory.moved_items, value).words)
    if isinstance(kind, OneOf):
        return function.convert(flow.split(function, value, renew), kind)
    if kind is MOVE:
        return moves.opened(
            function,
            value,
            lambda action, args: values.padded(
                function, MOVE, value.words[:1] + renew(action).words + renew(args).words
            ),
        )
    assert isinstance(kind, Parts | Bound)
    return Value(kind, tuple(word for part in values.parts_of(function, value) for word in renew(part).words))


def _holds_addresses(kind: Any) -> bool:
    return any(isinstance(part, Ref | Items) or part is MOVE for part in inner_types(kind))


# The game


@_writes(p.opened)
def _opened(function: Function, move: Value, use: Value) -> Value:
    return moves.opened(function, move, lambda action, args: function.call(use, [action, args], {}))


@_writes(p.split)
def _split(function: Function, value: Value, use: Value) -> Value:
    return function.call(use, [value], {})


@_writes(p.event_number)
def _event_number(function: Function, event: Value) -> Value:
    known, events = values.as_python(function, event), function.program.events
    events[known.name] = known.total or events.get(known.name, "")
    return number(list(events).index(known.name))


@_writes(p.bots)
def _bots(function: Function) -> Value:
    parts = [(at, bot.choose, bot.rate, bot.checked) for at, bot in enumerate(function.program.bots) if bot]
    return values.constant(function, tuple(parts))
