"""Pairs of cards that are worth more together than apart."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from workbench.analysis import intervals
from workbench.analysis.intervals import Contrast
from workbench.designs.blueprint import Blueprint
from workbench.engine.batch import Batch
from workbench.studies.lab import Lab
from workbench.studies.measures import team_count
from workbench.studies.values import POINTS, CardValues, Group

MOST_PAIRS = 21
_MOST_CARDS = 200


def likely_pairs(lab: Lab, blueprint: Blueprint, names: Sequence[str], games: int) -> list[Group]:
    """All, if they are few; or those that most often win together, on deals that play no part in testing them."""
    names = names[:_MOST_CARDS]
    if len(names) * (len(names) - 1) // 2 <= MOST_PAIRS:
        return list(combinations(names, 2))
    indexes, teams = [blueprint.by_name[name].index for name in names], team_count(blueprint)
    held_parts = []

    def note_holdings(batch: Batch) -> None:
        assert batch.journal is not None
        seen = np.zeros((len(batch), teams, len(blueprint.cards) + 1), bool)
        for rows in map(batch.journal.events, batch.journal.names):
            seen[rows.game, rows.seat % teams, rows.subject] = True
        held_parts.append(seen[:, :, indexes])

    sample = lab.fill(
        lab.sample(blueprint, on_batch=note_holdings, journal=True, seed=lab.fresh_seed()), games
    )
    held = np.concatenate(held_parts).astype(np.float64)
    won = (sample["winner"][:, None] == np.arange(teams)).astype(np.float64)
    held, won = (held - held.mean(axis=0)).reshape(-1, len(names)), (won - won.mean(axis=0)).ravel()
    surprise = won - held @ np.linalg.lstsq(held, won)[0]
    together = (held.T * surprise) @ held / np.sqrt((held.T**2 * surprise**2) @ held**2 + 1e-9)
    best = sorted(combinations(range(len(names)), 2), key=lambda pair: -together[pair])[:MOST_PAIRS]
    return [(names[one], names[other]) for one, other in best]


def extra_together(values: CardValues, pair: Group) -> Contrast:
    """In points near the real win rate. It is measured on the odds, or any two good cards would seem to combine."""
    samples = [values.real, *(values.blanked[group] for group in (pair[:1], pair[1:], pair))]
    games = min(map(len, samples))
    wins = np.array([sample.wins_in_turn()[:games] for sample in samples], np.float64)
    rates = (wins.sum(axis=1, keepdims=True) + 0.5) / (games + 1)
    odds = np.log(rates / (1 - rates)) + (wins - wins.mean(axis=1, keepdims=True)) / (rates * (1 - rates))
    extra = np.array([1, -1, -1, 1]) @ odds * float(rates[0, 0] * (1 - rates[0, 0])) * POINTS
    return intervals.contrast(np.round(extra, 9), POINTS)
