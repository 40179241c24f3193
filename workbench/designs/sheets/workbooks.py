"""XLSX and ODS. Calamine reads the values, once the workbook is known to fit in memory."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import ParseError
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from workbench.designs.sheets import xlsx
from workbench.designs.sheets.grids import LARGEST_UNPACKED, Grid, check_size, letters, line_of, some
from workbench.kit.errors import InputError

_DAMAGE = (
    zipfile.BadZipFile, zlib.error, CalamineError, expat.ExpatError, ParseError,
    EOFError, LookupError, OverflowError, RuntimeError, ValueError,
)  # fmt: skip


def read_grids(data: bytes, place: str) -> tuple[str, list[Grid]]:
    """The workbook's format, and its worksheets."""
    with _refusing_damage(place), zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check_unpacked(archive, place)
        kind = "ods" if "content.xml" in archive.namelist() else "xlsx"
        if kind == "ods":
            ods = _OdsSurvey(archive, place)
            survey, looks = ods.unsaved, {name: (codes, False) for name, codes in ods.formats.items()}
        else:
            survey, looks = xlsx.survey(archive, place), xlsx.looks_of(archive)
        book, grids, cells = CalamineWorkbook.from_filelike(io.BytesIO(data)), [], 0
        for sheet in book.sheets_metadata:
            if sheet.typ != SheetTypeEnum.WorkSheet:
                continue
            if kind == "xlsx" and sheet.name not in survey:
                raise ValueError  # so its size is unchecked, and it could not be saved
            found = book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            cells += sum(map(len, found))
            xlsx.check_total(cells, 0, place)
            rows = [[*map(_text, row)] for row in found]
            unsaved = []
            for (number, column), text in survey.get(sheet.name, {}).items():
                rows += [[] for _ in range(number - len(rows))]
                rows[number - 1] += [""] * (column + 1 - len(rows[number - 1]))
                rows[number - 1][column] = text
                unsaved += [f"{letters(column)}{number}"] * text.startswith("=")
            note = f"No value is saved for the formulas in {some(unsaved)}. Open it in a spreadsheet program, and save it."
            lines = [line for number, row in enumerate(rows, 1) if (line := line_of(number, row))]
            hidden = sheet.visible != SheetVisibleEnum.Visible
            (codes, is_derived), notes = looks.get(sheet.name, ({}, False)), (note,) * bool(unsaved)
            grids.append(
                Grid(lines, sheet.name, notes=notes, hidden=hidden, formats=codes, is_derived=is_derived)
            )
        return kind, grids


@contextmanager
def _refusing_damage(place: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except BaseException as error:
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":  # calamine's, from Rust
            raise InputError(
                f"{place} is not a whole XLSX or ODS workbook. Save it again as one of those, or as CSV."
            ) from None
        raise


def _check_unpacked(archive: zipfile.ZipFile, place: str) -> None:
    xlsx.check_total(0, sum(part.file_size for part in archive.infolist()), place)
    if archive.testzip():  # which also finds a part that is larger than it claims
        raise zipfile.BadZipFile


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # as a spreadsheet shows it, without the noise of binary fractions
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return str(value).lower() if isinstance(value, bool) else str(value)


class _OdsSurvey:
    """Measures the worksheets, whose rows and cells may say that they repeat a million times."""

    def __init__(self, archive: zipfile.ZipFile, place: str) -> None:
        self.unsaved: dict[str, dict[tuple[int, int], str]] = {}
        self.formats: dict[str, dict[int, str]] = {}
        self._place, self._name = place, ""
        self._rows = self._times = self._columns = self._copies = self._widest = self._letters = 0
        self._cells = self._area = 0
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = lambda text: self._count(len(text))
        with archive.open("content.xml") as content:
            parser.ParseFile(content)

    def _start(self, tag: str, given: dict[str, str]) -> None:
        if tag == "table:table":
            self._name, self._rows, self._widest = given.get("table:name", ""), 0, 0
            self._cells, self._area = self._cells + self._area, 0
        elif tag == "table:table-row":
            self._times, self._columns = max(1, int(given.get("table:number-rows-repeated", 1))), 0
            self._rows += self._times
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            repeats = max(1, int(given.get("table:number-columns-repeated", 1)))
            self._columns += repeats
            self._copies = repeats * self._times
            saved = any(name.startswith("office:") for name in given)
            if saved or "table:formula" in given:
                self._widest = max(self._widest, self._columns)
                self._area = self._rows * self._widest
                check_size(self._rows, self._widest, f"{self._place}, worksheet {self._name},")
                xlsx.check_total(self._cells + self._area, 0, self._place)
                self._count(len(given.get("office:string-value", "")))
            if given.get("office:value-type") == "percentage":
                codes = self.formats.setdefault(self._name, {})
                decimals = len(
                    f"{100 * float(given.get('office:value', 0)):.2f}".rstrip("0").partition(".")[2]
                )
                for column in range(self._columns - repeats, self._columns):
                    codes[column] = max(
                        codes.get(column, ""), f"0.{'0' * decimals}%" if decimals else "0%", key=len
                    )
            if "table:formula" in given and not saved:
                formula = "=" + given["table:formula"].partition("=")[2]
                self.unsaved.setdefault(self._name, {})[self._rows, self._columns - 1] = formula
        elif tag == "text:s":
            self._count(max(1, int(given.get("text:c", 1))))

    def _count(self, letters: int) -> None:
        self._letters += letters * self._copies
        if self._letters > LARGEST_UNPACKED:
            xlsx.check_total(0, self._letters, self._place)
