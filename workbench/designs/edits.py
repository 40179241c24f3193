"""Each edit takes a blueprint and gives a new one, or raises and changes nothing."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from workbench.designs import decks, maps, references
from workbench.designs.abilities.editing import number_spec, with_number
from workbench.designs.abilities.parsing import number_in
from workbench.designs.blueprint import Blueprint, Row
from workbench.kit import Deck, Map
from workbench.kit.decks import UNLIMITED
from workbench.kit.declarations import Spec, Value
from workbench.kit.errors import InputError, pick

_NUMBER_IN_A_CELL = re.compile(r"(.+\.ability)\.(\d{1,4})", re.IGNORECASE | re.DOTALL)
_COPIES = Spec(name="copies", low=0, high=UNLIMITED)


def get(blueprint: Blueprint, key: str) -> Value:
    """The value of `starting_health`, of `G.cost`, of `G.ability.1` (the first number in that text), or of
    `Swarm.G` (its copies in that deck)."""
    if entry := _deck_entry(blueprint, key):
        return blueprint.deck_list(entry[0]).get(entry[1], 0)
    if found := _NUMBER_IN_A_CELL.fullmatch(str(key)):
        reading = blueprint.reading(str(get(blueprint, found[1])))
        with _placed(found[1]):
            number_spec(reading, int(found[2]))
        return number_in(reading.numbers[int(found[2]) - 1][0])
    card, spec = _resolve(blueprint, key)
    if card is None:
        return blueprint.settings[spec.name]
    sheet, number = blueprint.places[card]
    return blueprint.sheets[sheet].rows[number][spec.name]


def change(blueprint: Blueprint, changes: Mapping[str, object]) -> Blueprint:
    for key, raw in changes.items():
        if entry := _deck_entry(blueprint, key):
            blueprint = set_copies(blueprint, *entry, raw)
            continue
        if found := _NUMBER_IN_A_CELL.fullmatch(str(key)):
            key, text = found[1], str(get(blueprint, found[1]))
            with _placed(key):
                raw = with_number(blueprint.reading(text), text, int(found[2]), raw)
        card, spec = _resolve(blueprint, key)
        if card is None:
            value = _parse(spec, raw, f"Setting {spec.name}")
            if spec.kind == "card":
                with _placed(f"Setting {spec.name}"):
                    value = references.named(blueprint, spec, str(value))
            blueprint = replace(blueprint, settings={**blueprint.settings, spec.name: value})
        else:
            blueprint = set_cell(blueprint, card, spec.name, raw)
    return blueprint


def change_what_fits(blueprint: Blueprint, changes: Mapping[str, object]) -> tuple[Blueprint, list[str]]:
    """For changes that were made to an earlier version. Also returns a sentence on each that was left out."""
    left_out = []
    for key, value in changes.items():
        try:
            blueprint = change(blueprint, {key: value})
        except InputError:
            left_out.append(f"{key} = {value} no longer fits the design, so it is left out.")
    return blueprint, left_out


def set_copies(blueprint: Blueprint, deck: str, card: str, raw: object) -> Blueprint:
    copies = int(_parse(_COPIES, raw, f"Deck {deck}, copies of {card}"))
    sheet, number, rows = _find(blueprint, deck)
    rows[number] = {**rows[number], "cards": decks.list_text(blueprint.deck_list(deck) | {card: copies})}
    return _with_rows(blueprint, sheet, rows)


def set_cell(blueprint: Blueprint, card: str, column: str, raw: object) -> Blueprint:
    card = pick("card", card, blueprint.places)
    sheet = blueprint.places[card][0]
    columns = blueprint.columns(sheet)
    spec = columns[pick("column", column, columns)]
    value = _parse(spec, raw, f"Row {card}, column {spec.name}")
    if spec.name == "name" and value != card:
        value = _check_name(blueprint, str(value), sheet)
        blueprint = references.renamed(blueprint, card, value)
    edited = blueprint.with_cell(card, spec.name, value)
    return references.checked(edited, (card, spec)) if spec.kind in references.CHECKED_KINDS else edited


def add_card(
    blueprint: Blueprint, name: str, values: Mapping[str, object], sheet: str | None = None
) -> Blueprint:
    """Add a row at the end. Columns that have no default start at a typical value of the sheet."""
    if not blueprint.sheets:
        raise InputError(f"{blueprint.title} has no cards. Declare a Sheet field in its rules first.")
    sheet = pick("sheet", sheet or next(iter(blueprint.sheets)), blueprint.sheets)
    name = _check_name(blueprint, name, sheet)
    rows = list(blueprint.sheets[sheet].rows)
    rows.append({key: typical(spec, rows) for key, spec in blueprint.columns(sheet).items()} | {"name": name})
    return change(_with_rows(blueprint, sheet, rows), {f"{name}.{key}": raw for key, raw in values.items()})


def copy_card(blueprint: Blueprint, card: str, name: str) -> Blueprint:
    sheet, number, rows = _find(blueprint, card)
    rows.insert(number + 1, {**rows[number], "name": _check_name(blueprint, name, sheet)})
    return _with_rows(blueprint, sheet, rows)


def moved_to_end(blueprint: Blueprint, card: str) -> Blueprint:
    sheet, number, rows = _find(blueprint, card)
    rows.append(rows.pop(number))
    return _with_rows(blueprint, sheet, rows)


def remove_card(blueprint: Blueprint, card: str) -> Blueprint:
    sheet, number, rows = _find(blueprint, card)
    noun = references.noun_for(blueprint.outline.sheets[sheet])
    instead = ", or set its count to 0" * (noun == "card")
    if len(rows) == 1:
        raise InputError(f"{card} is the last {noun} of its sheet. Add another first{instead}.")
    if cells := references.mentions(blueprint, str(rows[number]["name"])):
        raise InputError(f"{card} is named in {', '.join(cells[:10])}. Change that first{instead}.")
    blueprint = references.unlisted(blueprint, str(rows.pop(number)["name"]))
    return _with_rows(blueprint, sheet, rows)


def free_name(blueprint: Blueprint, wanted: str) -> str:
    names = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    return next(name for name in names if name not in blueprint.places)


def _deck_entry(blueprint: Blueprint, key: str) -> tuple[str, str] | None:
    """The deck and the card in `Swarm.G`. A deck's own columns come before cards of the same name."""
    for sheet in blueprint.outline.sheets_of(Deck):
        for deck in (str(row["name"]) for row in blueprint.sheets[sheet].rows):
            start, rest = str(key)[: len(deck) + 1], str(key)[len(deck) + 1 :]
            columns = blueprint.columns(sheet)
            if start.casefold() == f"{deck}.".casefold() and rest.casefold() not in map(
                str.casefold, columns
            ):
                cards = references.cards_for(blueprint, columns["cards"])
                return deck, pick("card", rest, dict.fromkeys([*cards, *blueprint.deck_list(deck)]))
    return None


def _resolve(blueprint: Blueprint, key: str) -> tuple[str | None, Spec]:
    card, dot, column = str(key).rpartition(".")
    if not dot:
        specs = blueprint.outline.setting_specs
        try:
            return None, specs[pick("setting", key, specs)]
        except InputError as error:
            hint = f" For a card, write CARD.COLUMN, as in {next(iter(blueprint.places), '')}.count."
            raise InputError(f"{error}{hint if blueprint.places else ''}") from None
    card = pick("card", card, blueprint.places)
    columns = blueprint.columns(blueprint.places[card][0])
    return card, columns[pick("column", column, columns)]


def _find(blueprint: Blueprint, card: str) -> tuple[str, int, list[Row]]:
    sheet, number = blueprint.places[pick("card", card, blueprint.places)]
    return sheet, number, list(blueprint.sheets[sheet].rows)


def _parse(spec: Spec, raw: object, place: str) -> Value:
    with _placed(place):
        return spec.parse(raw)


@contextmanager
def _placed(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _check_name(blueprint: Blueprint, name: str, sheet: str) -> str:
    name = unicodedata.normalize("NFC", str(name).strip())  # as it will be read back
    if not name:
        raise InputError("A card needs a name. Type one.")
    if name in blueprint.places:
        noun = references.noun_for(blueprint.outline.sheets[blueprint.places[name][0]])
        raise InputError(f"There is already a {noun} called {name!r}. Choose another name.")
    if sheet in blueprint.outline.sheets_of(Map):
        # Their files would be one on a disk that ignores case.
        if any(str(row["name"]).casefold() == name.casefold() for row in blueprint.sheets[sheet].rows):
            raise InputError(f"Another map's name differs from {name!r} only in case. Choose another name.")
        return maps.checked_name(name)
    return name


def typical(spec: Spec, rows: list[Row]) -> Value:
    if spec.default is not None:
        return spec.default
    return "" if spec.kind == "text" else sorted(row[spec.name] for row in rows)[len(rows) // 2]


def _with_rows(blueprint: Blueprint, sheet: str, rows: Iterable[Row]) -> Blueprint:
    return replace(
        blueprint, sheets={**blueprint.sheets, sheet: replace(blueprint.sheets[sheet], rows=tuple(rows))}
    )
