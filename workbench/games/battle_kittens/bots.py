"""Battle Kittens' reference bot."""

from workbench.games.battle_kittens.rules import Rules, Stat
from workbench.kit import Move


def highest(game: Rules, moves: list[Move]) -> Move:
    """Picks its largest printed sum, set-aside cards included. Of equal sums, the earliest column wins."""
    return Move(game.pick, max(Stat, key=lambda stat: game.count(game.player, stat)))
