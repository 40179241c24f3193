"""The search for decks: play some, predict the rest, evolve the archive against the best mix, and repeat."""

import math
import time
from collections.abc import Sequence
from functools import partial

import numpy as np

from workbench.learning.training import Budget
from workbench.studies.core.equilibrium import logit_equilibrium
from workbench.studies.core.measures import Values
from workbench.studies.decks.archetypes import leaders_of
from workbench.studies.decks.archive import Archive
from workbench.studies.decks.contest import NOBODY, Build
from workbench.studies.decks.pairings import Pairing, Pairings
from workbench.studies.decks.surrogate import Surrogate

_MOST_PAIRINGS, _FEWEST_GAMES = 1500, 16
_MOST_GENERATIONS, _FEWEST_A_GENERATION = 20, 24
_TRAINING_SHARE = 8
"""Each of the two trainings has the search's games over this."""
_TRAINING_PAIRINGS = 120
_MOST_CONTENDERS = 150
_SEEDS = 1000


class DeckSearch:
    def __init__(self, pairings: Pairings, games: int, seconds: float = math.inf) -> None:
        """It plays fewer `games` if they would take more than `seconds`, apart from training."""
        self._seconds, self.games_a_second = seconds, math.inf
        self.pairings, self._contest, self._games = pairings, pairings.contest, games
        self._dice = np.random.default_rng(pairings.runner.seed)
        self._surrogate = Surrogate(self._contest)
        self._archives = [
            Archive(self._contest, side, self._surrogate, self._dice) for side in self._contest.sides
        ]
        self._contenders = [list(dict.fromkeys([*each.saved, *each.elites])) for each in self._archives]
        self._mixes: list[Values] = [np.full(len(each), 1 / len(each)) for each in self._contenders]
        self.decks_played = 0

    def run(self) -> None:
        runner, total = self.pairings.runner, min(max(self._games // _FEWEST_GAMES, 2), _MOST_PAIRINGS)
        generations = min(max(total // _FEWEST_A_GENERATION, 2), _MOST_GENERATIONS)
        most, seconds = max(self._games // total, _FEWEST_GAMES), self._seconds
        each = most if math.isinf(seconds) else _FEWEST_GAMES
        for generation in range(generations):
            if generation in (0, generations // 2):
                self._train(generation)
            left, started = generations - generation, time.monotonic()
            runner.begin("Searching for decks", each * total * left // generations)
            games = self._play(self._next_pairings(total // generations, generation), each, generation)
            if self.decks_played and left > 1:
                self._evolve()
            if math.isfinite(seconds):  # found decks often make longer games, so no pilot could time them
                took = time.monotonic() - started
                seconds, self.games_a_second = seconds - took, games / took
                if seconds < took / 2:
                    break
                each = int(
                    min(max(each * seconds / max(left - 1, 1) / took, _FEWEST_GAMES // 2), most, 4 * each)
                )

    def _train(self, generation: int) -> None:
        budget = Budget(
            self._games // _TRAINING_SHARE + 1, self._seconds / _TRAINING_SHARE * 1.5, is_assessed=False
        )
        if self.pairings.can_train:
            self.pairings.train(self._next_pairings(_TRAINING_PAIRINGS, generation), budget)
            self._surrogate.discount()

    def _play(self, wanted: Sequence[Pairing], each: int, generation: int) -> int:
        """Returns how many games that took."""
        runner = self.pairings.runner
        samples = self.pairings.samples(wanted, runner.fresh_seed(100) + _SEEDS * generation)
        runner.fill_all(list(samples.values()), each)
        for pairing, sample in samples.items():
            self._surrogate.add(pairing, float(self.pairings.results(sample).mean()), each)
        if samples:
            self._surrogate.fit()
            self._update_mixes()
            self.decks_played = len(self._surrogate.builds.keys() - {NOBODY})
        return each * len(samples)

    def finalists(self, most: int) -> list[Build]:
        """For each side, the best deck of each of its `most` best archetypes."""
        found = []
        for side, (contenders, mix) in enumerate(zip(self._contenders, self._mixes, strict=True)):
            order = np.argsort(-mix.round(12), kind="stable") if self.decks_played else range(len(contenders))
            ranked = list(
                dict.fromkeys(
                    [*(contenders[at] for at in order), *self._by_fitness(side, self._played(side))]
                )
            )
            found += list(dict.fromkeys(leaders_of(ranked, most).values()))
        return found

    def _played(self, side: int) -> list[Build]:
        return [build for build in self._surrogate.builds if build.side == side and build != NOBODY]

    def _rivals(self, side: int) -> tuple[list[Build], Values]:
        other = self._contest.rival_side(side)
        return (
            (self._contenders[other], self._mixes[other])
            if other in self._contest.sides
            else ([NOBODY], np.ones(1))
        )

    def _fitness(self, side: int, builds: Sequence[Build]) -> Values:
        rivals, mix = self._rivals(side)
        likely = np.flatnonzero(mix >= mix.max() / 50)
        return np.asarray(
            (self._surrogate.edges(builds, [rivals[at] for at in likely]) @ mix[likely]).round(7)
        )

    def _by_fitness(self, side: int, builds: Sequence[Build]) -> list[Build]:
        return (
            [builds[at] for at in np.argsort(-self._fitness(side, builds), kind="stable")] if builds else []
        )

    def _update_mixes(self) -> None:
        """The contenders are the fittest decks played, and the best of every archetype, which may be a counter."""
        contenders = []
        for side in self._contest.sides:
            ranked = self._by_fitness(side, self._played(side)) or self._contenders[side]
            kept = [
                build
                for build, share in zip(self._contenders[side], self._mixes[side], strict=True)
                if share > 0.01
            ]
            leaders = leaders_of(ranked, _MOST_CONTENDERS // 2).values()
            contenders.append(list(dict.fromkeys([*kept, *ranked[: _MOST_CONTENDERS // 5], *leaders])))
        rivals = contenders[-1] if len(self._contest.slots) > 1 else [NOBODY]
        mixes = logit_equilibrium(self._surrogate.edges(contenders[0], rivals))
        self._contenders, self._mixes = contenders, list(mixes[: len(contenders)])

    def _evolve(self) -> None:
        for side, archive in enumerate(self._archives):
            archive.evolve(partial(self._fitness, side), self._contenders[side])

    def _next_pairings(self, count: int, generation: int) -> list[Pairing]:
        """Elites, their children and a few random decks, each against the mix or against another of them."""
        entrants, dice = [], self._dice
        for archive in self._archives:
            fresh = count // 8 if generation else count
            made = [
                *archive.elites[: count // 3],
                *archive.random(fresh),
                *archive.children(archive.elites, count // 2),
            ]
            entrants.append([*archive.saved * (not generation), *made])
        found = []
        for at in range(count):
            side = at % len(entrants)
            own = entrants[side][at // len(entrants) % len(entrants[side])]
            (rivals, mix), other = self._rivals(side), self._contest.rival_side(side)
            if other in self._contest.sides and (not generation or dice.random() < 0.5):
                rival = entrants[other][dice.integers(len(entrants[other]))]
            else:
                rival = rivals[dice.choice(len(rivals), p=mix / mix.sum())]
            is_second = dice.random() < 0.5 if self._contest.is_symmetric else side == 1
            found.append((rival, own) if is_second else (own, rival))
        return found
