"""The plain lane: batches of games in ordinary Python."""

import time
from typing import Any

import numpy as np

from workbench.designs.faults import RuleError
from workbench.engine import referee
from workbench.engine.batch import DRAW, HANDS, HANDS_WON, TIMES, TOTAL, UNFINISHED, Batch, Contestant, Job
from workbench.kit import Card, Event, Game
from workbench.kit.dice import Dice
from workbench.kit.game import GameOver


def play_batch(job: Job, first: int, games: int) -> Batch:
    started = time.perf_counter()
    counter = EventCounter(len(job.blueprint.cards))
    listener = counter.hear if job.count_events else None
    winners, rounds, moves, payoffs = [], [], [], []
    for number in range(first, first + games):
        seed, bots = referee.game_seed(job.seed, number), job.seated(number)
        try:
            counter.game = game = referee.new_game(job.blueprint, seed, listener)
            moves.append(play_out(game, seed, bots))
            payoffs.append(
                [0.0 if game.unfinished else float(game.payoff(player)) for player in game.players]
            )
        except Exception as error:
            raise RuleError.caused_by(error).in_game(seed, tuple(bot.name for bot in bots)) from error
        winners.append(outcome(game))
        rounds.append(game.round)
        counter.end_game(winners[-1])
    return Batch(
        first,
        np.array(winners, np.int8),
        np.array(rounds, np.int32),
        np.array(moves, np.int32),
        np.array(payoffs, np.float64),
        {name: np.array(counts, np.int64) for name, counts in counter.counts.items()},
        counter.totals,
        time.perf_counter() - started,
    )


def play_out(game: Game, seed: int, bots: tuple[Contestant, ...]) -> int:
    """Play a new game to its end and return the number of moves."""
    streams = [referee.stream(seed, seat + 1) for seat in range(len(bots))]
    dice = Dice(0)
    made = round_began = current_round = 0
    try:
        game.setup()
        while True:
            if game.round != current_round:
                current_round, round_began = game.round, made
            elif made - round_began >= referee.MOVES_PER_ROUND:
                referee.give_up(game)
                return made
            seat = game.player.seat
            dice.state = referee.bot_dice(streams[seat], made)
            chosen = referee.ask(bots[seat].choose, game, referee.legal_moves(game), dice)
            made += 1
            chosen.action(*chosen.args)
    except GameOver:
        referee.settle(game)
    return made


def outcome(game: Game) -> int:
    if game.unfinished:
        return UNFINISHED
    return DRAW if game.winner is None else int(game.winner.seat)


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
