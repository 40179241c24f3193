"""A file, an upload or a paste, and the choice among its worksheets."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.designs.files import read_bytes, shown
from workbench.designs.sheets import delimited, encodings, links, records, worksheets
from workbench.designs.sheets.grids import LARGEST_FILE, Grid, some
from workbench.designs.sheets.headings import Corrections, squashed
from workbench.designs.sheets.tables import Table, table_in
from workbench.kit.declarations import Spec
from workbench.kit.errors import InputError, pick

SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods", ".json")
_FENCED_JSON = re.compile(r'\s*```\w*\s+((?:\{\s*"|\[\s*[\[{]).*)```\s*', re.DOTALL)
UNCLEAR = "Are these the right cards?"
PASTED = "The pasted sheet"


@dataclass(frozen=True)
class Book:
    place: str
    """How messages name it."""
    data: bytes
    suffix: str
    """That of its real format, whatever it is called."""
    grids: list[Grid]
    path: Path | None = None
    encoding: str = ""
    """The one that the designer chose for it, if any."""
    in_code_page: bool = False
    link: str = ""
    """That of the Google Sheet that it came from."""

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.place

    @property
    def worksheets(self) -> list[str]:
        return [grid.name for grid in self.grids if grid.name]

    def worksheet_for(self, sheet: str) -> str | None:
        """The worksheet that bears the name of one of a game's sheets."""
        return next((name for name in self.worksheets if squashed(name) == squashed(sheet)), None)

    def table(self, grid: Grid, specs: Mapping[str, Spec] | None, corrections: Corrections) -> Table:
        worksheet = f", worksheet {grid.name}" * (len(self.grids) > 1)
        return table_in(grid, self.name + worksheet, specs, corrections)


def book_at(path: Path, encoding: str | None = None) -> Book:
    return book_of(read_bytes(path, LARGEST_FILE), shown(path), path, encoding)


def pasted(text: str) -> Book:
    """Rows, or a link."""
    if not links.is_link(text):
        return book_of(text.encode(errors="replace"), PASTED)
    name, data = links.download(text)
    return replace(book_of(data, name), link=text.strip())


def book_named(source: str | Path, encoding: str | None = None) -> Book:
    """A path or a link, as a designer gives it."""
    if isinstance(source, str) and links.is_link(source):
        return pasted(source)
    return book_at(Path(source).expanduser().resolve(), encoding)


def book_of(data: bytes, place: str, path: Path | None = None, encoding: str | None = None) -> Book:
    """The content decides the format."""
    chosen = encodings.checked_name(encoding)
    if len(data) > LARGEST_FILE:
        raise InputError(f"{place} is over {LARGEST_FILE >> 20} MB, the most that is read. Split it.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{place} is an old XLS workbook, or has a password. Save it as XLSX, without one.")
    if data.startswith(b"PK\3\4"):
        from workbench.designs.sheets import workbooks

        kind, grids = workbooks.read_grids(data, place)
        return Book(place, data, f".{kind}", grids, path)
    text, mark, used = encodings.decode(data, place, chosen)
    in_code_page = not mark and used != "utf-8"
    text = fenced[1] if (fenced := _FENCED_JSON.fullmatch(text)) else text
    if records.looks_like_json(text) or (place.lower().endswith(".json") and text.strip()):
        return Book(place, data, ".json", records.read_grids(text, place), path, chosen, in_code_page)
    if text.lstrip()[:14].lower().startswith(("<!doctype", "<html", "<?xml", "%pdf-")):
        raise InputError(
            f"{place} is a web page or a document, not a sheet. Download the sheet as XLSX or CSV."
        )
    grid = delimited.read_grid(text, place, [encodings.GUESSED] * (in_code_page and not chosen))
    return Book(place, data, ".tsv" if grid.separator == "\t" else ".csv", [grid], path, chosen, in_code_page)


def tables_in(
    book: Book,
    specs: Mapping[str, Spec] | None,
    worksheet: str | None = None,
    corrections: Corrections | None = None,
    spoken_for: Collection[str] = (),
) -> list[Table]:
    """The named worksheet; or else for a game the one that fits it best, and with no game all that list cards.

    `spoken_for` are worksheets that the game reads as its other sheets.
    """
    corrections = corrections or {}
    if worksheet:
        if not book.worksheets:
            raise InputError(f"{book.place} has no worksheets, so leave out {worksheet!r}.")
        try:
            name = pick("worksheet", worksheet, book.worksheets)
        except InputError as error:
            raise InputError(f"{book.place}: {error}") from None
        return [book.table(next(grid for grid in book.grids if grid.name == name), specs, corrections)]
    grids = [grid for grid in book.grids if grid.lines and grid.name not in spoken_for]
    tables, errors = [], []
    for grid in grids:
        try:
            tables.append(book.table(grid, specs, corrections))
        except InputError as error:
            errors.append(error)
    if not tables:
        raise (
            errors[0]
            if errors
            else InputError(
                f"{book.place} holds no cards. It needs a row of headings, then a row for each card."
            )
        )

    def fit(table: Table) -> tuple[int, bool, bool]:
        lacking = [
            name for name, spec in (specs or {}).items() if spec.default is None and name not in table.mapping
        ]
        return -len(lacking), not table.grid.hidden, table.names_its_cards or "name" in corrections

    best = max(map(fit, tables))
    chosen = candidates = worksheets.likely_cards([table for table in tables if fit(table) == best])
    if specs is not None:
        chosen = chosen[:1]
    elif not best[2]:
        chosen = [max(chosen, key=lambda table: (len(table.mapping), len(table.lines)))]
    if len(grids) > 1:
        read = [table.grid.name for table in chosen]
        left = [grid.name + " (hidden)" * grid.hidden for grid in grids if grid.name not in read]
        note = f"Read the worksheet{'s' * (len(read) > 1)} {', '.join(read)}"
        note += f", and not {some(left)}" * bool(left)
        others = [table.grid.name for table in candidates if table.grid.name not in read]
        question = f" {UNCLEAR} {some(others)} could hold them too." * bool(others)
        chosen[0].of_book.append(f"{book.name}: {note}.{question} Name a worksheet to read that one alone.")
    return chosen
