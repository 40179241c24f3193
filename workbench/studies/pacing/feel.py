"""What a game is like to play: its seats, length, swings and choices, and how far skill counts."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from workbench import stats
from workbench.bots import seat_bots
from workbench.charts import outcomes, style
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent
from workbench.kit.errors import InputError
from workbench.stats import Estimate
from workbench.studies.core.measures import flow_of, outcomes_of, team_count
from workbench.studies.core.result import Finding, Level, StudyResult, basis_of, plural
from workbench.studies.core.runner import Runner, Stopped
from workbench.studies.core.sample import Sample
from workbench.studies.core.study import Field, Study
from workbench.studies.pacing import ladder as ladders
from workbench.studies.pacing.by_round import ByRound

_GAMES = 4000
FEWEST_GAMES = 4
_FEWEST_USUAL_GAMES = 50
_SECONDS = 6
_RUNG_GAMES = 1000
_RUNG_SECONDS = 2.5
_USUAL_LADDER = ("random", "greedy", "search:30", "search:300")
_UNFAIR, _BROKEN_SEAT = 0.05, 0.2
_WORRIES = {
    "unfinished": (0.02, 1, "Too many games reach the round limit."),
    "draws": (0.2, 1, "Many games are drawn."),
    "comebacks": (0.1, -1, "Whoever is behind at half time has little hope."),
    "decided_at": (0.35, -1, "Most of a game is played after it is decided."),
    "idle": (0.15, 1, "Players would rather wait than play."),
    "choices": (0.5, -1, "In most rounds a seat has nothing to choose."),
}
"""For each measure, a limit, the side of it that is a worry, and what that means."""
_MUCH_LONGER = 1.5


class Feel(Study):
    title = "Feel"
    question = "Is it fair, tense and skilful?"

    def __init__(
        self, snapshot: DesignSnapshot, games: int | None = None, ladder: Sequence[str] | None = None
    ) -> None:
        if games is not None and games < FEWEST_GAMES:
            raise InputError(f"That is too few games to tell anything. Ask for at least {FEWEST_GAMES}.")
        names = (ladder.split(",") if ladder and isinstance(ladder, str) else ladder) or _USUAL_LADDER
        self._snapshot, self._games, self._is_own_ladder = snapshot, games, bool(ladder)
        self._ladder = [seat_bots(snapshot, [name])[0] for name in names]
        self._measures = {
            each.name: each
            for each in [*outcomes_of(snapshot), *flow_of(snapshot)]
            if each.name != "longest_round"
        }
        self._by_round, self._teams = ByRound(snapshot), team_count(snapshot)
        self._main: Sample | None = None
        self._mirrors: dict[str, Sample] = {}
        self._duels: dict[str, Sample] = {}
        self._extremes: Sample | None = None

    @classmethod
    def form(cls, history: DesignHistory) -> list[Field]:
        return [
            Field("ladder", "Ladder of bots, weakest first", options=[(",".join(_USUAL_LADDER), "the usual")])
        ]

    @classmethod
    def from_form(cls, history: DesignHistory, values: Mapping[str, Any], games: int | None) -> Self:
        return cls(history.current, games, values["ladder"])

    def run(self, runner: Runner) -> None:
        snapshot, measures = self._snapshot, list(self._measures.values())
        games = self._games or max(
            _FEWEST_USUAL_GAMES, runner.affordable(snapshot, _GAMES, _SECONDS, runner.bots)
        )
        runner.begin("Playing", games)
        self._main = main = runner.sample(snapshot, measures, on_batch=self._by_round.add)
        runner.fill(main, games)
        runner.begin("Reading the meters")
        for _ in self._by_round.read_meters(main):
            if runner.cancelled():
                raise Stopped
        usual, counts = main.job.bots[0], {}
        # The game's own bot is a rung between random play and learned.
        own = seat_bots(snapshot, None)[: bool(usual.model) and not self._is_own_ladder]
        for bot in {bot.name: bot for bot in [usual, *own, *self._ladder]}.values():
            counts[bot.name] = count = self._games_for(runner, main, bot)
            if count:
                runner.begin(f"Playing {bot.name}", 2 * count)
                is_main = {each.name for each in main.job.bots} == {bot.name}
                self._mirrors[bot.name] = (
                    main if is_main else runner.fill(runner.sample(snapshot, measures, bots=bot), count)
                )
                if self._teams > 1 and bot.name != usual.name:
                    self._duels[bot.name] = runner.fill(ladders.duel(runner, snapshot, bot, usual), count)
        rungs = list(self._strengths())
        if self._teams > 1 and len(rungs) > 1:
            weakest, strongest = (self._mirrors[name].job.bots[0] for name in (rungs[0], rungs[-1]))
            count = min(counts[weakest.name], counts[strongest.name])
            self._extremes = runner.fill(ladders.duel(runner, snapshot, weakest, strongest), count)

    def _games_for(self, runner: Runner, main: Sample, bot: Agent) -> int:
        """How many games `bot` plays. It is 0 for a default ladder bot that is too slow, unless it played `main`."""
        most = min(len(main), _RUNG_GAMES)
        if not self._games:
            count = runner.affordable(self._snapshot, most, _RUNG_SECONDS, bot)
        elif self._is_own_ladder:
            return self._games
        else:
            count = min(most, ladders.games_for(main, bot))
        fewest = min(most, ladders.FEWEST_GAMES)
        is_wanted = self._is_own_ladder or bot.name == main.job.bots[0].name
        return max(count, fewest) if is_wanted or count >= fewest else 0

    def _strengths(self) -> dict[str, Estimate]:
        """Weakest first. The usual bot is what the others are measured against."""
        even = Estimate(*[1 / self._teams] * 3)
        played = self._mirrors if self._teams == 1 else self._duels
        results = {
            name: ladders.result_of(played[name]) if name in played else even for name in self._mirrors
        }
        return dict(sorted(results.items(), key=lambda item: item[1].value))

    def study_result(self) -> StudyResult | None:
        if (main := self._main) is None or len(main) < 2:
            return None
        found = StudyResult(self.title, self._snapshot, basis_of(len(main), main.job))
        labels = {name: measure.label for name, measure in self._measures.items()}
        found.replays = {label: main.typical(name) for name, label in labels.items()}
        rows = {label: main.estimate(name) for name, label in labels.items()}
        table = pd.DataFrame.from_dict(rows, "index", columns=["value", "low", "high"]).rename_axis("measure")
        shares = table.attrs["share_rows"] = [each.label for each in self._measures.values() if each.is_share]
        found.tables["Feel"] = table
        found.data["measures"] = {name: main.estimate(name)._asdict() for name in labels}
        found.findings = [*self._seats(main), *self._shape(main), *self._skill(found), *self._flips(found)]
        found.findings.sort(key=lambda finding: -finding.level)
        wins = table.iloc[: self._teams + 2]
        found.figures["Outcomes"] = outcomes.outcomes(wins, self._teams)
        found.link(found.figures["Outcomes"].data[0], list(wins.index))
        lengths, firsts, games = np.unique(main["rounds"], return_index=True, return_counts=True)
        keyed = {
            f"A game of {plural(rounds, 'round')}": main.evidence(first)
            for rounds, first in zip(lengths, firsts, strict=True)
        }
        found.figures["Lengths"] = outcomes.lengths(pd.DataFrame({"share": games / len(main)}, lengths))
        found.link(found.figures["Lengths"].data[0], list(keyed))
        found.replays |= keyed
        if len(self._mirrors) > 1:
            by_bot = {
                bot: [self._mirrors[bot].estimate(name).value for name in labels] for bot in self._strengths()
            }
            found.tables["By bot"] = pd.DataFrame(by_bot, table.index)
            found.tables["By bot"].attrs["share_rows"] = shares
            self._chart_ladder(found)
        self._by_round.add_to(found, main)
        return found

    def _said(self, sample: Sample, name: str) -> str:
        value, low, high = map(self._measures[name].text, sample.estimate(name))
        return f"{value} ({low} to {high})"

    def _seats(self, main: Sample) -> Iterator[Finding]:
        if self._teams == 1:
            payoff = self._measures["payoff_0"].label
            wins, mean = self._said(main, "wins_0"), self._said(main, "payoff_0")
            text = f"{wins} of runs end in victory. {payoff}: {mean} on average."
            yield Finding(Level.NOTE, text, "Victories")
            return
        best = int(np.argmax(main.summary.team_wins))
        value, low, high = main.summary.share(main.summary.wins[best], sum(main.summary.team_wins), "wins")
        name, lead = main.summary.teams[best], value - 1 / self._teams
        figure = f"{value:.1%} ({low:.1%} to {high:.1%}) of the games that are won"
        has_teams = self._teams < self._snapshot.seats
        if _is_favoured(main, best):
            level = Level.BROKEN if lead > _BROKEN_SEAT else Level.WARNING if lead > _UNFAIR else Level.NOTE
            fair = 100 * sum(main.summary.team_wins) / len(main) / self._teams
            aim = (
                (f"wins_{best}", f"{max(fair - 2, 0):.0f}%", f"{fair + 2:.0f}%")
                if level > Level.NOTE
                else None
            )
            text = f"{name} has the better seat{'s' * has_teams}, with {figure}."
            yield Finding(level, text, f"{name} wins", target=aim)
        elif sum(main.summary.wins):
            yield Finding(
                Level.FINE,
                f"No {'team' if has_teams else 'seat'} is clearly better. {name} has {figure}.",
                f"{name} wins",
            )

    def _shape(self, main: Sample) -> Iterator[Finding]:
        short, middle, long = np.quantile(main["rounds"], [0.05, 0.5, 0.95], method="nearest")
        spread = f", and nine in ten last from {short} to {long}" if short < long else ""
        yield Finding(Level.NOTE, f"A typical game lasts {plural(middle, 'round')}{spread}.", "Rounds")
        texts = {
            "unfinished": "{} of games are unfinished.",
            "draws": "{} of games are drawn.",
            "lead_changes": "The lead changes hands {} times a game.",
            "comebacks": "{} of games are won from behind at half time.",
            "decided_at": "The winner takes the lead for good {} of the way through.",
            "idle": "In {} of rounds every seat passes up its cards, and nothing happens.",
            "choices": f"A seat has {{}} real choices a round, each among {main.estimate('options').value:.1f} moves.",
        }
        for name, text in texts.items():
            if name in self._measures:
                is_worry = _side_of_limit(main, name) > 0
                said = text.format(self._said(main, name)) + (f" {_WORRIES[name][2]}" if is_worry else "")
                if is_worry or name not in ("unfinished", "draws", "idle"):
                    level, target = (Level.WARNING, _target_for(name)) if is_worry else (Level.NOTE, None)
                    yield Finding(level, said, self._measures[name].label, target=target)
        if self._teams > 1 and "lead_changes" not in self._measures:
            yield Finding(
                Level.FINE,
                "Give the rules a score() to see lead changes, comebacks and when games are decided.",
            )

    def _skill(self, found: StudyResult) -> Iterator[Finding]:
        strengths, fair = self._strengths(), 1 / self._teams
        if self._teams == 1 and len(strengths) > 1:
            (weakest, least), *_, (strongest, most) = strengths.items()
            payoff = self._measures["payoff_0"].label
            text = f"{payoff} is {least.value:.2f} for {weakest}, and {most.value:.2f} for {strongest}."
            yield Finding(
                Level.NOTE,
                f"{'Skill counts' if least.high < most.low else 'Skill makes no clear difference'}. {text}",
            )
        elif (duel := self._extremes) is not None:
            (weakest, strongest), (value, low, high) = (
                (bot.name for bot in duel.job.bots[:2]),
                ladders.result_of(duel),
            )
            level, verdict = (
                (Level.WARNING, "Luck outweighs skill") if low > 0.7 * fair
                else (Level.NOTE, "Skill outweighs luck") if high < 0.3 * fair
                else (Level.NOTE, "These games cannot weigh skill against luck") if high >= fair
                else (Level.NOTE, "Both skill and luck count" if low > 0.1 * fair else "Skill counts")
            )  # fmt: skip
            upsets = duel.wins_in_turn()
            found.replays["Weakest against strongest"] = duel.evidence(int(upsets.argmax()))
            text = f"{verdict}: {weakest} takes {value:.1%} ({low:.1%} to {high:.1%}) against {strongest}"
            text += f", where an even share is {fair:.0%}."
            yield Finding(level, text, "Weakest against strongest", basis_of(len(duel), duel.job))

    def _flips(self, found: StudyResult) -> Iterator[Finding]:
        """Findings for the conclusions that clearly reverse from one bot to another."""
        mirrors, flips = {name: self._mirrors[name] for name in self._strengths()}, []
        favoured = {
            bot: seat
            for bot, sample in mirrors.items()
            for seat in range(self._teams)
            if _is_favoured(sample, seat)
        }
        if len(set(favoured.values())) > 1:
            one, other = max(favoured, key=favoured.__getitem__), min(favoured, key=favoured.__getitem__)
            flips.append(("Which seat is better", f"wins_{favoured[one]}", one, other))
        for name in _WORRIES.keys() & self._measures.keys():
            sides = {_side_of_limit(sample, name): bot for bot, sample in mirrors.items()}
            if {-1, 1} <= sides.keys():
                flips.append((f'"{_WORRIES[name][2][:-1]}"', name, sides[1], sides[-1]))
        lengths = sorted(mirrors, key=lambda bot: mirrors[bot].estimate("rounds").value)
        if (
            lengths
            and mirrors[lengths[-1]].estimate("rounds").low
            > _MUCH_LONGER * mirrors[lengths[0]].estimate("rounds").high
        ):
            flips.append(("The length of a game", "rounds", lengths[-1], lengths[0]))
        for what, name, one, other in sorted(flips):
            label = self._measures[name].label
            found.replays[f"{label}, by {one}"] = mirrors[one].typical(name)
            figures = " and ".join(
                f"{self._said(mirrors[bot], name)} between {bot} bots" for bot in (one, other)
            )
            basis = " ".join(basis_of(len(mirrors[bot]), mirrors[bot].job) for bot in (one, other))
            level = Level.NOTE if "random" in (one, other) else Level.WARNING
            yield Finding(
                level,
                f"{what} flips with the bots' strength. {label}: {figures}.",
                f"{label}, by {one}",
                basis,
            )

    def _chart_ladder(self, found: StudyResult) -> None:
        assert self._main is not None
        is_solo, strengths = self._teams == 1, self._strengths()
        samples = {bot: self._duels.get(bot, self._mirrors[bot]) for bot in strengths}
        rows = {bot: (*result, len(samples[bot])) for bot, result in strengths.items()}
        table = pd.DataFrame.from_dict(rows, "index", columns=["value", "low", "high", "games"]).rename_axis(
            "bot"
        )
        table.attrs["shares"] = ["value", "low", "high"] * (not is_solo)
        title = (
            f"{self._measures['payoff_0'].label}, by bot"
            if is_solo
            else f"Share against {self._main.job.bots[0].name}"
        )
        figure = style.intervals(
            title, table["value"], table["low"], table["high"], ".2~f" if is_solo else ".0%"
        )
        found.replays |= {bot: sample.evidence(0) for bot, sample in samples.items()}
        found.link(figure.data[0], list(samples))
        found.tables["Ladder"], found.figures["Ladder"] = table, figure


def _is_favoured(sample: Sample, team: int) -> bool:
    wins, teams = sample.summary.team_wins, len(sample.summary.teams)
    excess, spread = wins[team] - sum(wins) / teams - 0.5, (sum(wins) * (teams - 1)) ** 0.5 / teams
    spread *= (1 + sum(wins) * sample.job.luck.wins**2) ** 0.5
    return teams > 1 and wins[team] == max(wins) and bool(excess > stats.z_for((teams + 1) // 2) * spread)


def _target_for(worry: str) -> tuple[str, str, str]:
    limit, side, _ = _WORRIES[worry]
    return (worry, "", f"{limit:g}") if side > 0 else (worry, f"{limit:g}", "")


def _side_of_limit(sample: Sample, name: str) -> int:
    """1 if a measure is clearly a worry, -1 if it clearly is not, or else 0."""
    if name not in _WORRIES:
        return 0
    (limit, side, _), (_, low, high) = _WORRIES[name], sample.estimate(name)
    return side * (int(low > limit) - int(high < limit))
