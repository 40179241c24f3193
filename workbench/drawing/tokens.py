"""Units and effects on a map, and the marks of each kind of range. Each is drawn on one square."""

from collections.abc import Iterable
from functools import lru_cache

from workbench.drawing import faces, icons, svg, terrain
from workbench.drawing.svg import GOLD, INK, PAPER, element, moved, rect, text
from workbench.drawing.terrain import CELL
from workbench.kit.grids import Square
from workbench.kit.shapes import Counter, RangeKind, Token

# Each kind has its own sign and its own part of the square, so that all can show at once and without colour.
_MARKS: dict[RangeKind, tuple[str, str]] = {
    "move": ("m36 50a14 14 0 1 0 28 0a14 14 0 1 0-28 0z", "#ffffff"),
    "attack": (
        "m5 5h28v10h-18v18h-10zm90 0v28h-10v-18h-18v-10zm0 90h-28v-10h18v-18h10zm-90 0v-28h10v18h18v10z",
        "#ff4d42",
    ),
    "ability": ("m50 2l14 15l-14 15l-14-15z", "#c58bff"),
    "cast": ("m50 28l6 16l16 6l-16 6l-6 16l-6-16l-16-6l16-6z", GOLD),
}
_SWORD = element(
    "circle", r=17, fill="#3d4f68", stroke=INK, stroke_width=2
)  # a face's blades would hide too much
_STAT_COLOURS = {"": "#ffffff", "good": "#b8ffcf", "bad": "#ffe66b"}


def marks(kind: RangeKind, squares: Iterable[Square]) -> str:
    sign, colour = _MARKS[kind]
    path = "".join(f"M{x * CELL} {y * CELL}{sign}" for x, y in squares)
    return element("path", d=path, fill=colour, stroke=INK, stroke_width=3, stroke_linejoin="round")


def describe(token: Token) -> str:
    counters = [f"{counter.label} {counter.count}" for counter in token.counters]
    owner = [] if token.seat is None else [f"seat {token.seat}"]
    return ", ".join([faces.describe(token.face).rstrip("."), *owner, *counters, *["done"] * token.spent])


@lru_cache(maxsize=1024)
def unit(token: Token) -> str:
    """Even seats are round and odd seats square, so that the sides differ in more than colour."""
    face, radius = token.face, 12 if (token.seat or 0) % 2 else 44
    markup = rect(2, 2, 96, 96, radius + 4, GOLD, stroke=INK, stroke_width=2) if face.gilded else ""
    markup += rect(7, 7, 86, 86, radius, svg.seat_colour(token.seat), stroke=INK, stroke_width=2.5)
    markup += rect(15, 15, 70, 70, radius - 7, PAPER, fill_opacity=0.75)
    markup += (
        moved(terrain.figures(face.picture), 14, 10, 0.72)
        if face.picture
        else text(face.title[:2], 50, 46, 32, INK)
    )
    markup += rect(7, 7, 86, 86, radius, INK, fill_opacity=0.38) if token.spent else ""
    return markup


@lru_cache(maxsize=1024)
def numbers(token: Token) -> str:
    """A unit's stats and counters, which go over any marks."""
    markup = ""
    for badge in token.face.badges:
        if badge.spot in ("bottom-left", "bottom-right"):
            x = 19 if badge.spot == "bottom-left" else 80
            value, size = svg.fit(badge.value, 34, 29, 12)
            markup += moved(_SWORD if badge.icon == "sword" else icons.icon(badge.icon), x, 81)
            markup += text(value, x, 80, size, _STAT_COLOURS[badge.tone], weight=800)
    for counter in token.counters:
        markup += moved(_counter(counter), 18 if counter.outline == "disc" else 82, 18)
    return markup


@lru_cache(maxsize=1024)
def effect(token: Token) -> str:
    """It fills its square, so that it shows round a unit."""
    picture, radius = token.face.picture, 2 if (token.seat or 0) % 2 else 20
    tint = svg.colour(picture.background if picture else "", PAPER)
    markup = rect(
        3, 3, 94, 94, radius, tint, fill_opacity=0.7, stroke=svg.seat_colour(token.seat), stroke_width=4
    )
    markup += moved(terrain.figures(picture), 20, 20, 0.6) if picture else ""
    for number, counter in enumerate(token.counters):
        markup += moved(_counter(counter), 85 - 28 * number, 15, 0.78)
    return markup


def _counter(counter: Counter) -> str:
    outline = (
        "M-16 0a16 16 0 1 0 32 0a16 16 0 1 0-32 0Z" if counter.outline == "disc" else "M0-21L21 0L0 21L-21 0Z"
    )
    count, size = svg.fit(str(counter.count), 28, 26, 10)
    shape = element("path", d=outline, fill=svg.colour(counter.colour, PAPER), stroke=INK, stroke_width=2.5)
    return shape + text(count, 0, 0, size, INK, weight=800)
