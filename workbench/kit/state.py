"""The typed state of a game: records, pieces, players, piles, and who may see each."""

import copy
import dataclasses
import inspect
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import partial
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, TypeVar, Union, get_args, get_origin, get_type_hints

from workbench.kit.declarations import Card, Declared, Settings, specs_of
from workbench.kit.errors import InputError

T = TypeVar("T")


class Visibility(Enum):
    PUBLIC = "public"
    PRIVATE = "private"
    SECRET = "secret"
    HIDDEN = "hidden"


class Role(Enum):
    PILE = "pile"
    SHEET = "sheet"


Pile = Annotated[list[T], Role.PILE]
"""An ordinary list that holds pieces. A piece lies in one pile, and other fields only point at it."""
Sheet = Annotated[Sequence[T], Role.SHEET]
"""The rows of the spreadsheet that has this field's name."""
Private = Annotated[T, Visibility.PRIVATE]
"""Only the owner sees it. Of a pile, the others see the backs."""
Secret = Annotated[T, Visibility.SECRET]
"""Only the owner sees it. The others do not even see how long it is."""
Hidden = Annotated[T, Visibility.HIDDEN]
"""Nobody sees it. Of a pile, everybody sees the size."""


@dataclasses.dataclass(frozen=True)
class Field:
    name: str
    hint: Any
    visibility: Visibility
    is_pile: bool
    is_sheet: bool
    links: bool
    """Whether it can hold other records."""
    is_flat: bool
    """Whether it is one number, text, enum or card."""


class Record:
    """A part of the state. Declare its fields with types; they start at 0, False, None or empty."""

    _key = ""  # set in a view: how boards, events and moves point at this record
    _label = ""
    _serial: int = 0  # kit/internals.py explains the underscore attributes
    _home: int = 0
    _place: int = 0

    def __init_subclass__(cls) -> None:
        # Types may name classes that come later in the file, so the real __init__ waits for first use.
        def first_init(self: Record, *values: Any, **named: Any) -> None:
            cls.__init__ = _make_init(cls)  # type: ignore[method-assign]
            cls.__init__(self, *values, **named)

        if "__init__" in vars(cls):
            raise TypeError(
                f"{cls.__name__} needs no __init__: declare its fields, with defaults if you like"
            )
        cls.__init__ = first_init  # type: ignore[method-assign]

    def __init__(self, *values: Any, **named: Any) -> None:
        pass

    def __str__(self) -> str:
        return self._label or type(self).__name__.lower()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


class Bookkeeping(Record):
    """A record that the kit keeps in an underscore attribute. It is copied with its game, but no field holds one."""


class Piece(Record):
    """A card or token that moves between piles. Give it a `card` field to tie it to a sheet."""

    _shown: int = 0  # seats as bits
    _concealed: int = 0
    _seen_now: int = 0
    _known: int = 0
    _shuffle: int = 0
    _destroyed: bool = False
    _face: int = 0

    def __str__(self) -> str:
        card = getattr(self, "card", None)
        return card.name if isinstance(card, Card) else super().__str__()


class FaceDown(Piece):
    """What a view holds in place of a piece that its seat may not see."""

    back: tuple[tuple[str, object], ...] = ()

    def __str__(self) -> str:
        return "a card"


class Player(Record):
    """Whoever sits in a seat. It owns the Private and Secret fields inside it."""

    seat: int

    def __str__(self) -> str:
        return self._label or f"Seat {self.seat}"


def fields_of(record: type[Record]) -> tuple[Field, ...]:
    if "_fields" not in vars(record):
        try:
            hints = get_type_hints(record, include_extras=True)
        except NameError as error:
            raise InputError(f"A field of {record.__name__} has an unknown type: {error}.") from None
        fields = tuple(
            _field(name, hint)
            for name, hint in hints.items()
            if not name.startswith("_") and get_origin(hint) is not ClassVar
        )
        for field in fields:
            _refuse_a_methods_name(record, field.name)
        setattr(record, "_fields", fields)  # noqa: B010
    found: tuple[Field, ...] = vars(record)["_fields"]
    return found


def _refuse_a_methods_name(record: type[Record], name: str) -> None:
    """The field would hide the method, and start with it as its value."""
    for base in record.__mro__:
        if inspect.isroutine(vars(base).get(name)) and name not in inspect.get_annotations(base):
            raise InputError(
                f"The field {record.__name__}.{name} has the name of the method {base.__name__}.{name}(). "
                "Rename the field."
            )


def bare(hint: Any) -> Any:
    """A type without the kit's marks: `Private[Pile[Minion]]` gives `list[Minion]`."""
    return get_args(hint)[0] if get_origin(hint) is Annotated else hint


def parts_of(hint: Any) -> Iterator[Any]:
    """A type, and every type and mark inside it."""
    yield hint
    for part in get_args(hint):
        yield from parts_of(part)


def _field(name: str, hint: Any) -> Field:
    parts = list(parts_of(hint))
    visibility = next((part for part in parts if isinstance(part, Visibility)), Visibility.PUBLIC)
    plain = bare(hint)
    flat = isinstance(plain, type) and issubclass(plain, int | float | str | Enum | Declared)
    is_sheet = Role.SHEET in parts
    links = not (flat or is_sheet) and any(map(_may_be_a_record, parts_of(plain)))
    return Field(name, plain, visibility, Role.PILE in parts, is_sheet, links, flat)


def _may_be_a_record(part: Any) -> bool:
    if get_args(part) or part is Ellipsis or isinstance(part, int | str | Enum):
        return False
    return not (isinstance(part, type) and issubclass(part, int | float | str | Enum | Declared | NoneType))


def _make_init(record: type[Record]) -> Callable[..., None]:
    fields: list[Any] = [(field.name, Any, _start(record, field)) for field in fields_of(record)]
    template: Any = dataclasses.make_dataclass(record.__name__, fields)
    init: Callable[..., None] = template.__init__
    return init


def _start(record: type[Record], field: Field) -> Any:
    """The dataclass field that gives `field` its first value."""
    value = getattr(record, field.name, dataclasses.MISSING)
    if value is dataclasses.MISSING:
        origin = get_origin(field.hint) or field.hint
        if origin in (list, dict, set):
            return dataclasses.field(default_factory=origin)
        value = zero_of(field.hint)
    if isinstance(value, list | dict | set | deque | Record) or dataclasses.is_dataclass(value):
        return dataclasses.field(default_factory=partial(copy.deepcopy, value))
    return dataclasses.field(default=value)


def zero_of(hint: Any) -> object:
    if get_origin(hint) in (Union, UnionType) and NoneType in get_args(hint):
        return None
    if isinstance(hint, type) and issubclass(hint, Enum):
        return next(iter(hint))
    return hint() if hint in (int, bool, float, str) else None


def classes_in(record: type[Record]) -> list[type]:
    """A class of record, and every class of record, card or settings that its fields can reach."""
    found: list[type] = [record]
    for cls in found:
        for field in fields_of(cls) if issubclass(cls, Record) else ():
            named = [part for part in parts_of(field.hint) if isinstance(part, type) and part not in found]
            found += dict.fromkeys(part for part in named if issubclass(part, Record | Card | Settings))
    return found


def fields_in_use(rules: type[Record]) -> list[tuple[type[Record], Field]]:
    """Those of every record in a game. A rulebook leaves some of its class's fields empty, and names them."""
    records = [cls for cls in classes_in(rules) if issubclass(cls, Record)]
    unused = getattr(rules, "_unused_fields", ())
    return [(cls, field) for cls in records for field in fields_of(cls) if field.name not in unused]


def has_private_fields(record: type[Record]) -> bool:
    return any(
        field.visibility in (Visibility.PRIVATE, Visibility.SECRET) for _, field in fields_in_use(record)
    )


def compiled_as(cls: type) -> type:
    """The classes that are made for one rulebook add nothing that compiled code reads, so it takes their bases."""
    return cls.__bases__[0] if "_is_of_a_rulebook" in vars(cls) else cls


def resolve_types(record: type[Record]) -> None:
    """Read the declarations of every class in the state now, while the names in them can be looked up.

    A class from a notebook cell reaches a worker process without the rest of its notebook.
    """
    for cls in classes_in(record):
        if issubclass(cls, Card | Settings):
            specs_of(cls)
