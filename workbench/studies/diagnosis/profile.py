"""The figures of one design that a diagnosis looks at."""

import math
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from workbench.designs.errors import RuleError
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent
from workbench.kit import PLAYED
from workbench.simulation.batch import Batch
from workbench.simulation.journals import Journal, Rows
from workbench.studies.cards.effects import BLOCKS
from workbench.studies.cards.random_blanks import Fit, RandomBlanks
from workbench.studies.cards.values import can_be_blanked, held_cards
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.measures import Measure, Values, events_of, flow_of, plays_cards, team_count
from workbench.studies.core.runner import Runner
from workbench.studies.diagnosis import blocks
from workbench.studies.diagnosis.early_leads import EarlyLeads, Lead

FIRST_GAMES = 200
_TRIAL_GAMES, _CIRCLING = 8, 10


class Kind(Enum):
    MEASURE = auto()
    """The mean of the measure of that name."""
    SEAT = auto()
    """A team's share of the games that someone wins."""
    LEAD = auto()
    USE = auto()
    """A card's share of all the cards that are played."""
    VALUE = auto()


class Figure(NamedTuple):
    kind: Kind
    name: str = ""


class Play(NamedTuple):
    """From games with the real cards."""

    figures: dict[Figure, Values]
    lead: Lead | None
    plays: Values
    """How often each card was played, by its index."""
    luck: dict[str, float]
    """How far training the bot again would move each measure of length."""


def games_for(games: int, error: float, wanted: float) -> int:
    """`games`, which gave this error, halved for as long as the error would stay below the one `wanted`."""
    while games >= 2 * FIRST_GAMES and (error := error * math.sqrt(2)) < wanted:
        games //= 2
    return games


def uses_in(journal: Journal, by_event: bool) -> Rows:
    """Each time that a card is played; or where the rules do not announce that, chosen by a move."""
    rows = journal.events(PLAYED.name) if by_event else journal.offers
    return rows.where((rows.subject >= 0) & (by_event or rows.amount & 1 == 1))


class Profile:
    """It plays only the games that a figure needs. Ask for growing numbers of games."""

    def __init__(
        self,
        runner: Runner,
        snapshot: DesignSnapshot,
        bots: Sequence[Agent],
        seed: int,
        measures: Sequence[Measure],
        baseline: "Profile | None" = None,
    ) -> None:
        """A profile with no `baseline` is one. It keeps its figures at each halving of the games, to match others."""
        self.snapshot, self.teams, self._baseline = snapshot, team_count(snapshot), baseline
        self._by_event = plays_cards(snapshot)
        self._measures = [*measures, *(each for each in flow_of(snapshot) if each.name == "choices")]
        self._uses = np.zeros((len(snapshot.cards), BLOCKS))
        self._first_uses: dict[int, tuple[int, int]] = {}
        self._leads = EarlyLeads(self.teams, {event.name for event in events_of(snapshot) if event.total})
        self.real = runner.sample(
            snapshot,
            self._measures,
            bots=bots,
            on_batch=self._note,
            seed=seed,
            journal=True,
            offers=bool(snapshot.names) and not self._by_event,
        )
        self._blanks: RandomBlanks | None = None
        self._has_values: bool | None = None
        self._plays: dict[int, Play] = {}
        self._fits: dict[int, Fit] = {}

    @cached_property
    def valued(self) -> dict[str, int]:
        """The cards that have a value, with their places in a fit."""
        held = held_cards(self.snapshot)
        return {name: at for at, name in enumerate(filter(held.__contains__, can_be_blanked(self.snapshot)))}

    def has_values(self, runner: Runner) -> bool:
        """Not if blanks crash the rules, or send the bot round in circles."""
        if self._has_values is None:
            blanks, most_moves = RandomBlanks(self.real.job, list(self.valued)), math.inf
            blanks.begin(runner, blanks.blanking(skips_hidden=False))
            with suppress(RuleError):
                most_moves = (
                    runner.fill(blanks.sample, _TRIAL_GAMES)["moves"].max() if self.valued else math.inf
                )
            self._has_values = bool(most_moves <= _CIRCLING * self.real["moves"].max())
        return self._has_values

    def figure(self, runner: Runner, figure: Figure, games: int) -> Values:
        """In blocks. A card that the design lacks has 0."""
        if figure.kind is not Kind.VALUE:
            return self.play(runner, games).figures.get(figure, np.zeros(BLOCKS))
        if figure.name not in self.valued:
            return np.zeros(BLOCKS)
        return np.asarray(self.values(runner, games).blocks[self.valued[figure.name]])

    def play(self, runner: Runner, games: int) -> Play:
        if games not in self._plays:
            if self._keeps_half_of(games):
                self.play(runner, games // 2)
            runner.fill(self.real, games)
            self._plays[games] = self._play()
        return self._plays[games]

    def values(self, runner: Runner, games: int) -> Fit:
        """Only if some card is `valued`."""
        if games not in self._fits:
            if self._keeps_half_of(games):
                self.values(runner, games // 2)
            blanks = self._begun(runner)
            blanks.fill(runner, games)
            self._fits[games] = blanks.fit()
        return self._fits[games]

    def evidence(self, card: str) -> Evidence:
        """The first game in which it is played, at that round."""
        game, round = self._first_uses.get(self.snapshot.by_name[card].index, (0, None))
        return self.real.evidence(game, round=round)

    def _keeps_half_of(self, games: int) -> bool:
        return self._baseline is None and games >= 2 * FIRST_GAMES

    def _begun(self, runner: Runner) -> RandomBlanks:
        if self._blanks is None:
            base, blanks = self._baseline, RandomBlanks(self.real.job, list(self.valued))
            blanks.begin(runner, base._begun(runner).sample.job.blanking if base and base.valued else None)
            self._blanks = blanks
        return self._blanks

    def _note(self, batch: Batch) -> None:
        assert batch.journal is not None
        uses = uses_in(batch.journal, self._by_event)
        np.add.at(self._uses, (uses.subject, (batch.first + uses.game) % BLOCKS), 1)
        for index, at in zip(*np.unique(uses.subject, return_index=True), strict=True):
            self._first_uses.setdefault(int(index), (batch.first + int(uses.game[at]), int(uses.round[at])))
        if self.teams > 1:
            self._leads.note(batch)

    def _play(self) -> Play:
        real, winners = self.real, self.real["winner"]
        usual = ["unfinished", "rounds", "draws" if self.teams > 1 else "wins_0"]
        figures = {
            Figure(Kind.MEASURE, name): blocks.mean_of(real[name])
            for name in [*usual, *(measure.name for measure in self._measures)]
        }
        for team in range(self.teams) if self.teams > 1 else ():
            # Centred on the fair share, so that a design that nobody wins is not taken for an unfair one.
            figures[Figure(Kind.SEAT, str(team))] = 1 / self.teams + blocks.mean_of(
                (winners == team) - 1 / self.teams, winners >= 0
            )
        if lead := self._leads.most_telling(winners):
            figures[Figure(Kind.LEAD)] = lead.edge
        shares = blocks.ratio(self._uses, self._uses.sum(axis=0))
        figures |= {Figure(Kind.USE, card.name): shares[card.index] for card in self.snapshot.cards}
        luck = {name: real.job.luck.length * float(real[name].std()) for name in ("rounds", "unfinished")}
        return Play(figures, lead, self._uses.sum(axis=1), luck)
