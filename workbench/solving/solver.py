"""Run CFR on a game tree until its strategy can hardly be exploited."""

from array import array
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from workbench.bots.solved import cfr
from workbench.bots.solved.cfr import Regrets
from workbench.bots.solved.strategy import Strategy
from workbench.engine.watchdog import never
from workbench.kit import Game, Player, internals
from workbench.kit.dice import Dice
from workbench.simulation.compilations import SOLVER, compilation_of
from workbench.solving.building import GameTree
from workbench.solving.work import Work

if TYPE_CHECKING:
    from workbench.compiler.machine import Code

_PRECISION = 1e-4
"""The usual exploitability to reach, as a share of the range of the payoffs."""
_MOST_ITERATIONS = 20_000
_MOST_WORK, _MOST_WORK_IN_PYTHON = 4_000_000_000, 100_000_000
_WORK_A_CALL = 40_000_000
"""Each is iterations times the size of the tree. A call must end well before the watchdog takes it to be stuck."""
_CHECK_GROWTH = 0.15
_TINY = 200


class Figures(NamedTuple):
    """Of one strategy for every seat."""

    values: tuple[float, ...]
    gains: tuple[float, ...]
    """What each seat would gain by a best response to the others."""

    @property
    def exploitability(self) -> float:
        return sum(self.gains) / len(self.gains)


@dataclass(frozen=True)
class Solution:
    tree: GameTree
    figures: Figures
    curve: tuple[tuple[int, float], ...]
    """The exploitability after some numbers of iterations."""
    target: float
    average: Any
    """For each sequence, its probability up to a factor for its information state."""

    @cached_property
    def probabilities(self) -> Any:
        tree, shares = self.tree, np.ones(len(self.average))
        if len(tree.keys):
            widths, start = np.diff(tree.firsts), tree.seat_count
            totals = np.repeat(np.add.reduceat(self.average, tree.firsts[:-1]), widths)
            even = np.repeat(1 / widths, widths)
            shares[start:] = np.divide(self.average[start:], totals, out=even, where=totals > 0)
        return shares

    @cached_property
    def reach(self) -> Any:
        """For each sequence, the product of its seat's probabilities down to it."""
        tree, reach = self.tree, np.ones(len(self.average))
        above = np.arange(len(reach))
        while (above >= tree.seat_count).any():
            reach, above = reach * self.probabilities[above], self._parents[above]
        return reach

    @cached_property
    def ending_chances(self) -> Any:
        return self.tree.chances * self.reach[self.tree.ends].prod(axis=1)

    @cached_property
    def frequencies(self) -> Any:
        """For each sequence, the share of games in which it is played."""
        tree, count = self.tree, len(self.average)
        flow = np.bincount(tree.ends.ravel(), np.repeat(self.ending_chances, tree.seat_count), count)
        total = np.zeros(count)
        while flow.any():
            total += flow
            flow[: tree.seat_count] = 0
            flow = np.bincount(self._parents, flow, count)
        return total

    def strategy(self, design: str) -> Strategy:
        tree, order = self.tree, np.argsort(self.tree.keys)
        numbers = (tree.keys[order], tree.firsts[:-1][order], tree.firsts[1:][order], tree.actions)
        arrays, figures = map(_as_array, (*numbers, self.probabilities)), self.figures
        return Strategy(*arrays, design, figures.exploitability, max(figures.gains))

    @cached_property
    def _parents(self) -> Any:
        """For each sequence, the one before it. An empty one has itself."""
        tree = self.tree
        return np.concatenate([np.arange(tree.seat_count), np.repeat(tree.parents, np.diff(tree.firsts))])


def solve(tree: GameTree, work: Work, target: float | None = None) -> Solution:
    """It ends at the `target` exploitability, or at a limit on the iterations."""
    if target is None:
        target = _PRECISION * float(np.ptp(tree.payoffs))
    kernel, done, curve = _Kernel(tree, work), 0, list[tuple[int, float]]()
    budget = _MOST_WORK if kernel.is_compiled else _MOST_WORK_IN_PYTHON
    size = tree.ends.size + 4 * len(tree.actions)
    most = max(1, min(_MOST_ITERATIONS, budget // size))
    while True:
        count = max(1, min(2 + int(done * _CHECK_GROWTH), _WORK_A_CALL // size, most - done))
        figures = kernel.run(done + 1, count)
        done += count
        curve.append((done, figures.exploitability))
        if figures.exploitability <= target or done >= most:
            return Solution(tree, figures, tuple(curve), target, np.asarray(kernel.state.average))
        work.report(f"Solving: a seat could still gain {figures.exploitability:.3g}")


def figures_of(tree: GameTree, work: Work) -> Figures:
    """Of the bot whose policy the tree holds."""
    kernel = _Kernel(tree, work)
    kernel.state.average[:] = _as_array(tree.policy)
    return kernel.run(1, 0)


class _NoGame(Game):
    """CFR needs no rules, so it is compiled once for all games, with these."""

    players: list[Player]


class _Kernel:
    def __init__(self, tree: GameTree, work: Work) -> None:
        sequences, widths = len(tree.actions), np.diff(tree.firsts)
        game = (tree.seats, tree.parents, tree.firsts, tree.ends, tree.payoffs * tree.chances[:, None])
        self.state = state = Regrets(tree.seat_count, *map(_as_array, game))
        state.policy = _as_array(np.concatenate([np.ones(tree.seat_count), np.repeat(1 / widths, widths)]))
        state.regrets, state.reach, state.average, state.values, state.figures = (
            _as_array(np.zeros(count)) for count in (*[sequences] * 4, 2 * tree.seat_count)
        )
        is_wanted = work.plan.engine == "compiled" or (work.plan.engine == "auto" and len(tree.ends) > _TINY)
        code = _compiled(work) if is_wanted else None
        self.is_compiled = code is not None
        if code is not None:
            from workbench.compiler.machine import Machine
            from workbench.compiler.runtime.entries import Request

            self._steps = array("q", [0, 0])
            self._request = Request(numbers=self._steps, regrets=state)
            self._machine = Machine(code, np.empty(4 * code.area, np.int64))
            nothing = _NoGame()
            internals.set_dice(nothing, Dice(0))
            internals.seed_dice(nothing, 0)
            self._machine.load(nothing, self._request)

    def run(self, first: int, count: int) -> Figures:
        """Some iterations, and then the figures of the average strategy."""
        if self.is_compiled:
            from workbench.compiler.runtime import entries

            self._steps[0], self._steps[1] = first, count
            self._machine.call(entries.minimise_regret, self._request, never)
        else:
            cfr.iterate(self.state, first, count)
            cfr.evaluate(self.state, self.state.average)
        seats, figures = self.state.seat_count, self.state.figures
        gains = (max(figures[seats + seat] - figures[seat], 0.0) for seat in range(seats))
        return Figures(tuple(figures[:seats]), tuple(gains))


def _compiled(work: Work) -> "Code | None":
    compilation = compilation_of(_NoGame, ()).variant(SOLVER)
    compilation.wait(work.cancelled)
    work.report("Solving")
    return compilation.code_for(())


def _as_array(values: Any) -> Any:
    """Python reads an `array` several times faster than it reads NumPy's."""
    return array("d" if values.dtype.kind == "f" else "q", values.tobytes())
