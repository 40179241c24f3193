"""Self-play, one batch at a time. The weights depend only on the start, the seed and the number of games."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from workbench.bots import available_bots
from workbench.bots.learned import self_play, store
from workbench.bots.learned.model import CardTable
from workbench.bots.learned.network import PLAIN_SIZE, ROWS
from workbench.bots.learned.self_play import MILLION
from workbench.bots.learned.terms import UNIT, WIDTH
from workbench.bots.learned.vectors import zero_matrix
from workbench.bots.learned.weights import Record, Scales, Weights
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import referee
from workbench.engine.agents import Agent
from workbench.engine.checkpoints import text_code
from workbench.engine.trial_games import trial_of
from workbench.kit.dice import LARGEST_SEED, Dice, stream
from workbench.kit.state import has_private_fields
from workbench.learning.actor import MOST_GAMES, Settings, Setup, Share, TrainingGame
from workbench.learning.actor_pools import PlayBatch, Players
from workbench.learning.optimiser import Gradient, Optimiser
from workbench.learning.schedules import FOR_MIXING, FOR_STRENGTH, Stage
from workbench.learning.teaching import DECISIONS_TAUGHT, Teaching

_FIRST_BATCH, _LARGEST_BATCH = 1500, 24_000
_DECISIONS_A_STEP_OF_GROWTH = 1500
"""Batches grow as training goes on, which makes the later steps less noisy."""
_DECISIONS_A_STEP_BACK = 100
_FEWEST_GAMES, _FIRST_GAMES = 8, 40
_SELF_PLAY_IN_8 = 6
"""Of every eight games, so many are against itself. The rest are against past selves and the game's own bots."""
_GAMES_WITH_NO_PEEK_IN_8 = 2
_FEWEST_GAMES_A_VARIATION, _MOST_VARIATIONS_A_BATCH = 24, 4
_PAST_SELVES = 12
_STEPS_WITH_A_PAST_SELF = 10
_LAMBDA, _VALUE_LAMBDA = 0.9, 0.95
_AGE_AFTER_AN_EDIT = 2_000_000
"""A bot that mixes learns slowly when it is old, so an edit makes it this young again."""
_SMALLEST_ADVANTAGE = 0.02


class Purpose(NamedTuple):
    """By default, to play the game well."""

    target: Agent | None = None
    """To exploit this bot instead."""
    peeked_fields: tuple[str, ...] = ()
    """Also to play well when one team sees any one of these."""
    variations: tuple[DesignSnapshot, ...] = ()
    """To play all these designs well. They have the same cards, in other decks."""


PLAYING = Purpose()


class Trainer:
    def __init__(
        self, snapshot: DesignSnapshot, seed: int, start: Weights | None, purpose: Purpose = PLAYING
    ) -> None:
        record = _record_for(snapshot, start)
        self._teams, self._purpose = len(referee.teams_of(snapshot)), purpose
        own = available_bots(snapshot)[: len(snapshot.rules.bots)]
        rivals = tuple(sorted(own, key=lambda bot: bot.name != snapshot.rules.default_bot))
        if purpose.peeked_fields:
            record = replace(record, has_secrets=True)
        self.setup = Setup(
            snapshot, record, (purpose.target,) if purpose.target else rivals, purpose.variations
        )
        self.games, self.decisions, self._scales = record.games, record.decisions, record.scales
        self._seed, self._schedule = stream(seed, self.games), FOR_MIXING if record.mixes else FOR_STRENGTH
        is_new_task = start is not None and not (purpose == PLAYING and store.fits(start, snapshot))
        self._born = max(self.decisions - _AGE_AFTER_AN_EDIT, 0) if record.mixes and is_new_task else 0
        self._optimiser = Optimiser(self._seed, start, self._schedule, quietly=purpose != PLAYING)
        self._cards = CardTable(self.setup.new_game(0))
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
        age = self.decisions - self._born
        stage = self._schedule.stage(age, self.decisions_a_game)
        usual = min(_FIRST_BATCH + age / _DECISIONS_A_STEP_OF_GROWTH, _LARGEST_BATCH)
        # It starts with many small steps, so that a short training is of use.
        first = min(_FIRST_BATCH, _FIRST_GAMES * self.decisions_a_game)
        wanted = min(usual, first + (self.decisions - self._decisions_before) / _DECISIONS_A_STEP_BACK)
        count = int(min(max(wanted / self.decisions_a_game, _FEWEST_GAMES), MOST_GAMES, most_games))
        games = [self._game(self.games + at) for at in range(count)]
        shares = self._play(play, games, self._settings(stage))
        totals = np.sum([share.totals for share in shares], axis=0)
        decisions = int(totals[self_play.DECISIONS])
        if self.games:
            self._optimiser.step(
                self._gradient(shares), decisions, stage.rate * math.sqrt(max(wanted, _FIRST_BATCH) / usual)
            )
        else:  # the first batch only measures
            self._optimiser.follow_mean(self._gradient(shares), decisions, 1.0)
        self._update_scales(totals, count)
        self._teaching.add(totals, sum(game.rival == 0 for game in games), count)
        each = max(decisions / count, 0.5)
        self.decisions_a_game = 0.7 * self.decisions_a_game + 0.3 * each if self.games else each
        self.games, self.decisions = self.games + count, self.decisions + max(decisions, count)
        self._change_past_self()

    def _play(self, play: PlayBatch, games: list[TrainingGame], settings: Settings) -> list[Share]:
        """Several variations share a batch, so that no step serves only one."""
        if not (variations := len(self.setup.variations)):
            return play(games, settings)
        parts = min(max(len(games) // _FEWEST_GAMES_A_VARIATION, 1), _MOST_VARIATIONS_A_BATCH)
        return [
            share
            for part in range(parts)
            for share in play(games[part::parts], settings._replace(variation=self._dice.below(variations)))
        ]

    def _settings(self, stage: Stage) -> Settings:
        scales, imitation = self._scales, self._teaching.weight(self.decisions)
        if self._purpose.target and self._purpose.target.rate:
            imitation = 0.0  # asking a bot that looks ahead would double the time
        return Settings(
            scales.returns, scales.advantages, scales.scores, _LAMBDA, _VALUE_LAMBDA, imitation, *stage[1:]
        )

    def _game(self, number: int) -> TrainingGame:
        dice = Dice(stream(self._seed, number))
        seed, kind = dice.state & LARGEST_SEED, dice.below(8)
        if self._purpose.target:
            return TrainingGame(seed, number % self._teams, 0)
        if fields := self._purpose.peeked_fields:
            field = text_code(fields[dice.below(len(fields))]) if kind >= _GAMES_WITH_NO_PEEK_IN_8 else 0
            return TrainingGame(seed, -1, -1, field, dice.below(self._teams))
        if self._teams == 1 and kind == 0 and self.setup.rivals and self.decisions < DECISIONS_TAUGHT:
            return TrainingGame(seed, 1, 0)  # the teacher plays alone, to show how good it is
        if self._teams == 1 or kind < _SELF_PLAY_IN_8:
            return TrainingGame(seed, -1, -1)
        # Games against the game's own bots would bend a mix towards exploiting them.
        meets_rivals = self.setup.rivals and (self.decisions < DECISIONS_TAUGHT or not self._schedule.mixes)
        rival = dice.below(len(self.setup.rivals)) if meets_rivals and kind % 2 else -1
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


def _record_for(snapshot: DesignSnapshot, start: Weights | None) -> Record:
    record, trial = start.record if start else Record(), trial_of(snapshot)
    if not (start and store.has_rules_of(start, snapshot)):
        has_secrets = has_private_fields(snapshot.rules)
        mixes = has_secrets and trial.is_short and len(referee.teams_of(snapshot)) > 1
        record = replace(record, curve=(), beats={}, is_best=False, has_secrets=has_secrets, mixes=mixes)
    return replace(
        record,
        stopped_improving=False,
        design=store.design_hash(snapshot),
        rules=store.rules_hash(snapshot),
        counts_own_deck=trial.has_own_decks,
    )
