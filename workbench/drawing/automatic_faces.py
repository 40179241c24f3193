"""A face with no layout. Its parts are stacked, each in a box of its own, so that none can hide another."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from workbench.drawing import face_parts, strips, svg, typesetting
from workbench.drawing.face_parts import WIDTH, Drawing, Medium
from workbench.drawing.svg import GOLD, INK, PAPER, TABLE, TONES, element, rect
from workbench.drawing.typesetting import Block, Box, Style, width_of
from workbench.kit.shapes import Badge, Face

_MARGIN, _BADGE, _BODY_TOP = 7, 36, 38
_LEFT, _ROOM = 10, WIDTH - 20
_STRIP, _GAP = 24, 2
LONGEST_IN_A_CORNER, _SHORTEST_WITH_A_FOOTER = 4, 120
_MOST_HOLES, _MOST_TAGS = 24, 4
_WITH_PICTURE = ((10, 54), (9, 50), (8, 46), (7, 40), (6.3, 34), (5.6, 26), (5, 20))
"""Sizes of text to try, each with the least height that it must leave to the picture."""
_STAT_COLOURS = ("#fde2e0", "#fdeccb", "#dcf2dc", "#dbeafd", "#ebe0fa", "#d8f1f0")
_SPLITS_WORDS = 6.3
_FLAVOUR = "#5b5668"


class _Passage(NamedTuple):
    text: str
    style: Style
    colour: str
    scale: float


def draw(face: Face, medium: Medium) -> Drawing:
    return _AutomaticFace(face, medium).drawn()


class _AutomaticFace:
    def __init__(self, face: Face, medium: Medium) -> None:
        self._face, self._medium, self._drawing = face, medium, Drawing()
        self._corners = _corners_of(face, medium.height)
        listed = [badge for badge in face.badges if not any(badge is each for each, _ in self._corners)]
        self._stats = [badge for badge in listed if _width_of(badge) * 7 <= _ROOM]
        wordy = [f"{badge.label}: {badge.value}" for badge in listed if _width_of(badge) * 7 > _ROOM]
        style = Style(icons=face.icons, saves_ink=medium.saves_ink)
        passages = [
            _Passage(face.keywords, style._replace(bold=True), INK, 1),
            _Passage("\n".join(filter(None, [face.text, *wordy])), style, INK, 1),
            _Passage(face.flavour, style._replace(italic=True), _FLAVOUR, 0.85),
        ]
        self._passages = [passage for passage in passages if passage.text.strip()]
        self._has_footer = any(box.y > _BODY_TOP for _, box in self._corners)
        self._floor = medium.height - (_BADGE + 3 if self._has_footer else _MARGIN + 1)

    def drawn(self) -> Drawing:
        face, drawing, medium = self._face, self._drawing, self._medium
        drawing.markup = self._frame()
        left = _BADGE + 4 if any(box.x < 9 and box.y < 9 for _, box in self._corners) else _MARGIN + 1
        right = WIDTH - (
            _BADGE + 4 if any(box.x > 80 and box.y < 9 for _, box in self._corners) else _MARGIN + 1
        )
        ink = INK if medium.saves_ink else "#ffffff"
        self._write(face.title, Box(left, 5, right - left, 30), 19, ink, Style(bold=True, is_literal=True))
        top = self._caption()
        size, has_picture = self._choose_size(self._floor - top)
        spare = max(self._floor - top - self._height_at(size), 0)
        if has_picture or face.tags or face.holes:
            top = self._picture(
                Box(_MARGIN, top, WIDTH - 2 * _MARGIN, min(max(spare, self._for_marks()), self._floor - top)),
                has_picture,
            )
        top = self._strips(self._listed_stats(top, size))
        self._text(top, size)
        for badge, box in self._corners:
            drawing.add(
                face_parts.number_on_icon(badge.value, badge.icon or "star", box, badge.tone, medium), box
            )
        return drawing

    def _write(self, text: str, box: Box, size: float, colour: str, style: Style) -> None:
        self._drawing.add(typesetting.fitted(text, box, size, colour, style, self._medium.least), box)

    def _frame(self) -> str:
        (height, _, bleed, saves_ink, _), band = self._medium, svg.colour(self._face.colour, "#46566b")
        outer, inner = (
            (1.5, 1.5, WIDTH - 3, height - 3, 11),
            (_MARGIN, _BODY_TOP, WIDTH - 2 * _MARGIN, height - _BODY_TOP - _MARGIN, 6),
        )
        if saves_ink:
            return rect(*inner, "none", stroke=band, stroke_width=0.8)
        if bleed:  # a thin dark edge would show every drift of the blade
            return rect(-bleed, -bleed, WIDTH + 2 * bleed, height + 2 * bleed, 0, band) + rect(*inner, PAPER)
        return rect(*outer, band, stroke=GOLD if self._face.gilded else INK, stroke_width=3) + rect(
            *inner, PAPER
        )

    def _caption(self) -> float:
        """Returns where it ends, as the next few do."""
        caption, style = self._face.caption, Style(bold=True, icons=self._face.icons)
        if not caption.strip():
            return _BODY_TOP
        height = 11 if width_of(caption, True) * max(5.5, self._medium.least) <= _ROOM else 16
        self._write(caption, Box(_LEFT, _BODY_TOP + 1, _ROOM, height), 8.5, INK, style)
        return _BODY_TOP + height + 1

    def _for_marks(self) -> float:
        """Tags and holes lie on the picture, and need their room even if there is none."""
        return min(
            max(11 * len(self._face.tags[:_MOST_TAGS]), 20 * bool(self._face.holes)),
            (self._floor - _BODY_TOP) / 3,
        )

    def _choose_size(self, room: float) -> tuple[float, bool]:
        """The size of the text, and whether it leaves room for the picture."""
        least, share = self._medium.least, min(1, room / 100)
        if self._face.picture is not None and not self._medium.saves_ink:
            for size, picture in _WITH_PICTURE:
                if size >= least and self._height_at(size) + max(picture * share, self._for_marks()) <= room:
                    return size, True
        size = max(9.0, least)
        while size > typesetting.SMALLEST and self._height_at(size) + self._for_marks() > room:
            size = max(size * 0.93, least if size > least else typesetting.SMALLEST)
        return size, False

    def _height_at(self, size: float) -> float:
        if any(_width_of(badge) * size > _ROOM for badge in self._stats):
            return math.inf
        stats = math.ceil(len(self._stats) / self._across(size)) * size * 1.5
        return stats + _STRIP * len(self._face.strips) + sum(self._heights(size)) + _GAP * bool(stats)

    def _across(self, size: float) -> int:
        widest = max((_width_of(badge) * size for badge in self._stats), default=1)
        return max(1, min(int(_ROOM / (widest + 1)), 3, (len(self._stats) + 1) // 2))

    def _size_of(self, passage: _Passage, size: float) -> float:
        return max(size * passage.scale, min(size, self._medium.least))

    def _heights(self, size: float) -> list[float]:
        return [
            typesetting.height_of(
                each.text,
                _ROOM,
                self._size_of(each, size),
                each.style,
                size <= max(_SPLITS_WORDS, self._medium.least),
            )
            + _GAP
            for each in self._passages
        ]

    def _picture(self, box: Box, has_picture: bool) -> float:
        face = self._face
        if has_picture and face.picture:
            is_alone = not (self._stats or self._passages or face.strips)
            behind = box._replace(height=self._medium.height - _MARGIN - box.y) if is_alone else box
            self._drawing.markup += face_parts.picture(face.picture, behind, box.height)
        marks = _holes(face.holes, box) + face_parts.ribbons(face.tags[:_MOST_TAGS], box)
        self._drawing.add(Block(marks), box)
        return box.y + box.height

    def _listed_stats(self, top: float, size: float) -> float:
        if not self._stats:
            return top
        across, pitch, top = self._across(size), size * 1.5, top + _GAP
        lines = min(math.ceil(len(self._stats) / across), max(int((self._floor - top) / pitch + 0.01), 0))
        self._drawing.is_cut |= lines * across < len(self._stats)
        width = (_ROOM + 1) / across - 1
        for at, badge in enumerate(self._stats[: lines * across]):
            x, y, margin = _LEFT + at % across * (width + 1), top + at // across * pitch, size * 0.3
            if not self._medium.saves_ink:
                self._drawing.markup += rect(
                    x, y, width, pitch - 1, 3, _STAT_COLOURS[at % len(_STAT_COLOURS)]
                )
            value = width_of(badge.value, True) * size + 0.1
            end, tall = x + width - margin - value, pitch - min(1, size * 0.3)
            self._write(
                badge.label,
                Box(x + margin, y, end - x - margin, tall),
                size,
                INK,
                Style(align="left", is_literal=True),
            )
            colour = TONES[badge.tone] if badge.tone else INK
            self._write(
                badge.value,
                Box(end, y, value, tall),
                size,
                colour,
                Style(bold=True, align="right", icons=self._face.icons),
            )
        return top + lines * pitch

    def _strips(self, top: float) -> float:
        for strip in self._face.strips:
            if top + _STRIP > self._floor + 0.01:
                self._drawing.is_cut = True
                break
            self._drawing.add(Block(strips.on_card(strip, _LEFT, top, _ROOM)), Box(_LEFT, top, _ROOM, _STRIP))
            top += _STRIP
        return top

    def _text(self, top: float, size: float) -> None:
        heights = self._heights(size)
        top += max(self._floor - top - sum(heights), 0) / 2
        for passage, wanted in zip(self._passages, heights, strict=True):
            height = min(wanted, self._floor - top)
            if height < typesetting.SMALLEST * typesetting.LEADING + _GAP:
                self._drawing.is_cut = True
                break
            box = Box(_LEFT, top + _GAP, _ROOM, height - _GAP)
            own = self._size_of(passage, size)
            self._drawing.add(
                typesetting.fitted(passage.text, box, own, passage.colour, passage.style, own), box
            )
            top += height


def _width_of(badge: Badge) -> float:
    """Of a listed stat, in font sizes."""
    return width_of(badge.label) + width_of(badge.value, True) + 1.1


def _corners_of(face: Face, height: float) -> list[tuple[Badge, Box]]:
    """A badge with a long value, or whose corner is taken, is listed instead."""
    chosen: dict[str, Badge] = {}
    for badge in face.badges:
        has_room = height >= _SHORTEST_WITH_A_FOOTER or badge.spot == "top-left"
        if badge.spot != "list" and len(badge.value) <= LONGEST_IN_A_CORNER and has_room:
            chosen.setdefault(badge.spot, badge)

    def placed() -> Iterator[tuple[Badge, Box]]:
        for spot, badge in chosen.items():
            x, y = 2.0 if "left" in spot else WIDTH - _BADGE - 2, 2 if "top" in spot else height - _BADGE - 2
            if spot == "top-right" and "top-left" in chosen:  # between the two, a title would have no room
                x, y = (WIDTH - _BADGE) / 2, height - _BADGE - 2
            yield badge, Box(x, y, _BADGE, _BADGE)

    return list(placed())


def _holes(holes: tuple[bool, ...], box: Box) -> str:
    """Down the picture's right edge, and on into further columns. The table shows through a punched one."""
    radius = 7.0 if len(holes) <= 6 else 4.0
    step = 2 * radius + 3
    rows = max(1, int((box.height - 2) // step))
    return "".join(
        element(
            "circle",
            cx=115 - radius - at // rows * step,
            cy=box.y + 4 + radius + at % rows * step,
            r=radius,
            fill=TABLE if punched else "none",
            stroke=PAPER if punched else "#8a8494",
            stroke_dasharray=None if punched else "2 2",
        )
        for at, punched in enumerate(holes[:_MOST_HOLES])
    )
