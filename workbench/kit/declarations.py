"""Settings and sheet columns. Controls, validation and docs are all made from these declarations."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from types import NoneType
from typing import Any, ClassVar, Literal, NoReturn, get_args, get_origin, get_type_hints

from workbench.kit.errors import InputError, pick

Value = int | float | bool | str
Kind = Literal["int", "float", "bool", "choice", "text", "card", "ability", "cards", "map"]
Printed = Literal["stat", "caption", "text", "nowhere"]
TEXT_KINDS = ("text", "card", "ability", "cards", "map")
"""Those that are stored as text."""

_KINDS: dict[object, Kind] = {int: "int", float: "float", bool: "bool", str: "text"}
_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_LARGEST = 1_000_000_000


class Image(str):
    """A column of this type names a picture in the design's folder, which then shows on the card."""

    read: Callable[[], str] = str
    """Gives it as a data address, or "" if it cannot be read."""


@dataclass(frozen=True)
class Spec:
    """One setting or one column."""

    help: str = ""
    default: Value | None = None
    low: float = -_LARGEST
    high: float = _LARGEST
    slider: float | None = None
    icon: str = ""
    on_back: bool = False
    blank_if: tuple[str, str] | None = None
    among: tuple[str, str] | None = None
    seat: int | None = None
    worst: Any = None
    printed: Printed | None = None
    colours: tuple[tuple[str, str], ...] = ()
    name: str = ""
    kind: Kind = "int"
    options: type[Enum] | None = None
    names_a: type | None = None
    """The class of the cards that it names, of its ability, of a map's tiles, or Image."""
    optional: bool = False
    """Whether it may name no card."""
    headings: tuple[str, ...] = ()
    """Other headings that its column often has, in lower case and without spaces."""

    @property
    def choices(self) -> list[str]:
        return [option.name.lower() for option in self.options or ()]

    def parse(self, raw: object) -> Value:
        """`raw`, typed or as text, as a valid value. The error says what was wanted."""
        text = (raw.name if isinstance(raw, Enum) else str(raw)).strip()
        if self.kind in TEXT_KINDS:
            return text
        if self.kind == "choice":
            return self._parse_choice(text)
        if self.kind == "bool":
            if text.lower() not in _TRUTHS:
                raise InputError(f"{text!r} is neither true nor false. Use true or false.")
            return _TRUTHS[text.lower()]
        return self._parse_number(text)

    def _parse_choice(self, text: str) -> str:
        """By a member's name, or else by its value."""
        names = self.choices
        by_value = {str(each.value).casefold(): each.name.lower() for each in self.options or ()}
        return pick("choice", text if text.lower() in names else by_value.get(text.casefold(), text), names)

    def _parse_number(self, text: str) -> int | float:
        whole = self.kind == "int"
        wanted = f"Use a {'whole ' if whole else ''}number from {self.low:,} to {self.high:,}."
        if not text:
            raise InputError(f"it is empty. {wanted}")
        if not _NUMBER.fullmatch(text):
            raise InputError(f"{text!r} is not a number. {wanted}")
        number = float(text)
        if not (math.isfinite(number) and self.low <= number <= self.high):
            raise InputError(f"{text} is out of range. {wanted}")
        if whole and not number.is_integer():
            raise InputError(f"{text} is not a whole number. {wanted}")
        return int(number) if whole else number

    def for_rules(self, value: Value) -> object:
        """A stored value as the rules read it."""
        if self.options is None:
            return value
        return list(self.options)[self.choices.index(str(value))]


def setting(
    default: Any,
    help: str,
    *,
    low: float = 0,
    high: float = _LARGEST,
    slider: float | None = None,
    among: tuple[str, str] | None = None,
    seat: int | None = None,
) -> Any:
    """Declare a setting. `low` and `high` are its limits; `slider` ends its slider short of `high`.

    One whose type is a card, deck or map holds a name, and is offered before each game. With
    `among=("side", "attack")` it may name only such rows. `seat` says whose choice it is.
    """
    return Spec(help, default, low, high, slider, among=among, seat=seat)


def column(
    help: str,
    *,
    default: Any = None,
    low: float = 0,
    high: float = _LARGEST,
    slider: float | None = None,
    icon: str = "",
    on_back: bool = False,
    blank_if: tuple[str, str] | None = None,
    worst: Any = None,
    printed: Printed | None = None,
    colours: Mapping[Any, str] | None = None,
) -> Any:
    """Declare a sheet column, which is optional if it has a default.

    `icon` places it on the card's face. `on_back` prints it on the back too, where opponents see it.
    With `blank_if=("type", "spell")`, such a row may leave it empty, which reads as `low`.
    `printed` says where else it goes on the face. `colours={"fire": "#c33"}` colours the card by its value.
    `worst` is its value on the blank that a card is ranked against: by default `low`, or `high` for a cost.
    """
    place: Any = printed and pick("place", printed, get_args(Printed))
    tints = tuple((spelt(value), colour) for value, colour in (colours or {}).items())
    return Spec(
        help, default, low, high, slider, icon, on_back, blank_if, worst=worst, printed=place, colours=tints
    )


def spelt(value: object) -> str:
    """A cell's value, so that an Enum's member and any spelling of its name are the same."""
    return (value.name if isinstance(value, Enum) else str(value)).casefold()


class Declared:
    """Values that a design fixes before play. Every game of a run shares them, so they are read-only."""

    def __init__(self, values: Mapping[str, object]) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(
            f"{type(self).__name__}.{name} comes from the design and cannot change during play. "
            "Keep what changes in a field of a piece, a player or the game."
        )


class Readable(Declared):
    """What a cell holds once its text has been parsed."""


class Settings(Declared):
    """Subclass this and declare each setting with `setting()`."""

    round_limit: int = setting(
        100, "A game still undecided after this many rounds is unfinished.", low=1, high=10_000, slider=200
    )


class Card(Declared):
    """One row of a sheet. Subclass this and declare each column with `column()`."""

    name: str = column("What the card is called.")
    count: int = column("How many copies are in the game.", default=1, high=1000, slider=10)
    index: int
    """The card's place in the design, from 0: earlier rows have lower numbers."""
    derived: ClassVar[tuple[str, ...]] = ("index",)
    """The whole numbers that the workbench fills in, and that are not columns."""

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"


class Accessory(Card):
    """A row that is never dealt or printed: a deck list or a map. It has no `count`, and a negative `index`."""


def specs_of(declared: type[Declared]) -> dict[str, Spec]:
    """A class's settings or columns, by name, with those of its bases first."""
    if "_specs" not in vars(declared):
        hints = get_type_hints(declared)
        skipped = [*getattr(declared, "derived", ()), *["count"] * issubclass(declared, Accessory)]
        specs = {
            name: _spec(declared, name, hint)
            for name, hint in hints.items()
            if name not in skipped and get_origin(hint) is not ClassVar
        }
        setattr(declared, "_specs", specs)  # noqa: B010
    found: dict[str, Spec] = vars(declared)["_specs"]
    return found


def _spec(declared: type[Declared], name: str, hint: object) -> Spec:
    place = f"{declared.__name__}.{name}"
    given = getattr(declared, name, None)
    spec = given if isinstance(given, Spec) else Spec(default=given)
    named = [part for part in (hint, *get_args(hint)) if isinstance(part, type) and issubclass(part, Card)]
    if isinstance(hint, type) and issubclass(hint, Enum):
        spec = replace(spec, name=name, kind="choice", options=hint)
    elif issubclass(declared, Accessory) and get_origin(hint) in (list, Sequence):
        kind: Kind = "cards" if named else "map"
        spec = replace(spec, name=name, kind=kind, names_a=get_args(hint)[0], default="" if named else None)
    elif named:
        optional = NoneType in get_args(hint)
        default = spec.default or "" if optional or issubclass(declared, Settings) else None
        spec = replace(spec, name=name, kind="card", names_a=named[0], default=default, optional=optional)
    elif isinstance(hint, type) and issubclass(hint, Readable) and issubclass(declared, Card):
        spec = replace(spec, name=name, kind="ability", default=spec.default or "", names_a=hint)
    elif hint is Image:
        spec = replace(spec, name=name, kind="text", default=spec.default or "", names_a=Image)
    elif hint in _KINDS:
        spec = replace(spec, name=name, kind=_KINDS[hint])
    else:
        raise InputError(
            f"{place} is declared as {hint}. "
            "Use int, float, bool, str, an Enum, a Card or, in a column, an Ability or an Image."
        )
    if spec.default is None:
        if issubclass(declared, Settings):
            raise InputError(f'{place} has no default. Write `{name}: ... = setting(DEFAULT, "help")`.')
        return spec
    try:
        return replace(spec, default=spec.parse(spec.default))
    except InputError as error:
        raise InputError(f"The default of {place}: {error}") from None
