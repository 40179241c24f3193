"""How often a solution makes each move, and plays each card, when it could."""

from typing import Any, NamedTuple

import numpy as np

from workbench.solving.solver import Solution


class Usage(NamedTuple):
    """Each is a number of times a game."""

    offered: float
    chosen: float


def state_frequencies(solution: Solution) -> Any:
    """For each information state, the share of games in which it arises."""
    firsts = solution.tree.firsts[:-1]
    return np.add.reduceat(solution.frequencies, firsts) if len(firsts) else np.zeros(0)


def usage_by(solution: Solution, groups: Any) -> dict[int, Usage]:
    """`groups` has a small number for each sequence, or -1 to leave it out."""
    tree = solution.tree
    states = np.repeat(np.arange(len(tree.keys)), np.diff(tree.firsts))
    groups, chosen = groups[tree.seat_count :], solution.frequencies[tree.seat_count :]
    states, chosen, groups = (each[groups >= 0] for each in (states, chosen, groups))
    count = int(groups.max(initial=0)) + 1
    offering, offered = np.divmod(np.unique(states * count + groups), count)
    offers = np.bincount(offered, state_frequencies(solution)[offering], count)
    choices = np.bincount(groups, chosen, count)
    return {int(group): Usage(float(offers[group]), float(choices[group])) for group in np.unique(groups)}
