"""The phrases that every rulebook knows. Each is a pattern, and a function that builds what it means."""

from workbench.designs.rulebooks.phrases import (
    card_deeds,
    cards,
    conditions,
    control,
    counter_deeds,
    free_play,
    numbers,
    players,
    turns,
)
from workbench.designs.rulebooks.phrases.common import STOCK

__all__ = [
    "STOCK",
    "card_deeds",
    "cards",
    "conditions",
    "control",
    "counter_deeds",
    "free_play",
    "numbers",
    "players",
    "turns",
]
