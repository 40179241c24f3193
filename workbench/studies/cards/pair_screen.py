"""Look through every pair of a large set at once, and test the likeliest on the deals where both come up."""

from dataclasses import replace

import numpy as np

from workbench.engine.probes.steering import HABITS
from workbench.simulation.journals import Steering
from workbench.studies.cards.effects import Trials, least_squares
from workbench.studies.cards.joint_values import JointValues
from workbench.studies.cards.values import CardValues, Group
from workbench.studies.core.runner import Runner
from workbench.studies.core.sample import Sample

_PAIRS_TESTED = 8
_FEWEST_TOGETHER, _MOST_DEALS = 12, 2000
_SCREENED_SHARE = 0.75
"""Of the games. The deals for the tests come from the rest, so that luck in the screen cannot pass them."""


def screened_pairs(runner: Runner, joint: JointValues) -> tuple[dict[Group, CardValues], int]:
    """The tests of the likeliest pairs, and how many pairs came up often enough to be screened."""
    from scipy.sparse import csr_array

    (hands, cards, amounts), wins, count = joint.holdings, joint.wins, len(joint.names)
    cut = int(len(wins) * _SCREENED_SHARE)
    early = (hands < cut * joint.teams) & (amounts > 0)
    rows, columns, shape = hands[early], cards[early], (cut * joint.teams, count)
    if not len(rows):
        return {}, 0
    rest = least_squares(wins[:cut], Trials(rows, columns, np.ones(len(rows))), count)[1]
    held = csr_array((np.ones(len(rows)), (rows, columns)), shape)
    rest = rest - rest.mean()
    together, totals = ((held.T @ each).toarray() for each in (held, held * rest[:, None]))
    # As if each card's column were centred, which keeps its own effect out of its pairs'.
    rates, alone = together.diagonal() / shape[0], totals.diagonal().copy()
    totals -= np.outer(alone, rates) + np.outer(rates, alone)
    is_screened = np.triu(together >= _FEWEST_TOGETHER, 1)
    scores = np.where(
        is_screened, totals / np.sqrt(np.outer(rates * (1 - rates), rates * (1 - rates)) + 1e-12), 0
    )
    tests: dict[Group, CardValues] = {}
    for flat in np.argsort(-scores, axis=None, kind="stable")[:_PAIRS_TESTED]:
        one, other = divmod(int(flat), count)
        both = np.intersect1d(hands[cards == one], hands[cards == other], assume_unique=True)
        pair = (joint.names[one], joint.names[other])
        if scores[one, other] > 0 and (test := _tested(runner, joint, pair, both[both >= cut * joint.teams])):
            tests[pair] = test
    return tests, int(is_screened.sum())


def _tested(runner: Runner, joint: JointValues, pair: Group, hands: np.ndarray) -> CardValues | None:
    """Game i tests team i % teams, so the deals are put in that order. A team with none gets the others'."""
    if len(hands) < _FEWEST_TOGETHER:
        return None
    teams, job = joint.teams, joint.sample.job
    by_team = [hands[hands % teams == team] for team in range(teams)]
    turns = min(max(map(len, by_team)), _MOST_DEALS // teams, max(len(joint.sample) // 100, _FEWEST_TOGETHER))
    usable = [each if len(each) >= turns else np.concatenate([each, hands]) for each in by_team]
    seeds = [job.seed_of(int(each[turn]) // teams) for turn in range(turns) for each in usable]
    steering = Steering(seeds, [()] * len(seeds), 0, np.zeros(HABITS), 0.0)
    real = replace(joint.real.job, steering=steering, journal=False, offers=False)
    values = CardValues(Sample(real, (), None), [pair[:1], pair[1:], pair])
    values.fill(runner, len(seeds))
    return values
