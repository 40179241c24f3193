"""Counts events for the statistics, as `plain.EventCounter` does."""

from typing import Any

from workbench.compiler.runtime.numbers import checked_sum
from workbench.compiler.runtime.primitives import bits_in, event_number, item, set_item, shared, split
from workbench.engine import histories
from workbench.engine.agents import Needs
from workbench.engine.checkpoints import Scratch, may_need
from workbench.engine.event_counts import HANDS, HANDS_WON, TIMES, TOTAL
from workbench.engine.probes.recorder import Recorder
from workbench.kit import Card, Player, internals
from workbench.kit.game import EVERYONE

WORD_ARITHMETIC = True
_SEATS = 4
CELL = _SEATS + 1


class EventCounter(Scratch):
    """A cell is one event with one card, or with none."""

    rows: int
    cells: list[int]
    """Each has its counts and then, as bits, the seats that it has happened to in this game."""
    touched: list[int]
    touches: int
    recorder: Recorder | None
    """Set if every event is to be noted."""

    @shared("alwaysinline")
    def count(self, event: int, row: int, seat: int, amount: int, round: int) -> None:
        if self.recorder is not None:
            _note(self.recorder, event, round, seat, row, amount)
        cells, at = self.cells, CELL * (event * self.rows + (self.rows - 1 if row < 0 else row))
        seats = item(cells, at + _SEATS)
        set_item(cells, at + TIMES, item(cells, at + TIMES) + 1)
        set_item(cells, at + TOTAL, checked_sum(item(cells, at + TOTAL), amount))
        set_item(cells, at + _SEATS, seats | 1 << (seat & 63))
        set_item(self.touched, self.touches, at)  # always, as a branch here would be a coin toss
        self.touches += seats == 0

    def end_game(self, won: int) -> None:
        cells = self.cells
        for touch in range(self.touches):
            at = item(self.touched, touch)
            seats = item(cells, at + _SEATS)
            set_item(cells, at + HANDS, item(cells, at + HANDS) + bits_in(seats))
            set_item(cells, at + HANDS_WON, item(cells, at + HANDS_WON) + bits_in(seats & won))
            set_item(cells, at + _SEATS, 0)
        self.touches = 0


@shared("noinline")
def _note(recorder: Recorder, event: int, round: int, seat: int, row: int, amount: int) -> None:
    recorder.note(event, round, seat, max(row, -1), amount)


def announce(game: Any, event: Any, *values: Any) -> None:
    split(event, lambda one: _hear(game, one, values, EVERYONE))


def tell(game: Any, player: Player, event: Any, *values: Any) -> None:
    split(event, lambda one: _hear(game, one, values, 1 << player.seat))


def _hear(game: Any, event: Any, values: Any, audience: int) -> None:
    if may_need(Needs.RECENT_LINES):
        histories.hear_event(game, event, values, audience)
    if isinstance(event, str) or not event.name or internals.listener_of(game) is None:
        return
    if len(values) != len(event.holes):
        raise ValueError("an event is announced with the wrong number of values")
    card_at, player_at, total_at = (
        event.place_of("card"),
        event.place_of("player"),
        event.place_of(event.total),
    )
    card = getattr(values[card_at], "card", values[card_at]) if card_at >= 0 else None
    row, seat = (
        card.index if isinstance(card, Card) else -1,
        (values[player_at] if player_at >= 0 else game.player).seat,
    )
    amount = int(values[total_at]) if total_at >= 0 else 0
    internals.listener_of(game).count(event_number(event), row, seat, amount, game.round)
