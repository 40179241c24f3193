"""Which parts of an edit cause a symptom, found by taking them back; and whether a card needs a partner."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from workbench.designs.errors import RuleError
from workbench.stats import Contrast
from workbench.studies.cards.pairs import extra_together
from workbench.studies.cards.values import CardValues
from workbench.studies.core.sample import Sample
from workbench.studies.diagnosis.comparison import Comparison
from workbench.studies.diagnosis.edit import Part
from workbench.studies.diagnosis.profile import Profile, games_for
from workbench.studies.diagnosis.symptoms import Symptom

_A_CAUSE, _THE_CAUSE = 0.35, 0.7
"""Shares of a symptom that go when a part of the edit is taken back."""
_MOST_CAUSES = 3
_PARTNERS_TRIED = 2
_PARTNER_Z, _PAIR_P = 2.0, 0.002


class Blame(NamedTuple):
    parts: tuple[Part, ...]
    """Empty if it is the rules, or many changes that each do a little."""
    partner: str = ""
    together: Contrast | None = None
    """What the card and its partner are worth beyond the sum of their values."""


class Blamer:
    def __init__(self, comparison: Comparison, games: int) -> None:
        self._comparison, self._edit, self._games = comparison, comparison.edit, games
        self._without: dict[tuple[Part, ...], Profile | None] = {}

    def blame(self, symptom: Symptom, symptoms: Sequence[Symptom]) -> Blame:
        partner, together = "", None
        if symptom.fault == "strong":
            with suppress(RuleError):  # on a blank
                partner, together = self._partner(symptom, symptoms)
        parts = tuple(self._edit.parts)
        own = tuple(part for part in parts if part.row in (symptom.card, partner) and part.row)
        if len(parts) == 1 and not self._edit.has_new_rules:
            return Blame(parts, partner, together)
        if own and self._share_of(symptom, own) >= _THE_CAUSE:
            return Blame(own, partner, together)
        if self._edit.has_new_rules and (not parts or self._share_of(symptom, parts) < _A_CAUSE):
            return Blame((), partner, together)
        return Blame(self._causes(symptom, parts)[:_MOST_CAUSES], partner, together)

    def of_crash(self) -> Blame:
        """By halving the parts, for as long as taking one half back stops the crash."""
        parts, runner = tuple(self._edit.parts), self._comparison.runner

        def is_cure(half: tuple[Part, ...]) -> bool:
            with suppress(RuleError):
                return bool((profile := self._profile_without(half)) and profile.play(runner, self._games))
            return False

        if self._edit.has_new_rules and not is_cure(parts):
            return Blame(())
        while len(parts) > 1 and (half := next(filter(is_cure, _halves(parts)), None)):
            parts = half
        return Blame(parts if len(parts) <= _MOST_CAUSES else ())

    def _causes(self, symptom: Symptom, parts: tuple[Part, ...]) -> tuple[Part, ...]:
        """Halving keeps the cost low when a whole sheet has changed. The greatest cause comes first."""
        if len(parts) == 1:
            return parts
        shares = sorted(
            ((self._share_of(symptom, half), half) for half in _halves(parts)), key=lambda each: -each[0]
        )
        if shares[0][0] < _A_CAUSE:  # each is enough alone, or none can be taken back
            return parts if len(parts) <= _MOST_CAUSES else ()
        return tuple(
            part for share, half in shares if share >= _A_CAUSE for part in self._causes(symptom, half)
        )

    def _share_of(self, symptom: Symptom, parts: tuple[Part, ...]) -> float:
        """A glaring symptom needs fewer games."""
        games = games_for(self._games, symptom.change.error, abs(symptom.change.value) / 7)
        try:
            if (profile := self._profile_without(parts)) is None:
                return 0.0
            if symptom.card and symptom.card not in profile.snapshot.places:
                return 1.0
            return 1 - self._comparison.change(symptom, profile, games).value / symptom.change.value
        except RuleError:
            return 0.0

    def _profile_without(self, parts: tuple[Part, ...]) -> Profile | None:
        if parts not in self._without:
            design = self._edit.without(parts)
            self._without[parts] = None if design is None else self._comparison.profile(design)
        return self._without[parts]

    def _partner(self, symptom: Symptom, symptoms: Sequence[Symptom]) -> tuple[str, Contrast | None]:
        """A partner's value rises with the card's. The pair is then tested with each of them blank, and both."""
        after, runner = self._comparison.after, self._comparison.runner
        risen = [
            each
            for each in symptoms
            if each.fault == "strong" and each.card != symptom.card
            if not each.is_vital
            if each.change.value > max(_PARTNER_Z * each.change.error, symptom.change.value / 4)
        ]
        risen.sort(key=lambda each: -each.change.value / each.change.error)
        if after.teams == 1 or symptom.is_vital or not risen:
            return "", None
        job = replace(
            after.real.job, seed=runner.fresh_seed(), journal=False, offers=False, count_events=True
        )
        values = CardValues(Sample(job, (), None), [(symptom.card,)])
        for other in risen[:_PARTNERS_TRIED]:
            pair = (symptom.card, other.card)
            values.add([pair[1:], pair])
            values.fill(runner, self._games)
            extra = extra_together(values, pair)
            if extra.p < _PAIR_P and extra.value > symptom.change.value / 2:
                return other.card, extra
        return "", None


def _halves(parts: tuple[Part, ...]) -> list[tuple[Part, ...]]:
    return [parts[: len(parts) // 2], parts[len(parts) // 2 :]]
