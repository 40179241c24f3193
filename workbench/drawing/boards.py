"""Lay a scene out for a given width and draw it. The table is dark whatever the page's theme."""

import math
from dataclasses import dataclass, field

from workbench.drawing import faces, landscapes, strips, svg
from workbench.drawing.svg import (
    CHALK,
    CHALK_FAINT,
    GOLD,
    TABLE,
    TABLE_LINE,
    TABLE_RAISED,
    element,
    moved,
    rect,
    text,
)
from workbench.engine.frames import Scene
from workbench.kit.layout import words
from workbench.kit.shapes import Grid, Heap, Landscape, Meter, Notice, Panel, Row, Shape, Spread, Stack, Tile

DESKTOP = 820
_NARROW = 560
_GAP = 12
_CARD_GAP = 6
_LABEL = 18
_PANEL = 150
_SMALLEST_CARD = 40
_ASPECT = faces.HEIGHT / faces.WIDTH
_CARD_SIZES = {"usual": 1.0, "large": 1.4, "huge": 1.9}
_NOTICE_COLOURS = {"good": "#58d68d", "bad": "#ff8f85", "": CHALK_FAINT}
_STRIP = 185
_EFFECT_COLOURS = {"harm": "#ff6b5e", "help": "#58d68d"}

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


def board_svg(scene: Scene, description: str, width: int = DESKTOP) -> str:
    margin = 10 if width < _NARROW else 18
    table = Drawn()
    drawn = Layout(width < _NARROW, scene).draw(scene.board, width - 2 * margin)
    table.put(drawn, (width - drawn.width) / 2, margin)
    height = table.height + margin
    markup = rect(0, 0, width, height, 14, TABLE) + table.markup + _cues(scene, table.areas)
    return svg.document(markup, width, height, description, "group")


@dataclass
class Layout:
    narrow: bool
    scene: Scene | None = None

    @property
    def card(self) -> float:
        """The width of a card, where there is room."""
        return 56 if self.narrow else 76

    def draw(self, shape: Shape, width: float) -> Drawn:
        match shape:
            case Stack():
                return self._stack(shape.shapes, width)
            case Row():
                return self._row(shape.shapes, width)
            case Grid():
                return self._grid(shape, width)
            case Spread():
                return self._spread(shape, width)
            case Heap():
                return self._heap(shape)
            case Notice():
                return _notice(shape, width)
            case Landscape():
                return Drawn(*landscapes.landscape(shape, width, self.narrow, self.scene))
            case Panel():
                return _bar(shape, width) if shape.wide else _panel(shape, min(width, _PANEL))
        return _tile(shape, self.card, self.card * _ASPECT)

    def _stack(self, shapes: tuple[Shape, ...], width: float) -> Drawn:
        parts = [self.draw(shape, width) for shape in shapes]
        widest = max((part.width for part in parts), default=0)
        stack = Drawn()
        for part in parts:
            stack.put(part, (widest - part.width) / 2, stack.height + _GAP if stack.height else 0)
        return stack

    def _row(self, shapes: tuple[Shape, ...], width: float) -> Drawn:
        """Rigid shapes take what they need, and the others share the rest by how many cards they hold."""
        rigid = {at: self.draw(shape, width) for at, shape in enumerate(shapes) if not _stretch(shape)}
        spare = width - sum(part.width for part in rigid.values()) - _GAP * (len(shapes) - 1)
        if spare < (len(shapes) - len(rigid)) * 4.5 * self.card:
            return self._broken_row(shapes, width)
        stretch = sum(map(_stretch, shapes))
        parts = [
            rigid.get(at) or self.draw(shape, spare * _stretch(shape) / stretch)
            for at, shape in enumerate(shapes)
        ]
        tallest = max((part.height for part in parts), default=0)
        row = Drawn()
        for part in parts:
            row.put(part, row.width + _GAP if row.width else 0, (tallest - part.height) / 2)
        return row

    def _broken_row(self, shapes: tuple[Shape, ...], width: float) -> Drawn:
        """A row that does not fit flows onto more lines, with its panels and stacks laid flat."""
        flat = [part for shape in shapes for part in (shape.shapes if isinstance(shape, Stack) else [shape])]
        row, x, y = Drawn(width), 0.0, 0.0
        for shape in flat:
            part = _panel(shape, width) if isinstance(shape, Panel) else self.draw(shape, width)
            if x and x + part.width > width:
                x, y = 0, row.height + _GAP * 0.7
            row.put(part, x, y)
            x += part.width + _GAP
        return row

    def _spread(self, spread: Spread, width: float) -> Drawn:
        count, full = len(spread.tiles), self.card * _CARD_SIZES[spread.size]
        card = max(full * 0.8, min(full, (width + _CARD_GAP) / max(count, 1) - _CARD_GAP))
        if spread.size != "usual" and count * (card + _CARD_GAP) > width + _CARD_GAP + 0.01:
            # They take several lines anyway, so they need shrink only enough to fill each.
            card = min(full, (width + _CARD_GAP) / max(1, round(width / (full + _CARD_GAP))) - _CARD_GAP)
        step = card + _CARD_GAP
        if count > 1 and all(tile.face_down and not tile.text for tile in spread.tiles):
            card = full = full * (
                0.55 if self.narrow else 1
            )  # blank backs may overlap, as there is nothing to read
            step = min(card + _CARD_GAP, (width - card) / (count - 1))
        across = max(1, int((width - card) / step + 1.01))
        label = text(spread.label + f" · {count}" * spread.counted, 1, 7, 12, CHALK_FAINT, "start")
        drawn = Drawn(width, _LABEL + full * _ASPECT, label)
        for number, tile in enumerate(spread.tiles or [Tile()]):
            line, place = divmod(number, across)
            drawn.put(
                _tile(tile, card, card * _ASPECT), place * step, _LABEL + line * (card * _ASPECT + _CARD_GAP)
            )
        return drawn

    def _heap(self, heap: Heap) -> Drawn:
        card, label = self.card * 0.8, f"{heap.label} · {heap.size}"
        if self.narrow:
            drawn = Drawn(36 + svg.ems(label) * 12, 0, text(label, 34, 20, 12, CHALK_FAINT, "start"))
            drawn.put(_tile(heap.top, 28, 28 * _ASPECT), 0, 0)
            return drawn
        width = max(self.card * 1.15, svg.ems(label) * 12)
        drawn = Drawn(width, 0, text(label, width / 2, 7, 12, CHALK_FAINT))
        left = (width - card) / 2
        for depth in range(min(heap.size - 1, 2), 0, -1):
            place = (left + 2.5 * depth, _LABEL + 2 * depth, card, card * _ASPECT)
            drawn.markup += rect(*place, 5, TABLE_LINE, stroke=TABLE)
        drawn.put(_tile(heap.top, card, card * _ASPECT), left, _LABEL)
        drawn.height += 4
        return drawn

    def _grid(self, grid: Grid, width: float) -> Drawn:
        """Cells shrink to fit. Past the smallest readable size, the columns go on in another band."""
        columns = max(map(len, grid.rows), default=0)
        inner = width - 2 * _CARD_GAP
        cell = min(self.card * 1.1, (inner + _CARD_GAP) / max(columns, 1) - _CARD_GAP)
        cell = max(cell, 4 if grid.square else _SMALLEST_CARD)
        across = max(1, min(columns, int((inner + _CARD_GAP) / (cell + _CARD_GAP) + 0.01)))
        tall = cell if grid.square else cell * _ASPECT
        gap = _CARD_GAP if grid.square else 2 * _GAP
        cells, top = Drawn(), 0.0
        for first in range(0, columns, across):
            for tiles in grid.rows:
                for number, tile in enumerate(tiles[first : first + across]):
                    cells.put(_tile(tile, cell, tall), number * (cell + _CARD_GAP), top)
                top += tall + gap
            top += _GAP
        # The mat keeps its height while cells shrink, so that the board does not jump between steps.
        full = 0 if grid.square else len(grid.rows) * (self.card * 1.1 * _ASPECT + gap) - gap
        height = max(cells.height, full) + 2 * _GAP
        mat = Drawn(width, height, rect(0, 0, width, height, 12, "#223246"))
        mat.put(cells, (width - cells.width) / 2, (height - cells.height) / 2)
        return mat


def _stretch(shape: Shape) -> int:
    match shape:
        case Spread():
            return max(len(shape.tiles), 4)
        case Notice() | Landscape() | Panel(wide=True):
            return 16
        case Grid():
            return max([4, *map(len, shape.rows)])
        case Row() | Stack():
            return max(map(_stretch, shape.shapes), default=0)
    return 0


def _tile(tile: Tile, width: float, height: float) -> Drawn:
    if tile.face is None and not tile.face_down:
        outline = rect(
            1, 1, width - 2, height - 2, 7, TABLE, fill_opacity=0.3, stroke=TABLE_LINE, stroke_dasharray="4 4"
        )
        size = width * (0.4 if len(tile.text) < 4 else 0.18)
        markup = outline + svg.paragraph(tile.text, 4, 4, width - 8, height - 8, size, CHALK_FAINT)
        return _keyed(markup, width, height, tile.key, f"Place {tile.text}".strip())
    scale = min(width / faces.WIDTH, height / faces.HEIGHT)
    card = faces.back(tile.text) if tile.face is None else faces.front(tile.face)
    markup = moved(card, (width - faces.WIDTH * scale) / 2, 0, scale)
    if tile.seat is not None:
        markup = rect(-1.5, -1.5, width + 3, height + 3, 9, svg.seat_colour(tile.seat)) + markup
    description = f"Face-down card {tile.text}".strip() if tile.face is None else faces.describe(tile.face)
    return _keyed(markup, width, height, tile.key, description)


def _keyed(markup: str, width: float, height: float, key: str, description: str) -> Drawn:
    """The ring is invisible until the stepper lights it for something that can be clicked."""
    ring = rect(0, 0, width, height, 8, "none", class_="wb-ring") if key else ""
    group = element("g", element("title", svg.safe(description)) + markup + ring, data_key=key)
    return Drawn(width, height, group, {key: (0, 0, width, height)} if key else {})


def _panel(panel: Panel, width: float) -> Drawn:
    """Meters go under the title in a narrow panel, and beside it in a wide one."""
    tint, cells = svg.seat_colour(panel.seat), max(1, int(width // _PANEL))
    cell = width / cells
    title, size = svg.fit(panel.title, cell - 44, 15, 10)
    inside = moved(_turn_marker(panel, tint), 12, 21) + text(title, 28, 21, size, CHALK, "start", 700)
    x, y, height = 34 + svg.ems(title) * size, 21.0, 42.0
    for tag in panel.tags:
        pill = min((svg.ems(tag.text) + 1) * 10.5, cell - 20)
        if x + pill > cell - 4:
            x, y, height = 12, y + 20, height + 20
        inside += faces.ribbon(tag, x + pill / 2, y, pill, 10.5)
        x += pill + 4
    title_height = height
    for number, meter in enumerate(panel.meters, 1):
        line, place = divmod(number, cells)
        top = title_height - 6 + (line - 1) * 36 if line else 3
        inside += moved(_meter(meter, cell - 24, tint), place * cell + 12, top)
        height = max(height, top + (40 if meter.most else 34))
    return _framed(panel, inside, width, height)


def _framed(panel: Panel, inside: str, width: float, height: float) -> Drawn:
    tint = svg.seat_colour(panel.seat)
    frame = rect(
        0, 0, width, height, 10, TABLE_RAISED, stroke=tint if panel.active else TABLE_RAISED, stroke_width=2
    )
    meters = "".join(f", {meter.label} {words(meter.value)}" for meter in panel.meters)
    return _keyed(frame + inside, width, height, panel.key, panel.title + meters)


def _bar(panel: Panel, width: float) -> Drawn:
    """The title and the meters on one line, or the meters with their labels on top if that is too tight."""
    tint, cell = svg.seat_colour(panel.seat), (width - 8) / (len(panel.meters) + 1.3)
    title, size = svg.fit(panel.title, 1.3 * cell - 26, 15, 8)
    inside = moved(_turn_marker(panel, tint), 10, 21) + text(title, 25, 21, size, CHALK, "start", 700)
    for number, meter in enumerate(panel.meters):
        left = (1.3 + number) * cell
        inside += rect(left, 8, 1, 26, 0, TABLE_LINE)
        if cell > 110:
            inside += moved(_meter(meter, cell - 22, tint), left + 12, 4)
        else:
            label, label_size = svg.fit(meter.label, cell - 4, 10.5, 7)
            value, value_size = svg.fit(words(meter.value), cell - 4, 17, 8)
            inside += text(label, left + cell / 2, 11, label_size, CHALK_FAINT, weight=500)
            inside += text(value, left + cell / 2, 28, value_size, CHALK, weight=700)
    return _framed(panel, inside, width, 42)


def _turn_marker(panel: Panel, tint: str) -> str:
    marker = "M0-6L10 0L0 6Z" if panel.active else "M0 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0Z"
    return element("path", d=marker, fill=tint)


def _notice(notice: Notice, width: float) -> Drawn:
    tint, inner = _NOTICE_COLOURS[notice.tone], width - 28
    title, size = svg.fit(notice.title, inner, 16, 10)
    inside, y = text(title, 16, 19, size, tint if notice.tone else CHALK, "start", 700), 34.0
    across = 4 if inner >= 4 * _STRIP else 2
    for number, strip in enumerate(notice.strips):
        line, place = divmod(number, across)
        x, top = 16 + place * inner / across, 34 + 44 * line
        label, size = svg.fit(strip.label, inner / across - 8, 12, 8)
        inside += text(label, x, top + 7, size, _NOTICE_COLOURS[strip.tone], "start")
        inside += strips.pips(strip, x, top + 27, inner / across - 10, CHALK)
        y = top + 44
    for words_of_line in svg.wrap(notice.text, inner * 1.08, 400, 13, 13)[0]:
        inside += text(words_of_line, 16, y + 8, 13, CHALK, "start", 400)
        y += 18
    frame = rect(0, 0, width, y + 6, 10, TABLE_RAISED) + rect(4, 8, 4, y - 10, 2, tint)
    description = ". ".join([notice.title, *map(strips.describe, notice.strips), notice.text])
    return _keyed(frame + inside, width, y + 6, "", description)


def _meter(meter: Meter, width: float, tint: str) -> str:
    left = 22 if meter.icon else 0
    value, size = svg.fit(words(meter.value), width * 0.55, 20, 9)
    label, label_size = svg.fit(meter.label, width - left - svg.ems(value) * size - 4, 12, 9)
    markup = moved(faces.icon(meter.icon), 8, 14, 0.42) if meter.icon else ""
    markup += text(label, left, 14, label_size, CHALK_FAINT, "start", 500)
    markup += text(value, width, 13, size, CHALK, "end", 700)
    if meter.most > 0 and isinstance(meter.value, int | float):
        least = min(meter.least, 0)
        zero, end = (width * min(max((at - least) / (meter.most - least), 0), 1) for at in (0, meter.value))
        markup += rect(0, 27, width, 5, 2.5, TABLE) + rect(min(zero, end), 27, abs(end - zero), 5, 2.5, tint)
        markup += rect(zero - 1, 25, 2, 9, 1, CHALK_FAINT) if least else ""
    return markup


def _cues(scene: Scene, areas: dict[str, Area]) -> str:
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
