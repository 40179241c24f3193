"""A site's fonts were read as it was published, so each file holds the shapes of its letters as JSON."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import msgspec

from workbench.kit.shapes import Glyph


def glyphs_of(path: Path, letters: Iterable[str]) -> tuple[Glyph, ...]:
    known = _glyphs_in(path)
    return tuple(known[letter] for letter in sorted({*letters, " "}) if letter in known)


@cache
def _glyphs_in(path: Path) -> dict[str, Glyph]:
    return {glyph.letter: glyph for glyph in msgspec.json.decode(path.read_bytes(), type=list[Glyph])}
