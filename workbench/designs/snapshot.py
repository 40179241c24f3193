"""One unchanging state of a design: everything that a game depends on, but for its seed and moves."""

import inspect
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from workbench.designs import decks, images, maps
from workbench.designs.abilities.parsing import Parser, parser_for
from workbench.designs.abilities.reading import Reading
from workbench.designs.layouts import model
from workbench.designs.rulebooks import classes, scripts
from workbench.designs.rulebooks.notices import notices
from workbench.designs.rulebooks.reading import Rulebook
from workbench.designs.rules import GameSchema, schema_of
from workbench.kit import Card, Game, Image, Map, Settings
from workbench.kit.declarations import Accessory, Spec, Value, specs_of
from workbench.kit.errors import InputError

Row = Mapping[str, Value]
Band = tuple[float | None, float | None]


class BadCellsError(InputError):
    """`problems` has a line for every cell, however few the message has room for."""

    def __init__(self, message: str, problems: list[str] | None = None) -> None:
        super().__init__(message)
        self.problems = problems or [message]


def spill_in(row: Mapping[str, object]) -> str:
    """What to add to the error of a row that runs on past the headings, which a stray separator may have caused."""
    spilt = [cell for key, cell in row.items() if cell and re.fullmatch("column [A-Z]+", key)]
    if not spilt:
        return ""
    return f" The row also has {str(spilt[0])[:40]!r} under no heading. In CSV, put quotes round a cell with a comma."


@dataclass(frozen=True)
class Origin:
    """The file, upload or paste that a sheet was read from."""

    place: str
    path: Path | None
    data: bytes = field(repr=False)
    suffix: str
    worksheet: str
    columns: Mapping[str, str]
    """The designer's corrections to the mapping."""
    stamp: str = ""
    """Tells one import from another. It is empty for a file that the designer put in the design's folder."""
    in_code_page: bool = False
    """Whether it is text that is not Unicode, and so reads differently in different encodings."""
    link: str = ""
    """That of the Google Sheet that it is a copy of."""

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"data": b""}  # workers play the cards, and have no use for the file


@dataclass(frozen=True)
class CardList:
    """A sheet's rows. Each has every declared column, and the designer's other columns as text."""

    rows: tuple[Row, ...]
    headings: Mapping[str, str]
    """The file's columns in order, each with its heading as the designer spelt it."""
    separator: str = ","
    warnings: tuple[str, ...] = field(default=(), compare=False)
    """What was guessed, skipped or corrected as it was read."""
    origin: Origin | None = field(default=None, compare=False)
    numbers: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)
    """Each card's row in that file."""
    encoding: str = ""
    """What the designer has said that the file is in, when it is not Unicode."""
    formats: Mapping[str, str] = field(default_factory=dict, compare=False)
    """How its workbook shows the numbers of some columns, such as `0%`."""

    @property
    def stamp(self) -> str:
        return self.origin.stamp if self.origin else ""


@dataclass(frozen=True)
class DesignSnapshot:
    name: str
    rules: type[Game]
    sheets: Mapping[str, CardList]
    settings: Mapping[str, Value]
    targets: Mapping[str, Band] = field(default_factory=dict)
    """What the designer wants of each measure."""
    revision: int = 0
    """Counts a notebook's changes to the rules, as redefining a helper function leaves the rules class the same."""
    folder: Path | None = field(default=None, compare=False)
    """Where its images and versions are."""

    @cached_property
    def schema(self) -> GameSchema:
        return schema_of(self.rules)

    @property
    def rulebook(self) -> Rulebook | None:
        """None for rules in Python."""
        source = classes.source_of(self.rules)
        return source.book if source else None

    @property
    def title(self) -> str:
        return self.rules.title or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.rules.__name__)

    @property
    def blurb(self) -> str:
        return inspect.cleandoc(self.rules.__doc__ or "").split("\n\n")[0].replace("\n", " ")

    @property
    def seats(self) -> int:
        return int(self.settings.get("seats", self.rules.seats))

    @property
    def has_opponents(self) -> bool:
        """Whether a bot can play against a person. At a free table, none can know what the people have agreed."""
        return self.seats > 1 and not (self.rulebook and self.rulebook.names.is_free_play)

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
        """Where a card is in its file."""
        sheet, number = self.places[card]
        if issubclass(self.schema.sheets[sheet], Map):
            return f"{sheet}/{card}.png"
        cards = self.sheets[sheet]
        if cards.origin is None:
            return f"{sheet}, row {number + 2} ({card})"
        row = f"row {cards.numbers[card]}" if card in cards.numbers else "a new row"
        return f"{cards.origin.place}, {row} ({card})"

    def columns(self, sheet: str) -> dict[str, Spec]:
        """A sheet's declared columns, then the designer's others."""
        declared = specs_of(self.schema.sheets[sheet])
        others = [key for key in self.sheets[sheet].headings if key not in declared]
        return declared | {key: Spec(name=key, kind="text", default="") for key in others}

    @cached_property
    def warnings(self) -> list[str]:
        missing = (
            f"{self.row_of(card)}: {images.problem_with(name, folders)}"
            for card, name, folders in self.image_cells()
            if images.path_of(name, folders) is None
        )
        book, cards = self.rulebook, self.sheets.get("cards")
        return [
            *(notices(book, cards.rows, cards.headings) if book and cards else ()),
            *(warning for cards in self.sheets.values() for warning in cards.warnings),
            *islice(missing, 20),
            *model.warnings_for(self.folder),
        ]

    def image_folders(self, sheet: str) -> list[Path]:
        """The design's own, then that of the sheet's file."""
        origin = self.sheets[sheet].origin
        return [folder for folder in (self.folder, origin and origin.path and origin.path.parent) if folder]

    def image_cells(self) -> Iterator[tuple[str, str, list[Path]]]:
        """Each card that names a picture, with that name and the folders where it may be."""
        for sheet, kind in self.schema.sheets.items():
            for column in (spec.name for spec in specs_of(kind).values() if spec.names_a is Image):
                folders = self.image_folders(sheet)
                rows = (row for row in self.sheets[sheet].rows if row[column])
                yield from ((str(row["name"]), str(row[column]), folders) for row in rows)

    def deck_list(self, deck: str) -> dict[str, int]:
        """The copies of each card that a deck lists."""
        sheet, number = self.places[deck]
        return decks.read_list(str(self.sheets[sheet].rows[number]["cards"]), self.spellings)

    @cached_property
    def spellings(self) -> dict[str, str]:
        return decks.spellings_of(self.names)

    @cached_property
    def settings_for_rules(self) -> Settings:
        named = {name: self.by_name.get(str(self.settings[name])) for name in self.schema.choices}
        return self.schema.settings(_for_rules(self.schema.setting_specs, self.settings) | named)

    @cached_property
    def cards_for_rules(self) -> dict[str, tuple[Card, ...]]:
        maker = CardMaker(self)
        return {
            sheet: tuple(maker.linked(str(row["name"])) for row in self.sheets[sheet].rows)
            for sheet in self.schema.sheets
        }

    @cached_property
    def by_name(self) -> dict[str, Card]:
        """Every row as the rules get it, deck lists and maps included."""
        return {card.name: card for cards in self.cards_for_rules.values() for card in cards}

    def reading(self, text: str) -> Reading | scripts.ScriptReading:
        """An ability's text, parsed."""
        return CardMaker(self).reading(text)

    def with_cell(self, card: str, column: str, value: Value) -> "DesignSnapshot":
        """A copy with one cell changed, without validation. Cached name lookups are kept unless a name changes."""
        sheet, at = self.places[card]
        cards = self.sheets[sheet]
        cards = replace(
            cards, rows=(*cards.rows[:at], {**cards.rows[at], column: value}, *cards.rows[at + 1 :])
        )
        if column == "name" and card in cards.numbers:
            numbers = {str(value) if name == card else name: row for name, row in cards.numbers.items()}
            cards = replace(cards, numbers=numbers)
        changed = replace(self, sheets={**self.sheets, sheet: cards})
        kept: tuple[str, ...] = (
            ("schema",) if column == "name" else ("schema", "places", "names", "spellings")
        )
        if column != "name" and isinstance(value, int | float):
            kept += ("warnings",)
        vars(changed).update({name: vars(self)[name] for name in kept if name in vars(self)})
        return changed

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Those of the cards, without deck lists and maps."""
        return tuple(str(row["name"]) for sheet in self.schema.card_sheets for row in self.sheets[sheet].rows)

    @cached_property
    def cards(self) -> list[Card]:
        """Every sheet's cards, so that `cards[card.index] is card`."""
        return [card for sheet in self.schema.card_sheets for card in self.cards_for_rules[sheet]]


class CardMaker(Mapping[str, Card]):
    """Makes a snapshot's cards as they are asked for, so that showing or checking a few costs only those.

    Looking one up gives it with its references and abilities perhaps still as text.
    """

    def __init__(self, snapshot: DesignSnapshot) -> None:
        self._snapshot = snapshot
        self._made: dict[str, Card] = {}
        self._unlinked: list[Card] = []
        self._firsts: dict[str, int] = {}
        first = 0
        for sheet in snapshot.schema.sheets:
            self._firsts[sheet], first = first, first + len(snapshot.sheets[sheet].rows)

    def __getitem__(self, name: str) -> Card:
        if name not in self._made:
            sheet, at = self._snapshot.places[name]
            kind, index = self._snapshot.schema.sheets[sheet], self._firsts[sheet] + at
            values = _for_rules(specs_of(kind), self._snapshot.sheets[sheet].rows[at])
            self._made[name] = kind(values | {"index": ~index if issubclass(kind, Accessory) else index})
            self._unlinked.append(self._made[name])
        return self._made[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._snapshot.places)

    def __len__(self) -> int:
        return len(self._snapshot.places)

    def linked(self, name: str) -> Card:
        """The card with its references and abilities resolved, as are those of every card that it refers to."""
        card = self[name]
        while self._unlinked:
            self._link(self._unlinked.pop())
        return card

    def reading(self, text: str) -> Reading | scripts.ScriptReading:
        if book := self._snapshot.rulebook:
            return scripts.reading_of(book, text, self._snapshot.names)
        return Reading(self._parser, text, self)

    @cached_property
    def _parser(self) -> Parser:
        return parser_for(self._snapshot.rules, self._snapshot.names)

    def _link(self, card: Card) -> None:
        for name, spec in specs_of(type(card)).items():
            text = getattr(card, name)
            if spec.kind == "card":
                object.__setattr__(card, name, self.get(text))
            elif spec.kind == "ability":
                object.__setattr__(card, name, self.reading(text).ability)
            elif spec.names_a is Image:
                folders = self._snapshot.image_folders(self._snapshot.places[card.name][0])
                object.__setattr__(card, name, images.for_rules(text, folders))
            elif spec.kind == "cards":
                listed = decks.read_list(text, self._snapshot.spellings)
                copies = [self.get(each) for each, count in listed.items() for _ in range(count)]
                object.__setattr__(
                    card, name, tuple(copy for copy in copies if isinstance(copy, spec.names_a or Card))
                )
        if isinstance(card, Map):
            Card.__init__(card, maps.for_rules(type(card), str(card.tiles)))


def _for_rules(specs: Mapping[str, Spec], values: Row) -> dict[str, Any]:
    return {name: spec.for_rules(values[name]) for name, spec in specs.items()}


def as_played(snapshot: DesignSnapshot) -> DesignSnapshot:
    """Without what is the designer's own business: targets, other columns, and where the sheets came from."""
    sheets = {}
    for name, cards in snapshot.sheets.items():
        keys = specs_of(snapshot.schema.sheets[name])
        sheets[name] = CardList(
            tuple({key: row[key] for key in keys} for row in cards.rows), {key: key for key in keys}
        )
    return replace(snapshot, sheets=sheets, targets={})
