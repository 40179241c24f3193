"""The commonly used functions of `functools`, `operator`, `heapq`, `bisect` and `statistics`."""

from typing import Any

from workbench.compiler.runtime.primitives import refuse, shared

_NO_DEFAULT = object()


def reduce(function: Any, things: Any, initial: Any = _NO_DEFAULT) -> Any:
    total = None if initial is _NO_DEFAULT else (initial,)
    for thing in things:
        total = (thing if total is None else function(total[0], thing),)
    if total is None:
        raise TypeError("reduce() of empty iterable with no initial value")
    return total[0]


def partial(function: Any, *first: Any) -> Any:
    return lambda *rest: function(*first, *rest)


def itemgetter(index: Any) -> Any:
    return lambda things: things[index]


def attrgetter(name: str) -> Any:
    return lambda thing: getattr(thing, name)


def add(one: Any, other: Any) -> Any:
    return one + other


def sub(one: Any, other: Any) -> Any:
    return one - other


def mul(one: Any, other: Any) -> Any:
    return one * other


def heappush(heap: Any, thing: Any) -> None:
    heap.append(thing)
    _sift_towards_root(heap, 0, len(heap) - 1)


def heappop(heap: Any) -> Any:
    last = heap.pop()
    if not heap:
        return last
    smallest, heap[0] = heap[0], last
    _sift_towards_leaves(heap, 0)
    return smallest


def heapify(heap: Any) -> None:
    for at in range(len(heap) // 2 - 1, -1, -1):
        _sift_towards_leaves(heap, at)


@shared()
def _sift_towards_root(heap: Any, root: int, at: int) -> None:
    while at > root and heap[at] < heap[(at - 1) // 2]:
        parent = (at - 1) // 2
        heap[at], heap[parent], at = heap[parent], heap[at], parent


@shared()
def _sift_towards_leaves(heap: Any, root: int) -> None:
    """All the way to a leaf and then back up, as CPython does, so that ties end in the same places."""
    at = root
    while (child := 2 * at + 1) < len(heap):
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[at], heap[child], at = heap[child], heap[at], child
    _sift_towards_root(heap, root, at)


def nsmallest(n: int, iterable: Any, key: Any = None) -> Any:
    return sorted(iterable, key=key)[:n] if n > 0 else []


def nlargest(n: int, iterable: Any, key: Any = None) -> Any:
    return sorted(iterable, key=key, reverse=True)[:n] if n > 0 else []


def bisect_left(items: Any, value: Any) -> int:
    return _first_where(len(items), lambda at: not items[at] < value)


def bisect_right(items: Any, value: Any) -> int:
    return _first_where(len(items), lambda at: value < items[at])


def _first_where(high: int, holds: Any) -> int:
    low = 0
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle + 1, high)
    return low


def insort(items: Any, value: Any) -> None:
    items.insert(bisect_right(items, value), value)


class StatisticsError(ValueError):
    pass


def mean(data: Any) -> Any:
    numbers = list(data)
    if not numbers:
        raise StatisticsError("mean requires at least one data point")
    total = sum(numbers)
    if isinstance(total, float):
        refuse("statistics.mean() is given floats", "Write sum(numbers) / len(numbers)")
    return total / len(numbers) if total % len(numbers) else total // len(numbers)


def median(data: Any) -> Any:
    numbers = sorted(data)
    if not numbers:
        raise StatisticsError("no median for empty data")
    middle = len(numbers) // 2
    return numbers[middle] if len(numbers) % 2 else (numbers[middle - 1] + numbers[middle]) / 2
