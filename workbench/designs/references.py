"""Cells that name other rows, abilities and deck lists included: checking them, and keeping them whole through a rename."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from workbench.designs import decks, maps, rulebook_edits
from workbench.designs.abilities.editing import cards_named, with_card_renamed
from workbench.designs.abilities.parsing import parser_for, spelling_of
from workbench.designs.rulebooks import scripts
from workbench.designs.snapshot import BadCellsError, CardMaker, DesignSnapshot, spill_in
from workbench.kit import Card, Deck, Map
from workbench.kit.declarations import Spec
from workbench.kit.errors import InputError, listing, pick

CHECKED_KINDS = ("card", "ability", "cards", "map")


def checked(snapshot: DesignSnapshot, cell: tuple[str, Spec] | None = None) -> DesignSnapshot:
    """With each name spelt as its card's. Every broken reference and ability is reported at once.

    After an edit to one card's `cell`, only that one can be at fault.
    """
    problems: list[tuple[str, InputError]] = []
    maker = CardMaker(snapshot)
    nameable = cache(lambda spec: set(cards_for(snapshot, spec)))

    @cache
    def tidied(sheet: str, spec: Spec, text: str) -> str:
        if spec.kind == "ability":
            maker.reading(text)
            return text
        if spec.kind == "cards":
            return decks.list_text(decks.read_list(text, snapshot.spellings))
        if spec.kind == "map":
            kind = snapshot.schema.sheets[sheet]
            assert issubclass(kind, Map)
            return maps.tidied(kind, text)
        return text if text in nameable(spec) else named(snapshot, spec, text)

    def respelt(card: str, spec: Spec, text: str) -> str:
        try:
            return tidied(snapshot.places[card][0], spec, text)
        except InputError as error:
            sheet, at = snapshot.places[card]
            spill = "" if cell else spill_in(snapshot.sheets[sheet].rows[at])
            problems.append((f"{snapshot.row_of(card)}, column {spec.name}: {error}{spill}", error))
        return text

    if cell is None:
        result = _rewritten(snapshot, respelt)
    else:
        card, spec = cell
        sheet, at = snapshot.places[card]
        result = snapshot.with_cell(
            card, spec.name, respelt(card, spec, str(snapshot.sheets[sheet].rows[at][spec.name]))
        )
    if problems:
        texts = [text for text, _ in problems]
        raise BadCellsError(listing(texts, "bad cells"), texts) from problems[0][1]
    return result


def named(snapshot: DesignSnapshot, spec: Spec, text: str) -> str:
    """The card, deck list or map that a cell or setting names."""
    if not text and spec.optional:
        return text
    return pick("card" if spec.names_a is None else noun_for(spec.names_a), text, cards_for(snapshot, spec))


def noun_for(kind: type) -> str:
    return "map" if issubclass(kind, Map) else "deck" if issubclass(kind, Deck) else "card"


def renamed(snapshot: DesignSnapshot, old: str, new: str) -> DesignSnapshot:
    """Change the cells that name a card. Its own row is left to the caller."""
    snapshot = rulebook_edits.with_card_renamed(snapshot, old, new)
    if not snapshot.rulebook:
        before = parser_for(snapshot.rules, snapshot.names)
        after = parser_for(snapshot.rules, tuple(new if name == old else name for name in snapshot.names))

    def rename(card: str, spec: Spec, text: str) -> str:
        if spec.kind == "ability" and snapshot.rulebook:
            return scripts.with_card_renamed(text, old, new)
        if spec.kind == "ability" and (_may_name(text, old) or _may_name(text, new)):
            return with_card_renamed(before, after, text, old, new)
        if spec.kind == "cards":
            listed = decks.read_list(text, snapshot.spellings)
            return decks.list_text({new if name == old else name: count for name, count in listed.items()})
        return new if text == old and spec.kind == "card" else text

    chosen = {name: new for name in snapshot.schema.choices if snapshot.settings[name] == old}
    return replace(_rewritten(snapshot, rename), settings={**snapshot.settings, **chosen})


def unlisted(snapshot: DesignSnapshot, name: str) -> DesignSnapshot:
    """With a card taken out of every deck list."""

    def without(card: str, spec: Spec, text: str) -> str:
        if spec.kind != "cards":
            return text
        return decks.list_text(decks.read_list(text, snapshot.spellings) | {name: 0})

    return _rewritten(snapshot, without)


def mentions(snapshot: DesignSnapshot, name: str) -> list[str]:
    """The settings and the other rows' cells that name a row. Deck lists do not count."""
    settings = [setting for setting in snapshot.schema.choices if snapshot.settings[setting] == name]
    if book := snapshot.rulebook:
        texts = {"the rulebook": book.text} | {
            f"{card}.ability": text
            for card, spec, text in _cells(snapshot)
            if card != name and spec.kind == "ability"
        }
        return settings + [place for place, text in texts.items() if scripts.names_card(text, name)]
    parser = parser_for(snapshot.rules, snapshot.names)
    return settings + [
        f"{card}.{spec.name}"
        for card, spec, text in _cells(snapshot)
        if card != name
        and spec.kind in ("card", "ability")
        and _may_name(text, name)
        and name in (cards_named(parser, text) if spec.kind == "ability" else [text])
    ]


def cards_for(snapshot: DesignSnapshot, spec: Spec) -> list[str]:
    """The rows that a column or setting may name."""
    return [
        str(row["name"])
        for sheet in snapshot.schema.sheets_of(spec.names_a or Card)
        for row in snapshot.sheets[sheet].rows
        if spec.among is None or str(row.get(spec.among[0])).casefold() == spec.among[1]
    ]


def _may_name(text: str, name: str) -> bool:
    """A quick test that spares the parsing of most abilities."""
    return spelling_of(name) in spelling_of(text)


def _cells(snapshot: DesignSnapshot) -> Iterator[tuple[str, Spec, str]]:
    for sheet, cards in snapshot.sheets.items():
        for spec in snapshot.columns(sheet).values():
            if spec.kind in CHECKED_KINDS:
                yield from ((str(row["name"]), spec, str(row[spec.name])) for row in cards.rows)


def _rewritten(snapshot: DesignSnapshot, rewrite: Callable[[str, Spec, str], str]) -> DesignSnapshot:
    changes: dict[str, dict[str, str]] = {}
    for card, spec, text in _cells(snapshot):
        if (written := rewrite(card, spec, text)) != text:
            changes.setdefault(card, {})[spec.name] = written
    if not changes:
        return snapshot
    sheets = {
        sheet: replace(cards, rows=tuple({**row, **changes.get(str(row["name"]), {})} for row in cards.rows))
        for sheet, cards in snapshot.sheets.items()
    }
    return replace(snapshot, sheets=sheets)
