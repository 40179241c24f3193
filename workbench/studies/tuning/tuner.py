"""The search for a patch: probe each parameter, propose from the model, measure, and confirm on fresh deals."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from workbench.designs import edits
from workbench.designs.errors import RuleError
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import legality
from workbench.stats import Z
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.measures import Values
from workbench.studies.core.runner import Runner
from workbench.studies.tuning.parameters import Parameter
from workbench.studies.tuning.patches import Model, Patch, patch_of, steps_in, values_to_probe
from workbench.studies.tuning.targets import Reading, Target, readings_in_steps

_PROPOSALS = 12
_PASSES = 3
_CONFIRMATIONS = 3
_CONFIRMING_STEPS = (2, 8, 32)
"""The totals at which a confirmation looks at its games, as multiples of one trial's."""
_MOST_PRUNED = 12
_FEWEST_PROBE_GAMES = 100
_PROBE_SECONDS = 20
_UNCONFIRMED = 1e-6
_PROBE_TRIALS = 64
"""With no clock, all the parameters share the games of this many trials."""
_SURE = 3.5
"""Standard errors by which a parameter must move another card's figure, for that to be believed."""


@dataclass(frozen=True)
class Trial:
    patch: Patch
    readings: list[Reading]
    figures: Values
    """In the order of the unpatched design's readings, with 0 for a card that is no longer in play."""
    errors: Values
    games: int
    is_fresh: bool = False
    """Whether its deals played no part in finding it."""


class Tuner:
    def __init__(
        self,
        runner: Runner,
        snapshot: DesignSnapshot,
        targets: Sequence[Target],
        parameters: Iterable[Parameter],
        games: int,
        by_the_clock: bool,
    ) -> None:
        self._by_the_clock = by_the_clock
        self._runner, self._snapshot, self._targets, self._games = runner, snapshot, targets, games
        self.parameters = {parameter.key: parameter for parameter in parameters}
        self._seeds = count(1)
        self._rows: list[Reading] = []
        self._model = Model(self.parameters, {})
        self.trials: dict[Patch, Trial | None] = {}
        """The latest of each patch. None if it makes the design illegal, the rules crash, or two cards the same."""
        self.crashes: dict[tuple[str, int], tuple[Patch, RuleError, Evidence]] = {}
        self._first_looks = self._fresh_trials(())
        first = self.trials[()] = next(self._first_looks)
        assert first is not None
        ends = [
            [-math.inf if low is None else low, math.inf if high is None else high]
            for low, high in (row.target.band for row in self._rows)
        ]
        self._bands = np.array(ends).reshape(-1, 2)
        widths = np.nan_to_num(np.diff(self._bands)[:, 0], posinf=0)
        self._scales = np.maximum(widths, 8 * first.errors) + 1e-9
        # Aim inside the band, so that luck does not undo the patch on fresh deals.
        self._margins = np.minimum(
            2 * first.errors, np.where(np.isfinite(self._bands).all(axis=1), widths / 4, np.inf)
        )

    @property
    def before(self) -> Trial:
        trial = self.trials[()]
        assert trial is not None
        return trial

    @property
    def confirmed(self) -> list[Trial]:
        """The smallest first."""
        return sorted(
            (trial for trial in self.trials.values() if trial and self.is_confirmed(trial)), key=self.steps
        )

    def is_confirmed(self, trial: Trial) -> bool:
        """Whether every target's whole interval is in its band, on deals that played no part in the search."""
        is_last_look = trial.games == _CONFIRMING_STEPS[-1] * self._games
        return (
            trial.is_fresh
            and not self.miss(trial)
            and all(any(each.target is target for each in trial.readings) for target in self._targets)
            and all(each.is_inside and (is_last_look or each.is_settled) for each in trial.readings)
        )

    def miss(self, trial: Trial, margin: float = 0) -> float:
        low, high = self._aims(margin).T
        return float(
            (np.maximum(np.maximum(low - trial.figures, trial.figures - high), 0) / self._scales).sum()
        )

    def steps(self, trial: Trial) -> int:
        return steps_in(trial.patch, self.parameters)

    def nearest(self, barred: Collection[str] = ()) -> Trial:
        """The smallest that meets the targets with some room; or else the one that misses by least."""
        return min(self._usable(barred), key=lambda trial: (self._shortfall(trial), self.steps(trial)))

    def solve(self, barred: Collection[str] = (), passes: int = _PASSES) -> Trial | None:
        """A patch that is confirmed, and that leaves the `barred` parameters alone."""
        for done in range(passes):
            if not barred:
                self._probe(self.nearest(), again=done > 0)
            for _ in range(_CONFIRMATIONS):
                self._runner.begin("Looking for another patch" if barred else "Looking for a patch")
                self._propose(barred)
                best = self._pruned(barred)
                if not self.is_confirmed(best):
                    if (untested := self._most_promising(barred)) is None:
                        break
                    self._runner.begin("Confirming on fresh deals")
                    best = self.confirm(untested.patch) or untested
                if self.is_confirmed(best):
                    return best
        return None

    def confirm(self, patch: Patch) -> Trial | None:
        """Play fresh deals until the patch is confirmed, cannot be, or has had all its games."""
        looks = self._fresh_trials(patch) if patch else chain([self.before], self._first_looks)
        for trial in looks:
            self.trials[patch] = trial
            if trial is None or self.is_confirmed(trial):
                break
            growth = _CONFIRMING_STEPS[-1] * self._games / trial.games
            if not all(reading.may_end_inside(growth) for reading in trial.readings):
                break
        return self.trials[patch]

    def _fresh_trials(self, patch: Patch) -> Iterator[Trial | None]:
        steps = [times * self._games for times in _CONFIRMING_STEPS]
        return self._measure_in_steps(patch, steps, self._runner.fresh_seed(next(self._seeds)))

    def _shortfall(self, trial: Trial) -> float:
        """How far a trial misses the targets: 0 if confirmed or likely to be, and never 0 if confirmation failed."""
        if not trial.is_fresh:
            return self.miss(trial, 0.5)
        return 0.0 if self.is_confirmed(trial) else self.miss(trial, 0.5) + _UNCONFIRMED

    def _most_promising(self, barred: Collection[str]) -> Trial | None:
        """The best untested trial that seems to meet the targets. None is retested, as it might pass by luck."""
        untested = [trial for trial in self._usable(barred) if not trial.is_fresh and not self.miss(trial)]
        return min(untested, key=lambda trial: (self._shortfall(trial), self.steps(trial)), default=None)

    def _usable(self, barred: Collection[str]) -> list[Trial]:
        return [
            trial
            for trial in self.trials.values()
            if trial and not any(key in barred for key, _ in trial.patch)
        ]

    def _aims(self, margin: float) -> Values:
        return np.asarray(self._bands + margin * np.column_stack([self._margins, -self._margins]))

    def _propose(self, barred: Collection[str]) -> None:
        """Each proposal starts from the last, whose figures correct the model where it matters."""
        anchor, failures = self.nearest(barred), 0
        for done in range(_PROPOSALS):
            best = self.nearest(barred)
            is_met = not self._shortfall(best)
            most = self.steps(best) - 1 if is_met else math.inf
            aims, loyalty = self._aims(1), 0.01 + 0.15 * done
            patch = self._model.proposal(
                anchor.patch, anchor.figures, aims, self._scales, self.trials, barred, most, loyalty
            )
            if patch is None or failures == 2:
                return
            trial = self._try(patch)
            failures += is_met and self.nearest(barred) is best
            anchor = trial or anchor

    def _pruned(self, barred: Collection[str]) -> Trial:
        """Take back each step that turns out not to be needed."""
        best = self.nearest(barred)
        while not self._shortfall(best) and len(best.patch) <= _MOST_PRUNED:
            for key, value in best.patch:
                parameter = self.parameters[key]
                nearer = (
                    parameter.now,
                    (parameter.now + value) // 2,
                    value - int(np.sign(value - parameter.now)),
                )
                for each in (each for each in nearer if parameter.low <= each <= parameter.high):
                    if self.nearest(barred) is best:
                        self._try(patch_of(dict(best.patch) | {key: each}, self.parameters))
            if self.nearest(barred) is best:
                break
            best = self.nearest(barred)
        return best

    def _try(self, patch: Patch) -> Trial | None:
        if patch not in self.trials:
            self.trials[patch] = self._measure(patch, self._games, self._runner.seed)
        return self.trials[patch]

    def _probe(self, centre: Trial, again: bool) -> None:
        """Measure each parameter's effect alone. If only cards' targets are in doubt, skip the other cards."""
        low, high = self._aims(1.5).T
        doubtful = {
            row.card
            for row, *each in zip(self._rows, low, centre.figures, high, strict=True)
            if each != sorted(each)
        }
        parameters = [
            parameter
            for parameter in self.parameters.values()
            if "" in doubtful or parameter.card in doubtful or not parameter.card
        ]
        parameters = (
            parameters
            if parameters and not (again and len(self.parameters) <= 40)
            else list(self.parameters.values())
        )
        there = {
            parameter.key: dict(centre.patch).get(parameter.key, parameter.now) for parameter in parameters
        }
        points = [
            (parameter, value)
            for parameter in parameters
            for value in values_to_probe(parameter, there[parameter.key])
        ]
        if not points:
            return
        games = self._games_to_probe(len(points))
        self._runner.begin("Trying each change alone", games * len(points))
        middle = self._measure(centre.patch, self._games, self._runner.seed)
        if middle is None:
            return
        for parameter in parameters:
            self._model.effects[parameter.key] = {there[parameter.key]: np.zeros(len(self._rows))}
        for parameter, value in points:
            trial = self._measure(
                patch_of(dict(centre.patch) | {parameter.key: value}, self.parameters),
                games,
                self._runner.seed,
            )
            if trial is not None:
                effect, noise = trial.figures - middle.figures, np.hypot(trial.errors, middle.errors)
                is_own = np.array([row.card in ("", parameter.card) for row in self._rows])
                is_believed = np.abs(effect) > np.where(is_own, 1, _SURE) * noise
                self._model.effects[parameter.key][value] = effect * is_believed
                if games == self._games:
                    self.trials.setdefault(trial.patch, trial)

    def _games_to_probe(self, points: int) -> int:
        if self._by_the_clock:
            # Cards' values take five times the games.
            runs = points * (5 if any(target.is_of_values for target in self._targets) else 1)
            games = self._runner.affordable(self._snapshot, self._games, _PROBE_SECONDS / runs)
        else:
            games = self._games * _PROBE_TRIALS // points
        return min(self._games, max(_FEWEST_PROBE_GAMES, games))

    def _measure(self, patch: Patch, games: int, seed: int) -> Trial | None:
        return next(self._measure_in_steps(patch, [games], seed))

    def _measure_in_steps(self, patch: Patch, steps: Sequence[int], seed: int) -> Iterator[Trial | None]:
        design = edits.change(self._snapshot, dict(patch))
        if patch and (
            legality.problems_of(design) or _different_cards(design) < _different_cards(self._snapshot)
        ):
            yield None
            return
        try:
            looks = readings_in_steps(self._runner, design, self._targets, steps, seed)
            for games, found in zip(steps, looks, strict=True):
                yield self._trial_of(patch, found, games, seed)
        except RuleError as error:
            if not patch:
                raise
            self.crashes.setdefault(
                (error.file, error.line), (patch, error, self._runner.crash(design, error))
            )
            yield None

    def _trial_of(self, patch: Patch, found: list[Reading], games: int, seed: int) -> Trial:
        if () not in self.trials:
            self._rows = found
        by_row = {(reading.target.name, reading.card): reading.estimate for reading in found}
        table = np.array(
            [by_row.get((row.target.name, row.card), (0, 0, 0)) for row in self._rows], float
        ).reshape(-1, 3)
        errors = np.nan_to_num(table[:, 2] - table[:, 1]) / 2 / Z
        return Trial(patch, found, table[:, 0], errors, games, seed != self._runner.seed)


def _different_cards(snapshot: DesignSnapshot) -> int:
    """Leaving out names, counts and text."""
    total = 0
    for sheet in snapshot.schema.card_sheets:
        keys = [
            key for key, spec in snapshot.columns(sheet).items() if spec.kind != "text" and key != "count"
        ]
        total += len({tuple(row[key] for key in keys) for row in snapshot.sheets[sheet].rows})
    return total
