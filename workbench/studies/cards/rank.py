"""What each card is worth, and which ones need a look."""

import math
import time
from collections.abc import Iterable, Mapping
from typing import Any, Self

from workbench.bots import bot_names, seat_bots
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit.errors import InputError, pick
from workbench.stats import holm
from workbench.studies.cards import pairs
from workbench.studies.cards.card_use import CardUse
from workbench.studies.cards.joint_values import JointValues
from workbench.studies.cards.pair_screen import screened_pairs
from workbench.studies.cards.rank_findings import Ranking
from workbench.studies.cards.values import CardValues, Group, can_be_blanked
from workbench.studies.core.measures import team_count
from workbench.studies.core.result import Finding, Level, StudyResult, names_text
from workbench.studies.core.runner import Runner, in_steps
from workbench.studies.core.sample import Sample
from workbench.studies.core.study import Field, Study
from workbench.studies.pacing import ladder

_GAMES = 8000
_FEWEST_GAMES = 100
_MOST_ONE_BY_ONE = 24
"""With more cards, all are valued from one batch, of about as many games as so many cards would take."""
_GAMES_TOGETHER, _FEWEST_TOGETHER, _MOST_USUAL_GAMES = 1 << 20, 500, 20_000
_SECONDS = 30.0
_CHECK_GAMES = 2000
_CHECK_SECONDS = 2.5
_MOST_CHECKED = 4


class Rank(Study):
    title = "Rank"
    question = "What is each card worth?"

    def __init__(
        self,
        snapshot: DesignSnapshot,
        games: int | None = None,
        cards: Iterable[str] | None = None,
        stronger: str | None = "auto",
        pairs: bool = True,
    ) -> None:
        if not self.suits(snapshot):
            raise InputError(
                f"{snapshot.title} has no cards to rank: no seat holds one with a number or an ability. Try a sweep."
            )
        given = snapshot.names if cards is None else [cards] if isinstance(cards, str) else cards
        names, able = (
            dict.fromkeys(pick("card", name, snapshot.names) for name in given),
            can_be_blanked(snapshot),
        )
        self._names, self._left_out = (
            [name for name in able if name in names],
            [name for name in names if name not in able],
        )
        if not self._names:
            raise InputError("No card was named that a seat can hold. Name some, or rank them all.")
        self._snapshot, self._games, self._wants_pairs = snapshot, games, pairs
        self._finds_stronger = stronger == "auto"
        self._stronger = seat_bots(snapshot, stronger)[0] if stronger and not self._finds_stronger else None
        self._values: CardValues | JointValues | None = None
        self._pair_tests: Mapping[Group, CardValues] = {}
        self._pairs_screened = 0
        self._check: CardValues | None = None

    @classmethod
    def suits(cls, snapshot: DesignSnapshot) -> bool:
        return bool(can_be_blanked(snapshot))

    @classmethod
    def form(cls, history: DesignHistory) -> list[Field]:
        bots = [
            ("auto", "The quickest that is stronger"),
            ("", "None"),
            *((name, name) for name in bot_names(history.current)),
        ]
        return [
            Field("stronger", "Check with", "menu", "auto", bots),
            Field("pairs", "Look for pairs", "switch", True),
        ]

    @classmethod
    def from_form(cls, history: DesignHistory, values: Mapping[str, Any], games: int | None) -> Self:
        return cls(history.current, games, None, values["stronger"] or None, values["pairs"])

    def run(self, runner: Runner) -> None:
        self._use = CardUse(runner, self._snapshot)
        is_large = len(self._names) > _MOST_ONE_BY_ONE and team_count(self._snapshot) > 1
        values = self._rank_together(runner) if is_large else self._rank_one_by_one(runner)
        worths = {
            group: values.value(group)
            for group in values.tried()
            if not group[1:] and values.is_in_play(group)
        }
        ranked = sorted(worths, key=lambda group: -worths[group].value)
        if isinstance(values, JointValues):  # a check by blanks cannot be set beside a value by picks
            picked = set(values.picked)
            ranked = [group for group in ranked if group[0] not in picked]
        real = holm([worths[group].p for group in ranked])
        harmful = [
            group for group, is_real in zip(ranked, real, strict=True) if is_real and worths[group].value < 0
        ]
        self._check_again(
            runner, values.real, ranked, [*dict.fromkeys([*harmful[::-1], *ranked[:1], *ranked[-1:]])]
        )

    def _rank_one_by_one(self, runner: Runner) -> CardValues:
        snapshot, singles = self._snapshot, list[Group]((name,) for name in self._names)
        most_pairs = min(pairs.MOST_PAIRS, len(singles) * (len(singles) - 1) // 2)
        samples = 1 + len(singles) + self._wants_pairs * most_pairs
        games = self._games or max(_FEWEST_GAMES, runner.affordable(snapshot, _GAMES, _SECONDS / samples))
        runner.begin("Playing without each card", games * samples)
        self._values = values = CardValues(self._use.sample, singles)
        for step in in_steps(games):
            values.fill(runner, step)
        in_play = sorted(filter(values.is_in_play, singles), key=lambda group: -values.value(group).value)
        if self._wants_pairs and len(in_play) > 1:
            runner.begin("Trying pairs")
            likely = pairs.likely_pairs(runner, snapshot, [group[0] for group in in_play], games)
            values.add(likely)
            self._pair_tests = dict.fromkeys(likely, values)
            values.fill(runner, games, likely)
        return values

    def _rank_together(self, runner: Runner) -> JointValues:
        games = self._games * _MOST_ONE_BY_ONE if self._games else _GAMES_TOGETHER
        runner.begin("Playing with some cards blank at random", games * 11 // 10 if self._games else 0)
        values = JointValues(self._use, self._names)
        runner.fill(values.real, min(games, _FEWEST_GAMES))
        values.begin(runner)
        self._values, started, step = values, time.monotonic(), min(games, _FEWEST_TOGETHER)
        while step > len(values.sample) and not values.is_full:
            values.fill(runner, step)
            runner.fill(values.real, min(step // 10, _MOST_USUAL_GAMES))
            share_spent = 0 if self._games else (time.monotonic() - started) / _SECONDS
            step = min(games, int(step / max(share_spent, 0.25))) if share_spent < 0.9 else step
        if self._wants_pairs:
            runner.begin("Looking through every pair")
            self._pair_tests, self._pairs_screened = screened_pairs(runner, values)
        return values

    def _check_again(self, runner: Runner, main: Sample, ranked: list[Group], suspects: list[Group]) -> None:
        """Measure again with a stronger bot: every card if the designer named the bot, or else a few suspects."""
        bot, games, seconds = self._stronger, self._games or _CHECK_GAMES, _SECONDS
        if self._finds_stronger and ranked:
            runner.begin("Looking for a stronger bot")
            bot, ranked = (
                ladder.stronger_than(runner, main, by_the_clock=not self._games),
                suspects[:_MOST_CHECKED],
            )
            seconds = _CHECK_SECONDS
            if bot is not None and self._games:
                games = min(games, _CHECK_GAMES, ladder.games_for(main, bot) // (1 + len(ranked)))
        if bot is None or not ranked:
            return
        runner.begin(f"Checking with {bot.name}")
        sample = runner.sample(self._snapshot, bots=bot, count_events=True, seed=runner.fresh_seed(2))
        self._check = CardValues(sample, ranked)
        step, deadline = 0, math.inf if self._games else time.monotonic() + seconds
        while step < games and time.monotonic() < deadline:
            self._check.fill(runner, step := min(games, step + max(12, step // 3)))

    def study_result(self) -> StudyResult | None:
        if self._values is None or not self._values.tried():
            return None
        tests = {pair: test for pair, test in self._pair_tests.items() if test.games_of(pair)}
        found = Ranking(self.title, self._values, self._use, self._check, tests, self._pairs_screened).found
        if waiting := [name for name in self._names if not self._values.games_of((name,))]:
            found.findings.insert(1, Finding(Level.NOTE, f"Not reached yet: {names_text(waiting)}."))
        if self._left_out:
            text = f"Not ranked, as no seat holds them or they have nothing to blank: {names_text(self._left_out)}."
            found.findings.append(Finding(Level.FINE, text))
        return found
