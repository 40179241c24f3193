"""The exact chance of drawing each card of a shuffled deck."""

from collections.abc import Mapping
from math import comb

import pandas as pd

from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.legality import rows_in_use
from workbench.kit import Deck
from workbench.kit.errors import InputError

_MOST_SEEN = 12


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


def odds_of_decks_in_use(snapshot: DesignSnapshot) -> dict[str, pd.DataFrame]:
    tables = {}
    for name in rows_in_use(snapshot):
        if isinstance(snapshot.by_name[name], Deck) and (copies := snapshot.deck_list(name)):
            table = draw_odds(copies, 1, _MOST_SEEN - 1, 1).rename(columns=str)
            table.attrs["shares"] = list(table.columns)
            tables[f"{name}: the chance of each card, by cards drawn"] = table
    return tables
