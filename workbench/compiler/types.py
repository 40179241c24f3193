"""What the compiler knows about a value. At run time every value is a few 64-bit words."""

from __future__ import annotations

import collections.abc
import dataclasses
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, Flag
from functools import reduce
from types import GeneratorType, MethodType, NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, Union, get_args, get_origin, get_type_hints

from workbench.designs.errors import is_designers
from workbench.kit import Move, Record
from workbench.kit.declarations import Declared
from workbench.kit.dice import Dice
from workbench.kit.state import bare

if TYPE_CHECKING:
    from workbench.compiler.source import Routine

OBJECTS = (Record, Declared, Dice)
"""The classes whose instances live in a machine's memory."""


class Type:
    pass


@dataclass(frozen=True, eq=False)
class Simple(Type):
    name: str
    python: type = object

    def __str__(self) -> str:
        return self.name

    def __reduce__(self) -> str:
        return next(name for name, value in globals().items() if value is self)


NEVER = Simple("nothing")
"""The items of a list that is always empty, or the result of a function that never returns."""
NONE = Simple("None", NoneType)
UNSET = Simple("an unset variable")
GAME = Simple("the game")
"""A machine holds one game, at a fixed place, so pointing at it takes no words."""
LOG_TEXT = Simple("text made in play", str)
"""Text that is not built, since only a log could show it."""
BOOL = Simple("bool", bool)
INT = Simple("int", int)
FLOAT = Simple("float", float)
STR = Simple("str", str)
"""A hash of the text, which is enough to compare it. In rules that read letters, then their address."""
MOVE = Simple("Move", Move)
NUMBERS = (BOOL, INT, FLOAT)


@dataclass(frozen=True)
class Member(Type):
    """A member of an enum, as its place there."""

    enum: type[Enum]

    def __str__(self) -> str:
        return self.enum.__name__


@dataclass(frozen=True)
class Ref(Type):
    """The address of an instance of `cls` or a subclass, or 0 for None. If `exact`, of `cls` itself."""

    cls: type
    exact: bool = False

    def __str__(self) -> str:
        return self.cls.__name__


@dataclass(frozen=True)
class Items(Type):
    """The address of a list, set, dict or tuple of any length. A dict's items are pairs."""

    item: Type
    kind: type = list
    constant: bool = False
    origins: frozenset[Hashable] = field(default=frozenset(), compare=False)
    """The places in the source that made it, whose item type may still be widened."""
    factory: Type = NONE
    """A defaultdict's `default_factory`, which takes no words."""

    def __str__(self) -> str:
        return f"{self.kind.__name__} of {self.item}"


LETTERS = Items(INT, tuple)


class Cell:
    """The kind of Items that holds one variable, or nothing while that is unset. See `captures`."""


@dataclass(frozen=True)
class Parts(Type):
    """A tuple of fixed length, a range, a slice or a dict view, as the words of its parts."""

    parts: tuple[Type, ...]
    cls: type = tuple

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.parts))})" if self.cls is tuple else self.cls.__name__


Role = Literal["method", "closure", "generator", "iterator"]


@dataclass(frozen=True)
class Bound(Type):
    """A function with some of its variables filled in. A generator is unstarted, and an iterator may not be."""

    routine: Routine
    role: Role
    names: tuple[str, ...]
    parts: tuple[Type, ...]

    def __str__(self) -> str:
        return f"the {self.role} {self.routine.name}"


@dataclass(frozen=True, eq=False)
class Known(Type):
    """An object that is fixed before play, such as a class, a function or an event."""

    value: Any

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Known) and self.value is other.value

    def __hash__(self) -> int:
        return id(self.value)

    def __str__(self) -> str:
        name = getattr(self.value, "__name__", None) or getattr(self.value, "name", None)
        return name if isinstance(name, str) and name else f"a {type(self.value).__name__}"


@dataclass(frozen=True)
class OneOf(Type):
    """The number of a variant, then its words."""

    variants: tuple[Type, ...]

    def __str__(self) -> str:
        return " or ".join(map(str, self.variants))


def variants_of(kind: Type) -> tuple[Type, ...]:
    return kind.variants if isinstance(kind, OneOf) else () if kind is NEVER else (kind,)


def python_class(kind: Type) -> type:
    match kind:
        case Simple():
            return kind.python
        case Member():
            return kind.enum
        case Ref() | Parts():
            return kind.cls
        case Items():
            return kind.kind
        case Known():
            return type(kind.value)
        case Bound():
            return GeneratorType if kind.role in ("generator", "iterator") else MethodType
    return object


def is_tuple(kind: Type) -> bool:
    return isinstance(kind, Parts | Items) and issubclass(python_class(kind), tuple)


def join_all(kinds: Iterable[Type]) -> Type:
    start: Type = NEVER
    return reduce(join, kinds, start)


def join(one: Type, other: Type) -> Type:
    """The narrowest type that holds the values of both."""
    if one is other or other is NEVER:
        return one
    if one is NEVER:
        return other
    variants = list(variants_of(one))
    for variant in variants_of(other):
        if isinstance(variant, Known) and variant in variants:
            continue
        for earlier in list(variants):
            if (both := merged(earlier, variant)) is not None:
                variants.remove(earlier)
                variant = both
        variants.append(variant)
    return variants[0] if len(variants) == 1 else OneOf(tuple(sorted(variants, key=_sort_key)))


def _sort_key(kind: Type) -> tuple[str, int, int]:
    """Lambdas all have one name, so they go by where they are written."""
    if isinstance(kind, Bound):
        return str(kind), kind.routine.node.lineno, kind.routine.node.col_offset
    code = getattr(kind.value, "__code__", None) if isinstance(kind, Known) else None
    return str(kind), code.co_firstlineno if code else 0, 0


def merged(one: Type, other: Type) -> Type | None:
    """One type for both that needs no tag, if there is one."""
    match one, other:
        case Items(), Items() if are_alike(one, other):
            if one.origins & other.origins or _fills(one.item, other.item) or _fills(other.item, one.item):
                return replace(one, item=join(one.item, other.item), origins=one.origins | other.origins)
            return None
        case Parts(), Parts() if one.cls is other.cls and len(one.parts) == len(other.parts):
            return replace(one, parts=tuple(map(join, one.parts, other.parts)))
        case Bound(), Bound() if (one.routine, one.role, one.names) == (
            other.routine,
            other.role,
            other.names,
        ):
            return replace(one, parts=tuple(map(join, one.parts, other.parts)))
        case _ if one == other:
            return one
        case Ref(), Ref():
            return Ref(next(base for base in one.cls.__mro__ if issubclass(other.cls, base)))
        case Ref(), _ if other is NONE:
            return Ref(one.cls)
        case _, Ref() if one is NONE:
            return Ref(other.cls)
    if one in NUMBERS and other in NUMBERS:
        return FLOAT if FLOAT in (one, other) else INT
    return LOG_TEXT if {one, other} == {STR, LOG_TEXT} else None


def are_alike(one: Items, other: Items) -> bool:
    """Whether they differ only in their items."""
    return (one.kind, one.constant, one.factory) == (other.kind, other.constant, other.factory)


def _fills(narrow: Type, wide: Type) -> bool:
    """Whether the two differ only where `narrow` is still empty."""
    match narrow, wide:
        case Items(), Items():
            return narrow.kind is wide.kind and _fills(narrow.item, wide.item)
        case Parts(), Parts():
            return len(narrow.parts) == len(wide.parts) and all(map(_fills, narrow.parts, wide.parts))
    return narrow is NEVER or narrow == wide


def inner_types(kind: Type) -> Iterable[Type]:
    """A type, and every type inside it."""
    yield kind
    match kind:
        case Items():
            yield from inner_types(kind.item)
        case Parts() | Bound() | OneOf():
            for part in kind.variants if isinstance(kind, OneOf) else kind.parts:
                yield from inner_types(part)


def is_named_tuple(cls: object) -> bool:
    return isinstance(cls, type) and issubclass(cls, tuple) and hasattr(cls, "_fields")


def is_designers_class(cls: type) -> bool:
    name = str(cls.__module__)
    if name.partition(".")[0] in sys.stdlib_module_names:
        return False
    file = getattr(sys.modules.get(name), "__file__", None)
    return file is None or is_designers(file)


def is_data_class(cls: object) -> bool:
    return (
        isinstance(cls, type)
        and dataclasses.is_dataclass(cls)
        and not issubclass(cls, OBJECTS)
        and is_designers_class(cls)
    )


def hints_of(cls: type) -> dict[str, Any]:
    """A name that is only imported for a type checker leaves every field without a type."""
    try:
        return get_type_hints(cls)
    except NameError:
        return dict.fromkeys(getattr(cls, "__dataclass_fields__", ()), Any)


_SCALARS: dict[object, Type] = {kind.python: kind for kind in (NONE, BOOL, INT, FLOAT, STR, MOVE)}


def from_hint(hint: Any) -> Type | None:
    """The type that a field's annotation declares, or None if it cannot be compiled."""
    hint = bare(hint)
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        origin, arguments = Union, tuple(map(type, arguments))
    if is_named_tuple(hint):
        arguments = tuple(get_type_hints(hint).get(name, Any) for name in hint._fields)
    elif origin is None:
        if isinstance(hint, type) and issubclass(hint, Enum) and not issubclass(hint, Flag):
            return Member(hint)
        if (isinstance(hint, type) and issubclass(hint, OBJECTS)) or is_data_class(hint):
            return Ref(hint)
        return _SCALARS.get(hint) if isinstance(hint, type) else None
    found = [from_hint(argument) for argument in arguments if argument is not Ellipsis]
    parts = tuple(part for part in found if part is not None)
    if not parts or len(parts) < len(found):
        return None
    if origin in (Union, UnionType):
        return join_all(parts)
    if origin in (list, set, frozenset, deque):
        return Items(parts[0], origin)
    if origin is dict:
        return Items(Parts(parts), dict)
    if origin is Counter:
        return Items(Parts((parts[0], INT)), Counter)
    if origin is defaultdict:
        return Items(Parts(parts), defaultdict, factory=Known(get_origin(arguments[1]) or arguments[1]))
    if origin is collections.abc.Sequence or Ellipsis in arguments:
        return Items(parts[0], tuple)
    return Parts(parts, origin or hint) if origin in (tuple, None) else None
