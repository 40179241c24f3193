"""Every card's value from one batch of games, in each of which a few cards are blanks at random.

Whether a card is a blank has no effect until a team holds it, so only the cards that were held enter the fit.
It is a regression of winning on those blanks, and as they are random, its coefficients are causal.
Where cards are drafted or bought, some picks are random too, and those are fitted in the same way.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from workbench import stats
from workbench.engine.event_counts import TIMES
from workbench.engine.probes.ablation import CHANCES
from workbench.simulation.batch import Batch
from workbench.simulation.journals import Blanking
from workbench.stats import Contrast
from workbench.studies.cards.card_use import CardUse
from workbench.studies.cards.effects import Effects, Trials, effects_of
from workbench.studies.cards.values import POINTS, Group, blank_of
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.measures import Values, team_count
from workbench.studies.core.runner import Runner
from workbench.studies.core.sample import Sample

BLANK_SHARE = 0.2
"""More would measure faster, but in a game less like the real one."""
MOST_HOLDINGS = 12_000_000
"""Over all its games. The fit takes about 60 bytes for each."""
_TRIAL_GAMES, _MOST_DIFFERING = 60, 0.05
_RANDOM_PICKS = 0.25
_FEWEST_TRIALS = 20
_LEAST_AGREEMENT = 0.15
"""The correlation of a pick's worth with the card's, which tells taking a card from giving one up."""


class _Fit(NamedTuple):
    games: int
    errors: Values
    trials: Values
    blocks: Values
    """As in `Effects`, but in win-rate points."""
    is_by_picks: Values


class JointValues:
    """It answers as `CardValues` does, for single cards."""

    def __init__(self, use: CardUse, names: Sequence[str]) -> None:
        self.real, self._use, self.names = use.sample, use, list(names)
        self._places = {name: at for at, name in enumerate(names)}
        self.teams = team_count(self.real.job.snapshot)
        snapshot = self.real.job.snapshot
        self._blanks = tuple(blank_of(snapshot, snapshot.by_name[name]) for name in names)
        self._parts: list[Trials] = []
        self._pick_parts: list[Trials] = []
        self._luck = self.real.job.luck.wins
        self.is_full = False
        self._fitted: _Fit | None = None
        self.sample = self._sample(skips_hidden=False, seed=0)

    def begin(self, runner: Runner) -> None:
        """Leaving cards alone while they lie face down sharpens the fit, if the games come out the same."""
        usual, skipping = (self._sample(skips, runner.fresh_seed(3)) for skips in (False, True))
        for sample in (usual, skipping):
            runner.fill(sample, _TRIAL_GAMES)
        differing = np.any([usual[name] != skipping[name] for name in ("winner", "moves", "payoff")], axis=0)
        job = (skipping if differing.mean() <= _MOST_DIFFERING else usual).job
        self.sample = Sample(job, (), self._note)

    def fill(self, runner: Runner, games: int) -> None:
        """It plays fewer if their holdings would not fit in memory."""
        a_game = sum(len(part.hands) for part in self._parts) / max(len(self.sample), 1)
        most = int(MOST_HOLDINGS / max(a_game, 1))
        runner.fill(self.sample, min(games, most))
        self.is_full = games >= most

    def _sample(self, skips_hidden: bool, seed: int) -> Sample:
        job, blanking = self.real.job, Blanking(round(BLANK_SHARE * CHANCES), skips_hidden)
        if kind := self._use.kind_of_pick():
            blanking = blanking._replace(pick_kind=kind, pick_chance=round(_RANDOM_PICKS * CHANCES))
        plain = replace(job, seed=seed, journal=False, offers=False, count_events=False)
        return Sample(replace(plain, blanks=self._blanks, blanking=blanking), (), None)

    def _note(self, batch: Batch) -> None:
        assert batch.journal is not None
        held, picks = batch.journal.held, batch.journal.random_picks
        amounts = BLANK_SHARE - held.amount, (picks.amount & 1) - 1 / (picks.amount >> 1)
        for parts, rows, each in zip((self._parts, self._pick_parts), (held, picks), amounts, strict=True):
            hands = (rows.game + batch.first) * self.teams + rows.seat
            parts.append(
                Trials(hands.astype(np.int32), rows.subject.astype(np.int32), each.astype(np.float32))
            )

    @property
    def holdings(self) -> Trials:
        return _joined(self._parts)

    @property
    def wins(self) -> Values:
        """For each game, a row of whether each team won, less how often it does."""
        won = (self.sample["winner"][:, None] == np.arange(self.teams)).astype(np.float64)
        return np.asarray(won - won.mean(axis=0))

    def tried(self) -> list[Group]:
        return [(name,) for name in self.names] if len(self.sample) > 1 else []

    def games_of(self, group: Group) -> int:
        return len(self.sample)

    def is_in_play(self, group: Group) -> bool:
        index = self.real.job.snapshot.by_name[group[0]].index
        is_named = any(counts[index, TIMES] for counts in self.real.summary.events.values())
        return is_named or bool(self._fit().trials[self._places[group[0]]])

    def changes_nothing(self, group: Group) -> bool:
        """That takes games which differ in one card alone."""
        return False

    def points(self, group: Group) -> Values:
        return np.asarray(self._fit().blocks[self._places[group[0]]])

    def value(self, group: Group) -> Contrast:
        fit, at = self._fit(), self._places[group[0]]
        value, error = float(fit.blocks[at].mean()), float(fit.errors[at])
        found = Contrast(
            value, value - stats.Z * error, value + stats.Z * error, error, stats.p_of(value / error)
        )
        return found.widened(int(fit.trials[at] * BLANK_SHARE * (1 - BLANK_SHARE)), self._luck)

    @property
    def picked(self) -> list[str]:
        """The cards whose value is that of taking one copy."""
        return list(compress(self.names, self._fit().is_by_picks))

    def evidence(self, group: Group) -> Evidence:
        return self._use.evidence(group[0], won=self.value(group).value >= 0)

    def _fit(self) -> _Fit:
        if self._fitted is None or self._fitted.games != len(self.sample):
            held = effects_of(self.wins, self.holdings, len(self.names))
            self._fitted = self._with_picks(self._by_blanks(held), held.rest)
        return self._fitted

    def _by_blanks(self, held: Effects) -> _Fit:
        """A card's effect, times how often a team holds it. One that only some teams hold is valued for those."""
        (hands, cards, _), count, teams = self.holdings, len(self.names), self.teams
        by_team = np.bincount(cards * teams + hands % teams, minlength=count * teams).reshape(count, teams)
        holders = np.where(held.counts >= _FEWEST_TRIALS, np.count_nonzero(by_team, axis=1), teams)
        scale = POINTS * np.maximum(held.counts, 1) / (len(self.sample) * holders)
        blocks = held.blocks * scale[:, None]
        return _Fit(len(self.sample), held.errors * scale, held.counts, blocks, np.zeros(count, bool))

    def _with_picks(self, usual: _Fit, rest: Values) -> _Fit:
        """A bot never takes a poor card, so by blanks alone all poor cards would be worth the same 0."""
        picks, count = _joined(self._pick_parts), len(self.names)
        if not len(picks.hands):
            return usual
        found = effects_of(rest, picks, count + 1)  # the last stands for every blank
        is_picked = found.counts[:count] >= _FEWEST_TRIALS
        blocks = (found.blocks[:count] - found.blocks[count]) * POINTS
        pairs = np.array([usual.blocks[is_picked].mean(axis=1), blocks[is_picked].mean(axis=1)])
        if is_picked.sum() < 3 or not pairs.std(axis=1).all() or np.corrcoef(pairs)[0, 1] < _LEAST_AGREEMENT:
            return usual
        return _Fit(
            usual.games,
            np.where(is_picked, np.hypot(found.errors[:count], found.errors[count]) * POINTS, usual.errors),
            np.where(is_picked, found.counts[:count], usual.trials),
            np.where(is_picked[:, None], blocks, usual.blocks),
            is_picked,
        )


def _joined(parts: list[Trials]) -> Trials:
    if len(parts) != 1:
        parts[:] = [Trials(*map(np.concatenate, zip(*parts, strict=True)))]
    return parts[0]
