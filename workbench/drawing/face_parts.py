"""What automatic faces and layouts are both drawn with."""

from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.drawing import icons, svg, typesetting
from workbench.drawing.svg import INK, PAPER, TONES, element, rect
from workbench.drawing.typesetting import Block, Box, Style
from workbench.kit.shapes import Picture, Tag, Tone

WIDTH, HEIGHT = 126, 176
"""The shape of a 63 x 88 mm card. Any other is as wide."""
_NUMBER_COLOURS = {"good": "#b8ffcf", "bad": "#ffe66b"}


class Medium(NamedTuple):
    """What a face is drawn for. The defaults are a screen's."""

    height: float = HEIGHT
    least: float = 4.24
    """The size of 6 pt, which text gives up the picture to keep."""
    bleed: float = 0
    saves_ink: bool = False
    is_paper: bool = False


@dataclass
class Drawing:
    markup: str = ""
    boxes: list[Box] = field(default_factory=list)
    """Where each thing that must be read lies."""
    smallest: float = 99
    is_cut: bool = False

    def add(self, block: Block, box: Box | None = None) -> None:
        self.markup += block.markup
        self.boxes += [box] if box and block.markup else []
        self.smallest, self.is_cut = min(self.smallest, block.size), self.is_cut or block.is_cut


def picture(art: Picture, box: Box, clear: float | None = None, radius: float = 6) -> str:
    """Its figures keep to the first `clear` of the height."""
    figures = "".join(
        element(
            "path",
            d=figure.path,
            fill=svg.colour(figure.fill),
            stroke=svg.colour(figure.stroke, ""),
            stroke_width=figure.width if figure.stroke else None,
        )
        for figure in art.figures
    )
    strokes = element("g", figures, stroke_linejoin="round", stroke_linecap="round")
    canvas = element(
        "svg", strokes, x=box.x, y=box.y, width=box.width, height=clear or box.height, viewBox="0 0 100 100"
    )
    return rect(*box, radius, svg.colour(art.background, PAPER)) + svg.image(art.image, *box) + canvas


def number_on_icon(value: str, name: str, box: Box, tone: Tone, medium: Medium, largest: float = 99) -> Block:
    size, (x, y) = min(box.width, box.height), (box.x + box.width / 2, box.y + box.height / 2)
    plain = INK if medium.saves_ink else icons.ink_on(name)
    colour = (TONES[tone] if tone else INK) if plain == INK else _NUMBER_COLOURS.get(tone, plain)
    room = size * (0.62 if name == "sword" else 0.7)
    inside = Box(x - room / 2, y - size * (0.38 if name == "heart" else 0.34), room, size * 0.68)
    words = typesetting.fitted(
        value, inside, min(largest, size * 0.56), colour, Style(bold=True, is_literal=True)
    )
    return words._replace(markup=icons.placed(name, "", x, y, size, medium.saves_ink) + words.markup)


def ribbon(tag: Tag, x: float, y: float, widest: float, size: float) -> str:
    """A tag as a pill centred on (x, y)."""
    words, size = svg.fit(tag.text, widest - size, size, min(size, 8))
    width = (svg.ems(words) + 1) * size
    pill = rect(x - width / 2, y - size * 0.68, width, size * 1.36, size * 0.68, TONES[tag.tone])
    return pill + svg.text(words, x, y, size, "#ffffff")


def ribbons(tags: tuple[Tag, ...], box: Box) -> str:
    pitch = min(22, box.height / max(len(tags), 1))
    x = box.x + box.width / 2
    return "".join(
        ribbon(tag, x, box.y + pitch * (at + 0.5), box.width - 8, pitch * 0.7) for at, tag in enumerate(tags)
    )
