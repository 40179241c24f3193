"""What the cards are printed as: their size, bleed and safe zone, and how much ink they take."""

from dataclasses import dataclass

from workbench.designs.layouts import sizes
from workbench.drawing import faces, svg
from workbench.drawing.face_parts import WIDTH, Drawing, Medium
from workbench.drawing.typesetting import Box
from workbench.kit.errors import InputError
from workbench.kit.shapes import Face

SMALLEST_POINTS = 6
_MOST_MARGIN, _USUAL_SAFE_ZONE = 10, 3
_OWN_MARGIN = 2
"""How far from the edge an automatic face keeps all that must be read."""


@dataclass(frozen=True)
class CardStock:
    """Lengths are in millimetres."""

    size: tuple[float, float] = sizes.SIZES[sizes.USUAL]
    bleed: float = 0
    safe: float = 0
    saves_ink: bool = False

    @classmethod
    def of(cls, size: str, bleed: float, safe: float | None, saves_ink: bool) -> "CardStock":
        """Cards with a bleed are for a print shop, and so get a safe zone unless told otherwise."""
        safe = _USUAL_SAFE_ZONE * (bleed > 0) if safe is None else safe
        for name, margin in (("bleed", bleed), ("safe zone", safe)):
            if not 0 <= margin <= _MOST_MARGIN:
                raise InputError(
                    f"The {name} cannot be {margin:g} mm. Give 0 to {_MOST_MARGIN}; most print shops ask for 3."
                )
        return cls(sizes.size_of(size), bleed, safe, saves_ink)

    @property
    def whole(self) -> tuple[float, float]:
        return self.size[0] + 2 * self.bleed, self.size[1] + 2 * self.bleed

    def _units(self, length: float) -> float:
        return length * WIDTH / self.size[0]

    @property
    def medium(self) -> Medium:
        least = SMALLEST_POINTS * sizes.units_in_a_point(self.size)
        return Medium(sizes.drawn_height(self.size), least, self._units(self.bleed), self.saves_ink, True)

    def drawn(self, face: Face) -> Drawing:
        """An automatic face shrinks into the safe zone."""
        medium, inset = self.medium, max(self._units(self.safe) - _OWN_MARGIN, 0) * (not face.layers)
        scale = 1 - 2 * inset / WIDTH
        bleed = (medium.bleed + inset) / scale + bool(medium.bleed + inset)  # with some to spare for rounding
        drawing = faces.drawn(
            face,
            medium._replace(
                height=(medium.height - 2 * inset) / scale, least=medium.least / scale, bleed=bleed
            ),
        )
        boxes = [
            Box(inset + x * scale, inset + y * scale, width * scale, height * scale)
            for x, y, width, height in drawing.boxes
        ]
        markup = self._page(svg.moved(drawing.markup, inset, inset, scale), svg.INK, face.title)
        return Drawing(markup, boxes, drawing.smallest * scale, drawing.is_cut)

    def back(self, back: Face | str) -> str:
        """A layout's, or the usual one with these words on it."""
        if isinstance(back, Face):
            return self.drawn(back).markup
        medium = self.medium._replace(bleed=self.medium.bleed * 1.1)
        return self._page(faces.back(back, medium), faces.BACK_EDGE, "")

    def is_too_small(self, drawing: Drawing) -> bool:
        return drawing.smallest < self.medium.least * 0.999

    def is_unsafe(self, box: Box) -> bool:
        margin, height = self._units(self.safe) - 0.3, self.medium.height
        return min(box.x, box.y, WIDTH - box.x - box.width, height - box.y - box.height) < margin

    def _page(self, markup: str, edge: str, name: str) -> str:
        """The ground is square, so that a straight cut leaves no white corner."""
        height, bleed = self.medium.height, self.medium.bleed
        width, tall = WIDTH + 2 * bleed, height + 2 * bleed
        ground = svg.rect(0, 0, width, tall, 0, "#ffffff" if self.saves_ink else edge)
        return svg.document(ground + svg.moved(markup, bleed, bleed), width, tall, name)
