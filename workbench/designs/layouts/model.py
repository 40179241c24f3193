"""layout.json. Places are percentages of the card, so that a layout suits any size."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from workbench.designs import files
from workbench.designs.layouts import sizes
from workbench.kit.errors import InputError
from workbench.kit.shapes import Align

FILE = "layout.json"
FORMAT = 1
MOST_ELEMENTS, MOST_FRONTS = 80, 40
_LARGEST_FILE = 2 << 20

Place = Annotated[float, Meta(ge=0, le=100)]
Colour = Annotated[str, Meta(pattern="^(#[0-9a-fA-F]{6})?$")]
Words = Annotated[str, Meta(max_length=500)]


class Element(Struct, forbid_unknown_fields=True, omit_defaults=True):
    kind: Literal["text", "number", "art", "icon", "frame"]
    x: Place
    y: Place
    width: Place
    height: Place
    column: Words = ""
    text: Words = ""
    """It goes before the column's cell."""
    size: Annotated[float, Meta(ge=6, le=144)] = 10
    """In points. Text that does not fit shrinks."""
    colour: Colour = ""
    fill: Colour = ""
    outline: Colour = ""
    radius: Annotated[float, Meta(ge=0, le=50)] = 0
    align: Align = "centre"
    bold: bool = False
    italic: bool = False
    font: Words = ""
    picture: Words = ""
    """The name of an icon, or for art a file."""
    colour_column: Words = ""
    """It gives the fill, or else the colour. A value that `colours` lacks gets one of its own."""
    colours: dict[Words, Colour] = {}
    shown_column: Words = ""
    shown_value: Words = ""
    """With none, the element shows wherever `shown_column` is neither empty nor 0."""

    def __post_init__(self) -> None:
        if self.x + self.width > 100.05 or self.y + self.height > 100.05:
            raise ValueError("an element lies off the card, as its place and size add up to over 100")


Elements = Annotated[list[Element], Meta(max_length=MOST_ELEMENTS)]


class Front(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """For the cards whose `column` has `value`. The one with no column is for all the others."""

    elements: Elements
    column: Words = ""
    value: Words = ""


class Layout(Struct, forbid_unknown_fields=True):
    """A card with no front, like an empty back, is drawn automatically."""

    format: int = FORMAT
    size: Words = sizes.USUAL
    fronts: Annotated[list[Front], Meta(max_length=MOST_FRONTS)] = []
    back: Elements = []

    def __post_init__(self) -> None:
        try:
            sizes.size_of(self.size)
        except InputError as error:
            raise ValueError(str(error)) from None


def read(folder: Path | None) -> Layout:
    """The result is shared, and must not be changed."""
    if folder is None or not (path := folder / FILE).is_file():
        return _NONE
    return _decoded(files.read_bytes(path, _LARGEST_FILE), files.shown(path))


def warnings_for(folder: Path | None) -> list[str]:
    try:
        read(folder)
    except InputError as error:
        return [f"{error} Until then, the cards are drawn automatically."]
    return []


_NONE = Layout()


@lru_cache(maxsize=16)
def _decoded(data: bytes, place: str) -> Layout:
    return files.decode_versioned(data, place, Layout, FORMAT)


def write(folder: Path, layout: Layout) -> None:
    files.write_atomically({folder / FILE: msgspec.json.format(msgspec.json.encode(layout)) + b"\n"})
