"""Copy a game."""

import copy
from enum import Enum
from types import MethodType
from typing import Any

from workbench.kit import Game, Move, Record, Square, internals
from workbench.kit.declarations import Declared
from workbench.kit.dice import Dice

_SHARED = (int, float, str, type(None), Enum, Declared, Square)


class Cloner:
    """Copies a game, then anything that points into it. The copy has no listener."""

    def __init__(self, game: Game) -> None:
        tables = (internals.value_table_of(game), internals.likelihoods_of(game))  # they never change
        self._twins: dict[int, Any] = {id(table): table for table in tables}
        self._twins[id(internals.listener_of(game))] = None
        self.game: Game = self.copy(game)
        internals.set_listener(self.game, None)

    def copy(self, value: Any) -> Any:
        if isinstance(value, _SHARED):
            return value
        twin: Any
        if id(value) in self._twins:
            twin = self._twins[id(value)]
        elif isinstance(value, Record):
            twin = self._twins[id(value)] = object.__new__(type(value))
            for name, part in vars(value).items():
                setattr(twin, name, part if isinstance(part, _SHARED) else self.copy(part))
        elif type(value) is list:
            twin = self._twins[id(value)] = []
            twin += map(self.copy, value)
        elif type(value) is tuple:
            twin = (
                value
                if value and isinstance(value[0], Declared) and _all_shared(value)
                else (*map(self.copy, value),)
            )
        elif type(value) is dict:
            twin = self._twins[id(value)] = {self.copy(key): self.copy(item) for key, item in value.items()}
        elif type(value) is set:
            twin = self._twins[id(value)] = set(map(self.copy, value))
        elif isinstance(value, Dice):
            twin = copy.copy(value)
        elif isinstance(value, Move):
            action = value.action
            if isinstance(action, MethodType):
                action = MethodType(action.__func__, self.copy(action.__self__))
            twin = Move(action, *map(self.copy, value.args))
        else:
            twin = copy.deepcopy(value, self._twins)
        return twin


def _all_shared(values: tuple[Any, ...]) -> bool:
    return all(isinstance(value, _SHARED) for value in values)
