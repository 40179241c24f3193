"""Card lists as CSV."""

import codecs
import csv
import io
from collections.abc import Mapping
from pathlib import Path

from workbench.designs.blueprint import CardList, Row
from workbench.designs.files import read_bytes, shown
from workbench.kit.declarations import Spec, Value
from workbench.kit.errors import InputError

LARGEST_FILE = 20 << 20
_MOST_PROBLEMS_LISTED = 50
_SUMS = ("total", "totals", "grand total", "sum")
_FORMULA_STARTS = ("=", "+", "-", "@")


def read_sheet(path: Path, specs: Mapping[str, Spec]) -> CardList:
    place = shown(path)
    text = _decode(read_bytes(path, LARGEST_FILE), place)
    separator = max(",;\t|", key=text.lstrip().partition("\n")[0].count)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        lines = [(number, cells) for number, cells in enumerate(reader, 1) if any(map(str.strip, cells))]
    except csv.Error as error:
        raise InputError(
            f"{place}, line {reader.line_num}: {error}. Check its quotes, or save it as CSV."
        ) from None
    if len(lines) < 2:
        raise InputError(f"{place} holds no cards. It needs a row of headings, then a row for each card.")

    width = max(len(cells) for _, cells in lines)
    columns = [[_unguard(cells[at]) if at < len(cells) else "" for _, cells in lines] for at in range(width)]
    headings: dict[str, str] = {}
    by_key: dict[str, list[str]] = {}
    for position, (heading, *cells) in enumerate(columns, 1):
        if not heading and not any(cells):
            continue
        if not heading:
            number = next(number for (number, _), cell in zip(lines[1:], cells, strict=True) if cell)
            raise InputError(
                f"{place}, row {number}: column {position} has a value but no heading. "
                f"Give it a heading in row {lines[0][0]}, or put quotes round text that holds a {separator!r}."
            )
        declared = heading.casefold().replace(" ", "_")
        key = declared if declared in specs else heading
        if key in headings:
            raise InputError(f"{place} has two columns called {heading!r}. Rename or remove one.")
        headings[key], by_key[key] = heading, cells

    rows = {number: {key: by_key[key][at] for key in headings} for at, (number, _) in enumerate(lines[1:])}
    return CardList(check_rows(rows, specs, place), headings, separator)


def check_rows(
    rows: Mapping[int, Mapping[str, object]], specs: Mapping[str, Spec], place: str
) -> tuple[Row, ...]:
    """Typed rows from raw ones, given by row number. Every bad cell is reported at once."""
    found = next(iter(rows.values()), specs)
    if missing := [name for name, spec in specs.items() if spec.default is None and name not in found]:
        raise InputError(
            f"{place} has no column called {', '.join(missing)}. Its first row must hold the headings, "
            f"and reads: {', '.join(found)[:200]}."
        )
    problems: list[str] = []
    checked: list[Row] = []
    first_rows: dict[str, int] = {}
    for number, raw in rows.items():
        row: dict[str, Value] = {key: str(value) for key, value in raw.items()}
        for name, spec in specs.items():
            try:
                # A count left out of a filled column may mean none or one.
                blank = name not in raw or (raw[name] == "" and name != "count")
                if (
                    raw.get(name) == ""
                    and spec.blank_if
                    and str(raw.get(spec.blank_if[0])).casefold() == spec.blank_if[1]
                ):
                    row[name] = spec.parse(spec.low)
                    continue
                row[name] = spec.default if blank and spec.default is not None else spec.parse(raw[name])
            except InputError as error:
                problems.append(f"row {number}, column {name}: {error}")
        name = str(row["name"])
        if not name:
            problems.append(f"row {number}, column name: it is empty. Name the card, or remove the row.")
        elif first_rows.setdefault(name, number) != number:
            problems.append(
                f"row {number}, column name: {name!r} is in row {first_rows[name]} too. Rename one."
            )
        elif name.casefold().rstrip(":") in _SUMS and _adds_up(row, checked):
            problems.append(f"row {number} adds up the rows above it, so it is not a card. Remove it.")
        checked.append(row)
    if len(problems) == 1:
        raise InputError(f"{place}, {problems[0]}")
    if problems:
        more = ["..."] if len(problems) > _MOST_PROBLEMS_LISTED else []
        heading = f"{place} has {len(problems):,} bad cells:"
        raise InputError("\n  ".join([heading, *problems[:_MOST_PROBLEMS_LISTED], *more]))
    return tuple(checked)


def _adds_up(total: Row, rows: list[Row]) -> bool:
    """Whether any number in `total` is the sum of its column, or is missing."""
    for key, value in total.items():
        numbers = [cell for row in rows if isinstance(cell := row[key], int | float)]
        if len(numbers) > 1 and any(numbers) and value in ("", sum(numbers)):
            return True
    return False


def sheet_bytes(cards: CardList, specs: Mapping[str, Spec]) -> bytes:
    headings = dict(cards.headings)
    for name, spec in specs.items():
        if any(row[name] != spec.default for row in cards.rows):
            headings.setdefault(name, name)
    out = io.StringIO()
    writer = csv.writer(out, delimiter=cards.separator, lineterminator="\n")
    writer.writerow(map(_guard, headings.values()))
    writer.writerows([_guard(row[key]) for key in headings] for row in cards.rows)
    text = out.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark to read UTF-8


def _decode(data: bytes, place: str) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{place} is not a text file. Save the sheet as CSV, in UTF-8.")


def _guard(value: Value) -> str:
    """A spreadsheet would run text that starts like a formula; an apostrophe in front stops it."""
    if isinstance(value, bool):
        return str(value).lower()
    risky = isinstance(value, str) and value.lstrip("'").startswith(_FORMULA_STARTS)
    return f"'{value}" if risky else str(value)


def _unguard(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and cell.lstrip("'").startswith(_FORMULA_STARTS) else cell
