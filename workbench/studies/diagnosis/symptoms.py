"""Which figures an edit has moved, and which of those moves are harm. docs/diagnosis.md lists the limits."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

import numpy as np

from workbench.designs.errors import RuleError
from workbench.stats import Contrast
from workbench.studies.cards.random_blanks import Fit
from workbench.studies.core.measures import Values
from workbench.studies.core.runner import Runner
from workbench.studies.diagnosis import blocks
from workbench.studies.diagnosis.edit import Edit
from workbench.studies.diagnosis.profile import Figure, Kind, Profile
from workbench.studies.tuning.targets import Target

Fault = Literal[
    "strong", "weak", "dead", "seat", "difficulty", "stall", "length", "runaway", "choices", "target"
]

_SEAT, _UNFINISHED, _DRAWS, _VICTORIES, _LEAD = 0.05, 0.05, 0.1, 0.1, 0.1
_LENGTH, _CHOICES, _USE = 0.25, 0.4, 0.7
"""As shares of what there was."""
_VALUE = 5.0
"""Win-rate points, in the games in which the card is held."""
_VITAL = 50
"""Points, over the number of teams."""
_TOP = 0.25
"""The share of the cards that count as the strongest."""
_FEWEST_TRIALS, _FEWEST_PLAYS = 30, 20
_Z, _Z_AMONG_MANY = 2.5, 3.5
"""Standard errors by which a move must pass half its limit. Unedited cards are many, and so need more."""


class Symptom(NamedTuple):
    fault: Fault
    figure: Figure
    before: Values
    """In blocks."""
    change: Contrast
    limit: float
    """The smallest move that matters."""
    is_harmful: bool
    """Whether it went the wrong way, and left the figure in a bad place."""
    is_edited: bool = False
    """Whether it is of an edited card."""
    slack: float = 0.0
    """How much of the move a fix may leave, as the figure was that far on the other side of fair."""
    is_vital: bool = False
    """Whether a team mostly loses without the card, as without its hero. Such a value follows the team's wins."""

    @property
    def card(self) -> str:
        return self.figure.name if self.figure.kind in (Kind.USE, Kind.VALUE) else ""

    @property
    def team(self) -> int | None:
        """Whose wins it is about."""
        number = self.figure.name.removeprefix("wins_") if not self.card else ""
        return int(number) if number.isdecimal() else None

    @property
    def subject(self) -> object:
        """Symptoms that have the same one say the same thing."""
        if self.card or self.team is not None:
            return ("card", self.card) if self.card else "wins"
        return (
            "slower"
            if self.figure.name in ("rounds", "unfinished") and self.change.value > 0
            else self.figure
        )

    @property
    def was(self) -> float:
        return float(self.before.mean())

    @property
    def now(self) -> float:
        return self.was + self.change.value

    @property
    def size(self) -> float:
        return abs(self.change.value) / self.limit

    @property
    def _margin(self) -> float:
        return (_Z_AMONG_MANY if self.card and not self.is_edited else _Z) * self.change.error / self.limit

    @property
    def is_alarming(self) -> bool:
        return self.is_harmful and self.size >= max(1, 0.5 + self._margin)

    @property
    def is_in_doubt(self) -> bool:
        """Whether more games may well make it alarming."""
        could_show = (self.is_edited or not self.card) and (self.is_harmful or self.size < self._margin)
        return could_show and not self.is_alarming and 1e-6 < self.size > 1 - self._margin

    @property
    def is_real(self) -> bool:
        return self.size > max(self._margin * 1.3, 0.4)

    @property
    def gravity(self) -> float:
        """What happens to an edited card is usually the cause of the rest, and to another card its effect."""
        weight = 3.0 if self.is_edited else 0.5 if self.card else 1.0
        return weight * {"dead": 3.0, "target": 1.5, "stall": 1.5}.get(self.fault, 1.0) * math.sqrt(self.size)


def distinct(symptoms: Sequence[Symptom]) -> list[Symptom]:
    """The gravest first, and one for each subject."""
    found: dict[object, Symptom] = {}
    for each in sorted(symptoms, key=lambda each: -each.gravity):
        found.setdefault(each.subject, each)
    return list(found.values())


def alarms_in(symptoms: Sequence[Symptom]) -> list[Symptom]:
    return distinct([each for each in symptoms if each.is_alarming])


def symptoms_of(
    runner: Runner,
    edit: Edit,
    profiles: tuple[Profile, Profile],
    targets: Sequence[Target],
    games: int,
    luck: dict[str, float],
) -> list[Symptom]:
    """One for every figure that can be compared, moved or not."""
    before, after = profiles
    are_alike = before.teams == after.teams
    old, new = (each.play(runner, games) for each in (before, after))
    found = list(_of_the_game(old.figures, new.figures, after.teams if are_alike else 0, games, luck))
    found += _of_targets(old.figures, new.figures, targets, games)
    fits = None
    if are_alike and after.valued and before.has_values(runner):
        with suppress(RuleError):  # rules that fail on a blank are not broken
            fits = before.values(runner, games), after.values(runner, games)
            found += _of_values(edit, before, after, *fits)
    held = {name for name, at in after.valued.items() if fits and fits[1].trials[at] >= _FEWEST_TRIALS}
    usual = np.median([old.figures[Figure(Kind.USE, name)].mean() for name in before.snapshot.names] or [0])
    for name in after.snapshot.names:
        is_edited, figure = name in edit.cards, Figure(Kind.USE, name)
        if name in edit.old_names:
            was = old.figures[Figure(Kind.USE, edit.old_names[name])]
            is_offered = name in held or (is_edited and name not in edit.recounted)
        else:
            was, is_offered = np.full_like(new.figures[figure], usual), name in held
        if is_offered and was.mean() * old.plays.sum() >= _FEWEST_PLAYS:
            change = blocks.change(
                was, new.figures[figure], was.mean() / math.sqrt(was.mean() * old.plays.sum()) / 2
            )
            is_harmful = change.value < 0 and name not in edit.recounted
            found.append(Symptom("dead", figure, was, change, _USE * was.mean(), is_harmful, is_edited))
    return found


def _of_the_game(
    old: dict[Figure, Values], new: dict[Figure, Values], teams: int, games: int, luck: dict[str, float]
) -> Iterator[Symptom]:
    """`teams` is 0 if the designs have different numbers of them. No limit is less than its measure's `luck`."""

    def symptom(fault: Fault, figure: Figure, limit: float, way: int = 0) -> Iterator[Symptom]:
        if figure in old and figure in new and limit > 0:
            change = blocks.change(old[figure], new[figure], 1 / games)
            limit = max(limit, luck.get(figure.name, 0))
            yield Symptom(fault, figure, old[figure], change, limit, way * change.value >= 0)

    rounds, choices = Figure(Kind.MEASURE, "rounds"), Figure(Kind.MEASURE, "choices")
    yield from symptom("stall", Figure(Kind.MEASURE, "unfinished"), _UNFINISHED, 1)
    yield from symptom("length", rounds, _LENGTH * old[rounds].mean())
    yield from symptom("choices", choices, _CHOICES * old[choices].mean(), -1)
    if teams == 1:
        yield from symptom("difficulty", Figure(Kind.MEASURE, "wins_0"), _VICTORIES)
    if teams > 1:
        yield from symptom("stall", Figure(Kind.MEASURE, "draws"), _DRAWS, 1)
        yield from symptom("runaway", Figure(Kind.LEAD), _LEAD, 1)
        for team in range(teams):
            for each in symptom("seat", Figure(Kind.SEAT, str(team)), _SEAT):
                was, now = (abs(share - 1 / teams) for share in (each.was, each.now))
                if teams > 2 or team == (new[Figure(Kind.SEAT, "0")].mean() < 0.5):  # of two, the one ahead
                    slack = was * ((each.was - 1 / teams) * each.change.value < 0)
                    yield each._replace(is_harmful=now >= max(_SEAT, was + _SEAT / 2), slack=slack)


def _of_targets(
    old: dict[Figure, Values], new: dict[Figure, Values], targets: Sequence[Target], games: int
) -> Iterator[Symptom]:
    """A target counts if it was met before. Its limit is the move that leaves its band."""
    for target in targets:
        figure = Figure(Kind.MEASURE, target.name)
        if figure in old and not target.miss(was := float(old[figure].mean())):
            change = blocks.change(old[figure], new[figure], 1 / games)
            end = target.band[change.value > 0]
            if end is not None:
                # The band's end is a fixed number, so the luck of these deals counts too.
                luck = blocks.change(np.zeros(1), new[figure]).error
                yield Symptom("target", figure, old[figure], change, abs(end - was) + _Z * luck + 1e-9, True)


def _of_values(edit: Edit, before: Profile, after: Profile, old: Fit, new: Fit) -> Iterator[Symptom]:
    """A card is too strong if it rose into the top quarter, and too weak if it lost nearly all its value."""
    when_held = (new.blocks.mean(axis=1) / new.held)[new.trials >= _FEWEST_TRIALS]
    known = old.trials >= _FEWEST_TRIALS
    if not (len(when_held) and known.any()):
        return
    middle, top = np.quantile(when_held, [0.5, 1 - _TOP])
    usual_before, best_before = np.quantile((old.blocks.mean(axis=1) / old.held)[known], [0.5, 1])
    for name, at in after.valued.items():
        is_edited, earlier = name in edit.cards, before.valued.get(edit.old_names.get(name, ""))
        if earlier is None:  # a new card is set against the best that there was
            was, held, noise = (
                np.full_like(new.blocks[at], best_before * new.held[at]),
                new.held[at],
                new.errors[at],
            )
            is_seen = new.trials[at] >= _FEWEST_TRIALS
        else:
            was, held = old.blocks[earlier], max(old.held[earlier], new.held[at])
            trials = (max if is_edited else min)(old.trials[earlier], new.trials[at])
            noise, is_seen = math.hypot(old.errors[earlier], new.errors[at]), trials >= _FEWEST_TRIALS
        if not is_seen:
            continue
        change, limit = (
            blocks.change(was, new.blocks[at], 0.3 * noise),
            _VALUE * held * (1 if is_edited else 2),
        )
        now = float(new.blocks[at].mean())
        if change.value >= 0:
            is_harmful = now / new.held[at] >= (middle if is_edited and change.value > 2 * limit else top)
        else:
            is_harmful = (
                is_edited and earlier is not None and name not in edit.recounted and now < was.mean() / 4
            )
        fault: Fault = "strong" if change.value >= 0 else "weak"
        slack = max(usual_before * held - was.mean(), 0) * (fault == "strong")
        is_vital = earlier is not None and bool(was.mean() >= _VITAL / after.teams)
        is_harmful = bool(is_harmful) and (is_edited or not is_vital)
        yield Symptom(
            fault, Figure(Kind.VALUE, name), was, change, limit, is_harmful, is_edited, slack, is_vital
        )
