"""The plain lane: batches of games in ordinary Python."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np

from workbench.designs.faults import RuleError, Stuck
from workbench.engine import referee, watchdog
from workbench.engine.batch import HANDS, HANDS_WON, TIMES, TOTAL, Batch, Job
from workbench.kit import Card, Event, Game


def play_batch(job: Job, first: int, games: int, cancelled: Callable[[], bool] = watchdog.never) -> Batch:
    started = time.perf_counter()
    blueprint, counter = job.blueprint, EventCounter(len(job.blueprint.cards))
    listener = counter.hear if job.count_events else None
    lineups = [job.seated(number) for number in range(blueprint.seats)]
    winners, rounds, moves, payoffs = [], [], [], []
    seed, bots = referee.game_seed(job.seed, first), job.seated(first)
    try:
        with watchdog.watching_python(cancelled):
            for number in range(first, first + games):
                seed, bots = referee.game_seed(job.seed, number), lineups[number % len(lineups)]
                counter.game = game = referee.new_game(blueprint, seed, listener)
                moves.append(referee.play_out(game, bots, job.trace))
                for player in game.players:
                    payoffs.append(referee.payoff(game, player))
                winners.append(referee.outcome(game))
                rounds.append(game.round)
                counter.end_game(winners[-1])
    except (Exception, Stuck) as error:
        raise RuleError.caused_by(error).in_game(seed, tuple(bot.name for bot in bots)) from error
    return Batch(
        first,
        np.array(winners, np.int8),
        np.array(rounds, np.int32),
        np.array([made for made, _ in moves], np.int32),
        np.array([trail for _, trail in moves if job.trace], np.int64),
        np.array(payoffs, np.float64).reshape(games, -1),
        {name: np.array(counts, np.int64) for name, counts in counter.counts.items()},
        counter.totals,
        time.perf_counter() - started,
    )


class EventCounter:
    game: Game

    def __init__(self, cards: int) -> None:
        self.cards = cards
        self.counts: dict[str, list[list[int]]] = {}
        self.totals: dict[str, str] = {}
        self._plans: dict[Event, tuple[list[list[int]], int, int, int]] = {}
        self._this_game: set[tuple[str, int, int]] = set()

    def hear(self, event: Event | str, values: tuple[Any, ...], audience: int) -> None:
        if isinstance(event, str) or not event.name:
            return
        if len(values) != len(event.holes):
            raise wrong_values(event, values)
        counts, card_at, player_at, total_at = self._plans.get(event) or self._plan(event)
        card = getattr(values[card_at], "card", values[card_at]) if card_at >= 0 else None
        row = card.index if isinstance(card, Card) else self.cards
        counts[row][TIMES] += 1
        if total_at >= 0:
            counts[row][TOTAL] += int(values[total_at])
        self._this_game.add(
            (event.name, row, (values[player_at] if player_at >= 0 else self.game.player).seat)
        )

    def end_game(self, winner: int) -> None:
        for name, row, seat in self._this_game:
            counts = self.counts[name][row]
            counts[HANDS] += 1
            counts[HANDS_WON] += seat == winner
        self._this_game.clear()

    def _plan(self, event: Event) -> tuple[list[list[int]], int, int, int]:
        counts = self.counts.setdefault(event.name, [[0] * 4 for _ in range(self.cards + 1)])
        if event.total:
            self.totals[event.name] = event.total
        self._plans[event] = (
            counts,
            event.place_of("card"),
            event.place_of("player"),
            event.place_of(event.total),
        )
        return self._plans[event]


def wrong_values(event: Event, values: tuple[Any, ...]) -> ValueError:
    return ValueError(f"{event.text!r} has {len(event.holes)} holes, but {len(values)} values were announced")
