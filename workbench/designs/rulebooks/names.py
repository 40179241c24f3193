"""What a rulebook declares: its columns, piles, counters, markers, actions and triggers."""

from dataclasses import dataclass, field

from workbench.designs.rulebooks.deck_lists import DeckLimits
from workbench.designs.rulebooks.matching import Grammar, Tree
from workbench.designs.rulebooks.sliders import Slider
from workbench.designs.rulebooks.tokens import keys_of
from workbench.kit.rulebook.program import NOBODY, Counter, PileKind

GAME, SET_UP, ROUND, TURN, AFTER_TURN, AFTER_ROUND, CHECKS, WINNER = range(8)
"""The places of a rulebook's routines."""

USUAL = {
    "Deck": ("deck", "draw pile", "draw deck", "library", "stock"),
    "Hand": ("hand",),
    "Discard": ("discard", "discard pile", "graveyard"),
    "Trick": ("trick",),
    "suit": ("suit", "colour"),
    "rank": ("rank", "value", "number", "power", "strength"),
    "attack": ("attack", "power", "strength"),
    "health": ("health", "life", "toughness", "hp"),
    "cost": ("cost", "price"),
    "Life": ("life", "health", "hp"),
}
"""The names by which phrases find a pile, column or counter that they do not name."""


@dataclass(frozen=True)
class Action:
    name: str
    steps: Tree
    most_times: int = 0


@dataclass(frozen=True)
class Family:
    """Piles that are declared together: so many, or one for each word of a column."""

    name: str
    first: int
    size: int
    column: int = NOBODY
    words: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        return [f"{word.capitalize()} {self.name}" for word in self.words] or [
            f"{self.name} {at + 1}" for at in range(self.size)
        ]


@dataclass
class Names:
    grammar: Grammar
    sliders: dict[str, Slider]
    columns: list[str] = field(default_factory=lambda: ["count"])
    printed_columns: int = 1
    word_columns: list[str] = field(default_factory=lambda: ["name"])
    listed_words: dict[str, list[str]] = field(default_factory=dict)
    piles: list[PileKind] = field(default_factory=list)
    """The last is the box, for cards that leave the game."""
    families: dict[str, Family] = field(default_factory=dict)
    counters: list[Counter] = field(default_factory=list)
    markers: list[str] = field(default_factory=lambda: ["active player", "first player"])
    notes: list[str] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    deck_limits: DeckLimits | None = None
    is_one_team: bool = False
    is_scored: bool = False
    is_free_play: bool = False
    triggers: dict[str, None] = field(default_factory=dict)
    routines: set[int] = field(default_factory=set)
    """Those that have anything to do."""

    def pile_like(self, usual: str) -> int:
        return place_of(usual, [pile.name for pile in self.piles])

    def counter_like(self, usual: str) -> Counter | None:
        place = place_of(usual, [counter.name for counter in self.counters])
        return None if place == NOBODY else self.counters[place]


def place_of(usual: str, names: list[str]) -> int:
    stems = [" ".join(keys_of(name)) for name in names]
    return next((stems.index(name) for name in USUAL[usual] if name in stems), NOBODY)
