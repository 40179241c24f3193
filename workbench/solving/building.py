"""Build a design's game tree, within a limit on its size."""

import math
from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.bots import available_bots
from workbench.bots.solved import agents
from workbench.bots.solved import tree as trees
from workbench.bots.solved.chance import MOST_DRAWS, Chance
from workbench.bots.solved.tree import Tree
from workbench.designs.errors import RuleError
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import histories, watchdog
from workbench.engine.agents import Agent
from workbench.engine.legality import check_design
from workbench.engine.peeks import Peek
from workbench.kit.errors import InputError
from workbench.simulation import processes
from workbench.simulation.batch import Job
from workbench.simulation.dispatch import Plan
from workbench.simulation.lane_choice import LaneChoice
from workbench.solving.sizing import NO_SHUFFLES, Shortcuts, Sizer
from workbench.solving.work import Work

if TYPE_CHECKING:
    from workbench.compiler.machine import Code

MOST_ENDINGS = 3_000_000
"""With two seats. It keeps the solver within 1 GB."""
_SLOWER_IN_PYTHON = 100
_TINY = 300
"""So few endings take less time in Python than compiling does."""
_SMALL = 20_000
"""With more, it is worth finding out how deep the shuffles are dealt."""
_ROUGHNESS = 4
"""An estimate may be too high by this factor."""


class TooLarge(InputError):
    pass


@dataclass(frozen=True)
class GameTree:
    """The filled parts of a `Tree`, which explains them."""

    seat_count: int
    keys: Any
    seats: Any
    parents: Any
    firsts: Any
    actions: Any
    labels: Any
    cards: Any
    policy: Any
    chances: Any
    ends: Any
    payoffs: Any
    """Both have a row for each ending."""
    results: Any
    engine: str


@dataclass
class Builder:
    """With a `bot`, the tree's policy is that bot's, from `samples` of each decision."""

    snapshot: DesignSnapshot
    work: Work = field(default_factory=Work)
    peek: Peek | None = None
    bot: Agent | None = None
    samples: int = 0
    most_endings: int = MOST_ENDINGS
    note: str = ""
    """Why it ran in Python, if it had to."""

    def build(self) -> GameTree:
        check_design(self.snapshot)
        self.work.report("Estimating its size")
        self._sizer = Sizer(self.snapshot, self.peek, self.work.cancelled)
        self._most = self.most_endings * 2 // max(self.snapshot.seats, 2)
        shortcuts, digits = self._estimate()
        known = available_bots(self.snapshot)
        bot = self.bot or known[len(self.snapshot.rules.bots)]
        self._job, plan = Job(self.snapshot, (bot,) * self.snapshot.seats, peek=self.peek), self.work.plan
        if plan.engine == "compiled" or (plan.engine == "auto" and 10**digits * (1 + self.samples) > _TINY):
            self.work.report("Compiling the rules")
            lane = self._lane(bot._replace(compiled_with=(*known, *bot.compiled_with, agents.PLAYER)), plan)
            try:
                if (code := lane.code()) is not None:
                    return self._checked(shortcuts, digits, code)
            except RuleError as error:
                if not error.needs_python:
                    raise processes.with_file(error, self._job) from None
                lane.give_up(processes.with_file(error, self._job))
            self.note = lane.note
        self._most //= _SLOWER_IN_PYTHON
        self._refuse_if_over(digits)
        return self._checked(shortcuts, digits, None)

    def _lane(self, bot: Agent, plan: Plan) -> LaneChoice:
        lane = LaneChoice(self.snapshot, [bot], checked=plan.engine == "auto", for_tools=True)
        lane.wait(self.work.cancelled, optimised=True)
        self.work.report("Listing every way that it can go")
        return lane

    def _estimate(self) -> tuple[Shortcuts, float]:
        shortcuts = Shortcuts()
        digits = self._sizer.digits(shortcuts)
        if 10 ** min(digits, 99) > _SMALL:
            self._refuse_if_over(self._sizer.digits(NO_SHUFFLES), "at least")
            shortcuts = self._sizer.shortcuts()
            digits = self._sizer.digits(shortcuts)
        self._refuse_if_over(digits)
        return shortcuts, digits

    def _refuse_if_over(self, digits: float, about: str = "about") -> None:
        if digits > math.log10(self._most * _ROUGHNESS):
            raise self._too_large(f"it can go {about} {count_text(digits)} ways")
        if self._sizer.is_too_deep:
            raise self._too_deep()

    def _too_deep(self) -> TooLarge:
        return TooLarge(
            f"{self.snapshot.title} is too long to solve exactly: a game can last over {trees.DEEPEST} moves or "
            f"{MOST_DRAWS:,} draws of chance. {_CURE}"
        )

    def _too_large(self, size: str) -> TooLarge:
        slow = f" in Python. {self.note}\n" if self.note else ". "
        return TooLarge(
            f"{self.snapshot.title} is too large to solve exactly: {size}, and the limit is {self._most:,}{slow}{_CURE}"
        )

    def _checked(self, shortcuts: Shortcuts, digits: float, code: "Code | None") -> GameTree:
        """Build it again with another variant, until the shortcuts make no difference."""
        room = min(self._most, max(int(_ROUGHNESS * 10**digits), 1000))
        while True:
            tree = self._walk(shortcuts, 0, room, 10**digits, code)
            problem = tree.totals[trees.PROBLEM]
            if problem == trees.FULL and room == self._most:
                raise self._too_large(f"it can go more than {tree.totals[trees.ENDINGS]:,} ways")
            if problem == trees.FULL:
                room = min(8 * room, self._most)
            elif problem == trees.TOO_DEEP:
                raise self._too_deep()
            elif problem == trees.MOVES_DIFFER:
                raise InputError(
                    "A seat's moves depend on something that it cannot see, so the game cannot be solved. "
                    "Run check to find where."
                )
            else:
                found, totals = _filled(tree, self.snapshot.seats, code), list(tree.totals)
                del tree
                if not totals[trees.TOOK_SHORTCUTS]:
                    return found
                again = self._walk(shortcuts, 1, room, totals[trees.ENDINGS], code).totals
                if list(again) == totals:
                    return found
                shortcuts = shortcuts.fewer()
                self._refuse_if_over(self._sizer.digits(shortcuts))

    def _walk(
        self, shortcuts: Shortcuts, variant: int, room: int, expected: float, code: "Code | None"
    ) -> Tree:
        stage = "Checking the shuffles" if variant else "Listing every way that it can go"
        filling: list[Tree] = []

        def walk(code: "Code | None", stop: Callable[[], bool]) -> Tree:
            samples = 0 if variant or self.bot is None else max(self.samples, 1)
            filling[:] = [tree := _new_tree(shortcuts, variant, room, self.snapshot.seats, samples)]
            game, bots = self._job.new_game(0), self._job.bots
            histories.follow(game, exactly=True)
            if code is not None:
                from workbench.simulation import compiled

                compiled.build_tree(code, game, tree, bots, stop)
                return tree
            with watchdog.running_rules(stop):
                is_learned = bots[0].model and bots[0].choose
                trees.build_tree(game, tree, bots, bots[0].model.network(game) if is_learned else None)
            return tree

        def progress() -> str:
            endings = filling[0].totals[trees.ENDINGS] if filling else 0
            return f"{stage}: {endings:,} of about {expected:,.0f}"

        if code is None:
            return self.work.in_thread(lambda stop: walk(None, stop), progress)
        from workbench.compiler.machine import retry_with_more_memory

        return self.work.in_thread(lambda stop: retry_with_more_memory(walk)(code, stop), progress)


_CURE = "Use the bot learned, which plays games of any size, or try fewer cards or rounds."


def count_text(digits: float) -> str:
    """A number from its logarithm, to two figures."""
    return f"10^{digits:.0f}" if digits > 9 else f"{round(10**digits, 1 - int(digits)):,.0f}"


def _new_tree(shortcuts: Shortcuts, variant: int, room: int, seats: int, samples: int) -> Tree:
    def numbers(count: int) -> Any:
        return array("q", [0]) * count

    def fractions(count: int) -> Any:
        return array("d", [0.0]) * count

    tops, bottoms = list(shortcuts.tops), list(shortcuts.bottoms)
    chance = Chance(numbers(MOST_DRAWS), numbers(MOST_DRAWS), tops, bottoms, shortcuts.merges, variant)
    states, sequences = room // 2, room + seats
    tree = Tree(chance, numbers(trees.TOTALS), numbers(1 << (states * 3 // 2).bit_length()), samples=samples)
    tree.keys, tree.seats, tree.parents, tree.firsts = *map(numbers, [states] * 3), numbers(states + 1)
    tree.actions, tree.labels, tree.cards = map(numbers, [sequences] * 3)
    tree.policy, tree.chances, tree.results = fractions(sequences), fractions(room), numbers(room)
    tree.ends, tree.payoffs = numbers(room * seats), fractions(room * seats)
    tree.current, tree.stack = array("q", range(seats)), numbers(trees.STACK)  # type: ignore[assignment]
    tree.totals[trees.SEQUENCES] = tree.firsts[0] = seats
    return tree


def _filled(tree: Tree, seats: int, code: "Code | None") -> GameTree:
    states, sequences, endings = tree.totals[: trees.ENDINGS + 1]
    counts = dict.fromkeys(("keys", "seats", "parents"), states) | {"firsts": states + 1}
    counts |= dict.fromkeys(("actions", "labels", "cards", "policy"), sequences)
    counts |= {"chances": endings, "results": endings, "ends": endings * seats, "payoffs": endings * seats}
    parts = {name: np.asarray(getattr(tree, name))[:count].copy() for name, count in counts.items()}
    parts |= {name: parts[name].reshape(endings, seats) for name in ("ends", "payoffs")}
    return GameTree(seats, **parts, engine="plain" if code is None else "compiled")
