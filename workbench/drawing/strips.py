"""Lines of symbols, on a card or on the table."""

from workbench.drawing import svg
from workbench.drawing.svg import INK, TONES, element, moved, text
from workbench.kit.shapes import Pip, Strip

_DISC = 20
_GAP = 6
_DIGIT = 10


def describe(strip: Strip) -> str:
    pips = " + ".join(f"{pip.count} {pip.name}" for pip in strip.pips)
    return f"{strip.label.lower()} {pips or 'nothing'}"


def on_card(strip: Strip, x: float, y: float, width: float) -> str:
    """A line 24 high, with its label written small in front."""
    label, size = svg.fit(strip.label, 30, 8, 5)
    tint = TONES[strip.tone] if strip.tone else "#5b5668"
    rule = element("path", d=f"M{x:.1f} {y:.1f}h{width:.1f}", stroke="#e4dccb")
    indent = svg.ems(label) * size + 4
    return (
        rule
        + text(label, x, y + 12, size, tint, "start", 700)
        + pips(strip, x + indent, y + 12, width - indent, INK)
    )


def pips(strip: Strip, x: float, y: float, width: float, ink: str) -> str:
    """From `x` along the line `y`, shrunk to fit. Each symbol has its count in front."""
    markup, at = "", 0.0
    for pip in strip.pips:
        at += _DIGIT * len(str(pip.count))
        markup += text(str(pip.count), at - 1, 0, 15, ink, "end", 800) + moved(
            _disc(pip), at, -_DISC / 2, _DISC / 100
        )
        at += _DISC + _GAP
    if not strip.pips:
        return text("–", x + 4, y, 13, ink, "start")
    return moved(markup, x, y, min(1.0, width / (at - _GAP)))


def _disc(pip: Pip) -> str:
    disc = element("circle", cx=50, cy=50, r=50, fill=svg.colour(pip.colour, TONES[""]))
    sign = element("path", d=pip.path, fill="#ffffff", fill_rule="evenodd")
    return element("g", element("title", svg.safe(pip.name)) + disc + sign)
