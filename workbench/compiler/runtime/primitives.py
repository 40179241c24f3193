"""Operations that the translator writes itself. None checks its arguments, and none runs as Python."""

from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any, TypeVar

Routine = TypeVar("Routine", bound=Callable[..., Any])


def shared(hint: str = "") -> Callable[[Routine], Routine]:
    """Translate a library function once, not into each caller. `hint` is for LLVM."""

    def mark(function: Routine) -> Routine:
        setattr(function, "is_shared", hint)  # noqa: B010
        return function

    return mark


@cache
def named(name: str) -> SimpleNamespace:
    """A name that stays known to the translator as it is passed around."""
    return SimpleNamespace(name=name)


def truncated(value: float) -> Any:
    """A float that is in range, as an int."""


def rarely(condition: bool) -> Any:
    """The condition, with word for LLVM that it is seldom true."""


def bits_in(value: int) -> Any:
    """How many of its bits are set."""


def maths(name: str, *operands: float) -> Any:
    """Call a function of the C library."""


def new(kind: type) -> Any:
    """An empty list, set, dict or tuple."""


def stored(things: Any) -> Any:
    """A set or a dict as the list that stores it."""


def header(items: Any, index: int) -> Any:
    """A list's LENGTH, CAPACITY or DATA."""


def set_length(items: Any, length: int) -> None:
    """There must be room."""


def item(items: Any, index: int) -> Any:
    """The index must be in range."""


def set_item(items: Any, index: int, value: Any) -> None:
    """The index must be within the capacity."""


def fitted(items: Any, value: Any) -> Any:
    """The value as the list's type of item, which is widened if need be."""


def item_width(items: Any) -> Any:
    """In words."""


def register(index: int) -> Any:
    """See `registers`."""


def set_register(index: int, value: int) -> None:
    """See `registers`."""


def peek(address: int, index: int) -> Any:
    """The word `index` words after an address."""


def poke(address: int, index: int, value: int) -> None:
    """Set the word `index` words after an address."""


def copy_words(target: int, source: int, count: int) -> None:
    """The two must not overlap."""


def barrier() -> None:
    """Keep LLVM from moving loads and stores past a point where memory changes its use."""


def address(thing: Any) -> Any:
    """Of a record or a list."""


def record_at(address: int) -> Any:
    """A record of any class."""


def the_game() -> Any:
    """The machine's one game."""


def size_of(record: Any) -> Any:
    """In words."""


def field_names(cls: type) -> Any:
    """The fields that hold addresses, each as `named` gives it."""


def renewed(value: Any) -> Any:
    """The value after all that it points at has moved to the other half of the heap."""


def opened(move: Any, use: Callable[[Any, Any], Any]) -> Any:
    """`use(move.action, move.args)`, translated apart for each kind of move."""


def split(value: Any, use: Callable[[Any], Any]) -> Any:
    """`use(value)`, translated apart for each type that the value may have."""


def event_number(event: Any) -> Any:
    """Its place among the events that are counted."""


def bots() -> Any:
    """The number, `choose`, `rate` and `checked` of each bot that is compiled in."""
