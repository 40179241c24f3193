"""Which items a monster damages."""

from workbench.games.exilecon.cards import MonsterCard, Pattern, Priority, Slot
from workbench.games.exilecon.pieces import Item


def appeal(item: Item, priority: Priority) -> int:
    """The higher, the sooner this priority picks the item."""
    slot = item.card.slot
    match priority:
        case Priority.MOST_RARE:
            return item.rarity.value
        case Priority.LEAST_RARE:
            return -item.rarity.value
        case Priority.MOST_DAMAGED:
            return item.wear
        case Priority.LEAST_DAMAGED:
            return -item.wear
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
            return int(item.is_jewellery)
    return 0


def in_order(items: list[Item], monster: MonsterCard) -> list[Item]:
    """Each priority breaks the ties of the one before. Any that remain go by slot, the weapon first."""
    return sorted(
        items,
        key=lambda item: (
            -appeal(item, monster.priority_1),
            -appeal(item, monster.priority_2),
            -appeal(item, monster.priority_3),
            item.card.slot.value,
        ),
    )


def points_of_wear(durabilities: list[int], monster: MonsterCard) -> list[int]:
    """The wear that each item takes, given what each has left, in the order that they are picked."""
    points: list[int] = []
    for left in durabilities:
        if monster.wear_pattern is Pattern.EVERY:
            points.append(min(left, monster.wear))
        elif monster.wear_pattern is Pattern.DIFFERENT:
            points.append(1 if len(points) < monster.wear else 0)
        else:
            points.append(min(left, monster.wear - sum(points)))
    return points
