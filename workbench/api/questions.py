"""The questions that can be asked of a design. docs/measures.md explains each."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Unpack

from workbench.api.answers import Answer, Play, ask, games_wanted
from workbench.api.training import prepare
from workbench.designs.decks_and_maps import names_of
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit import Deck
from workbench.kit.declarations import Value
from workbench.kit.errors import InputError, pick
from workbench.simulation.run import whole_number

if TYPE_CHECKING:
    import pandas as pd

    from workbench.studies.core.measures import AnyMeasure
    from workbench.widgets.study_panel import StudyView

Band = tuple[float | str | None, float | str | None]
"""The least and the most: `(8, 12)`, `("48%", "52%")` or `(None, 0.02)`."""


class Questions:
    """Each shows its progress, and returns what it has if it is interrupted."""

    _history: DesignHistory

    @property
    def _snapshot(self) -> DesignSnapshot:
        raise NotImplementedError

    @property
    def measures(self) -> dict[str, str]:
        """The names of what can be measured in each game, with what they mean."""
        from workbench.studies.core.measures import measures_of

        return {name: measure.label for name, measure in measures_of(self._snapshot).items()}

    @property
    def targets(self) -> dict[str, tuple[float | None, float | None]]:
        """What `tune` aims for and `check` insists on. Assign a dict to change them; they are saved with the design."""
        return dict(self._snapshot.targets)

    @targets.setter
    def targets(self, targets: Mapping[str, Band]) -> None:
        from workbench.studies.tuning.targets import with_targets

        self._history.edit(lambda snapshot: with_targets(snapshot, targets))

    def questions(self, only: str | None = None) -> "StudyView":
        """A widget that asks any of the questions, or `only` one, such as "rank"."""
        from workbench.studies.catalogue import STUDIES
        from workbench.widgets.study_panel import StudyView

        studies = {study.title: study for study in STUDIES if study.suits(self._snapshot)}
        return StudyView(
            self._history,
            list(studies.values()) if only is None else [studies[pick("question", only, studies)]],
        )

    def rank(
        self,
        games: int | None = None,
        *,
        cards: Iterable[str] | None = None,
        stronger: str | None = "auto",
        pairs: bool = True,
        **play: Unpack[Play],
    ) -> Answer:
        """Each card's value in win-rate points, from `games` deals a card, checked with a `stronger` bot."""
        from workbench.studies.cards.rank import Rank

        prepare(self._snapshot, stronger, progress=play.get("progress", True))
        return ask(self._history, Rank(self._snapshot, games_wanted(games), cards, stronger, pairs), play)

    def draw_odds(
        self, deck: str | None = None, *, hand: int = 5, draws: int = 10, at_least: int = 1
    ) -> "pd.DataFrame":
        """The exact chance of `at_least` so many copies of each card, in a `hand` and after each further draw.

        With no `deck`, the deck is the sheet of cards, with each as often as its count says.
        """
        from workbench.studies.cards.draw_odds import draw_odds

        snapshot = self._snapshot
        first = next(iter(snapshot.schema.card_sheets), "")
        sheet = {card.name: card.count for card in snapshot.cards_for_rules.get(first, ())}
        given = {"hand": (hand, 0), "draws": (draws, 0), "at_least": (at_least, 1)}
        numbers = (whole_number(name, value, least, 1000) for name, (value, least) in given.items())
        copies = sheet if deck is None else snapshot.deck_list(pick("deck", deck, names_of(snapshot, Deck)))
        return draw_odds(copies, *numbers)

    def feel(
        self, games: int | None = None, *, ladder: Sequence[str] | None = None, **play: Unpack[Play]
    ) -> Answer:
        """Seat advantage, length, swings, choices, and skill against luck on a `ladder` of bots, weakest first."""
        from workbench.studies.pacing.feel import Feel

        prepare(self._snapshot, ladder, progress=play.get("progress", True))
        return ask(self._history, Feel(self._snapshot, games_wanted(games), ladder), play)

    def skill_curve(self, games: int | None = None, *, cards: bool = True, **play: Unpack[Play]) -> Answer:
        """How the seat advantage, the length and each card's value change from beginner to expert."""
        from workbench.studies.skill.skill_curve import SkillCurve

        return ask(self._history, SkillCurve(self._snapshot, games_wanted(games), cards), play)

    def how_to_win(
        self, games: int | None = None, *, weak: str | None = None, **play: Unpack[Play]
    ) -> Answer:
        """What `learned`, or another of `bots`, does that a `weak` bot would not do in the same positions."""
        from workbench.studies.skill.how_to_win import HowToWin

        return ask(self._history, HowToWin(self._snapshot, games_wanted(games), weak), play)

    def solve(
        self, *, exploitability: float | None = None, engine: str = "auto", progress: bool = True
    ) -> Answer:
        """Best play of a small game: each seat's value, a strategy table, and what good play never uses.

        It stops once a seat could gain no more than `exploitability`, on average. The bot `solved` then plays it.
        """
        from workbench.studies.secrets.solve import Solve

        return ask(
            self._history, Solve(self._snapshot, exploitability), {"engine": engine, "progress": progress}
        )

    def secrets(self, games: int | None = None, **play: Unpack[Play]) -> Answer:
        """What a seat gains by seeing each hidden field: exactly in a small game, or else after `games` of training."""
        from workbench.studies.secrets.secrets import Secrets

        if play.get("bots") is not None:
            raise InputError(
                "This question chooses its own bots, as no other can use what it sees. Leave them out."
            )
        return ask(self._history, Secrets(self._snapshot, games_wanted(games)), play)

    def trust(self, games: int | None = None, **play: Unpack[Play]) -> Answer:
        """What a bot gains after `games` of training against one of `bots`, and the exact figure in a small game."""
        from workbench.studies.secrets.trust import Trust

        return ask(self._history, Trust(self._snapshot, games_wanted(games)), play)

    def matchups(self, by: str | None = None, games: int | None = None, **play: Unpack[Play]) -> Answer:
        """Decks, classes or factions against each other, `games` a pairing, with the equilibrium mix."""
        from workbench.studies.comparing.matchups import Matchups

        return ask(self._history, Matchups(self._snapshot, games_wanted(games), by), play)

    def find_decks(self, games: int | None = None, **play: Unpack[Play]) -> Answer:
        """The best legal decks, by archetype, with their matchups and shares. `learned` plays, unless `bots` are named.

        `games` is for the whole search, which otherwise takes a few minutes. The answer's `add_deck` keeps one.
        """
        from workbench.studies.decks.find_decks import FindDecks

        study = FindDecks(self._snapshot, games_wanted(games), by_learned=play.get("bots") is None)
        return ask(self._history, study, play)

    def sweep(
        self,
        vary: Mapping[str, Iterable[Value]],
        measure: "AnyMeasure" = "wins_0",
        games: int | None = None,
        **play: Unpack[Play],
    ) -> Answer:
        """A measure at each value of one or two stats or settings: `sweep({"G.cost": range(1, 7)}, "rounds")`."""
        from workbench.studies.comparing.sweep import Sweep

        return ask(self._history, Sweep(self._snapshot, games_wanted(games), vary, measure), play)

    def tune(
        self,
        targets: "Mapping[AnyMeasure, Band] | None" = None,
        move: Mapping[str, int | tuple[int, int]] | None = None,
        games: int | None = None,
        **play: Unpack[Play],
    ) -> Answer:
        """The smallest patch that meets the `targets`, by default the saved ones.

        `move` says what may change and how far: `{"*.cost": 1, "starting_health": (15, 25)}`.
        """
        from workbench.studies.tuning.tune import Tune

        return ask(self._history, Tune(self._snapshot, games_wanted(games), targets, move), play)

    def hunt(
        self,
        measure: "AnyMeasure | None" = None,
        games: int | None = None,
        *,
        least: bool = False,
        seat: int | None = None,
        **play: Unpack[Play],
    ) -> Answer:
        """Search for the most of a measure, or the `least`; with none, for every kind of broken play.

        All seats work together for it, unless one `seat` is to manage it against ordinary bots.
        """
        from workbench.studies.exploits.hunt import Hunt

        return ask(self._history, Hunt(self._snapshot, games_wanted(games), measure, least, seat), play)

    def report(self, games: int | None = None, **play: Unpack[Play]) -> Answer:
        """The findings of every question that needs no input, worst first. `save` it as a page."""
        from workbench.studies.reporting.report import Report

        return ask(self._history, Report(self._snapshot, games_wanted(games)), play)


def compare(
    before: Questions,
    after: Questions,
    games: int | None = None,
    *,
    measures: "Sequence[AnyMeasure]" = (),
    same_deals: bool = True,
    **play: Unpack[Play],
) -> Answer:
    """What differs between two designs' games, each difference with its interval and a plain verdict."""
    from workbench.studies.comparing.compare import Compare

    wanted = [measures] if isinstance(measures, str) or callable(measures) else measures
    return ask(
        after._history,
        Compare(before._snapshot, after._snapshot, games_wanted(games), wanted, same_deals),
        play,
    )


def diagnose(
    before: Questions, after: Questions, games: int | None = None, *, fix: bool = True, **play: Unpack[Play]
) -> Answer:
    """What the edit from `before` to `after` broke, why, and the smallest other change that fixes it.

    The answer's `apply` makes that change to `after`. With `fix=False`, none is looked for.
    """
    from workbench.studies.diagnosis.diagnose import Diagnose

    return ask(
        after._history, Diagnose(before._snapshot, after._snapshot, games_wanted(games), fix=fix), play
    )
