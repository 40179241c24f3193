"""Two designs on the same deals."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from workbench.charts import style
from workbench.designs import versions
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.studies.comparing.earlier import earlier_design, earlier_designs
from workbench.studies.comparing.verdicts import Differences, common_outcomes
from workbench.studies.core.measures import AnyMeasure, measure_of, measures_of, outcomes_of
from workbench.studies.core.result import Finding, Level, StudyResult, basis_of, cell_text
from workbench.studies.core.runner import Runner, in_steps
from workbench.studies.core.sample import Sample
from workbench.studies.core.study import Field, Study

_GAMES = 10_000
_MOST_CHANGES_LISTED = 8


class Compare(Study):
    title = "Compare"
    question = "What did my change do?"

    def __init__(
        self,
        before: DesignSnapshot,
        after: DesignSnapshot,
        games: int | None = None,
        measures: Sequence[AnyMeasure] = (),
        same_deals: bool = True,
    ) -> None:
        usual = [each.name for each in common_outcomes(before, after)]
        self._designs, self._games, self._same_deals = (before, after), games or _GAMES, same_deals
        self._measures = [
            list({(found := measure_of(design, each)).name: found for each in [*usual, *measures]}.values())
            for design in self._designs
        ]
        self._samples: list[Sample] = []

    @property
    def designs(self) -> Sequence[DesignSnapshot]:
        return self._designs

    @classmethod
    def form(cls, history: DesignHistory) -> list[Field]:
        usual = [each.name for each in outcomes_of(history.current)]
        more = [
            (name, each.label) for name, each in measures_of(history.current).items() if name not in usual
        ]
        return [
            earlier_designs(history),
            Field("measure", "Also measure", "menu", "", [("", "Nothing more"), *more]),
        ]

    @classmethod
    def from_form(cls, history: DesignHistory, values: Mapping[str, Any], games: int | None) -> Self:
        before = earlier_design(history, values)
        return cls(before, history.current, games, [values["measure"]] if values["measure"] else [])

    def run(self, runner: Runner) -> None:
        runner.begin("Playing both designs", 2 * self._games)
        seeds = [runner.seed, runner.seed if self._same_deals else runner.fresh_seed()]
        self._samples = [
            runner.sample(design, measures, seed=seed)
            for design, measures, seed in zip(self._designs, self._measures, seeds, strict=True)
        ]
        for games in in_steps(self._games):
            for sample in self._samples:
                runner.fill(sample, games)

    def study_result(self) -> StudyResult | None:
        if not min(map(len, self._samples), default=0):
            return None
        before, after = self._samples
        seen = Differences(before, after, self._measures[1])
        deals = "of each design " + ("on the same deals" if self._same_deals else "on deals of its own")
        found = StudyResult(self.title, after.job.snapshot, basis_of(seen.games, after.job, deals))
        found.data = {"games": seen.games, "different": bool(seen.real)}
        found.tables["Differences"] = table = _table_of(seen)
        found.findings.append(Finding(Level.NOTE, str(seen)))
        for label, (was, now) in seen.values.items():
            # The deal that moved furthest in the direction of the whole, as each design played it.
            number = int(((now.astype(float) - was) * (np.sign(seen.gaps[label].value) or 1)).argmax())
            found.replays |= {label: after.evidence(number), f"{label}, before": before.evidence(number)}
            if label in seen.real:
                means = [cell_text(float(values.mean()), label in seen.shares) for values in (was, now)]
                text = f"{label}: from {means[0]} to {means[1]}, a change of {seen.span(label)}."
                found.findings.append(Finding(Level.NOTE, text, label))
        changes = versions.patch_notes(*self._designs)
        more = f"; and {len(changes) - _MOST_CHANGES_LISTED} more" * (len(changes) > _MOST_CHANGES_LISTED)
        listed = "; ".join(changes[:_MOST_CHANGES_LISTED]) or "none"
        found.findings.append(Finding(Level.FINE, f"The changes: {listed}{more}."))
        for name, form, labels in (
            ("Change in the share of games", "+.1%", seen.shares),
            ("Change in the mean", "+.2f", [label for label in seen.gaps if label not in seen.shares]),
        ):
            part = table.loc[labels]
            found.figures[name] = style.intervals(name, part["difference"], part["low"], part["high"], form)
            found.link(found.figures[name].data[0], labels)
        return found


def _table_of(seen: Differences) -> pd.DataFrame:
    rows = {
        label: (was.mean(), now.mean(), *seen.gaps[label][:3], seen.verdict(label))
        for label, (was, now) in seen.values.items()
    }
    table = pd.DataFrame.from_dict(
        rows, "index", columns=["before", "after", "difference", "low", "high", "verdict"]
    )
    table = table.rename_axis("measure")
    table.attrs["share_rows"] = seen.shares
    return table
