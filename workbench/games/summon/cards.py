"""What a design holds: the settings, and the columns of each sheet."""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any

from workbench.games.summon.art import Art
from workbench.games.summon.terrain import Battlefield, Travel
from workbench.kit import Ability, Card, Deck, Limit, Settings, column, setting


class Type(Enum):
    UNIT = "unit"
    SPELL = "spell"


class Stacking(Enum):
    ADD = "add"
    REFRESH = "refresh"
    CAP = "cap"


_SPELL = ("type", "spell")


class Printed(Card):
    count: int = column("Not used in play: the deck lists hold the numbers.", default=1, high=1000, slider=10)
    ability: Ability = column("What it does.")
    ability_range: int = column("How far its ability reaches.", default=0, high=99, slider=6)
    art: Art = column("Its picture.", default=Art.EMBLEM)


class Creature(Printed):
    attack: int = column("The damage that its blow deals.", high=999, slider=8, blank_if=_SPELL)
    defence: int = column("The damage that kills it.", low=1, high=999, slider=25, blank_if=_SPELL)
    movement: int = column("How many squares it moves.", high=99, slider=6, blank_if=_SPELL)
    attack_range: int = column("How far its blow reaches.", high=99, slider=5, blank_if=_SPELL)
    travel: Travel = column("Whether it walks, swims or flies.", default=Travel.WALKS)


class Class(Creature):
    """A kind of summoner."""


class TokenCard(Creature):
    """A unit that only abilities make."""


class DeckCard(Creature):
    type: Type = column("A unit stays on the map, and a spell is cast.", default=Type.UNIT)
    cost: int = column("The mana that it takes to play.", high=99, slider=8)
    only: Class | None = column("The one class that may have it, if any.")


class EffectCard(Printed):
    turns: int = column("How many of its owner's turns begin before it expires.", low=1, high=99, slider=6)
    drag: int = column("The extra movement that it takes to enter its square.", default=0, high=99, slider=3)


class Army(Deck):
    summoner: Class = column("The class that it is for.")
    cards: Sequence[DeckCard]

    def limits(self, settings: Any) -> Iterable[Limit]:
        yield Limit("cards", len(self.cards), settings.smallest_deck, settings.largest_deck)

    def most_copies(self, card: DeckCard, settings: Any) -> int:
        return int(settings.most_copies) if card.only in (None, self.summoner) else 0


class SummonSettings(Settings):
    round_limit: int = setting(
        60, "A game still undecided after this many rounds is unfinished.", low=1, high=10_000, slider=200
    )
    first_class: Class = setting("Necromancer", "The class of the seat that goes first.", seat=0)
    first_deck: Army | None = setting("", "Its deck. Blank means the class's own.", seat=0)
    second_class: Class = setting("Commander", "The class of the seat that goes second.", seat=1)
    second_deck: Army | None = setting("", "Its deck. Blank means the class's own.", seat=1)
    map: Battlefield = setting("River", "Where they fight.")
    stacking: Stacking = setting(
        Stacking.ADD, "More turns of boon or affliction add up, replace fewer, or add up to a cap."
    )
    stacking_cap: int = setting(
        3, "The most turns of either, if stacking is cap.", low=1, high=999, slider=10
    )
    movement_bonus_cap: int = setting(
        0, "The most attack that a unit can hold from moving. 0 is no cap.", high=999, slider=20
    )
    opening_hand: int = setting(3, "Cards dealt before the first turn.", high=100, slider=7)
    mana_per_turn: int = setting(3, "The mana that each turn brings.", high=99, slider=6)
    most_mana: int = setting(10, "The most mana that can be saved up.", low=1, high=999, slider=20)
    second_seat_mana: int = setting(1, "The mana with which the second seat starts.", high=99, slider=5)
    most_units: int = setting(7, "The most units a side, besides its summoner.", low=1, high=200, slider=15)
    fatigue: int = setting(
        2, "Defence lost for a draw from an empty deck. It grows by as much each time.", high=99, slider=5
    )
    smallest_deck: int = setting(20, "The fewest cards in a deck.", high=1000, slider=40)
    largest_deck: int = setting(30, "The most cards in a deck.", low=1, high=1000, slider=60)
    most_copies: int = setting(3, "The most copies of a card in a deck.", low=1, high=1000, slider=6)
