"""Discounted counterfactual regret minimisation, on a game in sequence form. Both lanes run this code.

The discounts are those that Brown and Sandholm recommend (AAAI 2019): 1.5 for positive regrets, 0 for negative ones
and 2 for the average strategy. The seats update in turn.
"""

import math

from workbench.engine.checkpoints import Scratch


class Regrets(Scratch):
    """`tree.Tree` explains the game's lists. In Python they are arrays."""

    seat_count: int
    seats: list[int]
    parents: list[int]
    firsts: list[int]
    ends: list[int]
    worths: list[float]
    """Each ending's payoffs, times its chance."""

    # For each sequence:
    regrets: list[float]
    policy: list[float]
    reach: list[float]
    """The product of its seat's probabilities, down to it."""
    average: list[float]
    """A weighted sum of `reach` over the iterations."""
    values: list[float]

    figures: list[float]
    """After `evaluate`: each seat's value, and then each seat's value with a best response."""


def iterate(game: Regrets, first: int, count: int) -> None:
    """Iterations count from 1."""
    for number in range(first, first + count):
        if number == 1:
            for seat in range(game.seat_count):
                _set_reach(game, seat, game.policy, 0.0)
        power = number * math.sqrt(number)
        for seat in range(game.seat_count):
            _set_ending_values(game, seat)
            _update_policy(game, seat, power / (power + 1))
            _set_reach(game, seat, game.policy, float(number * number))


def evaluate(game: Regrets, policy: list[float]) -> None:
    """Set `figures` for a policy, whose probabilities in each information state need only be in proportion."""
    for seat in range(game.seat_count):
        _set_reach(game, seat, policy, 0.0)
    values = game.values
    for seat in range(game.seat_count):
        _set_ending_values(game, seat)
        value = 0.0
        for sequence in range(len(values)):
            value += values[sequence] * game.reach[sequence]
        for state in range(len(game.seats) - 1, -1, -1):
            if game.seats[state] == seat:
                sequences = range(game.firsts[state], game.firsts[state + 1])
                values[game.parents[state]] += max(values[sequence] for sequence in sequences)
        game.figures[seat], game.figures[game.seat_count + seat] = value, values[seat]
    for seat in range(game.seat_count):
        _set_reach(game, seat, game.policy, 0.0)


def _set_ending_values(game: Regrets, seat: int) -> None:
    """What the games that end after each of a seat's sequences are worth to it, if it plays to get there."""
    values, reach, ends, worths, seats = game.values, game.reach, game.ends, game.worths, game.seat_count
    for sequence in range(len(values)):
        values[sequence] = 0.0
    if seats == 2:  # the usual case takes a third of the time with no inner loop
        for at in range(seat, len(ends), 2):
            values[ends[at]] += worths[at] * reach[ends[at ^ 1]]
        return
    for start in range(0, len(ends), seats):
        worth = worths[start + seat]
        for other in range(seats):
            if other != seat:
                worth *= reach[ends[start + other]]
        values[ends[start + seat]] += worth


def _update_policy(game: Regrets, seat: int, discount: float) -> None:
    values, policy, regrets = game.values, game.policy, game.regrets
    for state in range(len(game.seats) - 1, -1, -1):
        if game.seats[state] == seat:
            first, end, value, total = game.firsts[state], game.firsts[state + 1], 0.0, 0.0
            for sequence in range(first, end):
                value += policy[sequence] * values[sequence]
            values[game.parents[state]] += value
            for sequence in range(first, end):
                regret = regrets[sequence] + values[sequence] - value
                regrets[sequence] = regret * (discount if regret > 0 else 0.5)
                total += max(regrets[sequence], 0.0)
            for sequence in range(first, end):
                policy[sequence] = max(regrets[sequence], 0.0) / total if total > 0 else 1 / (end - first)


def _set_reach(game: Regrets, seat: int, policy: list[float], weight: float) -> None:
    """It also adds the reach to the average, with this weight."""
    reach = game.reach
    reach[seat] = 1.0
    for state in range(len(game.seats)):
        if game.seats[state] == seat:
            first, end, total = game.firsts[state], game.firsts[state + 1], 0.0
            for sequence in range(first, end):
                total += policy[sequence]
            for sequence in range(first, end):
                share = policy[sequence] / total if total > 0 else 1 / (end - first)
                reach[sequence] = reach[game.parents[state]] * share
                game.average[sequence] += weight * reach[sequence]
