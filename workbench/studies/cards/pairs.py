"""Pairs of cards that are worth more together than apart."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from workbench.designs.snapshot import DesignSnapshot
from workbench.simulation.batch import Batch
from workbench.stats import Contrast
from workbench.studies.cards.values import POINTS, CardValues, Group
from workbench.studies.core.measures import team_count
from workbench.studies.core.runner import Runner

MOST_PAIRS = 21
_MOST_CARDS = 200


def likely_pairs(runner: Runner, snapshot: DesignSnapshot, names: Sequence[str], games: int) -> list[Group]:
    """The pairs to test: all if there are few, or else those that most often win together on separate deals."""
    names = names[:_MOST_CARDS]
    if len(names) * (len(names) - 1) // 2 <= MOST_PAIRS:
        return list(combinations(names, 2))
    indexes, teams = [snapshot.by_name[name].index for name in names], team_count(snapshot)
    held_parts = []

    def note_holdings(batch: Batch) -> None:
        assert batch.journal is not None
        seen = np.zeros((len(batch), teams, len(snapshot.cards) + 1), bool)
        for rows in map(batch.journal.events, batch.journal.names):
            seen[rows.game, rows.seat % teams, rows.subject] = True
        held_parts.append(seen[:, :, indexes])

    sample = runner.fill(
        runner.sample(snapshot, on_batch=note_holdings, journal=True, seed=runner.fresh_seed()), games
    )
    held = np.concatenate(held_parts).astype(np.float64)
    won = (sample["winner"][:, None] == np.arange(teams)).astype(np.float64)
    held, won = (held - held.mean(axis=0)).reshape(-1, len(names)), (won - won.mean(axis=0)).ravel()
    surprise = won - held @ np.linalg.lstsq(held, won)[0]
    together = (held.T * surprise) @ held / np.sqrt((held.T**2 * surprise**2) @ held**2 + 1e-9)
    best = sorted(combinations(range(len(names)), 2), key=lambda pair: -together[pair])[:MOST_PAIRS]
    return [(names[one], names[other]) for one, other in best]


def extra_together(values: CardValues, pair: Group) -> Contrast:
    """The win-rate points that a pair is worth beyond its two cards separately.

    It is measured in log-odds, since otherwise any two good cards would seem to interact.
    """
    samples = [values.real, *(values.blanked[group] for group in (pair[:1], pair[1:], pair))]
    games = min(map(len, samples))
    wins = np.array([sample.wins_in_turn()[:games] for sample in samples], np.float64)
    rates = (wins.sum(axis=1, keepdims=True) + 0.5) / (games + 1)
    odds = np.log(rates / (1 - rates)) + (wins - wins.mean(axis=1, keepdims=True)) / (rates * (1 - rates))
    extra = np.array([1, -1, -1, 1]) @ odds * float(rates[0, 0] * (1 - rates[0, 0])) * POINTS
    return values.contrast(np.round(extra, 9), POINTS)
