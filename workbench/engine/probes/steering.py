"""Overruling the bots, with a scripted opening and then a bias towards some kinds of move."""

from workbench.engine.checkpoints import Scratch, text_code
from workbench.kit import Card, Game, Move, Player, Record
from workbench.kit.dice import Dice, blend, stream
from workbench.kit.moves import name_of

HABITS = 1 << 16
"""Moves are sorted into this many habits, by a hash of their seat, their action and the cards that they name."""
FAMILY = 1 << 9
"""Each run of this many habits shares a seat and an action."""
PATIENCE = 2000
"""After this many moves in a round, steering stops, which shows whether the bots alone can end the round."""
_FINE = 1 << 30


class Steerer(Scratch):
    """`simulation.journals.Steering` explains its fields."""

    dice: Dice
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
        if not self.seeds:
            return seed
        self.dice.state = stream(self.stream_seed, number)
        self.script_at, self.script_end = self.starts[at], self.starts[at + 1]
        self.boldness, self.last_round = self.boldnesses[at], self.last_rounds[at]
        self.round = self.round_moves = 0
        for place in range(len(self.habits)):
            self.weights[self.habits[place]] = self.leanings[at * len(self.habits) + place]
        return int(self.seeds[at])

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
        # Count each habit once, so that one with many moves (a unit with thirty squares) does not dominate.
        kinds: list[int] = []
        total = 0.0
        for habit in habits:
            if habit not in kinds:
                kinds.append(habit)
                total += self.weights[habit]
        # The higher the mean weight of the available habits, the likelier the bot is overruled.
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

    def _fraction(self) -> float:
        return self.dice.below(_FINE) / _FINE


def habit_of(game: Game, move: Move) -> int:
    code = family = blend(text_code(name_of(move)), game.player.seat)
    for value in move.args:
        card = getattr(value, "card", value)
        if isinstance(card, Card):
            code = blend(code, card.index)
        if isinstance(value, Record):
            owner = getattr(value, "owner", value)
            code = blend(code, owner.seat if isinstance(owner, Player) else -1)
    return (family >> 1 & HABITS - FAMILY) | (code >> 1 & FAMILY - 1)
