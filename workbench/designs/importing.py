"""Swapping a design's sheets for those of another file."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath

from workbench.designs import references
from workbench.designs.rules import GameSchema
from workbench.designs.sheets.books import Book, tables_in
from workbench.designs.sheets.checking import card_list
from workbench.designs.sheets.headings import Corrections, squashed
from workbench.designs.sheets.tables import Table
from workbench.designs.snapshot import CardList, DesignSnapshot
from workbench.kit import Map
from workbench.kit.declarations import specs_of
from workbench.kit.errors import InputError


def importable(schema: GameSchema) -> list[str]:
    """The sheets that are kept as tables: all but maps."""
    return [sheet for sheet, kind in schema.sheets.items() if not issubclass(kind, Map)]


def sheet_meant(schema: GameSchema, place: str, worksheet: str | None, usual: str | None = None) -> str:
    """The game's sheet that has the name of the worksheet or of the file, or else `usual` or its first."""
    sheets = {squashed(sheet): sheet for sheet in importable(schema)}
    if not sheets:
        raise InputError(f"This game has no cards, so it cannot use {place}. Leave the sheet out.")
    stem = PurePath(place).stem
    named = sheets.get(squashed(worksheet or "")) or sheets.get(squashed(stem))
    return named or usual or next(iter(sheets.values()))


def table_for(
    schema: GameSchema, sheet: str, book: Book, worksheet: str | None, columns: Corrections
) -> Table:
    others = [name for other in importable(schema) if other != sheet and (name := book.worksheet_for(other))]
    specs, worksheet = specs_of(schema.sheets[sheet]), worksheet or book.worksheet_for(sheet)
    return tables_in(book, specs, worksheet, columns, others if len(others) < len(book.grids) else ())[0]


def stamped(cards: CardList, stamp: str | None = None) -> CardList:
    """Marked as an import, so that saving does not write it over the file that it replaces."""
    origin = cards.origin
    assert origin is not None
    if stamp is None:
        choice = repr((origin.worksheet, sorted(origin.columns.items())))
        stamp = hashlib.sha256(origin.data + choice.encode()).hexdigest()[:12]
    return replace(cards, origin=replace(origin, stamp=stamp))


def linked(cards: CardList, link: str) -> CardList:
    return replace(cards, origin=replace(cards.origin, link=link)) if cards.origin and link else cards


def sheets_from(
    schema: GameSchema, book: Book, worksheet: str | None, columns: Corrections
) -> dict[str, CardList]:
    """One sheet, and unless a worksheet is named, every other that the book has a worksheet for."""
    meant = sheet_meant(schema, book.place, worksheet)
    others = [sheet for sheet in importable(schema) if not worksheet and book.worksheet_for(sheet)]
    sheets = {}
    for sheet in others if len(others) == len(book.grids) else dict.fromkeys([meant, *others]):
        own = columns if sheet == meant or len(book.grids) == 1 else {}
        table = table_for(schema, sheet, book, worksheet, own)
        sheets[sheet] = stamped(card_list(book, table, specs_of(schema.sheets[sheet]), own))
    return sheets


def with_sheets(snapshot: DesignSnapshot, sheets: Mapping[str, CardList]) -> DesignSnapshot:
    """A setting that names a row which is gone takes the first that it may, with a warning."""
    changed = replace(snapshot, sheets={**snapshot.sheets, **sheets})
    check_names_are_unique(changed)
    changed = references.checked(changed)
    settings, notes = dict(changed.settings), []
    for name, spec in changed.schema.choices.items():
        try:
            settings[name] = references.named(changed, spec, str(settings[name]))
        except InputError as error:
            if not (options := [""] * spec.optional + references.cards_for(changed, spec)):
                raise InputError(f"Setting {name}: {error}") from None
            notes.append(
                f"The setting {name} named {settings[name]!r}, which is gone. It is now {options[0]!r}."
            )
            settings[name] = options[0]
    first = next(iter(sheets))
    noted = replace(changed.sheets[first], warnings=(*changed.sheets[first].warnings, *notes))
    return replace(changed, sheets={**changed.sheets, first: noted}, settings=settings)


def check_names_are_unique(snapshot: DesignSnapshot) -> None:
    for sheet, cards in snapshot.sheets.items():
        for row in cards.rows:
            if (other := snapshot.places[str(row["name"])][0]) != sheet:
                raise InputError(f"{row['name']!r} is in both the {sheet} and {other} sheets. Rename one.")
