"""Bots against each other, with seats rotated."""

from collections.abc import Iterator

import workbench as wb
from benchmarks.rows import Row

MATCHES = [
    ("auto_battler", "search:1000", "steady", 60),
    ("auto_battler", "search:1000", "greedy", 60),
]
GAMES = 400


def measure() -> Iterator[Row]:
    for name, bot, rival, target in MATCHES:
        results = wb.load(name).simulate(
            GAMES, bots=[bot, rival], rotate=True, engine="compiled", progress=False
        )
        rate, low, high = 100 * results.bots.iloc[0][["win_rate", "low", "high"]]
        yield Row(
            f"{name}, `{bot}` against `{rival}`",
            f"{GAMES} games, {low:.0f} to {high:.0f}%",
            rate,
            target,
            "%",
        )
