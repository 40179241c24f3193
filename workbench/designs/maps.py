"""Maps as text in a design, and as PNG files beside it."""

import io
import math
import re
import unicodedata
import warnings
from pathlib import Path
from typing import Any

from workbench.designs.files import is_reserved, read_bytes, shown
from workbench.kit import Map, Square
from workbench.kit.errors import InputError, listing

LARGEST_FILE = 5 << 20
_NEAR = 48
"""How far a colour may be from the palette's, as a distance in red, green and blue."""
_FILE_NAME = re.compile(r"[^\x00-\x1f<>:\"/\\|?*.][^\x00-\x1f<>:\"/\\|?*]{0,79}")

Colour = tuple[int, ...]


def checked_name(name: str) -> str:
    if not _FILE_NAME.fullmatch(name):
        raise InputError(
            f"A map is saved as a file, so it cannot be called {name[:90]!r}. "
            'Use up to 80 letters, without < > : " / \\ | ? *.'
        )
    if is_reserved(name):
        raise InputError(
            f"A map is saved as a file, and Windows allows none called {name!r}. Choose another name."
        )
    return name


def tidied(kind: type[Map], text: str) -> str:
    """A map's text without its indents, if it is a rectangle of the palette's letters."""
    lines = text.split()
    letters = {paint.letter for paint in kind.palette.values()}
    if not lines:
        raise InputError("the map is empty. Give it a line of letters for each row.")
    _check_size(kind, max(map(len, lines)), len(lines), "the map")
    for y, line in enumerate(lines):
        if len(line) != len(lines[0]):
            raise InputError(
                f"line {y + 1} has {len(line)} tiles, and line 1 has {len(lines[0])}. Make them equal."
            )
        for x, letter in enumerate(line):
            if letter not in letters:
                raise InputError(f"{Square(x, y)} is {letter!r}. Use one of {' '.join(sorted(letters))}.")
    return "\n".join(lines)


def for_rules(kind: type[Map], text: str) -> dict[str, Any]:
    tiles = {paint.letter: tile for tile, paint in kind.palette.items()}
    lines = text.split()
    return {"width": len(lines[0]), "height": len(lines), "tiles": tuple(map(tiles.get, "".join(lines)))}


def files_in(folder: Path) -> dict[str, Path]:
    """By name, in the same order and spelling everywhere: Windows sorts without case, and macOS may split accents."""
    paths = (path for path in folder.glob("[!.]*") if path.suffix.lower() == ".png")
    return dict(sorted((unicodedata.normalize("NFC", path.stem), path) for path in paths))


def read_map(kind: type[Map], path: Path) -> tuple[str, list[str]]:
    return from_png(kind, read_bytes(path, LARGEST_FILE), shown(path))


def from_png(kind: type[Map], data: bytes, place: str) -> tuple[str, list[str]]:
    """A map's text, and a warning for each colour that is slightly off."""
    width, pixels = _pixels(kind, data, place)
    palette = {_colour(paint.colour): (tile, paint) for tile, paint in kind.palette.items()}
    pixels = [pixel[:3] if pixel[3] >= 128 else next(iter(palette)) for pixel in pixels]
    letters, notes, problems = {}, [], []
    for colour in dict.fromkeys(pixels):
        nearest = min(palette, key=lambda entry: math.dist(entry, colour))
        tile, paint = palette[nearest]
        letters[colour] = paint.letter
        if colour != nearest:
            y, x = divmod(pixels.index(colour), width)
            others = pixels.count(colour) - 1
            where = f"the pixel at x={x}, y={y} ({Square(x, y)})" + f", and {others} more," * bool(others)
            found = f"{place}: {where} is #{bytes(colour).hex()}"
            entry = f"{tile.name.lower().replace('_', ' ')} ({paint.colour})"
            if math.dist(nearest, colour) <= _NEAR:
                notes.append(f"{found}, which is read as {entry}.")
            else:
                problems.append(f"{found}, which is not in the palette. Repaint it: the nearest is {entry}.")
    if problems:
        raise InputError(listing(problems, "colours that are not in the palette"))
    rows = (pixels[start : start + width] for start in range(0, len(pixels), width))
    return "\n".join("".join(letters[pixel] for pixel in row) for row in rows), notes


def to_png(kind: type[Map], text: str) -> bytes:
    from PIL import Image

    colours = {paint.letter: bytes(_colour(paint.colour)) for paint in kind.palette.values()}
    lines, file = text.split(), io.BytesIO()
    pixels = b"".join(colours[letter] for letter in "".join(lines))
    Image.frombytes("RGB", (len(lines[0]), len(lines)), pixels).save(file, "PNG")
    return file.getvalue()


def _pixels(kind: type[Map], data: bytes, place: str) -> tuple[int, list[Colour]]:
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            _check_size(kind, *image.size, place)  # before it is unpacked
            width, packed = image.width, image.convert("RGBA").tobytes()
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(
            f"{place} is far too large. A map is at most {kind.largest} pixels each way."
        ) from None
    except Exception:  # Pillow lets many kinds out of a damaged chunk
        raise InputError(f"{place} is not a whole PNG picture. Save it again as PNG.") from None
    return width, [tuple(packed[at : at + 4]) for at in range(0, len(packed), 4)]


def _check_size(kind: type[Map], width: int, height: int, place: str) -> None:
    if max(width, height) > kind.largest:
        raise InputError(
            f"{place} is {width:,} by {height:,}, and a map is at most {kind.largest} by {kind.largest}. "
            "Draw one pixel for each tile."
        )


def _colour(text: str) -> Colour:
    return tuple(bytes.fromhex(text.removeprefix("#")))
