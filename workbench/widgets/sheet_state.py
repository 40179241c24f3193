"""What a page is sent about a sheet that is being imported or browsed."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from workbench.designs import importing
from workbench.designs.differences import differences
from workbench.designs.sheets import encodings, links
from workbench.designs.sheets.books import PASTED, UNCLEAR, Book, book_of
from workbench.designs.sheets.checking import card_list
from workbench.designs.sheets.tables import Table
from workbench.designs.snapshot import BadCellsError, DesignSnapshot
from workbench.kit.declarations import specs_of
from workbench.kit.errors import InputError

_ROWS_PREVIEWED = 8
_CHANGES_PREVIEWED = 200
_LONGEST_CELL = 300


def menus_state(fields: Iterable[str], tables: Sequence[Table], needed: Sequence[str] = ()) -> dict[str, Any]:
    """A menu for each field, with the columns that it may be."""
    chosen = {key: table.labels[at] for table in reversed(tables) for key, at in table.mapping.items()}
    return {
        "fields": [{"name": key, "column": chosen.get(key, ""), "needed": key in needed} for key in fields],
        "labels": [*dict.fromkeys(label for table in tables for label in table.labels.values())],
        "question": next((note for table in tables for note in table.of_book if UNCLEAR in note), ""),
    }


def cell_text(value: object) -> str:
    text = "" if value is None else str(value)
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"


@dataclass(frozen=True)
class Upload:
    """A file from a page, which may not be readable until its encoding is chosen."""

    place: str
    data: bytes
    encoding: str = ""
    link: str = ""

    @classmethod
    def pasted(cls, text: str) -> "Upload":
        """Rows, or the link of a Google Sheet."""
        if links.is_link(text):
            return cls(*links.download(text), link=text.strip())
        return cls(PASTED, text.encode(errors="replace"))

    @cached_property
    def book(self) -> Book:
        return replace(book_of(self.data, self.place, encoding=self.encoding), link=self.link)

    def encoding_menu(self) -> dict[str, Any]:
        """Raises if no encoding would make it readable."""
        try:
            is_needed = self.book.in_code_page
        except encodings.WrongEncodingError:
            is_needed = True
        return encoding_menu(self.encoding) if is_needed else {}


def encoding_menu(chosen: str) -> dict[str, Any]:
    options = {"": "Not chosen (Western European)"}
    options |= {name: f"{script} ({name})" for name, script in encodings.CODE_PAGES.items()}
    options.setdefault(chosen, chosen)
    return {"encoding": chosen, "encodings": [*options.items()]}


@dataclass(frozen=True)
class Import:
    """A file on its way into a design, and how the designer has asked for it to be read."""

    upload: Upload
    sheet: str
    worksheet: str
    columns: Mapping[str, str]

    @classmethod
    def like_the_last(cls, upload: Upload, sheet: str, snapshot: DesignSnapshot) -> "Import":
        """With the worksheet and the corrections of the sheet that it replaces, as far as the new file has them."""
        fresh, origin = cls(upload, sheet, "", {}), snapshot.sheets[sheet].origin
        with suppress(InputError):  # which its state will show
            if origin:
                fresh = replace(
                    fresh, worksheet=origin.worksheet * (origin.worksheet in upload.book.worksheets)
                )
                labels = {label.casefold() for label in fresh._table(snapshot).labels.values()}
                kept = {
                    key: heading
                    for key, heading in origin.columns.items()
                    if heading.casefold() in labels or (not heading and key not in labels)
                }
                return replace(fresh, columns=kept)
        return fresh

    def applied(self, snapshot: DesignSnapshot) -> DesignSnapshot:
        return self._applied(snapshot, self._table(snapshot))

    def _table(self, snapshot: DesignSnapshot) -> Table:
        return importing.table_for(
            snapshot.schema, self.sheet, self.upload.book, self.worksheet, self.columns
        )

    def _applied(self, snapshot: DesignSnapshot, table: Table) -> DesignSnapshot:
        cards = card_list(self.upload.book, table, specs_of(snapshot.schema.sheets[self.sheet]), self.columns)
        return importing.with_sheets(snapshot, {self.sheet: importing.stamped(cards)})

    def state(self, snapshot: DesignSnapshot) -> dict[str, Any]:
        """As much as can be shown, however far the reading got."""
        state: dict[str, Any] = {
            "place": self.upload.place,
            "sheets": importing.importable(snapshot.schema),
            "sheet": self.sheet,
            "worksheets": [],
            **self.upload.encoding_menu(),
            "worksheet": self.worksheet,
            "corrections": dict(self.columns),
            **menus_state([], []),
            **{key: [] for key in ("warnings", "problems", "head", "rows", "changes")},
        }
        try:
            state["worksheets"] = self.upload.book.worksheets
            table, specs = self._table(snapshot), specs_of(snapshot.schema.sheets[self.sheet])
            state |= menus_state(specs, [table], [key for key, spec in specs.items() if spec.default is None])
            state |= {
                "worksheet": table.grid.name,
                "warnings": table.warnings,
                "total": len(table.lines),
                "head": [{"key": key, "mapped": key in specs} for key in table.keys],
                "rows": [
                    [cell_text(line.at(at)) for at in table.keys.values()]
                    for line in table.lines[:_ROWS_PREVIEWED]
                ],
            }
            changed = self._applied(snapshot, table)
            state |= {
                "warnings": list(changed.sheets[self.sheet].warnings),
                "effect": _effect(snapshot, changed, self.sheet),
                "changes": [*map(str, differences(snapshot, changed)[:_CHANGES_PREVIEWED])],
            }
        except InputError as error:
            state["problems"] = error.problems if isinstance(error, BadCellsError) else [str(error)]
        return state


def _effect(old: DesignSnapshot, new: DesignSnapshot, sheet: str) -> str:
    """Empty if there is none."""
    if old == new:
        return ""
    was, now = ({row["name"]: row for row in each.sheets[sheet].rows} for each in (old, new))
    counts = {
        "added": len(now.keys() - was.keys()),
        "changed": sum(was[name] != now[name] for name in was.keys() & now.keys()),
        "removed": len(was.keys() - now.keys()),
    }
    return (
        ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        or "the same cards, laid out anew"
    )
