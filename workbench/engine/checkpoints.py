"""What bots need to try moves out. These are the plain lane's; the compiled lane has its own of each.

There a game is one block of memory that is copied back in place. So code for both lanes must use the
game that `resume` returns, and must make all that it wants to keep before the first `resume` of a
position, since each later one frees whatever was made after the first.
"""

import hashlib
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from workbench.engine.cloning import Cloner
from workbench.kit import Game, Record
from workbench.kit.nodes import inlined as inlined

Position = Any
Routine = TypeVar("Routine", bound=Callable[..., Any])


class Scratch(Record):
    """A record that the engine or a bot works with, and that is never part of a game."""


def keep(game: Game) -> Position:
    """Remember the game as it stands. Leave it alone until `release`."""
    return game


def resume(position: Position) -> Game:
    """A game to play on from a position."""
    return Cloner(position).game


def release(position: Position) -> Game:
    """The game that was kept, as it was. Positions kept after it are forgotten too."""
    game: Game = position
    return game


def collect_garbage(bot: Any) -> None:
    """Collect garbage before a bot's decision. Nothing but the game may be in use."""


@lru_cache(maxsize=4096)
def text_code(text: str) -> int:
    """A hash that is the same in every process, and 0 for no text."""
    digest = hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest) >> 2 | 1 if text else 0


def told_code(text: str) -> int:
    """`text_code` of something announced. If compiled rules do not build that text, the run goes on in Python."""
    return text_code(text)


def may_need(needs: int) -> bool:
    """Compiled, it is a constant: whether any bot that is compiled in has one of these `Needs`."""
    return True


def rewind(position: Position) -> Game:
    """As `resume`, but it frees all that was made since `keep`, and garbage may have been collected since."""
    return resume(position)


def by_class(function: Routine) -> Routine:
    """Compile a function once for each class of its first argument, so that it can go through its fields."""
    setattr(function, "is_by_class", True)  # noqa: B010
    return function


def in_any_order(things: Any) -> Any:
    """A set, for a loop whose result does not depend on its order. The compiler refuses other loops over one."""
    return things
