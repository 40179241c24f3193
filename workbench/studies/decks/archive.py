"""A MAP-Elites archive: the space of one side's decks is cut into cells, and each cell keeps its best deck."""

from collections.abc import Callable, Sequence

import numpy as np

from workbench.studies.core.measures import Values
from workbench.studies.decks.contest import Build, Contest
from workbench.studies.decks.surrogate import Surrogate, distances

_CELLS = 24
_RANDOM_DECKS = 150
_ROUNDS, _CHILDREN = 10, 100

Fitness = Callable[[Sequence[Build]], Values]


class Archive:
    """A deck's cell is the nearest of some decks that lie far apart."""

    def __init__(self, contest: Contest, side: int, surrogate: Surrogate, dice: np.random.Generator) -> None:
        self._contest, self.side, self._surrogate, self._dice = contest, side, surrogate, dice
        self._kinds = [kind for each, kind in contest.rules if each == side]
        self.saved = [build for build in contest.saved if build.side == side]
        made = list(dict.fromkeys([*self.saved, *self.random(_RANDOM_DECKS)]))
        points, chosen = surrogate.points(made), [0]
        while len(chosen) < min(_CELLS, len(made)):
            chosen.append(int(distances(points, points[chosen]).min(axis=1).round(9).argmax()))
        self._centres = points[chosen]
        self.elites = [made[at] for at in chosen]
        """The fittest first."""

    def random(self, count: int) -> list[Build]:
        kinds = (self._kinds[at] for at in self._dice.integers(len(self._kinds), size=count))
        made = (
            Build(self.side, kind, self._contest.rules[self.side, kind].random(self._dice) or ())
            for kind in kinds
        )
        return [build for build in made if build.counts]

    def children(self, parents: Sequence[Build], count: int) -> list[Build]:
        """Earlier parents have more."""
        made = []
        for first, second in (len(parents) * self._dice.random((count, 2)) ** 1.5).astype(int):
            parent = parents[first]
            rules = self._contest.rules[parent.side, parent.kind]
            made.append(
                parent._replace(counts=rules.varied(parent.counts, parents[second].counts, self._dice) or ())
            )
        return [build for build in made if build.counts]

    def evolve(self, fitness: Fitness, known: Sequence[Build]) -> None:
        """Fitness changes with the rivals, so each call judges the elites and the `known` decks afresh."""
        scores: dict[Build, tuple[float, int]] = {}
        entrants = [*self.elites, *known]
        for _ in range(_ROUNDS):
            new = [build for build in dict.fromkeys(entrants) if build not in scores]
            if new:
                cells = distances(self._surrogate.points(new), self._centres).round(9).argmin(axis=1)
                scores |= dict(zip(new, zip(fitness(new).tolist(), cells.tolist(), strict=True), strict=True))
            best: dict[int, Build] = {}
            for build in sorted(scores, key=lambda build: -scores[build][0]):
                best.setdefault(scores[build][1], build)
            self.elites = list(best.values())
            entrants = self.children(self.elites, _CHILDREN)
