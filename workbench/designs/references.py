"""Cells that name other cards: checking them, and keeping them whole through a rename."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from workbench.designs.blueprint import Blueprint
from workbench.kit.declarations import Spec
from workbench.kit.errors import InputError, listing, pick


def checked(blueprint: Blueprint) -> Blueprint:
    """With each name spelt as its card's. Every broken reference is reported at once."""
    problems: list[str] = []

    def respelt(card: str, spec: Spec, text: str) -> str:
        try:
            return text if text == spec.default else pick("card", text, cards_for(blueprint, spec.names_a))
        except InputError as error:
            problems.append(f"{blueprint.row_of(card)}, column {spec.name}: {error}")
            return text

    result = _rewritten(blueprint, respelt)
    if problems:
        raise InputError(listing(problems, "bad cells"))
    return result


def renamed(blueprint: Blueprint, old: str, new: str) -> Blueprint:
    """Change the cells that name a card. Its own row is left to the caller."""
    return _rewritten(blueprint, lambda card, spec, text: new if text == old else text)


def mentions(blueprint: Blueprint, name: str) -> list[str]:
    """The other cards' cells that name a card."""
    return [f"{card}.{spec.name}" for card, spec, text in _cells(blueprint) if text == name != card]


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
