"""The minions, the players and the board's columns."""

from __future__ import annotations

from enum import Enum

from workbench.games.auto_battler.cards import MinionCard
from workbench.kit import Hidden, Piece, Pile, Player, Private, Record


class Minion(Piece):
    card: MinionCard
    damage: int
    multiplier: int = 1
    merged: Pile[Minion]
    """The other cards of an upgrade, tucked underneath."""

    @property
    def attack(self) -> int:
        return self.card.attack * self.multiplier

    @property
    def health(self) -> int:
        return self.card.health * self.multiplier

    def __str__(self) -> str:
        return f"upgraded {self.card.name}" if self.merged else self.card.name


class Summoned(Minion):
    """A minion that an ability made. It leaves the game when it would be discarded."""


class Side(Player):
    health: int
    hand: Private[Pile[Minion]]
    health_lost: int  # in the last fight
    minions_lost: int  # in the last fight
    deck: Hidden[Pile[Minion]]  # empty while the players share a deck
    discards: Pile[Minion]
    casting: Pile[Minion]  # a spell, until it has been paid for and has resolved
    tokens: int
    reorders_made: int  # in this round
    bouts_won: int
    out: bool


class Column(Record):
    places: Pile[Minion | None]
    """A front place for each seat, followed by a back place for each if there are two rows."""


class End(Enum):
    LEFT = "left"
    RIGHT = "right"
