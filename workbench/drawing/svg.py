"""The palette, and SVG elements in which every given text stays text."""

import re
import unicodedata
from html import escape

FONT = (
    "Inter, system-ui, -apple-system, 'Segoe UI', Roboto, Arial, 'Liberation Sans', 'Noto Sans', sans-serif"
)
INK = "#23202b"
PAPER = "#fffaf0"
TABLE = "#1b2735"
TABLE_RAISED = "#283749"
TABLE_LINE = "#50637b"
CHALK = "#eef3f9"
CHALK_FAINT = "#a9b8cb"
GOLD = "#f5c242"
TONES = {"": "#46566b", "good": "#1f7a4d", "bad": "#b3261e"}
SEATS = ("#4d9fec", "#f0913a", "#45b98a", "#c980dd")

_COLOUR = re.compile(r"#[0-9a-fA-F]{6}|#[0-9a-fA-F]{3}|[a-z]+")
_LONGEST_TEXT = 4000
_BREAKING_SIZE = 6
_WORD = re.compile(r" ?(?:[\u2e80-\ua4cf\uf900-\ufaff][、。，！？」）]?|[^ \u2e80-\ua4cf\uf900-\ufaff]+)")
"""Chinese and Japanese lines may break between any two signs."""
_IMAGE = re.compile(r"data:image/(png|jpeg);base64,[\w+/=]+", re.ASCII)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def safe(words: str) -> str:
    return escape(_CONTROL.sub(" ", words))


def colour(given: str, otherwise: str = "none") -> str:
    """Only plain colours pass: a url() would make the browser fetch something."""
    return given if _COLOUR.fullmatch(given) else otherwise


def image(address: str, x: float, y: float, width: float, height: float, is_whole: bool = False) -> str:
    """It is cropped to fill the box, unless it must be whole. Only pixels that are in the address itself pass."""
    if not _IMAGE.fullmatch(address):
        return ""
    fit = "xMidYMid meet" if is_whole else "xMidYMid slice"
    box = {"x": x, "y": y, "width": width, "height": height, "preserveAspectRatio": fit}
    return element("image", "", href=address, **box)


def seat_colour(seat: int | None) -> str:
    return TABLE_LINE if seat is None else SEATS[seat % len(SEATS)]


def element(tag: str, inside: str = "", **attributes: object) -> str:
    """`inside` is markup. Underscores in attribute names become hyphens; None and "" are left out."""
    written = "".join(
        f' {name.strip("_").replace("_", "-")}="{_attribute(value)}"'
        for name, value in attributes.items()
        if value is not None and value != ""
    )
    return f"<{tag}{written}>{inside}</{tag}>" if inside else f"<{tag}{written}/>"


def _attribute(value: object) -> object:
    """3 and 3.0 are written alike. Shapes with either are equal, so they share one cached drawing."""
    if not isinstance(value, float):
        return safe(str(value))
    return int(rounded) if (rounded := round(value, 3)).is_integer() else rounded


def rect(x: float, y: float, width: float, height: float, radius: float, fill: str, **more: object) -> str:
    return element("rect", "", x=x, y=y, width=width, height=height, rx=radius, fill=fill, **more)


def moved(inside: str, x: float, y: float, scale: float = 1.0) -> str:
    return element(
        "g", inside, transform=f"translate({x:.1f} {y:.1f})" + (f" scale({scale:.3f})" * (scale != 1))
    )


def text(
    words: str,
    x: float,
    y: float,
    size: float,
    fill: str,
    anchor: str = "middle",
    weight: int = 600,
    **more: object,
) -> str:
    """Text whose middle, top to bottom, is at `y`."""
    position = {"x": x, "y": y + size * 0.35, "text_anchor": anchor}
    return element("text", safe(words), **position, font_size=size, font_weight=weight, fill=fill, **more)


def ems(words: str) -> float:
    """About how wide a text is, in font sizes. It errs wide, since the reader's font is not known."""
    return sum(
        1.0 if unicodedata.east_asian_width(letter) in "WF" or letter in "MWmw"
        else 0.34 if letter in " .,:;'!|ijlI"
        else 0.72 if letter.isupper()
        else 0.61
        for letter in words
    )  # fmt: skip


def fit(words: str, width: float, largest: float, smallest: float) -> tuple[str, float]:
    """The text and the font size at which it fits on one line, cut short if it must be."""
    words = words[:200]
    size = max(smallest, min(largest, width / max(ems(words), 0.1)))
    while len(words) > 1 and ems(words) * size > width + 0.01:
        words = words[:-2] + "…"
    return words, size


def wrap(words: str, width: float, height: float, largest: float, smallest: float) -> tuple[list[str], float]:
    """The lines and the font size at which a text fits in a box. A long word is broken only as a last resort."""
    size = largest
    while True:
        lines: list[str] = []
        for paragraph in words[:_LONGEST_TEXT].splitlines():
            lines.append("")
            for word in _WORD.findall(" ".join(paragraph.split())):
                is_too_long = size <= max(smallest, _BREAKING_SIZE) and ems(word) * size > width
                for part in word if is_too_long else [word]:
                    if lines[-1] and ems(lines[-1] + part) * size > width:
                        lines.append("")
                    lines[-1] = (lines[-1] + part).lstrip()
        room = max(1, int(height / (size * 1.2)))
        if (len(lines) <= room and all(ems(line) * size <= width for line in lines)) or size <= smallest:
            if len(lines) > room:
                lines[room - 1 :] = [lines[room - 1] + "…"]
            return [fit(line, width, size, size)[0] for line in lines], size
        size = max(smallest, size * 0.92)


def paragraph(words: str, x: float, y: float, width: float, height: float, largest: float, fill: str) -> str:
    """Text centred in a box, shrunk to fit."""
    lines, size = wrap(words, width, height, largest, min(largest, 2.4))
    top = y + (height - (len(lines) - 1) * size * 1.2) / 2
    return "".join(
        text(line, x + width / 2, top + number * size * 1.2, size, fill, weight=500)
        for number, line in enumerate(lines)
    )


def document(inside: str, width: float, height: float, description: str, role: str = "img") -> str:
    return element(
        "svg",
        inside,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:.5g} {height:.5g}",
        width=f"{width:.5g}",
        height=f"{height:.5g}",
        font_family=FONT,
        role=role,
        aria_label=description,
    )
