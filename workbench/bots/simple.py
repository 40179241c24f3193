"""The random bot."""

from workbench.kit import Game, Move, internals


def random(game: Game, moves: list[Move]) -> Move:
    """Makes any legal move, each as likely as the next."""
    return moves[internals.dice_of(game).below(len(moves))]
