"""Choosing a patch: the fewest steps that a model of their effects expects to meet the targets."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.studies.core.measures import Values
from workbench.studies.tuning.parameters import Parameter

Patch = tuple[tuple[str, int], ...]
"""Keys with their new values, in order of key."""

_COST_OF_A_MISS = 200
"""The penalty, in parameter steps, for missing a target by one unit of the figure's scale."""
_MOST_NODES = 200
_DENSE = 12


def patch_of(values: Mapping[str, int], parameters: Mapping[str, Parameter]) -> Patch:
    return tuple(sorted((key, value) for key, value in values.items() if value != parameters[key].now))


def steps_in(patch: Patch, parameters: Mapping[str, Parameter]) -> int:
    return sum(abs(value - parameters[key].now) for key, value in patch)


def values_to_probe(parameter: Parameter, around: int) -> list[int]:
    """The ends of the parameter's range, the neighbours of `around`, and for a wide range some values between."""
    values = {parameter.low, parameter.high, around - 1, around + 1}
    if parameter.high - parameter.low > 8:
        values |= {
            around + (end - around) // part for end in (parameter.low, parameter.high) for part in (2, 8)
        }
    return sorted(value for value in values - {around} if parameter.low <= value <= parameter.high)


@dataclass
class Model:
    """Each figure is taken to be the sum of what the parameters do to it one at a time."""

    parameters: Mapping[str, Parameter]
    effects: dict[str, dict[int, Values]]
    """For each parameter that was probed, the change in every figure at some of its values."""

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
        """The model's best patch, predicted from the `figures` measured for `anchor`.

        Each parameter that differs from `anchor` costs `loyalty` extra steps.
        """
        from scipy.optimize import Bounds, LinearConstraint, milp

        at_anchor = {key: dict(anchor).get(key, self.parameters[key].now) for key in self.effects}
        options = [
            (key, value)
            for key, there in at_anchor.items()
            for value in ([self.parameters[key].now] if key in barred else self._values(key, there))
        ]
        if not options:
            return None
        shifts = np.array(
            [self.effect(key, value) - self.effect(key, at_anchor[key]) for key, value in options]
        )
        steps = np.array([abs(value - self.parameters[key].now) for key, value in options], float)
        moved = np.array([value != at_anchor[key] for key, value in options])
        count, slack = len(figures), np.eye(len(figures))

        def of_options(rows: Sequence[Sequence[float]] | Values) -> Values:
            return np.pad(np.array(rows, float).reshape(-1, len(options)), ((0, 0), (0, 2 * count)))

        again = [
            [dict(patch).get(key, self.parameters[key].now) == value for key, value in options]
            for patch in tried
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
            self.parameters,
        )

    def _values(self, key: str, there: int) -> list[int]:
        """Every value nearby, and fewer further off."""
        parameter, known = self.parameters[key], self.effects[key]
        distances = [*range(_DENSE), *(round(_DENSE * 1.25**power) for power in range(80))]
        values = {
            start + way * far for start in (parameter.now, there) for way in (-1, 1) for far in distances
        }
        inside = (
            value
            for value in values | {*known}
            if max(parameter.low, min(known)) <= value <= min(parameter.high, max(known))
        )
        return sorted({*inside, there, *[parameter.now] * (parameter.low <= parameter.now <= parameter.high)})
