"""Card faces and backs, drawn 126 by 176: the shape of a 63 x 88 mm card."""

import math
from functools import lru_cache

from workbench.drawing import strips, svg
from workbench.drawing.svg import GOLD, INK, PAPER, TABLE, TONES, element, moved, rect, text
from workbench.kit.shapes import Badge, Face, Picture, Tag

WIDTH, HEIGHT = 126, 176
_CORNERS = {
    "top-left": (21, 21),
    "top-right": (105, 21),
    "bottom-left": (24, 151),
    "bottom-right": (103, 152),
}
_STRIP = 24
_CROWDED = 220
_MOST_HOLES = 24
_NUMBER_COLOURS = {"good": "#b8ffcf", "bad": "#ffe66b"}
_STAT_COLOURS = ("#fde2e0", "#fdeccb", "#dcf2dc", "#dbeafd", "#ebe0fa", "#d8f1f0")
_CIRCLE = "M-17 0a17 17 0 1 0 34 0a17 17 0 1 0-34 0Z"
# Each icon is about 40 across, centred on the origin: its outline, its colour and that of a number on it.
_ICONS = {
    "coin": (_CIRCLE, GOLD, INK),
    "sword": ("M-14 0a14 14 0 1 0 28 0a14 14 0 1 0-28 0Z", "#3d4f68", "#ffffff"),
    "heart": ("M0 19C-27 2-21-18-9-18C-4-18-1-15 0-13C1-15 4-18 9-18C21-18 27 2 0 19Z", "#cf3540", "#ffffff"),
    "shield": ("M0-19L17-14V2C17 11 8 17 0 20C-8 17-17 11-17 2V-14Z", "#2f6db5", "#ffffff"),
    "star": ("M0-21L8-10L20-6L13 5L13 18L0 14L-13 18L-13 5L-20-6L-8-10Z", "#7a4fc4", "#ffffff"),
    "hourglass": ("M-15-18H15V-12L9 0L15 12V18H-15V12L-9 0L-15-12Z", "#f3e3b8", INK),
}
_BLADE = "M0-30L4.5-23V15H9V19H2.5V26H-2.5V19H-9V15H-4.5V-23Z"


def icon(name: str) -> str:
    outline, fill, _ = _ICONS.get(name, _ICONS["star"])
    turns = (-45, 45) if name == "sword" else ()
    blades = [
        element("path", d=_BLADE, fill="#dfe6ef", stroke=INK, stroke_width=1.5, transform=f"rotate({turn})")
        for turn in turns
    ]
    return "".join(blades) + element("path", d=outline, fill=fill, stroke=INK, stroke_width=2)


def describe(face: Face) -> str:
    """A face in words, for screen readers and tooltips."""
    stats = [f"{badge.label.lower()} {badge.value}" for badge in face.badges]
    stats += map(strips.describe, face.strips)
    if any(face.holes):
        stats.append(f"{sum(face.holes)} of {len(face.holes)} holes punched")
    return ", ".join(
        filter(None, [face.title, face.caption, *stats, *(tag.text for tag in face.tags), face.text])
    )


def card_svg(face: Face) -> str:
    return svg.document(front(face), WIDTH, HEIGHT, describe(face))


@lru_cache(maxsize=4096)
def front(face: Face) -> str:
    listed = [badge for badge in face.badges if badge.spot == "list"]
    spots = {badge.spot for badge in face.badges}
    floor = 132 if spots & {"bottom-left", "bottom-right"} else 168
    if listed and any(badge.icon == "sword" and badge.spot.startswith("bottom") for badge in face.badges):
        floor -= 5  # its blades stand higher than the other icons
    across = 2 if len(listed) > 3 and face.picture else 1  # which leaves the picture room
    lines = math.ceil(len(listed) / across)
    list_height = min((15 if across == 1 else 12) * lines, floor - 74)
    shown = face.strips[: (floor - 74 - list_height) // _STRIP]
    filled = list_height + _STRIP * len(shown)
    room = max(floor - 98 - filled, 16) if across > 1 else floor - 70 - filled
    top = 48 if face.caption else 36
    if len(face.text) > _CROWDED or face.picture is None:
        room = max(room, floor - filled - top - 4)  # the picture gives way
    text_height = min(22 + len(face.text) // 3, room) if face.text else 0
    if shown:
        text_height = min(text_height, 17 + len(face.text) // 4)
    picture_end = floor - filled - text_height if filled or face.text else 168
    # Between two badges a title would have no room, so the right one drops on to the picture.
    corners = _CORNERS | {"top-right": (104, top + 20)} if spots >= {"top-left", "top-right"} else _CORNERS
    tags_top = top + (16 if corners is _CORNERS else 50)
    left = 42 if "top-left" in spots else 8
    right = 84 if "top-right" in spots and corners is _CORNERS else 118

    band = svg.colour(face.colour, "#46566b")
    parts = [
        rect(1.5, 1.5, WIDTH - 3, HEIGHT - 3, 11, band, stroke=GOLD if face.gilded else INK, stroke_width=3),
        rect(7, 36, 112, 133, 6, PAPER),
        _picture(face.picture, 7, top, 112, picture_end + 1 - top, min(picture_end, floor + 12) + 1 - top),
        _title(face.title, left, right),
        _holes(face.holes, top, picture_end),
    ]
    if face.caption:
        caption, size = svg.fit(face.caption, 106, 9, 6)
        parts.append(text(caption, WIDTH / 2, 42, size, INK))
    parts += [
        strips.on_card(strip, 10, picture_end + list_height + 1 + _STRIP * number, 106)
        for number, strip in enumerate(shown)
    ]
    parts += [
        _stat(
            badge,
            number,
            across,
            picture_end + 1 + number // across * list_height / lines,
            list_height / lines,
        )
        for number, badge in enumerate(listed)
    ]
    if face.text:
        parts.append(
            svg.paragraph(
                face.text, 11, picture_end + filled + 2, 104, text_height - (5 if floor < 168 else 2), 11, INK
            )
        )
    parts += [
        ribbon(tag, WIDTH / 2, tags_top + 22 * number, 104, 16) for number, tag in enumerate(face.tags[:4])
    ]
    parts += [moved(_badge(badge), *corners[badge.spot]) for badge in face.badges if badge.spot != "list"]
    return "".join(parts)


def back(words: str) -> str:
    """The back of a card, with whatever is printed there."""
    parts = [
        rect(1.5, 1.5, WIDTH - 3, HEIGHT - 3, 11, "#3b3f7a", stroke="#14162e", stroke_width=3),
        rect(10, 10, WIDTH - 20, HEIGHT - 20, 6, "none", stroke="#8c92e0", stroke_width=2),
        element(
            "path",
            d="M63 44L95 88L63 132L31 88ZM63 66L79 88L63 110L47 88Z",
            fill="#5a60b0",
            fill_rule="evenodd",
        ),
    ]
    if words:
        parts += [rect(14, 68, 98, 40, 8, PAPER), svg.paragraph(words, 17, 70, 92, 36, 20, INK)]
    return "".join(parts)


def ribbon(tag: Tag, x: float, y: float, widest: float, size: float) -> str:
    """A tag as a pill centred on (x, y)."""
    words, size = svg.fit(tag.text, widest - size, size, 8)
    width = (svg.ems(words) + 1) * size
    pill = rect(x - width / 2, y - size * 0.68, width, size * 1.36, size * 0.68, TONES[tag.tone])
    return pill + text(words, x, y, size, "#ffffff")


def _title(title: str, left: float, right: float) -> str:
    if svg.ems(title) * (13 if " " in title else 8) <= right - left:
        words, size = svg.fit(title, right - left, 23, 8)
        return text(words, (left + right) / 2, 20, size, "#ffffff", weight=700)
    lines, size = svg.wrap(title, right - left, 31, 12.9, 5)
    top = 19.5 - (len(lines) - 1) * size * 0.55
    return "".join(
        text(line, (left + right) / 2, top + number * size * 1.1, size, "#ffffff", weight=700)
        for number, line in enumerate(lines)
    )


def _picture(picture: Picture | None, x: float, y: float, width: float, height: float, clear: float) -> str:
    """`clear` is how much of the height the corner badges leave free."""
    if picture is None or height < 10:
        return ""
    figures = "".join(
        element(
            "path",
            d=figure.path,
            fill=svg.colour(figure.fill),
            stroke=svg.colour(figure.stroke, ""),
            stroke_width=figure.width if figure.stroke else None,
        )
        for figure in picture.figures
    )
    strokes = element("g", figures, stroke_linejoin="round", stroke_linecap="round")
    canvas = element("svg", strokes, x=x, y=y, width=width, height=clear, viewBox="0 0 100 100")
    return (
        rect(x, y, width, height, 6, svg.colour(picture.background, PAPER))
        + svg.image(picture.image, x, y, width, height)
        + canvas
    )


def _holes(holes: tuple[bool, ...], top: float, bottom: float) -> str:
    """Down the picture's right edge, and on into further columns. The table shows through a punched one."""
    radius = 7.0 if len(holes) <= 6 else 4.0
    step = 2 * radius + 3
    rows = max(1, int((bottom - top - 2) // step))
    return "".join(
        element(
            "circle",
            cx=115 - radius - at // rows * step,
            cy=top + 4 + radius + at % rows * step,
            r=radius,
            fill=TABLE if punched else "none",
            stroke=PAPER if punched else "#8a8494",
            stroke_dasharray=None if punched else "2 2",
        )
        for at, punched in enumerate(holes[:_MOST_HOLES])
    )


def _stat(badge: Badge, number: int, across: int, top: float, height: float) -> str:
    width, margin = 109 / across - 1, 4 / across
    left, middle, size = 9 + number % across * (width + 1), top + height / 2, min(11.0, height * 0.75)
    value, value_size = svg.fit(badge.value, width / 2, size, min(size, 6))
    label, label_size = svg.fit(
        badge.label, width - 2.5 * margin - svg.ems(value) * value_size, size, min(size, 6)
    )
    return (
        rect(left, top, width, height - 1, 3, _STAT_COLOURS[number % len(_STAT_COLOURS)])
        + text(label, left + margin, middle, label_size, INK, "start", 500)
        + text(
            value,
            left + width - margin,
            middle,
            value_size,
            TONES[badge.tone] if badge.tone else INK,
            "end",
            700,
        )
    )


def _badge(badge: Badge) -> str:
    words, size = svg.fit(badge.value, 25 if badge.icon == "sword" else 30, 23, 9)
    plain = _ICONS.get(badge.icon, _ICONS["star"])[2]
    fill = plain if plain == INK else _NUMBER_COLOURS.get(badge.tone, plain)
    return icon(badge.icon) + text(words, 0, -1.5 if badge.icon == "heart" else 0, size, fill, weight=800)
