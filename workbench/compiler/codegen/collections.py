"""Lists, and the sets, dicts and long tuples that are stored like them."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from workbench.compiler.codegen import iterators, values
from workbench.compiler.codegen.function import Function, Unreachable, Value, number
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.layouts import header_width
from workbench.compiler.registers import DATA, WORD
from workbench.compiler.runtime import memory
from workbench.compiler.types import MOVE, NEVER, Cell, Items, Ref, Type, join, join_all

_NO_MAXIMUM = "-1"
_FIRST_CAPACITY = 12


def type_of(items: Value) -> Items:
    if not isinstance(items.type, Items):
        raise Unsupported(f"{items.type} is used as a list", "Make it a list first")
    return items.type


def new(function: Function, origin: Hashable, kind: type, contents: Sequence[Value] = ()) -> Value:
    """A list whose item type is whatever is ever put in it. An empty one has room to be filled."""
    key, contents = (function.path, origin), [iterators.kept(function, value) for value in contents]
    item = function.program.widen(key, join_all(_storable(value.type) for value in contents))
    spare = 0 if contents else 1 if kind is Cell else _FIRST_CAPACITY
    return filled(function, Items(item, kind, origins=frozenset([key])), contents, spare)


def filled(function: Function, kind: Items, contents: Sequence[Value], spare: int = 0) -> Value:
    width, capacity, head = function.layouts.width(kind.item), len(contents) + spare, header_width(kind)
    words = [word for value in contents for word in function.convert(value, kind.item).words]
    address = function.call_python(memory.allocate, number(head + capacity * width)).word
    data = function.get(f"add i64 {address}, {head * WORD}")
    items = Value(kind, (address,))
    for index, word in enumerate([str(len(contents)), str(capacity), data, _NO_MAXIMUM, "0"][:head]):
        set_header(function, items, index, word)
    function.store(function.pointer(data, 0), words, _tag(kind))
    return items


def refreshed(function: Function, items: Value) -> Value:
    """With what has been learnt about its items since it was made, which saves passes."""
    kind = items.type
    if isinstance(kind, Items) and kind.origins:
        item = join_all([kind.item, *map(function.program.learnt, kind.origins)])
        if kind.item is NEVER and item is not NEVER:
            _needs_another_pass(function, f"an empty list is also used as a list of {item}")
            return Value(replace(kind, item=item), items.words)
    return items


def widen(function: Function, kind: Items, item: Type) -> None:
    """Make the places that made a list allow for another type of item, from the next pass on."""
    facts_learnt = function.program.facts_learnt
    for origin in kind.origins:
        function.program.widen(origin, _storable(item))
    if facts_learnt == function.program.facts_learnt:
        raise Unsupported(
            f"a {kind} is used as a {replace(kind, item=item)}",
            "Declare one type for both, or copy it with list(...)",
        )


def fit(function: Function, items: Value, value: Value) -> Value:
    """A value as one of a list's items."""
    kind, value = type_of(items), iterators.kept(function, value)
    check_changeable(kind)
    if kind.origins and join(kind.item, _storable(value.type)) != kind.item:
        for origin in kind.origins:
            function.program.widen(origin, _storable(value.type))
        _needs_another_pass(function, f"{value.type} is put in a {kind}")
        return values.padded(function, kind.item, ())
    return function.convert(value, kind.item)


def _needs_another_pass(function: Function, what: str) -> None:
    """The rest of this pass is only for learning. Should it be the last, the note stands."""
    function.note(Unsupported(what, "Keep one type of thing in each list"))


def _storable(kind: Type) -> Type:
    return Ref(kind.cls) if isinstance(kind, Ref) else kind


def check_changeable(kind: Items) -> None:
    if kind.constant:
        raise Unsupported(
            f"a {kind.kind.__name__} from outside the game is changed in play",
            "Keep what changes in a field of the game",
        )


def header(function: Function, items: Value, index: int) -> str:
    return function.load(function.pointer(items.word, index), 1, f"list{index}")[0]


def set_header(function: Function, items: Value, index: int, word: str) -> None:
    function.store(function.pointer(items.word, index), [word], f"list{index}")


def checked_index(function: Function, length: str, index: Value, what: str) -> str:
    """An index counted from the start, which is in range."""
    problem = f"IndexError: {what} index out of range"
    word = index.word
    if index.literal is None:
        # The sign bit picks the length or 0, with no branch for the processor to guess.
        negative = function.get(f"ashr i64 {word}, 63")
        word = function.get(f"add i64 {word}, {function.get(f'and i64 {negative}, {length}')}")
    elif index.literal < 0:
        word = function.get(f"add i64 {word}, {length}")
    function.fail_if(function.get(f"icmp uge i64 {word}, {length}"), problem)
    return word


def load(function: Function, items: Value, index: str) -> Value:
    kind = type_of(items)
    if kind.item is NEVER:
        raise Unreachable
    return Value(
        kind.item,
        function.load(_pointer(function, items, index), function.layouts.width(kind.item), _tag(kind)),
    )


def store(function: Function, items: Value, index: str, value: Value) -> None:
    words = fit(function, items, value).words
    function.store(_pointer(function, items, index), words, _tag(type_of(items)))


def _pointer(function: Function, items: Value, index: str) -> str:
    width = function.layouts.width(type_of(items).item)
    offset = index if width == 1 else function.get(f"mul i64 {index}, {width}")
    return function.pointer(header(function, items, DATA), offset)


def _tag(kind: Items) -> str:
    return (
        "listed objects"
        if isinstance(kind.item, Ref)
        else "listed moves"
        if kind.item is MOVE
        else "listed values"
    )
