"""A design's rulebook as text: reading it, and changing it."""

from collections.abc import Mapping
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path

from workbench.designs import decks
from workbench.designs.files import read_bytes, shown
from workbench.designs.rulebooks import classes, deck_lists, scripts, sliders
from workbench.designs.rulebooks.reading import FILE
from workbench.designs.rulebooks.tokens import RulebookError, Sentence, sentences_in
from workbench.designs.rules import schema_of
from workbench.designs.sheet_locations import SheetEntry, files_for
from workbench.designs.sheets import encodings, headings
from workbench.designs.sheets.books import book_at, tables_in
from workbench.designs.sheets.checking import card_list, check_rows
from workbench.designs.snapshot import CardList, DesignSnapshot, Row
from workbench.kit import Game
from workbench.kit.declarations import Spec, Value, specs_of
from workbench.kit.errors import InputError
from workbench.kit.rulebook import RulebookGame

_LARGEST_FILE = 1 << 20
_LONGEST_QUOTE = 300


def text_in(path: Path) -> str:
    return classes.tidied(encodings.decode(read_bytes(path, _LARGEST_FILE), shown(path), "")[0])


def rules_in(path: Path, base: type[Game] = RulebookGame) -> type[RulebookGame]:
    try:
        return classes.rules_for(text_in(path), base)
    except RulebookError as error:
        raise InputError(f"{shown(path)}, {error}") from error


def text_of(snapshot: DesignSnapshot) -> str | None:
    """With each slider where the settings have it. None for rules in Python."""
    source = classes.source_of(snapshot.rules)
    return sliders.with_values(source.text, snapshot.settings) if source else None


def required_text(snapshot: DesignSnapshot) -> str:
    if (text := text_of(snapshot)) is None:
        raise InputError(
            f"The rules of {snapshot.title} are in Python, not in a rulebook. Edit its rules.py."
        )
    return text


def slider_values(text: str) -> dict[str, Value]:
    return {key: slider.value for key, slider in sliders.sliders_in(text).items()}


def with_rulebook(snapshot: DesignSnapshot, text: str, keep_sliders: bool = False) -> DesignSnapshot:
    """The sliders go where the text has them, unless those that the design has already are to be kept."""
    required_text(snapshot)
    text = classes.tidied(text)
    try:
        rules = classes.rules_for(text, snapshot.rules)
    except RulebookError as error:
        raise InputError(f"{FILE}, {error}") from error
    schema, written = schema_of(rules), slider_values(text)
    settings: dict[str, Value] = {}
    for key, spec in schema.setting_specs.items():
        if key in schema.choices:
            settings[key] = snapshot.settings.get(key, "")
            continue
        old = snapshot.schema.setting_specs.get(key)
        is_kept = old is not None and (keep_sliders if key in written else old == spec)
        value = snapshot.settings[key] if is_kept else written.get(key, spec.default)
        settings[key] = spec.parse(min(max(float(value or 0), spec.low), spec.high))
    before, after = (specs_of(each.sheets["cards"]) for each in (snapshot.schema, schema))
    cards = snapshot.sheets["cards"]
    if [(key, spec.kind) for key, spec in before.items()] != [
        (key, spec.kind) for key, spec in after.items()
    ]:
        cards = _with_columns(cards, before, after)
    edited = replace(snapshot, rules=rules, settings=settings, sheets={"cards": cards})
    if deck_lists.SHEET not in schema.sheets:
        return edited
    lists = (
        snapshot.sheets.get(deck_lists.SHEET) or _saved_lists(edited) or first_lists(rules, cards, settings)
    )
    return replace(edited, sheets={"cards": cards, deck_lists.SHEET: lists})


def _saved_lists(snapshot: DesignSnapshot) -> CardList | None:
    """Those from before the rulebook last dropped its deck lists, which a save must not replace."""
    for path in files_for(snapshot.folder, deck_lists.SHEET, SheetEntry()) if snapshot.folder else ():
        book, specs = book_at(path), specs_of(snapshot.schema.sheets[deck_lists.SHEET])
        return card_list(book, tables_in(book, specs, book.worksheet_for(deck_lists.SHEET), {})[0], specs, {})
    return None


def first_lists(rules: type[Game], cards: CardList, settings: Mapping[str, Value]) -> CardList:
    """The sheet of deck lists of a rulebook that has no file of them yet."""
    source = classes.source_of(rules)
    assert source and source.book.names.deck_limits
    counts = {str(row["name"]): int(row["count"]) for row in cards.rows}
    values = [int(settings[key]) for key in source.book.names.sliders]
    copies = deck_lists.first_list(counts, source.book.names.deck_limits, values)
    row: Row = {"name": headings.unused("First deck", counts), "cards": decks.list_text(copies)}
    return CardList((row,), {"name": "name", "cards": "cards"})


def _with_columns(cards: CardList, before: dict[str, Spec], after: dict[str, Spec]) -> CardList:
    """A new column takes the one that reading the file would give it. One that goes is kept as the designer's own."""
    keys, labels = list(cards.headings), dict(enumerate(cards.headings.values()))
    corrections = {
        key: label for key, label in (cards.origin.columns if cards.origin else {}).items() if key in after
    }
    chosen: dict[str, int | None] = dict.fromkeys(corrections)
    chosen |= {key: keys.index(key) for key in before if key in after and key in keys}
    also = {key: spec.headings for key, spec in after.items()}
    fields = {at: key for key, at in headings.guessed(labels, [], list(after), chosen, also)[0].items()}
    renamed: dict[str, str] = {}
    for at, key in enumerate(keys):
        renamed[key] = fields.get(at) or headings.unused(labels[at], [*renamed.values(), *after])
    raw = {
        cards.numbers.get(str(row["name"]), -number): {
            key: value for key, value in row.items() if key in after and key not in renamed
        }
        | {new: row[old] for old, new in renamed.items()}
        for number, row in enumerate(cards.rows, 1)
    }
    titles = {new: cards.headings[old] if new in after else new for old, new in renamed.items()}
    rows = check_rows(raw, after, cards.origin.place if cards.origin else "The sheet", titles)
    return replace(
        cards, rows=rows, headings=titles, origin=cards.origin and replace(cards.origin, columns=corrections)
    )


def with_card_renamed(snapshot: DesignSnapshot, old: str, new: str) -> DesignSnapshot:
    text = text_of(snapshot) or ""
    return (
        with_rulebook(snapshot, scripts.with_card_renamed(text, old, new))
        if scripts.names_card(text, old)
        else snapshot
    )


def changed_sentences(old: DesignSnapshot, new: DesignSnapshot, arrow: str = "→") -> list[str]:
    """For patch notes. A slider that has only moved is left to the settings."""
    before, after = text_of(old), text_of(new)
    if before is None or after is None or old.rules is new.rules:
        return []
    was, now = (
        [_quoted(sentence) for sentence in sentences_in(text)]
        for text in (sliders.with_values(before, new.settings), after)
    )
    notes = []
    for kind, i, i_end, j, j_end in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        gone, added = (was[i:i_end], now[j:j_end]) if kind != "equal" else ([], [])
        for sentence in added:
            heading = sentence.partition(":")[0]
            earlier = next((each for each in gone if each.partition(":")[0] == heading), None)
            gone = [each for each in gone if each is not earlier]
            notes.append(
                f"New rule: {sentence}"
                if earlier is None
                else f"{earlier} {arrow}{sentence[len(heading) + 1 :]}"
            )
        notes += [f"Removed rule: {sentence}" for sentence in gone]
    return [
        note if len(note) <= 2 * _LONGEST_QUOTE else f"{note[:_LONGEST_QUOTE]} … {note[-_LONGEST_QUOTE:]}"
        for note in notes
    ]


def _quoted(sentence: Sentence) -> str:
    text = sentence.heading.text
    lines = (
        sliders.spelt_out(text[line.start : line.end].partition(" #")[0]).strip() for line in sentence.lines
    )
    return (
        f"{sentence.heading.written}: {'; '.join(filter(None, lines)).replace(':;', ':').replace(',;', ',')}"
    )
