"""The smallest patch that meets a designer's targets."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import pandas as pd

from workbench.charts import style
from workbench.designs import edits
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit.errors import InputError
from workbench.simulation.batch import Job
from workbench.studies.core.measures import AnyMeasure, team_count
from workbench.studies.core.result import Finding, Level, StudyResult, basis_of, names_text, plural
from workbench.studies.core.runner import Runner
from workbench.studies.core.study import Field, Study
from workbench.studies.tuning import parameters
from workbench.studies.tuning.targets import Target, target_names, target_rows, targets_of, with_targets
from workbench.studies.tuning.tuner import Trial, Tuner

_GAMES = 8000
_FEWEST_GAMES = 200
_SECONDS_A_TRIAL = 0.6
_ALTERNATIVES = 2
_MOST_MISSES_NAMED = 5


class Tune(Study):
    title = "Tune"
    question = "What is the smallest change that meets my targets?"

    def __init__(
        self,
        snapshot: DesignSnapshot,
        games: int | None = None,
        targets: Mapping[AnyMeasure, Sequence[object]] | None = None,
        move: Mapping[str, parameters.Reach] | None = None,
    ) -> None:
        self._targets = targets_of(snapshot, targets or dict(snapshot.targets.items()))
        if not self._targets:
            raise InputError(
                "There is no target. Give one, such as wins_0 from 48% to 52%, or save some with the design."
            )
        self._snapshot, self._games = snapshot, games
        self._parameters = parameters.parameters_of(snapshot, move or parameters.usual_moves(snapshot))
        self._tuner: Tuner | None = None
        self._job: Job | None = None
        self._is_finished = False

    @classmethod
    def form(cls, history: DesignHistory) -> list[Field]:
        snapshot, fair = history.current, round(100 / max(team_count(history.current), 2))
        first = {"name": "wins_0", "low": f"{fair - 2}%", "high": f"{fair + 2}%"}
        wanted = [
            Field("name", "Measure", "menu", "rounds", [*target_names(snapshot).items()]),
            Field("low", "At least"),
            Field("high", "At most"),
        ]
        columns = {
            name
            for sheet in snapshot.schema.card_sheets
            for name, spec in snapshot.columns(sheet).items()
            if spec.kind == "int"
        }
        keys = [
            *((f"*.{name}", f"every card's {name}") for name in sorted(columns)),
            *parameters.suggestions(snapshot),
        ]
        moving = [
            Field("key", "Stat or setting", options=keys),
            Field("reach", "By, or from:to", default="1"),
        ]
        usual = [
            {"key": key, "reach": str(reach)} for key, reach in parameters.usual_moves(snapshot).items()
        ][:1]
        return [
            Field("targets", "Targets", "rows", target_rows(snapshot) or [first], parts=wanted),
            Field("move", "What may move", "rows", usual, parts=moving),
            Field("keep", "Keep these targets with the design", "switch", False),
        ]

    @classmethod
    def from_form(cls, history: DesignHistory, values: Mapping[str, Any], games: int | None) -> Self:
        targets = {row["name"]: (row["low"], row["high"]) for row in values["targets"]}
        move = {row["key"]: parameters.reach_in(row["reach"]) for row in values["move"] if row["key"]}
        study = cls(history.current, games, targets, move)
        if values["keep"]:
            history.edit(lambda snapshot: with_targets(snapshot, targets))
            study._snapshot = history.current
        return study

    def run(self, runner: Runner) -> None:
        seconds = _SECONDS_A_TRIAL / (2 if any(target.is_of_values for target in self._targets) else 1)
        games = self._games or max(_FEWEST_GAMES, runner.affordable(self._snapshot, _GAMES, seconds))
        runner.begin("Measuring the design as it is")
        self._job = runner.sample(self._snapshot).job
        self._tuner = tuner = Tuner(
            runner, self._snapshot, self._targets, self._parameters, games, by_the_clock=not self._games
        )
        tuner.confirm(())
        if not tuner.confirmed:
            self._search(tuner)
        self._is_finished = True

    def _search(self, tuner: Tuner) -> None:
        found, barred = tuner.solve(), set[str]()
        for _ in range(_ALTERNATIVES):
            # Look for an alternative: bar a third of the last patch's keys, or failing that, only its first key.
            keys = [key for key, _ in found.patch] if found else []
            for more in dict.fromkeys([frozenset(keys[::3]), frozenset(keys[:1])] if keys else []):
                if (found := tuner.solve(barred | more, passes=1)) is not None:
                    barred |= more
                    break
        if not tuner.confirmed and not (nearest := tuner.nearest()).is_fresh:
            tuner.confirm(nearest.patch)

    def study_result(self) -> StudyResult | None:
        if (tuner := self._tuner) is None or self._job is None:
            return None
        before = tuner.before
        shown = tuner.confirmed or [self._nearest(tuner)]
        best, is_met = shown[0], tuner.is_confirmed(shown[0])
        labels = [
            "Best patch" if is_met else "Nearest patch",
            *(f"Alternative {at}" for at in range(1, len(shown))),
        ]
        trials = {"Now": before} | {
            label: trial for label, trial in zip(labels, shown, strict=True) if trial.patch
        }
        deals = "on fresh deals" if best.is_fresh else "on the deals of the search"
        found = StudyResult(self.title, self._snapshot, basis_of(best.games, self._job, deals))
        found.data = {"met": is_met, "patch": dict(best.patch)}
        found.patches = {label: dict(trial.patch) for label, trial in trials.items() if trial.patch}
        for label, trial in trials.items():
            found.replays |= {
                reading.label + f", {label.lower()}" * (trial is not best): reading.evidence
                for reading in trial.readings
            }
        found.findings = [self._verdict(best, is_met), *self._remarks(best)]
        if best.patch and not tuner.miss(before):
            text = "The design as it is may meet the targets too, but that is not confirmed."
            found.findings.append(Finding(Level.NOTE, text))
        for number, (patch, error, evidence) in enumerate(tuner.crashes.values(), 1):
            found.replays[f"Crash {number}"] = evidence
            text = f"The rules crash with {names_text([f'{key} = {value}' for key, value in patch])}. {error.in_brief}"
            found.findings.append(Finding(Level.BROKEN, text, f"Crash {number}"))
        found.tables["Targets"] = _figures_table(trials)
        rows = [
            (label, key, edits.get(self._snapshot, key), value)
            for label, patch in found.patches.items()
            for key, value in patch.items()
        ]
        found.tables["Changes"] = pd.DataFrame(rows, columns=["patch", "key", "before", "after"]).set_index(
            "patch"
        )
        for target in self._targets:
            _plot(found, target, trials, best)
        return found

    def _nearest(self, tuner: Tuner) -> Trial:
        """In the end only fresh figures are shown, as the search favours those that were lucky."""
        if not self._is_finished:
            return tuner.nearest()
        fresh = [trial for trial in tuner.trials.values() if trial and trial.is_fresh]
        return min(fresh, key=lambda trial: (tuner.miss(trial), tuner.steps(trial)))

    def _verdict(self, best: Trial, is_met: bool) -> Finding:
        assert self._tuner is not None
        changes = names_text(
            [f"{key} {edits.get(self._snapshot, key)} → {value}" for key, value in best.patch], 5
        )
        steps = self._tuner.steps(best)
        if is_met and not best.patch:
            return Finding(Level.FINE, "The design already meets its targets, so there is nothing to change.")
        if is_met:
            return Finding(Level.NOTE, f"The targets are met in {plural(steps, 'step')}: {changes}.")
        if not self._tuner.miss(best):
            subject = f"The patch {changes}" if best.patch else "The design as it is"
            reason = (
                "its games cannot rule out a miss. Ask for more games, let more move, or widen the targets"
                if self._is_finished
                else "it has not had all its games on fresh deals"
            )
            return Finding(Level.WARNING, f"Not confirmed. {subject} may meet the targets, but {reason}.")
        nearest = f"The nearest is {changes}." if best.patch else "No change came nearer."
        if not self._is_finished:
            return Finding(Level.NOTE, f"No patch meets the targets so far. {nearest}")
        return Finding(
            Level.WARNING,
            f"No patch was found that meets the targets. {nearest} Let more move, or widen the targets.",
        )

    def _remarks(self, best: Trial) -> list[Finding]:
        remarks = []
        for target in self._targets:
            own = [reading for reading in best.readings if reading.target is target]
            missed = sorted(
                (each for each in own if not each.is_met),
                key=lambda each: -abs(target.miss(each.estimate.value)),
            )
            remarks += [Finding(Level.WARNING, str(each), each.label) for each in missed[:_MOST_MISSES_NAMED]]
            if len(missed) > _MOST_MISSES_NAMED:
                remarks.append(
                    Finding(Level.WARNING, f"{len(missed)} of the {len(own)} cards miss it in all.")
                )
            if not own:
                remarks.append(Finding(Level.WARNING, f"No game tells anything of {target.label.lower()}."))
            elif not missed:
                ends = [target.text(end(each.estimate.value for each in own)) for end in (min, max)]
                text = (
                    f"{target.label} is from {ends[0]} to {ends[1]}, and the target is {target.wanted}."
                    if own[0].card
                    else str(own[0])
                )
                unsure = [each for each in own if not each.is_inside]
                if unsure:
                    text += (
                        f" More games might put {names_text([each.card or 'it' for each in unsure])} outside."
                    )
                remarks.append(Finding(Level.NOTE if unsure else Level.FINE, text, own[0].label))
        return remarks


def _figures_table(trials: Mapping[str, Trial]) -> pd.DataFrame:
    readings = trials["Now"].readings
    columns = {
        label: {each.label: each.estimate.value for each in trial.readings} for label, trial in trials.items()
    }
    table = pd.DataFrame({"target": {each.label: each.target.wanted for each in readings}, **columns})
    table.attrs["share_rows"] = [each.label for each in readings if each.target.is_share]
    return table.rename_axis("measure")


def _plot(found: StudyResult, target: Target, trials: Mapping[str, Trial], best: Trial) -> None:
    """A row for each card, before and after; or for a measure of the whole game, a row for each patch."""
    figure, form = style.figure_of(target.label), ".1~%" if target.is_share else ",.2~f"
    rows: dict[str, None] = {}
    for at, (label, trial) in enumerate(trials.items()):
        own = sorted(
            (each for each in trial.readings if each.target is target), key=lambda each: -each.estimate.value
        )
        if own and (not own[0].card or at == 0 or trial is best):
            table = pd.DataFrame([each.estimate for each in own], [each.card or label for each in own])
            dots = style.dots(
                table["value"], table["low"], table["high"], form, style.ACCENT if at else style.GREY
            )
            dots.update(
                name=label, marker_symbol="circle" if at else "x-thin-open", showlegend=bool(own[0].card)
            )
            figure.add_trace(
                found.link(dots, [each.label + f", {label.lower()}" * (trial is not best) for each in own])
            )
            rows |= dict.fromkeys(table.index)
    for end in (end for end in target.band if end is not None):
        figure.add_vline(end, line={"color": style.ALARM, "dash": "dash"})
    figure.update_layout(height=max(200, 130 + (26 if len(rows) < 20 else 17) * len(rows)))
    figure.update_xaxes(tickformat=form, title=f"The target is {target.wanted}")
    found.figures[target.label] = figure.update_yaxes(range=[len(rows) - 0.5, -0.5], type="category", dtick=1)
