"""Which column is which: the usual names, and the designer's corrections."""

import re
from collections.abc import Iterable, Mapping, Sequence

from workbench.designs.sheets.grids import Line, column_of, letters, some
from workbench.designs.sheets.numbers import looks_numeric
from workbench.kit.errors import InputError, pick

Corrections = Mapping[str, str | None]
"""For each field, the heading or the letter of its column, or nothing if the sheet lacks it."""

USUAL = {
    "name": "name cardname title cardtitle card nombre nome nom naam nazwa название имя",
    "count": "count qty quantity copies cardcount numcopies numberofcopies amount duplication anzahl cantidad "
    "quantidade quantité количество",
    "cost": "cost mana manacost cmc energy price kosten coste costo custo coût стоимость",
    "attack": "attack atk att power pow dmg damage strength firepower angriff ataque attaque атака",
    "health": "health hp hitpoints life toughness leben vida vie здоровье",
    "text": "text cardtext rulestext rules ruletext effect effects cardeffect effecttext ability "
    "description desc texto texte flavortext flavourtext",
    "image": "image art artwork picture img illustration imagefile",
}
"""The likeliest first."""
_OF_DECKS = {"name": "name deck deckname title", "cards": "cards decklist cardlist list"}
_LAST_WORDS = ("name", "cost")
"""A heading such as `Unit name` or `GoldCost` counts, where no better one does."""
_LONGEST_NAMES = 40


def squashed(heading: str) -> str:
    """Case, spacing, punctuation and a remark in brackets make no difference."""
    return re.sub(r"(?<=.)[(\[].*|[\W_]", "", heading[:200].casefold())


def known_words(fields: Iterable[str]) -> set[str]:
    fields = list(fields)
    return {word for field in fields for word in [squashed(field), *_synonyms(field, fields)]}


def _synonyms(field: str, fields: Sequence[str]) -> list[str]:
    if "count" not in fields:
        return _OF_DECKS.get(field, "").split()
    if field in ("atk", "power", "damage", "hp", "mana"):  # a game's own word for a usual column
        return next(words.split() for words in USUAL.values() if field in words.split())
    return USUAL.get(field, "").split()


def labels_of(header: Line | None, lines: Sequence[Line]) -> dict[int, str]:
    """A different label for each column in use: its heading, if it has one."""
    labels: dict[int, str] = {}
    for column in range(max(len(line.cells) for line in [*lines, header] if line)):
        heading = " ".join(header.at(column).split()) if header else ""
        if heading or any(line.at(column) for line in lines):
            labels[column] = unused(heading or f"column {letters(column)}", labels.values())
    return labels


def unused(wanted: str, taken: Iterable[str]) -> str:
    folded, name, number = {each.casefold() for each in taken}, wanted, 1
    while name.casefold() in folded:
        number += 1
        name = f"{wanted} ({number})"
    return name


def corrected(
    labels: Mapping[int, str], fields: Sequence[str], corrections: Corrections
) -> dict[str, int | None]:
    chosen: dict[str, int | None] = {}
    for key, heading in corrections.items():
        field, wanted = pick("field", key, fields), " ".join(str(heading or "").split())
        by_label = {label.casefold(): column for column, label in labels.items()}
        if not wanted:
            column = None
        elif (
            wanted.casefold() not in by_label
            and re.fullmatch("[A-Za-z]{1,2}", wanted)
            and column_of(wanted) in labels
        ):
            column = column_of(wanted)
        else:
            column = by_label[pick("column", wanted, labels.values()).casefold()]
        if column is not None and column in chosen.values():
            other = next(each for each in chosen if chosen[each] == column)
            raise InputError(f"The column {labels[column]!r} cannot be both {other} and {field}. Choose one.")
        chosen[field] = column
    return chosen


def guessed(
    labels: Mapping[int, str],
    lines: Sequence[Line],
    fields: Sequence[str],
    chosen: Mapping[str, int | None],
    also: Mapping[str, Sequence[str]] | None = None,
) -> tuple[dict[str, int], list[str]]:
    """The column of each field that has one, and a note of every guess. `also` has more headings for some."""
    mapping = {field: column for field, column in chosen.items() if column is not None}
    words = {column: squashed(label) for column, label in labels.items()}
    guesses, notes = {}, []

    def free() -> list[int]:
        return [column for column in labels if column not in mapping.values()]

    def lacking() -> list[str]:
        return [field for field in fields if field not in mapping and field not in chosen]

    for field in lacking():
        if found := [column for column in free() if words[column] == squashed(field)]:
            mapping[field] = min(found, key=lambda column: len(labels[column]))
    for field in lacking():
        usual = [*_synonyms(field, fields), *(also or {}).get(field, ())]
        found = [column for word in usual for column in free() if words[column] == word]
        if not found and field in _LAST_WORDS:
            ending = re.compile(rf"(?:[\W_](?i:{field})|[a-z]{field.title()})$")
            found = [column for column in free() if ending.search(labels[column])]
            if len(found) > 1 and field != "name":
                notes.append(
                    f"{some([repr(labels[at]) for at in found])} could each be {field}, so none is. "
                    "Choose one in the mapping."
                )
                continue
        if found:
            mapping[field] = guesses[field] = found[0]
        if len(found) > 1:
            notes.append(
                f"{some([repr(labels[at]) for at in found[1:]])} could also be {field}. If so, correct the mapping."
            )
    if "name" in lacking():
        texts = {guesses[key]: key for key in guesses if key == "text" or "text" in (also or {}).get(key, ())}
        options = sorted([*free(), *texts])
        column = _likeliest_name(sorted(options, key=lambda at: words[at] == "id"), lines)
        if column is not None:
            if column in texts:
                del mapping[texts[column]], guesses[texts[column]]
            mapping["name"] = guesses["name"] = column
    if guesses:
        read = ", ".join(f"{labels[column]!r} as {field}" for field, column in guesses.items())
        notes.insert(0, f"Guessed the columns: {read}.")
    return {field: mapping[field] for field in fields if field in mapping}, notes


def _likeliest_name(columns: Sequence[int], lines: Sequence[Line]) -> int | None:
    """The first column of short texts that is mostly filled, and for choice mostly different."""
    sample, fitting = lines[:500], []
    for column in columns:
        texts = [cell for line in sample if (cell := line.at(column)) and not looks_numeric(cell)]
        if 2 * len(texts) > len(sample) and sum(map(len, texts)) <= _LONGEST_NAMES * len(texts):
            if 2 * len(set(texts)) > len(sample):
                return column
            fitting.append(column)
    return next(iter(fitting), None)
