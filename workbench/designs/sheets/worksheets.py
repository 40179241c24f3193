"""Telling the worksheets that hold cards from those that are worked out from them."""

import re
from collections.abc import Sequence

from workbench.designs.sheets.tables import Table

_WORKINGS = re.compile(r"pivot|calc|summary|analysis|statistic|simulat|lookup|\blog\b|results", re.IGNORECASE)
_PIVOTED = re.compile(r"(sum|counta?|average|max|min) of .+|(row|column) labels|grand total", re.IGNORECASE)
_MOST_ROWS_A_NAME = 3


def likely_cards(tables: Sequence[Table]) -> list[Table]:
    """Each test leaves some out, unless it would leave out all."""
    kept = list(tables)
    for is_workings in (_is_marked, _repeats_itself):
        kept = [table for table in kept if not is_workings(table)] or kept
    return [table for table in kept if not any(_copies(table, other) for other in kept)]


def _names(table: Table) -> list[str]:
    return [line.at(table.mapping["name"]) for line in table.lines] if "name" in table.mapping else []


def _is_marked(table: Table) -> bool:
    headings = table.labels.values()
    return (
        table.grid.is_derived
        or bool(_WORKINGS.search(table.grid.name))
        or any(map(_PIVOTED.fullmatch, headings))
    )


def _repeats_itself(table: Table) -> bool:
    """As a row for each card and each level, say, does. A list of copies repeats whole rows instead."""
    names = set(_names(table))
    return bool(names) and len({tuple(line.cells) for line in table.lines}) > _MOST_ROWS_A_NAME * len(names)


def _copies(table: Table, other: Table) -> bool:
    """Whether it names only the other's cards, and has fewer of the usual columns."""
    names = set(_names(table))
    return bool(names) and len(table.mapping) < len(other.mapping) and names <= set(_names(other))
