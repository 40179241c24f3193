"""`workbench cards`."""

import argparse
import json
import sys
from typing import TYPE_CHECKING

from workbench.cli.options import Commands, add_sheet_options, columns_in

if TYPE_CHECKING:
    from workbench.designs.sheets.bare import BareSheet

_ROWS_SHOWN = 30
_WIDEST_CELL = 28


def add_to(commands: Commands) -> None:
    cards = commands.add_parser("cards", help="show how a sheet is read, with no game")
    cards.add_argument(
        "file", metavar="FILE", help="CSV, TSV, XLSX, ODS or JSON, or the link of a Google Sheet"
    )
    add_sheet_options(cards)
    cards.add_argument("--json", action="store_true", help="print one JSON object, with every card")
    cards.set_defaults(command=_cards)


def _cards(options: argparse.Namespace) -> int:
    from workbench.designs.sheets.bare import read_bare
    from workbench.designs.sheets.books import book_named

    sheet = read_bare(book_named(options.file, options.encoding), options.sheet, columns_in(options))
    for warning in sheet.warnings:
        print(warning, file=sys.stderr)
    if options.json:
        read = [table.grid.name for table in sheet.tables if table.grid.name]
        found = {"cards": sheet.cards, "warnings": sheet.warnings, "mapping": sheet.mapping}
        print(json.dumps(found | {"worksheets": read}))
    else:
        print(_described(sheet))
    return 0


def _described(sheet: "BareSheet") -> str:
    mapped = [key for key in sheet.columns if key in sheet.mapping]
    others = [key for key in sheet.columns if key not in mapped]
    lines = [f"{sheet.book.place}: {sheet.summary}", ""]
    lines += [f"  {key:<6}  is the column {heading!r}" for key, heading in sheet.mapping.items()]
    lines += [f"  Also kept: {', '.join(map(_printable, others))}"] * bool(others)
    lines += ["  Correct this with --column FIELD=HEADING.", ""]
    keys = mapped + others[: max(0, 6 - len(mapped))]
    rows = [[*map(_cell, keys)], *([_cell(card[key]) for key in keys] for card in sheet.cards[:_ROWS_SHOWN])]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    if len(sheet.cards) > _ROWS_SHOWN:
        lines.append(f"and {len(sheet.cards) - _ROWS_SHOWN:,} more. --json gives them all.")
    return "\n".join(lines)


def _cell(value: object) -> str:
    text = _printable("" if value is None else str(value))
    return text if len(text) <= _WIDEST_CELL else f"{text[: _WIDEST_CELL - 1]}…"


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))
