"""A part of a board that has been drawn, and where its clickable things lie."""

from dataclasses import dataclass, field

from workbench.drawing import svg
from workbench.drawing.svg import element, moved, rect

Area = tuple[float, float, float, float]


@dataclass
class Drawn:
    width: float = 0
    height: float = 0
    markup: str = ""
    areas: dict[str, Area] = field(default_factory=dict)
    """Where each keyed thing lies."""

    def put(self, part: "Drawn", x: float, y: float) -> None:
        self.markup += moved(part.markup, x, y)
        for key, (left, top, width, height) in part.areas.items():
            self.areas.setdefault(key, (left + x, top + y, width, height))
        self.width, self.height = max(self.width, x + part.width), max(self.height, y + part.height)


def keyed(markup: str, width: float, height: float, key: str, description: str) -> Drawn:
    """The ring is invisible until the stepper lights it for something that can be clicked."""
    ring = rect(0, 0, width, height, 8, "none", class_="wb-ring") if key else ""
    group = element("g", element("title", svg.safe(description)) + markup + ring, data_key=key)
    return Drawn(width, height, group, {key: (0, 0, width, height)} if key else {})
