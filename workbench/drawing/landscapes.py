"""A map with its layers. What a selection shows is drawn hidden, and the stepper brings it out."""

import math
from functools import partial
from typing import NamedTuple, get_args

from workbench.drawing import faces, svg, terrain, tokens
from workbench.drawing.svg import CHALK, CHALK_FAINT, GOLD, TABLE_RAISED, element, moved, rect, text
from workbench.drawing.terrain import CELL
from workbench.engine.frames import Scene
from workbench.kit.grids import Area, Square
from workbench.kit.layout import key_of
from workbench.kit.shapes import Landscape, RangeKind, Reach, Token

_LARGEST_CELL = 54
_TALLEST = 500
_BESIDE = 190
"""The width of the box that shows the selection, where it stands beside the map."""
_BELOW = 112
_GAP = 10

Box = tuple[float, float, float, float]


class Painted(NamedTuple):
    width: float
    height: float
    markup: str
    areas: dict[str, Box]


def landscape(shape: Landscape, width: float, narrow: bool, scene: Scene | None) -> Painted:
    area = Area(len(shape.ground.rows[0]), len(shape.ground.rows))
    beside = _BESIDE + _GAP if shape.reaches and not narrow else 0
    cell = max(min(_LARGEST_CELL, (width - beside) / area.width, max(_TALLEST / area.height, 36)), 1)
    across, down = cell * area.width, cell * area.height
    boxes = [(x * cell, y * cell, cell, cell) for y in range(area.height) for x in range(area.width)]
    areas = {key_of(area.square(place)): box for place, box in enumerate(boxes)}
    areas |= {token.key: boxes[token.place] for token in (*shape.effects, *shape.units) if token.key}

    animated = partial(_animated, scene, areas)
    pictures = "".join(_at(area, token.place, tokens.effect(token)) for token in shape.effects)
    pictures += "".join(_at(area, token.place, animated(token, tokens.unit(token))) for token in shape.units)
    pictures += "".join(_hidden(reach.key, _ranges(area, reach)) for reach in shape.reaches)
    pictures += "".join(
        _at(area, token.place, animated(token, tokens.numbers(token))) for token in shape.units
    )
    layers = terrain.ground(shape.ground) + _coordinates(area, cell) + pictures + _squares(area, shape)
    view = f"0 0 {area.width * CELL} {area.height * CELL}"
    markup = element("svg", layers, width=across, height=down, viewBox=view, class_="wb-map")
    if not shape.reaches:
        return Painted(across, down, markup, areas)
    if narrow:
        left = (width - across) / 2
        markup = moved(markup, left, 0) + moved(_inspector(shape, width, _BELOW), 0, down + _GAP)
        shifted = {key: (x + left, y, cell, cell) for key, (x, y, _, _) in areas.items()}
        return Painted(width, down + _GAP + _BELOW, markup, shifted)
    height = max(down, 420)
    return Painted(
        across + beside, height, markup + moved(_inspector(shape, _BESIDE, height), across + _GAP, 0), areas
    )


def flourish(effect: str, target: Box) -> str:
    """A burst that the stepper plays once. It is invisible in a still picture."""
    x, y, size = target[0] + target[2] / 2, target[1] + target[3] / 2, min(target[2:])
    if effect == "summon":
        rings = (element("circle", r=size * part, fill="none") for part in (0.45, 0.65))
        inside, colour = "".join(rings), "#b6ffd6"
    else:
        ways = [(math.cos(step * math.pi / 5), math.sin(step * math.pi / 5)) for step in range(10)]
        rays = "".join(
            f"M{dx * size * 0.3:.0f} {dy * size * 0.3:.0f}L{dx * size * 0.8:.0f} {dy * size * 0.8:.0f}"
            for dx, dy in ways
        )
        inside, colour = element("path", d=rays, stroke_linecap="round"), GOLD
    burst = element(
        "g", inside, class_="wb-flourish", stroke=colour, stroke_width=4, opacity=0, pointer_events="none"
    )
    return moved(burst, x, y)


def _at(area: Area, place: int, markup: str) -> str:
    x, y = area.square(place)
    return moved(markup, x * CELL, y * CELL)


def _animated(scene: Scene | None, areas: dict[str, Box], token: Token, markup: str) -> str:
    if scene is not None and token.key in scene.actors[:1]:
        if scene.effect == "summon":
            markup = element("g", markup, class_="wb-arriving")
        elif scene.effect == "move" and scene.target in areas:
            start, end = areas[scene.target], areas[token.key]
            dx, dy = ((start[axis] - end[axis]) * CELL / end[2] for axis in (0, 1))
            markup = element("g", markup, class_="wb-sliding", style=f"--from: {dx:.0f}px {dy:.0f}px")
    return markup


def _hidden(key: str, markup: str) -> str:
    return element("g", markup, data_for=key, display="none", pointer_events="none") if markup else ""


def _ranges(area: Area, reach: Reach) -> str:
    return "".join(
        element("g", tokens.marks(each.kind, map(area.square, each.places)), data_range=each.kind)
        for each in reach.ranges
        if each.places
    )


def _coordinates(area: Area, cell: float) -> str:
    """In the corners of the top and left squares, as the log and the moves name them."""
    size = min(10 * CELL / cell, 0.45 * CELL)
    columns = (
        text(str(Square(x, 0))[:-1], (x + 1) * CELL - 3, 0.6 * size, size, CHALK, "end")
        for x in range(area.width)
    )
    rows = (
        text(str(y + 1), 3, (y + 1) * CELL - 0.6 * size, size, CHALK, "start") for y in range(area.height)
    )
    outline = {"stroke": TABLE_RAISED, "stroke_width": size / 4, "paint_order": "stroke"}
    return element("g", "".join([*columns, *rows]), class_="wb-coordinates", aria_hidden="true", **outline)


def _squares(area: Area, shape: Landscape) -> str:
    """One thing to click for each square. It stands for the token on top, and also for the square."""
    names = {kind.letter: kind.name for kind in shape.ground.kinds}
    layers = [{token.place: token for token in layer} for layer in (shape.units, shape.effects)]
    groups = []
    for place, letter in enumerate("".join(shape.ground.rows)):
        square: Square = area.square(place)
        here = [layer[place] for layer in layers if place in layer]
        keys = [*(token.key for token in here if token.key), key_of(square)]
        title = ". ".join([f"{square}, {names[letter]}", *map(tokens.describe, here)])
        ring = rect(
            square.x * CELL + 3, square.y * CELL + 3, CELL - 6, CELL - 6, 10, "none", class_="wb-ring"
        )
        inside = element("title", svg.safe(title)) + ring
        groups.append(element("g", inside, data_key=keys[0], data_also=" ".join(keys[1:])))
    return element("g", "".join(groups), pointer_events="all")


def _inspector(shape: Landscape, width: float, height: float) -> str:
    """The selection's card, over a key to the marks."""
    below = height == _BELOW
    room = height - (28 if below else 60)
    hint = "Select any unit, effect or card to read it and see its ranges."
    markup = rect(0, 0, width, height, 10, TABLE_RAISED)
    markup += svg.paragraph(hint, 16, 8, width - 32, room - 8, 13, CHALK_FAINT)
    across = 4 if below else 2
    for at, kind in enumerate(get_args(RangeKind)):
        x, y = 12 + at % across * (width - 16) / across, room + 4 + 26 * (at // across)
        sample = rect(0, 0, CELL, CELL, 12, svg.TABLE_LINE) + tokens.marks(kind, [Square(0, 0)])
        markup += moved(sample, x, y, 0.2) + text(kind.capitalize(), x + 25, y + 10, 12, CHALK, "start", 500)
    counters = {token.key: token.counters for token in (*shape.effects, *shape.units)}
    for reach in shape.reaches:
        face = reach.face
        notes = [f"{each.label.capitalize()} {each.count}" for each in counters.get(reach.key, ())]
        inside = rect(0, 0, width, room, 10, TABLE_RAISED)
        if below:
            scale = (room - 4) / faces.HEIGHT
            left = 10 + faces.WIDTH * scale
            words = [" · ".join([face.title, *notes]), face.caption, face.text]
            inside += moved(faces.front(face), 4, 4, scale)
            inside += svg.paragraph(
                "\n".join(filter(None, words)), left, 4, width - left - 6, room - 4, 13, CHALK
            )
        else:
            scale = (width - 16) / faces.WIDTH
            top = 12 + faces.HEIGHT * scale
            words = [" · ".join(notes), face.text]
            inside += moved(faces.front(face), 8, 8, scale)
            inside += svg.paragraph("\n".join(filter(None, words)), 8, top, width - 16, room - top, 13, CHALK)
        markup += _hidden(reach.key, inside)
    return markup
