"""Choose a move with the network. Both lanes run this code."""

from typing import Any, NamedTuple

from workbench.bots.learned.description import SIZE, bucket
from workbench.bots.learned.features import describe_position
from workbench.bots.learned.move_features import describe_move, describe_value_node
from workbench.bots.learned.network import DECISION_TERMS, MOST_MOVES, Network, exp, network_of, row_of
from workbench.bots.learned.survey import GAME_ZONE
from workbench.bots.learned.terms import ROW_BITS
from workbench.engine.checkpoints import text_code
from workbench.kit import Game, Move, internals
from workbench.kit.dice import blend

_FINEST = 1 << 30
_RECENT = 24
_LONG_ROUND = 200


class Decision(NamedTuple):
    """Nodes of a network: the records' from `first`, then the position's, its value's, and the options'."""

    first: int
    position: int
    options: list[int]
    """The index of each option's move. Moves that look alike are one option."""

    @property
    def value(self) -> int:
        return self.position + 1

    @property
    def first_option(self) -> int:
        return self.position + 2


def learned(game: Game, moves: list[Move], model: Any) -> Move:
    """Plays as it learned to against itself."""
    return chosen_move(game, moves, network_of(model, game))


def chosen_move(game: Game, moves: list[Move], network: Network) -> Move:
    if len(moves) == 1:
        return moves[0]
    decision = _rated_decision(game, moves, network)
    return moves[decision.options[sampled(game, network, decision)] if len(decision.options) > 1 else 0]


def move_probabilities(game: Game, moves: list[Move], network: Network) -> list[float]:
    """Those by which `chosen_move` picks."""
    decision, probabilities = _rated_decision(game, moves, network), [0.0] * len(moves)
    for option, at in enumerate(decision.options):
        probabilities[at] = network.outputs[decision.first_option + option]
    return probabilities


def _rated_decision(game: Game, moves: list[Move], network: Network) -> Decision:
    network.used = network.nodes = 0
    decision = described_decision(game, moves, network)
    if len(decision.options) == 1:
        network.outputs[decision.first_option] = 1.0
        return decision
    _evaluate(network, decision, decision.first_option)
    # If a round drags on, it may be going in circles, so it tries ever more of the other moves.
    temperature = network.temperature * (1 + internals.moves_in_round(game) // _LONG_ROUND)
    to_probabilities(network, decision, temperature, network.negligible)
    return decision


def evaluated(game: Game, moves: list[Move], network: Network) -> Decision:
    """Add a decision to the network, and set the outputs of its value and its options."""
    decision = described_decision(game, moves, network)
    _evaluate(network, decision, decision.value)
    return decision


def _evaluate(network: Network, decision: Decision, first_output: int) -> None:
    network.evaluate_position(decision.first, decision.position)
    for node in range(first_output, network.nodes):
        network.outputs[node] = network.output(node)


def described_decision(game: Game, moves: list[Move], network: Network) -> Decision:
    first, network.limit = network.nodes, network.used + DECISION_TERMS
    described = describe_position(game, game.player.seat, network)
    decision = Decision(first, network.nodes - 1, [])
    describe_value_node(described)
    network.end_node()
    for at in range(min(len(moves), MOST_MOVES)):
        describe_move(moves[at], described)
        if _repeats_an_option(network, decision):
            network.used = network.ends[network.nodes]
        else:
            network.end_node()
            decision.options.append(at)
    return decision


def position_code(game: Game, network: Network, decision: Decision) -> int:
    """A hash of what the seat sees, apart from the number of the round."""
    key, code = blend(GAME_ZONE, text_code("round")), 0
    left_out = (row_of(blend(key, bucket(game.round))), row_of(blend(key, SIZE)))
    for at in range(network.ends[decision.first], network.ends[decision.position + 1]):
        if network.terms[at] & (1 << ROW_BITS) - 1 not in left_out:
            code += blend(network.terms[at], 1) >> 20
    return code


def _repeats_an_option(network: Network, decision: Decision) -> bool:
    terms, start = network.terms, network.ends[network.nodes]
    length = network.used - start
    for node in range(max(decision.first_option, network.nodes - _RECENT), network.nodes):
        earlier, at = network.ends[node], length - 1
        if network.ends[node + 1] - earlier == length:
            while at >= 0 and terms[earlier + at] == terms[start + at]:
                at -= 1
            if at < 0:
                return True
    return False


def to_probabilities(network: Network, decision: Decision, temperature: float, cut: float) -> None:
    outputs, nodes = network.outputs, range(decision.first_option, network.nodes)
    best, total = max(outputs[node] for node in nodes), 0.0
    for node in nodes:
        weight = exp((outputs[node] - best) / temperature)
        outputs[node] = weight if weight >= cut else 0.0
        total += outputs[node]
    for node in nodes:
        outputs[node] = outputs[node] / total if total else 1 / len(nodes)


def sampled(game: Game, network: Network, decision: Decision) -> int:
    """An option, by the probabilities and the game's dice."""
    left, chosen = internals.dice_of(game).below(_FINEST) / _FINEST, 0
    for option in range(len(decision.options)):
        if probability := network.outputs[decision.first_option + option]:
            left, chosen = left - probability, option
            if left < 0:
                break
    return chosen
