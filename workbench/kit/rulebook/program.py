"""A rulebook as data: its piles and counters, and routines of steps made from a few kinds of node.

A node's methods are handed the game, which holds all that changes.
"""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any, ClassVar

from workbench.kit.declarations import Card, Image, Readable, Settings, Spec, column, specs_of
from workbench.kit.nodes import Node, inlined
from workbench.kit.state import Record

NOBODY = -1
"""In place of the number of a slot, pile, column or counter that there is none of."""
COUNT = NAME = 0
"""Every card's first number and first word."""


class Number(Node):
    def value(self, game: Any) -> int:
        raise NotImplementedError


class Word(Node):
    def text(self, game: Any) -> str:
        raise NotImplementedError


class Test(Node):
    def holds(self, game: Any) -> bool:
        raise NotImplementedError


class Group(Node):
    """Some cards, or some players."""

    def members(self, game: Any) -> list[Any]:
        """It may be a pile itself, so copy it before moving any of them."""
        raise NotImplementedError

    def first(self, game: Any) -> Any:
        found = members_of(self, game)
        return found[0] if found else None


class One(Group):
    """At most one card or player."""

    def members(self, game: Any) -> list[Any]:
        found: list[Record] = []
        if (thing := first_of(self, game)) is not None:
            found.append(thing)
        return found

    def first(self, game: Any) -> Any:
        raise NotImplementedError


class Held(One):
    slot: int

    def first(self, game: Any) -> Any:
        return game.slot(self.slot).thing


class Literal(Number):
    number: int

    def value(self, game: Any) -> int:
        return self.number


class CardTest(Test):
    """Whether the card in a slot has a word, or else a number from `low` to `high`. With `is_so` false, whether not.

    With a `counter`, the number is less what the player in `player_slot` has of that, as when a cost must be met.
    """

    slot: int
    word: str
    column: int
    low: int
    high: int
    counter: "Counter | None"
    player_slot: int
    is_so: bool

    def holds(self, game: Any) -> bool:
        return bool(game.passes(self))


class Step(Node):
    def do(self, game: Any) -> None:
        raise NotImplementedError


# Compiled, a call of a node's method is a switch over every class that has it. Calling them only through
# these functions keeps that to one copy. The commonest nodes are taken first, with no call at all.


@inlined
def value_of(node: Number, game: Any) -> int:
    return node.number if isinstance(node, Literal) else _value_of(node, game)


def _value_of(node: Number, game: Any) -> int:
    return node.value(game)


def text_of(node: Word, game: Any) -> str:
    return node.text(game)


@inlined
def holds(node: Test | None, game: Any) -> bool:
    return node is None or (game.passes(node) if isinstance(node, CardTest) else _holds(node, game))


def _holds(node: Test, game: Any) -> bool:
    return node.holds(game)


def members_of(node: Group, game: Any) -> list[Any]:
    return node.members(game)


@inlined
def first_of(node: Group, game: Any) -> Any:
    return game.slot(node.slot).thing if isinstance(node, Held) else _first_of(node, game)


def _first_of(node: Group, game: Any) -> Any:
    return node.first(game)


class Facing(IntEnum):
    """Who sees a pile's cards, from fewest to most."""

    DOWN = 0
    PRIVATE = 1
    UP = 2


class PileKind(Node):
    """One shared pile, or one for each player."""

    name: str
    facing: Facing
    is_shared: bool
    refills_from: int
    size: Number | None
    """What it is kept at, from the pile `supply`."""
    supply: int
    is_in_play: bool
    is_stacked: bool
    """Whether like cards lie in one stack."""
    is_blind: bool
    """Whether it is face up to all but its own player."""
    family: str
    """The name that it shares with the piles declared with it, such as the rows, if there are several."""


class Counter(Node):
    name: str
    is_shared: bool
    is_secret: bool
    place: int
    """In the list of the game or the player that holds it."""
    least: int
    most: Number | None


class Routine(Node):
    """It works in `slots` numbered variables. The first has its player and the second its card."""

    steps: Sequence[Step]
    slots: int
    source: str
    """Where it is written, for errors."""
    lines: Sequence[int]
    """Each step's line in the rulebook, or 0 on a card."""
    trigger: str


class Program(Node):
    piles: Sequence[PileKind]
    counters: Sequence[Counter]
    columns: Sequence[str]
    """Those that hold numbers, and then the counters on each card."""
    printed_columns: int
    markers: Sequence[str]
    notes: Sequence[str]
    """The names of the words that the table remembers, such as the trump suit."""
    teams: Sequence[str]
    is_scored: bool
    """Whether its one team plays for a score."""
    routines: Sequence[Routine]
    """The first is the whole game."""


class Script(Readable):
    """A card's ability. One that is not understood has no routines, and is only printed."""

    text: str
    routines: Sequence[Routine]
    is_lasting: bool
    words: Sequence[str]
    """Its words and numbers, by which a bot can tell what it is like."""

    def __str__(self) -> str:
        return self.text


_TEXT_HEADINGS = (
    "text",
    "cardtext",
    "rulestext",
    "rules",
    "effect",
    "effects",
    "description",
    "desc",
    "texto",
)


class RulebookCard(Card):
    """A rulebook's own class of card adds its columns."""

    ability: Script = Spec(
        "What it does. Text that is not understood is only printed.", "", headings=_TEXT_HEADINGS
    )  # type: ignore[assignment]
    flavour: str = Spec(
        "Printed on the card, and never played.",
        "",
        headings=("flavor", "flavortext", "flavourtext", *_TEXT_HEADINGS),
    )  # type: ignore[assignment]
    image: Image = column("A picture in the design's folder, such as art/wolf.png.")
    numbers: Sequence[int]
    words: Sequence[str]
    """Its name, and its first word in each column of words, in lower case."""
    tags: Sequence[str]
    """Its name and all of its words."""
    derived = ("index", "numbers", "words", "tags")
    number_columns: ClassVar[Sequence[str]] = ()
    word_columns: ClassVar[Sequence[str]] = ()

    def __init__(self, values: Mapping[str, Any]) -> None:
        cells = [words_in(values[name]) for name in self.word_columns]
        derived = {
            "numbers": (values["count"], *(values[name] for name in self.number_columns)),
            "words": (values["name"].casefold(), *(words[0] if words else "" for words in cells)),
            "tags": (values["name"].casefold(), *(word for words in cells for word in words)),
        }
        super().__init__({**values, **derived})


def words_in(cell: str) -> list[str]:
    """A cell may list several, as in "guard, swift"."""
    parts = (" ".join(part.split()) for part in cell.casefold().replace(";", ",").split(","))
    return [part for part in parts if part]


class RulebookSettings(Settings):
    """A rulebook's own class of settings adds its sliders and each seat's deck list, and sets `program`."""

    program: Program
    sliders: Sequence[int]
    deck_lists: Sequence[Sequence[int]]
    """For each seat, the index of every copy in its list. It is empty where none is chosen."""
    derived = ("program", "sliders", "deck_lists")

    def __init__(self, values: Mapping[str, Any]) -> None:
        own = {
            name: spec for name, spec in specs_of(type(self)).items() if name not in ("round_limit", "seats")
        }
        decks = [values[name] for name, spec in own.items() if spec.kind == "card"]
        derived = {
            "sliders": tuple(values[name] for name, spec in own.items() if spec.kind != "card"),
            "deck_lists": tuple(tuple(card.index for card in deck.cards) if deck else () for deck in decks),
        }
        super().__init__({**values, **derived})
