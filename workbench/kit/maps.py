"""Maps: each is a PNG file with a pixel for a tile, and a row of the design."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from workbench.kit.declarations import Accessory, column
from workbench.kit.shapes import Shape


class Paint(NamedTuple):
    """How a kind of tile is written: as one letter in text, and as a #rrggbb colour in a PNG."""

    letter: str
    colour: str


class Map(Accessory):
    """Subclass it with `tiles: Sequence[YourEnum]` and a `palette`, and declare `maps: Sheet[YourMap]`."""

    tiles: Sequence[Any] = column("A letter for each tile, and a line for each row.")
    """Row by row, from the top left."""
    width: int
    height: int
    derived = ("index", "width", "height")

    palette: ClassVar[Mapping[Any, Paint]] = {}
    """The first entry is what a new map is filled with, and what a clear pixel means."""
    largest: ClassVar[int] = 32
    """The most tiles across or down."""

    def problems(self) -> Iterable[str]:
        """Yield what makes it unplayable, such as a missing starting place, each with its cure."""
        return ()

    def preview(self) -> Shape | None:
        """How it looks in play, for the painter."""
        return None
