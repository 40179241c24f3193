"""Bots that need no thought."""

from workbench.kit import Game, Move


def random(game: Game, moves: list[Move]) -> Move:
    """Makes any legal move, each as likely as the next."""
    return moves[game._dice.below(len(moves))]
