"""Sheets as people keep them. A file is a book of grids; a grid holds a table; a game's columns type it."""

from workbench.designs.sheets.checking import check_rows, read_sheet
from workbench.designs.sheets.delimited import sheet_bytes
from workbench.designs.sheets.grids import LARGEST_FILE

__all__ = ["LARGEST_FILE", "check_rows", "read_sheet", "sheet_bytes"]
