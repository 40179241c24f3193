"""Each edit takes a snapshot and gives a new one, or raises and changes nothing."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from workbench.designs import decks, maps, references
from workbench.designs.abilities.editing import number_spec, with_number
from workbench.designs.abilities.parsing import number_in
from workbench.designs.snapshot import DesignSnapshot, Row
from workbench.kit import Deck, Map
from workbench.kit.decks import UNLIMITED
from workbench.kit.declarations import Spec, Value
from workbench.kit.errors import InputError, pick

_NUMBER_IN_A_CELL = re.compile(r"(.+\.ability)\.(\d{1,4})", re.IGNORECASE | re.DOTALL)
_COPIES = Spec(name="copies", low=0, high=UNLIMITED)


def get(snapshot: DesignSnapshot, key: str) -> Value:
    """The value of `starting_health`, of `G.cost`, of `G.ability.1` (the first number in that text), or of
    `Swarm.G` (its copies in that deck)."""
    if entry := _deck_entry(snapshot, key):
        return snapshot.deck_list(entry[0]).get(entry[1], 0)
    if found := _NUMBER_IN_A_CELL.fullmatch(str(key)):
        reading = snapshot.reading(str(get(snapshot, found[1])))
        with _placed(found[1]):
            number_spec(reading, int(found[2]))
        return number_in(reading.numbers[int(found[2]) - 1][0])
    card, spec = _resolve(snapshot, key)
    if card is None:
        return snapshot.settings[spec.name]
    sheet, number = snapshot.places[card]
    return snapshot.sheets[sheet].rows[number][spec.name]


def change(snapshot: DesignSnapshot, changes: Mapping[str, object]) -> DesignSnapshot:
    for key, raw in changes.items():
        if entry := _deck_entry(snapshot, key):
            snapshot = set_copies(snapshot, *entry, raw)
            continue
        if found := _NUMBER_IN_A_CELL.fullmatch(str(key)):
            key, text = found[1], str(get(snapshot, found[1]))
            with _placed(key):
                raw = with_number(snapshot.reading(text), text, int(found[2]), raw)
        card, spec = _resolve(snapshot, key)
        if card is None:
            value = _parse(spec, raw, f"Setting {spec.name}")
            if spec.kind == "card":
                with _placed(f"Setting {spec.name}"):
                    value = references.named(snapshot, spec, str(value))
            snapshot = replace(snapshot, settings={**snapshot.settings, spec.name: value})
        else:
            snapshot = set_cell(snapshot, card, spec.name, raw)
    return snapshot


def change_what_fits(
    snapshot: DesignSnapshot, changes: Mapping[str, object]
) -> tuple[DesignSnapshot, list[str]]:
    """For changes that were made to an earlier version. Also returns a sentence on each that was left out."""
    left_out = []
    for key, value in changes.items():
        try:
            snapshot = change(snapshot, {key: value})
        except InputError:
            left_out.append(f"{key} = {value} no longer fits the design, so it is left out.")
    return snapshot, left_out


def set_copies(snapshot: DesignSnapshot, deck: str, card: str, raw: object) -> DesignSnapshot:
    copies = int(_parse(_COPIES, raw, f"Deck {deck}, copies of {card}"))
    sheet, number, rows = _find(snapshot, deck)
    rows[number] = {**rows[number], "cards": decks.list_text(snapshot.deck_list(deck) | {card: copies})}
    return _with_rows(snapshot, sheet, rows)


def set_cell(snapshot: DesignSnapshot, card: str, column: str, raw: object) -> DesignSnapshot:
    card = pick("card", card, snapshot.places)
    sheet = snapshot.places[card][0]
    columns = snapshot.columns(sheet)
    spec = columns[pick("column", column, columns)]
    value = _parse(spec, raw, f"Row {card}, column {spec.name}")
    if spec.name == "name" and value != card:
        value = _check_name(snapshot, str(value), sheet)
        snapshot = references.renamed(snapshot, card, value)
    edited = snapshot.with_cell(card, spec.name, value)
    return references.checked(edited, (card, spec)) if spec.kind in references.CHECKED_KINDS else edited


def add_card(
    snapshot: DesignSnapshot, name: str, values: Mapping[str, object], sheet: str | None = None
) -> DesignSnapshot:
    """Add a row at the end. Columns that have no default start at a typical value of the sheet."""
    if not snapshot.sheets:
        raise InputError(f"{snapshot.title} has no cards. Declare a Sheet field in its rules first.")
    sheet = pick("sheet", sheet or next(iter(snapshot.sheets)), snapshot.sheets)
    name = _check_name(snapshot, name, sheet)
    rows = list(snapshot.sheets[sheet].rows)
    rows.append({key: typical(spec, rows) for key, spec in snapshot.columns(sheet).items()} | {"name": name})
    return change(_with_rows(snapshot, sheet, rows), {f"{name}.{key}": raw for key, raw in values.items()})


def copy_card(snapshot: DesignSnapshot, card: str, name: str) -> DesignSnapshot:
    sheet, number, rows = _find(snapshot, card)
    rows.insert(number + 1, {**rows[number], "name": _check_name(snapshot, name, sheet)})
    return _with_rows(snapshot, sheet, rows)


def moved_to_end(snapshot: DesignSnapshot, card: str) -> DesignSnapshot:
    sheet, number, rows = _find(snapshot, card)
    rows.append(rows.pop(number))
    return _with_rows(snapshot, sheet, rows)


def remove_card(snapshot: DesignSnapshot, card: str) -> DesignSnapshot:
    sheet, number, rows = _find(snapshot, card)
    noun = references.noun_for(snapshot.schema.sheets[sheet])
    instead = ", or set its count to 0" * (noun == "card")
    if len(rows) == 1:
        raise InputError(f"{card} is the last {noun} of its sheet. Add another first{instead}.")
    if cells := references.mentions(snapshot, str(rows[number]["name"])):
        raise InputError(f"{card} is named in {', '.join(cells[:10])}. Change that first{instead}.")
    snapshot = references.unlisted(snapshot, str(rows.pop(number)["name"]))
    return _with_rows(snapshot, sheet, rows)


def free_name(snapshot: DesignSnapshot, wanted: str) -> str:
    names = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    return next(name for name in names if name not in snapshot.places)


def _deck_entry(snapshot: DesignSnapshot, key: str) -> tuple[str, str] | None:
    """The deck and the card in `Swarm.G`. A deck's own columns come before cards of the same name."""
    for sheet in snapshot.schema.sheets_of(Deck):
        for deck in (str(row["name"]) for row in snapshot.sheets[sheet].rows):
            start, rest = str(key)[: len(deck) + 1], str(key)[len(deck) + 1 :]
            columns = snapshot.columns(sheet)
            if start.casefold() == f"{deck}.".casefold() and rest.casefold() not in map(
                str.casefold, columns
            ):
                cards = references.cards_for(snapshot, columns["cards"])
                return deck, pick("card", rest, dict.fromkeys([*cards, *snapshot.deck_list(deck)]))
    return None


def _resolve(snapshot: DesignSnapshot, key: str) -> tuple[str | None, Spec]:
    card, dot, column = str(key).rpartition(".")
    if not dot:
        specs = snapshot.schema.setting_specs
        try:
            return None, specs[pick("setting", key, specs)]
        except InputError as error:
            hint = f" For a card, write CARD.COLUMN, as in {next(iter(snapshot.places), '')}.count."
            raise InputError(f"{error}{hint if snapshot.places else ''}") from None
    card = pick("card", card, snapshot.places)
    columns = snapshot.columns(snapshot.places[card][0])
    return card, columns[pick("column", column, columns)]


def _find(snapshot: DesignSnapshot, card: str) -> tuple[str, int, list[Row]]:
    sheet, number = snapshot.places[pick("card", card, snapshot.places)]
    return sheet, number, list(snapshot.sheets[sheet].rows)


def _parse(spec: Spec, raw: object, place: str) -> Value:
    with _placed(place):
        return spec.parse(raw)


@contextmanager
def _placed(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _check_name(snapshot: DesignSnapshot, name: str, sheet: str) -> str:
    name = unicodedata.normalize("NFC", str(name).strip())  # as it will be read back
    if not name:
        raise InputError("A card needs a name. Type one.")
    if name in snapshot.places:
        noun = references.noun_for(snapshot.schema.sheets[snapshot.places[name][0]])
        raise InputError(f"There is already a {noun} called {name!r}. Choose another name.")
    if sheet in snapshot.schema.sheets_of(Map):
        # Their files would be one on a disk that ignores case.
        if any(str(row["name"]).casefold() == name.casefold() for row in snapshot.sheets[sheet].rows):
            raise InputError(f"Another map's name differs from {name!r} only in case. Choose another name.")
        return maps.checked_name(name)
    return name


def typical(spec: Spec, rows: list[Row]) -> Value:
    if spec.default is not None:
        return spec.default
    return "" if spec.kind == "text" else sorted(row[spec.name] for row in rows)[len(rows) // 2]


def _with_rows(snapshot: DesignSnapshot, sheet: str, rows: Iterable[Row]) -> DesignSnapshot:
    return replace(
        snapshot, sheets={**snapshot.sheets, sheet: replace(snapshot.sheets[sheet], rows=tuple(rows))}
    )
