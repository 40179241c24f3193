"""Lay a scene out for a given width and draw it. The table is dark whatever the page's theme."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.drawing import faces, icons, landscapes, panels, svg
from workbench.drawing.cues import cues
from workbench.drawing.drawn import Drawn, keyed
from workbench.drawing.svg import CHALK, CHALK_FAINT, TABLE, TABLE_LINE, TABLE_RAISED, moved, rect, text
from workbench.engine.frames import Scene
from workbench.kit.shapes import Grid, Heap, Landscape, Notice, Panel, Row, Shape, Spread, Stack, Tile

DESKTOP = 820
_NARROW = 560
_GAP = 12
_CARD_GAP = 6
_LABEL = 18
_SMALLEST_CARD = 40
_SMALL = 0.55
"""On a phone, the size of cards that need not be read."""
_ASPECT = faces.HEIGHT / faces.WIDTH
_CARD_SIZES = {"usual": 1.0, "large": 1.4, "huge": 1.9}


def board_svg(scene: Scene, description: str, width: int = DESKTOP) -> str:
    margin = 10 if width < _NARROW else 18
    table = Drawn()
    drawn = Layout(width < _NARROW, scene).draw(scene.board, width - 2 * margin)
    table.put(drawn, (width - drawn.width) / 2, margin)
    height = table.height + margin
    markup = rect(0, 0, width, height, 14, TABLE) + table.markup + cues(scene, table.areas)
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
                return panels.notice_box(shape, width)
            case Landscape():
                return Drawn(*landscapes.landscape(shape, width, self.narrow, self.scene))
            case Panel():
                return (
                    panels.bar(shape, width)
                    if shape.wide
                    else panels.box(shape, min(width, panels.PANEL_WIDTH))
                )
        return self._tile(shape, self.card, self.card * _ASPECT)

    def _stack(self, shapes: tuple[Shape, ...], width: float) -> Drawn:
        parts = [self.draw(shape, width) for shape in shapes]
        widest = max((part.width for part in parts), default=0)
        stack = Drawn()
        for part in parts:
            stack.put(part, (widest - part.width) / 2, stack.height + _GAP if stack.height else 0)
        return stack

    def _row(self, shapes: Sequence[Shape], width: float) -> Drawn:
        """A row that does not fit flows onto more lines, with its panels and stacks laid flat."""
        if self._fits(shapes, width):
            return self._line(shapes, width)
        lines: list[list[Shape]] = []
        for shape in (
            part for each in shapes for part in (each.shapes if isinstance(each, Stack) else [each])
        ):
            joined = [*lines[-1], shape] if lines else []
            if joined and not any(isinstance(each, Panel) for each in joined) and self._fits(joined, width):
                lines[-1] = joined
            else:
                lines.append([shape])
        row = Drawn(width)
        for line in lines:
            drawn = panels.flat(line[0], width) if isinstance(line[0], Panel) else self._line(line, width)
            row.put(drawn, 0, row.height + _GAP * 0.7 if row.height else 0)
        return row

    def _fits(self, shapes: Sequence[Shape], width: float) -> bool:
        return sum(self._least_width(shape, width) + _GAP for shape in shapes) - _GAP <= width

    def _least_width(self, shape: Shape, width: float) -> float:
        """It does not depend on how many cards there are, so that a board keeps its layout through a game."""
        if not _stretch(shape):
            return self.draw(shape, width).width
        if self.narrow and not isinstance(shape, Spread):
            return width
        return self.card * (2.4 if self.narrow and _is_blank(shape) else 4.2)

    def _line(self, shapes: Sequence[Shape], width: float) -> Drawn:
        """Rigid shapes take what they need, and the others share the rest by how many cards they hold."""
        rigid = {at: self.draw(shape, width) for at, shape in enumerate(shapes) if not _stretch(shape)}
        spare = width - sum(part.width for part in rigid.values()) - _GAP * (len(shapes) - 1)
        stretch = sum(map(_stretch, shapes))
        parts = [
            rigid.get(at) or self.draw(shape, spare * _stretch(shape) / stretch)
            for at, shape in enumerate(shapes)
        ]
        tallest = max((part.height for part in parts), default=0)
        labels_align = all(isinstance(shape, Heap | Spread) for shape in shapes)
        line = Drawn()
        for part in parts:
            line.put(
                part,
                line.width + _GAP if line.width else 0,
                0 if labels_align else (tallest - part.height) / 2,
            )
        return line

    def _spread(self, spread: Spread, width: float) -> Drawn:
        count, full = len(spread.tiles), self.card * _CARD_SIZES[spread.size]
        card = max(full * 0.8, min(full, (width + _CARD_GAP) / max(count, 1) - _CARD_GAP))
        if spread.size != "usual" and count * (card + _CARD_GAP) > width + _CARD_GAP + 0.01:
            # They take several lines anyway, so they need shrink only enough to fill each.
            card = min(full, (width + _CARD_GAP) / max(1, round(width / (full + _CARD_GAP))) - _CARD_GAP)
        step = card + _CARD_GAP
        if _is_blank(spread):
            card = full = full * (_SMALL if self.narrow else 1)
            step = min(card + _CARD_GAP, (width - card) / max(count - 1, 1))
        across = max(1, int((width - card) / step + 1.01))
        label = text(spread.label + f" · {count}" * spread.counted, 1, 7, 12, CHALK_FAINT, "start")
        drawn = Drawn(width, _LABEL + full * _ASPECT, label)
        for number, tile in enumerate(spread.tiles or [Tile()]):
            line, place = divmod(number, across)
            drawn.put(
                self._tile(tile, card, card * _ASPECT),
                place * step,
                _LABEL + line * (card * _ASPECT + _CARD_GAP),
            )
        drawn.markup = svg.element("g", drawn.markup, class_="wb-spread")
        return drawn

    def _heap(self, heap: Heap) -> Drawn:
        card, label = self.card * (_SMALL if self.narrow else 0.8), f"{heap.label} · {heap.size}"
        width = max(card * 1.4, svg.ems(f"{heap.label} · {heap.size:02}") * 12 + 4)
        drawn = Drawn(width, 0, "" if heap.names else text(label, width / 2, 7, 12, CHALK_FAINT))
        left = (width - card) / 2
        for depth in range(min(heap.size - 1, 2), 0, -1):
            place = (left + 2.5 * depth, _LABEL + 2 * depth, card, card * _ASPECT)
            drawn.markup += rect(*place, 5, TABLE_LINE, stroke=TABLE)
        drawn.put(self._tile(heap.top, card, card * _ASPECT), left, _LABEL)
        drawn.height += 4
        if heap.names:
            opens = rect(0, -2, width, _LABEL, 6, TABLE_RAISED, stroke=TABLE_LINE) + text(
                label, width / 2, 7, 12, CHALK
            )
            about = {
                "role": "button",
                "tabindex": 0,
                "aria_label": f"Open {heap.label}",
                "data_label": heap.label,
            }
            opener = svg.element("g", opens, class_="wb-opener", **about)
            drawn.markup = svg.element("g", drawn.markup + opener, data_pile=json.dumps(heap.names))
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
                    cells.put(self._tile(tile, cell, tall), number * (cell + _CARD_GAP), top)
                top += tall + gap
            top += _GAP
        # The mat keeps its height while cells shrink, so that the board does not jump between steps.
        full = 0 if grid.square else len(grid.rows) * (self.card * 1.1 * _ASPECT + gap) - gap
        height = max(cells.height, full) + 2 * _GAP
        mat = Drawn(width, height, rect(0, 0, width, height, 12, "#223246"))
        mat.put(cells, (width - cells.width) / 2, (height - cells.height) / 2)
        return mat

    def _tile(self, tile: Tile, width: float, height: float) -> Drawn:
        if tile.die:
            size = min(width, height) * 0.8
            marks = svg.paragraph(tile.text, 0, size + 2, width, 14, 11, CHALK_FAINT)
            markup = moved(icons.die(tile.die, size), (width - size) / 2, 0) + marks
            return keyed(
                markup,
                width,
                min(height, size + 16),
                tile.key,
                f"A die that shows {tile.die} {tile.text}".strip(),
            )
        if tile.face is None and not tile.face_down:
            dashes = {"fill_opacity": 0.3, "stroke": TABLE_LINE, "stroke_dasharray": "4 4"}
            size = width * (0.4 if len(tile.text) < 4 else 0.18)
            markup = rect(1, 1, width - 2, height - 2, 7, TABLE, **dashes)
            markup += svg.paragraph(tile.text, 4, 4, width - 8, height - 8, size, CHALK_FAINT)
            return keyed(markup, width, height, tile.key, f"Place {tile.text}".strip())
        face = tile.face or (self.scene.back if self.scene and not tile.text else None)
        tall = face.height if face else faces.HEIGHT
        scale = min(width / faces.WIDTH, height / tall)
        card = faces.front(face) if face else faces.back(tile.text)
        if tile.face:  # the page enlarges it
            card = svg.element("g", card, class_="wb-face", data_height=f"{tall:g}")
        left = (width - faces.WIDTH * scale) / 2
        markup = moved(card, left, 0, scale)
        if tile.seat is not None:
            edge = (left - 1.5, -1.5, faces.WIDTH * scale + 3, tall * scale + 3)
            markup = rect(*edge, 9, svg.seat_colour(tile.seat)) + markup
        description = (
            f"Face-down card {tile.text}".strip() if tile.face is None else faces.describe(tile.face)
        )
        return keyed(markup, width, height, tile.key, description)


def _is_blank(shape: Shape) -> bool:
    """Plain backs may overlap, as there is nothing to read."""
    tiles = shape.tiles if isinstance(shape, Spread) else ()
    return bool(tiles) and all(tile.face_down and not tile.text for tile in tiles)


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
