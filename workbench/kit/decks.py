"""Deck lists: the rows of a sheet, each of which lists cards."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from workbench.kit.declarations import Accessory, Card, column

UNLIMITED = 1000
"""The most copies of a card that any deck list can hold."""


class Limit(NamedTuple):
    """Something counted in a deck, and what the rules allow: `Limit("cards", len(self.cards), 20, 30)`."""

    what: str
    found: int
    least: int = 0
    most: int | None = None

    @property
    def is_met(self) -> bool:
        return self.found >= self.least and (self.most is None or self.found <= self.most)

    @property
    def wanted(self) -> str:
        if self.most is None:
            return f"at least {self.least}"
        if self.least == self.most:
            return f"exactly {self.most}"
        return f"{self.least} to {self.most}" if self.least else f"at most {self.most}"


class Deck(Accessory):
    """One deck list. Subclass it to add columns and limits, and declare `decks: Sheet[YourDeck]`."""

    cards: Sequence[Card] = column("Its cards, one kind a line, as in `3 Zombie`.")
    """Every copy. Declare it again with your own class of card, to allow only those."""

    def limits(self, settings: Any) -> Iterable[Limit]:
        """What the deck builder counts and checks."""
        return [Limit("cards", len(self.cards), 1)]

    def most_copies(self, card: Any, settings: Any) -> int:
        """How many copies of a card it may hold. 0 bars the card."""
        return UNLIMITED
