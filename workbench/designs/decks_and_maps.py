"""Deck lists and maps in a design: adding them, and choosing among them before a game."""

import re
from collections.abc import Mapping

from workbench.designs import decks, edits, maps, references
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit import Deck, Map
from workbench.kit.errors import InputError, listing, pick


def choices_of(snapshot: DesignSnapshot) -> dict[str, list[str]]:
    """What each of the settings that are chosen before a game may name."""
    return {
        name: [""] * spec.optional + references.cards_for(snapshot, spec)
        for name, spec in snapshot.schema.choices.items()
    }


def with_choices(snapshot: DesignSnapshot, chosen: Mapping[str, str]) -> DesignSnapshot:
    names = snapshot.schema.choices
    changes = {pick("choice", name, names): choice for name, choice in chosen.items()}
    return edits.change(
        snapshot, {name: choice for name, choice in changes.items() if choice != snapshot.settings[name]}
    )


def menus_of(snapshot: DesignSnapshot) -> list[dict[str, object]]:
    """For a page that starts a game."""
    return [
        {
            "name": name,
            "label": label_of(snapshot, name),
            "options": options,
            "value": snapshot.settings[name],
        }
        for name, options in choices_of(snapshot).items()
    ]


def label_of(snapshot: DesignSnapshot, setting: str) -> str:
    """`deck_0`, declared with `seat=0`, reads "North deck"."""
    seat, words = snapshot.schema.choices[setting].seat, setting.replace("_", " ")
    if seat is not None and seat < snapshot.seats and re.search(r" \d+$", words):
        return f"{snapshot.seat_names[seat]} {words.rpartition(' ')[0]}"
    return words.capitalize()


def names_of(snapshot: DesignSnapshot, kind: type[Deck] | type[Map]) -> list[str]:
    """A game that has none of the kind is refused."""
    sheets = snapshot.schema.sheets_of(kind)
    if not sheets:
        noun = references.noun_for(kind)
        raise InputError(
            f"{snapshot.title} has no {noun}s. Declare a Sheet of a {kind.__name__} in its rules."
        )
    return [str(row["name"]) for sheet in sheets for row in snapshot.sheets[sheet].rows]


def add_deck(
    snapshot: DesignSnapshot, name: str, cards: Mapping[str, object] | str, columns: Mapping[str, object]
) -> DesignSnapshot:
    sheet = snapshot.places[names_of(snapshot, Deck)[0]][0]
    snapshot = edits.add_card(snapshot, name, columns, sheet)
    name = str(snapshot.sheets[sheet].rows[-1]["name"])
    if isinstance(cards, str):
        return with_list(snapshot, name, cards)
    offered = references.cards_for(snapshot, snapshot.columns(sheet)["cards"])
    for card, copies in cards.items():
        snapshot = edits.set_copies(snapshot, name, pick("card", card, offered), copies)
    return snapshot


def with_list(snapshot: DesignSnapshot, deck: str, text: str) -> DesignSnapshot:
    """A list that is typed or pasted may name only cards that there are."""
    offered = references.cards_for(snapshot, snapshot.columns(snapshot.places[deck][0])["cards"])
    problems = []
    for name in decks.read_list(text, snapshot.spellings).keys() - {*offered}:
        try:
            pick("card", name, offered)
        except InputError as error:
            problems.append(str(error).partition(" Choose from")[0])
    if problems:
        raise InputError(
            listing(sorted(problems), "unknown cards") + " Write one card a line, with its copies in front."
        )
    return edits.set_cell(snapshot, deck, "cards", text)


def map_class(snapshot: DesignSnapshot) -> type[Map]:
    kind = snapshot.schema.sheets[snapshot.places[names_of(snapshot, Map)[0]][0]]
    assert issubclass(kind, Map)
    return kind


def add_map(snapshot: DesignSnapshot, name: str, tiles: str) -> DesignSnapshot:
    return edits.add_card(snapshot, name, {"tiles": tiles}, snapshot.places[names_of(snapshot, Map)[0]][0])


def add_png(snapshot: DesignSnapshot, name: str, data: bytes, place: str) -> tuple[DesignSnapshot, list[str]]:
    """A map that cannot be played is refused. Also returns the warnings about its colours."""
    tiles, warnings = maps.from_png(map_class(snapshot), data, place)
    added = add_map(snapshot, name, tiles)
    drawn = added.by_name[next(iter(added.places.keys() - snapshot.places.keys()))]
    assert isinstance(drawn, Map)
    if problems := [f"{place}: {problem}" for problem in drawn.problems()]:
        raise InputError(listing(problems, "problems with the map"))
    return added, warnings


def png_of(snapshot: DesignSnapshot, name: str) -> bytes:
    name = pick("map", name, names_of(snapshot, Map))
    return maps.to_png(map_class(snapshot), str(edits.get(snapshot, f"{name}.tiles")))
