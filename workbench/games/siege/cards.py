"""What the designer edits: the columns of each sheet, and the settings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum

from workbench.kit import Ability, Card, Deck, Limit, Settings, column, setting


class Side(Enum):
    ATTACK = "attack"
    DEFENCE = "defence"


class Allegiance(Enum):
    EITHER = "either"
    ATTACK = "attack"
    DEFENCE = "defence"


class Type(Enum):
    UNIT = "unit"
    TACTIC = "tactic"
    CONFINE = "confine"


class Roof(Enum):
    BATTLEMENTS = "battlements"
    GABLE = "gable"
    SPIRE = "spire"
    DOME = "dome"


class Emblem(Enum):
    SWORD = "sword"
    AXE = "axe"
    PIKE = "pike"
    BOW = "bow"
    DAGGER = "dagger"
    HELM = "helm"
    SHIELD = "shield"
    CROWN = "crown"
    BANNER = "banner"
    TORCH = "torch"
    LADDER = "ladder"
    PICK = "pick"
    HAMMER = "hammer"
    RAM = "ram"
    CATAPULT = "catapult"
    BALLISTA = "ballista"
    TOWER = "tower"
    ARROWS = "arrows"
    FLAME = "flame"
    CAULDRON = "cauldron"
    CALTROP = "caltrop"
    BOOT = "boot"
    DRUM = "drum"
    HORN = "horn"
    SKULL = "skull"
    HERB = "herb"
    COINS = "coins"
    WAGON = "wagon"
    WAVES = "waves"
    FENCE = "fence"
    WALL = "wall"
    GATE = "gate"
    EYE = "eye"
    MOON = "moon"


class SiegeCard(Card):
    side: Allegiance = column("Whose decks may hold it.", default="either")
    type: Type = column(
        "A unit goes in a lane, and a confine on a row. A tactic takes effect.", default="unit"
    )
    cost: int = column("The resources that it takes to play, and its worth as a bid.", high=99, slider=8)
    attack: int = column("The damage of a unit's strike.", default=0, high=99, slider=10)
    health: int = column("The damage that kills a unit.", default=0, high=99, slider=12)
    timer: int = column("How many upkeeps a unit waits before it deploys.", default=0, high=20, slider=4)
    ability: Ability = column("What it does.")
    emblem: Emblem = column("Its picture.", default="sword")


class BuildingCard(Card):
    hit_points: int = column("The damage that razes it.", low=1, high=999, slider=20)
    upgrades: int = column("The upgrades that score it.", low=1, high=99, slider=10)
    ability: Ability = column("Its rewards, `when scored` and `when razed`.")
    roof: Roof = column("Its picture.", default="battlements")


class Faction(Card):
    ability: Ability = column("Its passive, which is on while its player holds advantage.")
    emblem: Emblem = column("Its picture.", default="banner")


class Army(Deck):
    side: Side = column("Who may bring it.")
    cards: Sequence[SiegeCard]

    def limits(self, settings: SiegeSettings) -> Iterator[Limit]:
        yield Limit("cards", len(self.cards), settings.smallest_deck, settings.largest_deck)

    def most_copies(self, card: SiegeCard, settings: SiegeSettings) -> int:
        allowed = settings.mixed_decks or card.side.value in (Allegiance.EITHER.value, self.side.value)
        return settings.most_copies if allowed else 0


class SiegeSettings(Settings):
    attacker_deck: Army = setting("Grand Assault", "The attacker's deck.", among=("side", "attack"), seat=0)
    attacker_faction: Faction = setting("Old Guard", "The attacker's faction.", seat=0)
    defender_deck: Army = setting("City Garrison", "The defender's deck.", among=("side", "defence"), seat=1)
    defender_faction: Faction = setting("Free Company", "The defender's faction.", seat=1)

    points_to_win: int = setting(3, "Buildings to score or raze.", low=1, high=100, slider=6)
    building_deck: int = setting(
        10, "The most buildings that the defender brings.", low=1, high=100, slider=20
    )
    lanes: int = setting(3, "Lanes, each with one building.", low=1, high=12, slider=5)
    units_per_lane: int = setting(2, "The units of each side that a lane holds.", low=1, high=8, slider=4)
    wildcard_slot: bool = setting(False, "Each player has a slot for a lasting tactic or a waiting unit.")

    hand_size: int = setting(4, "Each player draws up to this many cards.", low=1, high=30, slider=8)
    reshuffle: bool = setting(True, "An empty deck is made anew from its discards.")
    attacker_income: int = setting(5, "The attacker's resources each turn.", high=99, slider=10)
    defender_income: int = setting(6, "The defender's resources each turn.", high=99, slider=10)
    carry_over: bool = setting(False, "Unspent resources are kept for the next turn.")
    upgrade_cost: int = setting(1, "What each marked building costs at upkeep.", high=99, slider=4)
    lone_bid_wins: bool = setting(True, "A bid wins advantage even if the other player makes none.")

    full_morale: int = setting(5, "How far the morale meter goes each way.", low=1, high=99, slider=10)
    high_morale: int = setting(
        2, "Morale is high from here, and then low for the other.", low=1, high=99, slider=10
    )
    full_morale_cards: int = setting(1, "More cards at upkeep with full morale.", high=30, slider=3)
    presence_morale: int = setting(1, "Morale for having more presence at upkeep.", high=99, slider=3)
    advantage_morale: int = setting(1, "Morale for winning the bid.", high=99, slider=3)

    smallest_deck: int = setting(24, "The fewest cards in a deck.", low=1, high=500, slider=60)
    largest_deck: int = setting(40, "The most cards in a deck.", low=1, high=500, slider=60)
    most_copies: int = setting(3, "The most copies of a card in a deck.", low=1, high=100, slider=6)
    mixed_decks: bool = setting(False, "A deck may hold cards of the other side.")

    round_limit: int = setting(
        60, "A game still undecided after this many turns is unfinished.", low=1, high=10_000, slider=100
    )
