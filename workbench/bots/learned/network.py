"""The network that rates moves and positions. Both lanes run this code.

Every layer but two is a *node*: a sum of terms, rectified and normalised. A decision has a node for
each record that has a state of its own, one for the whole position, one for its value and one for each move.
A move's logit is its node times a query, which is made from the position.
"""

from typing import Any

from workbench.bots.learned import vectors
from workbench.bots.learned.terms import AMOUNT_SHIFT, ROW_BITS, WIDTH
from workbench.engine.checkpoints import Scratch
from workbench.kit import Card, Game

FEATURE_ROWS = 1 << 16
"""Features are hashed into so many rows of the weights."""
CONTEXT_ROWS, QUERY_ROWS = FEATURE_ROWS, FEATURE_ROWS + WIDTH + 1
MEAN_ROW = QUERY_ROWS + WIDTH + 1
ROWS = MEAN_ROW + 1

# The rows of the vectors.
ONES, UNCENTRED, POSITION, CONTEXT, QUERY, MOVE, FIRST_RECORD = range(7)
PLAIN_SIZE = 0.25
"""Every number in the row ONES. It keeps a plain feature about as large as one that passes on a node."""
MOST_RECORDS = 250
FIRST_CARD = FIRST_RECORD + MOST_RECORDS

MOST_MOVES = 2000
"""Of a decision with more, the later ones are never made."""
DECISION_TERMS = 1 << 17
"""The room for one decision. Features beyond it are left out."""
_RECENT = 12
DECISION_NODES = MOST_RECORDS + 2 + MOST_MOVES


class Network(Scratch):
    """Weights, and the working memory of one thread. In Python the lists are arrays."""

    weights: list[float]
    vectors: list[float]
    card_keys: list[int]
    """A hash of each card's name, by its index."""
    blanks: list[Card]
    """They share the indexes of the cards that they stand in for, and have their rows after all the cards."""
    blank_places: list[int]
    """For each card's index, the place of its blank, or -1."""
    cards: int
    pairs_cards: bool
    """Whether there are few enough cards to learn each pair of them."""
    counts_own_deck: bool
    reads_log: bool
    negligible: float
    """In play, a move is left out if its probability is below this share of the likeliest one's."""
    temperature: float
    return_scale: float
    score_scale: float

    terms: list[int]
    used: int
    limit: int
    ends: list[int]
    """Node n has the terms from `ends[n]` to `ends[n + 1]`."""
    nodes: int
    outputs: list[float]
    """For each node: a position's value, or a move's logit and then its probability."""
    rival: int
    """In training, which kind of opponent it faces. Only the value is told."""

    def number_of(self, card: Card) -> int:
        """Its place among the cards' rows and keys."""
        at = self.blank_places[card.index] if self.blanks else -1
        return self.cards + at if at >= 0 and self.blanks[at] is card else card.index

    def add(self, key: int, source: int, amount: int) -> None:
        if self.used < self.limit:
            self.terms[self.used] = row_of(key) + (source << ROW_BITS) + amount * (1 << AMOUNT_SHIFT)
            self.used += 1

    def add_or_increase(self, key: int, source: int, amount: int, start: int) -> None:
        """Like cards in a pile share a term, if it is among the last few since `start`."""
        wanted = row_of(key) + (source << ROW_BITS)
        for at in range(max(start, self.used - _RECENT), self.used):
            if self.terms[at] & (1 << AMOUNT_SHIFT) - 1 == wanted:
                self.terms[at] += amount << AMOUNT_SHIFT
                return
        self.add(key, source, amount)

    def end_node(self) -> None:
        self.nodes += 1
        self.ends[self.nodes] = self.used

    def evaluate(self, node: int, target: int) -> None:
        vectors.sum_terms(
            self.vectors, target, self.weights, self.terms, self.ends[node], self.ends[node + 1]
        )

    def evaluate_position(self, first: int, position: int) -> None:
        """The nodes from `first` up to `position` are its records."""
        for node in range(first, position):
            self.evaluate(node, FIRST_RECORD + node - first)
        self.evaluate(position, UNCENTRED)
        vectors.centre(self.vectors, POSITION, UNCENTRED, self.weights, MEAN_ROW)
        vectors.multiply(self.vectors, CONTEXT, POSITION, self.weights, CONTEXT_ROWS)
        vectors.multiply(self.vectors, QUERY, POSITION, self.weights, QUERY_ROWS)

    def output(self, node: int) -> float:
        """Of the value's node or a move's, after `evaluate_position`."""
        self.evaluate(node, MOVE)
        return vectors.dot(self.vectors, MOVE, QUERY)


def row_of(key: int) -> int:
    return key >> 20 & FEATURE_ROWS - 1


def network_of(model: Any, game: Game) -> Network:
    """This thread's network for a `Model`. Compiled code is handed the network itself."""
    network: Network = model.network(game)
    return network


def exp(number: float) -> float:
    """For numbers up to 0. Unlike the C library's, it gives the same bits on every machine."""
    if number < -30:
        return 0.0
    small = number / 256
    result = 1 + small * (1 + small * (0.5 + small / 6))
    for _ in range(8):
        result *= result
    return result
