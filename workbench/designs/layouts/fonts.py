"""The shapes of a font's letters."""

import io
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from workbench.designs import files
from workbench.kit.shapes import Glyph

LARGEST_FONT = 40 << 20


def font_of(data: bytes) -> tuple[Any, Any, int] | None:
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
    return font_of(files.read_bytes(path, LARGEST_FONT))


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
