"""The boxes on a board: panels of meters, and notices."""

from workbench.drawing import face_parts, icons, strips, svg
from workbench.drawing.drawn import Drawn, keyed
from workbench.drawing.svg import (
    CHALK,
    CHALK_FAINT,
    TABLE,
    TABLE_LINE,
    TABLE_RAISED,
    element,
    moved,
    rect,
    text,
)
from workbench.kit.layout import words
from workbench.kit.shapes import Meter, Notice, Panel

PANEL_WIDTH = 150
_NOTICE_COLOURS = {"good": "#58d68d", "bad": "#ff8f85", "": CHALK_FAINT}
_STRIP = 185
_TITLE_CELLS = 1.6
_NARROWEST_METER = 46


def box(panel: Panel, width: float) -> Drawn:
    """Meters go under the title in a narrow panel, and beside it in a wide one."""
    tint, cells = svg.seat_colour(panel.seat), max(1, int(width // PANEL_WIDTH))
    cell = width / cells
    title, size = svg.fit(panel.title, cell - 44, 15, 10)
    inside = moved(_turn_marker(panel, tint), 12, 21) + text(title, 28, 21, size, CHALK, "start", 700)
    tags, y = _tags(panel, 34 + svg.ems(title) * size, 21, cell)
    inside += tags
    height = title_height = y + 21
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
    return keyed(frame + inside, width, height, panel.key, panel.title + meters)


def flat(panel: Panel, width: float) -> Drawn:
    """Across a board, in as few lines as leave its meters readable."""
    is_a_bar = len(panel.meters) > 1 and width / (len(panel.meters) + _TITLE_CELLS) >= _NARROWEST_METER
    return bar(panel, width) if is_a_bar else box(panel, width)


def bar(panel: Panel, width: float) -> Drawn:
    """The title and the meters on one line, with their labels on top if it is tight. Tags go below."""
    tint, count = svg.seat_colour(panel.seat), len(panel.meters)
    cell = min((width - 8) / (count + _TITLE_CELLS), PANEL_WIDTH)
    top = 4 if any(meter.most for meter in panel.meters) else 7
    first = width - 8 - count * cell
    title, size = svg.fit(panel.title, first - 26, 15, 8)
    inside = moved(_turn_marker(panel, tint), 10, 21) + text(title, 25, 21, size, CHALK, "start", 700)
    for number, meter in enumerate(panel.meters):
        left = first + number * cell
        inside += rect(left, 8, 1, 26, 0, TABLE_LINE)
        if cell > 110:
            inside += moved(_meter(meter, cell - 22, tint), left + 12, top)
        else:
            label, label_size = svg.fit(meter.label, cell - 4, 10.5, 7)
            value, value_size = svg.fit(words(meter.value), cell - 4, 17, 8)
            inside += text(label, left + cell / 2, 11, label_size, CHALK_FAINT, weight=500)
            inside += text(value, left + cell / 2, 26, value_size, CHALK, weight=700)
            inside += moved(_gauge(meter, cell - 16, 3, tint), left + 8, 36)
    tags, y = _tags(panel, 12, 53, width)
    return _framed(panel, inside + tags, width, y + 13 if panel.tags else 42)


def _tags(panel: Panel, x: float, y: float, width: float) -> tuple[str, float]:
    """From (x, y) on, and the y of their last line."""
    markup = ""
    for tag in panel.tags:
        pill = min((svg.ems(tag.text) + 1) * 10.5, width - 20)
        if x + pill > width - 4:
            x, y = 12, y + 20
        markup += face_parts.ribbon(tag, x + pill / 2, y, pill, 10.5)
        x += pill + 4
    return markup, y


def _turn_marker(panel: Panel, tint: str) -> str:
    marker = "M0-6L10 0L0 6Z" if panel.active else "M0 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0Z"
    return element("path", d=marker, fill=tint)


def notice_box(notice: Notice, width: float) -> Drawn:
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
    return keyed(frame + inside, width, y + 6, "", description)


def _meter(meter: Meter, width: float, tint: str) -> str:
    left = 22 if meter.icon else 0
    value, size = svg.fit(words(meter.value), width * 0.55, 20, 9)
    label, label_size = svg.fit(meter.label, width - left - svg.ems(value) * size - 4, 12, 9)
    markup = moved(icons.icon(meter.icon), 8, 14, 0.42) if meter.icon else ""
    markup += text(label, left, 14, label_size, CHALK_FAINT, "start", 500)
    markup += text(value, width, 13, size, CHALK, "end", 700)
    return markup + moved(_gauge(meter, width, 5, tint), 0, 27)


def _gauge(meter: Meter, width: float, height: float, tint: str) -> str:
    if meter.most <= 0 or not isinstance(meter.value, int | float):
        return ""
    least = min(meter.least, 0)
    zero, end = (width * min(max((at - least) / (meter.most - least), 0), 1) for at in (0, meter.value))
    track = rect(0, 0, width, height, height / 2, TABLE)
    filled = rect(min(zero, end), 0, abs(end - zero), height, height / 2, tint)
    return track + filled + (rect(zero - 1, -2, 2, height + 4, 1, CHALK_FAINT) if least else "")
