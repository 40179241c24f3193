"""The part of msgspec that playing a game uses. Types are checked, but not the limits in a `Meta`."""

import base64
from copy import copy
from functools import cache
from operator import attrgetter
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, Union, get_args, get_origin, get_type_hints


class MsgspecError(Exception):
    pass


class ValidationError(MsgspecError):
    pass


class Meta:
    def __init__(self, **limits: object) -> None:
        self.limits = limits


class Struct:
    __struct_fields__: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, **options: object) -> None:
        """Like a dataclass, but some ten times quicker to define."""
        cls.__struct_fields__ = names = tuple(dict.fromkeys([*cls.__struct_fields__, *cls.__annotations__]))
        defaults = {name: getattr(cls, name) for name in names if hasattr(cls, name)}
        fresh = [name for name, value in defaults.items() if isinstance(value, list | dict)]
        check, values = getattr(cls, "__post_init__", None), attrgetter("__class__", *names)

        def initialise(self: Struct, *given: object, **named: object) -> None:
            fields = vars(self)
            fields |= defaults
            for name in fresh:
                fields[name] = copy(fields[name])
            fields.update(zip(names, given, strict=False), **named)
            if len(fields) != len(names) or len(given) > len(names):
                raise TypeError(f"{cls.__name__} takes {', '.join(names)}")
            if check:
                check(self)

        methods = {
            "__init__": initialise,
            "__eq__": lambda self, other: type(other) is type(self) and values(self) == values(other),
            "__hash__": lambda self: hash(values(self)),
        }
        for name, method in methods.items():
            setattr(cls, name, method)


def to_builtins(value: Any) -> Any:
    if isinstance(value, Struct):
        value = vars(value)
    if isinstance(value, dict):
        return {key: to_builtins(each) for key, each in value.items()}
    return [*map(to_builtins, value)] if isinstance(value, list | tuple) else value


_hints_of = cache(get_type_hints)


def convert(value: Any, kind: Any) -> Any:
    if type(value) is kind or kind is Any:
        return value
    origin, parts = get_origin(kind), get_args(kind)
    try:
        if origin is Annotated:
            return convert(value, parts[0])
        if origin in (Union, UnionType):
            return _one_of(value, parts)
        if origin is Literal and value in parts:
            return value
        if origin is list and isinstance(value, list):
            return [convert(each, parts[0]) for each in value]
        if origin is tuple and isinstance(value, list):
            kinds = parts[:1] * len(value) if parts[-1] is ... else parts
            return tuple(convert(*pair) for pair in zip(value, kinds, strict=True))
        if origin is dict and isinstance(value, dict):
            return {key: convert(each, parts[1]) for key, each in value.items()}
        if (kind, type(value)) == (float, int):
            return float(value)
        if (kind, type(value)) == (bytes, str):
            return base64.b64decode(value)
        if origin is None and issubclass(kind, Struct) and isinstance(value, dict):
            hints = _hints_of(kind)
            return kind(**{key: convert(each, hints[key]) for key, each in value.items() if key in hints})
    except (TypeError, ValueError) as error:
        raise ValidationError(str(error)) from None
    raise ValidationError(f"{type(value).__name__} is the wrong kind of value")


def _one_of(value: Any, kinds: tuple[Any, ...]) -> Any:
    if type(value) in kinds:
        return value
    return convert(value, next(kind for kind in kinds if kind is not NoneType))


def __getattr__(name: str) -> Any:
    if name not in ("json", "structs"):
        raise AttributeError(f"msgspec.{name} is not available in a published game")
    return __import__(f"msgspec.{name}", fromlist=[name])
