"""Small drawings for the five stats and the three symbols."""

from typing import NamedTuple

from workbench.games.battle_kittens.portraits import INK, WHITE
from workbench.games.battle_kittens.rules import Stat, Symbol
from workbench.kit.layout import oval, polygon
from workbench.kit.shapes import Figure, Picture


class Emblem(NamedTuple):
    colour: str
    picture: Picture


def _emblem(deep: str, bright: str, soft: str, shape: str, lines: str) -> Emblem:
    return Emblem(deep, Picture((Figure(shape, bright, INK, 3), Figure(lines, stroke=INK, width=3)), soft))


# The soft colours are those that a face gives its first five listed badges.
STATS = {
    Stat.PEP: _emblem(  # a sun
        "#b8504a", "#f58f84", "#fde2e0", oval(50, 50, 44, 44),
        "M50 10v10M50 80v10M10 50h10M80 50h10M22 22l7 7M71 71l7 7M22 78l7-7M71 29l7-7"
        "M42 44v3M58 44v3M41 55q9 10 18 0",
    ),
    Stat.CHONK: _emblem(  # a well-fed fish
        "#a86a14", "#f6bd5b", "#fdeccb", "M10 52C18 16 58 16 72 44L90 30V74L72 60C58 88 18 88 10 52Z",
        "M26 46v2M38 36q9 16 0 32",
    ),
    Stat.ZOOMIES: _emblem(  # a bolt
        "#35804a", "#84d494", "#dcf2dc", "M66 10L34 56H52L44 90L82 42H62Z", "M16 32h20M10 46h16M16 68h18"
    ),
    Stat.MISCHIEF: _emblem(  # unravelled yarn
        "#3568ad", "#8ab8f2", "#dbeafd", oval(46, 46, 60, 60),
        "M24 26q30 6 44 40M18 40q26 6 38 34M44 17q20 8 31 32M30 71l9-20M46 76q10 14 24 8t20 2",
    ),
    Stat.WISDOMS: _emblem(  # a book
        "#7350b0", "#c3a6f0", "#ebe0fa", "M50 30Q32 18 12 24V74Q32 68 50 80Q68 68 88 74V24Q68 18 50 30Z",
        "M50 30V80M22 38q10-1 19 4M22 52q10-1 19 4M78 38q-10-1-19 4M78 52q-10-1-19 4",
    ),
}  # fmt: skip


def symbol_mark(symbol: Symbol, x: float, y: float, radius: float) -> tuple[Figure, ...]:
    """A symbol on a disc centred on (x, y)."""
    unit = radius / 10

    def shape(fill: str, *corners: tuple[float, float]) -> Figure:
        return Figure(polygon(*((x + dx * unit, y + dy * unit) for dx, dy in corners)), fill, INK, unit * 0.8)

    def loop(dx: float) -> Figure:
        return Figure(oval(x + dx * unit, y + 4.4 * unit, 4 * unit, 4 * unit), "", "#d9435f", unit * 1.4)

    marks = {
        Symbol.ROCK: (
            shape("#9aa3b2", (-7, 2), (-4, -4), (2, -6), (6, -2), (7, 3), (3, 5), (-4, 5)),
            shape("#ccd2dc", (-4, -4), (2, -6), (6, -2), (0, -1)),
        ),
        Symbol.PAPER: (
            shape("#cfe4fb", (-5, -6.5), (1.5, -6.5), (5, -3), (5, 6.5), (-5, 6.5)),
            shape(WHITE, (1.5, -6.5), (5, -3), (1.5, -3)),
        ),
        Symbol.SCISSORS: (
            shape("#ccd2dc", (-4, -7), (3, 2), (1, 3)),
            shape("#ccd2dc", (4, -7), (-3, 2), (-1, 3)),
            loop(-3.2),
            loop(3.2),
        ),
    }
    return (Figure(oval(x, y, 2 * radius, 2 * radius), WHITE), *marks[symbol])
