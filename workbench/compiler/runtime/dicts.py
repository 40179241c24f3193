"""A dict is stored as a list of pairs in insertion order. A view of it holds only the dict."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from workbench.compiler.runtime.lists import List, take_out
from workbench.compiler.runtime.primitives import (
    check_hashable,
    components,
    compose,
    factory_of,
    item,
    new,
    new_defaultdict,
    refuse,
    set_item,
    set_length,
    shared,
    stored,
)
from workbench.compiler.runtime.sets import DICT_ITEMS, DICT_KEYS, SetLike

DICT_VALUES: Any = type({}.values())
_NO_DEFAULT = object()


@shared()
def place_of(mapping: Any, key: Any) -> int:
    check_hashable(key)
    for at, pair in enumerate(stored(mapping)):
        if pair[0] == key:
            return at
    return -1


def _place_of_present(mapping: Any, key: Any) -> int:
    at = place_of(mapping, key)
    if at < 0:
        raise KeyError("the key is not in the dict")
    return at


def put_pair(mapping: Any, pair: Any) -> None:
    key, value = pair
    Dict.__setitem__(mapping, key, value)


def _pairs(mapping: Any, size: int, step: int) -> Iterator[Any]:
    """`size` is the dict's length when the iterator was made."""
    at = 0 if step > 0 else size - 1
    while len(mapping) == size:
        if not 0 <= at < size:
            return
        pair = item(mapping, at)
        yield pair
        if len(mapping) == size and item(mapping, at)[0] != pair[0]:
            raise RuntimeError("dictionary keys changed during iteration")
        at += step
    raise RuntimeError("dictionary changed size during iteration")


def _empty_like(mapping: Any) -> Any:
    if isinstance(mapping, defaultdict):
        return new_defaultdict(factory_of(mapping))
    return new(Counter) if isinstance(mapping, Counter) else new(dict)


@shared()
def _same(one: Any, other: Any) -> bool:
    return len(one) == len(other) and all(pair in other.items() for pair in stored(one))


class Dict:
    def __getitem__(self: Any, key: Any) -> Any:
        return item(self, _place_of_present(self, key))[1]

    def __setitem__(self: Any, key: Any, value: Any) -> None:
        at = place_of(self, key)
        if at < 0:
            List.append(self, (key, value))
        else:
            set_item(self, at, (item(self, at)[0], value))

    def __delitem__(self: Any, key: Any) -> None:
        self.pop(key)

    def __contains__(self: Any, key: Any) -> bool:
        return place_of(self, key) >= 0

    def __iter__(self: Any) -> Iterator[Any]:
        return (pair[0] for pair in _pairs(self, len(self), 1))

    def __reversed__(self: Any) -> Iterator[Any]:
        return (pair[0] for pair in _pairs(self, len(self), -1))

    def __eq__(self: Any, other: Any) -> bool:
        return isinstance(other, dict) and _same(self, other)

    def __or__(self: Any, other: Any) -> Any:
        if not isinstance(other, dict):
            return NotImplemented
        if isinstance(other, defaultdict) and type(self) is dict:  # a subclass on the right goes first
            return update(update(_empty_like(other), self), other)
        return update(self.copy(), other)

    def __ior__(self: Any, pairs: Any) -> Any:
        return update(self, pairs)

    def items(self: Any) -> Any:
        return compose(DICT_ITEMS, self)

    def keys(self: Any) -> Any:
        return compose(DICT_KEYS, self)

    def values(self: Any) -> Any:
        return compose(DICT_VALUES, self)

    def get(self: Any, key: Any, default: Any = None) -> Any:
        at = place_of(self, key)
        return default if at < 0 else item(self, at)[1]

    def setdefault(self: Any, key: Any, default: Any = None) -> Any:
        if place_of(self, key) < 0:
            List.append(self, (key, default))
        return Dict.__getitem__(self, key)

    def pop(self: Any, key: Any, default: Any = _NO_DEFAULT) -> Any:
        if default is not _NO_DEFAULT and place_of(self, key) < 0:
            return default
        return take_out(stored(self), _place_of_present(self, key))[1]

    def popitem(self: Any) -> Any:
        if not self:
            raise KeyError("popitem(): dictionary is empty")
        return stored(self).pop()

    def clear(self: Any) -> None:
        set_length(self, 0)

    def copy(self: Any) -> Any:
        return update(_empty_like(self), self)

    def update(self: Any, pairs: Any = (), /, **named: Any) -> None:
        update(update(self, pairs), named)


class DefaultDict(Dict):
    def __getitem__(self: Any, key: Any) -> Any:
        if factory_of(self) is not None and key not in self:
            self[key] = factory_of(self)()
        return Dict.__getitem__(self, key)


class _View:
    def __len__(self: Any) -> int:
        return len(components(self)[0])


def _pairs_of(view: Any, step: int) -> Iterator[Any]:
    return _pairs(components(view)[0], len(view), step)


class Keys(_View, SetLike):
    def __iter__(self: Any) -> Iterator[Any]:
        return (pair[0] for pair in _pairs_of(self, 1))

    def __reversed__(self: Any) -> Iterator[Any]:
        return (pair[0] for pair in _pairs_of(self, -1))

    def __contains__(self: Any, key: Any) -> bool:
        return key in components(self)[0]


class Values(_View):
    def __iter__(self: Any) -> Iterator[Any]:
        return (pair[1] for pair in _pairs_of(self, 1))

    def __reversed__(self: Any) -> Iterator[Any]:
        return (pair[1] for pair in _pairs_of(self, -1))

    def __eq__(self: Any, other: Any) -> bool:
        if isinstance(other, DICT_VALUES):
            refuse(
                "== compares two values() views, which Python does by identity", "Compare list(...) of each"
            )
        return False


class Pairs(_View, SetLike):
    def __iter__(self: Any) -> Iterator[Any]:
        return _pairs_of(self, 1)

    def __reversed__(self: Any) -> Iterator[Any]:
        return _pairs_of(self, -1)

    def __contains__(self: Any, pair: Any) -> bool:
        if not isinstance(pair, tuple) or len(pair) != 2:
            return False
        mapping = components(self)[0]
        at = place_of(mapping, pair[0])
        return at >= 0 and item(mapping, at)[1] == pair[1]


def update(mapping: Any, pairs: Any) -> Any:
    for pair in stored(pairs) if isinstance(pairs, dict) else pairs:
        put_pair(mapping, pair)
    return mapping


def make_dict(pairs: Any = (), /, **named: Any) -> Any:
    return update(update(new(dict), pairs), named)


def make_defaultdict(factory: Any = None, pairs: Any = ()) -> Any:
    return update(new_defaultdict(factory), pairs)


def from_keys(keys: Any, value: Any = None) -> Any:
    return {key: value for key in keys}  # noqa: C420 (this is dict.fromkeys)
