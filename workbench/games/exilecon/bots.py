"""The default bot. It fights where the wear costs least, and keeps what its inventory lacks most."""

from workbench.games.exilecon.cards import Craft, Slot
from workbench.games.exilecon.combat import size_of
from workbench.games.exilecon.pieces import Currency, Item, Monster
from workbench.games.exilecon.rules import Rules
from workbench.kit import Move

_WORTH_OF_A_REWARD = 8


def _size(game: Rules, item: Item) -> int:
    return size_of(game.gear_of(item))


def _size_of_target(game: Rules, move: Move) -> int:
    """Declining has no target, and is listed last, so a "you may" is always taken."""
    target = move.args[0] if move.args else None
    return _size(game, target) if isinstance(target, Item) else 0


def _is_gamble(currency: Currency) -> bool:
    """Whether it may leave an item no better."""
    return currency.card.craft in (Craft.REROLL_MAGIC, Craft.REROLL_RARE, Craft.STRIP)


def _appeal(game: Rules, reward: Item | Currency) -> int:
    """An item counts for less with each one held that would do its job as well."""
    if isinstance(reward, Currency):
        return 0 if _is_gamble(reward) else 20 if reward.card.craft is Craft.MAKE_RARE else 8
    slot, symbols = reward.card.slot, _size(game, reward)
    rivals = [item for item in game.player.inventory if item.card.slot is slot]
    cover = sum(game.durability(item) for item in rivals if 3 * _size(game, item) >= 2 * symbols)
    return (36 if reward.is_jewellery else 30) * symbols // (2 + (cover // 2 if slot is Slot.RING else cover))


def _cost(game: Rules, monster: Monster) -> int:
    worn = sum(points * _size(game, item) for item, points in game.wear_from(monster.card, monster.answer))
    return worn - _WORTH_OF_A_REWARD * monster.card.keep


def thrifty(game: Rules, moves: list[Move]) -> Move:
    """Improves its best items at once, gambles only when stuck, and never fights a losing battle."""
    if game.choosing:
        return max(moves, key=lambda move: _size_of_target(game, move))
    if game.rewards:
        return Move(game.keep, max(game.rewards, key=lambda reward: _appeal(game, reward)))
    for currency in game.player.purse:
        items = [item for item in game.player.inventory if game.can_craft(currency.card.craft, item)]
        if items and (not _is_gamble(currency) or (game.stuck and currency.card.craft is not Craft.STRIP)):
            best = max(items, key=lambda item: (game.durability(item), _size(game, item)))
            return Move(game.use_currency, currency, best)
    if game.stuck:
        return Move(game.give_up)

    prey = min([monster for monster in game.offer if monster.beatable], key=lambda each: _cost(game, each))
    if prey is not game.foe:
        return Move(game.face, prey)
    return Move(game.fight) if game.player.equipped == prey.answer else Move(game.equip_best)
