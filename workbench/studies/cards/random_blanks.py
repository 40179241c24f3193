"""Every card's value from one batch of games, in each of which a few cards are blanks at random.

Whether a card is a blank has no effect until a team holds it, so only the cards that were held enter the fit.
It is a regression of winning on those blanks, and as they are random, its coefficients are causal.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workbench.engine.probes.ablation import CHANCES
from workbench.simulation.batch import Batch, Job
from workbench.simulation.journals import Blanking, Rows
from workbench.studies.cards.effects import Effects, Trials, effects_of
from workbench.studies.cards.values import POINTS, blank_of
from workbench.studies.core.measures import Values, team_count
from workbench.studies.core.runner import Runner
from workbench.studies.core.sample import Sample

BLANK_SHARE = 0.2
"""More would measure faster, but in a game less like the real one."""
MOST_HOLDINGS = 12_000_000
"""Over all its games. The fit takes about 60 bytes for each."""
FEWEST_TRIALS = 20
_TRIAL_GAMES, _MOST_DIFFERING = 60, 0.05


class Fit(NamedTuple):
    games: int
    errors: Values
    trials: Values
    blocks: Values
    """As in `Effects`, but in win-rate points."""
    held: Values
    """The share of games in which a team that can hold the card does so."""


class RandomBlanks:
    def __init__(self, job: Job, names: Sequence[str]) -> None:
        snapshot = job.snapshot
        self.names, self.teams = list(names), team_count(snapshot)
        blanks = tuple(blank_of(snapshot, snapshot.by_name[name]) for name in names)
        self._job = replace(job, journal=False, offers=False, count_events=False, blanks=blanks)
        self._parts: list[Trials] = []
        self.is_full = False
        self.sample = Sample(self._job, (), None)

    def begin(self, runner: Runner, blanking: Blanking | None = None) -> None:
        """Two designs' values can be set side by side if they have the same `blanking`."""
        job = replace(self._job, seed=runner.fresh_seed(3) + self._job.seed - runner.seed)
        self.sample = Sample(replace(job, blanking=blanking or self._sharpest(runner, job)), (), self._note)

    def blanking(self, *, skips_hidden: bool) -> Blanking:
        return Blanking(round(BLANK_SHARE * CHANCES), skips_hidden)

    def _sharpest(self, runner: Runner, job: Job) -> Blanking:
        """Leaving cards alone while they lie face down sharpens the fit, if the games come out the same."""
        ways = [self.blanking(skips_hidden=skips) for skips in (False, True)]
        usual, skipping = (
            runner.fill(Sample(replace(job, blanking=way), (), None), _TRIAL_GAMES) for way in ways
        )
        differing = np.any([usual[name] != skipping[name] for name in ("winner", "moves", "payoff")], axis=0)
        return ways[bool(differing.mean() <= _MOST_DIFFERING)]

    def fill(self, runner: Runner, games: int) -> None:
        """It plays fewer if their holdings would not fit in memory."""
        a_game = sum(len(part.hands) for part in self._parts) / max(len(self.sample), 1)
        most = int(MOST_HOLDINGS / max(a_game, 1))
        runner.fill(self.sample, min(games, most))
        self.is_full = games >= most

    def _note(self, batch: Batch) -> None:
        assert batch.journal is not None
        held = batch.journal.held
        self._parts.append(self._trials(batch, held, BLANK_SHARE - held.amount))

    def _trials(self, batch: Batch, rows: Rows, amounts: Values) -> Trials:
        hands = (rows.game + batch.first) * self.teams + rows.seat
        return Trials(hands.astype(np.int32), rows.subject.astype(np.int32), amounts.astype(np.float32))

    @property
    def holdings(self) -> Trials:
        return joined(self._parts)

    @property
    def wins(self) -> Values:
        """For each game, a row of whether each team won, less how often it does."""
        won = (self.sample["winner"][:, None] == np.arange(self.teams)).astype(np.float64)
        return np.asarray(won - won.mean(axis=0))

    def fit(self) -> Fit:
        return self._by_blanks(effects_of(self.wins, self.holdings, len(self.names)))

    def _by_blanks(self, held: Effects) -> Fit:
        """A card's effect, times how often a team holds it. One that only some teams hold is valued for those."""
        (hands, cards, _), count, teams = self.holdings, len(self.names), self.teams
        by_team = np.bincount(cards * teams + hands % teams, minlength=count * teams).reshape(count, teams)
        holders = np.where(held.counts >= FEWEST_TRIALS, np.count_nonzero(by_team, axis=1), teams)
        share = np.maximum(held.counts, 1) / (len(self.sample) * holders)
        scale = POINTS * share
        return Fit(len(self.sample), held.errors * scale, held.counts, held.blocks * scale[:, None], share)


def joined(parts: list[Trials]) -> Trials:
    if len(parts) != 1:
        parts[:] = [Trials(*map(np.concatenate, zip(*parts, strict=True)))]
    return parts[0]
