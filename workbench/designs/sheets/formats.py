"""Numbers as a workbook shows them, where that changes how they read: percentages, and leading zeros."""

import re

from workbench.designs.sheets.numbers import number_of

BUILT_IN = {9: "0%", 10: "0.00%"}
"""XLSX's own formats, by their number."""


def simplified(code: str) -> str:
    """Empty for a format that makes no such difference."""
    bare = re.sub(r'"[^"]*"|\\.|\[[^]]*]', "", code).partition(";")[0]
    if "%" in bare:
        decimals = re.search(r"\.(0+)", bare)
        return f"0.{decimals[1][:10]}%" if decimals else "0%"
    return bare if re.fullmatch("0{2,20}", bare) else ""


def as_shown(cell: str, code: str) -> str:
    if not code or (number := number_of(cell)) is None:
        return cell
    if code.endswith("%"):
        return f"{100 * number:.{max(len(code) - 3, 0)}f}%"
    return cell.zfill(len(code)) if isinstance(number, int) else cell
