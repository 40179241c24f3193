"""Show that nothing hidden from a seat reaches the network of `learned`, whatever its weights."""

from functools import cache

from workbench.bots.learned.model import Model
from workbench.bots.learned.policy import described_decision
from workbench.bots.learned.weights import Record, Weights
from workbench.engine import referee
from workbench.kit import Game


def network_input(game: Game) -> tuple[list[int], list[int]]:
    """All that the network is given of the deciding seat's position and moves: its terms, and where each node ends."""
    network = _blank_model().network(game)
    network.used = network.nodes = 0
    described_decision(game, referee.legal_moves(game), network)
    return list(network.terms[: network.used]), list(network.ends[: network.nodes + 1])


@cache
def _blank_model() -> Model:
    return Model(Weights(record=Record(counts_own_deck=True, has_secrets=True)))
