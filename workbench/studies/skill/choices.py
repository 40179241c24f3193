"""Where two bots choose differently in the same positions, sorted by what the moves have in common."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from statistics import fmean
from typing import Any, NamedTuple

from workbench.engine.views import View
from workbench.kit import Card, Game, Move, Square
from workbench.kit.declarations import specs_of
from workbench.kit.layout import words
from workbench.kit.moves import wording_of

_ANY = "…"


class Trait(NamedTuple):
    """Some moves, such as "Play …" or "Play G"; or with a `column`, a number on the cards that they name."""

    moves: str
    stage: str = ""
    column: str = ""


class Position(NamedTuple):
    game: int
    made: int
    """How many moves were made before it."""
    round: int
    is_won: bool
    """By the strong bot, in the end."""


class Decision(NamedTuple):
    game: Game
    position: Position
    strong: Move
    weak: Move


class Example(NamedTuple):
    position: Position
    strong: str
    weak: str


@dataclass
class Tally:
    """Over the positions in which a trait made a difference between the moves."""

    positions: int = 0
    strong: float = 0.0
    weak: float = 0.0
    chance: float = 0.0
    """The total that random choices would give."""
    gaps: dict[int, float] = field(default_factory=lambda: defaultdict(float))
    """For each game, the strong bot's total less the weak one's."""
    examples: dict[bool, Example] = field(default_factory=dict)
    """By whether the strong bot's was the larger."""

    def add(self, decision: Decision, strong: float, weak: float, chance: float) -> None:
        self.positions, self.chance = self.positions + 1, self.chance + chance
        self.strong, self.weak = self.strong + strong, self.weak + weak
        if strong != weak:
            position, known = decision.position, self.examples.get(strong > weak)
            self.gaps[position.game] += strong - weak
            if known is None or position.is_won > known.position.is_won:
                view = View(decision.game, None)
                self.examples[strong > weak] = Example(
                    position, view.label(decision.strong), view.label(decision.weak)
                )


class Choices:
    def __init__(self) -> None:
        self.tallies: dict[Trait, Tally] = defaultdict(Tally)
        self.positions = self.disagreements = 0

    def add(self, decision: Decision, stage: str, moves: list[Move]) -> None:
        """What a move names is compared only where both bots chose that kind of move."""
        groups = [_groups_of(move) for move in moves]
        strongs, weaks = groups[moves.index(decision.strong)], groups[moves.index(decision.weak)]
        alike = [at for at, each in enumerate(groups) if each[0] == strongs[0] == weaks[0]]
        self.positions += 1
        self.disagreements += repr(decision.strong) != repr(decision.weak)
        for offered in ([each[:1] for each in groups], [groups[at][1:] for at in alike]):
            for name, count in Counter(name for each in offered for name in each).items():
                for when in dict.fromkeys(["", stage]) if count < len(offered) else ():
                    self.tallies[Trait(name, when)].add(
                        decision, name in strongs, name in weaks, count / len(offered)
                    )
        one, other = _card_of(decision.strong), _card_of(decision.weak)
        cards = [card for at in alike if type(card := _card_of(moves[at])) is type(one)]
        if one and type(other) is type(one) and len(cards) > 1:
            for name, spec in specs_of(type(one)).items():
                if spec.kind in ("int", "float") and name != "count":
                    chance = fmean(getattr(card, name) for card in cards)
                    tally = self.tallies[Trait(strongs[0], column=name.replace("_", " "))]
                    tally.add(decision, getattr(one, name), getattr(other, name), chance)


def _card_of(move: Move) -> Card | None:
    return next(filter(None, map(_card_in, move.args)), None)


def _card_in(argument: Any) -> Card | None:
    card = getattr(argument, "card", argument)
    return card if isinstance(card, Card) else None


def _groups_of(move: Move) -> list[str]:
    """First the moves whose labels begin alike, and then those that also share a card or a plain argument."""
    wording = wording_of(move)
    verb, hole, _ = wording.label.partition("{")
    blanks = dict.fromkeys(wording.parameters, _ANY)

    def narrower() -> Iterator[str]:
        for name, argument in zip(wording.parameters, move.args, strict=False):
            card = _card_in(argument)
            if card and wording.label.startswith(f"{verb}{{{name}}}"):
                yield verb + card.name
            elif card or isinstance(argument, int | str | Enum | Square):
                yield wording.label.format_map(blanks | {name: card.name if card else words(argument)})

    whole = verb + _ANY * bool(hole) if verb else wording.label.format_map(blanks)
    return list(dict.fromkeys([whole, *narrower()]))
