"""The plain lane: batches of games in ordinary Python."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np

from workbench.designs.errors import RuleError, Stuck
from workbench.engine import referee, watchdog
from workbench.engine.event_counts import HANDS, HANDS_WON, TIMES, TOTAL, wrong_values
from workbench.engine.probes.recorder import Recorder
from workbench.kit import Card, Event, Game, internals
from workbench.simulation.batch import Batch, Counts, Job
from workbench.simulation.journals import journal_of

_SEATS = 4


def play_batch(job: Job, first: int, games: int, cancelled: Callable[[], bool] = watchdog.never) -> Batch:
    started = time.perf_counter()
    probe = job.probe(first, games)
    snapshot, counter = (
        job.snapshot,
        EventCounter(len(job.snapshot.cards), probe.recorder if probe and job.journal else None),
    )
    listener = counter.hear if job.count_events or job.journal else None
    lineups = [job.seated(number) for number in range(snapshot.seats)]
    winners, rounds, moves, payoffs = [], [], [], []
    number = first
    try:
        with watchdog.watching_python(cancelled):
            for number in range(first, first + games):
                seed, bots = referee.game_seed(job.seed, number), lineups[number % len(lineups)]
                seed = seed if probe is None else probe.begin_game(number, number - first, seed)
                counter.game = game = job.new_game(seed, listener)
                trace_hash = referee.play_out(game, bots, job.trace, probe)
                moves.append((internals.moves_made(game), trace_hash))
                payoffs.append(referee.returns(game))
                winners.append(referee.outcome(game))
                rounds.append(game.round)
                counter.end_game(referee.winning_seats(game))
    except (Exception, Stuck) as error:
        raise job.blame(RuleError.caused_by(error), number, probe, number - first) from error
    return Batch(
        first,
        np.array(winners, np.int8),
        np.array(rounds, np.int32),
        np.array([made for made, _ in moves], np.int32),
        np.array([trace_hash for _, trace_hash in moves if job.trace], np.int64),
        np.array(payoffs, np.float64).reshape(games, -1),
        counter.counts(),
        counter.totals,
        time.perf_counter() - started,
        journal=journal_of(probe, counter.names),
    )


class EventCounter:
    game: Game

    def __init__(self, cards: int, recorder: Recorder | None = None) -> None:
        self.cards, self._recorder = cards, recorder
        self.names: list[str] = []
        self.totals: dict[str, str] = {}
        self._cells: dict[str, list[list[int]]] = {}
        """For each card, an event's counts and then, as bits, the seats it has happened to in this game."""
        self._plans: dict[Event, tuple[list[list[int]], int, int, int, int]] = {}
        self._touched: list[list[int]] = []

    def counts(self) -> dict[str, Counts]:
        return {name: np.array(cells, np.int64)[:, :_SEATS] for name, cells in self._cells.items()}

    def hear(self, event: Any, values: tuple[Any, ...], audience: int) -> None:
        if isinstance(event, str) or not event.name:
            return
        cells, holes, card_at, player_at, total_at = self._plans.get(event) or self._plan(event)
        if len(values) != holes:
            raise wrong_values(event, values)
        row = -1
        if card_at >= 0:
            card = getattr(values[card_at], "card", values[card_at])
            if isinstance(card, Card) and card.index >= 0:
                row = card.index
        cell, amount = cells[row], int(values[total_at]) if total_at >= 0 else 0
        seat = (values[player_at] if player_at >= 0 else self.game.player).seat
        cell[TIMES] += 1
        cell[TOTAL] += amount
        if not cell[_SEATS]:
            self._touched.append(cell)
        cell[_SEATS] |= 1 << seat
        if self._recorder is not None:
            self._recorder.note(self.names.index(event.name), self.game.round, seat, row, amount)

    def end_game(self, won: int) -> None:
        for cell in self._touched:
            cell[HANDS] += cell[_SEATS].bit_count()
            cell[HANDS_WON] += (cell[_SEATS] & won).bit_count()
            cell[_SEATS] = 0
        self._touched.clear()

    def _plan(self, event: Event) -> tuple[list[list[int]], int, int, int, int]:
        cells = self._cells.setdefault(event.name, [[0] * (_SEATS + 1) for _ in range(self.cards + 1)])
        self.names = list(self._cells)
        if event.total:
            self.totals[event.name] = event.total
        card_at, player_at, total_at = map(event.place_of, ("card", "player", event.total))
        self._plans[event] = (cells, len(event.holes), card_at, player_at, total_at)
        return self._plans[event]
