"""Looking into simulated games, and interfering with them. Both lanes run this same code."""

from typing import Any

from workbench.engine.checkpoints import Scratch, by_class, text_code
from workbench.engine.field_types import field_type_of
from workbench.kit import Card, Game, Move, Piece, Player, Record
from workbench.kit.dice import Dice, blend, stream
from workbench.kit.game import team_count
from workbench.kit.state import fields_of

ROW = 5
"""A row of the log is its kind, round, seat, subject and amount. An event's kind is its number."""
MOVE, OPTIONS, SCORE, END = -1, -2, -3, -4
SCORE_STEPS = 1024
HABITS = 1 << 16
"""Moves are sorted into this many habits, by a hash of their seat, their action and the cards that they name."""
FAMILY = 1 << 9
"""Each run of this many habits shares a seat and an action."""
PATIENCE = 2000
"""Hunters leave a round to the bots after this many moves, which shows whether the bots can end it."""
_LARGEST_SCORE = 1e12
_FINE = 1 << 30


class Probe(Scratch):
    number: int
    """That of the game in play, within its job."""
    dice: Dice

    log: list[int]
    room: int
    used: int
    """It goes on counting when the log is full."""

    originals: list[Card]
    blanks: list[Card]

    seeds: list[int]
    """The deal of each game of the batch, if they are steered."""
    starts: list[int]
    scripts: list[int]
    script_at: int
    script_end: int
    hunters: int
    weights: list[float]
    stream_seed: int
    boldnesses: list[float]
    last_rounds: list[int]
    habits: list[int]
    leanings: list[float]
    boldness: float
    last_round: int
    round: int
    round_moves: int

    def begin_game(self, number: int, at: int, seed: int) -> int:
        """For the batch's game `at`. Returns its seed."""
        self.number = number
        if not self.seeds:
            return seed
        self.dice.state = stream(self.stream_seed, number)
        self.script_at, self.script_end = self.starts[at], self.starts[at + 1]
        self.boldness, self.last_round = self.boldnesses[at], self.last_rounds[at]
        self.round = self.round_moves = 0
        for place in range(len(self.habits)):
            self.weights[self.habits[place]] = self.leanings[at * len(self.habits) + place]
        return int(self.seeds[at])

    # The log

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

    # Steering

    def forced(self, game: Game, moves: list[Move]) -> int:
        """The number of the move that the script or a hunter wants, or -1 to leave it to the seat's bot."""
        self.round_moves = self.round_moves + 1 if game.round == self.round else 1
        self.round = game.round
        if self.script_at < self.script_end:
            self.script_at += 1
            return int(self.scripts[self.script_at - 1]) % len(moves)
        if not self.hunters >> game.player.seat & 1 or self.boldness <= 0:
            return -1
        if game.round > self.last_round or self.round_moves > PATIENCE:
            return -1
        habits = [habit_of(game, move) for move in moves]
        # Each habit counts once, or a unit's thirty squares would drown every other choice.
        kinds: list[int] = []
        total = 0.0
        for habit in habits:
            if habit not in kinds:
                kinds.append(habit)
                total += self.weights[habit]
        # A favourite habit tempts a hunter, who may otherwise play as well as its bot.
        urge = self.boldness * total / len(kinds)
        if self._fraction() * (urge + 1 - self.boldness) >= urge:
            return -1
        left, wanted = self._fraction() * total, kinds[-1]
        for habit in kinds:
            left -= self.weights[habit]
            if left < 0:
                wanted = habit
                break
        alike = [at for at, habit in enumerate(habits) if habit == wanted]
        return alike[self.dice.below(len(alike))]

    def note_move(self, game: Game, moves: list[Move], chosen: Move) -> None:
        if self.room:
            self.note(OPTIONS, game.round, game.player.seat, -1, len(moves))
            self.note(MOVE, game.round, game.player.seat, habit_of(game, chosen), moves.index(chosen))

    def _fraction(self) -> float:
        return self.dice.below(_FINE) / _FINE

    # Blanks

    def blank_out(self, game: Game) -> None:
        """The cards are blanks while one team holds them, and themselves again with any other."""
        if self.blanks:
            for player in game.players:
                tested = game.team_of(player) == self.number % team_count(game)
                _swap_in_piles(
                    player,
                    self.originals if tested else self.blanks,
                    self.blanks if tested else self.originals,
                )


def habit_of(game: Game, move: Move) -> int:
    action: Any = move.action
    code = family = blend(text_code(action.__name__), game.player.seat)
    for value in move.args:
        card = getattr(value, "card", value)
        if isinstance(card, Card):
            code = blend(code, card.index)
        if isinstance(value, Record):
            owner = getattr(value, "owner", value)
            code = blend(code, owner.seat if isinstance(owner, Player) else -1)
    return (family >> 1 & HABITS - FAMILY) | (code >> 1 & FAMILY - 1)


@by_class
def _swap_in_piles(player: Record, old: list[Card], new: list[Card]) -> None:
    for field in fields_of(type(player)):
        if field.is_pile:
            _swap_in(getattr(player, field.name), old, new)


def _swap_in(value: Any, old: list[Card], new: list[Card]) -> None:
    if isinstance(value, list):
        for item in value:
            _swap_in(item, old, new)
    elif isinstance(value, Piece):
        _swap_card(value, old, new)


@by_class
def _swap_card(piece: Record, old: list[Card], new: list[Card]) -> None:
    for field in fields_of(type(piece)):
        if field.name == "card" and field_type_of(type(piece), field.name).is_card:
            for at, card in enumerate(old):
                if getattr(piece, field.name) is card:
                    twin = new[at]
                    assert isinstance(twin, field_type_of(type(piece), field.name).classes)
                    setattr(piece, field.name, twin)
