"""What currency does to items."""

from workbench.games.exilecon.cards import Craft, Rarity, Slot
from workbench.games.exilecon.combat import Symbol
from workbench.games.exilecon.pieces import Item
from workbench.kit import Game


def can_craft(craft: Craft, item: Item) -> bool:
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
    return item.rarity is Rarity.MAGIC or item.rarity is Rarity.RARE


def apply_craft(game: Game, craft: Craft, item: Item) -> None:
    if craft is Craft.SHARPEN or craft is Craft.REINFORCE:
        item.improved = True
        return
    strip(item)
    if craft is Craft.MAKE_MAGIC or craft is Craft.REROLL_MAGIC:
        enchant(game, item, Rarity.MAGIC, game.roll(2))
    elif craft is not Craft.STRIP:
        enchant(game, item, Rarity.RARE, 2 + game.roll(2))


def strip(item: Item) -> None:
    """Back to its normal base. Its wear stays, and so does a whetstone or a scrap."""
    base = item.card.base
    if base is not None and item.card.rarity is not Rarity.NORMAL:
        item.card = base
    item.rarity = Rarity.NORMAL
    item.rolled.clear()


def enchant(game: Game, item: Item, rarity: Rarity, symbols: int) -> None:
    kinds = [symbol for symbol in Symbol if can_roll(symbol, item)]
    item.rarity = rarity
    for _ in range(symbols):
        item.rolled.append(kinds[game.roll(len(kinds)) - 1])


def can_roll(symbol: Symbol, item: Item) -> bool:
    if item.is_jewellery:
        return True
    if item.card.slot is Slot.WEAPON:
        return symbol is not Symbol.BLOCK and symbol is not Symbol.LIFE
    return symbol is not Symbol.PHYSICAL and not (symbol is Symbol.WILD and item.card.slot is Slot.BODY)
