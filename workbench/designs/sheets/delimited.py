"""CSV and its kin: any separator, read and patched record by record."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from workbench.designs.sheets.grids import (
    Grid,
    Line,
    Patch,
    UnsafePatchError,
    check_size,
    line_of,
    rows_named,
)
from workbench.designs.sheets.headings import USUAL, known_words, squashed
from workbench.designs.sheets.numbers import looks_numeric
from workbench.designs.snapshot import CardList
from workbench.kit.declarations import Spec, Value
from workbench.kit.errors import InputError

_SEPARATORS = ",;\t|"
_RARE_SEPARATORS = ":~^ "
_FORMULA_STARTS = ("=", "+", "-", "@")
_MOST_LINES = 1_100_000  # a spreadsheet may export all of its million empty rows
_LINES_SAMPLED = 300
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)


def read_grid(text: str, place: str, notes: Iterable[str] = ()) -> Grid:
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        check_size(_MOST_LINES, 1, place)
    texts = io.StringIO(text, newline="").readlines()
    separator = _separator(texts)
    lines: list[Line] = []
    literal, widest = [], 0
    for number, (_, cells, is_literal) in enumerate(_records(texts, separator, place), 1):
        if any(cells) and (line := line_of(number, cells, len(cells))):
            widest = max(widest, len(line.cells))
            check_size(len(lines) + 1, widest, place)
            line.cells[:] = map(_unguard, line.cells)
            lines.append(line)
            literal += [number] * is_literal
    notes = list(notes)
    if literal:
        notes.append(
            f"The quotes in {rows_named(literal)} do not enclose whole cells, so they are kept as text."
        )
    if separator in _RARE_SEPARATORS:
        notes.append(
            f"Its columns are taken to be separated by {'spaces' if separator == ' ' else repr(separator)}."
        )
    return Grid(lines, separator=separator, notes=tuple(notes))


def _records(texts: list[str], separator: str, place: str) -> Iterator[tuple[str, list[str], bool]]:
    """Each record's own text, its cells, and whether its quotes had to be taken literally."""
    start = number = 0
    while start < len(texts):
        reader = _reader((texts[at] for at in range(start, len(texts))), separator)
        first = start
        try:
            for cells in reader:
                end = first + reader.line_num
                if end > start + 1 and texts[start].startswith("# "):
                    break  # a quote in a comment must not swallow the cards below
                yield "".join(texts[start:end]), cells, False
                start, number = end, number + 1
        except csv.Error as error:
            if "expected after" not in str(error) and not texts[start].startswith("# "):
                problem = (
                    "a quote is opened and never closed"
                    if "end of data" in str(error)
                    else "a cell is far too long"
                )
                raise InputError(f"{place}, row {number + 1}: {problem}. Check its quotes.") from None
        if start < len(texts):
            yield texts[start], *_loosely(texts[start], separator)
            start, number = start + 1, number + 1


def _reader(texts: Iterable[str], separator: str, strict: bool = True) -> Any:
    return csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=strict)


def _loosely(text: str, separator: str) -> tuple[list[str], bool]:
    try:
        return next(_reader([re.sub(rf'" +(?={re.escape(separator)}|\s*$)', '"', text)], separator)), False
    except csv.Error:
        return text.rstrip("\r\n").split(separator), not text.startswith("# ")


def _separator(texts: list[str]) -> str:
    """The separator that yields the most known headings, or else the most rows of equal width."""
    if texts and (declared := _DECLARED_SEPARATOR.match(texts[0])) and declared[1] != '"':
        return declared[1]
    useful = (text[:20_000] for text in texts if text.strip() and not text.startswith(("# ", "//", "```")))
    sample, known = list(islice(useful, _LINES_SAMPLED)), known_words(USUAL)
    scores = {}
    for separator in _SEPARATORS + _RARE_SEPARATORS:
        if not any(separator in text for text in sample):
            continue
        try:
            rows = list(_reader((text.strip(" \r\n") + "\n" for text in sample), separator, strict=False))
        except csv.Error:
            rows = [text.split(separator) for text in sample]
        width, times = max(Counter(map(len, rows)).items(), key=lambda item: item[::-1])
        evenness = times / len(rows) if width > 1 else 0
        named = max((len({*map(squashed, row)} & known) for row in rows[:30] if len(row) > 1), default=0)
        if separator in _SEPARATORS:
            if named or evenness:
                scores[separator] = (named, True, evenness, width)
        elif evenness >= 0.9 and (named > 1 or any(map(looks_numeric, rows[-1]))):
            scores[separator] = (named * (not scores), False, evenness, width)
    unused = (separator for separator in _SEPARATORS if not any(separator in text for text in sample))
    return max(scores, key=scores.__getitem__) if scores else next(unused, ",")


def patched(text: str, separator: str, patch: Patch, decimal_comma: bool) -> str:
    """Every record that the patch leaves alone keeps its very text."""
    texts = io.StringIO(text, newline="").readlines()
    ending = texts[0][len(texts[0].rstrip("\r\n")) :] or "\n"

    def record(cells: list[str], changes: Mapping[int, Value]) -> str:
        cells = cells + [""] * (max(changes, default=0) + 1 - len(cells))
        for column, value in changes.items():
            cells[column] = guarded(value)
            if decimal_comma and isinstance(value, float):
                cells[column] = cells[column].replace(".", ",")
        return _written(cells, separator) + ending

    parts = []
    try:
        for number, (own, cells, _) in enumerate(_records(texts, separator, "The file"), 1):
            if number in patch.cells:
                parts.append(record(cells, patch.cells[number]))
            elif number not in patch.removed:
                parts.append(own + ending * (number in patch.added and not own.endswith(("\n", "\r"))))
            parts += [record([], row) for row in patch.added.get(number, [])]
    except csv.Error:
        raise UnsafePatchError("its separator cannot hold the new cells") from None
    return "".join(parts)


def headings_to_write(cards: CardList, specs: Mapping[str, Spec]) -> dict[str, str]:
    """The file's own, then any optional column that has come to hold a value."""
    used = [name for name, spec in specs.items() if any(row[name] != spec.default for row in cards.rows)]
    return dict(cards.headings) | {name: name for name in used if name not in cards.headings}


def sheet_bytes(cards: CardList, specs: Mapping[str, Spec]) -> bytes:
    """A new CSV file that holds the headings and the cards, and nothing else."""
    headings = headings_to_write(cards, specs)
    rows: list[Iterable[Value]] = [headings.values(), *([row[key] for key in headings] for row in cards.rows)]
    text = "".join(_written(map(guarded, row), cards.separator) + "\n" for row in rows)
    return for_excel(text)


def for_excel(text: str) -> bytes:
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark to read UTF-8


def _written(cells: Iterable[str], separator: str) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerow(cells)
    return out.getvalue().removesuffix("\r\n")


def guarded(value: Value) -> str:
    """A spreadsheet would run text that starts like a formula; an apostrophe in front stops it."""
    if isinstance(value, bool):
        return str(value).lower()
    risky = isinstance(value, str) and value.lstrip("'").startswith(_FORMULA_STARTS)
    return f"'{value}" if risky else str(value)


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell.lstrip("'").startswith(_FORMULA_STARTS) else cell
