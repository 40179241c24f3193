"""Cells as text, whatever file they came from, and the limits on their number."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.kit.declarations import Value
from workbench.kit.errors import InputError

LARGEST_FILE = 20 << 20
LARGEST_UNPACKED = 100 << 20
MOST_ROWS = 50_000
MOST_COLUMNS = 256
MOST_CELLS = 2_000_000


class Line(NamedTuple):
    """A row that is not blank, under the number that a spreadsheet shows beside it."""

    number: int
    cells: list[str]
    width: int = 0
    """How many cells a text file gives it, the empty ones included."""

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


@dataclass(frozen=True)
class Grid:
    lines: list[Line]
    name: str = ""
    """The worksheet's, in a file that can hold several."""
    separator: str = ""
    notes: tuple[str, ...] = ()
    hidden: bool = False
    is_plain_table: bool = False
    """Whether the format itself says that the first line is the headings, and every other a card."""
    formats: Mapping[int, str] = field(default_factory=dict)
    """How a workbook shows the numbers of each column, where that matters."""
    is_derived: bool = False
    """Whether it holds a pivot table, or mostly formulas."""


@dataclass
class Patch:
    """Changes to a grid, by row number and by column from 0."""

    cells: dict[int, dict[int, Value]] = field(default_factory=dict)
    removed: set[int] = field(default_factory=set)
    added: dict[int, list[dict[int, Value]]] = field(default_factory=dict)
    """New rows, under the number of the row that they follow."""

    def __bool__(self) -> bool:
        return bool(self.cells or self.removed or self.added)


class UnsafePatchError(Exception):
    """A patch would harm the file. The message says why, as a clause."""


def line_of(number: int, cells: Sequence[str], width: int = 0) -> Line | None:
    tidied = [cell and _tidied(cell) for cell in cells]
    while tidied and not tidied[-1]:
        tidied.pop()
    return Line(number, tidied, width) if tidied else None


def _tidied(cell: str) -> str:
    """An accent may be stored in two ways, and a name must match however it was typed."""
    bare = cell.strip().strip("\ufeff\u200b").strip()
    return unicodedata.normalize("NFC", bare.replace("\r\n", "\n").replace("\r", "\n"))


def check_size(rows: int, columns: int, place: str) -> None:
    for found, most, what in [
        (rows, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (rows * columns, MOST_CELLS, "cells"),
    ]:
        if found > most:
            raise InputError(
                f"{place} has over {most:,} {what}, the most that is read. "
                "Split it, or delete whatever lies beyond the cards."
            )


def letters(column: int) -> str:
    """A for 0, and AA for 26."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def column_of(name: str) -> int:
    column = 0
    for letter in name.upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1


def rows_named(numbers: Sequence[int]) -> str:
    """As in `rows 2-5, 9`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    listed = ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)
    return f"row{'s' * (len(numbers) > 1)} {listed}"


def some(items: Sequence[str], most: int = 8) -> str:
    more = len(items) - most
    return ", ".join(items[:most]) + f" and {more:,} more" * (more > 0)


def quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else f"{text[:39]}…")
