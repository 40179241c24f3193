"""Best play of a small game: each seat's value, a strategy table, and what good play never uses."""

from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any, Self

import numpy as np
import pandas as pd

from workbench.bots import available_bots
from workbench.bots.solved import agents
from workbench.charts import style
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.referee import DRAW, UNFINISHED, teams_of
from workbench.kit.errors import InputError
from workbench.solving.preparing import solved_design
from workbench.solving.solver import Solution
from workbench.solving.usage import Usage, usage_by
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.gains import Unit
from workbench.studies.core.result import Finding, Level, StudyResult, names_text, plural
from workbench.studies.core.runner import Runner
from workbench.studies.core.study import Study
from workbench.studies.secrets.situations import Situation, Situations

_NEVER = 0.003
"""CFR leaves a trace of every move. One that is chosen less often than this, when it could be, is not used."""
_NEGLIGIBLE, _MIXED = 0.01, 0.9
_MIXES_NAMED, _MOST_NAMED = 3, 12
_GAME = "A game of best play"


class Solve(Study):
    title = "Solve"
    question = "What is best play, and who wins with it? For small games."
    uses_bots = False

    def __init__(self, snapshot: DesignSnapshot, exploitability: float | None = None) -> None:
        if exploitability is not None and not (isinstance(exploitability, Real) and exploitability > 0):
            raise InputError(f"exploitability is {exploitability!r}. Use a number above 0, or leave it out.")
        self._snapshot, self._target, self._unit = snapshot, exploitability, Unit(snapshot)
        self._solution: Solution | None = None
        self._situations: list[Situation] = []
        self._labels: dict[int, str] = {}

    @classmethod
    def from_form(cls, history: DesignHistory, values: Mapping[str, Any], games: int | None) -> Self:
        return cls(history.current)

    def run(self, runner: Runner) -> None:
        snapshot = self._snapshot
        with runner.side_work() as work:
            solution = solved_design(snapshot, work, self._target)
            self._bot = agents.named(snapshot, available_bots(snapshot))
            self._solution = solution
            work.report("Putting the strategy into words")
            situations = Situations(snapshot, solution, self._bot, runner.cancelled)
            self._labels, self._situations = situations.move_labels(), situations.commonest()

    def study_result(self) -> StudyResult | None:
        if (solution := self._solution) is None:
            return None
        snapshot, tree, iterations = self._snapshot, solution.tree, solution.curve[-1][0]
        basis = (
            f"All {plural(len(tree.chances), 'way')} that it can go, with {plural(len(tree.keys), 'situation')} "
            f"to decide, and {plural(iterations, 'iteration')} of discounted CFR."
        )
        found = StudyResult(self.title, snapshot, basis)
        found.replays = {_GAME: Evidence(snapshot, 0, (self._bot,) * snapshot.seats)}
        found.replays |= {each.text: each.evidence for each in self._situations}
        chances = solution.ending_chances
        shares = {
            result: float(chances[tree.results == result].sum())
            for result in range(UNFINISHED, snapshot.seats)
        }
        if self._situations:
            rows = {each.text: (play_text(each.play), each.frequency) for each in self._situations}
            found.tables["Strategy"] = _table(rows, "situation", ["best_play", "arises"], ["arises"])
            found.tables["Strategy"].attrs["is_prose"] = True
        teams, figures = len(teams_of(snapshot)), solution.figures
        seats = {
            name: (figures.values[seat], shares[seat % teams], figures.gains[seat])
            for seat, name in enumerate(snapshot.seat_names)
        }
        found.tables["Seats"] = _table(seats, "seat", ["value", "wins", "could_gain"], ["wins"])
        found.findings = [
            Finding(Level.NOTE, self._verdict(solution, shares), _GAME),
            self._guarantee(solution),
            *self._unused(found, solution),
            *self._mixes(),
        ]
        self._chart(found, solution)
        found.data = {
            "values": list(figures.values),
            "exploitability": figures.exploitability,
            "information_states": len(tree.keys),
            "endings": len(tree.chances),
            "iterations": iterations,
            "wins": [shares[seat % teams] for seat in range(snapshot.seats)],
            "is_guaranteed": not self._doubt(solution),
            "engine": tree.engine,
        }
        return found

    def _verdict(self, solution: Solution, shares: dict[int, float]) -> str:
        teams, names = teams_of(self._snapshot), self._snapshot.seat_names
        opening = "In this solution" if self._doubt(solution) else "With best play"
        if not self._unit.is_points:
            pairs = zip(names, solution.figures.values, strict=True)
            values = [f"{self._unit.text(value)} to {name}" for name, value in pairs]
            return f"{opening}, it is worth {names_text(values, _MOST_NAMED)}."
        parts = [f"{name} wins {shares[team]:.1%}" for team, name in enumerate(teams)]
        others = {"are drawn": shares[DRAW] * (len(teams) > 1), "never end": shares[UNFINISHED]}
        parts += [f"{share:.1%} {outcome}" for outcome, share in others.items() if share > _NEVER]
        return f"{opening}, {names_text(parts, _MOST_NAMED)}."

    def _doubt(self, solution: Solution) -> str:
        """Why its values need not be those of all good play, if they need not."""
        seats, payoffs = self._snapshot.seats, solution.tree.payoffs
        if seats > 2:
            return "With more than two seats"
        is_constant_sum = np.ptp(payoffs.sum(axis=1)) <= 1e-9 * np.abs(payoffs).max()
        return "" if seats == 1 or is_constant_sum else "As one seat's gain is not always the other's loss"

    def _guarantee(self, solution: Solution) -> Finding:
        gains, doubt = solution.figures.gains, self._doubt(solution)
        is_close = solution.figures.exploitability <= 10 * solution.target
        most = f"{self._unit.of(max(gains)):.2g} {self._unit.words}"
        text = f"No seat alone could gain more than {most} by playing otherwise."
        if not is_close:
            text = f"It is not fully solved: a seat could still gain {most} by playing otherwise."
        if doubt:
            text += (
                f" {doubt}, that is all that is guaranteed. Other stable ways to play may give other values, "
                "and seats that work together may do better."
            )
        return Finding(Level.WARNING if not is_close else Level.NOTE if doubt else Level.FINE, text)

    def _unused(self, found: StudyResult, solution: Solution) -> Iterator[Finding]:
        tree, texts = solution.tree, sorted(set(self._labels.values()))
        numbers = {code: texts.index(text) for code, text in self._labels.items()}
        codes, places = np.unique(tree.labels, return_inverse=True)
        groups = np.array([numbers.get(int(code), -1) for code in codes])[places]
        moves = {texts[group]: usage for group, usage in usage_by(solution, groups).items()}
        names = [card.name for card in self._snapshot.cards]
        cards = {names[index]: usage for index, usage in usage_by(solution, tree.cards).items()}
        for kind, usages in (("move", moves), ("card", cards)):
            if not usages:
                continue
            rows = {name: (usage.offered, _share_chosen(usage)) for name, usage in usages.items()}
            found.tables[f"{kind.capitalize()}s"] = _table(
                rows, kind, ["offered_a_game", "chosen"], ["chosen"]
            )
            unused = [
                name for name, usage in usages.items() if usage.chosen <= _NEVER * min(usage.offered, 1)
            ]
            if unused:
                which = f"this {kind}" if len(unused) == 1 else f"these {kind}s"
                text = f"This solution never chooses {which}: {names_text(unused, _MOST_NAMED)}."
                offering = (
                    each.text
                    for each in self._situations
                    if any(unused[0] in label for label, _ in each.play)
                )
                yield Finding(Level.WARNING, text, next(offering, ""))
            else:
                yield Finding(Level.FINE, f"Good play has a use for every {kind} that can be chosen.")

    def _mixes(self) -> Iterator[Finding]:
        mixed = [each for each in self._situations if each.play[0][1] < _MIXED]
        for each in sorted(mixed, key=lambda each: -round(each.frequency, 6))[:_MIXES_NAMED]:
            yield Finding(Level.NOTE, f"{each.text}: {play_text(each.play)}.", each.text)

    def _chart(self, found: StudyResult, solution: Solution) -> None:
        title = "What a seat could still gain"
        iterations, gains = zip(*solution.curve, strict=True)
        figure = style.figure_of(title)
        shown = [max(self._unit.of(gain), 1e-9) for gain in gains]
        figure.add_scatter(x=iterations, y=shown, mode="lines+markers", line={"color": style.ACCENT}, name="")
        found.link(figure.data[0], [_GAME] * len(shown))
        figure.update_xaxes(type="log", title="Iterations", dtick=1)
        found.figures[title] = figure.update_yaxes(type="log", title=style.label(self._unit.heading), dtick=1)


def play_text(play: list[tuple[str, float]]) -> str:
    """As in “Bet” 1 time in 4, otherwise “Check”. The likeliest move is first in `play`."""
    (usual, _), *others = [pair for pair in play if pair[1] >= _NEGLIGIBLE] or play[:1]
    if not others:
        return f"always “{usual}”"
    if len(others) == 1:
        return f"“{others[0][0]}” {_how_often(others[0][1])}, otherwise “{usual}”"
    return ", ".join(f"“{label}” {share:.0%}" for label, share in [play[0], *others])


def _how_often(share: float) -> str:
    times = round(1 / share)
    return f"1 time in {times}" if abs(share * times - 1) < 0.06 else f"{share:.0%} of the time"


def _share_chosen(usage: Usage) -> float:
    return usage.chosen / usage.offered if usage.offered > 1e-6 else np.nan


def _table(rows: Mapping[str, Any], name: str, columns: list[str], shares: list[str]) -> pd.DataFrame:
    table = pd.DataFrame.from_dict(dict(rows), "index", columns=columns).rename_axis(name)
    table.attrs["shares"] = shares
    return table
