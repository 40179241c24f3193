"""A search for broken play."""

import math
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd

from workbench.analysis.simulation import whole_number
from workbench.designs.blueprint import Blueprint
from workbench.designs.draft import Draft
from workbench.drawing import charts
from workbench.engine import referee
from workbench.engine.batch import Job
from workbench.engine.probes import PATIENCE
from workbench.studies.breeding import Breeder, Goal
from workbench.studies.conclusions import Conclusions, Finding, Level, basis_of, plural
from workbench.studies.lab import Lab
from workbench.studies.measures import AnyMeasure, events_of, measure_of, measures_of, team_count
from workbench.studies.study import Field, Study

_GAMES = 6400
_FEWEST_GAMES = 200
_SECONDS = 20
_MOST_BLOWS = 2
_FAR_BEYOND = 2
_SHORTEST, _LONGEST, _LOCK_UP, _ENDLESS = "Shortest game", "Longest game", "Lock-up", "Longest round"


class Hunt(Study):
    title = "Hunt"
    question = "How could players break it?"

    def __init__(
        self,
        blueprint: Blueprint,
        games: int | None = None,
        measure: AnyMeasure | None = None,
        least: bool = False,
        seat: int | None = None,
    ) -> None:
        self._blueprint, self._games = blueprint, games
        self._seat = None if seat is None else whole_number("seat", seat, 0, blueprint.seats - 1)
        if measure is None:
            goals = _usual_goals(blueprint, self._seat)
        else:
            wanted = measure_of(blueprint, measure).for_seat(self._seat)
            goals = [Goal(wanted.label, wanted, -1 if least else 1)]
        self._job: Job | None = None
        self._breeders = [Breeder(blueprint, goal, self._seat) for goal in goals]

    @classmethod
    def form(cls, draft: Draft) -> list[Field]:
        measures = [(name, each.label) for name, each in measures_of(draft.current).items()]
        seats = [
            (str(seat), f"{name}, against ordinary bots")
            for seat, name in enumerate(draft.current.seat_names)
        ]
        return [
            Field("measure", "Look for", "menu", "", [("", "Every kind of broken play"), *measures]),
            Field("least", "The least, not the most", "switch", False),
            Field("seat", "Who hunts", "menu", "", [("", "All seats together"), *seats]),
        ]

    @classmethod
    def from_form(cls, draft: Draft, values: Mapping[str, Any], games: int | None) -> Self:
        seat = int(values["seat"]) if values["seat"] else None
        return cls(draft.current, games, values["measure"] or None, values["least"], seat)

    def run(self, lab: Lab) -> None:
        seconds = _SECONDS / max(2, len(self._breeders))
        games = self._games or max(_FEWEST_GAMES, lab.affordable(self._blueprint, _GAMES, seconds))
        self._job = lab.sample(self._blueprint, rotate=False).job
        for done, breeder in enumerate(self._breeders):
            lab.begin(f"Hunting: {breeder.goal.label}", games * (len(self._breeders) - done))
            # Steered games can be many times longer than the usual ones that were timed.
            breeder.breed(lab, games, math.inf if self._games else 1.5 * seconds)

    def conclusions(self) -> Conclusions | None:
        breeders = [breeder for breeder in self._breeders if breeder.played or breeder.crashes]
        if not breeders or self._job is None:
            return None
        who = "all seats" if self._seat is None else self._blueprint.seat_names[self._seat]
        basis = basis_of(sum(breeder.played for breeder in breeders), self._job, f"with {who} steered")
        found, rows = Conclusions(self.title, self._blueprint, basis), {}
        for breeder in (breeder for breeder in breeders if breeder.records):
            label, best, usual = (
                breeder.goal.label,
                breeder.records[-1][1],
                np.concatenate([[], *breeder.usual]),
            )
            found.replays[label] = best.evidence
            ordinary = (usual.mean(), breeder.usual_best.value) if breeder.usual_best else (np.nan, np.nan)
            rows[label] = (best.value, *ordinary, breeder.played)
            found.findings.append(self._finding(breeder, len(usual)))
            if len(breeder.records) > 1:
                _chart(found, breeder)
        crashes = {place: crash for breeder in breeders for place, crash in breeder.crashes.items()}
        for number, (error, evidence) in enumerate(crashes.values(), 1):
            found.replays[f"Crash {number}"] = evidence
            found.findings.append(
                Finding(Level.BROKEN, f"The rules crash. {error.in_brief}", f"Crash {number}")
            )
        if not crashes:
            found.findings.append(Finding(Level.FINE, "No game crashed."))
        found.findings.sort(key=lambda finding: -finding.level)
        columns = ["record", "usual_mean", "usual_record", "games"]
        found.tables["Records"] = pd.DataFrame.from_dict(rows, "index", columns=columns).rename_axis("goal")
        found.data = {"records": {label: row[0] for label, row in rows.items()}, "crashes": len(crashes)}
        return found

    def _finding(self, breeder: Breeder, usual_games: int) -> Finding:
        goal, best, usual = breeder.goal, breeder.records[-1][1], breeder.usual_best
        label, limit = goal.label, self._blueprint.settings["round_limit"]
        beside = (
            f" Left alone for {plural(usual_games, 'game')}, the bots reached {usual.value:,.6g}."
            if usual
            else ""
        )
        if label == _LOCK_UP:
            if not best.is_unfinished:
                return Finding(
                    Level.FINE, "No position was found from which the bots cannot finish the game."
                )
            start = (goal.last_round or 0) + 1
            text = f"The game can lock up: left to themselves from round {start}, the bots did not end it by round {limit}."
            return Finding(Level.WARNING, text, label)
        if label == _ENDLESS:
            if best.value >= referee.MOVES_PER_ROUND:
                return Finding(
                    Level.BROKEN,
                    f"A round can get stuck: the bots could not end it in {best.value:,.0f} moves.",
                    label,
                )
            if best.value >= PATIENCE:
                return Finding(
                    Level.WARNING,
                    "A player can keep one round going for ever, with "
                    "moves that repeat. That is harmless if they only undo each other.",
                    label,
                )
            return Finding(Level.FINE, f"The longest round found has {plural(best.value, 'move')}.", label)
        if label == _LONGEST and best.is_unfinished:
            return Finding(
                Level.NOTE, f"Players can drag a game out to the limit of {limit} rounds.{beside}", label
            )
        low, high = sorted([abs(best.value), abs(usual.value if usual else best.value)])
        level = Level.WARNING if high >= _FAR_BEYOND * low > 0 else Level.NOTE if high > low else Level.FINE
        record = plural(best.value, "round") if label in (_SHORTEST, _LONGEST) else f"{best.value:,.6g}"
        return Finding(level, f"{label}: {record}.{beside}", label)


def _usual_goals(blueprint: Blueprint, seat: int | None) -> list[Goal]:
    measures, events = measures_of(blueprint), [event for event in events_of(blueprint) if event.total]
    blows = [
        measures[f"{each.name}_{each.total}_max"]
        for each in [each for each in events if each.effect == "harm"] or events
    ]
    rounds, half = measures["rounds"], max(1, int(blueprint.settings["round_limit"]) // 2)
    return [
        *(Goal(blow.label, blow.for_seat(seat)) for blow in blows[:_MOST_BLOWS]),
        Goal(
            _SHORTEST,
            rounds,
            -1,
            lambda batch: (
                batch.winners >= 0 if seat is None else batch.winners == seat % team_count(blueprint)
            ),
        ),
        Goal(_LONGEST, rounds),
        Goal(_LOCK_UP, rounds, last_round=half),
        Goal(_ENDLESS, measures["longest_round"]),
    ]


def _chart(found: Conclusions, breeder: Breeder) -> None:
    label, (games, lines) = breeder.goal.label, zip(*breeder.records, strict=True)
    keyed = {f"{label}: {line.value:,.6g}": line.evidence for line in lines}
    figure = charts.figure_of(label, height=260).update_xaxes(
        title="Games tried", range=[0, breeder.played * 1.03]
    )
    figure.add_scatter(
        x=games,
        y=[line.value for line in lines],
        mode="lines+markers",
        line={"color": charts.ACCENT, "shape": "hv"},
        marker_size=9,
        hovertemplate="%{y}, after %{x} games<extra></extra>",
    )
    found.link(figure.data[0], [f"{label}: {line.value:,.6g}" for line in lines])
    found.replays |= keyed
    found.figures[label] = figure
