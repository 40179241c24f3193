"""Boards and card faces as plain data. A saved replay stores these, so it shows without any rule code."""

from typing import Literal

from msgspec import Struct

Tone = Literal["", "good", "bad"]
Spot = Literal["top-left", "top-right", "bottom-left", "bottom-right", "list"]


class Part(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Figure(Part, frozen=True):
    """One stroke of a picture, as SVG path data on a canvas 100 wide and 100 high. Colours are #rrggbb."""

    path: str
    fill: str = ""
    stroke: str = ""
    width: float = 2.0


class Picture(Part, frozen=True):
    figures: tuple[Figure, ...] = ()
    background: str = ""


class Badge(Part, frozen=True):
    """A stat on a card. `icon` is coin, sword, heart, shield or star."""

    label: str
    value: str
    icon: str = ""
    spot: Spot = "list"
    tone: Tone = ""


class Tag(Part, frozen=True):
    """A few words across a card's picture."""

    text: str
    tone: Tone = ""


class Pip(Part, frozen=True):
    """A symbol, and how many of it. `path` is its sign, on a `Figure`'s canvas, drawn on a disc of `colour`."""

    name: str
    count: int = 1
    path: str = ""
    colour: str = ""


class Strip(Part, frozen=True):
    """A labelled line of symbols."""

    label: str
    pips: tuple[Pip, ...] = ()
    tone: Tone = ""


class Face(Part, frozen=True):
    title: str
    badges: tuple[Badge, ...] = ()
    text: str = ""
    picture: Picture | None = None
    colour: str = ""
    tags: tuple[Tag, ...] = ()
    gilded: bool = False
    caption: str = ""
    """A few words under the title, such as the card's type."""
    strips: tuple[Strip, ...] = ()
    holes: tuple[bool, ...] = ()
    """Places for a hole beside the picture, true where one is punched."""


class Tile(Part, frozen=True):
    """A place the size of a card: a face, a back, or empty but for its `text`."""

    face: Face | None = None
    face_down: bool = False
    text: str = ""
    key: str = ""
    seat: int | None = None


class Spread(Part, frozen=True):
    """Cards laid side by side."""

    label: str
    tiles: tuple[Tile, ...]
    size: Literal["usual", "large", "huge"] = "usual"
    """Larger cards, for faces with much to read."""
    counted: bool = True
    """Whether the label says how many tiles there are."""


class Heap(Part, frozen=True):
    """Cards on top of one another."""

    label: str
    size: int
    top: Tile


class Grid(Part, frozen=True):
    rows: tuple[tuple[Tile, ...], ...]
    square: bool = False


class Meter(Part, frozen=True):
    """A number, with a bar if it has a `most`. A value of None is one that the viewer may not know."""

    label: str
    value: float | str | None
    most: float = 0
    icon: str = ""
    least: float = 0
    """Below 0, the bar grows either way from a mark at 0."""


class Panel(Part, frozen=True):
    """A titled box of meters, usually a player's."""

    title: str
    meters: tuple[Meter, ...] = ()
    tags: tuple[Tag, ...] = ()
    seat: int | None = None
    active: bool = False
    key: str = ""


class Notice(Part, frozen=True):
    """A box as wide as the board, with a verdict, some symbols and an explanation."""

    title: str
    text: str = ""
    strips: tuple[Strip, ...] = ()
    tone: Tone = ""


class Row(Part, frozen=True):
    """Shapes side by side, or one under another where the screen is too narrow."""

    shapes: tuple["Shape", ...]


class Stack(Part, frozen=True):
    shapes: tuple["Shape", ...]


Shape = Tile | Spread | Heap | Grid | Panel | Notice | Row | Stack
