"""Every question that needs no input, as one list of findings, worst first."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Self

from workbench.designs.blueprint import Blueprint
from workbench.designs.draft import Draft
from workbench.designs.faults import RuleError
from workbench.studies import targets
from workbench.studies.conclusions import Conclusions, Finding, Level, basis_of
from workbench.studies.feel import FEWEST_GAMES, Feel
from workbench.studies.hunt import Hunt
from workbench.studies.lab import Lab
from workbench.studies.matchups import Matchups
from workbench.studies.rank import Rank
from workbench.studies.study import Study

_MOST_MISSES_NAMED = 5


class Report(Study):
    title = "Report"
    question = "What is wrong with it, worst first?"

    def __init__(self, blueprint: Blueprint, games: int | None = None) -> None:
        self._blueprint, self._games = blueprint, games
        self._targets = targets.targets_of(blueprint, dict(blueprint.targets.items()))
        self._waiting: list[Study] = [
            kind(blueprint, games and max(games, FEWEST_GAMES))
            for kind in (Feel, Rank, Matchups, Hunt)
            if kind.suits(blueprint)
        ]
        self._done: list[Conclusions] = []

    @classmethod
    def from_form(cls, draft: Draft, values: Mapping[str, Any], games: int | None) -> Self:
        return cls(draft.current, games)

    def run(self, lab: Lab) -> None:
        is_sound = not self._targets or self._survives(partial(self._measure_targets, lab), lab)
        while self._waiting:
            study = self._waiting[0]
            if is_sound or isinstance(study, Hunt):  # only a hunt can go on past a crash
                is_sound = self._survives(partial(study.run, lab), lab)
            self._done += filter(None, [self._waiting.pop(0).conclusions()])

    def _survives(self, work: Callable[[], None], lab: Lab) -> bool:
        try:
            work()
        except RuleError as error:
            found = Conclusions("Crash", self._blueprint, f"The game with seed {error.seed}.")
            found.replays["Crash"] = lab.crash(self._blueprint, error)
            text = f"The rules crashed, so some questions are unanswered. {error.in_brief}"
            found.findings.append(Finding(Level.BROKEN, text, "Crash"))
            self._done.append(found)
            return False
        return True

    def _measure_targets(self, lab: Lab) -> None:
        games = self._games or targets.games_for(lab, self._blueprint)
        lab.begin("Measuring the targets", games)
        readings = targets.readings(lab, self._blueprint, self._targets, games, lab.seed)
        found = Conclusions("Targets", self._blueprint, basis_of(games, lab.sample(self._blueprint).job))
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
                    Level.BROKEN if each.is_sure else Level.WARNING, f"A target is missed. {each}", each.label
                )
                for each in missed[:_MOST_MISSES_NAMED]
            ] or [
                Finding(
                    Level.FINE if is_sure else Level.NOTE,
                    f"The target {verdict}: {target.label}, {target.wanted}.",
                )
            ]
        self._done.append(found)

    def conclusions(self) -> Conclusions | None:
        parts = [*self._done, *filter(None, [study.conclusions() for study in self._waiting[:1]])]
        if not parts:
            return None
        found = Conclusions(self.title, self._blueprint, "Each finding names its bots and games.")
        for part in parts:
            found.findings += [each._replace(basis=each.basis or part.basis) for each in part.findings]
            # Their labels do not clash, but for a card that is named like a measure.
            found.replays = part.replays | found.replays
            found.tables |= part.tables
            found.figures |= part.figures
        found.findings.sort(key=lambda finding: -finding.level)
        return found
