"""What a few random games show about a design, which decides how bots go about it."""

from contextlib import suppress
from typing import NamedTuple

from workbench.designs.errors import Stuck
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import referee, watchdog
from workbench.kit.dice import Dice
from workbench.kit.state import Visibility, fields_of

_MOST_MOVES, _MOST_GAMES = 400, 8
_SHORT = 40


class Trial(NamedTuple):
    has_own_decks: bool
    """Whether pieces go into a player's face-down piles. Following those slows every move."""
    is_short: bool


def trial_of(snapshot: DesignSnapshot) -> Trial:
    fields = fields_of(snapshot.schema.player)
    piles = [field.name for field in fields if field.is_pile and field.visibility is Visibility.HIDDEN]
    dice, has_own_decks, games, moves, choices = Dice(0), False, 0, 0, 0
    # A failure is left for the real games to report.
    with suppress(Exception, Stuck), watchdog.watching_python():
        while games < _MOST_GAMES and moves < _MOST_MOVES:
            game = referee.new_game(snapshot, games)
            referee.start(game)
            while not game.over and moves < _MOST_MOVES:
                has_own_decks |= any(
                    _has_pieces(getattr(player, name)) for player in game.players for name in piles
                )
                offered = referee.legal_moves(game)
                referee.apply(game, offered[dice.below(len(offered))])
                moves, choices = moves + 1, choices + (len(offered) > 1)
            games += game.over
    return Trial(has_own_decks, choices <= _SHORT * games and games > 0)


def _has_pieces(pile: object) -> bool:
    return isinstance(pile, list) and any(not isinstance(item, list) or _has_pieces(item) for item in pile)
