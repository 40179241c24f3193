"""Logging every move, event and score of a batch of games."""

from workbench.engine.checkpoints import Scratch, text_code
from workbench.engine.probes.steering import habit_of
from workbench.kit import Card, Game, Move
from workbench.kit.moves import name_of

ROW = 5
"""A row of the log is its kind, round, seat, subject and amount. An event's kind is its number."""
MOVE, OPTIONS, SCORE, END, HELD, OFFER, RANDOM_PICK = -1, -2, -3, -4, -5, -6, -7
SCORE_STEPS = 1024
_LARGEST_SCORE = 1e12


class Recorder(Scratch):
    log: list[int]
    room: int
    used: int
    """It goes on counting when the log is full."""
    notes_play: bool
    """Whether to note moves and scores, and not only what an ablation tells it."""
    notes_offers: bool

    def note(self, kind: int, round: int, seat: int, subject: int, amount: int) -> None:
        at, log = self.used, self.log
        if at + ROW <= self.room:
            log[at], log[at + 1], log[at + 2], log[at + 3], log[at + 4] = kind, round, seat, subject, amount
        self.used += ROW

    def note_scores(self, game: Game) -> None:
        if self.notes_play and type(game).score is not Game.score:
            for player in game.players:
                score = max(-_LARGEST_SCORE, min(_LARGEST_SCORE, float(game.score(player))))
                self.note(SCORE, game.round, player.seat, -1, int(score * SCORE_STEPS))

    def end_game(self, game: Game) -> None:
        self.note(END, game.round, -1, -1, 0)

    def note_move(self, game: Game, moves: list[Move], chosen: Move) -> None:
        if self.notes_offers:
            for move in moves:
                self._note_offer(game, move, move == chosen)
        if self.notes_play:
            self.note(OPTIONS, game.round, game.player.seat, -1, len(moves))
            self.note(MOVE, game.round, game.player.seat, habit_of(game, chosen), moves.index(chosen))

    def _note_offer(self, game: Game, move: Move, is_chosen: bool) -> None:
        """The amount is the kind of move, with a last bit for `is_chosen`."""
        if (card := card_in(move)) is not None:
            self.note(OFFER, game.round, game.player.seat, card.index, 2 * kind_of(move) + is_chosen)


def kind_of(move: Move) -> int:
    return text_code(name_of(move)) >> 1


def card_in(move: Move) -> Card | None:
    """The first that it names."""
    for value in move.args:
        card = getattr(value, "card", value)
        if isinstance(card, Card) and card.index >= 0:
            return card
    return None
