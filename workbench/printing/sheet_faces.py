"""Faces for the cards of a sheet that has no game."""

import re
from collections.abc import Mapping, Sequence

from workbench.designs.layouts import roles
from workbench.designs.layouts.roles import Role
from workbench.designs.sheets.bare import BareSheet
from workbench.designs.sheets.formats import as_shown
from workbench.drawing.automatic_faces import LONGEST_IN_A_CORNER
from workbench.kit import layout, shape_makers
from workbench.kit.shapes import Badge, Face, Spot

_CORNERS: dict[str, tuple[str, Spot]] = {
    "cost": ("coin", "top-left"),
    "attack": ("sword", "bottom-left"),
    "health": ("heart", "bottom-right"),
}
_NEEDS_NO_HEADING = re.compile(r"^text$|^column |ability|description|effect|narrative", re.IGNORECASE)
_PALETTE = ("blue", "red", "green", "purple", "orange", "black", "pink", "yellow", "brown", "grey")


class SheetFaces:
    def __init__(self, sheet: BareSheet) -> None:
        formats = [table.formats for table in sheet.tables for _ in table.lines]
        self.rows = [
            {
                key: "" if cell is None else as_shown(layout.words(cell), codes.get(key, ""))
                for key, cell in card.items()
            }
            for card, codes in zip(sheet.cards, formats, strict=True)
        ]
        columns = {key: [row[key] for row in self.rows] for key in sheet.columns}
        self._roles = roles.roles_of(columns)
        self._colouring = roles.colouring_column(columns, self._roles)
        self._headings = {key: roles.spaced(sheet.mapping.get(key, key)) for key in columns}
        short = [
            key for key in _CORNERS if key in columns and max(map(len, columns[key])) <= LONGEST_IN_A_CORNER
        ]
        # An attack with no health is only one stat among the others.
        self._corners = {key: _CORNERS[key] for key in short if key != "attack" or "health" in short}
        self._true_zeros = {
            key for key, cells in columns.items() if 2 * sum(cell in ("", "0") for cell in cells) < len(cells)
        }
        kinds = list(dict.fromkeys(cell.casefold() for cell in columns.get(self._colouring, ())))
        self._colours = {kind: _colour_of(kind, at) for at, kind in enumerate(kinds)}
        self.left_off = [
            key for key, role in self._roles.items() if role is Role.HIDDEN and any(columns[key])
        ]

    def _cells(self, row: Mapping[str, str], role: Role) -> list[tuple[str, str]]:
        return [(key, row[key]) for key, each in self._roles.items() if each is role and row[key]]

    def image_of(self, row: Mapping[str, str]) -> str:
        return next((cell for _, cell in self._cells(row, Role.ART)), "")

    def face(self, name: str, row: Mapping[str, str]) -> Face:
        stats = {
            key: Badge(self._headings[key], cell, *self._corners.get(key, ("", "list")))
            for key, cell in self._cells(row, Role.STAT)
        }
        meant = shape_makers.without_zeros(list(stats.values()))
        keywords = [
            word for _, cell in self._cells(row, Role.KEYWORDS) for word in re.split(r"\s*[;,|]\s*", cell)
        ]
        keywords += [roles.spaced(key) for key, cell in self._cells(row, Role.FLAG) if roles.is_yes(cell)]
        texts = [
            cell if _NEEDS_NO_HEADING.search(key) else f"{roles.spaced(key)}: {cell}"
            for key, cell in self._cells(row, Role.TEXT)
        ]
        face = Face(
            name,
            tuple(badge for key, badge in stats.items() if badge in meant or key in self._true_zeros),
            "\n".join(dict.fromkeys(texts)),
            caption=_line([cell for _, cell in self._cells(row, Role.CAPTION)], " · "),
            keywords=_line(keywords, ", "),
            flavour="\n".join(cell for _, cell in self._cells(row, Role.FLAVOUR)),
        )
        colour = self._colours.get(row.get(self._colouring, "").casefold())
        return shape_makers.recoloured(face, colour or layout.colour_of(name))


def _colour_of(kind: str, at: int) -> str:
    """The colour that it names; or else the next of a list, as two names can give much the same one."""
    named = shape_makers.colour_named(kind)
    return (
        shape_makers.colour_named(_PALETTE[at])
        if named == layout.colour_of(kind) and at < len(_PALETTE)
        else named
    )


def _line(words: Sequence[str], joint: str) -> str:
    return joint.join(dict.fromkeys(word[:1].upper() + word[1:] for word in words if word))
