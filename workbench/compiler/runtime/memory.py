"""The heap: a bump allocator, and a two-space copying collector that runs between moves."""

from typing import Any

from workbench.compiler.diagnostics import FULL
from workbench.compiler.registers import (
    BOTTOM,
    CAPACITY,
    DATA,
    LENGTH,
    LIMIT,
    PULSE,
    QUEUE,
    SHELF,
    SHELF_LIMIT,
    SPARE,
    TIDY_AT,
    TOP,
    WORD,
)
from workbench.compiler.runtime.primitives import (
    address,
    barrier,
    copy_words,
    field_names,
    header,
    header_width,
    item,
    item_width,
    opened,
    peek,
    poke,
    record_at,
    register,
    relocated,
    set_item,
    set_register,
    shared,
    size_of,
    the_game,
)
from workbench.engine.checkpoints import by_class

WORD_ARITHMETIC = True

_GARBAGE_ALLOWED = 1 << 17
_KEPT_BOTTOM, _KEPT_TOP, _MARK, _KEPT_GAME = range(4)


@shared("alwaysinline")
def allocate(words: int) -> int:
    start: int = register(TOP)
    end = start + words * WORD
    if end > register(LIMIT):
        raise MemoryError(FULL)
    set_register(TOP, end)
    return start


@shared("noinline cold")
def grow(items: int, width: int) -> None:
    capacity, data = peek(items, CAPACITY), peek(items, DATA)
    more = capacity + 4
    if data + capacity * width * WORD == register(TOP):
        allocate(more * width)
    else:
        poke(items, DATA, allocate((capacity + more) * width))
        copy_words(peek(items, DATA), data, capacity * width)
    poke(items, CAPACITY, capacity + more)


class MoveMethods:
    @shared()
    def make(self: Any) -> None:
        set_register(PULSE, register(PULSE) + 1)
        opened(self, lambda action, args: action(*args))


# Positions


@shared()
def keep(game: Any) -> int:
    position: int = register(SHELF)
    used = register(TOP) - register(BOTTOM)
    heap = position + (_KEPT_GAME + size_of(game)) * WORD
    if heap + used > register(SHELF_LIMIT):
        raise MemoryError(FULL)
    set_register(SHELF, heap + used)
    poke(position, _KEPT_BOTTOM, register(BOTTOM))
    poke(position, _KEPT_TOP, register(TOP))
    poke(position, _MARK, 0)
    copy_words(position + _KEPT_GAME * WORD, address(game), size_of(game))
    copy_words(heap, register(BOTTOM), used >> 3)
    return position


def _restore(position: int) -> None:
    game, bottom = the_game(), peek(position, _KEPT_BOTTOM)
    barrier()
    copy_words(address(game), position + _KEPT_GAME * WORD, size_of(game))
    copy_words(
        bottom, position + (_KEPT_GAME + size_of(game)) * WORD, peek(position, _KEPT_TOP) - bottom >> 3
    )
    barrier()


@shared()
def resume(position: int) -> Any:
    _restore(position)
    if peek(position, _MARK):
        set_register(TOP, peek(position, _MARK))
    else:
        poke(position, _MARK, register(TOP))
    return the_game()


@shared()
def release(position: int) -> Any:
    _restore(position)
    set_register(SHELF, position)
    return the_game()


def start_over(position: int) -> None:
    """Go back to a position, dropping all that was made since."""
    if register(BOTTOM) != peek(position, _KEPT_BOTTOM):
        _change_halves()
    _restore(position)
    set_register(TOP, peek(position, _KEPT_TOP))
    set_register(TIDY_AT, register(TOP) + _GARBAGE_ALLOWED)


@shared()
def rewind(position: int) -> Any:
    start_over(position)
    return the_game()


# Collecting garbage


def collect_garbage(bot: Any) -> None:
    """A searching bot copies the heap many times, so always collect before its decision."""
    if bot.effort or register(TOP) > register(TIDY_AT):
        _collect()


def _change_halves() -> None:
    old, new = register(BOTTOM), register(SPARE)
    set_register(LIMIT, register(LIMIT) - old + new)
    set_register(BOTTOM, new)
    set_register(TOP, new)
    set_register(SPARE, old)


@shared("noinline")
def _collect() -> None:
    _change_halves()
    set_register(QUEUE, 0)
    _relocate_fields(the_game())
    while register(QUEUE):
        old = register(QUEUE)
        set_register(QUEUE, peek(old, 1))
        _relocate_fields(record_at(-peek(old, 0)))
    set_register(TIDY_AT, 2 * register(TOP) - register(BOTTOM) + _GARBAGE_ALLOWED)


@by_class
@shared()
def _relocate_fields(record: Any) -> None:
    for field in field_names(type(record)):
        setattr(record, field.name, relocated(getattr(record, field.name)))


def _is_old(place: int) -> bool:
    return bool(0 <= place - register(SPARE) < register(LIMIT) - register(BOTTOM))


@shared()
def moved_record(old: int) -> int:
    """Copy a record once. The old copy keeps the new address, negated, and a link in the queue to scan."""
    if not _is_old(old):
        return old
    if peek(old, 0) > 0:
        size = size_of(record_at(old))
        new = allocate(size)
        copy_words(new, old, size)
        poke(old, 0, -new)
        poke(old, 1, register(QUEUE))
        set_register(QUEUE, old)
    return int(-peek(old, 0))


@shared()
def moved_items(items: Any) -> int:
    old: int = address(items)
    if not _is_old(old):
        return old
    if peek(old, CAPACITY) >= 0:
        length = len(items)
        capacity = length + 2 if length else 0
        head = header_width(items)
        new = allocate(head + capacity * item_width(items))
        copy_words(new, old, head)
        poke(old, CAPACITY, -new)
        at = 0
        while at < length:
            set_item(items, at, relocated(item(items, at)))
            at += 1
        poke(new, LENGTH, length)
        poke(new, CAPACITY, capacity)
        poke(new, DATA, new + head * WORD)
        copy_words(new + head * WORD, header(items, DATA), length * item_width(items))
    return int(-peek(old, CAPACITY))
