"""Deck lists and maps in a design: adding them, and choosing among them before a game."""

import re
from collections.abc import Mapping

from workbench.designs import decks, edits, maps, references
from workbench.designs.blueprint import Blueprint
from workbench.kit import Deck, Map
from workbench.kit.errors import InputError, listing, pick


def choices_of(blueprint: Blueprint) -> dict[str, list[str]]:
    """What each of the settings that are chosen before a game may name."""
    return {
        name: [""] * spec.optional + references.cards_for(blueprint, spec)
        for name, spec in blueprint.outline.choices.items()
    }


def with_choices(blueprint: Blueprint, chosen: Mapping[str, str]) -> Blueprint:
    names = blueprint.outline.choices
    changes = {pick("choice", name, names): choice for name, choice in chosen.items()}
    return edits.change(
        blueprint, {name: choice for name, choice in changes.items() if choice != blueprint.settings[name]}
    )


def menus_of(blueprint: Blueprint) -> list[dict[str, object]]:
    """For a page that starts a game."""
    return [
        {
            "name": name,
            "label": label_of(blueprint, name),
            "options": options,
            "value": blueprint.settings[name],
        }
        for name, options in choices_of(blueprint).items()
    ]


def label_of(blueprint: Blueprint, setting: str) -> str:
    """`deck_0`, declared with `seat=0`, reads "North deck"."""
    seat, words = blueprint.outline.choices[setting].seat, setting.replace("_", " ")
    if seat is not None and seat < blueprint.seats and re.search(r" \d+$", words):
        return f"{blueprint.seat_names[seat]} {words.rpartition(' ')[0]}"
    return words.capitalize()


def names_of(blueprint: Blueprint, kind: type[Deck] | type[Map]) -> list[str]:
    """A game that has none of the kind is refused."""
    sheets = blueprint.outline.sheets_of(kind)
    if not sheets:
        noun = references.noun_for(kind)
        raise InputError(
            f"{blueprint.title} has no {noun}s. Declare a Sheet of a {kind.__name__} in its rules."
        )
    return [str(row["name"]) for sheet in sheets for row in blueprint.sheets[sheet].rows]


def add_deck(
    blueprint: Blueprint, name: str, cards: Mapping[str, object] | str, columns: Mapping[str, object]
) -> Blueprint:
    sheet = blueprint.places[names_of(blueprint, Deck)[0]][0]
    blueprint = edits.add_card(blueprint, name, columns, sheet)
    name = str(blueprint.sheets[sheet].rows[-1]["name"])
    if isinstance(cards, str):
        return with_list(blueprint, name, cards)
    offered = references.cards_for(blueprint, blueprint.columns(sheet)["cards"])
    for card, copies in cards.items():
        blueprint = edits.set_copies(blueprint, name, pick("card", card, offered), copies)
    return blueprint


def with_list(blueprint: Blueprint, deck: str, text: str) -> Blueprint:
    """A list that is typed or pasted may name only cards that there are."""
    offered = references.cards_for(blueprint, blueprint.columns(blueprint.places[deck][0])["cards"])
    problems = []
    for name in decks.read_list(text, blueprint.spellings).keys() - {*offered}:
        try:
            pick("card", name, offered)
        except InputError as error:
            problems.append(str(error).partition(" Choose from")[0])
    if problems:
        raise InputError(
            listing(sorted(problems), "unknown cards") + " Write one card a line, with its copies in front."
        )
    return edits.set_cell(blueprint, deck, "cards", text)


def map_class(blueprint: Blueprint) -> type[Map]:
    kind = blueprint.outline.sheets[blueprint.places[names_of(blueprint, Map)[0]][0]]
    assert issubclass(kind, Map)
    return kind


def add_map(blueprint: Blueprint, name: str, tiles: str) -> Blueprint:
    return edits.add_card(blueprint, name, {"tiles": tiles}, blueprint.places[names_of(blueprint, Map)[0]][0])


def add_png(blueprint: Blueprint, name: str, data: bytes, place: str) -> tuple[Blueprint, list[str]]:
    """A map that cannot be played is refused. Also returns the warnings about its colours."""
    tiles, warnings = maps.from_png(map_class(blueprint), data, place)
    added = add_map(blueprint, name, tiles)
    drawn = added.by_name[next(iter(added.places.keys() - blueprint.places.keys()))]
    assert isinstance(drawn, Map)
    if problems := [f"{place}: {problem}" for problem in drawn.problems()]:
        raise InputError(listing(problems, "problems with the map"))
    return added, warnings


def png_of(blueprint: Blueprint, name: str) -> bytes:
    name = pick("map", name, names_of(blueprint, Map))
    return maps.to_png(map_class(blueprint), str(edits.get(blueprint, f"{name}.tiles")))
