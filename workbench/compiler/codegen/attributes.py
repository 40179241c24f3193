"""`thing.name`, for every type of thing."""

from enum import Enum
from types import FunctionType, MethodType, ModuleType

from workbench.compiler.codegen import flow, moves, records, values
from workbench.compiler.codegen.function import NOTHING, Function, Value
from workbench.compiler.codegen.program import MISSING
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.fingerprint import is_transparent
from workbench.compiler.runtime import METHODS, text
from workbench.compiler.types import (
    GAME,
    LOG_TEXT,
    MOVE,
    NONE,
    STR,
    Bound,
    Known,
    Member,
    OneOf,
    Parts,
    Ref,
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
        if one.type in (STR, LOG_TEXT):
            raise Unsupported(
                f"str.{name} is used", "Compare whole texts with ==, or use an Enum or a bool column"
            )
        raise Unsupported(f"{name} is used on {one.type}", "docs/compiling.md lists what can be used")

    return flow.split(function, owner, read_one)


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
    if kind in (STR, LOG_TEXT) and name in text.REWORDINGS:
        return values.constant(function, text.prose)
    if isinstance(kind, Member) and name in kind.enum.__members__:
        return values.constant(function, kind.enum[name])
    if isinstance(kind, Member | Parts) and cls is not tuple and name not in ("count", "index"):
        member = records.class_member(cls, name)
        return None if member is MISSING else records.bind(function, member, owner, cls)
    found = getattr(METHODS.get(tuple if isinstance(kind, Parts) else cls), name, None)
    return values.method(function, found, owner) if isinstance(found, FunctionType) else None


def _of_known(function: Function, owner: object, name: str) -> Value | None:
    found = getattr(owner, name, MISSING)
    if not (isinstance(owner, type | ModuleType | FunctionType) or is_transparent(owner) or callable(found)):
        raise Unsupported(
            f"{Known(owner)} is used", "Take what the rules need out of it first, into a list or a dict"
        )
    if isinstance(found, MethodType) and not isinstance(owner, type | ModuleType | Enum):
        return values.method(function, found.__func__, Value(Known(owner)))
    return None if found is MISSING else values.constant(function, found)
