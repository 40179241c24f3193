"""One unchanging state of a design: everything that a game depends on, but for its seed and moves."""

import inspect
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from workbench.designs.abilities.parsing import parser_for
from workbench.designs.abilities.reading import Reading
from workbench.designs.rules import Outline, outline_of
from workbench.kit import Card, Game, Settings
from workbench.kit.declarations import Spec, Value, specs_of

Row = Mapping[str, Value]


@dataclass(frozen=True)
class CardList:
    """A sheet's rows. Each has every declared column, and the designer's other columns as text."""

    rows: tuple[Row, ...]
    headings: Mapping[str, str]
    """The file's columns in order, each with its heading as the designer spelt it."""
    separator: str = ","


@dataclass(frozen=True)
class Blueprint:
    name: str
    rules: type[Game]
    sheets: Mapping[str, CardList]
    settings: Mapping[str, Value]

    @cached_property
    def outline(self) -> Outline:
        return outline_of(self.rules)

    @property
    def title(self) -> str:
        return self.rules.title or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.rules.__name__)

    @property
    def blurb(self) -> str:
        return inspect.cleandoc(self.rules.__doc__ or "").split("\n\n")[0].replace("\n", " ")

    @property
    def seats(self) -> int:
        return int(self.settings.get("seats", self.rules.seats))

    @cached_property
    def seat_names(self) -> tuple[str, ...]:
        names = self.rules.seat_names
        return tuple(names[seat] if seat < len(names) else f"Seat {seat}" for seat in range(self.seats))

    @cached_property
    def places(self) -> dict[str, tuple[str, int]]:
        """Each card's sheet and row, by name."""
        return {
            str(row["name"]): (sheet, number)
            for sheet, cards in self.sheets.items()
            for number, row in enumerate(cards.rows)
        }

    def row_of(self, card: str) -> str:
        """Where a card is, counting the headings as row 1."""
        sheet, number = self.places[card]
        return f"{sheet}.csv, row {number + 2} ({card})"

    def columns(self, sheet: str) -> dict[str, Spec]:
        """A sheet's declared columns, then the designer's others."""
        declared = specs_of(self.outline.sheets[sheet])
        others = [key for key in self.sheets[sheet].headings if key not in declared]
        return declared | {key: Spec(name=key, kind="text", default="") for key in others}

    @cached_property
    def settings_for_rules(self) -> Settings:
        return self.outline.settings(_for_rules(self.outline.setting_specs, self.settings))

    @cached_property
    def cards_for_rules(self) -> dict[str, tuple[Card, ...]]:
        built = self.unlinked_cards()
        by_name = {card.name: card for cards in built.values() for card in cards}
        for card in by_name.values():
            for name, spec in specs_of(type(card)).items():
                if spec.kind == "card":
                    object.__setattr__(card, name, by_name.get(getattr(card, name)))
                elif spec.kind == "ability":
                    object.__setattr__(card, name, self.reading(getattr(card, name), by_name).ability)
        return built

    def unlinked_cards(self) -> dict[str, tuple[Card, ...]]:
        """With references and abilities still as text."""
        built: dict[str, tuple[Card, ...]] = {}
        for sheet, card_class in self.outline.sheets.items():
            first = sum(map(len, built.values()))
            built[sheet] = tuple(
                card_class(_for_rules(specs_of(card_class), row) | {"index": index})
                for index, row in enumerate(self.sheets[sheet].rows, first)
            )
        return built

    def reading(self, text: str, cards: Mapping[str, Card] | None = None) -> Reading:
        """An ability's text, parsed."""
        return Reading(
            parser_for(self.rules, self.names), text, cards or {card.name: card for card in self.cards}
        )

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.places)

    @cached_property
    def cards(self) -> list[Card]:
        """Every sheet's cards, so that `cards[card.index] is card`."""
        return [card for cards in self.cards_for_rules.values() for card in cards]


def _for_rules(specs: Mapping[str, Spec], values: Row) -> dict[str, Any]:
    return {name: spec.for_rules(values[name]) for name, spec in specs.items()}
