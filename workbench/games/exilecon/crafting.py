"""What currency does to items."""

from workbench.games.exilecon.cards import Craft, Rarity, Slot
from workbench.games.exilecon.combat import Symbol
from workbench.games.exilecon.pieces import Item
from workbench.games.exilecon.uniques import Uniques


class Crafting(Uniques):
    def can_craft(self, craft: Craft, item: Item) -> bool:
        slot = item.card.slot
        match craft:
            case Craft.SHARPEN:
                return slot is Slot.WEAPON and not item.improved
            case Craft.REINFORCE:
                return (slot is Slot.BODY or slot is Slot.SHIELD) and not item.improved
            case Craft.MAKE_MAGIC | Craft.MAKE_RARE:
                return item.rarity is Rarity.NORMAL
            case Craft.REROLL_MAGIC:
                return item.rarity is Rarity.MAGIC
            case Craft.REROLL_RARE:
                return item.rarity is Rarity.RARE
            case Craft.STRIP:
                return item.rarity is Rarity.MAGIC or item.rarity is Rarity.RARE

    def craft(self, craft: Craft, item: Item) -> None:
        match craft:
            case Craft.SHARPEN | Craft.REINFORCE:
                item.improved = True
            case Craft.MAKE_MAGIC | Craft.REROLL_MAGIC:
                self.enchant(item, Rarity.MAGIC, self.roll(2))
            case Craft.MAKE_RARE | Craft.REROLL_RARE:
                self.enchant(item, Rarity.RARE, 2 + self.roll(2))
            case Craft.STRIP:
                self.strip(item)

    def enchant(self, item: Item, rarity: Rarity, symbols: int) -> None:
        """Strip it, and give it that many random symbols."""
        self.strip(item)
        item.rarity = rarity
        kinds = [symbol for symbol in Symbol if self.can_roll(symbol, item)]
        for _ in range(symbols):
            item.rolled.append(kinds[self.roll(len(kinds)) - 1])

    def can_roll(self, symbol: Symbol, item: Item) -> bool:
        if item.is_jewellery:
            return True
        if item.card.slot is Slot.WEAPON:
            return symbol is not Symbol.BLOCK and symbol is not Symbol.LIFE
        return symbol is not Symbol.PHYSICAL and not (symbol is Symbol.WILD and item.card.slot is Slot.BODY)

    def strip(self, item: Item) -> None:
        """Back to its normal base. Its wear stays, and so does a whetstone or a scrap."""
        base = item.card.base
        if base is not None and item.card.rarity is not Rarity.NORMAL:
            item.card = base
        item.rarity = Rarity.NORMAL
        item.rolled.clear()
