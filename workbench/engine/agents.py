"""A bot in a seat."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from workbench.designs.errors import RuleError
from workbench.kit import Game, Move

PERSON = "human"
"""Named in place of a bot, it leaves the seat to a person."""

Rating = tuple[float, float]
"""How much a bot wants to make a move, and what it expects from it."""


class Needs:
    """What a bot must be given, as bits."""

    RECENT_LINES, INFORMATION_STATES, NETWORK = 1, 2, 4


class Policy(Protocol):
    @property
    def effort(self) -> int: ...

    def pick(self, game: Game, moves: list[Move]) -> Move: ...


class Agent(NamedTuple):
    """It either chooses a move, or rates them all with some effort and takes the best."""

    name: str
    choose: Callable[..., Move] | None = None
    rate: Callable[..., list[Rating]] | None = None
    effort: int = 0
    checked: bool = True
    """Whether its choice might be illegal."""
    compiled_with: tuple[Any, ...] = ()
    """The bots to compile it with, so that changing to one of those needs no compiling."""
    extra: tuple[Any, ...] = ()
    """Further arguments of its function: none, a learned model or a solved strategy."""
    needs: int = 0

    @property
    def model(self) -> Any:
        return self.extra[0] if self.extra and self.needs & Needs.NETWORK else None

    @property
    def strategy(self) -> Any:
        return self.extra[0] if self.needs & Needs.INFORMATION_STATES else None

    @property
    def function(self) -> object:
        return self.choose or self.rate

    def pick(self, game: Game, moves: list[Move]) -> Move:
        if self.choose is not None:
            chosen = self.choose(game, moves, *self.extra)
            if self.checked and chosen not in moves:
                raise fault_in(
                    self.choose,
                    f"The bot chose {chosen!r}, which is not a legal move. Return one of `moves`.",
                )
            return chosen
        return moves[0 if len(moves) == 1 else best_rated(game, self.ratings(game))]

    def ratings(self, game: Game) -> list[Rating]:
        assert self.rate is not None
        return self.rate(game, self.effort, *self.extra)


def best_rated(game: Game, ratings: list[Rating]) -> int:
    """The dice settle a tie."""
    best = max(ratings)
    tied = [at for at, rating in enumerate(ratings) if rating == best]
    return tied[game.roll(len(tied)) - 1]


def fault_in(function: Any, problem: str) -> RuleError:
    code = getattr(function, "__code__", None)
    return (
        RuleError(problem, code.co_filename, code.co_firstlineno, code.co_name)
        if code
        else RuleError(problem)
    )
