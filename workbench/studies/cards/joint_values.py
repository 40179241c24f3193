"""The values of a large set of cards: by random blanks, and where cards are drafted or bought, by random picks."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from workbench import stats
from workbench.engine.event_counts import TIMES
from workbench.engine.probes.ablation import CHANCES
from workbench.simulation.batch import Batch
from workbench.simulation.journals import Blanking
from workbench.stats import Contrast
from workbench.studies.cards.card_use import CardUse
from workbench.studies.cards.effects import Trials, effects_of
from workbench.studies.cards.random_blanks import BLANK_SHARE, FEWEST_TRIALS, Fit, RandomBlanks, joined
from workbench.studies.cards.values import POINTS, Group
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.measures import Values

_RANDOM_PICKS = 0.25
_LEAST_AGREEMENT = 0.15
"""The correlation of a pick's worth with the card's, which tells taking a card from giving one up."""


class JointValues(RandomBlanks):
    """It answers as `CardValues` does, for single cards."""

    def __init__(self, use: CardUse, names: Sequence[str]) -> None:
        super().__init__(use.sample.job, names)
        self.real, self._use = use.sample, use
        self._places = {name: at for at, name in enumerate(names)}
        self._pick_parts: list[Trials] = []
        self._luck = self.real.job.luck.wins
        self._fitted: Fit | None = None
        self._is_by_picks: Values = np.zeros(len(names), bool)

    def blanking(self, *, skips_hidden: bool) -> Blanking:
        blanking = super().blanking(skips_hidden=skips_hidden)
        if kind := self._use.kind_of_pick():
            return blanking._replace(pick_kind=kind, pick_chance=round(_RANDOM_PICKS * CHANCES))
        return blanking

    def _note(self, batch: Batch) -> None:
        super()._note(batch)
        assert batch.journal is not None
        picks = batch.journal.random_picks
        self._pick_parts.append(self._trials(batch, picks, (picks.amount & 1) - 1 / (picks.amount >> 1)))

    def tried(self) -> list[Group]:
        return [(name,) for name in self.names] if len(self.sample) > 1 else []

    def games_of(self, group: Group) -> int:
        return len(self.sample)

    def is_in_play(self, group: Group) -> bool:
        index = self.real.job.snapshot.by_name[group[0]].index
        is_named = any(counts[index, TIMES] for counts in self.real.summary.events.values())
        return is_named or bool(self.fit().trials[self._places[group[0]]])

    def changes_nothing(self, group: Group) -> bool:
        """That takes games which differ in one card alone."""
        return False

    def points(self, group: Group) -> Values:
        return np.asarray(self.fit().blocks[self._places[group[0]]])

    def value(self, group: Group) -> Contrast:
        fit, at = self.fit(), self._places[group[0]]
        value, error = float(fit.blocks[at].mean()), float(fit.errors[at])
        found = Contrast(
            value, value - stats.Z * error, value + stats.Z * error, error, stats.p_of(value / error)
        )
        return found.widened(int(fit.trials[at] * BLANK_SHARE * (1 - BLANK_SHARE)), self._luck)

    @property
    def picked(self) -> list[str]:
        """The cards whose value is that of taking one copy."""
        self.fit()
        return list(compress(self.names, self._is_by_picks))

    def evidence(self, group: Group) -> Evidence:
        return self._use.evidence(group[0], won=self.value(group).value >= 0)

    def fit(self) -> Fit:
        if self._fitted is None or self._fitted.games != len(self.sample):
            held = effects_of(self.wins, self.holdings, len(self.names))
            self._fitted = self._with_picks(self._by_blanks(held), held.rest)
        return self._fitted

    def _with_picks(self, usual: Fit, rest: Values) -> Fit:
        """A bot never takes a poor card, so by blanks alone all poor cards would be worth the same 0."""
        picks, count = joined(self._pick_parts), len(self.names)
        self._is_by_picks = np.zeros(count, bool)
        if not len(picks.hands):
            return usual
        found = effects_of(rest, picks, count + 1)  # the last stands for every blank
        is_picked = found.counts[:count] >= FEWEST_TRIALS
        blocks = (found.blocks[:count] - found.blocks[count]) * POINTS
        pairs = np.array([usual.blocks[is_picked].mean(axis=1), blocks[is_picked].mean(axis=1)])
        if is_picked.sum() < 3 or not pairs.std(axis=1).all() or np.corrcoef(pairs)[0, 1] < _LEAST_AGREEMENT:
            return usual
        self._is_by_picks = is_picked
        return Fit(
            usual.games,
            np.where(is_picked, np.hypot(found.errors[:count], found.errors[count]) * POINTS, usual.errors),
            np.where(is_picked, found.counts[:count], usual.trials),
            np.where(is_picked[:, None], blocks, usual.blocks),
            usual.held,
        )
