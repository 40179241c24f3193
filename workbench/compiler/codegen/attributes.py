"""`thing.name`, for every type of thing."""

from enum import Enum
from types import FunctionType, MemberDescriptorType, MethodDescriptorType, MethodType, ModuleType

from workbench.compiler.codegen import flow, moves, records, set_order, special, values
from workbench.compiler.codegen.function import NOTHING, Function, Value
from workbench.compiler.codegen.program import MISSING
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.fingerprint import is_transparent
from workbench.compiler.runtime import lists
from workbench.compiler.runtime.registry import METHODS
from workbench.compiler.types import (
    GAME,
    MOVE,
    NONE,
    Bound,
    Known,
    Member,
    OneOf,
    Parts,
    Ref,
    Type,
    is_tuple,
    python_class,
)


def read(function: Function, owner: Value, name: str, default: Value | None = None) -> Value:
    def read_one(one: Value) -> Value:
        found = _find(function, one, name, default) or default
        if found is not None:
            return found
        cls = python_class(one.type)
        if one.type is NONE or (isinstance(owner.type, OneOf) and not hasattr(cls, name)):
            function.fail(f"AttributeError: '{cls.__name__}' object has no attribute '{name}'")
        raise Unsupported(f".{name} is used on {one.type}", _cure(one.type, name))

    return flow.split(function, owner, read_one)


def _cure(kind: Type, name: str) -> str:
    if set_order.is_set(kind) and name == "pop":
        return "Python leaves open which one it takes. Take min(...) and remove it"
    methods = special.method_names(kind)
    return (
        f"These are compiled: {', '.join(methods)}" if methods else "Check the spelling, and the value's type"
    )


def write(function: Function, owner: Value, name: str, value: Value) -> None:
    def write_one(one: Value) -> Value:
        if one.type is GAME or isinstance(one.type, Ref):
            records.write(function, one, name, value)
        elif isinstance(one.type, Known):
            raise Unsupported(
                f"{one.type}.{name} is outside the game", "Keep what changes in a field of the game"
            )
        else:
            function.fail(f"AttributeError: {name} cannot be set on {one.type}")
        return NOTHING

    flow.split(function, owner, write_one)


def _find(function: Function, owner: Value, name: str, default: Value | None) -> Value | None:
    kind, cls = owner.type, python_class(owner.type)
    if kind is GAME or isinstance(kind, Ref):
        return records.read(function, owner, name, default)
    if isinstance(kind, Known):
        return _of_known(function, kind.value, name)
    if kind is MOVE and name in ("action", "args"):
        return moves.opened(function, owner, lambda action, args: action if name == "action" else args)
    if isinstance(kind, Bound) and kind.role == "method":
        receiver, label = values.parts_of(function, owner)[0], values.constant(function, kind.routine.name)
        return {"__name__": label, "__self__": receiver}.get(name)
    if isinstance(kind, Member) and (name in ("name", "value") or name in vars(next(iter(kind.enum)))):
        return values.look_up(function, owner.word, [getattr(member, name) for member in kind.enum])
    if isinstance(kind, Parts) and name in getattr(cls, "_fields", ()):
        return values.parts_of(function, owner)[cls._fields.index(name)]  # type: ignore[attr-defined]
    if is_tuple(kind) and name == "_replace" and hasattr(cls, name):
        return values.method(function, lists.with_fields_replaced, owner)
    if isinstance(kind, Member) and name in kind.enum.__members__:
        return values.constant(function, kind.enum[name])
    member = records.class_member(cls, name) if isinstance(kind, Member | Parts) else MISSING
    if member is not MISSING and not isinstance(member, MethodDescriptorType | MemberDescriptorType):
        return records.bind(function, member, owner, cls)
    owner = values.unwrapped(function, owner)
    found = special.member(owner.type, name)
    return None if found is None else records.bind(function, found, owner, cls)


def _of_known(function: Function, owner: object, name: str) -> Value | None:
    found = getattr(owner, name, MISSING)
    if not (isinstance(owner, type | ModuleType | FunctionType) or is_transparent(owner) or callable(found)):
        raise Unsupported(
            f"{Known(owner)} is used", "Take what the rules need out of it first, into a list or a dict"
        )
    if isinstance(owner, type) and isinstance(found, MethodDescriptorType) and owner in METHODS:
        found = getattr(METHODS[owner], name, found)  # such as key=str.lower
    if isinstance(found, MethodType) and not isinstance(owner, type | ModuleType | Enum):
        return values.method(function, found.__func__, Value(Known(owner)))
    return None if found is MISSING else values.constant(function, found)
