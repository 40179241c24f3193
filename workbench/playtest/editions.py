"""One published state of a design, as a browser reads it. It lies in a ZIP beside the rules' own files."""

from dataclasses import replace
from pathlib import Path

from msgspec import Struct

from workbench.designs import files, folders
from workbench.designs.snapshot import DesignSnapshot
from workbench.designs.stored import StoredDesign

FILE = "edition.json"
FORMAT = 1


class Edition(Struct):
    format: int
    name: str
    version: str
    """In words, for playtesters."""
    design: StoredDesign
    formats: dict[str, dict[str, str]]
    """For each sheet, how its workbook shows the numbers of some columns."""


def read(folder: Path) -> tuple[DesignSnapshot, str]:
    """An unpacked edition's design, and its version."""
    edition = files.decode_versioned(
        (folder / FILE).read_bytes(), "This edition of the game", Edition, FORMAT
    )
    snapshot = edition.design.snapshot(edition.name, folders.rules_of(folder), folder)
    if any(edition.formats.values()):
        sheets = {
            name: replace(cards, formats=edition.formats[name]) for name, cards in snapshot.sheets.items()
        }
        snapshot = replace(snapshot, sheets=sheets)
    return snapshot, edition.version
