"""Squares on a grid."""

from typing import NamedTuple


class Square(NamedTuple):
    """Counted from the top left, from 0. It reads as a spreadsheet's cell does: `Square(2, 3)` is C4."""

    x: int
    y: int

    def __str__(self) -> str:
        first, last = divmod(self.x, 26)
        return f"{chr(64 + first) if first else ''}{chr(65 + last)}{self.y + 1}"
