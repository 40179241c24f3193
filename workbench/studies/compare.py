"""Two designs on the same deals."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from workbench.analysis import intervals
from workbench.analysis.verdicts import TOO_CLOSE, verdict_text, verdicts_of
from workbench.designs import versions
from workbench.designs.blueprint import Blueprint
from workbench.designs.draft import Draft
from workbench.drawing import charts
from workbench.kit.errors import InputError
from workbench.studies.conclusions import Conclusions, Finding, Level, basis_of
from workbench.studies.lab import Lab, Sample, in_steps
from workbench.studies.measures import AnyMeasure, Measure, measure_of, measures_of, outcomes_of
from workbench.studies.study import Field, Study

_GAMES = 10_000
_MOST_CHANGES_LISTED = 8


class Compare(Study):
    title = "Compare"
    question = "What did my change do?"

    def __init__(
        self,
        before: Blueprint,
        after: Blueprint,
        games: int | None = None,
        measures: Sequence[AnyMeasure] = (),
        same_deals: bool = True,
    ) -> None:
        if before.seats != after.seats:
            # Their seats' wins would not mean the same thing.
            usual = [each.name for each in outcomes_of(after) if each.name in ("unfinished", "rounds")]
        else:
            usual = [each.name for each in outcomes_of(after)]
        self._designs, self._games, self._same_deals = (before, after), games or _GAMES, same_deals
        self._measures = [
            list({(found := measure_of(design, each)).name: found for each in [*usual, *measures]}.values())
            for design in self._designs
        ]
        self._samples: list[Sample] = []

    @classmethod
    def form(cls, draft: Draft) -> list[Field]:
        known = [(each.name, each.name) for each in versions.versions_in(draft.destination)[::-1]]
        usual = [each.name for each in outcomes_of(draft.current)]
        more = [(name, each.label) for name, each in measures_of(draft.current).items() if name not in usual]
        return [
            Field("against", "The design now, against", "menu", "", [("", "The saved design"), *known]),
            Field("measure", "Also measure", "menu", "", [("", "Nothing more"), *more]),
        ]

    @classmethod
    def from_form(cls, draft: Draft, values: Mapping[str, Any], games: int | None) -> Self:
        before = versions.read_version(draft, values["against"]) if values["against"] else draft.saved
        if before == draft.current:
            raise InputError(
                "The two designs are the same. Edit a card or a setting first, or choose a version."
            )
        return cls(before, draft.current, games, [values["measure"]] if values["measure"] else [])

    def run(self, lab: Lab) -> None:
        lab.begin("Playing both designs", 2 * self._games)
        seeds = [lab.seed, lab.seed if self._same_deals else lab.fresh_seed()]
        self._samples = [
            lab.sample(design, measures, seed=seed)
            for design, measures, seed in zip(self._designs, self._measures, seeds, strict=True)
        ]
        for games in in_steps(self._games):
            for sample in self._samples:
                lab.fill(sample, games)

    def conclusions(self) -> Conclusions | None:
        games = min(map(len, self._samples), default=0)
        if not games:
            return None
        (before, after), measures = self._samples, self._measures[1]
        values = {each.label: (before[each.name][:games], after[each.name][:games]) for each in measures}
        gaps = {label: intervals.paired(now, was) for label, (was, now) in values.items()}
        shares = {label: now.dtype == bool for label, (_, now) in values.items()}
        verdicts = verdicts_of(gaps)
        identical = all(
            np.array_equal(*pair)
            for pair in [*values.values(), (before["moves"][:games], after["moves"][:games])]
        )

        deals = "on the same deals" if self._same_deals else "on deals of its own"
        found = Conclusions(
            self.title,
            after.job.blueprint,
            basis_of(games, after.job.bots, f"of each design {deals}", after.job.rotate),
        )
        rows = {
            label: (was.mean(), now.mean(), *gaps[label][:3], "the same" if identical else verdicts[label])
            for label, (was, now) in values.items()
        }
        table = pd.DataFrame.from_dict(
            rows, "index", columns=["before", "after", "difference", "low", "high", "verdict"]
        )
        table.attrs["share_rows"] = [label for label in shares if shares[label]]
        found.tables["Differences"] = table.rename_axis("measure")
        found.findings.append(Finding(Level.NOTE, verdict_text(gaps, shares, identical)))
        for measure in measures:
            self._explain(
                found, measure, gaps[measure.label], verdicts[measure.label], shares[measure.label], games
            )
        changes = versions.patch_notes(*self._designs)
        more = f"; and {len(changes) - _MOST_CHANGES_LISTED} more" * (len(changes) > _MOST_CHANGES_LISTED)
        found.findings.append(
            Finding(Level.FINE, f"The changes: {'; '.join(changes[:_MOST_CHANGES_LISTED]) or 'none'}{more}.")
        )
        found.data = {"games": games, "different": any(verdict != TOO_CLOSE for verdict in verdicts.values())}
        for name, is_share in (("Change in the share of games", True), ("Change in the mean", False)):
            if labels := [label for label in shares if shares[label] == is_share]:
                part = table.loc[labels]
                figure = charts.intervals(
                    name, part["difference"], part["low"], part["high"], "+.1%" if is_share else "+.2f"
                )
                found.link(figure.data[0], labels)
                found.figures[name] = figure
        return found

    def _explain(
        self,
        found: Conclusions,
        measure: Measure,
        gap: intervals.Contrast,
        verdict: str,
        is_share: bool,
        games: int,
    ) -> None:
        """The deal that moved furthest in the direction of the whole, as each design played it."""
        before, after = self._samples
        moved = after[measure.name][:games].astype(np.float64) - before[measure.name][:games]
        number = int((moved * (np.sign(gap.value) or 1)).argmax())
        found.replays[measure.label] = after.evidence(number)
        found.replays[f"{measure.label}, before"] = before.evidence(number)
        if verdict != TOO_CLOSE:
            form = "{:.1%}" if is_share else "{:,.2f}"
            was, now = (form.format(sample[measure.name][:games].mean()) for sample in self._samples)
            span = (
                f"{100 * gap.low:+.1f} to {100 * gap.high:+.1f} points"
                if is_share
                else f"{gap.low:+,.2f} to {gap.high:+,.2f}"
            )
            found.findings.append(
                Finding(
                    Level.NOTE, f"{measure.label}: from {was} to {now}, a change of {span}.", measure.label
                )
            )
