"""A map's ground, with its edges worked out from the neighbouring squares."""

from functools import lru_cache

from workbench.drawing import svg
from workbench.drawing.svg import element, rect
from workbench.kit.shapes import Ground, Picture, Terrain

CELL = 100
"""The side of a square, before the map is scaled."""
_BORDER = 9
_CORNER = 30

Cell = tuple[int, int]


@lru_cache(maxsize=64)
def ground(layer: Ground) -> str:
    kinds = {kind.letter: kind for kind in layer.kinds}
    cells = {(x, y): kinds[letter] for y, row in enumerate(layer.rows) for x, letter in enumerate(row)}
    width, height = len(layer.rows[0]), len(layer.rows)
    markup = rect(0, 0, width * CELL, height * CELL, 0, svg.colour(layer.kinds[0].colour, svg.TABLE_RAISED))
    for (x, y), kind in cells.items():
        if kind.colour and not kind.edge and kind is not layer.kinds[0]:
            markup += rect(x * CELL, y * CELL, CELL, CELL, 0, svg.colour(kind.colour))
    for colour, edge in {kind.colour: kind.edge for kind in layer.kinds if kind.edge}.items():
        # A body runs on past the map's rim, so that a river has no shore there.
        body = {
            (x, y)
            for x in range(-1, width + 1)
            for y in range(-1, height + 1)
            for kind in [cells[min(max(x, 0), width - 1), min(max(y, 0), height - 1)]]
            if kind.edge and kind.colour == colour
        }
        markup += element("path", d=outline(body, 0), fill=svg.colour(edge))
        markup += element("path", d=outline(body, _BORDER), fill=svg.colour(colour))
    lines = [f"M{x * CELL} 0v{height * CELL}" for x in range(1, width)]
    lines += [f"M0 {y * CELL}h{width * CELL}" for y in range(1, height)]
    markup += element("path", d="".join(lines), stroke=svg.INK, stroke_opacity=0.13, stroke_width=2)
    for (x, y), kind in cells.items():
        if kind.picture is not None:
            turn = " rotate(90 50 50)" * (kind.spans and runs_down((x, y), cells))
            markup += element("g", figures(kind.picture), transform=f"translate({x * CELL} {y * CELL}){turn}")
    return markup


def figures(picture: Picture) -> str:
    """A picture without its background."""
    paths = (
        element(
            "path",
            d=each.path,
            fill=svg.colour(each.fill),
            stroke=svg.colour(each.stroke),
            stroke_width=each.width,
        )
        for each in picture.figures
    )
    inside = svg.image(picture.image, 10, 10, 80, 80) + "".join(paths)
    return element("g", inside, stroke_linejoin="round", stroke_linecap="round")


def outline(body: set[Cell], inset: int) -> str:
    """Path data for some squares as one shape, `inset` from its border, with its outer corners rounded."""
    side, radius = CELL - 2 * inset, _CORNER - inset
    straight, arc = side - 2 * radius, f"a{radius} {radius} 0 0 1"
    rounded = (
        f"h{straight}{arc} {radius} {radius}v{straight}{arc} {-radius} {radius}"
        f"h{-straight}{arc} {-radius} {-radius}v{-straight}{arc} {radius} {-radius}z"
    )
    parts = []
    for x, y in sorted(body):
        left, top, middle = x * CELL, y * CELL, CELL // 2
        parts.append(f"M{left + inset + radius} {top + inset}{rounded}")
        if (x + 1, y) in body:
            parts.append(f"M{left + middle} {top + inset}h{CELL}v{side}h{-CELL}z")
        if (x, y + 1) in body:
            parts.append(f"M{left + inset} {top + middle}h{side}v{CELL}h{-side}z")
        if {(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= body:
            parts.append(f"M{left + middle} {top + middle}h{CELL}v{CELL}h{-CELL}z")
    return "".join(parts)


def runs_down(cell: Cell, cells: dict[Cell, Terrain]) -> bool:
    """Whether a span, taken with any beside it, has more of its body to the left and right than above and below."""

    def meets_body(across: int, down: int) -> bool:
        x, y = cell
        while (kind := cells.get((x, y))) is not None and kind.spans:
            x, y = x + across, y + down
        return kind is None or kind.colour == cells[cell].colour

    return meets_body(-1, 0) + meets_body(1, 0) > meets_body(0, -1) + meets_body(0, 1)
