"""Making a column of whole numbers from one with symbols or words in it, when a designer asks for that."""

import csv
import io
import re
from collections.abc import Sequence

from workbench.designs.sheets import headings
from workbench.designs.sheets.tables import Table

_SYMBOL = re.compile(r"[{\[]([^{}\[\]]*)[}\]]")
_LETTERS = re.compile(r"(\d*)X*([WUBRGC]+)")


def number_in(cell: str, empty: int = 0) -> int:
    """`{2}{R}{R}` and `2RR` are 4, `3 max + 8 energy` is 11, `2.6` is 3, and `X` or `free` is 0."""
    cell = cell.strip()
    if not cell:
        return empty
    if symbols := _SYMBOL.findall(cell):
        return sum(
            int(each[:6]) if each.isdecimal() else each.upper() != "X" for each in symbols
        ) + number_in(_SYMBOL.sub(" ", cell))
    if found := _LETTERS.fullmatch(cell):
        return int(found[1][:6] or 0) + len(found[2])
    return sum(
        round(float(each.replace(",", "."))) for each in re.findall(r"\d{1,6}(?:[.,]\d{1,2}(?!\d))?", cell)
    )


def with_numbers(table: Table, fields: Sequence[str]) -> tuple[bytes, dict[str, str]]:
    """The table as CSV with a new column for each of these fields, and the heading of every field that it has."""
    labels, mapping = (
        list(table.labels.values()),
        {key: table.labels[at] for key, at in table.mapping.items()},
    )
    for key in fields:
        labels.append(headings.unused(f"{mapping[key]} as a number", labels))
        mapping[key] = labels[-1]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(labels)
    for line in table.lines:
        numbers = [number_in(line.at(table.mapping[key]), int(key == "count")) for key in fields]
        writer.writerow([*(line.at(at) for at in table.labels), *numbers])
    return text.getvalue().encode("utf-8-sig"), mapping
