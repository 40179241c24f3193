"""Weights joined to a game's cards: what a seat needs to play as `learned`."""

import threading
from array import array
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.bots.learned.card_features import features_by_card
from workbench.bots.learned.network import (
    DECISION_NODES,
    DECISION_TERMS,
    FIRST_CARD,
    ONES,
    PLAIN_SIZE,
    Network,
)
from workbench.bots.learned.terms import SOURCE_BITS, UNIT, WIDTH
from workbench.bots.learned.vectors import Matrix, padded, weighted_sums, zero_matrix
from workbench.bots.learned.weights import Record, Weights
from workbench.engine.checkpoints import text_code
from workbench.engine.probes.ablation import blank_places
from workbench.kit import Card, Game
from workbench.kit.errors import InputError
from workbench.kit.state import fields_of

_MOST_CARDS_PAIRED = 40
_MOST_CARDS = (1 << SOURCE_BITS) - FIRST_CARD
_NETWORKS_A_THREAD = 8
_NEGLIGIBLE, _NEGLIGIBLE_IN_A_MIX = 0.08, 0.03
_thread = threading.local()


class CardTable:
    """The features of a game's cards by their index, and then those of any blanks."""

    def __init__(self, game: Game, blanks: Sequence[Card] = ()) -> None:
        sheets = [getattr(game, field.name) for field in fields_of(type(game)) if field.is_sheet]
        cards = sorted(
            (card for sheet in sheets for card in sheet if card.index >= 0), key=lambda card: card.index
        )
        if len(cards) + len(blanks) > _MOST_CARDS:
            raise InputError(f"The bot learned takes up to {_MOST_CARDS:,} different cards. Use another bot.")
        self.count, self.blanks = len(cards), list(blanks)
        self.rows, self.amounts = padded(features_by_card([*cards, *blanks], first_nameless=len(cards)))
        self.keys = array("q", [*(text_code(card.name) for card in cards), *[1] * (len(blanks) + 1)])

    def vectors(self, weights: Matrix) -> Matrix:
        return weighted_sums(weights, self.rows, self.amounts, PLAIN_SIZE / UNIT)


def new_network(
    weights: Matrix, cards: CardTable, record: Record, temperature: float = 1.0, room: int = 1
) -> Network:
    """It has room for so many of the largest decisions, and for hundreds of usual ones."""
    vectors = zero_matrix(FIRST_CARD + len(cards.rows))
    vectors[ONES], vectors[FIRST_CARD:] = [PLAIN_SIZE] * WIDTH, cards.vectors(weights)
    nodes = 4 * room * DECISION_NODES
    return Network(
        weights,
        vectors,
        cards.keys,
        cards.blanks,
        blank_places(cards.blanks, cards.count),
        cards.count,
        cards.count <= _MOST_CARDS_PAIRED,
        record.counts_own_deck,
        record.has_secrets,
        _NEGLIGIBLE_IN_A_MIX if record.mixes else _NEGLIGIBLE,
        temperature,
        record.scales.returns,
        record.scales.scores,
        terms=array("q", bytes(8 * room * DECISION_TERMS)),
        ends=array("q", bytes(8 * nodes)),
        outputs=array("d", bytes(8 * nodes)),
    )


@dataclass(frozen=True)
class Model:
    weights: Weights
    temperature: float = 1.0
    """Above 1, it makes more mistakes."""
    blanks: tuple[Card, ...] = ()
    """Cards that stand in for those with the same indexes."""

    def network(self, game: Game) -> Network:
        """This thread's, for the design that the game has now."""
        networks: dict[object, Network] = vars(_thread).setdefault("networks", {})
        key = (self, game.settings)  # each snapshot of a design makes its own settings
        if key not in networks:
            if len(networks) >= _NETWORKS_A_THREAD:
                del networks[next(iter(networks))]
            cards = CardTable(game, self.blanks)
            networks[key] = new_network(self.weights.matrix, cards, self.weights.record, self.temperature)
        return networks[key]
