"""What a diagnosis has found so far, and its findings."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from workbench.designs import edits
from workbench.designs.errors import RuleError
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.result import Finding, Level, StudyResult, basis_of, names_text
from workbench.studies.diagnosis import wording
from workbench.studies.diagnosis.blame import Blame
from workbench.studies.diagnosis.comparison import Comparison
from workbench.studies.diagnosis.profile import Kind
from workbench.studies.diagnosis.repair import Fix, Repair
from workbench.studies.diagnosis.symptoms import Symptom, alarms_in, distinct

FIX = "Smallest fix"
_MOST_FINDINGS = 3
_BROKEN = 3
"""Times its limit."""


class Explanation(NamedTuple):
    symptom: Symptom
    blame: Blame
    cards: tuple[str, ...]
    why: tuple[str, ...]
    replays: tuple[Evidence, Evidence]
    """After the edit, and before it."""


@dataclass
class Diagnosis:
    comparison: Comparison
    games: int
    symptoms: list[Symptom]
    explanations: list[Explanation] = field(default_factory=list)
    crash: tuple[RuleError, Evidence, Blame] | None = None
    repair: Repair | None = None
    is_adapted: bool = False
    is_finished: bool = False

    @cached_property
    def alarms(self) -> list[Symptom]:
        return alarms_in(self.symptoms)

    @property
    def has_differed(self) -> bool:
        return any(abs(each.change.value) > 1e-9 for each in self.symptoms)

    @property
    def values(self) -> list[Symptom]:
        """Of the cards: the edited ones, and then those that moved most surely."""
        found = [each for each in self.symptoms if each.figure.kind is Kind.VALUE]
        return sorted(
            found, key=lambda each: (not each.is_edited, -abs(each.change.value) / each.change.error)
        )

    def in_words(self, title: str) -> StudyResult:
        comparison = self.comparison
        deals = "of each design on the same deals"
        basis = basis_of(self.games, comparison.after.real.job, deals)
        found = StudyResult(title, comparison.edit.after, basis, blames=True)
        if self.crash:
            error, found.replays["Crash"], blame = self.crash
            text = f"The rules crash. {error.in_brief} {wording.blame_text(blame, comparison.edit)}"
            found.findings = [
                Finding(Level.BROKEN, text, "Crash", cards=tuple(comparison.edit.cards_in(blame.parts)))
            ]
        elif self.alarms:
            self._add_alarms(found)
        else:
            self._add_all_clear(found)
        if self.repair:
            self._add_fix(found, self.repair.best)
        found.data = {
            "broke": bool(self.crash or self.alarms),
            "games": self.games,
            "fix": dict(found.patches.get(FIX, {})),
        }
        return found

    def _add_alarms(self, found: StudyResult) -> None:
        def finding(symptom: Symptom, blame: Blame | None) -> Finding:
            level = Level.BROKEN if symptom.size >= _BROKEN or symptom.fault == "target" else Level.WARNING
            text = wording.symptom_text(symptom, self.comparison, self.games, blame)
            return Finding(level, text, cards=(symptom.card,) * bool(symptom.card))

        if not self.explanations:
            found.findings = [finding(symptom, None) for symptom in self.alarms[:_MOST_FINDINGS]]
        for symptom, blame, cards, why, replays in self.explanations:
            label = wording.label_of(symptom, self.comparison)
            found.replays |= {label: replays[0], f"{label}, before": replays[1]}
            found.findings.append(finding(symptom, blame)._replace(replay=label, cards=cards, why=why))

    def _add_all_clear(self, found: StudyResult) -> None:
        doubts = [wording.label_of(each, self.comparison) for each in self.symptoms if each.is_in_doubt]
        if not self.has_differed:
            text = "Nothing broke: no figure moved at all."
        elif not self.is_finished:
            text = "Nothing broke so far."
        elif doubts:
            text = f"Nothing broke that these games can show. It would take more to be sure of: {names_text(doubts, 3)}."
        else:
            text = "Nothing broke" + ", even with a bot that has adapted to the edit" * self.is_adapted + "."
        moved = distinct([each for each in self.symptoms if each.is_real])
        found.findings = [Finding(Level.FINE, text)] + [
            Finding(
                Level.NOTE, wording.figures_text(each, self.comparison), cards=(each.card,) * bool(each.card)
            )
            for each in moved[: _MOST_FINDINGS - 1]
        ]

    def _add_fix(self, found: StudyResult, fix: Fix | None) -> None:
        comparison = self.comparison
        after = comparison.edit.after
        changes = fix and names_text([f"{key} {edits.get(after, key)} → {value}" for key, value in fix.patch])
        if fix and fix.is_confirmed:
            lead = self.explanations[0].symptom
            bot = "a bot that has adapted to it" if comparison.can_adapt else "bots that cannot adapt to it"
            text = (
                f"The smallest fix found is {changes}. {wording.label_of(lead, comparison)} is then "
                f"{wording.move_text(lead, comparison, fix.left[0])} from what it was, and nothing else breaks."
            )
            basis = f"Confirmed on {fix.games:,} fresh deals, with {bot}."
            found.findings.append(Finding(Level.NOTE, text, basis=basis))
            found.patches[FIX] = dict(fix.patch)
        elif self.is_finished:
            text = "No other small change was found that restores the balance. Try a smaller edit."
            text += f" The nearest was {changes}, which failed on fresh deals." * bool(fix)
            found.findings.append(Finding(Level.NOTE, text))
