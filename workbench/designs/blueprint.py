"""One unchanging state of a design: everything that a game depends on, but for its seed and moves."""

import inspect
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from workbench.designs import decks, maps
from workbench.designs.abilities.parsing import parser_for
from workbench.designs.abilities.reading import Reading
from workbench.designs.rules import Outline, outline_of
from workbench.kit import Card, Game, Map, Settings
from workbench.kit.declarations import Accessory, Spec, Value, specs_of

Row = Mapping[str, Value]


@dataclass(frozen=True)
class CardList:
    """A sheet's rows. Each has every declared column, and the designer's other columns as text."""

    rows: tuple[Row, ...]
    headings: Mapping[str, str]
    """The file's columns in order, each with its heading as the designer spelt it."""
    separator: str = ","
    warnings: tuple[str, ...] = field(default=(), compare=False)
    """What was guessed, skipped or corrected as it was read."""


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
        if issubclass(self.outline.sheets[sheet], Map):
            return f"{sheet}/{card}.png"
        return f"{sheet}.csv, row {number + 2} ({card})"

    def columns(self, sheet: str) -> dict[str, Spec]:
        """A sheet's declared columns, then the designer's others."""
        declared = specs_of(self.outline.sheets[sheet])
        others = [key for key in self.sheets[sheet].headings if key not in declared]
        return declared | {key: Spec(name=key, kind="text", default="") for key in others}

    @property
    def warnings(self) -> list[str]:
        return [warning for cards in self.sheets.values() for warning in cards.warnings]

    def deck_list(self, deck: str) -> dict[str, int]:
        """The copies of each card that a deck lists."""
        sheet, number = self.places[deck]
        return decks.read_list(str(self.sheets[sheet].rows[number]["cards"]), self.spellings)

    @cached_property
    def spellings(self) -> dict[str, str]:
        return decks.spellings_of(self.names)

    @cached_property
    def settings_for_rules(self) -> Settings:
        named = {name: self.by_name.get(str(self.settings[name])) for name in self.outline.choices}
        return self.outline.settings(_for_rules(self.outline.setting_specs, self.settings) | named)

    @cached_property
    def cards_for_rules(self) -> dict[str, tuple[Card, ...]]:
        built = self.unlinked_cards()
        by_name = {card.name: card for cards in built.values() for card in cards}
        for card in by_name.values():
            for name, spec in specs_of(type(card)).items():
                text = getattr(card, name)
                if spec.kind == "card":
                    object.__setattr__(card, name, by_name.get(text))
                elif spec.kind == "ability":
                    object.__setattr__(card, name, self.reading(text, by_name).ability)
                elif spec.kind == "cards":
                    listed = decks.read_list(text, self.spellings)
                    copies = [by_name.get(each) for each, count in listed.items() for _ in range(count)]
                    object.__setattr__(
                        card, name, tuple(copy for copy in copies if isinstance(copy, spec.names_a or Card))
                    )
            if isinstance(card, Map):
                Card.__init__(card, maps.for_rules(type(card), str(card.tiles)))
        return built

    @cached_property
    def by_name(self) -> dict[str, Card]:
        """Every row as the rules get it, deck lists and maps included."""
        return {card.name: card for cards in self.cards_for_rules.values() for card in cards}

    def unlinked_cards(self) -> dict[str, tuple[Card, ...]]:
        """With references and abilities still as text."""
        built: dict[str, tuple[Card, ...]] = {}
        for sheet, card_class in self.outline.sheets.items():
            first, sign = sum(map(len, built.values())), -1 if issubclass(card_class, Accessory) else 0
            built[sheet] = tuple(
                card_class(_for_rules(specs_of(card_class), row) | {"index": index ^ sign})
                for index, row in enumerate(self.sheets[sheet].rows, first)
            )
        return built

    def reading(self, text: str, cards: Mapping[str, Card] | None = None) -> Reading:
        """An ability's text, parsed."""
        return Reading(parser_for(self.rules, self.names), text, cards or self.by_name)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Those of the cards, without deck lists and maps."""
        return tuple(
            str(row["name"]) for sheet in self.outline.card_sheets for row in self.sheets[sheet].rows
        )

    @cached_property
    def cards(self) -> list[Card]:
        """Every sheet's cards, so that `cards[card.index] is card`."""
        return [card for sheet in self.outline.card_sheets for card in self.cards_for_rules[sheet]]


def _for_rules(specs: Mapping[str, Spec], values: Row) -> dict[str, Any]:
    return {name: spec.for_rules(values[name]) for name, spec in specs.items()}
