"""A game that only exercises Python. Its setting `probe` picks a function, and its payoff sums up what that saw."""

from __future__ import annotations

import itertools
import math
from enum import Enum, IntEnum, StrEnum, auto
from typing import ClassVar, NamedTuple

from workbench.kit import Event, Game, Move, Piece, Pile, Player, Record, Settings, setting

NOTED = Event("noted", "{player} notes {number}", total="number")
DOUBTED = Event("doubted", "{player} doubts {number}")
OTHER = Event("other", "{number}", total="number")
PRIMES = [2, 3, 5, 7, 11]
SQUARES = tuple(number * number for number in range(30))
NEIGHBOURS = {0: [1, 2], 1: [], 2: [0]}
VOWELS = frozenset("aei")


class Suit(Enum):
    SUN = "sun"
    MOON = "moon"
    STAR = "star"

    @property
    def bright(self):
        return self is not Suit.MOON

    def beats(self, other):
        return BEATS[self] is other


BEATS = {Suit.SUN: Suit.MOON, Suit.MOON: Suit.STAR, Suit.STAR: Suit.SUN}


class Size(IntEnum):
    NONE = 0
    SMALL = 1
    LARGE = 5


class Word(StrEnum):
    YES = auto()
    NO = auto()


class Spot(NamedTuple):
    x: int
    y: int = 0

    def distance(self, other):
        return abs(self.x - other.x) + abs(self.y - other.y)

    def __add__(self, other):
        return Spot(self.x + other.x, self.y + other.y)

    def __neg__(self):
        return Spot(-self.x, -self.y)

    def __lt__(self, other):
        return self.y < other.y


class Unit(Piece):
    LEGS: ClassVar[int] = 2
    power: int
    spot: Spot = Spot(0, 0)
    friend: Unit | None
    limit: int | None
    weight: float
    marks: list[int] = [1, 2]

    def strength(self):
        return self.power * self.LEGS

    @property
    def doubled(self):
        return 2 * self.power

    @doubled.setter
    def doubled(self, value):
        self.power = value // 2

    @staticmethod
    def twice(number):
        return 2 * number

    @classmethod
    def of(cls, power):
        return cls(power=power)

    def __lt__(self, other):
        return self.power % 3 < other.power % 3

    def boost(self, amount):
        self.power += amount


class Horse(Unit):
    LEGS = 4
    speed: int = 3

    def strength(self):
        return super().strength() + self.speed


class Wall(Record):
    height: int
    power: float = 0.5


class ProbeSettings(Settings):
    probe: int = setting(0, "Which to run.", high=999)


def arithmetic(game):
    a, b = game.any(), game.any() or 7
    game.note(a + b, a - b, a * b, a // b, a % b, -a, +a, ~a, a & b, a | b, a ^ b, a << 3, a >> 2, a >> 70)
    game.note(a**2, 2 ** abs(a % 9), *divmod(a, b), abs(a), min(a, b), max(a, b, 3), True + True, a < b <= 9)


def floats(game):
    a, b = game.any() / 4, game.any() / 8 or 0.3
    game.note(
        a + b, a - b, a * b, a / b, a // b, a % b, -a, abs(a), a**2, abs(b) ** 0.5, 2**-2, a == 1, a < 2
    )
    game.note(
        int(a), round(a), math.floor(a), math.ceil(a), math.sqrt(abs(a)), min(a, math.inf), float("inf") > a
    )
    total = 0
    for _ in range(3):
        total += b
    game.note(total, sum([0.1, a, 0.2, b, 0.3]) * 1e15 % 1000, math.prod([a, b]))


def conditions(game):
    a, b = game.roll(3) - 1, game.roll(3) - 1
    game.note(a and b, a or b, not a, a if b else -a, a or b or 9, bool(a), a in (1, 2), b not in [0, 5])
    maybe = a if b else None
    game.note(maybe or 4, maybe is None, maybe == 1, maybe + 1 if maybe is not None else 0)
    if (rolled := game.roll(6)) > 3 and not (a or b):
        game.note(rolled)
    elif a == b:
        game.note(-rolled)


def matching(game):
    for value in (game.suit(), game.roll(5), Horse(), None):
        match value:
            case Suit.SUN | Suit.STAR:
                game.note(1)
            case 1 | 2:
                game.note(2)
            case int() if value > 3:
                game.note(value)
            case Unit():
                game.note(value.strength())
            case None:
                game.note(7)
            case _:
                game.note(8)


def loops(game):
    for number in range(game.any(), game.any(), game.roll(3) * (1 if game.roll(2) == 1 else -1)):
        if number % 3 == 0:
            continue
        if number == 7:
            break
        game.note(number)
    else:
        game.note(99)
    count = 0
    while count < 5:
        count += game.roll(3)
        last = count
    else:
        game.note(last)
    span = range(1, game.roll(20), 2)
    game.note(len(span), 5 in span, sum(reversed(span)), span[-1] if span else 0)


def lists(game):
    numbers = game.numbers()
    numbers.insert(game.any(), 50)
    numbers += [3, 4, 5, 6]
    numbers.extend(numbers)
    game.note(
        numbers.pop(), numbers.pop(0), numbers.pop(-2), numbers[-1], numbers.index(50), numbers.count(3)
    )
    numbers.remove(50)
    del numbers[0]
    numbers[0], numbers[-1] = numbers[-1], numbers[0]
    numbers[0] += 1
    numbers.reverse()
    game.note_all(numbers + PRIMES + [0] * game.roll(3))
    same, other = numbers, numbers.copy()
    same.clear()
    game.note(len(numbers), len(other), same is numbers, other == numbers, other > [1, 2], 5 in PRIMES)


def slices(game):
    numbers = game.numbers()
    a, b = game.any() // 3, game.any() // 3
    for part in (numbers[a:], numbers[:b], numbers[a:b], numbers[::-1], numbers[a:b:2], numbers[a:b:-2]):
        game.note_all(part)
    numbers[a:b] = [77, 78]
    del numbers[b:]
    first, *middle, last = [1, *numbers, 2]
    game.note(first, last, len(middle))
    game.note_all(middle)


def changing_a_list_in_its_loop(game):
    numbers = game.numbers()
    for number in numbers:
        game.note(number)
        if number % 2:
            numbers.remove(number)
        elif number > 10:
            numbers.append(number - 9)


def sorting(game):
    numbers = game.numbers() + game.numbers() + game.numbers()
    game.note_all(sorted(numbers))
    game.note_all(sorted(numbers, key=lambda number: number % 3, reverse=game.roll(2) == 1))
    game.note_all(sorted(numbers, key=lambda number: (number % 2, -abs(number))))
    numbers.sort(key=abs)
    game.note_all(numbers)
    game.note(max(numbers, key=lambda number: number % 4, default=0), min(numbers, default=-1))


def nested_lists(game):
    grid = [[None] * 3 for _ in range(3)]
    grid[game.roll(3) - 1][1] = Unit(5)
    lanes = [[] for _ in range(2)]
    lanes[game.roll(2) - 1].append(4)
    shares = [0] * 3
    shares[1] += 0.5
    game.note(sum(unit.power for row in grid for unit in row if unit), len(lanes[0]), sum(shares))
    game.rows = [[row * column for column in range(row)] for row in range(4)]
    game.note_all(game.rows[game.roll(4) - 1])


def fill(found, count):
    for number in range(count):
        found.append(Unit(number))


def helpers_fill_lists(game):
    found = []
    fill(found, game.roll(4))
    game.note_all([unit.power for unit in found])
    for thing in found:
        game.note(thing.power)
    for thing in PRIMES:
        game.note(thing)


def tuples(game):
    spot, pair = Spot(game.any(), y=game.any()), (game.roll(2), game.roll(2))
    x, y = spot
    game.note(x, y, spot.distance(Spot(1)), spot == (x, y), pair < (2, 1), pair[game.roll(2) - 1], len(pair))
    game.note(SQUARES[game.roll(30) - 1], (*pair, 3)[2], (pair + pair)[3], pair in [(1, 1), (2, 2)], spot[-1])
    game.history = (*game.history, x)
    game.history += (y,)
    game.note_all(game.history)
    unit = Unit(spot=spot)
    game.note(unit.spot.y, Unit().spot.x)


def dicts(game):
    counts = {}
    for number in game.numbers():
        counts[number % 4] = counts.get(number % 4, 0) + 1
    groups = {}
    for number in game.numbers():
        groups.setdefault(number % 2, []).append(number)
    game.note(len(counts), 1 in counts, counts.pop(2, -1), sum(counts.values()), counts == {0: 1})
    for key, value in counts.items():
        game.note(key, value)
    for key in groups:
        game.note_all(groups[key])
    game.stock = {suit: game.roll(9) for suit in Suit}
    game.stock[Suit.SUN] += 1
    del game.stock[Suit.MOON]
    game.note(max(game.stock, key=game.stock.get).bright, len(NEIGHBOURS[game.roll(3) - 1]))


def sets(game):
    one, other = set(game.numbers()), {number % 5 for number in game.numbers()}
    one.add(3)
    one.discard(4)
    game.seen |= other
    game.note(len(one), 2 in other, one == other, other <= {0, 1, 2}, sum(one), max(one), "a" in VOWELS)
    for result in (one | other, one & other, one - other, game.seen):
        game.note_all(sorted(result))


def enums(game):
    suit, size = game.suit(), list(Size)[game.roll(3) - 1]
    game.note(
        suit.bright, suit.beats(Suit.SUN), suit.value == "sun", suit.name == "STAR", suit == Suit("moon")
    )
    game.note(
        size + 1, size > Size.SMALL, bool(size), PRIMES[size % 5], Size(5) is size, size.value, len(Suit)
    )
    word = Word.YES if size else Word.NO
    game.note(word == "yes", suit == size)
    game.word = "hello" if size else ""
    game.note(bool(game.word), game.word in ("hello", "bye"))


def records(game):
    units = [Unit.of(game.roll(5)), Horse(game.roll(5), speed=game.roll(5))]
    game.shuffle(units)
    one, other = units
    one.friend, one.limit, one.weight = other, game.roll(2) if one.power > 2 else None, 1
    one.marks.append(3)
    one.doubled += 4
    game.note(
        one.strength(),
        one.friend.LEGS,
        one.limit or 0,
        other.friend is None,
        len(other.marks),
        one.weight / 2,
    )
    game.note(
        isinstance(one, Horse) and one.speed, getattr(one, "speed", -1), hasattr(other, "speed"), one.twice(2)
    )
    game.target = one if game.roll(2) == 1 else Wall(3)
    game.note(
        game.target.power, isinstance(game.target, Wall | Horse), game.target in units, type(one) is Unit
    )


def weak_units(game):
    for unit in game.units:
        if unit.power < 3:
            yield unit


def units_or_none(game, some):
    return weak_units(game) if some else []


def generators_are_lazy(game):
    game.units = [Unit(game.roll(5)) for _ in range(6)]
    for unit in units_or_none(game, game.roll(4) > 1):
        game.units.remove(unit)
        game.note(unit.power)
    game.note(
        any(game.roll(6) == 6 for _ in range(9)), all(game.roll(6) > 1 for _ in range(9)), game.roll(99)
    )
    game.note(next((unit.power for unit in game.units if unit.power > 3), -1))
    best = 0
    for best in (number for number in game.numbers() if number > best):
        game.note(best)


def built_ins(game):
    one, other = game.numbers(), game.numbers()
    for at, (a, b) in enumerate(zip(one, other, strict=False), 1):
        game.note(at, a, b)
    game.note_all(list(map(abs, filter(None, itertools.chain(one, reversed(other))))))
    game.note(
        sum(a * b for a, b in itertools.product(one, range(3))),
        sum(a - b for a, b in itertools.pairwise(one)),
    )
    for a, b in itertools.combinations(other, 2):
        game.note(a, b)


def fibonacci(number):
    return number if number < 2 else fibonacci(number - 1) + fibonacci(number - 2)


def scaled(number, by=2, *more, plus=0):
    return number * by + sum(more) + plus


def functions(game):
    bonus = 1

    def boosted(number):
        return number + bonus if number < 3 else boosted(number - 2)

    bonus = game.roll(9)
    chosen = fibonacci if game.roll(2) == 1 else scaled
    game.note(
        fibonacci(game.roll(12)), scaled(3), scaled(3, 4, 5, 6, plus=7), boosted(game.roll(9)), chosen(6)
    )


def own_operators(game):
    one, other = Spot(game.any(), game.any()), Spot(game.any(), game.any())
    one += -other
    game.note(*one, one < other, one > other, min(one, other).x, (one + other).y)
    units = [Unit(game.roll(9)) for _ in range(5)]
    game.note_all([unit.power for unit in [*sorted(units), max(units)]])


def moves(game):
    unit = Unit(game.roll(5))
    game.queue = [Move(game.note, 1), Move(unit.boost, game.roll(2)), Move(game.note, 0.5, 2)]
    game.note(Move(unit.boost, 1) in game.queue, game.queue[1].action == unit.boost, game.queue[0].args[0])
    for move in game.queue:
        move.make()
    game.note(unit.power)


def events(game):
    game.announce(NOTED if game.roll(2) == 1 else DOUBTED, game.player, game.roll(6))
    game.tell(game.player, OTHER, game.roll(6))
    game.announce(f"It is {game.roll(6)} and " + str(game.suit()).lower())
    game.announce(", ".join(str(game.roll(6)) for _ in range(2)))
    game.note(game.roll(99))


def garbage_is_collected(game):
    """What is left here must come through many moves that each waste memory."""
    game.units = [Unit(number, marks=game.numbers()) for number in range(1500)]
    for unit, following in itertools.pairwise(game.units):
        unit.friend = following
    game.rows = [game.units[0].marks, game.units[0].marks]
    game.queue = [Move(game.units[1].boost, 1)]
    game.turns = 40


SAME_ON_BOTH_LANES = (
    arithmetic,
    floats,
    conditions,
    matching,
    loops,
    lists,
    slices,
    changing_a_list_in_its_loop,
    sorting,
    nested_lists,
    helpers_fill_lists,
    tuples,
    dicts,
    sets,
    enums,
    records,
    generators_are_lazy,
    built_ins,
    functions,
    own_operators,
    moves,
    events,
    garbage_is_collected,
)


def bad_index(game):
    game.note(game.numbers()[game.roll(3) + 40])


def bad_negative_index(game):
    game.rows[-1] = []


def empty_pop(game):
    game.units.pop()


def absent_remove(game):
    game.numbers().remove(1000)


def missing_key(game):
    game.note(game.stock[game.suit()])


def none_has_no_field(game):
    game.note(Unit().friend.power)


def none_in_arithmetic(game):
    game.note(Unit().limit + 1)


def division_by_zero(game):
    game.note(5 // (game.roll(1) - 1))


def empty_max(game):
    game.note(max(unit.power for unit in game.units))


def raised(game):
    raise ValueError("no such luck")


def endless_recursion(game):
    game.note(endless_recursion(game) if game.roll(1) else 0)


def roll_of_no_sides(game):
    game.roll(game.roll(1) - 1)


FAIL_ON_BOTH_LANES = (
    bad_index,
    bad_negative_index,
    empty_pop,
    absent_remove,
    missing_key,
    none_has_no_field,
    none_in_arithmetic,
    division_by_zero,
    empty_max,
    raised,
    endless_recursion,
    roll_of_no_sides,
)


def overflow_of_a_product(game):
    game.note(game.roll(6) * 10**9 * 10**10 % 7)


def overflow_of_a_sum(game):
    game.note(sum([2**62, 2**62, game.roll(6)]) % 7)


def overflow_of_a_shift(game):
    game.note((1 << 62 + game.roll(6)) % 7)


def overflow_of_a_float(game):
    game.note(int(1e30 * game.roll(6)) % 7)


def full_pile(game):
    game.note(len([0] * 20_000_000))


BEYOND_THE_COMPILED_LANE = (
    overflow_of_a_product,
    overflow_of_a_sum,
    overflow_of_a_shift,
    overflow_of_a_float,
    full_pile,
)


def endless_loop(game):
    while game.roll(6) < 7:
        pass


def endless_count(game):
    game.note(sum(game.roll(2) for _ in range(10**15)))


def endless_branching(game):
    game.note(fibonacci(80))


ENDLESS = (endless_loop, endless_count, endless_branching)
PROBES = SAME_ON_BOTH_LANES + FAIL_ON_BOTH_LANES + BEYOND_THE_COMPILED_LANE + ENDLESS


class Probes(Game):
    seats = 1
    settings: ProbeSettings
    players: list[Player]

    checksum: int
    turns: int
    units: Pile[Unit]
    rows: list[list[int]]
    history: tuple[int, ...] = ()
    stock: dict[Suit, int]
    seen: set[int]
    word: str
    target: Unit | Wall | None
    queue: list[Move]

    def setup(self):
        for number, probe in enumerate(PROBES):
            if number == self.settings.probe:
                probe(self)
        if not self.turns:
            self.finish()

    def legal_moves(self):
        return [Move(self.waste_memory)]

    def waste_memory(self):
        self.note(sum([unit.power + len(unit.marks) for unit in self.units] * 20))
        self.queue[0].make()
        self.rows[0].append(self.turns)
        self.note(len(self.rows[1]), self.units[0].friend.power, self.units[0].marks[-1])
        self.turns -= 1
        if not self.turns:
            self.finish()

    def payoff(self, player):
        return self.checksum

    def note(self, *numbers):
        for number in numbers:
            self.checksum = (self.checksum * 31 + int(number * 1000)) % 1_000_000_007

    def note_all(self, numbers):
        self.note(len(numbers))
        for number in numbers:
            self.note(number)

    def any(self):
        return self.roll(41) - 21

    def numbers(self):
        return [self.any() for _ in range(self.roll(8) - 1)]

    def suit(self):
        return list(Suit)[self.roll(3) - 1]
