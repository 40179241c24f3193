"""Dice that go through every outcome of a move in turn. Both lanes run this code.

A shuffle has too many outcomes, so it takes two shortcuts: like cards count once, and only the places near the ends
of the pile are enumerated. Each `variant` settles differently what those leave open. If two variants give the same
tree, the rules cannot tell.
"""

from enum import Enum
from typing import Any

from workbench.engine.checkpoints import Scratch
from workbench.engine.hashing import code_of, face_code
from workbench.kit import Card, Piece, Player
from workbench.kit.dice import Dice, blend

MOST_DRAWS = 4096
"""Of chance, in one game."""


class Chance(Scratch):
    """The outcomes of the game so far, which are counted up like the digits of a number."""

    picks: list[int]
    widths: list[int]
    """How many outcomes each draw had."""
    tops: list[int]
    bottoms: list[int]
    """For a game's first shuffle, second and so on, how many places are enumerated. Later ones use the last."""
    merges: bool
    variant: int
    used: int
    decided: int
    """Draws from here on are new, and take their first outcome."""
    probability: float
    is_on: bool = True
    took_shortcuts: bool
    is_full: bool

    def choose(self, width: int) -> int:
        if self.used == MOST_DRAWS:
            self.is_full = True
            return -1
        if self.used >= self.decided:
            self.picks[self.used] = 0
        self.widths[self.used] = width
        self.used += 1
        return self.picks[self.used - 1]

    def advance(self, start: int, end: int) -> bool:
        """Go on to the next outcome of the draws from `start` up to `end`, if there is one."""
        for at in range(end - 1, start - 1, -1):
            if self.picks[at] + 1 < self.widths[at]:
                self.picks[at] += 1
                self.decided = at + 1
                return True
        return False


class ScriptedDice(Dice):
    __slots__ = ("chance", "shuffles")
    chance: Chance
    shuffles: int

    def __init__(self, state: int, chance: Chance, shuffles: int) -> None:
        self.state, self.chance, self.shuffles = state, chance, shuffles

    def below(self, limit: int) -> int:
        pick = self.chance.choose(limit) if self.chance.is_on and limit > 0 else -1
        if pick < 0:
            return Dice.below(self, limit)
        self.chance.probability /= limit
        return pick

    def shuffle(self, things: list[Any]) -> None:
        chance, low, high = self.chance, 0, len(things)
        number, self.shuffles = min(self.shuffles, len(chance.tops) - 1), self.shuffles + 1
        top, bottom = (chance.tops[number], chance.bottoms[number]) if chance.is_on else (0, 0)
        while high - low > 1 and len(things) - high < top:
            high -= 1
            _swap(things, high, self._pick(things, low, high + 1))
        while high - low > 1 and low < bottom:
            _swap(things, low, self._pick(things, low, high))
            low += 1
        for last in range(high - 1, low, -1):
            chance.took_shortcuts = True
            _swap(things, last, low + Dice.below(self, last + 1 - low))

    def _pick(self, things: list[Any], low: int, high: int) -> int:
        """The index of the thing that comes next, from those between `low` and `high`."""
        chance = self.chance
        codes = [_likeness(things[at]) if chance.merges else 0 for at in range(low, high)]
        codes = [code or -1 - at for at, code in enumerate(codes)]
        kinds = sorted(set(codes))
        wanted = kinds[max(chance.choose(len(kinds)), 0)]
        alike = [low + at for at, code in enumerate(codes) if code == wanted]
        chance.probability *= len(alike) / len(codes)
        chance.took_shortcuts = chance.took_shortcuts or len(alike) > 1
        self.state = blend(self.state, wanted)
        return alike[-1 if chance.variant else 0]


def dice_for(chance: Chance) -> ScriptedDice:
    return ScriptedDice(blend(chance.variant, 0), chance, 0)


def _swap(things: list[Any], one: int, other: int) -> None:
    things[one], things[other] = things[other], things[one]


def _likeness(thing: Any) -> int:
    """A hash that things share if they could stand in for one another, or 0."""
    if isinstance(thing, Piece):
        owner = getattr(thing, "owner", None)
        return blend(face_code(thing), owner.seat if isinstance(owner, Player) else -1)
    return blend(code_of(thing), 0) if isinstance(thing, int | str | Enum | Card) else 0
