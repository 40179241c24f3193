"""What a designer edits: the columns of the card sheet, deck lists and settings."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum

from workbench import kit
from workbench.kit import Ability, Card, Deck, Limit, Settings


class Decks(Enum):
    SHARED = "shared"
    OWN = "own"


class Payment(Enum):
    DISCARDS = "discards"
    TOKENS = "tokens"


class Type(Enum):
    MINION = "minion"
    SPELL = "spell"


class MinionCard(Card):
    cost: int = kit.column("How many other cards you discard to play it.", high=99, slider=8)
    attack: int = kit.column(
        "The damage it deals in each fight.", high=999, slider=12, blank_if=("type", "spell")
    )
    health: int = kit.column(
        "The damage that kills it.", low=1, high=999, slider=12, blank_if=("type", "spell")
    )
    type: Type = kit.column("A spell uses its “on play” ability and is discarded.", default=Type.MINION)
    ability: Ability = kit.column("What else it does.")


class MinionList(Deck):
    cards: Sequence[MinionCard]

    def limits(self, settings: BattlerSettings) -> list[Limit]:
        return [
            Limit("cards", len(self.cards), max(settings.smallest_deck, 1), settings.largest_deck or None)
        ]

    def most_copies(self, card: MinionCard, settings: BattlerSettings) -> int:
        return settings.most_copies or super().most_copies(card, settings)


class BattlerSettings(Settings):
    starting_health: int = kit.setting(20, "Each player's health at the start.", low=1, high=9999, slider=60)
    cards_drawn: int = kit.setting(3, "Cards that each player draws a round.", high=100, slider=8)
    minions_heal: bool = kit.setting(False, "Minions that survive a fight lose their damage.")
    upgrades: bool = kit.setting(True, "Minions of one name may be merged into a stronger one.")
    upgrade_copies: int = kit.setting(3, "How many minions an upgrade merges.", low=2, high=20, slider=5)
    upgrade_multiplier: int = kit.setting(
        2, "What an upgrade multiplies attack and health by.", low=1, high=20, slider=5
    )

    # The author's open questions. At their defaults, these leave the basic game as it is.
    seats: int = kit.setting(2, "How many play. Each attacks the next, round the table.", low=2, high=4)
    fights_per_round: int = kit.setting(
        1, "How often the minions fight after each Buy phase.", low=1, high=20, slider=4
    )
    best_of: int = kit.setting(
        1, "Play up to this many bouts, with health and the board reset.", low=1, high=15, slider=7
    )
    loser_draws: int = kit.setting(2, "Extra cards for whoever lost a bout.", high=20, slider=6)
    decks: Decks = kit.setting(Decks.SHARED, "One deck for all, or a copy of it each.")
    list_0: MinionList | None = kit.setting(
        "", "A deck list for seats 0 and 2. All then have decks of their own.", seat=0
    )
    list_1: MinionList | None = kit.setting("", "A deck list for seats 1 and 3.", seat=1)
    smallest_deck: int = kit.setting(0, "The fewest cards that a deck may have.", high=1000, slider=60)
    largest_deck: int = kit.setting(
        0, "The most cards that a deck may have, or 0 for no limit.", high=1000, slider=60
    )
    most_copies: int = kit.setting(
        0, "The most copies of a card in a deck, or 0 for no limit.", high=1000, slider=10
    )
    open_hands: bool = kit.setting(False, "Everybody sees every hand, and so do the bots.")
    payment: Payment = kit.setting(Payment.DISCARDS, "Pay for a card by discarding others, or with tokens.")
    income: int = kit.setting(
        3, "Tokens a round, when paying with them. They carry over.", high=99, slider=10
    )
    rows: int = kit.setting(
        1, "With 2, a minion may stand behind another, where it cannot be struck.", low=1, high=2
    )
    back_row_strikes: bool = kit.setting(True, "Minions in the back row strike too.")
    reorders: int = kit.setting(
        0, "How many actions a round a player may spend on moving a minion.", high=9, slider=3
    )
    abilities: bool = kit.setting(True, "Minions' abilities work. Spells always do.")
    ability_uses: int = kit.setting(
        0, "How often each minion may use its abilities, or 0 for no limit.", high=99, slider=5
    )
    abilities_replace_strike: bool = kit.setting(
        False, "A minion that uses an “on fight” ability does not strike too."
    )
