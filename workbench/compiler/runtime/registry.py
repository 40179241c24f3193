"""Which function of the runtime stands for each of Python's."""

import bisect
import collections
import functools
import heapq
import itertools
import math
import operator
import statistics
from types import FunctionType, ModuleType

from workbench.compiler.runtime import (
    builtins,
    characters,
    counters,
    deques,
    dicts,
    event_counter,
    iterators,
    lists,
    memory,
    numbers,
    ranges,
    sets,
    stdlib,
    text,
)
from workbench.compiler.runtime import itertools as own_itertools
from workbench.compiler.runtime import math as own_math
from workbench.engine import checkpoints, field_types, hashing
from workbench.kit import Event, Game, Move
from workbench.kit.moves import labels_of, secret_actions
from workbench.kit.state import fields_of
from workbench.kit.vocabulary import words_of

METHODS: dict[type, type] = {
    bool: numbers.Int,
    int: numbers.Int,
    float: numbers.Float,
    str: text.Str,
    list: lists.List,
    tuple: lists.Tuple,
    range: ranges.Range,
    set: sets.Set,
    frozenset: sets.FrozenSet,
    dict: dicts.Dict,
    sets.DICT_KEYS: dicts.Keys,
    sets.DICT_ITEMS: dicts.Pairs,
    dicts.DICT_VALUES: dicts.Values,
    collections.Counter: counters.Counter,
    collections.defaultdict: dicts.DefaultDict,
    collections.deque: deques.Deque,
    Move: memory.MoveMethods,
}
"""The class that holds the methods of each built-in class, special methods included."""


def _by_name(own: ModuleType, *modules: ModuleType) -> dict[object, object]:
    """Pair the public functions of a runtime module with those of the same names in Python's modules."""
    return {
        getattr(module, name): function
        for name, function in vars(own).items()
        for module in modules
        if isinstance(function, FunctionType) and not name.startswith("_") and hasattr(module, name)
    }


SUBSTITUTES: dict[object, object] = {
    **_by_name(own_math, math),
    **_by_name(own_itertools, itertools),
    **_by_name(stdlib, bisect, functools, heapq, operator, statistics),
    abs: numbers.absolute,
    all: builtins.all_true,
    any: builtins.any_true,
    chr: text.character,
    dict: dicts.make_dict,
    dict.fromkeys: dicts.from_keys,
    divmod: numbers.quotient_and_rest,
    enumerate: iterators.enumerated,
    filter: iterators.filtered,
    frozenset: sets.make_frozenset,
    iter: iterators.iterator_of,
    list: lists.make_list,
    map: iterators.mapped,
    max: builtins.largest,
    min: builtins.smallest,
    next: iterators.first,
    ord: text.code_point,
    pow: numbers.power,
    range: ranges.make_range,
    reversed: iterators.backwards,
    round: numbers.rounded,
    set: sets.make_set,
    sorted: lists.in_order,
    str: text.make_str,
    sum: builtins.total,
    tuple: lists.make_tuple,
    zip: iterators.zipped,
    collections.Counter: counters.make_counter,
    collections.defaultdict: dicts.make_defaultdict,
    collections.deque: deques.make_deque,
    itertools.chain.from_iterable: own_itertools.flattened,
    Game.announce: event_counter.announce,
    Game.tell: event_counter.tell,
    checkpoints.keep: memory.keep,
    checkpoints.release: memory.release,
    checkpoints.resume: memory.resume,
    checkpoints.rewind: memory.rewind,
    checkpoints.collect_garbage: memory.collect_garbage,
}

COMPILE_TIME = {
    characters.boundaries,
    characters.case_table,
    Event.place_of,
    hashing.back_columns,
    fields_of,
    field_types.field_type_of,
    issubclass,
    labels_of,
    secret_actions,
    words_of,
}
"""Functions whose arguments are always constants. They are called while translating."""

SPREAD: dict[object, object] = {
    max: builtins.largest_spread,
    min: builtins.smallest_spread,
    zip: iterators.transposed,
    itertools.chain: own_itertools.chain_of,
    itertools.product: own_itertools.product_of,
}
"""For `function(*things)` where the number of things is only known in play. These take them as one argument."""

PUBLIC_NAMES = {own: getattr(python, "__name__", "") for python, own in SUBSTITUTES.items()}
"""For messages: what a designer calls each function of the runtime."""
