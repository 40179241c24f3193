"""A dict is stored as a list of pairs, in the order in which they were added."""

from collections.abc import Iterator
from typing import Any

from workbench.compiler.runtime.lists import List, take_out
from workbench.compiler.runtime.primitives import item, new, set_item, set_length, shared, stored

_NO_DEFAULT = object()


@shared()
def place_of(mapping: Any, key: Any) -> int:
    for at, pair in enumerate(stored(mapping)):
        if pair[0] == key:
            return at
    return -1


def _place_of_present(mapping: Any, key: Any) -> int:
    at = place_of(mapping, key)
    if at < 0:
        raise KeyError("the key is not in the dict")
    return at


def value_at(mapping: Any, key: Any) -> Any:
    return item(mapping, _place_of_present(mapping, key))[1]


def put(mapping: Any, key: Any, value: Any) -> None:
    at = place_of(mapping, key)
    if at < 0:
        List.append(mapping, (key, value))
    else:
        set_item(mapping, at, (item(mapping, at)[0], value))


def put_pair(mapping: Any, pair: Any) -> None:
    key, value = pair
    put(mapping, key, value)


class Dict:
    def items(self: Any) -> Iterator[Any]:
        size = len(self)
        for pair in stored(self):
            yield pair
            if len(self) != size:
                raise RuntimeError("dictionary changed size during iteration")

    def keys(self: Any) -> Iterator[Any]:
        return (pair[0] for pair in Dict.items(self))

    def values(self: Any) -> Iterator[Any]:
        return (pair[1] for pair in Dict.items(self))

    def get(self: Any, key: Any, default: Any = None) -> Any:
        at = place_of(self, key)
        return default if at < 0 else item(self, at)[1]

    def setdefault(self: Any, key: Any, default: Any = None) -> Any:
        if place_of(self, key) < 0:
            List.append(self, (key, default))
        return value_at(self, key)

    def pop(self: Any, key: Any, default: Any = _NO_DEFAULT) -> Any:
        if default is not _NO_DEFAULT and place_of(self, key) < 0:
            return default
        return take_out(stored(self), _place_of_present(self, key))[1]

    def clear(self: Any) -> None:
        set_length(self, 0)

    def copy(self: Any) -> Any:
        return make_dict(self)

    def update(self: Any, pairs: Any) -> None:
        for pair in stored(pairs) if isinstance(pairs, dict) else pairs:
            put_pair(self, pair)


def make_dict(pairs: Any = ()) -> Any:
    result = new(dict)
    result.update(pairs)
    return result
