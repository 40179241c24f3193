"""What may be equipped together, and the best loadout in an inventory."""

from typing import NamedTuple

from workbench.games.exilecon.cards import Slot
from workbench.games.exilecon.combat import KINDS, Demands, Gear, no_gear, nothing, size_of, solve, together
from workbench.games.exilecon.pieces import Item

PLACES = (Slot.WEAPON, Slot.SHIELD, Slot.BODY, Slot.AMULET, Slot.RING, Slot.RING)
_ENDLESS = 1_000_000_000


class Option(NamedTuple):
    """An item, with what it brings once every ability is counted."""

    item: Item
    gear: Gear
    size: int
    both_hands: bool


class Loadout(NamedTuple):
    """Loadouts are ranked by the symbols missing, then the symbols put at risk, then the number of items."""

    missing: int
    size: int
    items: list[Item]


class _Search(NamedTuple):
    options: list[list[Option]]  # for each of PLACES
    hopes: list[Gear]  # for each of PLACES, no less than it and those after it could bring
    room: list[int]  # likewise, in symbols
    demands: Demands
    split_jewellery: bool


def best_loadout(inventory: list[Option], demands: Demands, split_jewellery: bool, wins_only: bool) -> Loadout:
    """The smallest loadout that wins, or else the closest. With `wins_only`, it gives up on losing ones."""
    by_size = sorted(inventory, key=lambda option: option.size)
    options = [[option for option in by_size if option.item.card.slot is slot] for slot in PLACES]
    hopes, room = [no_gear()], [0]
    for here in reversed(options):
        hopes.insert(0, _at_most(here, hopes[0]))
        room.insert(0, room[0] + (here[-1].size if here else 0))
    unbeaten = Loadout(1, -1, []) if wins_only else Loadout(_ENDLESS, 0, [])
    return _fill(_Search(options, hopes, room, demands, split_jewellery), 0, [], no_gear(), unbeaten)


def _fill(search: _Search, place: int, chosen: list[Option], gear: Gear, best: Loadout) -> Loadout:
    """Branch and bound: a part-filled loadout is dropped once its best hope ranks no higher than `best`."""
    size, to_beat = size_of(gear), (best.missing, best.size, len(best.items))
    demanded = sum(search.demands.of_attack) + sum(search.demands.of_defence)
    if (max(demanded - size - search.room[place], 0), size, len(chosen)) >= to_beat:
        return best
    full = place == len(PLACES)
    hope = gear if full else together(gear, search.hopes[place])
    missing = solve(hope, search.demands, search.split_jewellery or not full).missing
    if (missing, max(size, demanded - missing if missing == best.missing else 0), len(chosen)) >= to_beat:
        return best
    if full:
        return Loadout(missing, size, [option.item for option in chosen])

    best = _fill(search, place + 1, chosen, gear, best)
    if PLACES[place] is Slot.SHIELD and chosen and chosen[0].both_hands:
        return best
    # Each pair of rings is tried once: the second must come earlier in the list than the first.
    first_ring = chosen[-1].item if chosen and chosen[-1].item.card.slot is Slot.RING else None
    if place == len(PLACES) - 1 and first_ring is None:
        return best
    for option in search.options[place]:
        if option.item is first_ring:
            break
        best = _fill(search, place + 1, [*chosen, option], together(gear, option.gear), best)
    return best


def _at_most(options: list[Option], later: Gear) -> Gear:
    """`later`, with the most of each symbol that any one of these options has."""
    attack, defence, free = nothing(), nothing(), nothing()
    for option in options:
        for kind in range(KINDS):
            attack[kind] = max(attack[kind], option.gear.attack[kind])
            defence[kind] = max(defence[kind], option.gear.defence[kind])
            free[kind] = max(free[kind], sum(piece[kind] for piece in option.gear.jewellery))
    return together(Gear(attack, defence, [free] if any(free) else []), later)
