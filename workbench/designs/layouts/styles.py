"""Layouts to start from, made for a design's own columns."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from workbench.designs.layouts import roles
from workbench.designs.layouts.model import Element
from workbench.designs.layouts.roles import Role

_INK, _PAPER, _WHITE, _SLATE = "#23202b", "#fffaf0", "#ffffff", "#46566b"
_ICONS = {"cost": "coin", "attack": "sword", "health": "heart"}
_MOST_STATS = 9

Area = tuple[float, float, float, float]


class _Columns:
    def __init__(self, columns: Mapping[str, Sequence[str]]) -> None:
        self._roles = roles.roles_of(columns)
        self.colour = roles.colouring_column(columns, self._roles) or "name"
        self.corners = [key for key in _ICONS if key in self._roles and 0 < max(map(len, columns[key])) <= 4]
        self.stats = [key for key in self.having(Role.STAT) if key not in self.corners][:_MOST_STATS]
        self.fights = any(key in self.corners for key in ("attack", "health"))

    def having(self, role: Role) -> list[str]:
        return [key for key, each in self._roles.items() if each is role]

    def band(self, *area: float, **more: Any) -> Element:
        return _element("frame", area, fill=_SLATE, colour_column=self.colour, **more)

    def art(self, *area: float) -> Element:
        return _element("art", area, column=next(iter(self.having(Role.ART)), ""), colour_column=self.colour)

    def badge(self, key: str, x: float, y: float) -> list[Element]:
        shown = "" if key == "cost" else "health" if "health" in self.corners else key
        badge = _element(
            "number", (x, y, 24, 17), column=key, picture=_ICONS[key], size=26, shown_column=shown
        )
        return [badge] * (key in self.corners)

    def body(self, area: Area, colour: str, align: str = "centre") -> Iterator[Element]:
        """Captions, stats, keywords, text and flavour, down an area."""
        x, y, width, height = area
        end, captions = y + height, self.having(Role.CAPTION)[:3]
        for at, key in enumerate(captions):
            box: Area = (x + at * width / len(captions), y, width / len(captions), 5)
            yield _element("text", box, column=key, size=8, bold=True, colour=colour, align=align)
        y += 5.5 * bool(captions)
        across = min(3, len(self.stats))
        for at, key in enumerate(self.stats):
            box = (x + at % across * width / across, y + at // across * 4.5, width / across, 4.5)
            yield _element(
                "number",
                box,
                column=key,
                text=roles.spaced(key),
                size=9,
                colour=colour,
                align=align,
                shown_column=key,
            )
        y += 4.5 * math.ceil(len(self.stats) / 3)
        shares = [
            (key, share)
            for role, share in ((Role.KEYWORDS, 1), (Role.TEXT, 3), (Role.FLAVOUR, 1.4))
            for key in self.having(role)[:2]
        ]
        for key, share in shares:
            tall = max(end - y, 0) * share / sum(each for _, each in shares)
            looks = {
                "bold": share == 1,
                "italic": self._roles[key] is Role.FLAVOUR,
                "size": 12 if share == 3 else 9,
            }
            yield _element("text", (x, y, width, tall), column=key, colour=colour, align=align, **looks)
            y, shares = y + tall, shares[1:]

    def title(self, area: Area, colour: str, align: str = "centre") -> Element:
        x, y, width, height = area
        indent = 24 * ("cost" in self.corners and x < 20)
        return _element(
            "text",
            (x + indent, y, width - indent, height),
            column="name",
            size=16,
            bold=True,
            colour=colour,
            align=align,
        )

    def footer(self) -> list[Element]:
        return [*self.badge("attack", 5, 79.5), *self.badge("health", 71, 79.5)]


def _element(kind: Any, area: Sequence[float], **more: Any) -> Element:
    x, y, width, height = (round(side, 1) for side in area)
    return Element(kind, x, y, width, height, **more)


def _classic(of: _Columns) -> list[Element]:
    top, end = 48 - 4 * math.ceil(len(of.stats) / 3), 79 if of.fights else 94
    panel = _element("frame", (6, top + 1, 88, 94.5 - top), fill=_PAPER, radius=2)
    head = [of.band(0, 0, 100, 100), of.art(6, 15, 88, top - 15), panel, of.title((6, 4, 88, 10), _WHITE)]
    return [*head, *of.body((9, top + 2, 82, end - top - 2), _INK), *of.badge("cost", 5, 3.5), *of.footer()]


def _full_art(of: _Columns) -> list[Element]:
    top, end = 54 - 4 * math.ceil(len(of.stats) / 3), 79 if of.fights else 95
    head = [
        of.art(0, 0, 100, top - 9),
        _element("frame", (0, top, 100, 100 - top), fill=_INK),
        of.band(0, top - 10, 100, 10),
    ]
    title = _element("text", (6, top - 9.5, 88, 9), column="name", size=15, bold=True, colour=_WHITE)
    return [
        *head,
        title,
        *of.body((7, top + 1, 86, end - top - 1), _WHITE),
        *of.badge("cost", 5, 3.5),
        *of.footer(),
    ]


def _side_bar(of: _Columns) -> list[Element]:
    badges = [badge for at, key in enumerate(of.corners) for badge in of.badge(key, 5, 4 + 18 * at)]
    head = [_element("frame", (0, 0, 100, 100), fill=_PAPER), of.band(0, 0, 33, 100), of.art(33, 16, 67, 26)]
    return [*head, of.title((36, 4, 59, 11), _INK, "left"), *of.body((36, 44, 59, 52), _INK, "left"), *badges]


def _plain(of: _Columns) -> list[Element]:
    head = [of.title((6, 5, 88, 12), _INK), of.band(6, 21, 88, 1)]
    return [
        *head,
        *of.body((7, 23, 86, 56 if of.fights else 72), _INK),
        *of.badge("cost", 5, 3.5),
        *of.footer(),
    ]


STYLES: dict[str, Callable[[_Columns], list[Element]]] = {
    "Classic": _classic,
    "Full art": _full_art,
    "Side bar": _side_bar,
    "Plain": _plain,
}


def elements_of(style: str, columns: Mapping[str, Sequence[str]]) -> list[Element]:
    return STYLES[style](_Columns(columns))


def back_for(title: str) -> list[Element]:
    return [
        _element("frame", (0, 0, 100, 100), fill="#3b3f7a"),
        _element("frame", (8, 6, 84, 88), outline="#8c92e0", radius=3),
        _element("text", (14, 35, 72, 30), text=title, size=24, bold=True, colour=_WHITE),
    ]
