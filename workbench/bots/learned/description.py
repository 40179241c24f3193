"""A decision's features, as they are gathered. Both lanes run this code."""

import math
from typing import NamedTuple

from workbench.bots.learned.network import FIRST_CARD, ONES, Network
from workbench.bots.learned.survey import Survey
from workbench.bots.learned.terms import UNIT
from workbench.engine.checkpoints import Scratch, text_code
from workbench.kit import Area, Card, Square
from workbench.kit.dice import blend

GROUP, SIZE, LENGTH, TOP, BACK, PAIR, NEAR, SEAT, OWN_DECK, ANY, NODE = range(-11, 0)
"""What a key is blended with, to name the features that derive from it."""
_MOST_SALIENT = 8


class Link(NamedTuple):
    """One node's record points at another's."""

    target: int
    source: int
    key: int


class Located(NamedTuple):
    square: Square
    group: int
    """An index into the description's `groups`."""
    node: int


class Cells(NamedTuple):
    """A list of the game's or the observer's, which a number or a square in a move may index."""

    key: int
    start: int
    length: int
    are_numbers: bool


class Description(Scratch):
    """A decision's features so far, with what the features of its moves will need."""

    network: Network
    survey: Survey
    node: int
    """The row of the node that is being described, or ONES for the position."""
    contents: int
    """A hash of the cards in it."""
    contents_by_node: list[int]
    links: list[Link]
    pointed_at: list[int]
    """The targets of links. The nodes of their groups follow those of the records."""
    located: list[Located]
    groups: list[int]
    """The zones of the records that have a square."""
    distances: list[int]
    lists: list[Cells]
    cells: list[int]
    """For each item of `lists`, a number, a hash, or the row of a card or a node negated."""
    salient: list[int]
    """A few things that every move is paired with, such as the trump suit and the cards in a trick."""
    area: Area = Area(0, 0)

    def token(self, key: int) -> None:
        self.network.add(key, ONES, UNIT)

    def number(self, key: int, value: float, source: int) -> None:
        """Its rough value as a feature of its own, and its size as an amount."""
        self.network.add(blend(key, bucket(value)), ONES, UNIT)
        if value:
            self.network.add(blend(key, SIZE), source, amount_of(value))

    def card(self, key: int, card: Card) -> None:
        if card.index >= 0:
            self.network.add(key, FIRST_CARD + self.network.number_of(card), UNIT)
        else:
            self.token(blend(key, text_code(card.name)))

    def note_salient(self, code: int) -> None:
        if len(self.salient) < _MOST_SALIENT:
            self.salient.append(code)

    def locate(self, square: Square, zone: int, node: int) -> None:
        if zone not in self.groups:
            self.groups.append(zone)
            self.distances.append(0)
        self.located.append(Located(square, self.groups.index(zone), node))

    def surroundings(self, key: int, square: Square, own_node: int) -> None:
        """How far it is to the nearest record of each zone."""
        for group in range(len(self.groups)):
            self.distances[group] = -1
        for other, group, node in self.located:
            distance = square.distance(other)
            if node != own_node and not 0 <= self.distances[group] <= distance:
                self.distances[group] = distance
        for group, distance in enumerate(self.distances):
            if distance >= 0:
                self.number(blend(key, self.groups[group]), distance, ONES)


def bucket(value: float) -> int:
    """Whole numbers up to 16 each have their own, and beyond that the buckets widen."""
    size = min(abs(value), 1e9) if value == value else 0
    step = int(size) if size <= 16 else 4 + int(6 * math.sqrt(math.sqrt(size)))
    return step if value >= 0 else -20 - step


def amount_of(value: float) -> int:
    """It grows ever more slowly, so that no number swamps the rest."""
    root = math.sqrt(min(abs(value), 1e6) + 1) if value == value else 1.0
    size = int(UNIT * (root - 1 if root <= 4 else 2 * math.sqrt(root) - 1) / 2)
    return min(size, 8 * UNIT) if value >= 0 else -min(size, 8 * UNIT)
