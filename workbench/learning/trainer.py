"""Self-play, one batch at a time. The weights depend only on the start, the seed and the number of games."""

import math
from collections.abc import Callable
from contextlib import suppress

import numpy as np
from msgspec.structs import replace

from workbench.bots import available_bots
from workbench.bots.learned import self_play, store
from workbench.bots.learned.model import CardTable
from workbench.bots.learned.network import PLAIN_SIZE, ROWS
from workbench.bots.learned.self_play import MILLION
from workbench.bots.learned.vectors import UNIT, WIDTH, zero_matrix
from workbench.bots.learned.weights import Record, Scales, Weights
from workbench.designs.errors import Stuck
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import referee, watchdog
from workbench.engine.agents import Agent
from workbench.kit.dice import LARGEST_SEED, Dice, stream
from workbench.kit.state import Visibility, fields_of, has_private_fields
from workbench.learning.actor import MOST_GAMES, Settings, Setup, Share, TrainingGame
from workbench.learning.actor_pools import PlayBatch, Players
from workbench.learning.optimiser import RATE, Gradient, Optimiser
from workbench.learning.teaching import DECISIONS_TAUGHT, Teaching

_FIRST_BATCH, _LARGEST_BATCH = 1500, 24_000
_DECISIONS_A_STEP_OF_GROWTH = 1500
"""Batches grow as training goes on, which makes the later steps less noisy."""
_DECISIONS_A_STEP_BACK = 100
_FEWEST_GAMES, _FIRST_GAMES = 8, 40
_SELF_PLAY_IN_8 = 6
"""Of every eight games, so many are against itself. The rest are against past selves and the game's own bots."""
_PAST_SELVES = 12
_STEPS_WITH_A_PAST_SELF = 10
_ENTROPY, _LEAST_ENTROPY, _MOST_ENTROPY = 1.4, 0.005, 0.4
_DECISIONS_TO_SETTLE = 1_000_000
_LAMBDA, _VALUE_LAMBDA = 0.9, 0.95
_RANDOM_MOVES_A_GAME = 2
_SMALLEST_ADVANTAGE = 0.02


class Trainer:
    def __init__(self, snapshot: DesignSnapshot, seed: int, start: Weights | None) -> None:
        record = start.record if start else Record()
        is_resumed = start is not None and store.has_rules_of(start, snapshot)
        if not is_resumed:
            record = replace(record, curve=(), beats={}, is_best=False)
        record = replace(
            record,
            stopped_improving=False,
            design=store.design_hash(snapshot),
            rules=store.rules_hash(snapshot),
            counts_own_deck=_has_own_decks(snapshot),
            has_secrets=record.has_secrets if is_resumed else has_private_fields(snapshot.rules),
        )
        self._teams = len(referee.teams_of(snapshot))
        own = available_bots(snapshot)[: len(snapshot.rules.bots)]
        rivals = tuple(sorted(own, key=lambda bot: bot.name != snapshot.rules.default_bot))
        self.setup = Setup(snapshot, record, rivals)
        self.games, self.decisions, self._scales = record.games, record.decisions, record.scales
        self._seed = stream(seed, self.games)
        self._optimiser, self._cards = Optimiser(self._seed, start), CardTable(self.setup.new_game(0))
        self._optimiser.start_rows(np.unique(self._cards.rows))
        self.players = Players(
            self._optimiser.weights, zero_matrix(ROWS), lambda: self._optimiser.trained_rows
        )
        self._past_selves = [self.weights()]
        self._dice, self._teaching = Dice(self._seed), Teaching()
        self._decisions_before = self.decisions
        self.decisions_a_game = self.decisions / self.games if self.games else math.inf

    def keep_rivals(self, is_kept: Callable[[Agent], bool]) -> None:
        self.setup = self.setup._replace(rivals=tuple(filter(is_kept, self.setup.rivals)))

    def weights(self, record: Record | None = None) -> Weights:
        record = replace(
            record or self.setup.record, games=self.games, decisions=self.decisions, scales=self._scales
        )
        return Weights.of(self._optimiser.average, self._optimiser.trained_rows, record)

    def step(self, play: PlayBatch, most_games: float = math.inf) -> None:
        usual = min(_FIRST_BATCH + self.decisions / _DECISIONS_A_STEP_OF_GROWTH, _LARGEST_BATCH)
        # It starts with many small steps, so that a short training is of use.
        first = min(_FIRST_BATCH, _FIRST_GAMES * self.decisions_a_game)
        wanted = min(usual, first + (self.decisions - self._decisions_before) / _DECISIONS_A_STEP_BACK)
        count = int(min(max(wanted / self.decisions_a_game, _FEWEST_GAMES), MOST_GAMES, most_games))
        games = [self._game(self.games + at) for at in range(count)]
        shares = play(games, self._settings())
        totals = np.sum([share.totals for share in shares], axis=0)
        decisions = int(totals[self_play.DECISIONS])
        if self.games:
            self._optimiser.step(
                self._gradient(shares), decisions, RATE * math.sqrt(max(wanted, _FIRST_BATCH) / usual)
            )
        else:  # the first batch only measures
            self._optimiser.follow_mean(self._gradient(shares), decisions, 1.0)
        self._update_scales(totals, count)
        self._teaching.add(totals, sum(game.rival == 0 for game in games), count)
        each = max(decisions / count, 0.5)
        self.decisions_a_game = 0.7 * self.decisions_a_game + 0.3 * each if self.games else each
        self.games, self.decisions = self.games + count, self.decisions + max(decisions, count)
        self._change_past_self()

    def _settings(self) -> Settings:
        """It explores widely at first, so that it meets every kind of position, and less as it goes on."""
        scales, exploration = self._scales, 1 / math.sqrt(1 + self.decisions / _DECISIONS_TO_SETTLE)
        entropy = max(min(_ENTROPY / self.decisions_a_game, _MOST_ENTROPY) * exploration, _LEAST_ENTROPY)
        return Settings(
            scales.returns,
            scales.advantages,
            scales.scores,
            entropy,
            _LAMBDA,
            _VALUE_LAMBDA,
            self._teaching.weight(self.decisions),
            min(_RANDOM_MOVES_A_GAME / self.decisions_a_game, 0.3),
        )

    def _game(self, number: int) -> TrainingGame:
        dice = Dice(stream(self._seed, number))
        seed, kind = dice.state & LARGEST_SEED, dice.below(8)
        if self._teams == 1 and kind == 0 and self.setup.rivals and self.decisions < DECISIONS_TAUGHT:
            return TrainingGame(seed, 1, 0)  # the teacher plays alone, to show how good it is
        if self._teams == 1 or kind < _SELF_PLAY_IN_8:
            return TrainingGame(seed, -1, -1)
        rival = dice.below(len(self.setup.rivals)) if self.setup.rivals and kind % 2 else -1
        return TrainingGame(seed, dice.below(self._teams), rival)

    def _gradient(self, shares: list[Share]) -> Gradient:
        cards = np.stack([share.card_gradients for share in shares]).sum(axis=0, dtype=np.int32)
        played = np.flatnonzero(cards.any(axis=1))
        is_reached = np.zeros(ROWS, bool)
        for reached in (self._cards.rows[played], *(share.rows for share in shares)):
            is_reached[reached] = True
        rows = np.flatnonzero(is_reached)
        values = np.zeros((len(rows), WIDTH), np.int32)
        for share in shares:
            values[np.searchsorted(rows, share.rows)] += share.weight_gradients
        card, feature = np.nonzero(self._cards.amounts[played])
        if len(card):
            places = np.searchsorted(rows, self._cards.rows[played][card, feature])
            order = np.argsort(places, kind="stable")
            card, feature, places = card[order], feature[order], places[order]
            sizes = (self._cards.amounts[played][card, feature] * (PLAIN_SIZE / UNIT)).astype(np.float32)
            parts = (cards[played].astype(np.float32)[card] * sizes[:, None]).astype(np.int32)
            starts = np.flatnonzero(np.diff(places, prepend=-1))
            values[places[starts]] += np.add.reduceat(parts, starts, dtype=np.int32)
        return Gradient(rows, values)

    def _update_scales(self, totals: np.ndarray, games: int) -> None:
        def moved(old: float, total: int, count: int, weight: float) -> float:
            return math.sqrt(old * old + (total / MILLION / max(count, 1) - old * old) * weight)

        old, decisions = self._scales, int(totals[self_play.DECISIONS])
        settling = max(games / (self.games + games), 0.01)
        returns = old.returns * moved(1.0, totals[self_play.SQUARED_RETURNS], games, settling)
        unit = old.scores or 1.0
        scores = unit * moved(bool(old.scores), totals[self_play.SQUARED_SCORES], decisions, settling)
        advantages = moved(
            old.advantages, totals[self_play.SQUARED_ADVANTAGES], decisions, 0.05 if self.games else 0
        )
        self._scales = Scales(
            returns if returns > 1e-6 else old.returns, max(advantages, _SMALLEST_ADVANTAGE), scores
        )

    def _change_past_self(self) -> None:
        """The pool reaches back to the start, and is densest among recent selves."""
        steps = self._optimiser.steps
        if self._teams == 1 or steps % _STEPS_WITH_A_PAST_SELF:
            return
        if steps % (_STEPS_WITH_A_PAST_SELF * (1 + steps // 150)) == 0:
            self._past_selves.append(self.weights())
            if len(self._past_selves) > _PAST_SELVES:
                del self._past_selves[self._dice.below(_PAST_SELVES * 2 // 3)]
        chosen = self._past_selves[self._dice.below(len(self._past_selves))]
        self.players.past[self._optimiser.trained_rows] = 0
        self.players.past[chosen.trained_rows] = chosen.unpacked()


def _has_own_decks(snapshot: DesignSnapshot) -> bool:
    """Whether a random game puts pieces in a player's face-down piles. Following those slows every move."""
    piles = [
        field.name
        for field in fields_of(snapshot.schema.player)
        if field.is_pile and field.visibility is Visibility.HIDDEN
    ]
    game, dice = referee.new_game(snapshot, 0), Dice(0)
    with (
        suppress(Exception, Stuck),
        watchdog.watching_python(),
    ):  # a failure is left for the real games to report
        referee.start(game)
        for _ in range(400 * bool(piles)):
            if any(getattr(player, name) for player in game.players for name in piles):
                return True
            if not game.over:
                moves = referee.legal_moves(game)
                referee.apply(game, moves[dice.below(len(moves))])
    return False
