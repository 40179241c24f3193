"""The exact chance of drawing each card of a shuffled deck."""

from collections.abc import Mapping
from math import comb

import pandas as pd

from workbench.kit.errors import InputError


def draw_odds(copies: Mapping[str, int], hand: int, draws: int, at_least: int) -> pd.DataFrame:
    """A row for each card, and a column for each number of cards seen, from `hand` on."""
    size = sum(copies.values())
    if hand > size:
        raise InputError(f"The deck has {size:,} cards, too few for a hand of {hand:,}. Use a smaller hand.")
    seen = range(hand, min(hand + draws, size) + 1)

    def chance(count: int, drawn: int) -> float:
        fewer = range(min(at_least, drawn + 1))
        misses = sum(comb(count, found) * comb(size - count, drawn - found) for found in fewer)
        return 1 - misses / comb(size, drawn)

    by_count = {count: [chance(count, drawn) for drawn in seen] for count in set(copies.values())}
    rows = {name: by_count[count] for name, count in copies.items() if count}
    table = pd.DataFrame.from_dict(rows, "index", columns=list(seen))
    return table.rename_axis(index="card", columns="cards seen")
