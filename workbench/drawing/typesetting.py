"""A card's text in a box: wrapped, shrunk to fit, with icons, bold and italics, in either direction."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from workbench.drawing import icons, svg
from workbench.kit.shapes import Align, Glyph, Icon

FONT = "Arial, 'Liberation Sans', Helvetica, Roboto, 'DejaVu Sans', sans-serif"
LEADING = 1.2
SMALLEST = 2.4
_LONGEST_TEXT = 4000
_ICON_WIDTH = 1.2
# Arial's letters by their width in hundredths of the size. The first three fonts all have these.
_PLAIN = {22: "'ijl", 28: " !,./:;I[\\]ft|", 34: '()-`r{}"·', 39: "*", 50: "Jcksvxyz^", 56: "#$0123456789?L_abdeghnopqu",
    58: "+<=>~", 61: "FTZ", 67: "&ABEKPSVXY", 72: "CDHNRUw", 78: "GOQ", 83: "Mm", 89: "%", 94: "W", 102: "@…"}  # fmt: skip
_BOLD = {28: " ',./I\\ijl|", 34: "!()-:;[]`ft·", 39: "*r{}", 50: 'z"', 56: "#$0123456789J_aceksvxy", 58: "+<=>^~",
    61: "?FLTZbdghnopqu", 67: "EPSVXY", 72: "&ABCDHKNRU", 78: "GOQw", 83: "M", 89: "%m", 94: "W", 102: "@…"}  # fmt: skip
_WIDTHS = [
    {letter: width / 100 for width, letters in table.items() for letter in letters}
    for table in (_PLAIN, _BOLD)
]
_MARKUP = re.compile(r"<(b|i|strong|em)>(.*?)</\1>|\{([^\W_][\w /-]{0,29})\}", re.IGNORECASE | re.DOTALL)
_BREAK = re.compile(r"</?br ?/?>", re.IGNORECASE)
_SIGNS = "\u2e80-\ua4cf\uf900-\ufaff"
_WORD = re.compile(rf"\s+|[{_SIGNS}][、。，！？」）]?|[^\s{_SIGNS}]+")
"""Chinese and Japanese lines may break between any two signs."""


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Style(NamedTuple):
    bold: bool = False
    italic: bool = False
    align: Align = "centre"
    is_literal: bool = False
    """Whether tags and braces are only letters, as in a name."""
    icons: tuple[Icon, ...] = ()
    glyphs: tuple[Glyph, ...] = ()
    saves_ink: bool = False


class Block(NamedTuple):
    """Something drawn, the size of its smallest letters, and whether any of it was left out."""

    markup: str
    size: float = 99
    is_cut: bool = False


class _Run(NamedTuple):
    text: str
    bold: bool
    italic: bool
    is_icon: bool
    width: float
    """In font sizes."""


class _Line(NamedTuple):
    runs: list[_Run]
    is_right_to_left: bool


def width_of(text: str, bold: bool = False) -> float:
    """In font sizes. It errs wide for letters that the tables lack."""
    known = _WIDTHS[bold]
    return sum(known.get(letter) or _other_width(letter, bold) for letter in text)


@lru_cache(maxsize=8192)
def _other_width(letter: str, bold: bool) -> float:
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or unicodedata.category(letter) == "So":
        return 1.1
    usual = (0.8 if letter.isupper() else 0.6) * (1.08 if bold else 1)
    return _WIDTHS[bold].get(unicodedata.normalize("NFD", letter)[0], usual)


def _own_letters(text: str, style: Style) -> dict[str, Glyph]:
    """The designer's font, if it has every letter. Scripts that join or run backwards need the system's."""
    glyphs = {glyph.letter: glyph for glyph in style.glyphs}
    is_simple = bool(glyphs) and all(
        letter in glyphs and not "\u0590" <= letter < "\u1e00" for letter in text
    )
    return glyphs if is_simple else {}


def _run(text: str, bold: bool, italic: bool, style: Style) -> _Run:
    own = _own_letters(text, style)
    width = sum(own[letter].advance for letter in text) / 1000 if own else width_of(text, bold)
    return _Run(text, bold, italic, False, width)


def _runs(text: str, bold: bool, italic: bool, style: Style) -> Iterator[_Run]:
    """Words, spaces, line breaks and icons."""

    def words(part: str) -> Iterator[_Run]:
        for word in _WORD.findall(part):
            yield _run("\n" if "\n" in word else " " if word.isspace() else word, bold, italic, style)

    done = 0
    for found in () if style.is_literal else _MARKUP.finditer(text):
        tag, inside, name = found.groups()
        if name and not (len(name) <= 2 or icons.icon_meant(name) or _image_of(name, style)):
            continue
        yield from words(text[done : found.start()])
        if name:
            yield _Run(name, False, False, True, _ICON_WIDTH)
        else:
            is_bold = tag.lower() in ("b", "strong")
            yield from _runs(inside, bold or is_bold, italic or not is_bold, style)
        done = found.end()
    yield from words(text[done:])


def _image_of(name: str, style: Style) -> str:
    return next((icon.image for icon in style.icons if icon.name == name.casefold()), "")


@lru_cache(maxsize=256)
def _paragraphs(text: str, style: Style) -> list[tuple[list[list[_Run]], bool]]:
    """Each as the groups of runs that stay on one line, and whether it runs from right to left."""
    text = text[:_LONGEST_TEXT] if style.is_literal else _BREAK.sub("\n", text[:_LONGEST_TEXT])
    paragraphs: list[list[list[_Run]]] = [[]]
    for run in _runs(text.strip(), style.bold, style.italic, style):
        words = paragraphs[-1]
        if run.text == "\n":
            paragraphs.append([])
        elif not words or run.text == " " or "\u2e80" <= run.text[0] <= "\ufaff":
            words.append([run])
        else:
            words[-1].append(run)
    return [(words, _is_right_to_left(words)) for words in paragraphs if words]


def _is_right_to_left(words: list[list[_Run]]) -> bool:
    letters = (letter for word in words for run in word if not run.is_icon for letter in run.text)
    ways = (way for way in map(unicodedata.bidirectional, letters) if way in ("L", "R", "AL"))
    return next(ways, "L") != "L"


def _lines(text: str, room: float, style: Style, splits_words: bool) -> list[_Line] | None:
    """`room` is in font sizes. None if a word is wider than that, and may not be split."""
    lines = []
    for words, is_backwards in _paragraphs(text, style):
        lines.append(_Line([], is_backwards))
        left = room
        for word in words:
            is_wide = sum(run.width for run in word if run.text != " ") > room
            if is_wide and not splits_words:
                return None
            for part in _letter_by_letter(word, style) if is_wide else [word]:
                if lines[-1].runs and sum(run.width for run in part) > max(left, 0):
                    lines.append(_Line([], is_backwards))
                    left = room
                kept = part if lines[-1].runs else [run for run in part if run.text != " "]
                lines[-1].runs.extend(kept)
                left -= sum(run.width for run in kept)
    return lines


def _letter_by_letter(word: list[_Run], style: Style) -> Iterator[list[_Run]]:
    for run in word:
        yield from (
            [[run]] if run.is_icon else ([_run(each, run.bold, run.italic, style)] for each in run.text)
        )


def height_of(text: str, width: float, size: float, style: Style, splits_words: bool) -> float:
    lines = _lines(text, width / size, style, splits_words)
    return math.inf if lines is None else len(lines) * size * LEADING


def fitted(text: str, box: Box, largest: float, colour: str, style: Style, least: float = SMALLEST) -> Block:
    """In the middle of the box, top to bottom. A word is split sooner than the letters get smaller than `least`."""
    size = max(min(largest, box.height / LEADING), 0.1)
    while True:
        lines = _lines(text, box.width / size, style, size <= least)
        room = max(1, int(box.height / (size * LEADING) + 0.01))
        if lines is not None and (len(lines) <= room or size <= SMALLEST):
            break
        size = max(size * 0.93, least if size > least else SMALLEST)
    is_cut = len(lines) > room or len(text) > _LONGEST_TEXT
    if is_cut and lines:
        last = lines[:room][-1]
        lines[room - 1 :] = [last._replace(runs=[*last.runs[:-2], _run("…", False, False, style)])]
    top = box.y + (box.height - (len(lines) - 1) * size * LEADING) / 2
    drawn = (
        _drawn(line, box, top + at * size * LEADING, size, colour, style) for at, line in enumerate(lines)
    )
    return Block("".join(drawn), size, is_cut) if lines else Block("")


def _drawn(line: _Line, box: Box, y: float, size: float, colour: str, style: Style) -> str:
    runs, parts = _joined(line.runs, style), []
    spare = box.width - sum(run.width for run in runs) * size
    share = {"left": 0.0, "centre": 0.5, "right": 1.0}[style.align]
    share = 1 - share if line.is_right_to_left else share
    x = box.x + spare * share
    for run in reversed(runs) if line.is_right_to_left else runs:
        width = run.width * size
        if run.is_icon:
            parts.append(
                icons.placed(
                    run.text, _image_of(run.text, style), x + width / 2, y, size * 1.15, style.saves_ink
                )
            )
        elif own := _own_letters(run.text, style):
            parts.append(_outlines(run, own, x, y, size, colour))
        elif run.text.strip():
            parts.append(
                _letters(run, x, y, size, colour, share if len(runs) == 1 else 0.5, line.is_right_to_left)
            )
        x += width
    return "".join(parts)


def _joined(runs: Sequence[_Run], style: Style) -> list[_Run]:
    """Neighbours in one style become one run. A space at either end stays apart, as SVG would drop it."""
    joined: list[_Run] = []
    for (bold, italic, is_icon), alike in groupby(runs, lambda run: run[1:4]):
        group = list(alike)
        if is_icon or style.glyphs:
            joined += group
        else:
            parts = re.split(r"(^ +| +$)", "".join(run.text for run in group))
            joined += [_run(part, bold, italic, style) for part in parts if part]
    return joined


def _letters(
    run: _Run, x: float, y: float, size: float, colour: str, share: float, is_backwards: bool
) -> str:
    # A known width is forced, so that a wider font on the reader's machine still stays in the box.
    is_known = len(run.text) > 1 and all(letter in _WIDTHS[0] for letter in run.text)
    return svg.text(
        f"\u202b{run.text}\u202c" if is_backwards else run.text,
        x + run.width * size * share,
        y,
        size,
        colour,
        ("start", "middle", "end")[int(share * 2)],
        700 if run.bold else 400,
        font_style="italic" * run.italic,
        textLength=run.width * size if is_known else None,
        lengthAdjust="spacingAndGlyphs" * is_known,
    )


def _outlines(run: _Run, glyphs: dict[str, Glyph], x: float, y: float, size: float, colour: str) -> str:
    paths, at = [], 0.0
    for glyph in (glyphs[letter] for letter in run.text):
        paths += [svg.element("path", d=glyph.path, transform=f"translate({at:.0f})")] * bool(glyph.path)
        at += glyph.advance
    place = f"translate({x:.2f} {y + size * 0.35:.2f}) scale({size / 1000:.5f})" + " skewX(-12)" * run.italic
    return svg.element(
        "g", "".join(paths), transform=place, fill=colour, stroke=colour * run.bold, stroke_width=30
    )
