"""A table as a game's cards, typed by the columns that the game declares."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from workbench.designs.sheets.books import Book
from workbench.designs.sheets.grids import letters, rows_named, some
from workbench.designs.sheets.headings import Corrections
from workbench.designs.sheets.numbers import number_of
from workbench.designs.sheets.tables import Table
from workbench.designs.snapshot import BadCellsError, CardList, Origin, Row, spill_in
from workbench.kit.declarations import Spec, Value
from workbench.kit.errors import InputError, listing


def card_list(book: Book, table: Table, specs: Mapping[str, Spec], corrections: Corrections) -> CardList:
    columns = {key.strip().casefold(): str(heading or "") for key, heading in corrections.items()}
    _check_columns(table, specs, columns)
    raw = {line.number: {key: line.at(column) for key, column in table.keys.items()} for line in table.lines}
    warnings = table.warnings + _rename_duplicates(raw, table.place)
    headings = {key: table.labels[column] if key in specs else key for key, column in table.keys.items()}
    rows = check_rows(raw, specs, table.place, headings, table.plainly)
    return CardList(
        rows,
        headings,
        table.grid.separator if table.grid.separator in (";", "\t") else ",",
        tuple(warnings),
        Origin(
            table.place,
            book.path,
            book.data,
            book.suffix,
            table.grid.name,
            columns,
            "",
            book.in_code_page,
            book.link,
        ),
        {str(row["name"]): number for row, number in zip(rows, raw, strict=True)},
        book.encoding,
        table.formats,
    )


def _check_columns(table: Table, specs: Mapping[str, Spec], corrected: Mapping[str, str]) -> None:
    if missing := [
        name for name, spec in specs.items() if spec.default is None and name not in table.mapping
    ]:
        found = ", ".join(table.labels.values())[:300]
        has = (
            f"Its headings, in row {table.header.number}, are"
            if table.header
            else "It has no row of headings, only"
        )
        raise InputError(
            f"{table.place} has no column called {', '.join(missing)}. {has}: {found}. "
            "Add the heading, or say in the mapping which column it is."
        )
    if not table.lines:
        raise InputError(" ".join([f"{table.place} holds no cards.", *table.notes]))
    for name, column in table.mapping.items():
        if table.header and name.casefold() not in corrected and (heading := table.header.at(column)):
            same = [
                letters(at)
                for at, cell in enumerate(table.header.cells)
                if cell.casefold() == heading.casefold()
            ]
            if len(same) > 1:
                raise InputError(
                    f"{table.place} has two columns called {heading!r}: {' and '.join(same)}. "
                    f"Rename one, or say in the mapping which is {name}."
                )


def _rename_duplicates(raw: Mapping[int, dict[str, str]], place: str) -> list[str]:
    """A game knows a card by its name, so the second Imp becomes `Imp (2)`."""
    taken = {row["name"] for row in raw.values()}
    last: dict[str, int] = {}
    renamed = []
    for number, row in raw.items():
        name = row["name"]
        if name and name in last:
            while row["name"] in taken:
                last[name] += 1
                row["name"] = f"{name} ({last[name]})"
            taken.add(row["name"])
            renamed.append(f"row {number} as {row['name']!r}")
        last.setdefault(name, 1)
    note = f"{place}: A game needs a different name for each row, so it reads {some(renamed)}. Rename or merge them."
    return [note] * bool(renamed)


def check_rows(
    rows: Mapping[int, Mapping[str, object]],
    specs: Mapping[str, Spec],
    place: str,
    headings: Mapping[str, str] | None = None,
    plainly: Callable[[str], str] = str,
) -> tuple[Row, ...]:
    """Typed rows from raw ones, given by row number. Every bad cell is reported at once."""
    found = next(iter(rows.values()), specs)
    if missing := [name for name, spec in specs.items() if spec.default is None and name not in found]:
        raise InputError(
            f"{place} has no column called {', '.join(missing)}. It has: {', '.join(found)[:200]}."
        )
    problems: list[tuple[int, str, str]] = []
    checked: list[Row] = []
    first_rows: dict[str, int] = {}
    for number, raw in rows.items():
        row: dict[str, Value] = {key: str(value) for key, value in raw.items()}
        for name, spec in specs.items():
            try:
                row[name] = _typed(spec, name, raw, plainly)
            except InputError as error:
                problems.append((number, name, f"{error}{spill_in(raw)}"))
        name = str(row["name"])
        if not name:
            problems.append((number, "name", "it is empty. Name the card, or remove the row."))
        elif first_rows.setdefault(name, number) != number:
            problems.append((number, "name", f"{name!r} is in row {first_rows[name]} too. Rename one."))
        checked.append(row)
    if problems:
        raise _bad_cells([(row, (headings or {}).get(key, key), text) for row, key, text in problems], place)
    return tuple(checked)


def _typed(spec: Spec, name: str, raw: Mapping[str, object], plainly: Callable[[str], str]) -> Value:
    cell = raw.get(name, "")
    if cell == "":
        if name in raw and spec.blank_if and str(raw.get(spec.blank_if[0])).casefold() == spec.blank_if[1]:
            return spec.parse(spec.low)
        # A blank cell in a `count` column could mean 0 or 1, so it gets no default.
        if spec.default is not None and not (name == "count" and name in raw):
            return spec.default
    if (
        spec.kind == "float"
        and isinstance(cell, str)
        and cell.endswith("%")
        and (share := number_of(plainly(cell[:-1].strip()))) is not None
    ):
        return spec.parse(round(share / 100, 12))
    return spec.parse(plainly(cell) if spec.kind in ("int", "float") and isinstance(cell, str) else cell)


def _bad_cells(problems: list[tuple[int, str, str]], place: str) -> BadCellsError:
    texts = [f"{place}, row {number}, column {column}: {text}" for number, column, text in problems]
    message = listing(texts, "bad cells")
    if message.endswith("\n  ..."):
        by_column: dict[str, list[int]] = defaultdict(list)
        for number, column, _ in problems:
            by_column[column].append(number)
        message += "".join(
            f"\n  In all, column {column}: {rows_named(rows)}." for column, rows in by_column.items()
        )
    return BadCellsError(message, texts)
