"""The classes that stand for one rulebook, so that the rest of the workbench can treat it as any other game."""

import threading
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakValueDictionary

from workbench.designs.rulebooks import deck_lists, reading, sliders
from workbench.designs.rulebooks.reading import Rulebook
from workbench.kit import Game, Sheet
from workbench.kit.declarations import Spec, specs_of
from workbench.kit.rulebook import RulebookGame
from workbench.kit.rulebook.program import Facing, RulebookCard, RulebookSettings
from workbench.kit.state import compiled_as

_LARGEST_CELL = 1_000_000
_HEADINGS = {
    "points": ("vp", "victorypoints", "score", "pts", "point"),
    "rank": ("value", "number", "power", "strength"),
    "suit": ("colour", "color", "faction"),
    "colour": ("color", "suit", "faction"),
    "kind": ("type", "cardtype", "category", "class"),
    "keywords": ("keyword", "traits", "tags"),
}
"""Other headings of the columns that rulebooks often have. Those of cost, attack and health are known already."""

_classes: WeakValueDictionary[tuple[str, type], type[RulebookGame]] = WeakValueDictionary()
_lock = threading.Lock()


@dataclass(frozen=True)
class Source:
    """What a rulebook's class keeps of it, which is little enough to send to other processes."""

    text: str
    """Its sliders may stand elsewhere in a design, whose settings say where."""
    base: type[RulebookGame]

    @property
    def book(self) -> Rulebook:
        return reading.read(self.text, self.base)

    def problems_with(self, cards: Sequence[object]) -> Iterator[tuple[None, str]]:
        return self.book.problems_with(cards)


def source_of(rules: type) -> Source | None:
    """None for rules in Python."""
    source = getattr(rules, "rulebook", None) if issubclass(rules, RulebookGame) else None
    return source if isinstance(source, Source) else None


def tidied(text: str) -> str:
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff"))


def rules_for(text: str, base: type[Game] = RulebookGame) -> type[RulebookGame]:
    """Texts that differ only in where their sliders stand get the very same class."""
    base = compiled_as(base)
    assert issubclass(base, RulebookGame)
    book = reading.read(text, base)
    with _lock:
        key = (sliders.without_values(text), base)
        rules = _classes[key] = _classes.get(key) or _game_class(book)
    return rules


def _subclass(base: type, hints: dict[str, Any], **members: Any) -> Any:
    """It has its base's name, as compiled code knows it by that."""
    own = {"__annotations__": hints, "__module__": base.__module__, "__qualname__": base.__qualname__}
    return type(base.__name__, (base,), {**own, "_is_of_a_rulebook": True, **members})


def _game_class(book: Rulebook) -> type[RulebookGame]:
    program = book.program
    facings = {(pile.is_shared, pile.facing) for pile in program.piles[:-1]}
    used = {
        "secret_counters": any(counter.is_secret for counter in program.counters),
        "private_piles": (False, Facing.PRIVATE) in facings or any(pile.is_blind for pile in program.piles),
        "face_down_piles": (False, Facing.DOWN) in facings,
        "shared_face_down_piles": (True, Facing.DOWN) in facings,
    }
    card: Any = _card_class(book)
    limits = book.names.deck_limits
    deck: Any = limits and _subclass(deck_lists.RulebookDeck, {}, allowed=limits)
    rules: type[RulebookGame] = _subclass(
        book.base,
        {
            "settings": _settings_class(book, deck),
            "cards": Sheet[card],
            **({deck_lists.SHEET: Sheet[deck]} if deck else {}),
        },
        __doc__=book.about,
        title=book.title or "Untitled game",
        seats=book.seating.usual,
        team_names=program.teams,
        **({"payoff_name": "Score"} if program.is_scored else {"payoff": Game.payoff}),
        rulebook=Source(book.text, book.base),
        _unused_fields=tuple(name for name, is_used in used.items() if not is_used),
    )
    return rules


def _settings_class(book: Rulebook, deck: Any) -> Any:
    specs = {
        key: Spec(
            f"Line {each.line} of the rulebook.",
            each.value,
            each.low,
            each.high,
            each.high if each.has_range else None,
        )
        for key, each in book.names.sliders.items()
    }
    if book.seating.most > book.seating.least:
        specs["seats"] = Spec("How many play.", book.seating.usual, book.seating.least, book.seating.most)
    lists = deck_lists.settings_for(book.seating.most if deck else 0)
    hints = dict.fromkeys(specs, int) | dict.fromkeys(lists, deck and deck | None)
    return _subclass(RulebookSettings, hints, program=book.program, **specs, **lists)


def _card_class(book: Rulebook) -> Any:
    numbers = [sliders.key_of(name) for name in book.names.columns[1 : book.names.printed_columns]]
    words = {sliders.key_of(name): book.names.listed_words[name] for name in book.names.word_columns[1:]}
    specs = {
        key: Spec("", 0, 0 if key in ("cost", "attack", "health") else -_LARGEST_CELL, _LARGEST_CELL)
        for key in numbers
    }
    specs |= {
        key: Spec(f"The rules know {', '.join(listed)}." if listed else "", "", printed="caption")
        for key, listed in words.items()
    }
    specs = {key: replace(spec, headings=_HEADINGS.get(key, ())) for key, spec in specs.items()}
    hints = dict.fromkeys(numbers, int) | dict.fromkeys(words, str)
    card = _subclass(RulebookCard, hints, number_columns=tuple(numbers), word_columns=tuple(words), **specs)
    found = specs_of(card)
    for key in ("ability", "flavour", "image"):  # they come last, in the editor and in a new sheet
        found[key] = found.pop(key)
    return card
