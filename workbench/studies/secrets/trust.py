"""How much a bot can be exploited: by a bot that trains against it, and exactly where the game is small."""

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

import numpy as np
import pandas as pd

from workbench.charts import style
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent
from workbench.engine.referee import teams_of
from workbench.kit.errors import InputError
from workbench.learning.training import Budget
from workbench.solving.building import Builder, TooLarge
from workbench.solving.solver import figures_of
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.exploiting import Exploit, exploit
from workbench.studies.core.gains import Unit
from workbench.studies.core.result import Finding, Level, StudyResult, plural
from workbench.studies.core.runner import Runner
from workbench.studies.core.study import Study

_DECISIONS = 3_000_000
_LOOKAHEAD_GAMES, _LOOKAHEAD_SECONDS, _FEWEST_GAMES = 200_000, 20.0, 80
_MOST_ENDINGS = 400_000
_DECISIONS_SAMPLED, _FEWEST_SAMPLES, _MOST_SAMPLES = 20_000_000, 16, 1024
_COST_OF_LOOKING_AHEAD = 100
_GAMES_SEARCHED = 40
_TRAINED, _EXACT = "A trained bot", "The best response"


class Trust(Study):
    title = "Trust"
    question = "How much could a player gain by exploiting this bot?"
    rests_on_bots = False

    def __init__(self, snapshot: DesignSnapshot, games: int | None = None) -> None:
        if not self.suits(snapshot):
            raise InputError("With no rival, there is nobody to exploit a bot. See skill_curve instead.")
        self._snapshot, self._games, self._unit = snapshot, games, Unit(snapshot)
        self._exploit: Exploit | None = None
        self._exact: float | None = None
        self._samples = 0
        self._evidence: Evidence | None = None

    @classmethod
    def suits(cls, snapshot: DesignSnapshot) -> bool:
        return len(teams_of(snapshot)) > 1

    @classmethod
    def from_form(cls, history: DesignHistory, values: Mapping[str, Any], games: int | None) -> Self:
        return cls(history.current, games)

    def run(self, runner: Runner) -> None:
        snapshot = self._snapshot
        target, *others = runner.seated(snapshot)
        if any(bot.name != target.name for bot in others):
            raise InputError("This question is about one bot. Name the same one for every seat.")
        games = self._games
        if games is None and target.rate:
            games = max(_FEWEST_GAMES, runner.affordable(snapshot, _LOOKAHEAD_GAMES, _LOOKAHEAD_SECONDS))
        budget = Budget(games or math.inf, decisions=math.inf if games else _DECISIONS, is_assessed=False)
        found, bot = exploit(runner, snapshot, target, budget)
        seated = [target if seat % len(teams_of(snapshot)) else bot for seat in range(snapshot.seats)]
        sample = runner.sample(snapshot, bots=seated, rotate=False)
        runner.fill(sample, min(_GAMES_SEARCHED, found.measured // 4))
        self._exploit, self._evidence = found, sample.evidence(int(sample["payoff"].argmax()))
        with suppress(TooLarge):
            self._measure_exactly(runner, target)

    def _measure_exactly(self, runner: Runner, target: Agent) -> None:
        """A bot that is not `learned` is asked many times in each situation, to see how it mixes its moves."""
        if target.strategy:
            self._exact = target.strategy.exploitability
            return
        with runner.side_work() as work:
            builder = Builder(self._snapshot, work, bot=target, most_endings=_MOST_ENDINGS)
            if target.rate or not target.model:
                tree = Builder(self._snapshot, work, most_endings=_MOST_ENDINGS).build()
                cost = (target.effort + _COST_OF_LOOKING_AHEAD if target.rate else 1) * max(len(tree.keys), 1)
                cost *= (
                    _COST_OF_LOOKING_AHEAD if tree.engine == "plain" and runner.plan.engine == "plain" else 1
                )
                builder.samples = self._samples = min(_DECISIONS_SAMPLED // cost, _MOST_SAMPLES)
                if builder.samples < _FEWEST_SAMPLES:
                    return
            self._exact = figures_of(builder.build(), work).exploitability

    def study_result(self) -> StudyResult | None:
        if (exploited := self._exploit) is None or self._evidence is None:
            return None
        unit, basis = (
            self._unit,
            f"{plural(exploited.measured, 'game')} against {exploited.target}, seats rotated.",
        )
        found = StudyResult(self.title, self._snapshot, basis, [exploited.finding(self._snapshot, _TRAINED)])
        rows = {_TRAINED: list(map(unit.of, exploited.gain))}
        if self._exact is not None:
            rows[_EXACT] = [unit.of(self._exact)] * 3
            asked = f"{exploited.target} was asked {self._samples:,} times in each situation." * bool(
                self._samples
            )
            text = f"The most that any player could gain is {unit.text(self._exact)}."
            found.findings.append(Finding(Level.NOTE, text, basis=asked))
        found.replays = dict.fromkeys(rows, self._evidence)
        table = pd.DataFrame(np.array(list(rows.values())), list(rows), ["gain", "low", "high"])
        title = f"Gain, in {unit.heading}"
        found.tables[title] = table.rename_axis("exploiter")
        found.figures[title] = style.intervals(title, table["gain"], table["low"], table["high"], ".3~r")
        found.link(found.figures[title].data[0], list(rows))
        found.data = {
            "bot": exploited.target,
            "gain": exploited.gain._asdict(),
            "exploitability": self._exact,
        }
        return found
