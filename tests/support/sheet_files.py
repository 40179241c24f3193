"""Sheets in each format, made from rows."""

import csv
import json
import re
import zipfile
from html import escape
from pathlib import Path

import openpyxl

ROWS = [
    ["Title", "Qty", "Mana", "ATK", "HP", "Art"],
    ["NA", 4, 1, 1, 2, "na.png"],
    ["007", 3, 2, 3, 2, "two\nlines"],
    ["#1", 2, 3, 4, 4, "é.png"],
]
FORMATS = ["csv", "tsv", "xlsx", "ods", "json"]


def write(path, rows=ROWS, **worksheets):
    path = Path(path)
    worksheets = worksheets or {"Sheet1": rows}
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, lines in worksheets.items():
            sheet = book.create_sheet(name)
            for line in lines:
                sheet.append(line)
        book.save(path)
    elif path.suffix == ".ods":
        write_ods(path, {name: "".join(map(_ods_row, lines)) for name, lines in worksheets.items()})
    elif path.suffix == ".json":
        path.write_text(
            json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]]), encoding="utf-8"
        )
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t" if path.suffix == ".tsv" else ",").writerows(rows)
    return path


def _ods_row(cells):
    return f"<table:table-row>{''.join(map(_ods_cell, cells))}</table:table-row>"


def _ods_cell(value):
    if not isinstance(value, str):
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
    lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in value.split("\n"))
    return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'


def write_ods(path, tables):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = "".join(f'<table:table table:name="{name}">{rows}</table:table>' for name, rows in tables.items())
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>{body}"
            "</office:spreadsheet></office:body></office:document-content>",
        )


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repack(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)


def calculate(path, value):
    """Give every formula a saved value, as a spreadsheet program would."""
    saved = f"</f><v>{value}</v>".encode()
    repack(
        path, {name: re.sub(rb"</f><v ?/>|</f><v></v>", saved, data) for name, data in parts_of(path).items()}
    )
