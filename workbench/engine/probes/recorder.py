"""Logging every move, event and score of a batch of games."""

from workbench.engine.checkpoints import Scratch
from workbench.engine.probes.steering import habit_of
from workbench.kit import Game, Move

ROW = 5
"""A row of the log is its kind, round, seat, subject and amount. An event's kind is its number."""
MOVE, OPTIONS, SCORE, END = -1, -2, -3, -4
SCORE_STEPS = 1024
_LARGEST_SCORE = 1e12


class Recorder(Scratch):
    log: list[int]
    room: int
    used: int
    """It goes on counting when the log is full."""

    def note(self, kind: int, round: int, seat: int, subject: int, amount: int) -> None:
        at, log = self.used, self.log
        if at + ROW <= self.room:
            log[at], log[at + 1], log[at + 2], log[at + 3], log[at + 4] = kind, round, seat, subject, amount
        self.used += ROW

    def note_scores(self, game: Game) -> None:
        if self.room and type(game).score is not Game.score:
            for player in game.players:
                score = max(-_LARGEST_SCORE, min(_LARGEST_SCORE, float(game.score(player))))
                self.note(SCORE, game.round, player.seat, -1, int(score * SCORE_STEPS))

    def end_game(self, game: Game) -> None:
        self.note(END, game.round, -1, -1, 0)

    def note_move(self, game: Game, moves: list[Move], chosen: Move) -> None:
        if self.room:
            self.note(OPTIONS, game.round, game.player.seat, -1, len(moves))
            self.note(MOVE, game.round, game.player.seat, habit_of(game, chosen), moves.index(chosen))
