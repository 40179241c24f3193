"""Card faces and backs, as SVG."""

from functools import lru_cache

from workbench.drawing import automatic_faces, layout_faces, strips, svg, typesetting
from workbench.drawing.face_parts import HEIGHT, WIDTH, Drawing, Medium
from workbench.drawing.svg import INK, PAPER, element, rect
from workbench.kit.shapes import Face

__all__ = ["HEIGHT", "WIDTH", "back", "card_svg", "describe", "drawn", "front"]

BACK_EDGE = "#14162e"
_SCREEN = Medium()


def describe(face: Face) -> str:
    """A face in words, for screen readers and tooltips."""
    stats = [f"{badge.label.lower()} {badge.value}" for badge in face.badges]
    stats += map(strips.describe, face.strips)
    if any(face.holes):
        stats.append(f"{sum(face.holes)} of {len(face.holes)} holes punched")
    tags = [tag.text for tag in face.tags]
    return ", ".join(
        filter(None, [face.title, face.caption, *stats, *tags, face.keywords, face.text, face.flavour])
    )


def card_svg(face: Face) -> str:
    return svg.document(front(face), WIDTH, face.height, describe(face))


@lru_cache(maxsize=4096)
def front(face: Face) -> str:
    return drawn(face, _SCREEN).markup


def drawn(face: Face, medium: Medium) -> Drawing:
    drawing = layout_faces.draw(face, medium) if face.layers else automatic_faces.draw(face, medium)
    drawing.markup = element("g", drawing.markup, font_family=typesetting.FONT)
    return drawing


def back(words: str, medium: Medium = _SCREEN) -> str:
    """The usual back of a card, with whatever is printed there."""
    height, bleed, middle = medium.height, medium.bleed, medium.height / 2
    ground = rect(1.5, 1.5, WIDTH - 3, height - 3, 11, "#3b3f7a", stroke=BACK_EDGE, stroke_width=3)
    if bleed:
        ground = rect(-bleed, -bleed, WIDTH + 2 * bleed, height + 2 * bleed, 0, "#3b3f7a")
    paint = (
        {"fill": "none", "stroke": "#8c92e0"}
        if medium.saves_ink
        else {"fill": "#5a60b0", "fill_rule": "evenodd"}
    )
    diamond = element("path", "", d="M0-44L32 0L0 44L-32 0ZM0-22L16 0L0 22L-16 0Z", **paint)
    parts = [
        ground * (not medium.saves_ink),
        rect(10, 10, WIDTH - 20, height - 20, 6, "none", stroke="#8c92e0", stroke_width=2),
        svg.moved(diamond, WIDTH / 2, middle),
    ]
    if words:
        parts += [
            rect(14, middle - 20, 98, 40, 8, PAPER),
            svg.paragraph(words, 17, middle - 18, 92, 36, 20, INK),
        ]
    return "".join(parts)
