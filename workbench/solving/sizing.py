"""Estimate the size of a game's tree from a few random games, and find how deep its shuffles are dealt."""

import math
from dataclasses import dataclass, replace
from typing import Any

from workbench.bots.solved.chance import Chance, dice_for
from workbench.bots.solved.tree import DEEPEST, ending_code
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import histories, peeks, referee, watchdog
from workbench.engine.action_keys import action_keys
from workbench.engine.checkpoints import text_code
from workbench.engine.peeks import Peek
from workbench.kit import internals
from workbench.kit.dice import Dice, stream

SHUFFLES = 4
WHOLE_PILE = 1 << 20
_GAMES_COMPARED = 40
_MOST_PLACES = 12
_MOST_MOVES = 1000
_HOPELESS = 12.0
"""As a power of ten. Beyond it, the estimate need not be careful."""


@dataclass(frozen=True)
class Shortcuts:
    """`chance.Chance` explains them."""

    tops: tuple[int, ...] = (WHOLE_PILE,) * SHUFFLES
    bottoms: tuple[int, ...] = (0,) * SHUFFLES
    merges: bool = True

    def with_places(self, shuffle: int, top: int, bottom: int) -> "Shortcuts":
        tops, bottoms = list(self.tops), list(self.bottoms)
        tops[shuffle], bottoms[shuffle] = top, bottom
        return replace(self, tops=tuple(tops), bottoms=tuple(bottoms))

    def fewer(self) -> "Shortcuts":
        """The next to try, when the rules could tell that these were taken."""
        if all(top == WHOLE_PILE for top in self.tops):
            return replace(self, merges=False)
        tops = tuple(top + 1 if top < _MOST_PLACES else WHOLE_PILE for top in self.tops)
        grown = tuple(
            bottom + (bottom > 0 or top > 2) for top, bottom in zip(self.tops, self.bottoms, strict=True)
        )
        return replace(self, tops=tops, bottoms=grown)


NO_SHUFFLES = Shortcuts(tops=(0,) * SHUFFLES)


class _RandomChance(Chance):
    dice: Any = None
    digits: float
    """The logarithm of the number of games that this one stands for."""

    def choose(self, width: int) -> int:
        self.digits += math.log10(width)
        return int(self.dice.below(width))


class Sizer:
    def __init__(self, snapshot: DesignSnapshot, peek: Peek | None, cancelled: Any) -> None:
        self._snapshot, self._peek, self._cancelled = snapshot, peek, cancelled
        self._shuffles = 0
        self.is_too_deep = False

    def digits(self, shortcuts: Shortcuts) -> float:
        """The logarithm of the number of endings, by Knuth's estimate: the mean product of the branches on a path."""
        found: list[float] = []
        while len(found) < _games_wanted(max(found, default=0)):
            found.append(self._play(shortcuts, len(found), 0, exactly=False)[0])
        most = max(found)
        return most + math.log10(sum(10 ** (each - most) for each in found) / len(found))

    def shortcuts(self) -> Shortcuts:
        """The fewest places of each shuffle that random games depend on. Call it after `digits`."""
        found = Shortcuts()
        for shuffle in range(min(self._shuffles, SHUFFLES)):
            candidates = (
                found.with_places(shuffle, total - bottom, bottom)
                for total in range(_MOST_PLACES + 1)
                for bottom in dict.fromkeys([0, total, *range(total)])
            )
            found = next(filter(self._are_unseen, candidates), found)
        return found

    def _are_unseen(self, shortcuts: Shortcuts) -> bool:
        return all(
            len({self._play(shortcuts, number, variant, exactly=True)[1] for variant in (0, number + 1)}) == 1
            for number in range(_GAMES_COMPARED)
        )

    def _play(self, shortcuts: Shortcuts, number: int, variant: int, *, exactly: bool) -> tuple[float, int]:
        """A random game's `digits`, and its `ending_code` if it is followed exactly."""
        chance = _RandomChance(
            [], [], list(shortcuts.tops), list(shortcuts.bottoms), shortcuts.merges, variant
        )
        chance.dice, chance.probability, scripted = Dice(stream(0, number)), 1.0, dice_for(chance)
        with watchdog.running_rules(self._cancelled):
            game = referee.new_game(self._snapshot, 0)
            internals.track_knowledge(game, False)
            internals.set_dice(game, scripted)
            if exactly:
                histories.follow(game, exactly=True)
            if self._peek:
                peeks.allow(game, text_code(self._peek.field), self._peek.team)
            referee.start(game)
            while not game.over and internals.moves_made(game) < _MOST_MOVES:
                moves = referee.legal_moves(game)
                if len(moves) > 1 and chance.digits < _HOPELESS:
                    moves = list(dict(zip(action_keys(game, moves), moves, strict=True)).values())
                referee.apply(game, moves[chance.choose(len(moves))])
            code = ending_code(game) if exactly else 0
        self._shuffles = max(self._shuffles, scripted.shuffles)
        self.is_too_deep |= internals.moves_made(game) > DEEPEST
        return chance.digits, code


def _games_wanted(most_digits: float) -> int:
    """A few deep lines hold most of a tree, so an estimate that could go either way needs many games."""
    return 3 if most_digits > _HOPELESS else 12 if most_digits < 5 else 200
