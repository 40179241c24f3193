"""Boards and card faces as plain data. A saved replay stores these, so it shows without any rule code."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

__all__ = [
    "Badge",
    "Counter",
    "Face",
    "Figure",
    "Grid",
    "Ground",
    "Heap",
    "Landscape",
    "Meter",
    "Notice",
    "Panel",
    "Picture",
    "Pip",
    "Range",
    "Reach",
    "Row",
    "Shape",
    "Spread",
    "Stack",
    "Strip",
    "Tag",
    "Terrain",
    "Tile",
    "Token",
]

Tone = Literal["", "good", "bad"]
Size = Literal["usual", "large", "huge"]
Align = Literal["left", "centre", "right"]
RangeKind = Literal["move", "attack", "ability", "cast"]
Spot = Literal["top-left", "top-right", "bottom-left", "bottom-right", "list"]

_LARGEST_MAP = 100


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
    image: str = ""
    """A PNG or JPEG as a data address. It fills the picture, under any figures."""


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


class Icon(Part, frozen=True):
    """A picture that stands for `{name}` in a text."""

    name: str
    image: str


class Glyph(Part, frozen=True):
    """A letter of a designer's own font, as an outline. A font's size is 1000."""

    letter: str
    advance: float
    path: str


class Layer(Part, frozen=True):
    """One element of a layout, filled in for one card. A card is 126 wide."""

    kind: Literal["text", "number", "art", "icon", "frame"]
    x: float
    y: float
    width: float
    height: float
    text: str = ""
    size: float = 8
    colour: str = ""
    fill: str = ""
    outline: str = ""
    radius: float = 0
    align: Align = "centre"
    bold: bool = False
    italic: bool = False
    icon: str = ""
    picture: Picture | None = None
    glyphs: tuple[Glyph, ...] = ()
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
    keywords: str = ""
    """One bold line above the text."""
    flavour: str = ""
    icons: tuple[Icon, ...] = ()
    layers: tuple[Layer, ...] = ()
    """From a layout. They are drawn in place of all the rest but the tags, on a card of this `height`."""
    height: float = 176


class Tile(Part, frozen=True):
    """A place the size of a card: a face, a back, or empty but for its `text`."""

    face: Face | None = None
    face_down: bool = False
    text: str = ""
    key: str = ""
    seat: int | None = None
    die: int = 0
    """What a die shows, in place of a card."""


class Spread(Part, frozen=True):
    """Cards laid side by side."""

    label: str
    tiles: tuple[Tile, ...]
    size: Size = "usual"
    """Larger cards, for faces with much to read."""
    counted: bool = True
    """Whether the label says how many tiles there are."""


class Heap(Part, frozen=True):
    """Cards on top of one another."""

    label: str
    size: int
    top: Tile
    names: tuple[str, ...] = ()
    """The cards in it that the viewer may see, from the top. With any, it can be opened."""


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
    wide: bool = False
    """Whether it lies flat across the board, as a bar with no tags."""


class Notice(Part, frozen=True):
    """A box as wide as the board, with a verdict, some symbols and an explanation."""

    title: str
    text: str = ""
    strips: tuple[Strip, ...] = ()
    tone: Tone = ""


class Terrain(Part, frozen=True):
    """How one kind of ground looks. `letter` stands for it in a `Ground`'s rows."""

    letter: str
    name: str
    colour: str = ""
    edge: str = ""
    """With this colour, it joins neighbours of its own `colour` into one body with a border, such as a shore."""
    picture: Picture | None = None
    spans: bool = False
    """Whether its picture, drawn from left to right, turns so as to cross that body, as a bridge does."""


class Ground(Part, frozen=True):
    """A map's lowest layer. The first of `kinds` lies under all the others."""

    rows: tuple[str, ...]
    kinds: tuple[Terrain, ...]

    def __post_init__(self) -> None:
        widths = set(map(len, self.rows))
        if len(widths) != 1 or not all(0 < side <= _LARGEST_MAP for side in (*widths, len(self.rows))):
            raise ValueError(f"a map must be a rectangle of 1 to {_LARGEST_MAP} squares each way")
        if unknown := set("".join(self.rows)) - {kind.letter for kind in self.kinds}:
            raise ValueError(f"a map has the letter {min(unknown)!r}, which none of its terrains has")


class Counter(Part, frozen=True):
    """A number beside a token. Give each kind its own outline as well as its own colour."""

    label: str
    count: int
    colour: str = ""
    outline: Literal["disc", "diamond"] = "disc"


class Token(Part, frozen=True):
    """A thing on a map. It shows its face's picture, and the badges of the face's bottom corners."""

    place: int
    """Row by row from the top left."""
    face: Face
    key: str = ""
    seat: int | None = None
    counters: tuple[Counter, ...] = ()
    spent: bool = False
    """Whether it has nothing left to do."""


class Range(Part, frozen=True):
    kind: RangeKind
    places: tuple[int, ...]


class Reach(Part, frozen=True):
    """What a map shows while the thing with this key, on the map or off it, is selected."""

    key: str
    face: Face
    ranges: tuple[Range, ...] = ()


class Landscape(Part, frozen=True):
    """A map in three layers. Clicking a square picks its `Square`, or the token on it."""

    ground: Ground
    effects: tuple[Token, ...] = ()
    units: tuple[Token, ...] = ()
    reaches: tuple[Reach, ...] = ()

    def __post_init__(self) -> None:
        for layer in (self.effects, self.units):
            places = {token.place for token in layer}
            if len(places) < len(layer):
                raise ValueError("a layer of a map has two tokens on one square")
            self._check(places)
        self._check(place for reach in self.reaches for each in reach.ranges for place in each.places)

    def _check(self, given: Iterable[int]) -> None:
        places, size = set(given), len(self.ground.rows) * len(self.ground.rows[0])
        if places and not 0 <= min(places) <= max(places) < size:
            raise ValueError(f"a token or a range lies off a map whose places are 0 to {size - 1}")


class Row(Part, frozen=True):
    """Shapes side by side, or one under another where the screen is too narrow."""

    shapes: tuple["Shape", ...]


class Stack(Part, frozen=True):
    shapes: tuple["Shape", ...]


Shape = Tile | Spread | Heap | Grid | Panel | Notice | Landscape | Row | Stack
