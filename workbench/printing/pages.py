"""Cards on pages to cut out, or one to a page for a print shop."""

from collections.abc import Iterator
from dataclasses import dataclass

from workbench.drawing import faces
from workbench.kit.errors import InputError
from workbench.printing.card_stock import CardStock
from workbench.printing.print_runs import PrintRun
from workbench.printing.typeset import Typesetter, box, page

ONE_A_PAGE = "card"
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4), ONE_A_PAGE: (0.0, 0.0)}
UNPRINTABLE = 6.35
"""The quarter of an inch at each edge that many printers cannot reach, in millimetres."""
_LONGEST_MARK, _SHORTEST_MARK, _CROSS, _THIN, _BACKS_OVERLAP = 5, 1.3, 1.2, 0.2, 1.3


@dataclass(frozen=True)
class Imposition:
    """Where the cards lie on a page. They are turned on their side if more fit that way."""

    paper: tuple[float, float]
    cell: tuple[float, float]
    is_turned: bool

    @classmethod
    def of(cls, stock: CardStock, paper: str) -> "Imposition":
        width, height = stock.whole
        ways = [cls(PAPERS[paper], (width, height), False), cls(PAPERS[paper], (height, width), True)]
        return max(ways, key=lambda way: way.count)

    def along(self, axis: int) -> int:
        return int((self.paper[axis] - 2 * (UNPRINTABLE + _SHORTEST_MARK)) / self.cell[axis])

    @property
    def count(self) -> int:
        return self.along(0) * self.along(1)

    def margin(self, axis: int) -> float:
        return (self.paper[axis] - self.along(axis) * self.cell[axis]) / 2

    def place(self, at: int) -> tuple[float, float]:
        down, across = divmod(at, self.along(0))
        return self.margin(0) + across * self.cell[0], self.margin(1) + down * self.cell[1]


def cards_a_page(stock: CardStock, paper: str) -> int:
    return 1 if paper == ONE_A_PAGE else Imposition.of(stock, paper).count


def pdf_of(run: PrintRun, paper: str, backs: bool) -> bytes:
    """Each page of faces is followed by its backs, mirrored for a printer that turns it on the long edge."""
    stock, setter = run.stock, Typesetter(run.font_folders)
    cards, pages = [card for card in run.cards for _ in range(card.copies)], []
    if paper == ONE_A_PAGE:
        sides = (side for card in cards for side in (card.front, card.back)[: 1 + backs])
        return setter.pdf([page(*stock.whole, [setter.placed(side, 0, 0, stock.whole)]) for side in sides])
    if not (grid := Imposition.of(stock, paper)).count:
        raise InputError("A card of that size does not fit on that paper. Print one card to a page.")
    turn, marks, (width, height) = 90 * grid.is_turned, list(_cut_marks(grid, stock)), grid.cell
    for first in range(0, len(cards), grid.count):
        fronts, overlaps, reverses = [], [], []
        for at, card in enumerate(cards[first : first + grid.count]):
            x, y = grid.place(at)
            mirrored = grid.paper[0] - x - width
            fronts.append(setter.placed(card.front, x, y, stock.whole, turn))
            reverses.append(setter.placed(card.back, mirrored, y, stock.whole, -turn))
            if not (stock.bleed or stock.saves_ink):  # no printer turns a page exactly
                more = _BACKS_OVERLAP
                overlaps.append(
                    box(mirrored - more, y - more, width + 2 * more, height + 2 * more, faces.BACK_EDGE)
                )
        pages += [page(*grid.paper, [*fronts, *marks]), *[page(*grid.paper, [*overlaps, *reverses])] * backs]
    return setter.pdf(pages)


def _cut_marks(grid: Imposition, stock: CardStock) -> Iterator[str]:
    """Lines in the margins, as long as the printable area allows, and a cross at each corner of a card."""
    cuts = [
        sorted(
            {
                round(grid.margin(axis) + at * grid.cell[axis] + edge, 3)
                for at in range(grid.along(axis))
                for edge in (stock.bleed, grid.cell[axis] - stock.bleed)
            }
        )
        for axis in (0, 1)
    ]
    colour = "#000000" if stock.saves_ink else "#b0b0b0"
    for x in cuts[0]:
        for y in cuts[1]:
            yield box(x - _CROSS, y - _THIN / 2, 2 * _CROSS, _THIN, colour)
            yield box(x - _THIN / 2, y - _CROSS, _THIN, 2 * _CROSS, colour)
    for axis, other in ((0, 1), (1, 0)):
        margin = grid.margin(other)
        length = min(_LONGEST_MARK, margin - UNPRINTABLE)
        for cut in cuts[axis]:
            for start in (margin - length, grid.paper[other] - margin):
                sides = (
                    (cut - _THIN / 2, start, _THIN, length)
                    if axis == 0
                    else (start, cut - _THIN / 2, length, _THIN)
                )
                yield box(*sides, "#000000")
