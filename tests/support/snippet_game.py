"""The game, classes and constants that every snippet of `lanes.py` can use."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from enum import Enum, IntEnum, StrEnum
from typing import NamedTuple

from workbench.engine.checkpoints import text_code
from workbench.kit import Game, Piece, Pile, Player

PRIMES = [2, 3, 5, 7, 11]
NAMES = ("Fire Imp", "ice wall", "Żubr", "", "Imp", " 12 ")
COSTS = {"imp": 1, "ogre": 4, "wall": 2}
EFFECTS = {"double": lambda x: 2 * x, "next": lambda x: x + 1, "zero": lambda x: 0}
RARE = frozenset({2, 3})


class Suit(Enum):
    SUN = "sun"
    MOON = "moon"
    STAR = "star"


class Size(IntEnum):
    SMALL = 1
    LARGE = 5


class Word(StrEnum):
    YES = "yes"
    NO = "no"


class Spot(NamedTuple):
    x: int
    y: int = 0


class Unit(Piece):
    power: int
    name: str = "Imp"


class Knight(Unit):
    def __lt__(self, other):
        return self.power % 2 < other.power % 2


@dataclass
class Buff:
    amount: int
    turns: int = 2
    targets: list[int] = field(default_factory=list)

    def tick(self):
        self.turns -= 1


@dataclass(frozen=True, order=True)
class Cost:
    gold: int
    wood: int = 0

    def __add__(self, other):
        return Cost(self.gold + other.gold, self.wood + other.wood)


@dataclass
class Tally:
    points: int
    doubled: int = field(init=False, compare=False)

    def __post_init__(self):
        self.doubled = 2 * self.points


TOWER = Cost(3, 1)


class SnippetGame(Game):
    seats = 1
    players: list[Player]

    checksum: int
    gold: int
    ratio: float
    flag: bool
    word: str
    limit: int | None
    pair: tuple[int, int] = (0, 0)
    deck: list[int]
    weights: list[float]
    units: Pile[Unit]
    stock: dict[str, int]
    seen: set[int]
    counts: Counter[int]
    groups: defaultdict[int, list[int]]
    queue: deque[int]
    buffs: list[Buff]
    price: Cost | None

    def legal_moves(self):
        return []

    def numbers(self):
        return [self.roll(9) for _ in range(3 + self.roll(4))]

    def deal(self):
        while self.deck:
            yield self.deck.pop()

    def note(self, value):
        self.checksum = (self.checksum * 31 + digest(value)) % 1_000_000_007


def digest(value):
    """Tells values apart to a float's last bit, but not 1 from 1.0 or True."""
    if value is None:
        return 5
    if isinstance(value, int | float):
        return int(float(value) * 2.0**60 % 1_000_003) if abs(value) < 1e200 else 3
    if isinstance(value, str):
        return text_code(value) % 1_000_003
    if isinstance(value, Enum):
        return digest(value.name)
    if isinstance(value, Unit):
        return digest(value.power)
    code = 7 if isinstance(value, tuple) else 11
    for item in value.items() if isinstance(value, dict) else value:
        code = (code * 31 + digest(item)) % 1_000_003
    return code
