"""Tic-tac-toe: a whole game, with no cards and no drawing code."""

from enum import Enum

from workbench.kit import Game, Move, Moves, move

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


class Mark(Enum):
    EMPTY = ""
    X = "X"
    O = "O"  # noqa: E741


class TicTacToe(Game):
    """Take turns to mark a square. Three in a row wins."""

    title = "Tic-tac-toe"
    seat_names = ("X", "O")
    default_bot = "greedy"

    squares: list[Mark] = [Mark.EMPTY] * 9

    def setup(self) -> None:
        self.begin_round()

    def legal_moves(self) -> Moves:
        return [Move(self.mark, square) for square, mark in enumerate(self.squares) if mark is Mark.EMPTY]

    @move("Mark square {square}")
    def mark(self, square: int) -> None:
        squares = self.squares
        mark = squares[square] = Mark.O if self.player.seat else Mark.X
        for first, second, third in LINES:
            if (squares[first], squares[second], squares[third]) == (mark, mark, mark):
                self.finish(self.player)
        if squares.count(Mark.EMPTY) == 0:
            self.finish()
        self.player = self.after(self.player)
        if self.player.seat == 0:
            self.begin_round()
