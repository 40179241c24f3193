"""Cells that name other cards, abilities included: checking them, and keeping them whole through a rename."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from workbench.designs.abilities.editing import cards_named, with_card_renamed
from workbench.designs.abilities.parsing import parser_for
from workbench.designs.blueprint import Blueprint
from workbench.kit.declarations import Spec
from workbench.kit.errors import InputError, listing, pick


def checked(blueprint: Blueprint) -> Blueprint:
    """With each name spelt as its card's. Every broken reference and ability is reported at once."""
    problems: list[tuple[str, InputError]] = []
    cards = {card.name: card for sheet in blueprint.unlinked_cards().values() for card in sheet}

    def respelt(card: str, spec: Spec, text: str) -> str:
        try:
            if spec.kind == "ability":
                blueprint.reading(text, cards)
            elif text != spec.default:
                return pick("card", text, cards_for(blueprint, spec.names_a))
        except InputError as error:
            problems.append((f"{blueprint.row_of(card)}, column {spec.name}: {error}", error))
        return text

    result = _rewritten(blueprint, respelt)
    if problems:
        raise InputError(listing([text for text, _ in problems], "bad cells")) from problems[0][1]
    return result


def renamed(blueprint: Blueprint, old: str, new: str) -> Blueprint:
    """Change the cells that name a card. Its own row is left to the caller."""
    before = parser_for(blueprint.rules, blueprint.names)
    after = parser_for(blueprint.rules, tuple(new if name == old else name for name in blueprint.names))

    def rename(card: str, spec: Spec, text: str) -> str:
        if spec.kind == "ability":
            return with_card_renamed(before, after, text, old, new)
        return new if text == old else text

    return _rewritten(blueprint, rename)


def mentions(blueprint: Blueprint, name: str) -> list[str]:
    """The other cards' cells that name a card."""
    parser = parser_for(blueprint.rules, blueprint.names)
    return [
        f"{card}.{spec.name}"
        for card, spec, text in _cells(blueprint)
        if card != name and name in (cards_named(parser, text) if spec.kind == "ability" else [text])
    ]


def cards_for(blueprint: Blueprint, kind: type | None) -> list[str]:
    sheets = [
        sheet for sheet, card in blueprint.outline.sheets.items() if kind is None or issubclass(card, kind)
    ]
    return [str(row["name"]) for sheet in sheets for row in blueprint.sheets[sheet].rows]


def _cells(blueprint: Blueprint) -> Iterator[tuple[str, Spec, str]]:
    for sheet, cards in blueprint.sheets.items():
        for spec in blueprint.columns(sheet).values():
            if spec.kind in ("card", "ability"):
                yield from ((str(row["name"]), spec, str(row[spec.name])) for row in cards.rows)


def _rewritten(blueprint: Blueprint, rewrite: Callable[[str, Spec, str], str]) -> Blueprint:
    changes: dict[str, dict[str, str]] = {}
    for card, spec, text in _cells(blueprint):
        if (written := rewrite(card, spec, text)) != text:
            changes.setdefault(card, {})[spec.name] = written
    if not changes:
        return blueprint
    sheets = {
        sheet: replace(cards, rows=tuple({**row, **changes.get(str(row["name"]), {})} for row in cards.rows))
        for sheet, cards in blueprint.sheets.items()
    }
    return replace(blueprint, sheets=sheets)
