"""Every question that needs no input, as one list of findings, worst first."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Self

from workbench.designs.errors import RuleError
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.legality import rows_in_use
from workbench.kit import Deck
from workbench.kit.errors import InputError
from workbench.studies.cards.rank import Rank
from workbench.studies.comparing.matchups import Matchups
from workbench.studies.core.result import Finding, Level, StudyResult, basis_of
from workbench.studies.core.runner import Runner
from workbench.studies.core.study import Study
from workbench.studies.decks.find_decks import FindDecks
from workbench.studies.exploits.hunt import Hunt
from workbench.studies.pacing.feel import FEWEST_GAMES, Feel
from workbench.studies.tuning import targets

_MOST_MISSES_NAMED = 5
_DECK_SECONDS = 20


class Report(Study):
    title = "Report"
    question = "What is wrong with it, worst first?"

    def __init__(self, snapshot: DesignSnapshot, games: int | None = None) -> None:
        self._snapshot, self._games = snapshot, games
        self._targets = targets.targets_of(snapshot, dict(snapshot.targets.items()))
        self._waiting: list[Study] = [
            kind(snapshot, games and max(games, FEWEST_GAMES))
            for kind in (Feel, Rank, Matchups, Hunt)
            if kind.suits(snapshot)
        ]
        self._waiting[-1:-1] = _deck_search(snapshot, games)
        self._done: list[StudyResult] = []

    @classmethod
    def from_form(cls, history: DesignHistory, values: Mapping[str, Any], games: int | None) -> Self:
        return cls(history.current, games)

    def run(self, runner: Runner) -> None:
        is_sound = not self._targets or self._survives(partial(self._measure_targets, runner), runner)
        while self._waiting:
            study = self._waiting[0]
            if is_sound or isinstance(study, Hunt):  # only a hunt can go on past a crash
                is_sound = self._survives(partial(study.run, runner), runner)
            self._done += filter(None, [self._waiting.pop(0).study_result()])

    def _survives(self, work: Callable[[], None], runner: Runner) -> bool:
        try:
            work()
        except RuleError as error:
            found = StudyResult("Crash", self._snapshot, f"The game with seed {error.seed}.")
            found.replays["Crash"] = runner.crash(self._snapshot, error)
            text = f"The rules crashed, so some questions are unanswered. {error.in_brief}"
            found.findings.append(Finding(Level.BROKEN, text, "Crash"))
            self._done.append(found)
            return False
        return True

    def _measure_targets(self, runner: Runner) -> None:
        games = self._games or targets.games_for(runner, self._snapshot)
        runner.begin("Measuring the targets", games)
        readings = targets.readings(runner, self._snapshot, self._targets, games, runner.seed)
        found = StudyResult("Targets", self._snapshot, basis_of(games, runner.sample(self._snapshot).job))
        found.replays = {reading.label: reading.evidence for reading in readings}
        for target in self._targets:
            own = [reading for reading in readings if reading.target is target]
            missed, is_sure = (
                [each for each in own if not each.is_met],
                own and all(each.is_sure for each in own),
            )
            verdict = "is met" if is_sure else "may be met, but it would take more games to be sure"
            found.findings += [
                Finding(
                    Level.BROKEN if each.is_sure else Level.WARNING,
                    f"A target is missed. {each}",
                    each.label,
                    target=target.as_typed,
                )
                for each in missed[:_MOST_MISSES_NAMED]
            ] or [
                Finding(
                    Level.FINE if is_sure else Level.NOTE,
                    f"The target {verdict}: {target.label}, {target.wanted}.",
                )
            ]
        self._done.append(found)

    def study_result(self) -> StudyResult | None:
        parts = [*self._done, *filter(None, [study.study_result() for study in self._waiting[:1]])]
        if not parts:
            return None
        found = StudyResult(self.title, self._snapshot, "Each finding names its bots and games.")
        for part in parts:
            found.findings += [each._replace(basis=each.basis or part.basis) for each in part.findings]
            # Their labels do not clash, but for a card that is named like a measure.
            found.replays = part.replays | found.replays
            found.tables |= part.tables
            found.figures |= part.figures
            found.decks |= part.decks
        found.findings.sort(key=lambda finding: -finding.level)
        return found


def _deck_search(snapshot: DesignSnapshot, games: int | None) -> list[Study]:
    """A short one, if the seats play deck lists of their own."""
    if not any(isinstance(snapshot.by_name[name], Deck) for name in rows_in_use(snapshot)):
        return []
    try:
        return [FindDecks(snapshot, games, seconds=_DECK_SECONDS)]
    except InputError:
        return []
