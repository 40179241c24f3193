"""The cards in play, and the player who holds them."""

from workbench.games.exilecon.cards import CurrencyCard, ItemCard, MonsterCard, Priority, Rarity, Slot
from workbench.games.exilecon.combat import BLOCK, PHYSICAL, Gear, Symbol, Symbols, nothing
from workbench.kit import Piece, Pile, Player, Record


class Item(Piece):
    card: ItemCard
    rarity: Rarity
    rolled: list[Symbol]
    """The symbols that orbs have added."""
    improved: bool
    """Whether it has had its one whetstone or scrap."""
    wear: int

    @property
    def is_jewellery(self) -> bool:
        return self.card.slot is Slot.RING or self.card.slot is Slot.AMULET

    @property
    def symbols(self) -> Symbols:
        symbols = self.card.symbols
        for symbol in self.rolled:
            symbols[symbol.value] += 1
        if self.improved:
            symbols[PHYSICAL if self.card.slot is Slot.WEAPON else BLOCK] += 1
        return symbols

    def gear(self, symbols: Symbols) -> Gear:
        """Weapons attack, armour and shields defend, and jewellery does either."""
        if self.is_jewellery:
            return Gear(nothing(), nothing(), [symbols])
        if self.card.slot is not Slot.WEAPON:
            return Gear(nothing(), symbols, [])
        guard = nothing()
        guard[self.card.guard_symbol.value] = self.card.guard
        return Gear(symbols, guard, [])

    def rank(self, priority: Priority) -> int:
        """The higher, the sooner a monster with this priority damages it."""
        slot = self.card.slot
        match priority:
            case Priority.NONE:
                return 0
            case Priority.MOST_RARE:
                return self.rarity.value
            case Priority.LEAST_RARE:
                return -self.rarity.value
            case Priority.MOST_DAMAGED:
                return self.wear
            case Priority.LEAST_DAMAGED:
                return -self.wear
            case Priority.WEAPON:
                return int(slot is Slot.WEAPON)
            case Priority.SHIELD:
                return int(slot is Slot.SHIELD)
            case Priority.BODY:
                return int(slot is Slot.BODY)
            case Priority.AMULET:
                return int(slot is Slot.AMULET)
            case Priority.RING:
                return int(slot is Slot.RING)
            case Priority.JEWELLERY:
                return int(self.is_jewellery)


def new_item(card: ItemCard) -> Item:
    return Item(card, card.rarity)


class Currency(Record):
    card: CurrencyCard

    def __str__(self) -> str:
        return self.card.name


class Monster(Record):
    card: MonsterCard
    beatable: bool
    answer: list[Item]
    """The best loadout against it, if it is beatable."""

    def __str__(self) -> str:
        return self.card.name


class Exile(Player):
    inventory: Pile[Item]
    """Every usable item, equipped or not."""
    equipped: list[Item]
    purse: list[Currency]
    slain: int
