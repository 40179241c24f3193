"""What compiled rules run on: Python's lists and built-ins, memory, and batches of games.

It is Python that is only ever compiled, with the same translator as a designer's rules.
"""

import itertools
import math

from workbench.compiler.runtime import (
    builtins,
    dicts,
    event_counter,
    lists,
    memory,
    numbers,
    ranges,
    sets,
    text,
)
from workbench.engine import checkpoints, field_types, hashing
from workbench.kit import Event, Game, Move
from workbench.kit.moves import secret_actions
from workbench.kit.state import fields_of
from workbench.kit.vocabulary import words_of

METHODS: dict[type, type] = {
    list: lists.List,
    tuple: lists.Tuple,
    set: sets.Set,
    dict: dicts.Dict,
    Move: memory.MoveMethods,
}

SUBSTITUTES: dict[object, object] = {
    abs: numbers.absolute,
    all: builtins.all_true,
    any: builtins.any_true,
    dict: dicts.make_dict,
    divmod: numbers.quotient_and_rest,
    enumerate: builtins.enumerated,
    filter: builtins.filtered,
    list: lists.make_list,
    map: builtins.mapped,
    max: builtins.largest,
    min: builtins.smallest,
    next: builtins.first,
    range: ranges.make_range,
    reversed: builtins.backwards,
    round: numbers.rounded,
    set: sets.make_set,
    sorted: lists.in_order,
    str: text.prose,
    sum: builtins.total,
    tuple: lists.make_tuple,
    zip: builtins.zipped,
    itertools.chain: builtins.chained,
    itertools.combinations: builtins.combinations,
    itertools.pairwise: builtins.pairwise,
    itertools.product: builtins.product,
    math.ceil: numbers.ceiling,
    math.floor: numbers.floor,
    math.prod: numbers.product,
    math.sqrt: numbers.square_root,
    Game.announce: event_counter.announce,
    Game.tell: event_counter.tell,
    checkpoints.keep: memory.keep,
    checkpoints.release: memory.release,
    checkpoints.resume: memory.resume,
    checkpoints.collect_garbage: memory.collect_garbage,
}

SETTLED = {
    Event.place_of,
    hashing.back_columns,
    fields_of,
    field_types.field_type_of,
    issubclass,
    secret_actions,
    words_of,
}
"""Functions of declarations alone, which are called while translating."""
