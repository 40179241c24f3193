"""What a card is worth: how much less a seat wins when its copies are blanks."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from workbench.analysis import intervals
from workbench.analysis.intervals import Contrast
from workbench.designs import edits
from workbench.designs.blueprint import Blueprint
from workbench.engine.batch import Job
from workbench.kit import Card
from workbench.kit.declarations import Spec, Value, specs_of
from workbench.studies.lab import Lab, Sample
from workbench.studies.measures import Values

POINTS = 100
_COSTS = ("cost", "mana", "price")
_BEYOND_ANY_PURSE = 999

Group = tuple[str, ...]
"""The names of cards that are made blanks together."""


def is_cost(spec: Spec) -> bool:
    return spec.kind in ("int", "float") and (spec.name in _COSTS or spec.icon == "coin")


def blank_cells(card: Card) -> dict[str, Value]:
    """No ability, a cost too high to pay, and every other number at its worst."""
    cells: dict[str, Value] = {}
    for name, spec in specs_of(type(card)).items():
        if spec.kind == "ability":
            cells[name] = ""
        elif spec.kind in ("int", "float") and name != "count":
            usual = min(spec.high, _BEYOND_ANY_PURSE) if is_cost(spec) else min(max(spec.low, 0), spec.high)
            cells[name] = spec.parse(usual if spec.worst is None else spec.worst)
    return cells


def blank_of(blueprint: Blueprint, card: Card) -> Card:
    cells = blank_cells(card)
    nothing = {name: blueprint.reading("").ability for name, cell in cells.items() if cell == ""}
    return type(card)(vars(card) | cells | nothing)


def wins_of_tested_seat(sample: Sample) -> Values:
    """The seats take turns to be tested, a game each."""
    return np.asarray(sample["winner"] == np.arange(len(sample)) % sample.job.blueprint.seats)


class CardValues:
    """The games of `real`, and the same deals with each group of cards blank.

    With `rotate`, the first of the bots always has the tested seat.
    """

    def __init__(self, real: Sample, groups: Iterable[Group]) -> None:
        self.real = real
        self.blanked = {group: Sample(self._job(group), (), None) for group in groups}

    def fill(self, lab: Lab, games: int) -> None:
        for sample in [self.real, *self.blanked.values()]:
            lab.fill(sample, games)

    def gaps(self, group: Group) -> Values:
        """For each deal, 1 if the cards won it for the tested seat, -1 if they lost it, or else 0."""
        blank = wins_of_tested_seat(self.blanked[group])
        return np.asarray(wins_of_tested_seat(self.real)[: len(blank)].astype(np.float64) - blank)

    def value(self, group: Group) -> Contrast:
        """In win-rate points."""
        return intervals.contrast(POINTS * self.gaps(group), POINTS)

    def _job(self, group: Group) -> Job:
        job = replace(self.real.job, journal=False, count_events=False)
        blueprint, cards = job.blueprint, [job.blueprint.by_name[name] for name in group]
        if blueprint.seats > 1:
            return replace(job, blanks=tuple(blank_of(blueprint, card) for card in cards))
        # With one seat the sheet itself can change, which reaches the cards that nobody holds too.
        cells = {f"{card.name}.{name}": cell for card in cards for name, cell in blank_cells(card).items()}
        return replace(job, blueprint=edits.change(blueprint, cells))
