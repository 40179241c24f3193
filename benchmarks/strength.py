"""Bots against each other with seats rotated, and the games that `greedy` has against itself."""

from collections.abc import Iterator

import workbench as wb
from benchmarks.rows import Row

MATCHES = [
    ("auto_battler", "search:1000", "steady", 60, 400),
    ("auto_battler", "search:1000", "greedy", 60, 400),
    ("siege", "greedy", "random", 80, 100),
    ("siege", "search:1000", "greedy", 60, 100),
    ("summon", "greedy", "random", 80, 200),
    ("summon", "search:1000", "greedy", 60, 200),
]
MIRRORS = {"siege": 400, "summon": 1000}


def measure() -> Iterator[Row]:
    for name, bot, rival, target, games in MATCHES:
        results = wb.load(name).simulate(
            games, bots=[bot, rival], rotate=True, engine="compiled", progress=False
        )
        rate, low, high = 100 * results.bots.iloc[0][["win_rate", "low", "high"]]
        yield Row(
            f"{name}, `{bot}` against `{rival}`",
            f"{games} games, {low:.0f} to {high:.0f}%",
            rate,
            target,
            "%",
        )
    for name, games in MIRRORS.items():
        yield from _mirror(name, games)


def _mirror(name: str, games: int) -> Iterator[Row]:
    design = wb.load(name)
    results = design.simulate(games, bots="greedy", engine="compiled", progress=False)
    totals, what = results.to_dict(), f"{name}, `greedy` against itself"
    rate, low, high = 100 * results.seats.sort_values("win_rate").iloc[0][["win_rate", "low", "high"]]
    yield Row(f"{what}: the weaker seat", f"{games:,} games, {low:.0f} to {high:.0f}%", rate, 40, "%")
    yield Row(f"{what}: unfinished", f"{games:,} games", 100 * totals["unfinished"] / games, 2, "%", True)
    played = results.cards["played_per_game"].reindex(design.cards.index) * games
    if name == "summon":  # two classes play at a time
        third = design.change({"second_class": "Shrine Maiden"})
        more = third.simulate(games // 5, bots="greedy", engine="compiled", progress=False)
        played += more.cards["played_per_game"].reindex(played.index) * (games // 5)
    yield Row(f"{what}: plays of the rarest card", played.idxmin(), played.min(), 1, "")
