"""The inside of an XLSX file.

A patch rewrites only the cells that change. A library that loads and saves the whole workbook would drop
every formula's saved value, and the charts and drawings that it does not know.
"""

import io
import posixpath
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Mapping
from html import escape, unescape
from xml.etree import ElementTree

from workbench.designs.sheets import formats
from workbench.designs.sheets.grids import (
    LARGEST_UNPACKED,
    MOST_CELLS,
    Patch,
    UnsafePatchError,
    check_size,
    column_of,
    letters,
)
from workbench.designs.sheets.xlsx_tables import Insertion, table_parts, with_rows
from workbench.kit.declarations import Value
from workbench.kit.errors import InputError

_BOOK = "xl/workbook.xml"
_ROW = re.compile(r"<row\b([^>]*?)(?:/>|>(.*?)</row>)", re.DOTALL)
_CELL = re.compile(r"<c\b([^>]*?)(?:/>|>(.*?)</c>)", re.DOTALL)
_ROW_OR_CELL = re.compile(
    r"<(?:\w+:)?(?:row\b([^>]*)>|c\b([^>]*?)(?:/>|>(.*?)(?:</(?:\w+:)?c>|\Z)))", re.DOTALL
)
_ADDRESS = re.compile(r"""\br=["']([A-Za-z]*)(\d+)["']""")
_VALUE = re.compile(r"<(?:\w+:)?v\b[^>/]*>([^<]+)")
_FORMULA = re.compile(r"<(?:\w+:)?f\b[^>]*>([^<]*)")
_ANCHORED = re.compile(r"<(mergeCell|conditionalFormatting|dataValidation|hyperlink|legacyDrawing)\b")
_AFTER_CALCULATION = re.compile(
    r"<(oleSize|customWorkbookViews|pivotCaches|smartTag\w+|webPublish\w+|fileRecoveryPr|extLst)\b|</workbook>"
)


def check_total(cells: int, size: int, place: str) -> None:
    if cells > MOST_CELLS or size > LARGEST_UNPACKED:
        found = (
            f"has over {MOST_CELLS:,} cells"
            if cells > MOST_CELLS
            else f"unpacks to over {LARGEST_UNPACKED >> 20} MB"
        )
        raise InputError(
            f"{place} {found}, the most that is read. Copy the cards to a workbook of their own."
        )


def _worksheets(archive: zipfile.ZipFile) -> dict[str, str]:
    """The part that holds each worksheet."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    return {
        sheet.get("name", ""): posixpath.normpath(targets[link])[1:]
        for sheet in ElementTree.fromstring(archive.read(_BOOK)).iterfind(".//{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id") and link in targets
    }


def survey(archive: zipfile.ZipFile, place: str) -> dict[str, dict[tuple[int, int], str]]:
    """Check each worksheet's size, and find what would pass for blank: errors, and formulas with no saved value."""
    shared = archive.read("xl/sharedStrings.xml") if "xl/sharedStrings.xml" in archive.namelist() else b""
    lengths = [*map(len, re.split(rb"<(?:\w+:)?si\b", shared)[1:])]
    found: dict[str, dict[tuple[int, int], str]] = {}
    cells = size = 0
    for name, part in _worksheets(archive).items():
        odd = found[name] = {}
        row = column = rows = columns = 0
        for match in _ROW_OR_CELL.finditer(archive.read(part).decode()):
            of_row, attributes, content = match.groups()
            address = _ADDRESS.search(attributes if of_row is None else of_row)
            if of_row is not None:
                row, column = int(address[2]) if address else row + 1, -1
                continue
            row, column = (int(address[2]), column_of(address[1])) if address else (row, column + 1)
            if not content:
                continue
            if row > rows or column >= columns:
                rows, columns = max(rows, row), max(columns, column + 1)
                check_size(rows, columns, f"{place}, worksheet {name},")
            value = _VALUE.search(content)
            if value and 't="s"' in attributes:
                size += lengths[int(value[1])]
            elif value and 't="e"' in attributes:
                odd[row, column] = unescape(value[1])
            elif not value and 't="str"' not in attributes and (formula := _FORMULA.search(content)):
                odd[row, column] = f"={unescape(formula[1])}"
        cells += rows * columns
        check_total(cells, size, place)
    return found


def looks_of(archive: zipfile.ZipFile) -> dict[str, tuple[dict[int, str], bool]]:
    """For each worksheet, the format that most of each column's numbers have, and whether it is worked out from others."""
    codes, found, parts = _format_codes(archive), {}, archive.namelist()
    for name, part in _worksheets(archive).items():
        xml, used = archive.read(part).decode(), defaultdict[int, Counter[str]](Counter)
        for cell in _CELL.finditer(xml) if any(codes) else ():
            address, style = _ADDRESS.search(cell[1]), re.search(r'\bs="(\d+)"', cell[1])
            if address and cell[2] and not re.search(r'\bt="[^n]', cell[1]):
                used[column_of(address[1])][
                    codes[int(style[1])] if style and int(style[1]) < len(codes) else ""
                ] += 1
        links = posixpath.join(posixpath.dirname(part), "_rels", f"{posixpath.basename(part)}.rels")
        has_pivot = links in parts and b"pivotTable" in archive.read(links)
        formulas, values = len(re.findall(r"<f[ >/]", xml)), len(re.findall("</c>", xml))
        usual = {column: counts.most_common(1)[0][0] for column, counts in used.items()}
        found[name] = (
            {column: code for column, code in usual.items() if code},
            has_pivot or 3 * formulas > 2 * values,
        )
    return found


def _format_codes(archive: zipfile.ZipFile) -> list[str]:
    """That of each style."""
    if "xl/styles.xml" not in archive.namelist():
        return []
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    own = {
        int(each.get("numFmtId", -1)): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/*")
    }
    codes = formats.BUILT_IN | own
    return [
        formats.simplified(codes.get(int(each.get("numFmtId", 0)), ""))
        for each in styles.iterfind("{*}cellXfs/*")
    ]


def has_formulas(data: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return any(_FORMULA.search(archive.read(part).decode()) for part in _worksheets(archive).values())


def patched(data: bytes, worksheet: str, patch: Patch) -> bytes:
    out, formulas = io.BytesIO(), has_formulas(data)
    with (
        zipfile.ZipFile(io.BytesIO(data)) as archive,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        part, book = _worksheets(archive)[worksheet], archive.read(_BOOK).decode()
        referred_to = "<definedName " in book or _has_addresses(archive)
        xml, insertions = _patched_sheet(archive.read(part).decode(), patch, referred_to)
        parts = {part: xml} | {table: archive.read(table).decode() for table in table_parts(archive, part)}
        for insertion in insertions:
            parts = {name: with_rows(text, insertion) for name, text in parts.items()}
        if formulas:
            parts[_BOOK] = _recalculating(book)
        for each in archive.infolist():
            copy.writestr(each.filename, parts.get(each.filename) or archive.read(each))
    return out.getvalue()


def _has_addresses(archive: zipfile.ZipFile) -> bool:
    """Whether a formula or a chart names cells by address. One that names a table's column survives a move."""
    parts = [
        *_worksheets(archive).values(),
        *(name for name in archive.namelist() if "/charts/chart" in name),
    ]
    formulas = (found for part in parts for found in _FORMULA.findall(archive.read(part).decode()))
    return any(re.search(r"[A-Z]\$?\d|\d:", re.sub(r"\w*\[[^]]*]", "", formula)) for formula in formulas)


def _patched_sheet(xml: str, patch: Patch, referred_to: bool) -> tuple[str, list[Insertion]]:
    body = re.search(r"<sheetData>(.*)</sheetData>", xml, re.DOTALL)
    if body is None:
        raise UnsafePatchError("its worksheet is written in an unusual way")
    rows = {_address(row[1])[1]: (row[1], row[2] or "") for row in _ROW.finditer(body[1])}
    if re.search(r'<f\b[^>]*t="(array|dataTable)"', xml):
        raise UnsafePatchError("some of its cells are filled by an array formula")
    for number, changes in patch.cells.items():
        rows[number] = _with_cells(rows[number], number, changes)
    for (
        number
    ) in patch.removed:  # emptied where it stands, so that nothing which refers to other rows goes astray
        columns = [_address(cell[1])[0] for cell in _CELL.finditer(rows[number][1])]
        rows[number] = _with_cells(rows[number], number, dict.fromkeys(columns, ""))
    insertions = []
    for after, added in sorted(patch.added.items(), reverse=True):
        places = range(after + 1, after + 1 + len(added))
        is_taken = any(cell[2] for number in places for cell in _CELL.finditer(rows.get(number, ("", ""))[1]))
        insertions.append(Insertion(after, len(added), is_taken))
        if is_taken:
            if referred_to or _ANCHORED.search(xml):
                raise UnsafePatchError("a new row would move cells that formulas or formats refer to")
            rows = {number + len(added) * (number > after): row for number, row in rows.items()}
        for number, cells in zip(places, added, strict=True):
            rows[number] = _with_cells(rows.get(number, (f' r="{number}"', "")), number, cells)
    written = "".join(
        re.sub(r'(<(?:row|c)\b[^>]*?\br="[A-Z]*)\d+', rf"\g<1>{number}", f"<row{attributes}>{cells}</row>")
        if _address(attributes)[1] != number
        else f"<row{attributes}>{cells}</row>"
        for number, (attributes, cells) in sorted(rows.items())
    )
    return re.sub(r"<dimension\b[^>]*/>", "", xml[: body.start(1)]) + written + xml[body.end(1) :], insertions


def _address(attributes: str) -> tuple[int, int]:
    if not (found := _ADDRESS.search(attributes)):
        raise UnsafePatchError("its worksheet is written in an unusual way")
    return column_of(found[1]), int(found[2])


def _with_cells(row: tuple[str, str], number: int, changes: Mapping[int, Value]) -> tuple[str, str]:
    cells = {_address(cell[1])[0]: cell[0] for cell in _CELL.finditer(row[1])}
    for column, value in changes.items():
        old, address = cells.get(column, ""), f"{letters(column)}{number}"
        if _FORMULA.search(old):
            raise UnsafePatchError(f"the formula in {address} would be lost")
        style = re.match(r'<c\b[^>]*?( s="\d+")', old)
        cells[column] = f'<c r="{address}"{style[1] if style else ""}{_content(value)}'
    return re.sub(r' spans="[^"]*"', "", row[0]), "".join(cell for _, cell in sorted(cells.items()))


def _content(value: Value) -> str:
    if isinstance(value, bool):
        return f' t="b"><v>{value:d}</v></c>'
    if not isinstance(value, str):
        return f"><v>{value}</v></c>"
    if re.search(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", value) or len(value) > 32_767:
        raise UnsafePatchError("a cell holds text that a workbook cannot")
    # An inline string is text, whatever it starts with.
    return (
        f' t="inlineStr"><is><t xml:space="preserve">{escape(value, quote=False)}</t></is></c>'
        if value
        else "/>"
    )


def _recalculating(book: str) -> str:
    """Asks the next spreadsheet program that opens it to work its formulas out again."""
    book = re.sub(r' fullCalcOnLoad="\w+"', "", book)
    if "<calcPr" in book:
        return book.replace("<calcPr", '<calcPr fullCalcOnLoad="1"', 1)
    return _AFTER_CALCULATION.sub(r'<calcPr fullCalcOnLoad="1"/>\g<0>', book, count=1)
