"""A search that takes its candidates, playouts and leaf values from the network. Both lanes run this code.

Each iteration plays one candidate in a sampled game, lets the network play on for a few decisions, and takes its
value there. The worse half of the candidates drops out, until one is left.
"""

import math
from typing import Any

from workbench.bots.learned.network import Network, network_of
from workbench.bots.learned.outcomes import scaled_return, score_lead, value_prior
from workbench.bots.learned.policy import chosen_move, evaluated
from workbench.engine import referee
from workbench.engine.agents import Rating
from workbench.engine.lookahead import InformationSet, apply_option, rate_moves
from workbench.kit import Game

_MOST_CANDIDATES = 8
_OWN_DECISIONS_AHEAD = 8
_MOST_MOVES = 200
_TRUST_IN_PRIORS = 0.1
"""What a unit of logit is worth, after one playout. It fades as playouts add up."""


def guided_search(game: Game, iterations: int, model: Any) -> list[Rating]:
    """A move's rating is its share of the playouts, then its mean value."""
    network = network_of(model, game)
    return rate_moves(
        game,
        lambda infoset, options, effort: _rate(infoset, options, effort, network),
        iterations,
        weighs=True,
        follows_log=True,
    )


def _rate(infoset: InformationSet, options: list[int], iterations: int, network: Network) -> list[Rating]:
    count = len(options)
    # Compiled, each sample frees what was made after the first, so the lists are made here and changed in place.
    logits, totals, playouts, left = [-1e9] * count, [0.0] * count, [0] * count, list(range(count))
    world = infoset.sample(0)
    moves = referee.legal_moves(world)
    network.used = network.nodes = 0
    decision = evaluated(world, [moves[option % len(moves)] for option in options], network)
    for number, at in enumerate(decision.options):
        logits[at] = network.outputs[decision.first_option + number]
    left.sort(key=lambda at: -logits[at])
    size = min(count, _MOST_CANDIDATES, 1 + iterations // 8)
    allowance, deal = iterations // max((size - 1).bit_length(), 1), 0
    while size > 1:
        while len(left) > size:
            left.pop()
        for _ in range(max(allowance // size, 1)):
            for at in left:  # each meets the same cards, so that luck cancels out between them
                totals[at] += _value_after(infoset.sample(deal), options[at], network)
                playouts[at] += 1
            deal += 1
        left.sort(key=lambda at: -totals[at] / deal - _TRUST_IN_PRIORS * logits[at] / math.sqrt(deal))
        size = (size + 1) // 2
    means = [totals[at] / max(playouts[at], 1) for at in range(count)]
    playouts[left[0]] += 1  # so that the winner is ahead of the runner-up
    return [(playouts[at] / sum(playouts), means[at]) for at in range(count)]


def _value_after(world: Game, option: int, network: Network) -> float:
    player, decisions = world.player, 0
    apply_option(world, option)
    for _ in range(_MOST_MOVES):
        if world.over:
            break
        moves = referee.legal_moves(world)
        decisions += world.player is player and len(moves) > 1
        if decisions > _OWN_DECISIONS_AHEAD:
            network.used = network.nodes = 0
            value = network.outputs[evaluated(world, moves[:1], network).value]
            return value + value_prior(score_lead(world, player), network)
        referee.apply_remembered(world, chosen_move(world, moves, network))
    return scaled_return(world, player, network)
