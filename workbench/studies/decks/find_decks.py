"""The study that searches for decks, and then plays the best of them on fresh deals."""

import math
from collections.abc import Mapping
from typing import Any, Self

from workbench.bots.learned.agents import LEARNED
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.legality import check_design
from workbench.kit.errors import InputError
from workbench.studies.core.result import StudyResult
from workbench.studies.core.runner import Runner, in_steps
from workbench.studies.core.study import Field, Study
from workbench.studies.decks.contest import Contest, has_deck_lists
from workbench.studies.decks.deck_findings import deck_findings
from workbench.studies.decks.metagame import Metagame
from workbench.studies.decks.pairings import Pairings
from workbench.studies.decks.search import DeckSearch

_GAMES = 320_000
_ARCHETYPES, _MOST_SAVED = 8, 6
"""Over all sides."""
_FINAL_SHARE, _CONFIRMING_SHARE = 4, 16
"""They get the search's games over these."""
_FEWEST_A_PAIRING = 10


class FindDecks(Study):
    title = "Best decks"
    question = "What will players build, and is there more than one good deck?"
    rests_on_bots = False  # an exploiter would meet only the usual decks

    def __init__(
        self,
        snapshot: DesignSnapshot,
        games: int | None = None,
        *,
        by_learned: bool = False,
        seconds: float = 110,
    ) -> None:
        """With no `games`, the search plays for about so many `seconds`. The rest takes two thirds as long."""
        check_design(snapshot)
        self._snapshot, self._games, self._seconds, self._by_learned = snapshot, games, seconds, by_learned
        self._contest = Contest(snapshot)
        self._search: DeckSearch | None = None
        self._final: Metagame | None = None
        self._confirmations: list[Metagame] = []

    @classmethod
    def suits(cls, snapshot: DesignSnapshot) -> bool:
        return has_deck_lists(snapshot)

    @classmethod
    def form(cls, history: DesignHistory) -> list[Field]:
        return [
            Field(
                "learned",
                "Let learned play in place of the bots below, and teach it the decks",
                "switch",
                True,
            )
        ]

    @classmethod
    def from_form(cls, history: DesignHistory, values: Mapping[str, Any], games: int | None) -> Self:
        return cls(history.current, games, by_learned=values["learned"])

    def prepare(self, runner: Runner) -> None:
        runner.bots = LEARNED if self._by_learned else runner.bots
        super().prepare(runner)

    def run(self, runner: Runner) -> None:
        contest = self._contest
        games, seconds = (self._games, math.inf) if self._games else (_GAMES, self._seconds)
        pairings = Pairings(runner, contest, runner.seated(self._snapshot))
        self._search = search = DeckSearch(pairings, games, seconds)
        search.run()
        games = int(min(games, search.games_a_second * seconds))
        saved = [[build for build in contest.saved if build.side == side] for side in contest.sides]
        kept = [build for side in saved for build in side[: _MOST_SAVED // len(saved)]]
        finalists = search.finalists(_ARCHETYPES if len(saved) == 1 else _ARCHETYPES * 2 // 3)
        final = Metagame(pairings, list(dict.fromkeys([*finalists, *kept])), runner.fresh_seed(200))
        if not final.samples:
            raise InputError("No two of the decks can be played together. `workbench check` may say why.")
        self._final = final
        self._play(final, games // _FINAL_SHARE, "Playing the best decks against each other")
        best = {each.best.side: each.best for each in reversed(final.archetypes())}
        for side, build in sorted(best.items()):
            if build not in contest.saved:
                confirmation = Metagame(pairings, [build, *kept], runner.fresh_seed(300 + side))
                if contest.is_symmetric:
                    confirmation.keep_only_pairings_of(build)
                self._play(confirmation, games // _CONFIRMING_SHARE, "Confirming on fresh deals")
                self._confirmations.append(confirmation)

    @staticmethod
    def _play(metagame: Metagame, games: int, stage: str) -> None:
        each = max(games // max(len(metagame.samples), 1), _FEWEST_A_PAIRING)
        metagame.pairings.runner.begin(stage, each * len(metagame.samples))
        for step in in_steps(each, 30):
            metagame.fill(step)

    def finish_early(self, runner: Runner) -> None:
        """A search that is stopped has decks, but no figures that its luck has not flattered."""
        if self._search and self._search.decks_played and not (self._final and self._final.games):
            builds = [*self._search.finalists(_ARCHETYPES // 2), *list(self._contest.saved)[:2]]
            self._final = Metagame(self._search.pairings, list(dict.fromkeys(builds)), runner.fresh_seed(200))
            self._final.fill(_FEWEST_A_PAIRING)

    def study_result(self) -> StudyResult | None:
        if self._search is None or self._final is None or not self._final.games:
            return None
        return deck_findings(self.title, self._final, self._confirmations, self._search.decks_played)
