"""A sheet by itself, with no game."""

from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.designs.layouts import sizes
from workbench.designs.sheets.bare import BareSheet, read_bare
from workbench.designs.sheets.books import book_at, pasted
from workbench.designs.sheets.links import is_link
from workbench.designs.sheets.records import looks_like_json
from workbench.kit.errors import InputError, pick

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

    from workbench.widgets.sheet_browser import SheetBrowser

_ROWS_SHOWN = 10


def read_sheet(
    source: str | Path,
    *,
    sheet: str | None = None,
    columns: Mapping[str, str | None] | None = None,
    encoding: str | None = None,
) -> "CardSheet":
    """Read a CSV, TSV, XLSX, ODS or JSON file, pasted text, or a Google Sheet by its link.

    `sheet` names a worksheet, and `columns` corrects the mapping, as in `{"attack": "Might"}`.
    `encoding`, such as "cp1250", is for a text file that is not in Unicode.
    """
    if not isinstance(source, str | Path):
        raise InputError(
            f"A sheet cannot be read from a {type(source).__name__}. Give a path, or pasted text."
        )
    if isinstance(source, str) and (
        "\n" in source or "\r" in source or looks_like_json(source) or is_link(source)
    ):
        return CardSheet(read_bare(pasted(source), sheet, columns))
    return CardSheet(read_bare(book_at(Path(source).expanduser(), encoding), sheet, columns))


class CardSheet:
    """The cards of a sheet, and how it was read. It follows whatever is corrected or opened in `browse`."""

    def __init__(self, sheet: BareSheet) -> None:
        self._sheet = sheet

    @property
    def cards(self) -> "pd.DataFrame":
        """A row a card: the usual columns under their usual names, then the others."""
        import pandas as pd

        cards = self._sheet.cards
        return pd.DataFrame({key: _series([card[key] for card in cards]) for key in self._sheet.columns})

    @property
    def mapping(self) -> dict[str, str]:
        """The heading that each of name, count, cost, attack, health and text was found under."""
        return self._sheet.mapping

    @property
    def warnings(self) -> list[str]:
        """What was guessed, skipped or left as text."""
        return list(self._sheet.warnings)

    @property
    def worksheets(self) -> list[str]:
        """All that the file has."""
        return self._sheet.book.worksheets

    def browse(self) -> "SheetBrowser":
        """Search and page through the cards, correct the mapping, or open another sheet."""
        from workbench.widgets.sheet_browser import SheetBrowser

        return SheetBrowser(self._sheet, lambda sheet: setattr(self, "_sheet", sheet))

    def plot(self, x: str, y: str | None = None) -> "go.Figure":
        """One column against another, or with no `y` the number of cards at each value."""
        from workbench.charts import sheet_columns

        if y is None:
            return sheet_columns.spread(self._sheet.cards, self._column(x))
        return sheet_columns.scatter(self._sheet.cards, self._column(x), self._column(y))

    def export(
        self,
        path: str | Path | None = None,
        *,
        format: str | None = None,
        paper: str = "a4",
        backs: bool = True,
        size: str | None = None,
        bleed: float = 0,
        safe: float | None = None,
        save_ink: bool = False,
        url: str | None = None,
    ) -> Path:
        """As `Design.export`, with faces made from the columns."""
        from workbench.api.exporting import CardStock, export
        from workbench.printing.print_runs import run_of_sheet

        folder = self._sheet.book.path and self._sheet.book.path.parent
        stock = CardStock.of(size or sizes.USUAL, bleed, safe, save_ink)
        return export(
            lambda on: run_of_sheet(self._sheet, folder, on), stock, path, format, paper, backs, url
        )

    def _column(self, name: str) -> str:
        """A column goes by its usual name or by its heading."""
        keys = {heading: key for key, heading in self.mapping.items()} | {
            key: key for key in self._sheet.columns
        }
        return keys[pick("column", name, keys)]

    def __len__(self) -> int:
        return len(self._sheet.cards)

    def __repr__(self) -> str:
        return "\n".join([f"<CardSheet {self._sheet.book.place}: {self._sheet.summary}>", *self.warnings])

    def _repr_html_(self) -> str:
        import pandas as pd

        sheet = self._sheet
        mapping = ", ".join(f"<b>{key}</b> ← {escape(heading)}" for key, heading in self.mapping.items())
        notes = "".join(f"<li>{escape(warning)}</li>" for warning in sheet.warnings)
        first = [
            ["" if card[key] is None else str(card[key]) for key in sheet.columns]
            for card in sheet.cards[:_ROWS_SHOWN]
        ]
        cut = [[" ".join(cell[:60].split()) + "…" * (len(cell) > 60) for cell in row] for row in first]
        table = pd.DataFrame(cut, columns=sheet.columns).to_html(index=False, border=0)
        more = (
            f"<p>and {len(self) - _ROWS_SHOWN:,} more: see <code>.cards</code> or <code>.browse()</code></p>"
        )
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(sheet.book.place)}</b>: {sheet.summary}</p>'
            f"<p>{mapping}</p><ul>{notes}</ul>{table}{more * (len(self) > _ROWS_SHOWN)}</div>"
        )


def _series(cells: list[str | int | float | None]) -> "pd.Series":
    """Whole numbers stay whole beside a blank."""
    import pandas as pd

    kinds = set(map(type, cells))
    return pd.Series(cells, dtype="Int64" if kinds == {int, type(None)} else None)
