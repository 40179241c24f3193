"""What makes a design illegal."""

from collections.abc import Iterator

from workbench.games.exilecon.cards import TIERS, ItemCard, Rarity, Slot
from workbench.games.exilecon.rules import Rules
from workbench.kit import Card

MOST_STARTING = 24
"""Different items. The search for the best loadout grows with about the sixth power of their number."""


def problems(game: Rules) -> Iterator[tuple[Card | None, str]]:
    for item in game.items:
        yield from ((item, problem) for problem in _of_item(item))
    starting = sum(item.starting > 0 for item in game.items)
    if not starting:
        yield None, "The run begins with no items. In items.csv, set starting to 1 on some rows."
    if starting > MOST_STARTING:
        cure = f"In items.csv, set starting to 0 on all but {MOST_STARTING} rows."
        yield (
            None,
            f"The run begins with {starting} different items, too many to find the best loadout among. {cure}",
        )

    monsters = [monster for monster in game.monsters if monster.count]
    for monster in monsters:
        if monster.keep > monster.draw:
            yield monster, f"it keeps {monster.keep} rewards of {monster.draw}. Lower keep, or raise draw."
    for tier in range(1, TIERS + 1):
        if not any(monster.tier == tier and not monster.boss for monster in monsters):
            yield (
                None,
                f"Tier {tier} has no monster. In monsters.csv, give that tier to a row that is no boss.",
            )
    if not any(monster.boss for monster in monsters):
        yield None, "There is no last boss. In monsters.csv, set boss to true on a row whose count is not 0."


def _of_item(item: ItemCard) -> Iterator[str]:
    if item.slot is Slot.BODY and item.wild:
        yield "body armour never carries a wild. Set wild to 0."
    if item.slot is not Slot.WEAPON and item.two_handed:
        yield "only a weapon can take both hands. Set two_handed to false."
    if item.slot is not Slot.WEAPON and item.guard:
        yield "guard is for weapons. Set it to 0, and use the symbols' own columns."
    if item.rarity in (Rarity.MAGIC, Rarity.RARE):
        base, slot = item.base, item.slot.name.lower()
        if base is None or base.rarity is not Rarity.NORMAL or base.slot is not item.slot:
            yield f"orbs can strip it, so it needs a base. In base, name a normal item whose slot is {slot}."
