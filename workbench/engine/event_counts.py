"""The layout of event counts, which both lanes fill in."""

from typing import Any

from workbench.kit import Event

TIMES, TOTAL, HANDS, HANDS_WON = range(4)
"""The columns of an event's counts: how often it happened, the sum of its `total`, in how many
(game, seat) pairs it happened, and how many of those the seat won."""


def wrong_values(event: Event, values: tuple[Any, ...]) -> ValueError:
    return ValueError(f"{event.text!r} has {len(event.holes)} holes, but {len(values)} values were announced")
