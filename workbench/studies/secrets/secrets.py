"""What a seat gains by seeing each hidden field, when the others know that it does."""

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from workbench import stats
from workbench.bots import available_bots, seat_bots
from workbench.bots.learned import agents, store
from workbench.bots.solved import agents as solved_agents
from workbench.charts import style
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent
from workbench.engine.peeks import Peek, hidden_fields
from workbench.engine.referee import teams_of
from workbench.kit.errors import InputError
from workbench.learning.trainer import Purpose
from workbench.learning.training import Budget, Training
from workbench.simulation.batch import Job
from workbench.solving.building import Builder, TooLarge
from workbench.solving.solver import Solution, solve
from workbench.stats import Estimate
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.gains import Unit
from workbench.studies.core.result import Finding, Level, StudyResult, plural
from workbench.studies.core.runner import Runner
from workbench.studies.core.study import Study
from workbench.studies.secrets.peeking_games import game_that_shows

_MOST_ENDINGS = 400_000
_DECISIONS_A_FIELD, _MOST_DECISIONS = 2_000_000, 12_000_000
_FEWEST_GAMES, _MOST_GAMES = 40, 20_000
_SMALL = 0.04
"""As a share of a typical payoff. With plain wins and losses it is 2 points."""


class Worth(NamedTuple):
    gain: Estimate
    """The mean over the teams."""
    by_team: list[float]
    typical: float
    bot: str
    evidence: Evidence


class Secrets(Study):
    title = "Secrets"
    question = "Does hiding this matter? What a seat gains by seeing each hidden field."
    uses_bots = False

    def __init__(self, snapshot: DesignSnapshot, games: int | None = None) -> None:
        if not self.suits(snapshot):
            raise InputError(
                f"{snapshot.title} hides nothing: its rules have no Private, Secret or Hidden field."
            )
        self._snapshot, self._games, self._unit = snapshot, games, Unit(snapshot)
        self._fields, self._teams = hidden_fields(snapshot.rules), len(teams_of(snapshot))
        self._worths: dict[str, Worth] = {}
        self._basis = "Solved exactly, with and without each field in view."

    @classmethod
    def suits(cls, snapshot: DesignSnapshot) -> bool:
        return bool(hidden_fields(snapshot.rules))

    @classmethod
    def from_form(cls, history: DesignHistory, values: Mapping[str, Any], games: int | None) -> Self:
        return cls(history.current, games)

    def run(self, runner: Runner) -> None:
        with suppress(TooLarge):
            if self._snapshot.seats <= 2:  # with more, two solutions need not be comparable
                usual = self._solution(runner, None)
                for field in self._fields:
                    with suppress(TooLarge):
                        self._worths[field] = self._solved(runner, field, usual)
        if left := [field for field in self._fields if field not in self._worths]:
            self._learn(runner, left)

    def _solution(self, runner: Runner, peek: Peek | None) -> Solution:
        with runner.side_work() as work:
            return solve(Builder(self._snapshot, work, peek, most_endings=_MOST_ENDINGS).build(), work)

    def _solved(self, runner: Runner, field: str, usual: Solution) -> Worth:
        solutions = [self._solution(runner, Peek(field, team)) for team in range(self._teams)]
        gains = [
            each.figures.values[team] - usual.figures.values[team] for team, each in enumerate(solutions)
        ]
        error = max(sum(each.figures.gains) for each in solutions) + sum(usual.figures.gains)
        mean, team = sum(gains) / len(gains), int(np.argmax(gains))
        known = available_bots(self._snapshot)
        blind, seeing = (
            solved_agents.agent_with(each.strategy(""), known) for each in (usual, solutions[team])
        )
        typical = math.sqrt(
            float(usual.ending_chances @ (usual.tree.payoffs[:, 0] - usual.figures.values[0]) ** 2)
        )
        evidence = self._evidence(runner, blind, seeing, Peek(field, team))
        return Worth(
            Estimate(mean, mean - error, mean + error), gains, typical, solved_agents.SOLVED, evidence
        )

    def _learn(self, runner: Runner, fields: list[str]) -> None:
        snapshot, decisions = self._snapshot, min(_DECISIONS_A_FIELD * len(fields), _MOST_DECISIONS)
        if self._games is None:
            runner.train(snapshot, agents.LEARNED)
        budget = Budget(
            self._games or math.inf, decisions=math.inf if self._games else decisions, is_assessed=False
        )
        purpose = Purpose(peeked_fields=tuple(fields))
        training = Training(snapshot, store.find(snapshot).weights, budget, seed=runner.seed, purpose=purpose)
        runner.carry_out_training(training, "Training a bot with each secret in view")
        assert training.weights is not None
        bot = agents.agent_with(training.weights, available_bots(snapshot))
        games = max(_FEWEST_GAMES, min(training.games // (4 * len(fields)), _MOST_GAMES))
        self._basis = (
            f"learned trained for {plural(training.games, 'more game')}, in which a seat saw one field, and played "
            f"{games:,} with each. It may not have learned every use of what it saw."
        )
        runner.begin("Playing with each secret in view", games * (1 + len(fields) * self._teams))
        usual = self._payoffs(runner, bot, None, games)
        for field in fields:
            by_team = [
                (self._payoffs(runner, bot, Peek(field, team), games) - usual)[:, team]
                for team in range(self._teams)
            ]
            gains, means = np.mean(by_team, axis=0), [float(each.mean()) for each in by_team]
            evidence = self._evidence(runner, bot, bot, Peek(field, int(np.argmax(means))))
            self._worths[field] = Worth(
                stats.of_games(gains), means, float(usual[:, 0].std()), bot.name, evidence
            )

    def _payoffs(self, runner: Runner, bot: Agent, peek: Peek | None, games: int) -> Any:
        parts: list[Any] = []
        sample = runner.sample(
            self._snapshot,
            bots=bot,
            on_batch=lambda batch: parts.append(batch.payoffs),
            rotate=False,
            peek=peek,
        )
        runner.fill(sample, games)
        return np.concatenate(parts)

    def _evidence(self, runner: Runner, blind: Agent, seeing: Agent, peek: Peek) -> Evidence:
        snapshot = self._snapshot
        with runner.side_work():
            seed, picks = game_that_shows(
                Job(snapshot, (blind,) * snapshot.seats),
                Job(snapshot, (seeing,) * snapshot.seats, peek=peek),
                runner.cancelled,
            )
        return Evidence(snapshot, seed, seat_bots(snapshot, None), picks)

    def study_result(self) -> StudyResult | None:
        if not self._worths:
            return None
        unit, worths = self._unit, dict(sorted(self._worths.items(), key=lambda pair: -pair[1].gain.value))
        found = StudyResult(self.title, self._snapshot, self._basis)
        found.findings = [self._finding(field, worth) for field, worth in worths.items()]
        found.replays = {field: worth.evidence for field, worth in worths.items()}
        columns = ["gain", "low", "high", *(f"as {name}" for name in teams_of(self._snapshot))]
        rows = [[unit.of(figure) for figure in (*worth.gain, *worth.by_team)] for worth in worths.values()]
        table = pd.DataFrame(rows, list(worths), columns).rename_axis("field")
        table["bot"] = [worth.bot for worth in worths.values()]
        title = f"Gain, in {unit.heading}"
        found.tables[title] = table
        found.figures[title] = style.intervals(title, table["gain"], table["low"], table["high"], ".3~r")
        found.link(found.figures[title].data[0], list(worths))
        found.data["gains"] = {field: worth.gain._asdict() for field, worth in worths.items()}
        return found

    def _finding(self, field: str, worth: Worth) -> Finding:
        is_exact, small = worth.bot == solved_agents.SOLVED, _SMALL * (worth.typical or 1)
        gain = self._unit.text(worth.gain.value if is_exact else worth.gain)
        name, basis = field.replace("_", " "), "Solved exactly." * (is_exact and "Solved" not in self._basis)
        if worth.gain.low > 0 and worth.gain.value >= small:
            return Finding(
                Level.FINE, f"Hiding “{name}” matters: a seat that sees it gains {gain}.", field, basis
            )
        if worth.gain.high >= 2 * small:
            return Finding(
                Level.NOTE, f"It is unclear whether hiding “{name}” matters: seeing it gains {gain}.", field
            )
        if not is_exact:
            text = (
                f"Hiding “{name}” may not matter: the bot found little use for seeing it, and gained {gain}."
            )
            return Finding(Level.NOTE, text, field)
        return Finding(
            Level.NOTE, f"Hiding “{name}” hardly matters: a seat that sees it gains {gain}.", field, basis
        )
