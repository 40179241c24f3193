"""A sheet read with no game. Whatever is not plainly a number stays text."""

import re
from collections import Counter
from dataclasses import dataclass

from workbench.designs.sheets.books import Book, tables_in
from workbench.designs.sheets.grids import quoted, rows_named, some
from workbench.designs.sheets.headings import USUAL, Corrections, unused
from workbench.designs.sheets.numbers import number_of
from workbench.designs.sheets.tables import Table
from workbench.kit.errors import InputError

Cell = str | int | float | None

_NUMERIC = ("count", "cost", "attack", "health")
_MOST_OF_A_KIND = 3
_MIXED = re.compile(r"Column (.*?) is not a number in ")
_CODE = re.compile(r"0\d|\+|\d+[eE]\d")
"""Such as 007, +1 or 1E5, which would lose something as numbers."""


@dataclass(frozen=True)
class BareSheet:
    book: Book
    worksheet: str | None
    corrections: Corrections
    tables: list[Table]
    columns: list[str]
    """The standard columns that the sheet has, then its other columns."""
    cards: list[dict[str, Cell]]
    warnings: list[str]

    @property
    def mapping(self) -> dict[str, str]:
        """The heading of each usual column, in the first worksheet that has it."""
        found = {
            key: table.labels[at] for table in reversed(self.tables) for key, at in table.mapping.items()
        }
        return {key: found[key] for key in USUAL if key in found}

    @property
    def summary(self) -> str:
        text = f"{len(self.cards):,} card{'s' * (len(self.cards) != 1)}"
        counts = [card.get("count") for card in self.cards]
        if all(isinstance(count, int) for count in counts):
            copies = sum(count for count in counts if isinstance(count, int))
            text += f", {copies:,} {'copy' if copies == 1 else 'copies'}"
        return text


def read_bare(book: Book, worksheet: str | None = None, corrections: Corrections | None = None) -> BareSheet:
    tables = tables_in(book, None, worksheet, corrections)
    keys = dict.fromkeys(key for table in tables for key in table.keys)
    columns = [key for key in USUAL if key in keys] + [key for key in keys if key not in USUAL]
    source = [unused("worksheet", columns)] * (len(tables) > 1)
    cards: list[dict[str, Cell]] = []
    warnings = []
    for table in tables:
        notes: list[str] = []
        values = {key: _column(table, key, notes) for key in table.keys}
        if len(mixed := [found for note in notes if (found := _MIXED.match(note))]) > _MOST_OF_A_KIND:
            notes = [note for note in notes if not _MIXED.match(note)]
            notes.append(
                f"Columns {some([found[1] for found in mixed])} hold both numbers and text, which is kept as text."
            )
        cards += [
            {key: values[key][at] if key in values else None for key in columns}
            | dict.fromkeys(source, table.grid.name)
            for at in range(len(table.lines))
        ]
        names = Counter(values.get("name", []))
        if twice := [quoted(str(name)) for name, times in names.items() if name and times > 1]:
            notes.append(f"Some names are in more than one row: {some(twice)}.")
        if "name" not in values:
            notes.append("No column looks like the cards' names. Choose one in the mapping.")
        warnings += [*table.warnings, *(f"{table.place}: {note}" for note in notes)]
    if not cards:
        raise InputError(" ".join([f"{book.place} holds no cards.", *warnings]))
    return BareSheet(book, worksheet, corrections or {}, tables, columns + source, cards, warnings)


def _column(table: Table, key: str, notes: list[str]) -> list[Cell]:
    cells = [line.at(table.keys[key]) for line in table.lines]
    if key in ("name", "text"):
        return [*cells]
    numbers: dict[str, int | float | None] = {"": None}
    hidden = []
    for cell in dict.fromkeys(filter(None, cells)):
        try:
            number = number_of(table.plainly(cell))
        except InputError as error:
            number = None
            hidden.append(str(error))
        if number is not None and (key in _NUMERIC or not _CODE.match(cell)):
            numbers[cell] = number
        elif number is not None:
            return [*cells]
    if (
        key not in _NUMERIC
        and not hidden
        and 2 * sum(cell in numbers for cell in cells if cell) <= sum(map(bool, cells))
    ):
        return [*cells]
    label = table.labels[table.keys[key]]
    if odd := [line for line, cell in zip(table.lines, cells, strict=True) if cell not in numbers]:
        texts = some([*map(quoted, dict.fromkeys(cell for cell in cells if cell not in numbers))])
        where = rows_named([line.number for line in odd])
        notes.append(
            " ".join(
                [f"Column {label} is not a number in {where}, and is kept as text: {texts}.", *hidden[:1]]
            )
        )
    if key == "count" and (
        blank := [line.number for line, cell in zip(table.lines, cells, strict=True) if not cell]
    ):
        notes.append(f"Column {label} is empty in {rows_named(blank)}, which may mean no copies or one.")
    if key not in _NUMERIC and odd:
        return [*cells]
    return [numbers.get(cell, cell) for cell in cells]
