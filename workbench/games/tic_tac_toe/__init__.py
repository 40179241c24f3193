"""Tic-tac-toe: a whole game, with no cards and no drawing code."""

from enum import Enum

from workbench.kit import Event, Game, Move, Moves, move

MARKED = Event("marked", "{player} marks square {square}")
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
LINES_THROUGH = [[line for line in LINES if square in line] for square in range(9)]


class Mark(Enum):
    EMPTY = ""
    X = "X"
    O = "O"  # noqa: E741


class TicTacToe(Game):
    """Take turns to mark a square. Three in a row wins."""

    title = "Tic-tac-toe"
    seat_names = ("X", "O")

    squares: list[Mark] = [Mark.EMPTY] * 9

    def setup(self) -> None:
        self.begin_round()

    def legal_moves(self) -> Moves:
        return [Move(self.mark, square) for square, mark in enumerate(self.squares) if mark is Mark.EMPTY]

    @move("Mark square {square}")
    def mark(self, square: int) -> None:
        squares = self.squares
        squares[square] = Mark.O if self.player.seat else Mark.X
        self.announce(MARKED, self.player, square)
        for first, second, third in LINES_THROUGH[square]:
            if squares[first] is squares[second] is squares[third]:
                self.finish(self.player)
        if Mark.EMPTY not in squares:
            self.finish()
        self.player = self.after(self.player)
        if self.player.seat == 0:
            self.begin_round()
