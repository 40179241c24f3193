"""Putting edited cards back into the designer's file, with all else in it left as it is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher

from workbench.designs.sheets import delimited, encodings, records
from workbench.designs.sheets.books import Book, book_of, tables_in
from workbench.designs.sheets.checking import card_list
from workbench.designs.sheets.grids import Patch, UnsafePatchError
from workbench.designs.sheets.tables import Table
from workbench.designs.snapshot import CardList, Row
from workbench.kit.declarations import Spec, Value
from workbench.kit.errors import InputError


@dataclass(frozen=True)
class Saver:
    """Nothing that it gives is unchecked: each file is read back, and must hold these very cards."""

    cards: CardList
    specs: Mapping[str, Spec]
    meaning: Callable[[str, Value], object]
    """What a cell of a column says, so that a deck list spelt another way does not count as changed."""
    encoding: str = ""

    def patched(self, data: bytes, place: str, worksheet: str, columns: Mapping[str, str]) -> bytes:
        try:
            book, table, old = self._read(data, place, worksheet, columns)
        except InputError:
            raise UnsafePatchError("it no longer reads as these cards") from None
        if self._holds(old):
            return data
        patch = self._patch(table, old)
        if book.suffix == ".ods":
            raise UnsafePatchError("an ODS file is never rewritten")
        if book.suffix == ".xlsx":
            from workbench.designs.sheets import xlsx

            data = xlsx.patched(data, table.grid.name, patch)
        else:
            data = self._patched_text(book, table, patch)
        if not self._reads_back(data, place, table.grid.name, columns):
            raise UnsafePatchError("its layout cannot hold the edited cards")
        return data

    def _patched_text(self, book: Book, table: Table, patch: Patch) -> bytes:
        text, _, encoding = encodings.decode(book.data, book.place, self.encoding)
        if book.suffix == ".json":
            text = records.patched(text, table.grid.name, patch)
        else:
            text = delimited.patched(text, table.grid.separator, patch, table.decimal_comma)
            if encoding == "utf-8" and book.data.isascii():
                return delimited.for_excel(text)
        return encodings.encode_like(text, book.data, book.place, self.encoding)

    def fresh(self) -> tuple[bytes, str, dict[str, str]]:
        """A new file, its suffix and its mapping. It is CSV, unless a card would pass for a comment or a total."""
        headings = delimited.headings_to_write(self.cards, self.specs)
        corrected = self.cards.origin.columns if self.cards.origin else {}
        columns = {key: headings.get(key, "") for key in self.specs if key.casefold() in corrected}
        suffix = ".tsv" if self.cards.separator == "\t" else ".csv"
        for write, ending in [(delimited.sheet_bytes, suffix), (records.json_bytes, ".json")]:
            if self._reads_back(data := write(self.cards, self.specs), ending, "", columns):
                return data, ending, columns
        raise InputError(
            "These cards cannot be saved so that they read back the same. "
            "Look for control characters in their text, or for more cards than a sheet may hold."
        )

    def _read(
        self, data: bytes, place: str, worksheet: str, columns: Mapping[str, str]
    ) -> tuple[Book, Table, CardList]:
        book = book_of(data, place, encoding=self.encoding)
        table = tables_in(book, self.specs, worksheet, columns)[0]
        return book, table, card_list(book, table, self.specs, columns)

    def _reads_back(self, data: bytes, place: str, worksheet: str, columns: Mapping[str, str]) -> bool:
        try:
            return self._holds(self._read(data, place, worksheet, columns)[2])
        except InputError:
            return False

    def _holds(self, found: CardList) -> bool:
        rows = self.cards.rows
        return len(found.rows) == len(rows) and not any(map(self._changed, found.rows, rows))

    def _changed(self, old: Row, new: Row) -> list[str]:
        return [
            key
            for key, value in new.items()
            if old.get(key, "") != value and self.meaning(key, old.get(key, "")) != self.meaning(key, value)
        ]

    def _patch(self, table: Table, old: CardList) -> Patch:
        patch, columns, rows = Patch(), dict(table.keys), self.cards.rows
        for key, heading in delimited.headings_to_write(self.cards, self.specs).items():
            if key not in columns:
                if table.header is None:
                    raise UnsafePatchError("it has no row of headings for a new column")
                columns[key] = max(columns.values()) + 1
                patch.cells.setdefault(table.header.number, {})[columns[key]] = heading
        new_columns = [key for key in columns if key not in table.keys]
        was, now = [row["name"] for row in old.rows], [row["name"] for row in rows]
        last = table.lines[0].number - 1
        for _, i, i_end, j, j_end in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
            # A new name in the place of an old one is that row, renamed.
            for line, before, after in zip(
                table.lines[i:i_end], old.rows[i:i_end], rows[j:j_end], strict=False
            ):
                keys, last = self._changed(before, after) + new_columns, line.number
                if was != now and line.at(columns["name"]) != after["name"]:
                    keys.append("name")  # a duplicate keeps the name that it was given
                if keys:
                    patch.cells[line.number] = {columns[key]: after[key] for key in keys}
            patch.removed |= {line.number for line in table.lines[i + j_end - j : i_end]}
            for row in rows[j + i_end - i : j_end]:
                patch.added.setdefault(last, []).append({at: row.get(key, "") for key, at in columns.items()})
        return patch
