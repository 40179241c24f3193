"""How the seat advantage, the length and each card's value change from beginner to expert."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

import pandas as pd

from workbench import stats
from workbench.bots.learned.agents import ADAPTED, LEVELS
from workbench.charts import style
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.stats import Contrast, Estimate
from workbench.studies.cards.values import CardValues, can_be_blanked
from workbench.studies.core.measures import outcomes_of, team_count
from workbench.studies.core.result import Finding, Level, StudyResult, names_text, plural
from workbench.studies.core.runner import Runner
from workbench.studies.core.study import Field, Study
from workbench.studies.pacing import ladder

_PLAYERS = {"Beginner": "random", "Novice": LEVELS[0], "Club player": LEVELS[1], "Expert": ADAPTED}
_GAMES, _FEWEST_GAMES = 4000, 100
_SECONDS, _SECONDS_FOR_CARDS = 2.0, 8.0
"""For each level."""
_MOST_CARDS_CHARTED = 8
_MOST_CARDS_NAMED = 3


class SkillCurve(Study):
    title = "Skill"
    question = "What changes as players get better?"

    def __init__(self, snapshot: DesignSnapshot, games: int | None = None, cards: bool = True) -> None:
        self._snapshot, self._games = snapshot, games
        self._cards = can_be_blanked(snapshot) if cards else []
        self._is_solo = team_count(snapshot) == 1
        self._levels: dict[str, CardValues] = {}
        self._strengths: dict[str, Estimate] = {}

    @classmethod
    def form(cls, history: DesignHistory) -> list[Field]:
        return [Field("cards", "Value each card", "switch", True)]

    @classmethod
    def from_form(cls, history: DesignHistory, values: Mapping[str, Any], games: int | None) -> Self:
        return cls(history.current, games, values["cards"])

    def run(self, runner: Runner) -> None:
        snapshot, groups = self._snapshot, [(name,) for name in self._cards]
        runner.bots = ADAPTED
        runner.prepare([snapshot])
        games = self._games or max(_FEWEST_GAMES, runner.affordable(snapshot, _GAMES, _SECONDS))
        seconds = _SECONDS_FOR_CARDS / max(len(groups), 1)
        a_card = self._games or max(_FEWEST_GAMES, runner.affordable(snapshot, games, seconds))
        runner.begin("Playing at each level", len(_PLAYERS) * (2 * games + a_card * len(groups)))
        expert = runner.seated(snapshot)[0]
        for level, name in _PLAYERS.items():
            real = runner.fill(runner.sample(snapshot, bots=name, count_events=True), games)
            if name == ADAPTED:
                self._strengths[level] = Estimate(*[1 / team_count(snapshot)] * 3)
            elif not self._is_solo:
                duel = ladder.duel(runner, snapshot, real.job.bots[0], expert)
                self._strengths[level] = ladder.result_of(runner.fill(duel, games))
            self._levels[level] = CardValues(real, groups)
        for level, values in self._levels.items():
            runner.begin(f"{level}: playing without each card")
            values.fill(runner, a_card)

    def study_result(self) -> StudyResult | None:
        if len(self._levels) < 2:
            return None
        bots = ", ".join(f"{level}: {each.real.job.bots[0].name}" for level, each in self._levels.items())
        games = plural(min(len(each.real) for each in self._levels.values()), "game")
        found = StudyResult(self.title, self._snapshot, f"{games} at each level, against its equals. {bots}.")
        rows: dict[str, list[Estimate]] = {}
        shares, findings = ["Share against the expert"], []
        for measure in outcomes_of(self._snapshot):
            rows[measure.label] = points = [
                each.real.estimate(measure.name) for each in self._levels.values()
            ]
            shares += [measure.label] * measure.is_share
            found.replays |= {
                f"{measure.label}, {level}": each.real.typical(measure.name)
                for level, each in self._levels.items()
            }
            found.replays[measure.label] = found.replays[f"{measure.label}, {[*self._levels][-1]}"]
            first, last = (
                f"{measure.text(value)} ({measure.text(low)} to {measure.text(high)})"
                for value, low, high in (points[0], points[-1])
            )
            if _differ(points[0], points[-1]):
                way = "rises" if points[-1].value > points[0].value else "falls"
                text = f"{measure.label} {way} with skill, from {first} among beginners to {last} among {self._top}."
                findings.append(Finding(Level.NOTE, text, measure.label))
        if not self._is_solo:
            rows[shares[0]] = [self._strengths[level] for level in self._levels]
        table = pd.DataFrame(
            {label: [point.value for point in row] for label, row in rows.items()}, list(self._levels)
        )
        found.tables["Skill curve"] = table.T.rename_axis("measure")
        found.tables["Skill curve"].attrs["share_rows"] = shares
        labels = [measure.label for measure in outcomes_of(self._snapshot)]
        self._chart(
            found, "Wins", {label: rows[label] for label in labels[: team_count(self._snapshot)]}, ".0%"
        )
        for label in labels[-1 - self._is_solo :]:
            self._chart(found, label, {label: rows[label]}, ".2f")
        same = Finding(
            Level.FINE, f"Neither who wins nor the length clearly differs between beginners and {self._top}."
        )
        found.findings = [*(findings or [same]), *self._card_findings(found)]
        found.data["levels"] = {
            level: {"bot": each.real.job.bots[0].name}
            | {label: row[at]._asdict() for label, row in rows.items()}
            for at, (level, each) in enumerate(self._levels.items())
        }
        return found

    @property
    def _top(self) -> str:
        return f"{[*self._levels][-1].lower()}s"

    def _card_findings(self, found: StudyResult) -> Iterator[Finding]:
        levels = self._levels
        worths = {
            name: [each.value((name,)) for each in levels.values()]
            for name in self._cards
            if all(len(each.blanked[name,]) for each in levels.values())
            and any(each.is_in_play((name,)) for each in levels.values())
        }
        if not worths:
            return
        names = sorted(worths, key=lambda name: -abs(worths[name][-1].value - worths[name][0].value))
        for name in names:
            found.replays |= {f"{name}, {level}": each.evidence((name,)) for level, each in levels.items()}
            found.replays.setdefault(name, found.replays[f"{name}, {[*levels][-1]}"])
        changes = {name: _change(worths[name][0], worths[name][-1]) for name in names}
        real = stats.holm([stats.p_of(change / error) for change, error in changes.values()])
        table = pd.DataFrame([[each.value for each in worths[name]] for name in names], names, list(levels))
        table["change"] = [change for change, _ in changes.values()]
        table["low"], table["high"] = (
            [change + side * stats.Z * error for change, error in changes.values()] for side in (-1, 1)
        )
        found.tables["Card values, in win-rate points"] = table.rename_axis("card")
        charted = {name: worths[name] for name in names[:_MOST_CARDS_CHARTED]}
        self._chart(found, "The cards whose value changes most", charted, ".1f")
        moved = [name for name, is_real in zip(names, real, strict=True) if is_real]
        for name in moved[:_MOST_CARDS_NAMED]:
            first, *_, last = worths[name]
            text = f"{name} is worth {first.value:z.1f} win-rate points to beginners, and {last.value:z.1f} to {self._top}."
            yield Finding(Level.NOTE, text, name)
        if others := moved[_MOST_CARDS_NAMED:]:
            yield Finding(Level.NOTE, f"Skill also changes the value of {names_text(others)}.")
        elif not moved:
            yield Finding(Level.FINE, "No card's value clearly changes with skill.")

    def _chart(self, found: StudyResult, title: str, lines: Mapping[str, Sequence[Any]], form: str) -> None:
        figure = style.figure_of(title, height=340)
        for at, (label, points) in enumerate(lines.items()):
            colour = style.LINES[at % len(style.LINES)]
            line = style.add_band(figure, label, list(self._levels), points, colour, form)
            line.marker.symbol = at % 5
            found.link(line, [f"{label}, {level}" for level in self._levels])
        found.figures[title] = figure.update_xaxes(type="category")


def _differ(one: Estimate, other: Estimate) -> bool:
    return one.low > other.high or other.low > one.high


def _change(first: Contrast, last: Contrast) -> tuple[float, float]:
    """With its standard error."""
    return last.value - first.value, (first.error**2 + last.error**2) ** 0.5
