"""Functions that are written straight as assembly: the runtime's primitives, and a few built-ins."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache, partial
from inspect import signature
from typing import Any

from workbench.compiler.codegen import (
    builtins,
    collections,
    data_classes,
    flow,
    instances,
    iterators,
    moves,
    records,
    set_order,
    text,
    values,
    vector_calls,
)
from workbench.compiler.codegen.function import NOTHING, Function, Value, number
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.layouts import header_width
from workbench.compiler.registers import LENGTH, WORD
from workbench.compiler.runtime import memory
from workbench.compiler.runtime import primitives as p
from workbench.compiler.types import (
    GAME,
    LETTERS,
    LOG_TEXT,
    MOVE,
    STR,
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
from workbench.engine.agents import Needs
from workbench.kit.declarations import Declared

Writer = Callable[..., Value | None]
INTRINSICS: dict[object, Writer] = {
    **builtins.WRITERS,
    checkpoints.in_any_order: lambda function, things: set_order.as_list(things),
    **vector_calls.WRITERS,
    checkpoints.text_code: text.code,
    checkpoints.told_code: text.told_code,
    p.check_has_no_ties: set_order.check_has_no_ties,
    p.check_sortable: set_order.check_sortable,
    p.check_template: text.check_template,
    p.compared_fields: data_classes.compared_fields,
    p.fitted: collections.fit,
    p.formatted: text.formatted,
    p.is_built: text.is_built,
    p.letters: text.letters,
    p.unordered: set_order.unordered,
    p.whole: values.whole,
}
_MODELS = (Needs.NETWORK, Needs.INFORMATION_STATES)
_signature = cache(signature)
_ON_ANY_TYPE = {isinstance, getattr, setattr, hasattr, p.fitted, p.set_item, p.relocated}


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
    doubles = [
        values.as_double(function, flow.split(function, operand, partial(builtins.number_as_float, function)))
        for operand in operands
    ]
    if (operation := values.as_python(function, name)) == "fmod":
        return values.from_double(function, function.get(f"frem double {doubles[0]}, {doubles[1]}"))
    listed = ", ".join(f"double {double}" for double in doubles)
    return values.from_double(function, function.get(f"call double @{operation}({listed})"))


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


@_writes(p.item_width)
def _item_width(function: Function, items: Value) -> Value:
    return number(function.layouts.width(collections.type_of(items).item))


@_writes(p.set_header)
def _set_header(function: Function, items: Value, index: Value, value: Value) -> None:
    collections.set_header(function, items, int(index.word), value.word)


@_writes(p.header_width)
def _header_width(function: Function, items: Value) -> Value:
    return number(header_width(collections.type_of(items)))


@_writes(p.new_defaultdict)
def _new_defaultdict(function: Function, factory: Value) -> Value:
    if function.layouts.width(factory.type):
        raise Unsupported("a defaultdict's lambda uses a variable", "Use a dict with .setdefault(key, value)")
    made = collections.new(function, "new", defaultdict)
    return Value(replace(collections.type_of(made), factory=factory.type), made.words)


@_writes(p.factory_of)
def _factory_of(function: Function, mapping: Value) -> Value:
    return Value(collections.type_of(mapping).factory)


@_writes(p.check_hashable)
def _check_hashable(function: Function, value: Value) -> None:
    def check(found: Value, cls: type) -> Value:
        if not issubclass(cls, Hashable):
            function.fail(f"TypeError: unhashable type: '{cls.__name__}'")
        return NOTHING

    kind = value.type
    if data_classes.classes_in(function, kind):
        records.by_class(function, value, lambda cls: issubclass(cls, Hashable), check, lambda: NOTHING)
    check(value, python_class(kind) if isinstance(kind, Items | Parts | Known) else object)
    if isinstance(kind, Parts):
        for part in values.parts_of(function, value):
            function.call_python(p.check_hashable, part)
    elif isinstance(kind, Items) and not all(
        issubclass(python_class(part), Hashable) for part in inner_types(kind)
    ):
        raise Unsupported(f"a {kind} is used as a key", "Make each of its items a tuple")


# Other values


@_writes(p.compose)
def _compose(function: Function, cls: Value, *parts: Value) -> Value:
    return values.tuple_of(parts, values.as_python(function, cls))


@_writes(p.components)
def _components(function: Function, value: Value) -> Value:
    return values.tuple_of(values.parts_of(function, value))


@_writes(p.fields_replaced)
def _fields_replaced(function: Function, old: Value, changes: Value) -> Value:
    cls: Any = python_class(old.type)
    pairs = [values.parts_of(function, pair) for pair in values.parts_of(function, changes)]
    fields = dict(zip(cls._fields, values.parts_of(function, old), strict=True))
    return function.call(Value(Known(cls)), [], fields | {values.as_python(function, k): v for k, v in pairs})


@_writes(p.suspended)
def _suspended(function: Function, generator: Value) -> Value:
    return iterators.kept(function, generator)


@_writes(p.advance)
def _advance(function: Function, iterator: Value) -> Value:
    assert isinstance(iterator.type, Bound)
    given = zip(iterator.type.names, values.parts_of(function, iterator), strict=True)
    return instances.call(function, iterator.type.routine, dict(given))


@_writes(p.make_text)
def _make_text(function: Function, code: Value, letters: Value) -> Value:
    return Value(STR, (code.word, function.convert(letters, LETTERS).word))


@_writes(p.log_text)
def _log_text(function: Function) -> Value:
    return Value(LOG_TEXT)


@_writes(p.refuse)
def _refuse(function: Function, what: Value, cure: Value) -> Value:
    raise Unsupported(values.as_python(function, what), values.as_python(function, cure))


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
    linked = [
        name for name, (_, kind) in slots.items() if kind is not None and _holds_addresses(function, kind)
    ]
    return values.constant(function, tuple(map(p.named, linked)))


@_writes(p.relocated)
def _relocated(function: Function, value: Value) -> Value:
    kind, relocate = value.type, partial(function.call_python, p.relocated)
    if not _holds_addresses(function, kind):
        return value
    if kind is STR:
        return Value(STR, (value.word, relocate(Value(LETTERS, value.words[1:])).word))
    if isinstance(kind, Ref):
        return Value(kind, function.call_python(memory.moved_record, number(value.word)).words)
    if isinstance(kind, Items):
        return Value(kind, function.call_python(memory.moved_items, value).words)
    if isinstance(kind, OneOf):
        return function.convert(flow.split(function, value, relocate), kind)
    if kind is MOVE:
        return moves.opened(
            function,
            value,
            lambda action, args: values.padded(
                function, MOVE, value.words[:1] + relocate(action).words + relocate(args).words
            ),
        )
    assert isinstance(kind, Parts | Bound)
    return Value(
        kind, tuple(word for part in values.parts_of(function, value) for word in relocate(part).words)
    )


def _holds_addresses(function: Function, kind: Any) -> bool:
    linked = (MOVE, STR) if function.layouts.builds_text else (MOVE,)
    return any(isinstance(part, Ref | Items) or part in linked for part in inner_types(kind))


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


@_writes(checkpoints.may_need)
def _may_need(function: Function, needs: Value) -> Value:
    wanted = values.as_python(function, needs)
    return values.constant(function, any(bot and bot.needs & wanted for bot in function.program.bots))


@_writes(p.bots)
def _bots(function: Function) -> Value:
    parts = [
        (at, bot.choose, bot.rate, bot.checked, *(bool(bot.needs & need) for need in _MODELS))
        for at, bot in enumerate(function.program.bots)
        if bot
    ]
    return values.constant(function, tuple(parts))
