"""Bots that aim for an extreme. Games are bred: each keeps the opening and the habits of a good one, with changes."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.designs.blueprint import Blueprint
from workbench.designs.faults import RuleError
from workbench.engine import referee
from workbench.engine.batch import Batch, Job
from workbench.engine.journals import Numbers, Steering
from workbench.engine.probes import FAMILY, HABITS
from workbench.studies.evidence import Evidence
from workbench.studies.lab import Lab
from workbench.studies.measures import Measure, Values

_BROOD = 100
_KEPT = 12
_MOST_HABITS = 768
_FAMILIES = HABITS // FAMILY
_STRONGEST = 8.0
"""The most that a leaning can be, as the logarithm of its weight."""
_LONGEST_REPLAY = 1500


@dataclass(frozen=True)
class Goal:
    label: str
    measure: Measure
    sign: int = 1
    counts: Callable[[Batch], NDArray[np.bool_]] | None = None
    """Which games count, if not all."""
    last_round: int | None = None
    """After this round the ordinary bots play."""


class _Child(NamedTuple):
    """A game to be played."""

    seed: int
    script: Sequence[int]
    genes: Values
    """A leaning towards each family of habits, and then towards each known habit."""
    boldness: float
    last_round: int


class Line(NamedTuple):
    """A game that was played, and what it was bred from."""

    fitness: float
    value: float
    child: _Child
    picks: Numbers
    rounds: Numbers
    """The round of each pick."""
    evidence: Evidence
    is_unfinished: bool


@dataclass
class Breeder:
    blueprint: Blueprint
    goal: Goal
    seat: int | None
    played: int = 0
    usual: list[Values] = field(default_factory=list)
    """The measure in the games of the ordinary bots."""
    usual_best: Line | None = None
    records: list[tuple[int, Line]] = field(default_factory=list)
    """Each game that beat all before it, with the number played until then."""
    crashes: dict[tuple[str, int], tuple[RuleError, Evidence]] = field(default_factory=dict)
    _best: list[Line] = field(default_factory=list)
    _habits: dict[int, int] = field(default_factory=dict)
    _hints: Values = field(default_factory=lambda: np.zeros(_FAMILIES + _MOST_HABITS))
    """For each gene, how far using it more has gone with doing better."""

    def breed(self, lab: Lab, games: int, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        dice, limit = np.random.default_rng(lab.seed), int(self.blueprint.settings["round_limit"])
        limit = min(limit, self.goal.last_round or limit)
        for first in range(0, games, _BROOD):
            numbers, is_usual = range(first, min(games, first + _BROOD)), first < games // 8 or not first
            children = [
                self._child(dice, referee.game_seed(lab.seed, number), limit, is_usual) for number in numbers
            ]
            self._play(lab, first, children, is_usual)
            if is_usual and self._best:
                self.usual_best = self._best[0]
            if not is_usual and time.monotonic() > deadline:
                return

    def _child(self, dice: np.random.Generator, seed: int, limit: int, is_usual: bool) -> _Child:
        genes = np.zeros(len(self._hints))
        if is_usual:
            return _Child(seed, (), genes, 0.0, limit)
        if not self._best:
            return _Child(seed, (), self._mutated(dice, genes), 0.5, limit)
        parent = self._best[int(len(self._best) * dice.random() ** 2)]
        genes, boldness, last_round = (
            parent.child.genes,
            parent.child.boldness or 0.02,
            parent.child.last_round,
        )
        if dice.random() < 0.2:
            genes = np.where(
                dice.random(len(genes)) < 0.5, genes, self._best[dice.integers(len(self._best))].child.genes
            )
        if dice.random() < 0.7:
            genes = self._mutated(dice, genes)
        if dice.random() < 0.3:
            boldness = float(dice.choice([0.003, 0.02, 0.1, 0.3, 0.7, 0.99]))
        if dice.random() < 0.3:
            end = int(parent.rounds[-1]) if len(parent.rounds) else 1
            last_round = limit if dice.random() < 0.5 else min(limit, max(1, end + int(dice.integers(-4, 5))))
        if dice.random() < 0.3:
            return _Child(seed, (), genes, boldness, last_round)
        steered = int(np.searchsorted(parent.rounds, limit, "right"))
        return _Child(
            parent.child.seed,
            parent.picks[: int(steered * dice.random() ** 0.6)].tolist(),
            genes,
            boldness,
            last_round,
        )

    def _mutated(self, dice: np.random.Generator, genes: Values) -> Values:
        known = np.zeros(len(genes))
        known[[habit // FAMILY for habit in self._habits]] = 3
        known[_FAMILIES : _FAMILIES + len(self._habits)] = 1
        if not known.any():
            return genes
        odds = known * (self._hints**2 + 0.1 * (self._hints**2)[known > 0].mean() + 1e-9)
        chosen = dice.choice(len(genes), dice.integers(1, 6), p=odds / odds.sum())
        ways = np.where((dice.random(len(chosen)) < 0.75) == (self._hints[chosen] > 0), 1, -1)
        changed = genes.copy()
        changed[chosen] += ways * dice.uniform(1, 5, len(chosen))
        return np.asarray(changed.clip(-_STRONGEST, _STRONGEST))

    def _play(self, lab: Lab, first: int, children: list[_Child], is_usual: bool) -> None:
        habits, genes = np.array([*self._habits], np.int64), np.array([child.genes for child in children])
        steering = Steering(
            [child.seed for child in children],
            [child.script for child in children],
            (1 << self.blueprint.seats) - 1 if self.seat is None else 1 << self.seat,
            np.ones(HABITS),
            np.array([child.boldness for child in children]),
            np.array([child.last_round for child in children]),
            habits.tolist(),
            np.exp(genes[:, habits // FAMILY] + genes[:, _FAMILIES : _FAMILIES + len(habits)]),
        )
        batches: list[Batch] = []
        sample = lab.sample(
            self.blueprint,
            on_batch=batches.append,
            journal=True,
            steering=steering,
            seed=lab.seed + first,
            rotate=False,
        )
        try:
            lab.fill(sample, len(children))
        except RuleError as error:
            self.crashes.setdefault((error.file, error.line), (error, lab.crash(self.blueprint, error)))
        finally:
            self._learn(sample.job, batches, children, is_usual)

    def _learn(self, job: Job, batches: list[Batch], children: list[_Child], is_usual: bool) -> None:
        if not batches:
            return
        values = np.concatenate([self.goal.measure.of(batch) for batch in batches]).astype(np.float64)
        counted = np.concatenate(
            [self.goal.counts(batch) if self.goal.counts else np.ones(len(batch), bool) for batch in batches]
        )
        fitness, owners = (
            np.where(counted, self.goal.sign * values, -np.inf),
            [batch for batch in batches for _ in range(len(batch))],
        )
        self.played += len(values)
        self.usual += [values[counted]] * is_usual
        lines = [
            self._line(job, owners[at], int(at), children[at], fitness[at], values[at])
            for at in np.argsort(-fitness, kind="stable")[:_KEPT]
            if counted[at]
        ]
        if lines and (not self.records or lines[0].fitness > self.records[-1][1].fitness):
            self.records.append((self.played, lines[0]))
        # The young come first among equals, so that the search drifts across a plateau. No deal may take it over.
        ranked, self._best = sorted([*lines, *self._best], key=lambda line: -line.fitness), []
        for line in ranked:
            if (
                len(self._best) < _KEPT
                and sum(other.child.seed == line.child.seed for other in self._best) < _KEPT // 4
            ):
                self._best.append(line)
        self._meet_habits(batches)
        uses = np.concatenate([self._uses(batch) for batch in batches])
        uses, ranks = uses - uses.mean(axis=0), np.unique(fitness, return_inverse=True)[1].astype(np.float64)
        ranks -= ranks.mean()
        self._hints = 0.7 * self._hints + ranks @ uses / np.sqrt(
            (ranks @ ranks) * (uses**2).sum(axis=0) + 1e-9
        )

    def _meet_habits(self, batches: list[Batch]) -> None:
        """A whole brood's at once: how it was cut into batches depends on the machine's speed."""
        journals = [batch.journal.moves for batch in batches if batch.journal is not None]
        seen = np.concatenate([moves.subject[moves.matching(None, self.seat)] for moves in journals])
        for habit in np.unique(seen).tolist():
            if len(self._habits) < _MOST_HABITS:
                self._habits.setdefault(habit, _FAMILIES + len(self._habits))

    def _uses(self, batch: Batch) -> Values:
        """Games by genes: the share of a game's moves."""
        assert batch.journal is not None
        moves, uses = batch.journal.moves, np.zeros((len(batch), len(self._hints)))
        own = moves.matching(None, self.seat)
        habits, which = np.unique(moves.subject[own], return_inverse=True)
        genes = np.array([self._habits.get(habit, -1) for habit in habits.tolist()], np.int64)[which]
        np.add.at(uses, (moves.game[own], moves.subject[own] // FAMILY), 1)
        np.add.at(uses, (moves.game[own][genes >= 0], genes[genes >= 0]), 1)
        return np.asarray(uses / np.maximum(batch.moves, 1)[:, None])

    def _line(self, job: Job, batch: Batch, number: int, child: _Child, fitness: float, value: float) -> Line:
        assert batch.journal is not None
        at, measure, moves = number - batch.first, self.goal.measure, batch.journal.moves
        own = slice(*np.searchsorted(moves.game, [at, at + 1]))
        picks, places = moves.amount[own].copy(), moves.place[own]
        made, event, nth = min(len(picks), _LONGEST_REPLAY), "", -1
        rows = batch.journal.events(measure.event)
        if (named := (rows.game == at) & rows.matching(measure.card, self.seat)).any():
            place = rows.place[named][rows.amount[named].argmax()]
            made, event = int(np.searchsorted(places, place)), measure.event
            nth = int(
                (
                    (rows.game == at)
                    & (rows.place < place)
                    & (rows.place > (places[made - 1] if made else -1))
                ).sum()
            )
        kept = tuple(picks[: max(made, _LONGEST_REPLAY)].tolist())
        evidence = Evidence(self.blueprint, child.seed, job.bots, kept, moves=made, event=event, nth=nth)
        is_unfinished = bool(batch.winners[at] == referee.UNFINISHED)
        return Line(
            float(fitness), float(value), child, picks, moves.round[own].copy(), evidence, is_unfinished
        )
