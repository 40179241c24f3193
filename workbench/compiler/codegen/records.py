"""Records, cards and settings: making them, and finding their fields and methods."""

import ast
import dataclasses
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from enum import Enum
from functools import partial
from types import FunctionType, NoneType
from typing import Any

from workbench.compiler import registers
from workbench.compiler.codegen import collections, flow, type_changes, values
from workbench.compiler.codegen.function import NOTHING, Function, Value, boolean, number
from workbench.compiler.codegen.program import MISSING
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.layouts import Slot
from workbench.compiler.runtime import deques, memory
from workbench.compiler.types import GAME, NEVER, Items, Known, Ref, Type, is_data_class, python_class
from workbench.designs.errors import is_designers
from workbench.kit import Game, Record
from workbench.kit.declarations import Declared
from workbench.kit.state import fields_of, zero_of

_HARMLESS_METHODS = {
    "__init__",
    "__post_init__",
    "__str__",
    "__repr__",
    "__format__",
    "__hash__",
    "__annotate__",
    "__annotate_func__",
}
OPERATORS: dict[type, str] = {
    ast.Add: "__add__",
    ast.Sub: "__sub__",
    ast.Mult: "__mul__",
    ast.USub: "__neg__",
    ast.Lt: "__lt__",
    ast.Gt: "__gt__",
    ast.LtE: "__le__",
    ast.GtE: "__ge__",
}


def construct(function: Function, cls: type, arguments: list[Value], named: dict[str, Value]) -> Value:
    if issubclass(cls, Game | Declared):
        raise Unsupported(f"a {cls.__name__} is made in play", "Make a Piece or another Record")
    slots = function.layouts.slots(cls)
    hints = (
        {field.name: field.hint for field in fields_of(cls)}
        if issubclass(cls, Record)
        else dict.fromkeys(slots)
    )
    given = dict(zip(hints, arguments, strict=False))
    if len(arguments) > len(hints) or named.keys() - hints.keys() or named.keys() & given.keys():
        raise Unsupported(f"{cls.__name__} is given the wrong fields", f"It takes: {', '.join(hints)}")
    given |= named
    for name, slot in function.layouts.slots(cls).items():
        if name not in given and slot.type is not None:
            start = class_member(cls, name)
            if start is MISSING:
                start = [] if isinstance(slot.type, Items) else zero_of(hints[name])
            given[name] = _fresh(function, start, slot.type)
    return allocate(function, cls, given)


def allocate(function: Function, cls: type, fields: dict[str, Value]) -> Value:
    """A new record. A field that is not given is all zeros."""
    check_is_ordinary(cls)
    size = number(function.layouts.size(cls))
    record = Value(Ref(cls), function.call_python(memory.allocate, size).words)
    function.store(function.pointer(record.word, 0), [str(function.program.class_number(cls))], "class")
    for name, slot in function.layouts.slots(cls).items():
        if name in fields or slot.type is not None:
            _store(function, record, name, slot, fields.get(name) or Value(NEVER))
    return record


def check_is_ordinary(cls: type) -> None:
    """Python would call its special methods where compiled code would not."""
    for name, member in [
        pair for base in cls.__mro__ for pair in vars(base).items() if pair[0].startswith("__")
    ]:
        own = isinstance(member, FunctionType) and is_designers(member.__code__.co_filename)
        allowed = (
            name in _HARMLESS_METHODS
            or name in OPERATORS.values()
            or (name == "__new__" and issubclass(cls, Enum))
        )
        if own and not allowed:
            raise Unsupported(f"{cls.__name__} defines {name}", "Use a method with an ordinary name")
    if dataclasses.is_dataclass(cls) and not is_data_class(cls):
        raise Unsupported(f"{cls.__name__} is a dataclass", "A Record needs no decorator")


def own_operator(function: Function, operator: type, receiver: Value, *others: Value) -> Value | None:
    """The result of a designer's `__add__` or the like, if the receiver's class has one."""
    name = OPERATORS.get(operator, "")
    member = getattr(python_class(receiver.type), name, None)
    if not (isinstance(member, FunctionType) and is_designers(member.__code__.co_filename)):
        return None
    return function.call(
        read(function, receiver, name, None)
        if isinstance(receiver.type, Ref)
        else values.method(function, member, receiver),
        list(others),
        {},
    )


def _fresh(function: Function, start: Any, kind: Type) -> Value:
    """A field's first value. Each record gets lists of its own."""
    if isinstance(kind, Items) and isinstance(start, list | set | frozenset | dict | tuple | deque):
        items = start.items() if isinstance(start, dict) else start
        made = collections.filled(function, kind, [_fresh(function, item, kind.item) for item in items])
        if isinstance(start, deque) and start.maxlen is not None:
            collections.set_header(function, made, deques.MAX_LENGTH, str(start.maxlen))
        if isinstance(start, defaultdict) and Known(start.default_factory) != kind.factory:
            raise Unsupported(
                "a defaultdict's default is not the type that it declares", "Use that, as in defaultdict(int)"
            )
        return made
    return values.constant(function, start)


def class_member(cls: type, name: str, after: type | None = None) -> Any:
    bases = cls.__mro__[cls.__mro__.index(after) + 1 :] if after in cls.__mro__ else cls.__mro__
    return next((vars(base)[name] for base in bases if name in vars(base)), MISSING)


def bind(function: Function, member: Any, receiver: Value, cls: type) -> Value:
    """What an attribute of a class gives when it is read from an instance."""
    if isinstance(member, FunctionType):
        return values.method(function, member, receiver)
    if isinstance(member, property):
        return function.call_python(member.fget, receiver)
    if isinstance(member, staticmethod | classmethod):
        return values.constant(function, member.__get__(None, cls))
    if hasattr(member, "__get__"):
        raise Unsupported(f"a {type(member).__name__} is used", "Use a plain method, or @property")
    return values.constant(function, member)


def by_class(
    function: Function,
    record: Value,
    key_of: Callable[[type], Hashable],
    use: Callable[[Value, type], Value],
    if_none: Callable[[], Value],
) -> Value:
    """Apply `use` once for each group of the classes that a record may have."""
    layouts = function.layouts
    if record.type is GAME:
        return use(record, layouts.rules)
    kind = record.type
    assert isinstance(kind, Ref)
    if kind.exact:
        return use(record, kind.cls)
    groups: dict[Hashable, list[type]] = {}
    for cls in layouts.classes_of(kind):
        groups.setdefault(GAME if cls is layouts.rules else (key_of(cls),), []).append(cls)

    def use_group(classes: list[type]) -> Value:
        base = next(base for base in classes[0].__mro__ if all(issubclass(cls, base) for cls in classes))
        return use(Value(GAME) if base is layouts.rules else Value(Ref(base), record.words), classes[0])

    def present() -> Value:
        arms = [
            ([*map(function.program.class_number, classes)], partial(use_group, classes))
            for classes in groups.values()
        ]
        found = function.load(function.pointer(record.word, 0), 1, "class")[0] if len(arms) > 1 else "0"
        return flow.cases(function, found, list(arms))

    if not groups:
        return if_none()
    absent, there = function.fork(function.get(f"icmp eq i64 {record.word}, 0"))
    return flow.alternatives(function, [(absent, if_none), (there, present)])


def each_class(function: Function, record: Value, use: Callable[[Value], Value]) -> Value:
    """Apply `use` to a record whose very class is known."""

    def exactly(found: Value, cls: type) -> Value:
        return use(found if found.type is GAME else Value(Ref(cls, exact=True), found.words))

    return by_class(function, record, lambda cls: cls, exactly, partial(_none_has_no, function, "__class__"))


def is_instance(function: Function, value: Value, classes: Any) -> Value:
    def test(one: Value) -> Value:
        if one.type is not GAME and not isinstance(one.type, Ref):
            answer = issubclass(python_class(one.type), classes)
            if function.routine.by_designer:
                type_changes.check(function, one.type, lambda cls: issubclass(cls, classes) != answer)
            return boolean(answer)
        return by_class(
            function,
            one,
            lambda cls: issubclass(cls, classes),
            lambda _, cls: boolean(issubclass(cls, classes)),
            lambda: boolean(issubclass(NoneType, classes)),
        )

    return flow.split(function, value, test)


def read(
    function: Function, record: Value, name: str, default: Value | None, after: type | None = None
) -> Value:
    """`after` is the class whose super() is asked."""

    def find(cls: type) -> Hashable:
        return (after is None and function.layouts.slots(cls).get(name)) or Known(
            class_member(cls, name, after)
        )

    def use(found: Value, cls: type) -> Value:
        member = find(cls)
        if isinstance(member, Slot):
            kind = _type_of(name, member)
            return Value(
                kind,
                function.load(_pointer(function, found, member), function.layouts.width(kind), f".{name}"),
            )
        assert isinstance(member, Known)
        if member.value is not MISSING:
            return bind(function, member.value, found, cls)
        return default or function.fail(f"AttributeError: '{cls.__name__}' object has no attribute '{name}'")

    classes = _possible(function, record)
    if default is None and classes and all(find(cls) == Known(MISSING) for cls in classes):
        raise _undeclared(classes[0], name)
    return by_class(function, record, find, use, lambda: default or _none_has_no(function, name))


def write(function: Function, record: Value, name: str, value: Value) -> None:
    def find(cls: type) -> Hashable:
        if issubclass(cls, Declared):
            return None
        member = class_member(cls, name)
        return function.layouts.slots(cls).get(name) or (isinstance(member, property) and member.fset) or None

    def use(found: Value, cls: type) -> Value:
        member = find(cls)
        if member is None:
            function.fail(f"AttributeError: {cls.__name__}.{name} cannot be set")
        if _is_frozen(cls) and not function.routine.in_runtime:
            function.fail(f"FrozenInstanceError: cannot assign to field '{name}'")
        if isinstance(member, Slot):
            _store(function, found, name, member, value)
        else:
            function.call_python(member, found, value)
        return NOTHING

    classes = _possible(function, record)
    if classes and not any(map(find, classes)):
        if issubclass(classes[0], Declared):
            raise Unsupported(
                f"{classes[0].__name__}.{name} comes from the design", "Change a field of a piece instead"
            )
        raise _undeclared(classes[0], name)
    by_class(
        function, record, lambda cls: (find(cls), _is_frozen(cls)), use, partial(_none_has_no, function, name)
    )


def _is_frozen(cls: Any) -> bool:
    return is_data_class(cls) and bool(cls.__dataclass_params__.frozen)


def _possible(function: Function, record: Value) -> list[type]:
    return (
        function.layouts.classes_of(record.type) if isinstance(record.type, Ref) else [function.layouts.rules]
    )


def _store(function: Function, record: Value, name: str, slot: Slot, value: Value) -> None:
    words = function.convert(value, _type_of(name, slot)).words
    function.store(_pointer(function, record, slot), words, f".{name}")


def _pointer(function: Function, record: Value, slot: Slot) -> str:
    if record.type is GAME:
        return function.pointer(None, registers.GAME + slot.offset)
    return function.pointer(record.word, slot.offset)


def _type_of(name: str, slot: Slot) -> Type:
    if slot.type is None:
        raise Unsupported(
            f"the field {name} has a type that is not compiled",
            "Declare it with numbers, str, enums, records, tuples, lists, sets or dicts, as in list[int]",
        )
    return slot.type


def _none_has_no(function: Function, name: str) -> Value:
    function.fail(f"AttributeError: 'NoneType' object has no attribute '{name}'")


def _undeclared(cls: type, name: str) -> Unsupported:
    return Unsupported(
        f"{cls.__name__} declares no field called {name}", f"Declare it in the class, as in `{name}: int`"
    )
