"""What a strong bot does that a weak one, in the very same positions, does not."""

import math
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd

from workbench import stats
from workbench.bots import bot_names, seat_bots
from workbench.bots.learned.agents import ADAPTED
from workbench.charts import style
from workbench.designs.errors import RuleError, Stuck
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import referee
from workbench.engine.agents import Agent
from workbench.engine.value_tables import add_value_table
from workbench.engine.watchdog import Cancelled, watching_python
from workbench.kit import internals
from workbench.simulation.batch import Batch
from workbench.studies.core.measures import team_count
from workbench.studies.core.result import Finding, Level, StudyResult, basis_of
from workbench.studies.core.runner import Runner, Stopped
from workbench.studies.core.sample import Sample
from workbench.studies.core.study import Field, Study
from workbench.studies.pacing import ladder
from workbench.studies.skill.choices import Choices, Decision, Position, Tally, Trait

_GAMES, _FEWEST_GAMES = 1000, 30
_MOST_MOVES = 40_000
"""The games are played again in Python, up to so many moves unless their number was given."""
_FEWEST_POSITIONS = 20
_SMALLEST_GAP = 0.1
_MUCH_MORE = 1.5
_MOST_LESSONS, _MOST_OF_A_KIND = 8, 3


class HowToWin(Study):
    title = "How to win"
    question = "What does a strong player do that a weak one does not?"

    def __init__(self, snapshot: DesignSnapshot, games: int | None = None, weak: str | None = None) -> None:
        self._snapshot, self._games, self._weak = snapshot, games, weak or _usual_weak(snapshot)
        self._choices, self._replayed = Choices(), 0
        self._picks: list[tuple[int, ...]] = []
        self._duel: Sample | None = None
        self._alone: Sample | None = None

    @classmethod
    def form(cls, history: DesignHistory) -> list[Field]:
        names = [(name, name) for name in bot_names(history.current)]
        return [Field("weak", "The weak bot", "menu", _usual_weak(history.current), names)]

    @classmethod
    def from_form(cls, history: DesignHistory, values: Mapping[str, Any], games: int | None) -> Self:
        return cls(history.current, games, values["weak"])

    def run(self, runner: Runner) -> None:
        snapshot, games, teams = self._snapshot, self._games or _GAMES, team_count(self._snapshot)
        runner.train(snapshot, self._weak)
        weak = seat_bots(snapshot, [self._weak])[0]
        if runner.bots is None or runner.seated(snapshot)[0].name == weak.name:
            runner.bots = ADAPTED
            runner.prepare([snapshot])
        strong = runner.seated(snapshot)[0]
        if not self._games and (weak.effort or strong.effort):
            games = _FEWEST_GAMES
        runner.begin("Playing the two bots", games)
        lineup = [strong, *[weak] * (teams - 1)]
        duel = runner.sample(snapshot, bots=lineup, rotate=True, journal=True, on_batch=self._keep_picks)
        self._duel = runner.fill(duel, games)
        if teams == 1:
            self._alone = runner.fill(runner.sample(snapshot, bots=weak), games)
        work = 0
        for number in range(games):
            if not self._games and number >= _FEWEST_GAMES and work > _MOST_MOVES:
                break
            if runner.cancelled():
                raise Stopped
            runner.begin(f"Asking {weak.name} what it would have done")
            try:
                with watching_python(runner.cancelled):
                    self._replay(duel, number, weak)
            except Cancelled:
                raise Stopped from None
            except (Exception, Stuck) as error:
                raise RuleError.caused_by(error) from error
            self._replayed, work = number + 1, work + len(self._picks[number])

    def _keep_picks(self, batch: Batch) -> None:
        assert batch.journal is not None
        self._picks += map(batch.journal.picks, range(len(batch)))

    def _replay(self, duel: Sample, number: int, weak: Agent) -> None:
        game, team = duel.job.new_game(duel.job.seed_of(number)), number % team_count(self._snapshot)
        if weak.effort or weak.model:
            internals.track_knowledge(game, True)
            add_value_table(game, self._snapshot)
        typical, is_won = float(np.median(duel["rounds"])), bool(duel["winner"][number] == team)
        referee.start(game)
        for made, pick in enumerate(self._picks[number]):
            moves = referee.legal_moves(game)
            if len(moves) > 1 and game.team_of(game.player) == team:
                other = referee.ask(weak, game, list(moves))
                position = Position(number, made, game.round, is_won)
                self._choices.add(
                    Decision(game, position, moves[pick], other), _stage(game.round, typical), moves
                )
            referee.apply(game, moves[pick])

    def study_result(self) -> StudyResult | None:
        if (duel := self._duel) is None or not self._replayed:
            return None
        asked = f" In {self._replayed:,} of them, {self._weak} was asked what it would do at each decision."
        found = StudyResult(self.title, self._snapshot, basis_of(len(duel), duel.job) + asked)
        found.findings.append(self._verdict(duel))
        rows, name = {}, duel.job.bots[0].name
        for trait, tally in self._lessons():
            strong, weak = tally.strong / tally.positions, tally.weak / tally.positions
            (game, made, round, _), chosen, other = tally.examples[strong > weak]
            label = " ".join(filter(None, [trait.moves, trait.column and f"({trait.column})", trait.stage]))
            found.replays[label] = duel.evidence(game, picks=self._picks[game][: made + 1], moves=made)
            example = f"In round {round} of the replay it chooses “{chosen}”, and {self._weak} would choose “{other}”."
            found.findings.append(
                Finding(Level.NOTE, f"{self._lesson(trait, strong, weak)} {example}", label)
            )
            rows[label] = (
                strong,
                weak,
                strong - weak,
                *self._interval(tally),
                tally.positions,
                bool(trait.column),
            )
        columns = ["strong", "weak", "difference", "low", "high", "decisions", "is_column"]
        table = pd.DataFrame.from_dict(rows, "index", columns=columns).rename_axis("move")
        shares = table[~table.pop("is_column").astype(bool)]
        table.attrs["share_rows"] = list(shares.index)
        found.tables["How to win"] = table.drop(columns="decisions")
        if len(shares):
            title = f"How much more often {name} chooses it"
            found.figures[title] = style.intervals(
                title, shares["difference"], shares["low"], shares["high"], "+.0%"
            )
            found.link(found.figures[title].data[0], list(shares.index))
        if not rows:
            found.findings.append(
                Finding(Level.FINE, "No kind of move clearly sets them apart. Ask for more games.")
            )
        return found

    def _verdict(self, duel: Sample) -> Finding:
        name, result, choices = duel.job.bots[0].name, ladder.result_of(duel), self._choices
        if self._alone is not None:
            other = ladder.result_of(self._alone)
            is_better, payoff = result.low > other.high, self._snapshot.rules.payoff_name
            text = f"{payoff} is {result.value:.2f} for {name}, and {other.value:.2f} for {self._weak}."
        else:
            is_better = result.low > 1 / team_count(self._snapshot)
            text = f"{name} takes {result.value:.1%} ({result.low:.1%} to {result.high:.1%}) against {self._weak}."
        text += f" They differ in {choices.disagreements / max(choices.positions, 1):.0%} of its decisions."
        doubt = (
            " It is not clearly the stronger, so these habits may not win. Train it more with design.train()."
        )
        return Finding(Level.NOTE if is_better else Level.WARNING, text + doubt * (not is_better))

    def _contrast(self, tally: Tally) -> stats.Contrast:
        """By game, since the decisions of one game are not independent."""
        gaps = np.array([tally.gaps[game] for game in range(self._replayed)], np.float64)
        return stats.contrast(gaps)

    def _interval(self, tally: Tally) -> tuple[float, float]:
        found, scale = self._contrast(tally), self._replayed / tally.positions
        return found.low * scale, found.high * scale

    def _lessons(self) -> list[tuple[Trait, Tally]]:
        """The clear differences that come up most often, and only a few for each kind of move."""
        tallies = {
            trait: each
            for trait, each in self._choices.tallies.items()
            if each.positions >= _FEWEST_POSITIONS
        }
        real = stats.holm([self._contrast(each).p for each in tallies.values()])
        weights = {
            trait: _weight(trait, tallies) * is_real for trait, is_real in zip(tallies, real, strict=True)
        }
        chosen: list[Trait] = []
        for trait in sorted(filter(weights.get, weights), key=lambda trait: -weights[trait]):
            alike = [each for each in chosen if each.moves.split()[:1] == trait.moves.split()[:1]]
            if len(alike) < _MOST_OF_A_KIND and all(each[::2] != trait[::2] for each in alike):
                chosen.append(trait)
        return [(trait, tallies[trait]) for trait in chosen[:_MOST_LESSONS]]

    def _lesson(self, trait: Trait, strong: float, weak: float) -> str:
        if trait.column:
            way = "more" if strong > weak else "less"
            return f"For “{trait.moves}”, pick cards with {way} {trait.column}: {strong:.1f} on average, against {weak:.1f}."
        way, stage = "more" if strong > weak else "less", f" {trait.stage}" * bool(trait.stage)
        return f"Choose “{trait.moves}” {way} often{stage}: {strong:.0%} of the times that it can, against {weak:.0%}."


def _weight(trait: Trait, tallies: Mapping[Trait, Tally]) -> float:
    """0 for a small difference, a stage that does not stand out, or a choice that the strong bot leaves to chance."""
    tally, whole = tallies[trait], tallies.get(trait._replace(stage=""), tallies[trait])
    unit = max(abs(tally.strong), abs(tally.weak), tally.positions) if trait.column else tally.positions
    gap, overall = (tally.strong - tally.weak) / unit, (whole.strong - whole.weak) / whole.positions
    stands_out = not trait.stage or gap * overall < 0 or abs(gap) > _MUCH_MORE * abs(overall)
    is_deliberate = abs(tally.strong - tally.chance) / unit >= _SMALLEST_GAP / 2
    return (
        abs(gap) * math.sqrt(tally.positions) * (abs(gap) >= _SMALLEST_GAP and stands_out and is_deliberate)
    )


def _usual_weak(snapshot: DesignSnapshot) -> str:
    default = seat_bots(snapshot, None)[0]
    return default.name if default.choose else "random"


def _stage(round: int, typical: float) -> str:
    early, late = math.ceil(typical / 4), math.ceil(typical * 2 / 3) + 1
    if typical >= 3 and round <= early:
        return "in round 1" if early == 1 else f"in the first {early} rounds"
    return f"from round {late} on" if typical >= 3 and round >= late else ""
