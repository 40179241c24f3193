"""Look through any sheet, with no game."""

import math
from collections.abc import Callable
from dataclasses import replace

from workbench.bundles import script, styles
from workbench.designs.sheets.bare import BareSheet, read_bare
from workbench.designs.sheets.books import pasted
from workbench.designs.sheets.headings import USUAL
from workbench.widgets.base import Widget
from workbench.widgets.requests import request
from workbench.widgets.sheet_state import Upload, cell_text, encoding_menu, menus_state

PAGE = 25


class SheetBrowser(Widget):
    _esm = script("sheets/sheet_browser.js")
    _css = styles("sheets/sheet.css")

    def __init__(self, sheet: BareSheet, on_change: Callable[[BareSheet], None]) -> None:
        super().__init__()
        self._on_change = on_change
        self._show(sheet)

    @request
    def upload_sheet(self, name: str, data: bytes) -> None:
        self._open(Upload(name[:200], data))

    @request
    def decode_as(self, encoding: str) -> None:
        self._open(replace(self._upload, encoding=encoding))

    @request
    def paste_sheet(self, text: str) -> None:
        self._show(read_bare(pasted(text)))

    @request
    def read_as(self, worksheet: str, columns: dict[str, str]) -> None:
        self._show(read_bare(self._sheet.book, worksheet, columns))

    @request
    def browse(self, search: str, page: int) -> None:
        sheet, wanted = self._sheet, search.strip().casefold()
        found = [
            card
            for card in sheet.cards
            if not wanted or any(wanted in str(cell).casefold() for cell in card.values() if cell is not None)
        ]
        pages = max(1, math.ceil(len(found) / PAGE))
        page = min(max(page, 0), pages - 1)
        self.state = menus_state(USUAL, sheet.tables) | {
            **(encoding_menu(sheet.book.encoding) if sheet.book.in_code_page else {}),
            "place": sheet.book.place,
            "summary": sheet.summary,
            "worksheets": sheet.book.worksheets,
            "worksheet": sheet.tables[0].grid.name if sheet.worksheet else "",
            "corrections": {key: heading or "" for key, heading in sheet.corrections.items()},
            "warnings": sheet.warnings,
            "search": search,
            "found": len(found),
            "page": page,
            "pages": pages,
            "head": [{"key": key, "mapped": key in USUAL} for key in sheet.columns],
            "rows": [[cell_text(card[key]) for key in sheet.columns] for card in found[page * PAGE :][:PAGE]],
        }

    def _open(self, upload: Upload) -> None:
        """The menu shows even if the file cannot be read, since another encoding may be what it needs."""
        self.state, self._upload = self.state | {"encodings": []} | upload.encoding_menu(), upload
        book = self._sheet.book
        self._show(read_bare(replace(upload.book, path=book.path if book.data == upload.data else None)))

    def _show(self, sheet: BareSheet) -> None:
        self._sheet, self._upload = sheet, Upload(sheet.book.place, sheet.book.data, sheet.book.encoding)
        self._on_change(sheet)
        self.browse("", 0)
