"""A plain verdict on two designs, from the differences between their games."""

from collections.abc import Sequence

import numpy as np

from workbench.designs.snapshot import DesignSnapshot
from workbench.stats import ALPHA, Contrast, holm, paired
from workbench.studies.core.measures import Measure, outcomes_of, team_count
from workbench.studies.core.sample import Sample


class Differences:
    """Over the games that both samples have. Each dict is by the measures' labels."""

    def __init__(
        self, before: Sample, after: Sample, measures: Sequence[Measure], alpha: float = ALPHA
    ) -> None:
        """`alpha` is the greatest chance of calling any measure different, if none is."""
        self.games = games = min(len(before), len(after))
        self.values = {each.label: (before[each.name][:games], after[each.name][:games]) for each in measures}
        self.gaps = {each.label: _gap(before, after, each.name, games) for each in measures}
        self.shares = [label for label, (_, now) in self.values.items() if now.dtype == bool]
        pairs = [*self.values.values(), (before["moves"][:games], after["moves"][:games])]
        self.identical = all(np.array_equal(*pair) for pair in pairs)
        self._seats_differ = len(before.summary.teams) != len(after.summary.teams)
        real = holm([gap.p for gap in self.gaps.values()], alpha)
        self.real = [label for label, is_real in zip(self.gaps, real, strict=True) if is_real]

    def verdict(self, label: str) -> str:
        if label in self.real:
            return "higher" if self.gaps[label].value > 0 else "lower"
        return "the same" if self.identical else "too close to tell"

    def span(self, label: str) -> str:
        gap = self.gaps[label]
        if label in self.shares:
            return f"{100 * gap.low:+.1f} to {100 * gap.high:+.1f} points"
        return f"{gap.low:+,.2f} to {gap.high:+,.2f}"

    def __str__(self) -> str:
        return "With another number of seats, only length is compared. " * self._seats_differ + self._moved()

    def _moved(self) -> str:
        if self.identical:
            return "No difference: every game went the same way."
        said = []
        for label in self.real:
            gap = self.gaps[label].value
            size = f"{abs(100 * gap):.1f} points" if label in self.shares else f"{abs(gap):,.2f}"
            said.append(f"{label} {'up' if gap > 0 else 'down'} {size}")
        return (
            "; ".join(said) + "."
            if said
            else "Too close to tell: nothing moved by more than luck would move it."
        )


def _gap(before: Sample, after: Sample, measure: str, games: int) -> Contrast:
    luck = max(sample.summary.luck(measure) for sample in (before, after))
    gap = paired(after[measure][:games], before[measure][:games]).widened(games, luck)
    is_share = after[measure].dtype == bool
    return gap._replace(low=max(gap.low, -1.0), high=min(gap.high, 1.0)) if is_share else gap


def common_outcomes(before: DesignSnapshot, after: DesignSnapshot) -> list[Measure]:
    """With other numbers of seats, a seat's wins do not mean the same thing."""
    return [
        each
        for each in outcomes_of(after)
        if team_count(before) == team_count(after) or each.name in ("unfinished", "rounds")
    ]
