"""Operations that the translator writes itself. None checks its arguments, and none runs as Python."""

from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any, TypeVar

Routine = TypeVar("Routine", bound=Callable[..., Any])


def shared(hint: str = "") -> Callable[[Routine], Routine]:
    """Translate a runtime function once, instead of inlining it. `hint` is an LLVM function attribute."""

    def mark(function: Routine) -> Routine:
        setattr(function, "is_shared", hint)  # noqa: B010
        return function

    return mark


@cache
def named(name: str) -> SimpleNamespace:
    """Wrap a name so that it stays a compile-time constant when it is passed around."""
    return SimpleNamespace(name=name)


def truncated(value: float) -> Any:
    """A float that is in range, as an int."""


def rarely(condition: bool) -> Any:
    """The condition, with a hint to LLVM that it is seldom true."""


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
    """The fields that hold addresses, each wrapped by `named`."""


def relocated(value: Any) -> Any:
    """The value, with what it points at copied to the other half of the heap."""


def opened(move: Any, use: Callable[[Any, Any], Any]) -> Any:
    """`use(move.action, move.args)`, translated apart for each kind of move."""


def split(value: Any, use: Callable[[Any], Any]) -> Any:
    """`use(value)`, translated apart for each type that the value may have."""


def event_number(event: Any) -> Any:
    """Its place among the events that are counted."""


def bots() -> Any:
    """The number, `choose`, `rate` and `checked` of each bot compiled in, and whether it has a network or a strategy."""


def compose(cls: type, *parts: Any) -> Any:
    """A value of a class that is stored as its parts, such as a range or a dict view."""


def components(value: Any) -> Any:
    """The parts that `compose` was given."""


def refuse(what: str, cure: str) -> Any:
    """Stop compiling, if the types in the rules lead here."""


def whole(value: Any) -> Any:
    """An int, where Python accepts nothing else."""


def check_hashable(value: Any) -> None:
    """Raise TypeError for what cannot be a key."""


def check_sortable(keys: Any) -> None:
    """Refuse keys with only a partial order, for which the result depends on the sorting algorithm."""


def unordered(things: Any, use: str) -> Any:
    """A set as a list, if its order cannot affect this `use`: "test", "order" or "sum". Others are unchanged."""


def new_defaultdict(factory: Any) -> Any:
    """An empty one. The factory becomes part of its type."""


def factory_of(mapping: Any) -> Any:
    """A defaultdict's `default_factory`."""


def set_header(items: Any, index: int, value: int) -> None:
    """Set one of a deque's extra words."""


def header_width(items: Any) -> Any:
    """In words."""


def suspended(generator: Any) -> Any:
    """A generator as an iterator that `advance` can resume."""


def advance(iterator: Any) -> Any:
    """A tuple of the next value, or None at the end."""


def fields_replaced(old: Any, changes: Any) -> Any:
    """A named tuple with some of its fields replaced, which are given as pairs."""


def check_has_no_ties(value: Any) -> None:
    """Refuse a value from a set that may be level in order with a different one."""


def compared_fields(record: Any) -> Any:
    """The tuple by which a dataclass is compared, or None for a record that equals only itself."""


def letters(text: str) -> Any:
    """A tuple of its code points."""


def make_text(code: int, letters: Any) -> Any:
    """From its hash and a tuple of its code points."""


def is_built(*texts: Any) -> Any:
    """Whether these texts have letters, so that a text made from them can be built. Others are a TypeError."""


def log_text() -> Any:
    """A text that is not built."""


def formatted(value: Any) -> Any:
    """`str(value)`"""


def check_template(template: str, values: Any, named: Any) -> None:
    """Refuse `template.format(...)`, or `template % values` if `named` is None, unless it cannot fail."""
