"""What a designer wants of a design, and whether it has it."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from workbench.checks.checkup import Verdict
from workbench.designs.differences import band_text
from workbench.designs.snapshot import Band, DesignSnapshot
from workbench.kit import Rate
from workbench.kit.errors import InputError, WorkbenchError
from workbench.simulation.results import rate_by_card
from workbench.stats import Estimate, Z, contrast
from workbench.studies.cards.values import POINTS, CardValues, can_be_blanked
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.measures import AnyMeasure, Measure, measure_of, measures_of, value_text
from workbench.studies.core.runner import Runner, in_steps
from workbench.studies.decks.contest import has_deck_lists
from workbench.studies.decks.diversity import DIVERSITY, diversity_in_steps

_CARD_VALUE = "card_value"
_GAMES = 10_000
_FEWEST_GAMES = 500
_SECONDS = 10
_FEWEST_GAMES_A_CARD = 500
_EARLY_Z = 3.0
"""Standard errors needed to settle a target early. It is high because repeated testing adds false results."""


@dataclass(frozen=True)
class Target:
    """A wanted range for a measure, for every card's value, or for every card's figure in one of the game's rates."""

    name: str
    label: str
    band: Band
    is_share: bool
    measure: Measure | None = None
    rate: Rate | None = None

    @property
    def is_of_values(self) -> bool:
        return self.name == _CARD_VALUE

    @property
    def wanted(self) -> str:
        return band_text(self.band, "{:.1%}" if self.is_share else "{:g}").replace(".0%", "%")

    def text(self, value: float) -> str:
        return value_text(value, self.is_share)

    @property
    def as_typed(self) -> tuple[str, str, str]:
        """Its name, its least and its most."""
        low, high = (
            "" if end is None else f"{100 * end:g}%" if self.is_share else f"{end:g}" for end in self.band
        )
        return self.name, low, high

    def miss(self, value: float) -> float:
        """How far outside the band a value lies: below 0 if it is under it."""
        low, high = self.band
        return (
            value - low
            if low is not None and value < low
            else value - high
            if high is not None and value > high
            else 0.0
        )


class Reading(NamedTuple):
    target: Target
    card: str
    """Empty for a measure of the whole game."""
    estimate: Estimate
    evidence: Evidence
    retrained: Estimate | None = None
    """With the luck of training too. More games cannot shrink that, so a target is judged without it."""

    @property
    def label(self) -> str:
        return f"{self.card}: {self.target.name.replace('_', ' ')}" if self.card else self.target.label

    @property
    def is_met(self) -> bool:
        return not self.target.miss(self.estimate.value)

    @property
    def is_sure(self) -> bool:
        """Whether the whole confidence interval gives the same verdict as the estimate."""
        return self._agrees(1)

    @property
    def is_settled(self) -> bool:
        """Whether it is so sure that the remaining games need not be played."""
        return self._agrees(_EARLY_Z / Z)

    @property
    def is_inside(self) -> bool:
        """Whether its whole interval is in the band."""
        return self.is_met and self.is_sure and not math.isnan(self.estimate.low)

    def may_end_inside(self, growth: float) -> bool:
        """Whether the confidence interval could still fit inside the band after `growth` times as many games."""
        (value, low, high), (least, most) = self.estimate, self.target.band
        if least is not None:
            low = max(low, least + (value - low) / math.sqrt(growth))
        if most is not None:
            high = min(high, most - (high - value) / math.sqrt(growth))
        return low <= high

    def _agrees(self, stretch: float) -> bool:
        value = self.estimate.value
        ends = [end + (stretch - 1) * (end - value) for end in self.estimate[1:]]
        if self.target.is_share:
            ends = [min(max(end, 0.0), 1.0) for end in ends]
        low, high = map(self.target.miss, ends)
        return low == high == 0 or low * high > 0

    def __str__(self) -> str:
        value, low, high = map(self.target.text, self.estimate)
        text = f"{self.label} is {value} ({low} to {high}), and the target is {self.target.wanted}."
        if self.retrained is None or self.retrained == self.estimate:
            return text
        _, low, high = map(self.target.text, self.retrained)
        return f"{text} With the bot trained again, it may be from {low} to {high}."


def target_names(snapshot: DesignSnapshot) -> dict[str, str]:
    """With their labels."""
    each_card = [_CARD_VALUE, *(rate.name for rate in snapshot.rules.rates)] if snapshot.names else []
    measures = {name: measure.label for name, measure in measures_of(snapshot).items()}
    if has_deck_lists(snapshot):
        measures.setdefault(DIVERSITY, "Diversity of the metagame")
    return measures | {
        name: f"Every card's {name.removeprefix('card_').replace('_', ' ')}" for name in each_card
    }


def targets_of(snapshot: DesignSnapshot, given: Mapping[AnyMeasure, Sequence[object]]) -> list[Target]:
    """A share's band may be written 0.48, "48%" or 48."""
    targets = []
    rates = {rate.name: rate for rate in snapshot.rules.rates}
    is_of_decks = has_deck_lists(snapshot) and DIVERSITY not in measures_of(snapshot)
    others = [_CARD_VALUE, *rates, *[DIVERSITY] * is_of_decks]
    for key, ends in given.items():
        if isinstance(key, str) and key in others:
            rate, measure, name, label = rates.get(key), None, key, target_names(snapshot).get(key, key)
            is_share = rate is not None and all(0 <= worth <= 1 for worth in rate.worths.values())
        else:
            try:
                rate, measure = None, measure_of(snapshot, key)
            except InputError as error:
                raise InputError(f"{error} A target may also be {' or '.join(others)}.") from None
            name, label, is_share = measure.name, measure.label, measure.is_share
        if not (is_share or callable(key)) and "%" in str(ends):
            raise InputError(
                f"{name} is not a share, so its target cannot be in percent. Give plain numbers."
            )
        targets.append(Target(name, label, _band(name, ends, is_share), is_share, measure, rate))
    return targets


def target_rows(snapshot: DesignSnapshot) -> list[dict[str, str]]:
    """The saved targets as a form has them. There are none if the rules no longer have their measures."""
    try:
        targets = targets_of(snapshot, dict(snapshot.targets.items()))
    except InputError:
        return []
    return [dict(zip(("name", "low", "high"), target.as_typed, strict=True)) for target in targets]


def with_targets(snapshot: DesignSnapshot, given: Mapping[str, Sequence[object]]) -> DesignSnapshot:
    if not all(isinstance(key, str) for key in given):
        raise InputError("A function cannot be saved as a target. Announce an event for it, and name that.")
    return replace(
        snapshot, targets={target.name: target.band for target in targets_of(snapshot, dict(given.items()))}
    )


def games_for(runner: Runner, snapshot: DesignSnapshot) -> int:
    return max(_FEWEST_GAMES, runner.affordable(snapshot, _GAMES, _SECONDS))


def verdicts_on(snapshot: DesignSnapshot, runner: Runner) -> Iterator[Verdict]:
    """For `workbench check`, whose result must not depend on the machine: it plays more games only while in doubt."""
    found: list[Reading] = []
    try:
        targets = targets_of(snapshot, dict(snapshot.targets.items()))
        steps = in_steps(_GAMES, _FEWEST_GAMES) if targets else ()
        if targets:
            runner.prepare([snapshot])
        for found in readings_in_steps(runner, snapshot, targets, steps, runner.seed):
            if found and all(reading.is_settled for reading in found):
                break
    except WorkbenchError as error:
        yield Verdict("The targets can be measured", "failed", str(error))
        return
    for target in targets:
        own = [reading for reading in found if reading.target is target]
        missed, unsure = [each for each in own if not each.is_met], [each for each in own if not each.is_sure]
        detail = (
            "\n".join(map(str, missed or unsure or own[: not own[0].card]))
            if own
            else "No game tells anything of it."
        )
        yield Verdict(
            f"Target: {target.label}, {target.wanted}",
            "failed" if missed else "note" if unsure or not own else "ok",
            detail,
        )


def readings(
    runner: Runner, snapshot: DesignSnapshot, targets: Sequence[Target], games: int, seed: int
) -> list[Reading]:
    return next(readings_in_steps(runner, snapshot, targets, [games], seed))


def readings_in_steps(
    runner: Runner, snapshot: DesignSnapshot, targets: Sequence[Target], steps: Iterable[int], seed: int
) -> Iterator[list[Reading]]:
    """The readings after each of some growing totals of games.

    Cards that are not in play are left out. The cards share four times the games for their values.
    """
    measures = [target.measure for target in targets if target.measure]
    real = runner.sample(snapshot, measures, seed=seed, count_events=len(measures) < len(targets))
    blanked = can_be_blanked(snapshot) if any(target.is_of_values for target in targets) else []
    values = CardValues(real, [(name,) for name in blanked])
    of_decks = [target for target in targets if target.name == DIVERSITY and target.measure is None]
    others, steps = [target for target in targets if target not in of_decks], list(steps)
    diversities = diversity_in_steps(runner, snapshot, steps, seed)
    for games in steps:
        runner.fill(real, games if others else 0)
        if blanked:
            values.fill(runner, min(games, max(_FEWEST_GAMES_A_CARD, 4 * games // len(snapshot.names))))
        found = [reading for target in others for reading in _readings_of(target, values)]
        yield found + [Reading(target, "", *next(diversities)) for target in of_decks]


def _readings_of(target: Target, values: CardValues) -> list[Reading]:
    real = values.real
    if target.measure is not None:
        own, retrained = real.estimate(target.name, of_these_bots=True), real.estimate(target.name)
        return [Reading(target, "", own, real.typical(target.name), retrained)]
    if target.rate is not None:
        rates = zip(real.job.snapshot.names, rate_by_card(real.summary, target.rate), strict=True)
        return [
            Reading(target, card, rate, real.evidence(0)) for card, rate in rates if not math.isnan(rate.low)
        ]
    return [
        Reading(
            target,
            group[0],
            Estimate(*contrast(values.points(group), POINTS)[:3]),
            values.evidence(group),
            Estimate(*values.value(group)[:3]),
        )
        for group in filter(values.is_in_play, values.blanked)
    ]


def _band(name: str, ends: Sequence[object], is_share: bool) -> Band:
    cure = f'The target for {name} is {ends!r}. Give its least and its most, as in (8, 12), ("48%", "52%") or (None, 0.02).'
    if isinstance(ends, str) or not isinstance(ends, Sequence) or len(ends) != 2:
        raise InputError(cure)
    texts = ["" if end is None else str(end).strip() for end in ends]
    try:
        numbers = [float(text.removesuffix("%")) if text else None for text in texts]
    except ValueError:
        raise InputError(cure) from None
    given = [number for number in numbers if number is not None]
    in_percent = any(text.endswith("%") for text in texts) or (is_share and max(given, default=0) > 1)
    if not given or given != sorted(given) or not all(map(math.isfinite, given)):
        raise InputError(cure)
    low, high = (
        None if number is None else round(number / 100, 12) if in_percent else number for number in numbers
    )
    return low, high
