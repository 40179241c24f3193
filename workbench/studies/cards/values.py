"""What a card is worth: how much less a seat, or its team, wins when its copies are blanks."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from workbench import stats
from workbench.designs import edits
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.event_counts import TIMES
from workbench.engine.field_types import field_type_of
from workbench.kit import Card, Piece
from workbench.kit.declarations import Spec, Value, specs_of
from workbench.kit.state import classes_in, fields_of
from workbench.simulation.batch import Job
from workbench.stats import Contrast
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.measures import Values, team_count
from workbench.studies.core.runner import Runner
from workbench.studies.core.sample import Sample

POINTS = 100
_COSTS = ("cost", "mana", "price")
_BEYOND_ANY_PURSE = 999
_GAMES_TO_TELL_UNUSED = 250
_GAMES_TO_TELL_A_HOLDER = 20

Group = tuple[str, ...]
"""The names of cards that are made blanks together."""


def is_cost(spec: Spec) -> bool:
    """Whether a column is a cost: a number with a cost's name or a coin icon, unless `worst` says more is better."""
    looks_so = spec.kind in ("int", "float") and (spec.name in _COSTS or spec.icon == "coin")
    return looks_so and less_is_better(spec, usually=True)


def less_is_better(spec: Spec, usually: bool) -> bool:
    return usually if spec.worst is None else bool(spec.worst > max(spec.low, 0))


def _blank_cells(card: Card) -> dict[str, Value]:
    """No ability, a cost too high to pay, every other number at its worst, and "none" where it is a choice."""
    cells: dict[str, Value] = {}
    for name, spec in specs_of(type(card)).items():
        if spec.worst is not None and spec.kind != "card":
            cells[name] = spec.parse(spec.worst)
        elif spec.kind == "ability":
            cells[name] = ""
        elif "none" in spec.choices:
            cells[name] = "none"
        elif spec.kind in ("int", "float") and name != "count":
            usual = min(spec.high, _BEYOND_ANY_PURSE) if is_cost(spec) else min(max(spec.low, 0), spec.high)
            cells[name] = spec.parse(usual)
    return cells


def blank_of(snapshot: DesignSnapshot, card: Card) -> Card:
    specs = specs_of(type(card))
    cells = {
        name: snapshot.reading(str(cell)).ability
        if specs[name].kind == "ability"
        else specs[name].for_rules(cell)
        for name, cell in _blank_cells(card).items()
    }
    return type(card)(vars(card) | cells)


def held_cards(snapshot: DesignSnapshot) -> set[str]:
    """The names of the cards whose class can be in a player's own piles."""
    player, kinds = snapshot.schema.player, list[type]()
    for field in (field for field in fields_of(player) if field.is_pile):
        hint = field_type_of(player, field.name).item
        pieces = (*hint.classes, *hint.item.classes)
        for piece in classes_in(snapshot.rules):
            if (
                issubclass(piece, pieces)
                and issubclass(piece, Piece)
                and any(each.name == "card" for each in fields_of(piece))
            ):
                kinds += field_type_of(piece, "card").classes
    return {card.name for card in snapshot.cards if isinstance(card, tuple(kinds))}


def can_be_blanked(snapshot: DesignSnapshot) -> list[str]:
    """The cards that have a number or an ability to blank. Except in a solo game, a seat must be able to hold them."""
    held = held_cards(snapshot) if team_count(snapshot) > 1 else snapshot.names
    return [card.name for card in snapshot.cards if card.name in held and _blank_cells(card)]


class CardValues:
    """The games of `real`, which counts events, and the same deals with each group of cards blank.

    With `rotate`, the first of the bots always has the tested team.
    """

    def __init__(self, real: Sample, groups: Iterable[Group]) -> None:
        self.real = real
        self.blanked: dict[Group, Sample] = {}
        self.add(groups)

    def add(self, groups: Iterable[Group]) -> None:
        self.blanked |= {group: Sample(self._job(group), (), None) for group in groups}

    def fill(self, runner: Runner, games: int, groups: Iterable[Group] | None = None) -> None:
        runner.fill(self.real, games)
        for group in self.blanked if groups is None else groups:
            sample = runner.fill(self.blanked[group], min(games, _GAMES_TO_TELL_UNUSED))
            if self.is_in_play(group):
                runner.fill(sample, games)

    def tried(self) -> list[Group]:
        return [group for group, sample in self.blanked.items() if len(sample)]

    def games_of(self, group: Group) -> int:
        return len(self.blanked[group])

    def changes_nothing(self, group: Group) -> bool:
        return not self.changed(group).any()

    def is_in_play(self, group: Group) -> bool:
        """Whether any event names one of the cards, or any game differs without them."""
        indexes = [self.real.job.snapshot.by_name[name].index for name in group]
        named = any(counts[indexes, TIMES].any() for counts in self.real.summary.events.values())
        return named or bool(self.changed(group).any())

    def changed(self, group: Group) -> Values:
        """For each deal, whether it went another way."""
        blank = self.blanked[group]
        parts = [
            self.real[name][: len(blank)] != blank[name] for name in ("winner", "moves", "rounds", "payoff")
        ]
        return np.asarray(np.any(parts, axis=0))

    def gaps(self, group: Group) -> Values:
        """For each deal, 1 if the cards won it for the tested team, -1 if they lost it, or else 0."""
        blank = self.blanked[group].wins_in_turn()
        return np.asarray(self.real.wins_in_turn()[: len(blank)].astype(np.float64) - blank)

    def points(self, group: Group) -> Values:
        """The cards' value in each deal, in win-rate points, scaled up if only some teams ever hold them."""
        teams, changed = team_count(self.real.job.snapshot), self.changed(group)
        holders = sum(changed[team::teams].any() for team in range(teams))
        return np.asarray(
            self.gaps(group) * POINTS * (teams / holders if changed.sum() >= _GAMES_TO_TELL_A_HOLDER else 1)
        )

    def value(self, group: Group) -> Contrast:
        """In win-rate points."""
        return self.contrast(self.points(group), POINTS)

    def contrast(self, points: Values, step: float = 0.0) -> Contrast:
        return stats.contrast(points, step).widened(len(points), self.real.job.luck.wins)

    def evidence(self, group: Group) -> Evidence:
        """A real game whose result the cards changed in the direction of their value, if there is one."""
        gaps = self.gaps(group)
        return self.real.evidence(
            int((gaps * (np.sign(gaps.sum()) or 1) + 0.5 * self.changed(group)).argmax())
        )

    def _job(self, group: Group) -> Job:
        job = replace(self.real.job, journal=False, offers=False, count_events=False)
        snapshot, cards = job.snapshot, [job.snapshot.by_name[name] for name in group]
        if team_count(snapshot) > 1:
            return replace(job, blanks=tuple(blank_of(snapshot, card) for card in cards))
        # In a solo game, edit the sheet instead. That also blanks the cards that no seat holds.
        cells = {f"{card.name}.{name}": cell for card in cards for name, cell in _blank_cells(card).items()}
        return replace(job, snapshot=edits.change(snapshot, cells))
