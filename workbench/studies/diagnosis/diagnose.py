"""The study that looks at an edit, explains its harm, and repairs it."""

import time
from collections.abc import Callable, Mapping
from typing import Any, Self

from workbench.bots import default_bot
from workbench.bots.learned import agents, store
from workbench.designs.errors import RuleError
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.legality import check_design
from workbench.kit.errors import InputError
from workbench.learning.reporting import weakness
from workbench.studies.cards.effects import BLOCKS
from workbench.studies.comparing.earlier import earlier_design, earlier_designs
from workbench.studies.core.result import Finding, Level, StudyResult
from workbench.studies.core.runner import Runner
from workbench.studies.core.study import Field, Study
from workbench.studies.diagnosis.blame import Blame, Blamer
from workbench.studies.diagnosis.comparison import Baselines, Comparison
from workbench.studies.diagnosis.diagnosis import Diagnosis, Explanation
from workbench.studies.diagnosis.edit import Edit
from workbench.studies.diagnosis.profile import FIRST_GAMES
from workbench.studies.diagnosis.reasons import Reasons
from workbench.studies.diagnosis.repair import Repair
from workbench.studies.diagnosis.symptoms import Symptom

_MOST_GAMES = 200_000
_USUAL_GAMES = FIRST_GAMES << 7
_SECONDS, _SECONDS_IN_DOUBT = 3.0, 10.0
"""For the first look, when the clock chooses the number of games."""
_MOST_FINDINGS = 3
_TRACED_GAMES = 800


class Diagnose(Study):
    title = "Diagnose"
    question = "What did my edit break, why, and what is the smallest fix?"
    rests_on_bots = False  # training an exploiter would take longer than the diagnosis

    def __init__(
        self,
        before: DesignSnapshot,
        after: DesignSnapshot,
        games: int | None = None,
        *,
        fix: bool = True,
        baselines: Baselines | None = None,
    ) -> None:
        if games is not None and games > _MOST_GAMES:
            raise InputError(
                f"A diagnosis takes at most {_MOST_GAMES:,} games of each design. Ask for fewer."
            )
        if before.title != after.title and before.sheets.keys() != after.sheets.keys():
            raise InputError(
                f"{before.title} and {after.title} are different games. Give two designs of one game."
            )
        check_design(after)
        self._snapshot, self._edit, self._baselines = before, Edit(before, after), baselines
        self._games, self._fixes = games and max(games, BLOCKS), fix
        self.diagnosis: Diagnosis | None = None
        self.on_news: Callable[[], object] = lambda: None
        """Called whenever the diagnosis has more to say."""

    @classmethod
    def form(cls, history: DesignHistory) -> list[Field]:
        return [earlier_designs(history)]

    @classmethod
    def from_form(cls, history: DesignHistory, values: Mapping[str, Any], games: int | None) -> Self:
        return cls(earlier_design(history, values), history.current, games)

    def prepare(self, runner: Runner) -> None:
        """A game with no bot of its own gets a trained one, as chance play hides most faults."""
        if (
            runner.bots is None
            and store.is_automatic()
            and default_bot(self._snapshot) in ("random", "greedy")
        ):
            runner.bots = agents.ADAPTED
        super().prepare(runner)

    def warm_up(self, runner: Runner) -> None:
        """Play the first games of the design before, which the next diagnosis with these `baselines` reuses."""
        comparison = Comparison(
            runner, self._edit, runner.seated(self._snapshot), runner.seed, self._baselines
        )
        comparison.before.play(runner, self._steps()[0])
        if comparison.before.has_values(runner):
            comparison.before.values(runner, self._steps()[0])

    def run(self, runner: Runner) -> None:
        bots = runner.seated(self._snapshot)
        comparison = Comparison(runner, self._edit, bots, runner.seed, self._baselines)
        runner.begin("Playing both designs")
        comparison.before.play(runner, self._steps()[0])
        try:
            found = self._look(comparison, may_doubt=not comparison.can_adapt, tells=True)
            self._explain(found)
            if comparison.can_adapt and found.has_differed:
                found = self._look_with_adapted_bot(found)
        except RuleError as error:
            self._report_crash(comparison, error)
            return
        if found.explanations and self._fixes:
            symptoms = [each.symptom for each in found.explanations]
            cards = list(dict.fromkeys(card for each in found.explanations for card in each.cards))
            found.repair = Repair(found.comparison, symptoms, cards, found.games)
            found.repair.run()
        found.is_finished = True

    def _steps(self) -> list[int]:
        most = self._games or _USUAL_GAMES
        return [most >> halvings for halvings in range(20, 0, -1) if most >> halvings >= FIRST_GAMES] + [most]

    def _look(
        self, comparison: Comparison, *, may_doubt: bool, tells: bool, most: int = _MOST_GAMES
    ) -> Diagnosis:
        """Double the games until all are played, or the next doubling would take too long."""
        spent = 0.0
        for games in self._steps():
            started = time.monotonic()
            found = Diagnosis(comparison, games, comparison.symptoms(games))
            # The first step may have waited for the compiler.
            took = (time.monotonic() - started) * (games > self._steps()[0] or comparison.runner.is_plain)
            spent += took
            if tells:
                self._tell(found)
            is_in_doubt = may_doubt and not found.alarms and any(each.is_in_doubt for each in found.symptoms)
            is_late = spent + 2 * took > (_SECONDS_IN_DOUBT if is_in_doubt else _SECONDS)
            if (is_late and not self._games) or games >= most:
                break
        return found

    def _look_with_adapted_bot(self, first: Diagnosis) -> Diagnosis:
        """Some harm shows only once the bot has learned to use the edit. Harm that only the first bot meets stands."""
        runner = first.comparison.runner
        adapted = first.comparison.adapted_to(self._edit.after, runner.seed)
        runner.begin("Looking again with the adapted bot")
        second = self._look(
            adapted,
            may_doubt=not first.alarms,
            tells=False,
            most=first.games if first.alarms else _MOST_GAMES,
        )
        second.is_adapted = True
        if first.alarms and not second.alarms:
            return first
        self._explain(second)
        self._tell(second)
        return second

    def _explain(self, found: Diagnosis) -> None:
        if not found.alarms:
            return
        comparison, seen = found.comparison, set[str]()
        blamed: list[tuple[Symptom, Blame, tuple[str, ...]]] = []
        comparison.runner.begin("Finding the cause")
        blamer = Blamer(comparison, found.games)
        for symptom in found.alarms:
            if len(blamed) < _MOST_FINDINGS and symptom.card not in seen:
                blame = blamer.blame(symptom, found.symptoms)
                if any(part.row not in (symptom.card, blame.partner or None) for part in blame.parts):
                    symptom = symptom._replace(is_edited=False)  # the card suffers from another change
                cards = [symptom.card, blame.partner, *self._edit.cards_in(blame.parts)]
                blamed.append((symptom, blame, tuple(dict.fromkeys(filter(None, cards)))))
                seen |= {blame.partner} - {""}
        blamed.sort(key=lambda each: -each[0].gravity)
        traced = [card for *_, named in blamed for card in named[:2]]
        reasons = Reasons(comparison, traced, min(found.games, _TRACED_GAMES))
        explanations: list[Explanation] = []
        for symptom, blame, named in blamed:
            why = reasons.chain(symptom, named, [link for each in explanations for link in each.why])
            explanations.append(Explanation(symptom, blame, named, why, reasons.replays(symptom, named)))
        found.explanations = explanations
        self._tell(found)

    def _report_crash(self, comparison: Comparison, error: RuleError) -> None:
        runner = comparison.runner
        games = max(len(comparison.before.real), len(comparison.after.real)) + 1
        # If the design before crashes too, that is passed on.
        runner.fill(runner.sample(self._snapshot, bots=comparison.bots), games)
        found = Diagnosis(comparison, games, [])
        found.crash = (error, runner.crash(self._edit.after, error), Blamer(comparison, 2 * games).of_crash())
        found.is_finished = True
        self._tell(found)

    def _tell(self, found: Diagnosis) -> None:
        self.diagnosis = found
        self.on_news()

    def study_result(self) -> StudyResult | None:
        if self.diagnosis is None:
            return None
        from workbench.studies.diagnosis.tables import add_tables

        found = self.diagnosis.in_words(self.title)
        add_tables(found, self.diagnosis)
        if self.diagnosis.is_finished and (warning := weakness(self.diagnosis.comparison.before.real.job)):
            found.findings.append(Finding(Level.NOTE, warning))
        return found
