"""The ranges in an XLSX file that must grow or move with a new row: tables, filters and formats."""

import posixpath
import re
import zipfile
from typing import NamedTuple
from xml.etree import ElementTree

_RANGES = re.compile(
    r'(<(?:table|autoFilter|sortState|sortCondition|dataValidation|conditionalFormatting)\b[^>]*?\b(?:sq)?ref=")([^"]*)'
)
_RANGE = re.compile(r"([A-Z]+)(\d+):([A-Z]+)(\d+)")


class Insertion(NamedTuple):
    after: int
    rows: int
    moves_others: bool
    """Whether the rows below move down. If not, the new ones fill blank rows."""


def table_parts(archive: zipfile.ZipFile, worksheet_part: str) -> list[str]:
    folder, name = posixpath.split(worksheet_part)
    if (links := f"{folder}/_rels/{name}.rels") not in archive.namelist():
        return []
    return [
        posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))[1:]
        for link in ElementTree.fromstring(archive.read(links))
        if link.get("Type", "").endswith("/table")
    ]


def with_rows(xml: str, insertion: Insertion) -> str:
    """A range of several rows that holds the row above the new ones takes them in."""
    after, rows, moves_others = insertion

    def changed(found: re.Match[str]) -> str:
        top, bottom = int(found[2]), int(found[4])
        if moves_others:
            top, bottom = top + rows * (top > after), bottom + rows * (bottom >= after)
        elif top <= after <= bottom and top < bottom:
            bottom = max(bottom, after + rows)
        return f"{found[1]}{top}:{found[3]}{bottom}"

    return _RANGES.sub(lambda found: found[1] + _RANGE.sub(changed, found[2]), xml)
