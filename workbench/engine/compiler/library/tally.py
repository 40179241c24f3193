"""Counts events for the statistics, as `plain.EventCounter` does."""

from typing import Any

from workbench.engine.batch import HANDS, HANDS_WON, TIMES, TOTAL
from workbench.engine.compiler.library.primitives import event_number, shared, split
from workbench.engine.worlds import Scratch
from workbench.kit import Card, Player


class Tally(Scratch):
    """A cell is one event with one card, or with none."""

    rows: int
    counts: list[int]
    """Four for each cell."""
    seats: list[int]
    """For each cell, as bits, the seats that it has happened to in this game."""
    touched: list[int]
    touches: int

    @shared()
    def count(self, event: int, row: int, seat: int, amount: int) -> None:
        cell = event * self.rows + (self.rows - 1 if row < 0 else row)
        self.counts[4 * cell + TIMES] += 1
        self.counts[4 * cell + TOTAL] += amount
        if not self.seats[cell]:
            self.touched[self.touches] = cell
            self.touches += 1
        self.seats[cell] |= 1 << seat

    def end_game(self, winner: int, seats: int) -> None:
        for at in range(self.touches):
            cell = self.touched[at]
            for seat in range(seats):
                happened = self.seats[cell] >> seat & 1
                self.counts[4 * cell + HANDS] += happened
                self.counts[4 * cell + HANDS_WON] += happened * (seat == winner)
            self.seats[cell] = 0
        self.touches = 0


def announce(game: Any, event: Any, *values: Any) -> None:
    split(event, lambda one: _hear(game, one, values))


def tell(game: Any, player: Player, event: Any, *values: Any) -> None:
    announce(game, event, *values)


def _hear(game: Any, event: Any, values: Any) -> None:
    if isinstance(event, str) or not event.name or game._listener is None:
        return
    if len(values) != len(event.holes):
        raise ValueError("an event is announced with the wrong number of values")
    card_at, player_at, total_at = (
        event.place_of("card"),
        event.place_of("player"),
        event.place_of(event.total),
    )
    card = getattr(values[card_at], "card", values[card_at]) if card_at >= 0 else None
    game._listener.count(
        event_number(event),
        card.index if isinstance(card, Card) else -1,
        (values[player_at] if player_at >= 0 else game.player).seat,
        int(values[total_at]) if total_at >= 0 else 0,
    )
