"""The art, icons and fonts in a design's folder."""

import io
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

from workbench.designs import files, images
from workbench.designs.layouts import model
from workbench.kit.errors import InputError, pick
from workbench.kit.shapes import Glyph

_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".svg")
KINDS = {"art": _PICTURES, "icons": _PICTURES, "fonts": (".ttf", ".otf")}
LARGEST_FONT = 40 << 20


def key_of(name: str) -> str:
    """A card finds the picture that has its name, whatever the case and punctuation."""
    return re.sub(r"[\W_]", "", files.folded(name))


def listed(folders: Sequence[Path], kind: str) -> dict[str, Path]:
    """By name, in lower case and without the ending."""
    paths = (path for folder in reversed(folders) for path in sorted(folder.glob(f"{kind}/[!.]*")))
    return {
        files.folded(path.stem): path
        for path in paths
        if path.suffix.lower() in KINDS[kind] and not path.is_symlink()
    }


def add(folder: Path, kind: str, name: str, data: bytes) -> None:
    """It replaces any file of its name and kind."""
    given = PurePosixPath(name.replace("\\", "/"))
    stem, suffix = re.sub(r"[^\w -]", "", given.stem).strip()[:80], given.suffix.lower()
    if suffix not in KINDS[pick("kind of file", kind, KINDS)]:
        raise InputError(
            f"{given.name[:80]} cannot go in {kind}. Use a file that ends in {', '.join(KINDS[kind])}."
        )
    if not stem or files.is_reserved(stem):
        raise InputError(f"A file cannot be called {given.name[:80]!r} here. Rename it.")
    if not (_font(data) if kind == "fonts" else images.address_of_data(data, images.ON_SCREEN)):
        raise InputError(
            f"{given.name} cannot be read. Save it again, as {'a TTF or OTF' if kind == 'fonts' else 'a PNG'}."
        )
    old = listed([folder], kind).get(files.folded(stem))
    path = old if old and old.suffix.lower() == suffix else folder / kind / f"{stem}{suffix}"
    contents: dict[Path, bytes | None] = {old: None} if old else {}
    files.write_atomically(contents | {path: data})


def to_copy(source: Path, target: Path) -> dict[Path, bytes]:
    """A layout and its files, as far as another folder lacks them."""
    paths = [source / model.FILE, *(path for kind in KINDS for path in listed([source], kind).values())]
    places = {target / path.relative_to(source): path for path in paths if path.is_file()}
    return {
        place: files.read_bytes(path, LARGEST_FONT) for place, path in places.items() if not place.exists()
    }


def _font(data: bytes) -> tuple[Any, Any, int] | None:
    """Its letters' names, their shapes, and its size."""
    from fontTools.ttLib import TTFont

    try:
        font = TTFont(io.BytesIO(data), fontNumber=0)
        return dict(font.getBestCmap()), font.getGlyphSet(), font["head"].unitsPerEm
    except Exception:  # fontTools lets many kinds out of a damaged file
        return None


def glyphs_of(path: Path, letters: Iterable[str]) -> tuple[Glyph, ...]:
    """As outlines, so that no page has to load the font, and a replay keeps it."""
    changed = path.stat().st_mtime_ns
    return tuple(filter(None, (_glyph(path, changed, letter) for letter in sorted({*letters, " "}))))


@lru_cache(maxsize=8)
def _font_at(path: Path, changed: int) -> tuple[Any, Any, int] | None:
    return _font(files.read_bytes(path, LARGEST_FONT))


@lru_cache(maxsize=8192)
def _glyph(path: Path, changed: int, letter: str) -> Glyph | None:
    from fontTools.pens.svgPathPen import SVGPathPen
    from fontTools.pens.transformPen import TransformPen

    font = _font_at(path, changed)
    if font is None or ord(letter) not in font[0]:
        return None
    names, shapes, size = font
    try:
        pen, shape = SVGPathPen(shapes, ntos=lambda number: f"{number:.0f}"), shapes[names[ord(letter)]]
        shape.draw(TransformPen(pen, (1000 / size, 0, 0, -1000 / size, 0, 0)))
        return Glyph(letter, round(shape.width * 1000 / size), pen.getCommands())
    except Exception:  # as above
        return None
