"""Reading a design's sheets again in another encoding, with the edits since left in place."""

from dataclasses import replace

from workbench.designs import importing
from workbench.designs.merging import merge_of
from workbench.designs.sheets.books import book_of, tables_in
from workbench.designs.sheets.checking import card_list
from workbench.designs.sheets.encodings import checked_name
from workbench.designs.snapshot import CardList, DesignSnapshot
from workbench.kit.declarations import specs_of
from workbench.kit.errors import InputError


def in_code_pages(snapshot: DesignSnapshot) -> list[str]:
    """The sheets whose files are text, and not Unicode."""
    return [sheet for sheet, cards in snapshot.sheets.items() if cards.origin and cards.origin.in_code_page]


def with_encoding(snapshot: DesignSnapshot, encoding: str) -> DesignSnapshot:
    encoding, sheets = checked_name(encoding), in_code_pages(snapshot)
    if not sheets:
        raise InputError("Every sheet of this design is in Unicode, so there is no encoding to choose.")
    old, new = (
        importing.with_sheets(snapshot, {sheet: _read(snapshot, sheet, chosen) for sheet in sheets})
        for chosen in (None, encoding)
    )
    return replace(merge_of(old, snapshot, new).mine, revision=snapshot.revision)


def _read(snapshot: DesignSnapshot, sheet: str, encoding: str | None) -> CardList:
    cards, specs = snapshot.sheets[sheet], specs_of(snapshot.schema.sheets[sheet])
    origin = cards.origin
    assert origin is not None
    book = book_of(origin.data, origin.place, origin.path, cards.encoding if encoding is None else encoding)
    table = tables_in(book, specs, origin.worksheet, origin.columns)[0]
    return replace(card_list(book, table, specs, origin.columns), origin=origin)
