"""The smallest other change that undoes an edit's harm, and its confirmation on fresh deals."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

import numpy as np

from workbench.designs import edits
from workbench.designs.errors import RuleError
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import legality
from workbench.stats import Contrast
from workbench.studies.core.measures import Values
from workbench.studies.diagnosis.comparison import Comparison
from workbench.studies.diagnosis.profile import Figure, Profile, games_for
from workbench.studies.diagnosis.symptoms import Symptom, alarms_in
from workbench.studies.tuning import parameters
from workbench.studies.tuning.parameters import Parameter
from workbench.studies.tuning.patches import Model, Patch, steps_in

_MOST_SCREENED, _MOST_KEPT = 24, 4
_PROPOSALS, _CONFIRMATIONS = 7, 3
_AIM, _ENOUGH = 0.4, 0.7
"""How near a figure is to be brought to what it was, and how near is worth confirming, as shares of its limit."""
_FIRST_FRESH_SEED = 10


class Fix(NamedTuple):
    patch: Patch
    left: list[Contrast]
    """How far each symptom's figure still is from what it was before the edit."""
    is_confirmed: bool
    games: int
    harm: Symptom | None = None
    """The gravest that the fresh deals still show."""


class Repair:
    def __init__(
        self, comparison: Comparison, symptoms: Sequence[Symptom], cards: Sequence[str], games: int
    ) -> None:
        """The numbers on `cards` are tried first, then the settings and the most played cards."""
        self._comparison, self._runner, self._after = comparison, comparison.runner, comparison.edit.after
        self._symptoms, self._cards, self._most_games = list(symptoms), cards, games
        self._games = max(games_for(games, each.change.error, each.limit / 5) for each in symptoms)
        self._goals = list(symptoms)
        """With any harm that a patch has been seen to do."""
        self._profiles: dict[Patch, Profile | None] = {(): comparison.after}
        self._parameters: dict[str, Parameter] = {}
        self._seeds = count(_FIRST_FRESH_SEED)
        self._offsets: dict[Figure, float] = {}
        self.best: Fix | None = None
        """The confirmed one, or else the last that was tried."""

    def run(self) -> None:
        screened: dict[tuple[str, int], float] = {}
        for candidates in self._candidates():
            self._runner.begin("Looking for a fix")
            self._parameters |= {parameter.key: parameter for parameter in candidates}
            screened |= self._screen(candidates)
            ends = sorted((end for end in screened if screened[end] > 0), key=lambda end: -screened[end])
            if ends and self._search(dict(reversed(ends[:_MOST_KEPT]))):
                return

    def _candidates(self) -> Iterator[list[Parameter]]:
        after, plays = self._after, self._comparison.after.play(self._runner, self._games).plays
        popular = [after.cards[index].name for index in np.argsort(-plays, kind="stable")[:_MOST_SCREENED]]
        own = [
            key for card in self._cards if card in after.names for key in parameters.numbers_on(after, card)
        ]
        others = [
            *parameters.free_settings(after),
            *(key for card in popular for key in parameters.numbers_on(after, card)),
        ]
        for keys in (own, [key for key in others if key not in own]):
            kept = [key for key in keys if not self._is_the_edit(key)][:_MOST_SCREENED]
            if found := parameters.within_reach(after, kept):
                yield found

    def _is_the_edit(self, key: str) -> bool:
        """Of an ability that was edited, only a number that kept its value may move."""
        edit = self._comparison.edit
        cell, _, number = key.rpartition(".")
        if not number.isdecimal() or cell.casefold() not in edit.keys:
            return key.casefold() in edit.keys
        return parameters.number_at(edit.before, key) != edits.get(edit.after, key)

    def _screen(self, candidates: Sequence[Parameter]) -> dict[tuple[str, int], float]:
        """How much of the gravest symptom goes at each end of each range, less what luck may explain."""
        lead, games, found = self._symptoms[0], self._probe_games, {}
        for parameter in candidates:
            for end in dict.fromkeys([parameter.low, parameter.high]):
                if end != parameter.now and (left := self._left(((parameter.key, end),), games, [lead])):
                    gain = 1 - (left[0].value / lead.change.value + left[0].error / abs(lead.change.value))
                    found[parameter.key, end] = (
                        min(gain, 0.5) - 0.1
                    )  # among those that do enough, the first is kept
                    if gain > 0.3:
                        break  # the other way can hardly help too
        return found

    def _search(self, ends: dict[str, int]) -> bool:
        """Whether it is over: a patch is confirmed, or these numbers came near enough for one to be tried."""
        tried: list[Patch] = []
        failed: set[Patch] = set()
        while len(failed) < _CONFIRMATIONS:
            self._propose(self._model(ends), tried, failed)
            if not (passed := [patch for patch in tried if patch not in failed and self._passes(patch)]):
                return bool(failed)
            patch = self._pruned(min(passed, key=lambda patch: steps_in(patch, self._parameters)), failed)
            tried += [patch] * (patch not in tried)
            self.best = fix = self._confirm(patch)
            if fix.is_confirmed:
                return True
            failed.add(patch)
            if fix.harm and all(fix.harm.figure != each.figure for each in self._goals):
                self._goals.append(fix.harm)
            self._correct_for(fix)
            self._runner.begin("Looking for another fix")
        return True

    def _pruned(self, patch: Patch, failed: set[Patch]) -> Patch:
        """Without any change that turns out not to be needed."""
        smaller = (tuple(each for each in patch if each != left_out) for left_out in patch)
        needed = next((each for each in smaller if each and each not in failed and self._passes(each)), None)
        return patch if needed is None else self._pruned(needed, failed)

    def _correct_for(self, fix: Fix) -> None:
        """A bot that has adapted to a patch may see it otherwise. Other patches are taken to differ likewise."""
        fresh = {symptom.figure: left.value for symptom, left in zip(self._symptoms, fix.left, strict=False)}
        if fix.harm:
            fresh.setdefault(fix.harm.figure, fix.harm.change.value)
        for goal, seen in zip(
            self._goals, self._left(fix.patch, self._games, self._goals) or [], strict=False
        ):
            self._offsets[goal.figure] = fresh.get(goal.figure, seen.value) - seen.value

    def _model(self, ends: dict[str, int]) -> Model:
        games, model = self._probe_games, Model(self._parameters, {})
        start = self._figures((), self._games)
        assert start is not None
        for key, end in ends.items():
            now = self._parameters[key].now
            values = {end, now + round((end - now) / 3)} - {now}
            figures = {value: self._figures(((key, value),), games) for value in sorted(values)}
            effects = {value: each - start for value, each in figures.items() if each is not None}
            model.effects[key] = {now: np.zeros(len(start))} | effects
        return model

    def _propose(self, model: Model, tried: list[Patch], failed: set[Patch]) -> None:
        """Each proposal starts from the last, whose figures correct the model where it matters."""
        anchor: Patch = next((patch for patch in reversed(tried) if patch in failed), ())
        start = self._figures((), self._games)
        aims, scales = (
            np.array([(-_AIM, _AIM)] * len(self._goals)),
            np.array([1.0, *[3.0] * len(self._goals[1:])]),
        )
        for _ in range(_PROPOSALS):
            passed = [
                steps_in(patch, self._parameters)
                for patch in tried
                if patch not in failed and self._passes(patch)
            ]
            figures = self._figures(anchor, self._games)
            assert figures is not None
            patch = model.proposal(
                anchor, figures, aims, scales, [(), *tried], (), min(passed, default=math.inf) - 1, 0.01
            )
            if not patch:
                return
            tried.append(patch)
            if passed and not self._passes(patch):
                return
            if (measured := self._figures(patch, self._games)) is not None:
                anchor = patch
                if len(patch) == 1:
                    model.effects[patch[0][0]][patch[0][1]] = measured - start

    def _passes(self, patch: Patch) -> bool:
        figures = self._figures(patch, self._games)
        return figures is not None and abs(figures[0]) <= _ENOUGH and np.abs(figures).max() < 1

    def _figures(self, patch: Patch, games: int) -> Values | None:
        """What is left of each symptom, as a share of its limit."""
        if (left := self._left(patch, games, self._goals)) is None:
            return None
        offsets = [self._offsets.get(goal.figure, 0) * bool(patch) for goal in self._goals]
        return np.array(list(map(_harm, self._goals, np.add([each.value for each in left], offsets))))

    def _left(self, patch: Patch, games: int, symptoms: Sequence[Symptom]) -> list[Contrast] | None:
        """None if the patch makes the design illegal, or the rules crash."""
        if patch not in self._profiles:
            design = self._patched(patch)
            self._profiles[patch] = None if legality.problems_of(design) else self._comparison.profile(design)
        with suppress(RuleError):
            if profile := self._profiles[patch]:
                return [self._comparison.change(symptom, profile, games) for symptom in symptoms]
        self._profiles[patch] = None
        return None

    def _confirm(self, patch: Patch) -> Fix:
        """The fresh deals must show no harm at all, and each symptom must surely be gone."""
        fix, seed = Fix(patch, [], False, 0), self._runner.fresh_seed(next(self._seeds))
        with suppress(RuleError):
            fresh = self._comparison.adapted_to(self._patched(patch), seed)
            self._runner.begin("Confirming the fix on fresh deals")
            for games in (self._most_games, 2 * self._most_games, 4 * self._most_games):
                left = [fresh.change(symptom, fresh.after, games) for symptom in self._symptoms]
                harm = next(iter(alarms_in(fresh.symptoms(games))), None)
                is_gone = all(map(_is_gone, self._symptoms, left))
                fix = Fix(patch, left, is_gone and not harm, games, harm)
                if is_gone or harm or any(map(_remains, self._symptoms, left)):
                    break
        return fix

    def _patched(self, patch: Patch) -> DesignSnapshot:
        return edits.change(self._after, dict(patch))

    @property
    def _probe_games(self) -> int:
        """Enough to see a part of the gravest symptom go."""
        lead = self._symptoms[0].change
        return min(
            self._games, games_for(self._most_games, lead.error, max(abs(lead.value) / 8, 2.1 * lead.error))
        )


def _harm(symptom: Symptom, change: float) -> float:
    """As a share of the limit. Going past the old figure counts for less, and for little where that does no harm."""
    way = math.copysign(1, symptom.change.value)
    if way * change >= 0:
        return way * max(way * change - symptom.slack, 0) / symptom.limit
    return change / symptom.limit * (0.1 if symptom.fault in ("dead", "stall", "runaway", "choices") else 0.5)


def _is_gone(symptom: Symptom, left: Contrast) -> bool:
    """It is within its limit, and its interval is within that or else within half of what there was."""
    furthest = max(abs(_harm(symptom, end)) for end in (left.low, left.high))
    return abs(_harm(symptom, left.value)) < 1 and furthest < max(symptom.size / 2, 1)


def _remains(symptom: Symptom, left: Contrast) -> bool:
    return abs(_harm(symptom, left.value)) > 1 + left.error / symptom.limit
