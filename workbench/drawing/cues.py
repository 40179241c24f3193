"""Marks over a board that show what has just happened."""

import math

from workbench.drawing import landscapes, svg
from workbench.drawing.drawn import Area
from workbench.drawing.svg import CHALK, GOLD, TABLE, element, rect, text
from workbench.engine.frames import Scene

_EFFECT_COLOURS = {"harm": "#ff6b5e", "help": "#58d68d"}


def cues(scene: Scene, areas: dict[str, Area]) -> str:
    """Light up what the event is about, with an arrow and an amount if it has an effect on a target."""
    tint = _EFFECT_COLOURS.get(scene.effect, GOLD)
    actors = [areas[key] for key in scene.actors if key in areas]
    target = areas.get(scene.target)
    markup = "".join(
        rect(
            x - 3,
            y - 3,
            width + 6,
            height + 6,
            10,
            "none",
            stroke=tint if area is target else CHALK,
            stroke_width=3,
        )
        for area in [*actors, *([target] if target else [])]
        for x, y, width, height in [area]
    )
    animated = (
        landscapes.flourish(scene.effect, target) if target and scene.effect in ("summon", "spell") else ""
    )
    if target and scene.effect in _EFFECT_COLOURS:
        if actors and actors[0] != target:
            markup += _arrow(actors[0], target, tint)
        if scene.amount:
            x, y = target[0] + target[2] - 10, target[1] + 8
            if target[3] == target[2] < 60:  # on a map's square it would hide the token
                x, y = x + 12, max(y - 14, 18)
            amount, size = svg.fit(("−" if scene.effect == "harm" else "+") + scene.amount, 30, 19, 9)
            markup += element("circle", cx=x, cy=y, r=18, fill=tint, stroke=TABLE, stroke_width=3)
            markup += text(amount, x, y, size, svg.INK, weight=800)
    return element("g", markup, class_="wb-cues", pointer_events="none") + animated


def _arrow(source: Area, target: Area, tint: str) -> str:
    (x0, y0), (x1, y1) = ((x + width / 2, y + height / 2) for x, y, width, height in (source, target))
    length, angle = math.hypot(x1 - x0, y1 - y0), math.atan2(y1 - y0, x1 - x0)

    def to_edge(area: Area) -> float:
        return min(area[2] / max(abs(math.cos(angle)), 1e-9), area[3] / max(abs(math.sin(angle)), 1e-9)) / 2

    tail, tip = to_edge(source) - 10, length - to_edge(target) + 10
    outline = f"M{tail:.0f} -4H{tip - 18:.0f}V-12L{tip:.0f} 0L{tip - 18:.0f} 12V4H{tail:.0f}Z"
    turned = f"translate({x0:.0f} {y0:.0f}) rotate({math.degrees(angle):.1f})"
    return element("path", d=outline, fill=tint, stroke=TABLE, stroke_width=2, transform=turned)
