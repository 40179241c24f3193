"""Choosing a patch: the fewest steps that a model of their effects expects to meet the targets."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.studies.knobs import Knob
from workbench.studies.measures import Values

Patch = tuple[tuple[str, int], ...]
"""Keys with their new values, in order of key."""

_COST_OF_A_MISS = 200
"""In steps, for missing by a whole unit of a figure's scale."""
_MOST_NODES = 200
_DENSE = 12


def patch_of(values: Mapping[str, int], knobs: Mapping[str, Knob]) -> Patch:
    return tuple(sorted((key, value) for key, value in values.items() if value != knobs[key].now))


def steps_in(patch: Patch, knobs: Mapping[str, Knob]) -> int:
    return sum(abs(value - knobs[key].now) for key, value in patch)


def values_to_probe(knob: Knob, around: int) -> list[int]:
    """Its ends and its neighbours; and over a wide range, some between."""
    values = {knob.low, knob.high, around - 1, around + 1}
    if knob.high - knob.low > 8:
        values |= {around + (end - around) // part for end in (knob.low, knob.high) for part in (2, 8)}
    return sorted(value for value in values - {around} if knob.low <= value <= knob.high)


@dataclass
class Model:
    """Each figure is taken to be the sum of what the knobs do to it one at a time."""

    knobs: Mapping[str, Knob]
    effects: dict[str, dict[int, Values]]
    """For each knob that was probed, the change in every figure at some of its values."""

    def effect(self, key: str, value: int) -> Values:
        known = sorted(self.effects[key])
        weights = [np.interp(value, known, np.arange(len(known)) == at) for at in range(len(known))]
        return np.asarray(np.array(weights) @ np.array([self.effects[key][each] for each in known]))

    def proposal(
        self,
        anchor: Patch,
        figures: Values,
        bands: Values,
        scales: Values,
        tried: Iterable[Patch],
        barred: Collection[str],
        most_steps: float,
        loyalty: float,
    ) -> Patch | None:
        """Starting from the `figures` that were measured for `anchor`. Leaving it costs `loyalty` steps a knob."""
        from scipy.optimize import Bounds, LinearConstraint, milp

        at_anchor = {key: dict(anchor).get(key, self.knobs[key].now) for key in self.effects}
        options = [
            (key, value)
            for key, there in at_anchor.items()
            for value in ([self.knobs[key].now] if key in barred else self._values(key, there))
        ]
        if not options:
            return None
        shifts = np.array(
            [self.effect(key, value) - self.effect(key, at_anchor[key]) for key, value in options]
        )
        steps = np.array([abs(value - self.knobs[key].now) for key, value in options], float)
        moved = np.array([value != at_anchor[key] for key, value in options])
        count, slack = len(figures), np.eye(len(figures))

        def of_options(rows: Sequence[Sequence[float]] | Values) -> Values:
            return np.pad(np.array(rows, float).reshape(-1, len(options)), ((0, 0), (0, 2 * count)))

        again = [
            [dict(patch).get(key, self.knobs[key].now) == value for key, value in options] for patch in tried
        ]
        constraints = [
            LinearConstraint(of_options([[key == owner for owner, _ in options] for key in at_anchor]), 1, 1),
            LinearConstraint(
                np.hstack([(shifts / scales).T, slack, -slack]),
                *((ends - figures) / scales for ends in bands.T),
            ),
            LinearConstraint(of_options(steps), 0, most_steps),
            LinearConstraint(of_options(again), 0, len(at_anchor) - 1),
        ]
        solved = milp(
            np.concatenate([steps + loyalty * moved, np.full(2 * count, _COST_OF_A_MISS)]),
            constraints=constraints,
            integrality=np.arange(len(options) + 2 * count) < len(options),
            bounds=Bounds(0, [1] * len(options) + [np.inf] * 2 * count),
            options={"node_limit": _MOST_NODES, "mip_rel_gap": 0.02},
        )
        if solved.x is None:
            return None
        return patch_of(
            dict(option for option, chosen in zip(options, solved.x, strict=False) if chosen > 0.5),
            self.knobs,
        )

    def _values(self, key: str, there: int) -> list[int]:
        """Every value nearby, and fewer further off."""
        knob, known = self.knobs[key], self.effects[key]
        distances = [*range(_DENSE), *(round(_DENSE * 1.25**power) for power in range(80))]
        values = {start + way * far for start in (knob.now, there) for way in (-1, 1) for far in distances}
        inside = (
            value
            for value in values | {*known}
            if max(knob.low, min(known)) <= value <= min(knob.high, max(known))
        )
        return sorted({*inside, there, *[knob.now] * (knob.low <= knob.now <= knob.high)})
