"""A measure at each value of one or two stats or settings."""

import math
import re
from collections.abc import Iterable, Mapping
from itertools import islice, product
from typing import Any, Self

import pandas as pd

from workbench import stats
from workbench.charts import style
from workbench.designs import edits
from workbench.designs.errors import RuleError
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import legality
from workbench.kit.declarations import Value
from workbench.kit.errors import InputError
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.measures import AnyMeasure, measure_of, measures_of, team_count
from workbench.studies.core.result import Finding, Level, StudyResult, basis_of, names_text
from workbench.studies.core.runner import Runner, in_steps
from workbench.studies.core.sample import Sample
from workbench.studies.core.study import Field, Study
from workbench.studies.tuning import parameters
from workbench.studies.tuning.targets import targets_of

_MOST_POINTS = 900
_MOST_TICKS = 12
_GAMES = 4000
_FEWEST_GAMES = 50
_SECONDS = 30
_NUMBER = r"\s*([+-]?\d{1,9}(?:\.\d{1,9})?)\s*"

Point = tuple[Value, ...]


def values_in(text: str) -> list[Value]:
    """`1:6` has both its ends, `10:30:5` a step, and `a,b,c` lists them."""
    if ":" not in text:
        return [part.strip() for part in text.split(",")]
    found = re.fullmatch(f"{_NUMBER}:{_NUMBER}(?::{_NUMBER})?", text)
    first, last, step = (float(part or 1) for part in found.groups()) if found else (0, 0, 0)
    if step <= 0 or last < first:
        raise InputError(
            f"{text!r} is no range. Write 1:6, or 10:30:5 for steps of 5, or a list such as 1,2,4."
        )
    steps = min(int((last - first) / step + 1e-9), _MOST_POINTS)
    return [f"{first + at * step:.10g}" for at in range(steps + 1)]


class Sweep(Study):
    title = "Sweep"
    question = "What happens across a range?"

    def __init__(
        self,
        snapshot: DesignSnapshot,
        games: int | None,
        vary: Mapping[str, Iterable[Value]],
        measure: AnyMeasure,
    ) -> None:
        if not isinstance(vary, Mapping) or len(vary) not in (1, 2):
            raise InputError('Vary one or two stats or settings, as in {"round_limit": range(10, 20)}.')
        self._snapshot, self._games, self._measure = snapshot, games, measure_of(snapshot, measure)
        self._axes = {key: _values_of(snapshot, key, given) for key, given in vary.items()}
        if math.prod(map(len, self._axes.values())) > _MOST_POINTS:
            raise InputError(f"A sweep has at most {_MOST_POINTS} points. Use fewer values, or larger steps.")
        self._designs: dict[Point, DesignSnapshot] = {}
        self._illegal: dict[Point, str] = {}
        for point in product(*self._axes.values()):
            design = edits.change(snapshot, dict(zip(self._axes, point, strict=True)))
            if problems := legality.problems_of(design):
                self._illegal[point] = problems[0][1]
            elif re.fullmatch(
                r"(wins|payoff)_\d+", self._measure.name
            ) and self._measure.name not in measures_of(design):
                self._illegal[point] = "That seat is not in the game."
            else:
                self._designs[point] = design
        if not self._designs:
            raise InputError(f"Every point of the sweep is illegal. {next(iter(self._illegal.values()))}")
        self._samples: dict[Point, Sample] = {}
        self._crashes: dict[Point, tuple[RuleError, Evidence]] = {}

    @classmethod
    def form(cls, history: DesignHistory) -> list[Field]:
        keys = parameters.suggestions(history.current)
        parts = [Field("key", "Stat or setting", options=keys), Field("values", "Values", default="1:6")]
        measures = [(name, each.label) for name, each in measures_of(history.current).items()]
        now = int(edits.get(history.current, keys[0][0]))
        first = {"key": keys[0][0], "values": f"{now}:{now + 5}"}
        return [
            Field("vary", "Vary", "rows", [first], parts=parts, most=2),
            Field("measure", "Measure", "menu", "wins_0", measures),
        ]

    @classmethod
    def from_form(cls, history: DesignHistory, values: Mapping[str, Any], games: int | None) -> Self:
        vary = {row["key"]: values_in(row["values"]) for row in values["vary"] if row["key"]}
        return cls(history.current, games, vary, values["measure"])

    def run(self, runner: Runner) -> None:
        middle = list(self._designs.values())[len(self._designs) // 2]
        games = self._games or max(
            _FEWEST_GAMES, runner.affordable(middle, _GAMES, _SECONDS / len(self._designs))
        )
        runner.begin("Playing each point", games * len(self._designs))
        self._samples = {
            point: runner.sample(design, [self._measure]) for point, design in self._designs.items()
        }
        for step in in_steps(games, 500):
            for point, sample in list(self._samples.items()):
                try:
                    runner.fill(sample, step)
                except RuleError as error:
                    del self._samples[point]
                    if not self._samples:
                        raise
                    self._crashes[point] = (error, runner.crash(self._designs[point], error))

    def study_result(self) -> StudyResult | None:
        samples, measure = (
            {point: sample for point, sample in self._samples.items() if len(sample)},
            self._measure,
        )
        if not samples:
            return None
        job = next(iter(samples.values())).job
        basis = basis_of(min(map(len, samples.values())), job, "a point on the same deals")
        found = StudyResult(self.title, self._snapshot, basis)
        estimates = {point: sample.estimate(measure.name) for point, sample in samples.items()}
        found.replays = {
            self._label(point): sample.typical(measure.name) for point, sample in samples.items()
        }
        rows = {self._label(point): (*point, *estimate) for point, estimate in estimates.items()}
        table = pd.DataFrame.from_dict(rows, "index", columns=[*self._axes, "value", "low", "high"])
        table.attrs["shares"] = ["value", "low", "high"] * measure.is_share
        found.tables["Sweep"] = table.rename_axis("point")
        found.findings = self._findings(samples, estimates)
        if self._crashes:
            labels, (error, evidence) = [*map(self._label, self._crashes)], next(iter(self._crashes.values()))
            found.replays["Crash"] = evidence
            text = f"The rules crash at {names_text([f'({label})' for label in labels])}. {error.in_brief}"
            found.findings.append(Finding(Level.BROKEN, text, "Crash"))
        (key, values), *others = self._axes.items()
        if others:
            grid = [[(row, column) for column in others[0][1]] for row in values]
            cells = [[estimates.get(point, stats.UNKNOWN).value for point in row] for row in grid]
            frame = pd.DataFrame(cells, pd.Index(values, name=key), pd.Index(others[0][1], name=others[0][0]))
            figure = style.heat(measure.label, frame, ".0%" if measure.is_share else ".3~r", self._fair())
            found.link(
                figure.data[0], [[self._label(point) * (point in samples) for point in row] for row in grid]
            )
        else:
            figure = style.figure_of(measure.label, height=340).update_xaxes(title=style.label(key))
            x = [value if type(value) in (int, float) else style.label(value) for (value,) in estimates]
            line = style.add_band(
                figure, measure.label, x, list(estimates.values()), style.ACCENT, measure.form
            )
            if len(x) <= _MOST_TICKS:
                figure.update_xaxes(tickvals=x)
            found.link(line, [*map(self._label, estimates)])
        found.figures[measure.label] = figure
        return found

    def _findings(
        self, samples: Mapping[Point, Sample], estimates: Mapping[Point, stats.Estimate]
    ) -> list[Finding]:
        measure, ordered = self._measure, sorted(estimates, key=lambda point: estimates[point].value)
        low, high = ordered[0], ordered[-1]
        gap = stats.paired(samples[high][measure.name], samples[low][measure.name])
        gap = gap.widened(
            min(len(samples[high]), len(samples[low])), samples[high].summary.luck(measure.name)
        )
        if high == low:
            text = f"{measure.label}: {measure.text(estimates[low].value)} at {self._label(low)}."
            findings = [Finding(Level.NOTE, text, self._label(low))]
        elif gap.p * math.comb(len(ordered), 2) > stats.ALPHA:  # corrected for testing the widest pair
            span = " to ".join(measure.text(estimates[point].value) for point in (low, high))
            findings = [
                Finding(
                    Level.NOTE,
                    f"{measure.label}: too close to tell. It goes from {span}, as luck alone might.",
                )
            ]
        else:
            ends = [
                f"{measure.text(estimates[point].value)} at {self._label(point)}" for point in (low, high)
            ]
            findings = [
                Finding(Level.NOTE, f"{measure.label} goes from {ends[0]} to {ends[1]}.", self._label(high))
            ]
            if (fair := self._fair()) is not None:
                best = min(ordered, key=lambda point: abs(estimates[point].value - fair))
                text = f"The nearest to an even share is {measure.text(estimates[best].value)}, at {self._label(best)}."
                findings.append(Finding(Level.NOTE, text, self._label(best)))
        if band := self._snapshot.targets.get(measure.name):
            (target,) = targets_of(self._snapshot, {measure.name: band})
            met = [
                f"({self._label(point)})"
                for point, estimate in estimates.items()
                if not target.miss(estimate.value)
            ]
            findings.append(
                Finding(
                    Level.NOTE, f"The target of {target.wanted} is met at {names_text(met) or 'no point'}."
                )
            )
        if self._illegal:
            point, problem = next(iter(self._illegal.items()))
            findings.append(
                Finding(
                    Level.NOTE,
                    f"Illegal points left out: {len(self._illegal)}. At {self._label(point)}: {problem}",
                )
            )
        return findings

    def _fair(self) -> float | None:
        teams, *others = {team_count(design) for design in self._designs.values()}
        return (
            1 / teams if re.fullmatch(r"wins_\d+", self._measure.name) and teams > 1 and not others else None
        )

    def _label(self, point: Point) -> str:
        return ", ".join(f"{key} = {value}" for key, value in zip(self._axes, point, strict=True))


def _values_of(snapshot: DesignSnapshot, key: str, given: Iterable[Value]) -> list[Value]:
    """The given values, converted to the type that the design stores, without duplicates."""
    if not isinstance(given, Iterable):
        raise InputError(f"The values of {key} are {given!r}. Give a list or a range.")
    raw = list(islice(values_in(given) if isinstance(given, str) else given, _MOST_POINTS + 1))
    if not raw:
        raise InputError(f"There are no values of {key}. Give at least one.")
    return [*dict.fromkeys(edits.get(edits.change(snapshot, {key: value}), key) for value in raw)]
