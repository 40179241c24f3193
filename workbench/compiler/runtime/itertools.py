"""The `itertools` module."""

from collections.abc import Iterator
from typing import Any

from workbench.compiler.runtime.iterators import iterator_of
from workbench.compiler.runtime.primitives import advance, shared, whole


def chain(*groups: Any) -> Iterator[Any]:
    if groups:
        yield from groups[0]
        yield from chain(*groups[1:])


def flattened(groups: Any) -> Iterator[Any]:
    return (thing for group in groups for thing in group)


def chain_of(groups: Any) -> Iterator[Any]:
    """`chain(*groups)`"""
    return flattened(list(groups))


def count(start: Any = 0, step: Any = 1) -> Iterator[Any]:
    while True:
        yield start
        start += step


def repeat(thing: Any, times: Any = ...) -> Iterator[Any]:
    return (thing for _ in (count() if times is ... else range(times)))


def cycle(things: Any) -> Iterator[Any]:
    seen = []
    for thing in things:
        seen.append(thing)
        yield thing
    while seen:
        yield from seen


def islice(things: Any, first: Any, stop: Any = ..., step: Any = None) -> Iterator[Any]:
    start = 0 if stop is ... or first is None else whole(first)
    end, stride = first if stop is ... else stop, 1 if step is None else whole(step)
    if start < 0 or stride < 1 or (end is not None and whole(end) < 0):
        raise ValueError("islice() was given a negative index or step")
    return _islice(things, start, None if end is None else max(start, whole(end)), stride)


def _islice(things: Any, start: int, end: Any, stride: int) -> Iterator[Any]:
    if end == 0:
        return
    for at, thing in enumerate(things):
        if at >= start and (at - start) % stride == 0:
            yield thing
        if at + 1 == end:
            return


def takewhile(wanted: Any, things: Any) -> Iterator[Any]:
    for thing in things:
        if not wanted(thing):
            return
        yield thing


def dropwhile(unwanted: Any, things: Any) -> Iterator[Any]:
    dropping = True
    for thing in things:
        dropping = dropping and bool(unwanted(thing))
        if not dropping:
            yield thing


def accumulate(things: Any, func: Any = None, *, initial: Any = None) -> Iterator[Any]:
    total = None
    if initial is not None:
        total = (initial,)
        yield initial
    for thing in things:
        total = (thing if total is None else total[0] + thing if func is None else func(total[0], thing),)
        yield total[0]


def pairwise(things: Any) -> Iterator[Any]:
    previous = None
    for thing in things:
        if previous is not None:
            yield previous[0], thing
        previous = (thing,)


def zip_longest(things: Any, others: Any, *, fillvalue: Any = None) -> Iterator[Any]:
    return _zip_longest(iterator_of(things), iterator_of(others), fillvalue)


def _zip_longest(things: Any, others: Any, fill: Any) -> Iterator[Any]:
    while True:
        one, other = advance(things), advance(others)
        if one is None and other is None:
            return
        yield fill if one is None else one[0], fill if other is None else other[0]


def product(*groups: Any, repeat: Any = ...) -> Iterator[Any]:
    if repeat is ...:
        return _fixed_product(_listed(groups))
    if repeat < 0:
        raise ValueError("repeat argument cannot be negative")
    return _product(list(_listed(groups)) * repeat)


def product_of(groups: Any) -> Iterator[Any]:
    """`product(*groups)`, for any number of groups."""
    return _product([list(group) for group in list(groups)])


def _listed(groups: Any) -> Any:
    return (list(groups[0]), *_listed(groups[1:])) if groups else ()


def _fixed_product(groups: Any) -> Iterator[Any]:
    if not groups:
        yield ()
        return
    for thing in groups[0]:
        for rest in _fixed_product(groups[1:]):
            yield (thing, *rest)


def _product(groups: Any) -> Iterator[Any]:
    picks, turning = [0] * len(groups), 0 if all(groups) else -1
    while turning >= 0:
        yield tuple(groups[at][picks[at]] for at in range(len(groups)))
        turning = len(groups) - 1
        while turning >= 0 and picks[turning] == len(groups[turning]) - 1:
            picks[turning] = 0
            turning -= 1
        if turning >= 0:
            picks[turning] += 1


def _size(r: Any) -> Any:
    if r < 0:
        raise ValueError("r must be non-negative")
    return whole(r)


def combinations(iterable: Any, r: int) -> Iterator[Any]:
    return _combinations(list(iterable), _size(r), 1)


def combinations_with_replacement(iterable: Any, r: int) -> Iterator[Any]:
    return _combinations(list(iterable), _size(r), 0)


def _combinations(items: Any, size: int, gap: int) -> Iterator[Any]:
    """Each index is at least `gap` more than the one before."""
    picks = [at * gap for at in range(size)]
    while not size or picks[-1] < len(items):
        yield tuple(items[at] for at in picks)
        turning = size - 1
        while turning >= 0 and picks[turning] == len(items) - 1 - (size - 1 - turning) * gap:
            turning -= 1
        if turning < 0:
            return
        picks[turning] += 1
        for at in range(turning + 1, size):
            picks[at] = picks[at - 1] + gap


def permutations(iterable: Any, r: Any = None) -> Iterator[Any]:
    items = list(iterable)
    return _permutations(items, len(items) if r is None else _size(r))


def _permutations(items: Any, size: int) -> Iterator[Any]:
    order = list(range(len(items)))
    while size <= len(items):
        yield tuple(items[order[at]] for at in range(size))
        # With its unused tail descending, the next whole permutation is the next that starts differently.
        _reverse_from(order, size)
        turning = len(order) - 2
        while turning >= 0 and order[turning] > order[turning + 1]:
            turning -= 1
        if turning < 0:
            return
        larger = len(order) - 1
        while order[larger] < order[turning]:
            larger -= 1
        order[turning], order[larger] = order[larger], order[turning]
        _reverse_from(order, turning + 1)


@shared()
def _reverse_from(order: Any, low: int) -> None:
    high = len(order) - 1
    while low < high:
        order[low], order[high] = order[high], order[low]
        low, high = low + 1, high - 1
