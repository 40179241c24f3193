"""Where each field of a record lies, and how Python's objects become words."""

import struct
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Sequence
from enum import Enum, Flag
from typing import Any, ClassVar, NamedTuple, get_origin, get_type_hints

from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.types import (
    BOOL,
    FLOAT,
    INT,
    LETTERS,
    MOVE,
    NEVER,
    NONE,
    STR,
    Bound,
    Items,
    Known,
    Member,
    OneOf,
    Parts,
    Ref,
    Type,
    from_hint,
    hints_of,
    inner_types,
    is_data_class,
    is_named_tuple,
    join,
    join_all,
    python_class,
)
from workbench.designs.rules import schema_of
from workbench.engine.checkpoints import Scratch, text_code
from workbench.engine.hidden_values import ValueTable
from workbench.engine.likelihoods import Likelihoods
from workbench.kit import Card, Game, Record, Settings
from workbench.kit.declarations import specs_of
from workbench.kit.state import Bookkeeping, fields_of

Word = int | str
"""A number, or the assembly for one."""

_LONGEST_FIXED_TUPLE = 16
_START_EMPTY = (list, set, dict)
_IMMUTABLE = (tuple, frozenset)


class Slot(NamedTuple):
    offset: int
    type: Type | None
    """None for a field whose type cannot be compiled."""


class Layouts:
    """The classes and moves that a compiled game can meet, each numbered as it is found."""

    def __init__(self, rules: type[Game], listener: type, builds_text: bool = False) -> None:
        self.rules = rules
        self.builds_text = builds_text
        """Whether each text has its letters, as well as its hash."""
        self.classes: list[type] = []
        self.moves: dict[tuple[object, int], Parts] = {}
        """The action and arguments of each kind of move."""
        self.bare_moves: dict[str, int] = {}
        """The kinds that are a method of the game with no arguments, which are all that can be packed."""
        self._slots: dict[type, dict[str, Slot]] = {}
        self.move_width = 1
        schema = schema_of(rules)
        player = Ref(schema.player)
        self._game_types = {
            "settings": Ref(schema.settings),
            "players": Items(player),
            "player": player,
            "winner": player,
            "_listener": Ref(listener),
            "_value_table": Ref(ValueTable),
            "_move_likelihoods": Ref(Likelihoods),
        }

    def __getstate__(self) -> dict[str, object]:
        """For another machine, which cannot read the annotations of a notebook's classes."""
        return vars(self) | {"moves": {}, "_slots": {cls: self.slots(cls) for cls in self.classes}}

    def number_of(self, cls: type) -> int:
        return self.classes.index(cls) + 1

    def classes_of(self, kind: Ref) -> list[type]:
        if kind.exact or issubclass(kind.cls, Scratch | Bookkeeping):
            return [kind.cls]
        # Only the garbage collector, which asks for every object, can meet bookkeeping among other records.
        left_out = Scratch if kind.cls is object else (Scratch, Bookkeeping)
        return [cls for cls in self.classes if issubclass(cls, kind.cls) and not issubclass(cls, left_out)]

    def fit_moves(self) -> None:
        self.move_width = 1 + max(map(self.width, self.moves.values()), default=0)
        self._slots.clear()
        self.bare_moves = {
            name: number
            for number, (action, arguments) in enumerate(self.moves)
            if not arguments and getattr(self.rules, name := getattr(action, "__name__", ""), None) is action
        }

    def width(self, kind: Type) -> int:
        match kind:
            case Ref() | Items() | Member():
                return 1
            case Parts() | Bound():
                return sum(map(self.width, kind.parts))
            case OneOf():
                return 1 + max(map(self.width, kind.variants))
        if kind is STR:
            return 1 + self.builds_text
        return self.move_width if kind is MOVE else int(kind in (INT, BOOL, FLOAT))

    def slots(self, cls: type) -> dict[str, Slot]:
        if cls not in self._slots:
            slots, offset = {}, 1
            for name, kind in self._types(cls).items():
                slots[name] = Slot(offset, kind)
                offset += 0 if kind is None else self.width(kind)
            self._slots[cls] = slots
        return self._slots[cls]

    def size(self, cls: type) -> int:
        """At least two words, which the garbage collector needs."""
        return 1 + max(1, sum(self.width(kind) for _, kind in self.slots(cls).values() if kind is not None))

    def _types(self, cls: type) -> dict[str, Type | None]:
        hints: dict[str, Any] = {}
        if issubclass(cls, Card | Settings):
            kinds = {"int": int, "float": float, "bool": bool, "text": str}
            derived = getattr(cls, "derived", ())
            hints = {name: _annotation(cls, name) for name in derived}
            for name, spec in specs_of(cls).items():
                held: Any = spec.options or spec.names_a or kinds[spec.kind]
                hints[name] = Sequence[held] if spec.kind in ("cards", "map") else held
        elif issubclass(cls, Record):
            declared = {field.name: field.hint for field in fields_of(cls)}
            for base in reversed(cls.__mro__):  # so that a subclass starts like its base
                own = get_type_hints(base) if base.__module__.startswith("workbench.kit") else declared
                hints |= {name: declared.get(name) or own[name] for name in _annotations(base) if name in own}
        else:
            hints = hints_of(cls)
        types = {name: from_hint(hint) for name, hint in hints.items() if get_origin(hint) is not ClassVar}
        for field in fields_of(cls) if issubclass(cls, Record) else ():
            kind = types[field.name]
            starts_as_none = (
                isinstance(kind, Parts)
                or kind is MOVE
                or (isinstance(kind, Items) and kind.kind not in _START_EMPTY)
            )
            if kind is not None and starts_as_none and not (field.is_sheet or hasattr(cls, field.name)):
                types[field.name] = join(kind, NONE)
        return types | self._game_types if issubclass(cls, Game) else types


def _annotation(cls: type, name: str) -> Any:
    return next(
        (
            _annotations(base)[name]
            for base in cls.__mro__
            if base.__module__.startswith("workbench.kit") and name in _annotations(base)
        ),
        int,
    )


def _annotations(cls: type) -> dict[str, Any]:
    return dict(getattr(cls, "__annotations__", {}))


def type_of(value: Any) -> Type:
    """The type of a constant."""
    if isinstance(value, Enum) and not isinstance(value, Flag):
        return Member(type(value))
    for kind in (NONE, BOOL, INT, FLOAT, STR):
        if type(value) is kind.python:
            return kind
    if isinstance(value, tuple) and (type(value) is tuple or is_named_tuple(type(value))):
        parts = tuple(map(type_of, value))
        mixed = any(isinstance(part, Known) for part in parts)
        if len(parts) <= _LONGEST_FIXED_TUPLE or mixed or type(value) is not tuple:
            return Parts(parts, type(value))
        return Items(join_all(parts), tuple)
    if type(value) in (list, set, frozenset, dict, Counter):
        items = value.items() if isinstance(value, dict) else value
        return Items(join_all(map(type_of, items)), type(value), constant=type(value) is not frozenset)
    if type(value) is range:
        return Parts((INT, INT, INT), range)
    return Ref(type(value)) if _is_frozen_value(value) else Known(value)


def _is_frozen_value(value: Any) -> bool:
    """Whether it is a dataclass that nothing can change, so that a copy is as good as the original."""
    if not (is_data_class(type(value)) and hasattr(value, "__dict__")):
        return False
    kinds = [from_hint(hint) for hint in hints_of(type(value)).values() if get_origin(hint) is not ClassVar]
    return (value.__dataclass_params__.frozen and value.__dataclass_params__.eq) and all(
        kind is not None
        and all(part.kind in _IMMUTABLE for part in inner_types(kind) if isinstance(part, Items))
        for kind in kinds
    )


def header_width(kind: Items) -> int:
    """A deque also has its maximum length and a count of its changes."""
    return 5 if kind.kind is deque else 3


def signed(number: int) -> int:
    return (number + (1 << 63)) % (1 << 64) - (1 << 63)


class Packer:
    """Writes objects as words. `place(words)` stores them somewhere, and returns the address."""

    def __init__(self, layouts: Layouts, place: Callable[[list[Word]], Word]) -> None:
        self.layouts = layouts
        self.place = place

    def words(self, value: Any, kind: Type) -> list[Word]:
        if not self._holds(kind, value):
            raise Unsupported(f"{value!r:.60} is not {kind}", "Keep each field to the type that it declares")
        match kind:
            case Member():
                return [list(kind.enum).index(value)]
            case Ref():
                return [0 if value is None else self.record(value)]
            case Items():
                return [self.items(value, kind)]
            case Parts() if kind.cls is range:
                return [value.start, value.stop, value.step]
            case Parts():
                return [word for pair in zip(value, kind.parts, strict=True) for word in self.words(*pair)]
            case OneOf():
                tag = next(at for at, variant in enumerate(kind.variants) if self._holds(variant, value))
                return self._padded([tag, *self.words(value, kind.variants[tag])], kind)
        if kind is MOVE:
            name = value.action.__name__
            if (
                value.args
                or name not in self.layouts.bare_moves
                or not isinstance(getattr(value.action, "__self__", None), Game)
            ):
                raise Unsupported(f"{value!r} is made outside the game", "Make it in the rules")
            return self._padded([self.layouts.bare_moves[name]], MOVE)
        if kind is FLOAT:
            return list(struct.unpack("q", struct.pack("d", value)))
        if kind is STR:
            letters = [self.items(tuple(map(ord, value)), LETTERS)] if self.layouts.builds_text else []
            return [text_code(value), *letters]
        return [signed(int(value))] if kind in (INT, BOOL) else []

    def record(self, value: object) -> Word:
        raise Unsupported(f"{value!r} is made outside the game", "Make it in setup()")

    def items(self, value: Any, kind: Items, spare: int = 0) -> Word:
        items = value.items() if isinstance(value, dict) else value
        if isinstance(value, set | frozenset):
            items = sorted(items, key=str)  # the same order in every process
        data = [word for item in items for word in self.words(item, kind.item)]
        room = [0] * (spare * self.layouts.width(kind.item))
        more = [-1 if value.maxlen is None else value.maxlen, 0] if kind.kind is deque else []
        return self.place([len(value), len(value) + spare, self.place([*data, *room]), *more])

    def _padded(self, words: list[Word], kind: Type) -> list[Word]:
        return words + [0] * (self.layouts.width(kind) - len(words))

    def _holds(self, kind: Type, value: Any) -> bool:
        match kind:
            case OneOf():
                return any(self._holds(variant, value) for variant in kind.variants)
            case Known():
                return value is kind.value
            case Ref():
                return value is None or isinstance(value, kind.cls)
            case Items() if isinstance(value, dict) and not kind.constant:
                factory = Known(value.default_factory) if isinstance(value, defaultdict) else NONE
                return type(value) is kind.kind and factory == kind.factory
            case Parts() if kind.cls is not range:
                fits = isinstance(value, tuple) and len(value) == len(kind.parts)
                return fits and all(map(self._holds, kind.parts, value))
            case Items() if kind.constant:
                found = type_of(value)
                return (
                    isinstance(found, Items)
                    and found.kind is kind.kind
                    and join(found.item, kind.item) == kind.item
                )
        if kind is INT:
            return isinstance(value, int) and -(1 << 63) <= value < 1 << 64
        return kind is not NEVER and isinstance(value, (int, float) if kind is FLOAT else python_class(kind))
