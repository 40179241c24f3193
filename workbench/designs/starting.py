"""Fitting a designer's sheet to the game that they start from, with no stat made up in silence."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from workbench.designs import importing, rulebook_edits, templates
from workbench.designs.rulebooks import sliders
from workbench.designs.sheets import symbols
from workbench.designs.sheets.books import Book, book_of
from workbench.designs.sheets.checking import card_list
from workbench.designs.sheets.grids import some
from workbench.designs.sheets.tables import Table
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit.declarations import Spec, specs_of
from workbench.kit.errors import InputError, pick

_MOST_SHOWN_COLUMNS = 8
_LONGEST_WORDS = 24
_NOT_FOR_PLAYERS = re.compile(
    r"\b(id|notes?|comments?|status|artist|file|url|path|version|index|done|column \w+)\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Fitting:
    """A sheet on its way into `start`, and how the designer has asked for it to be read."""

    start: DesignSnapshot
    book: Book
    worksheet: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    as_numbers: tuple[str, ...] = ()
    """The fields whose cells are to be made into whole numbers."""
    shows_every_column: bool = False
    """Whether the rulebook is to declare the sheet's other columns, so that the cards show them."""

    @cached_property
    def _given(self) -> dict[str, str]:
        """With no rules to use them, no text is an ability."""
        given = {key.strip().casefold(): heading for key, heading in self.columns.items()}
        return {"ability": "", **given} if self.shows_every_column else given

    @cached_property
    def table(self) -> Table:
        return importing.table_for(self.start.schema, self.sheet, self.book, self.worksheet, self._given)

    @property
    def sheet(self) -> str:
        return importing.sheet_meant(self.start.schema, self.book.place, self.worksheet)

    @property
    def specs(self) -> dict[str, Spec]:
        return specs_of(self.start.schema.sheets[self.sheet])

    @property
    def stats(self) -> list[str]:
        """The fields that a game cannot do without, and that every card would otherwise get the same of."""
        return [
            key
            for key, spec in self.specs.items()
            if key not in ("count", "keywords")
            and (spec.kind in ("int", "float") or (self.start.rulebook and spec.printed == "caption"))
        ]

    @property
    def unmatched(self) -> list[str]:
        return [key for key in self.stats if key not in self.table.mapping and key not in self._given]

    def cells_without_numbers(self) -> dict[str, list[str]]:
        """For each field of numbers, the different cells that hold something else."""
        found: dict[str, list[str]] = {}
        for key, at in self.table.mapping.items():
            if self.specs[key].kind == "int" and key not in self.as_numbers:
                cells = dict.fromkeys(line.at(at) for line in self.table.lines)
                odd = [
                    cell
                    for cell in cells
                    if (cell or key == "count")
                    and not re.fullmatch(r"[+-]?\d+(\.0*)?", self.table.plainly(cell))
                ]
                found |= {key: odd} if odd else {}
        return found

    def refuse_guesses(self) -> None:
        """For the command line, which cannot ask."""
        table, problems = self.table, []
        free = [label for at, label in table.labels.items() if at not in table.mapping.values()]
        for key in self.unmatched:
            value = "empty" if self.specs[key].kind == "text" else self.specs[key].default
            none = f", or --column {key}= to make every card's {value}" * (value is not None)
            problems.append(f"It has no column called {key}. Give --column {key}=HEADING{none}.")
        if problems:
            problems.append(f"The headings not yet used are: {', '.join(free)[:300] or 'none'}.")
        for key, cells in self.cells_without_numbers().items():
            problems.append(
                f"Its column {table.labels[table.mapping[key]]!r} is not all whole numbers. Give --as-number {key} to read "
                f"{some(self.conversions(key, cells), 3)}; "
                f"or --column {key}=HEADING for another column, or --column {key}= for none."
            )
        if problems:
            ways = f"Or choose another --template: {templates.FREE_TABLE} takes any sheet."
            raise InputError("\n  ".join([f"{table.place} does not fit this game yet.", *problems, ways]))

    @staticmethod
    def conversions(key: str, cells: list[str]) -> list[str]:
        return [
            f"{repr(cell[:30]) if cell else 'an empty cell'} as {symbols.number_in(cell, int(key == 'count'))}"
            for cell in cells
        ]

    @cached_property
    def design(self) -> DesignSnapshot:
        """Any stat that is still unmatched has its default."""
        start, book, table, columns = self.start, self.book, self.table, dict(self._given)
        fields = [pick("field", key, self.specs) for key in self.as_numbers]
        if fields := [key for key in fields if key in table.mapping]:
            data, mapping = symbols.with_numbers(table, fields)
            book = replace(book_of(data, book.place), path=book.path, link=book.link)
            columns |= mapping
            table = importing.table_for(start.schema, self.sheet, book, None, columns)
        cards = importing.stamped(card_list(book, table, self.specs, columns))
        design = importing.with_sheets(start, {self.sheet: cards})
        return _with_other_columns(design) if self.shows_every_column else design


def _with_other_columns(design: DesignSnapshot) -> DesignSnapshot:
    """Those of whole numbers or a few words, for as long as the cards have room."""
    cards, declared = design.sheets["cards"], specs_of(design.schema.sheets["cards"])
    listed: list[str] = []
    for key in (
        key
        for key in cards.headings
        if key not in declared and not _NOT_FOR_PLAYERS.search(key.replace("_", " "))
    ):
        cells = [str(row[key]) for row in cards.rows if row[key] != ""]
        is_number = all(re.fullmatch(r"-?\d{1,6}", cell) for cell in cells)
        name = sliders.key_of(key.partition("(")[0]).replace("_", " ")
        if (
            cells
            and name
            and len(listed) < _MOST_SHOWN_COLUMNS
            and (is_number or max(map(len, cells)) <= _LONGEST_WORDS)
        ):
            entry = name if is_number else f"{name} (words)"
            text = templates.with_sentence(
                rulebook_edits.required_text(design), "Columns", ", ".join([*listed, entry])
            )
            try:
                design = rulebook_edits.with_rulebook(design, text)
            except InputError:  # a heading that cannot name a column stays the designer's own
                continue
            listed.append(entry)
    return design
