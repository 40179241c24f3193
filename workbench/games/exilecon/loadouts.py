"""The best loadout in an inventory, by branch and bound over the slots."""

from collections.abc import Iterator
from typing import NamedTuple

from workbench.games.exilecon.cards import Slot
from workbench.games.exilecon.combat import KINDS, Demands, Gear, nothing, solve, together
from workbench.games.exilecon.pieces import Item

PLACES = (Slot.WEAPON, Slot.SHIELD, Slot.BODY, Slot.AMULET, Slot.RING, Slot.RING)
_SHIELD, _AMULET, _SECOND_RING, _FULL = 1, 3, 5, 6
_ENDLESS = 1_000_000_000


class Totals(NamedTuple):
    """Numbers of symbols, whatever their kinds. They rule most loadouts out without solving anything."""

    attack: int
    defence: int
    jewellery: int


class Option(NamedTuple):
    """An item, with what it brings once every ability is counted."""

    item: Item
    gear: Gear
    totals: Totals
    both_hands: bool


class Loadout(NamedTuple):
    """Loadouts are ranked by the symbols missing, then the symbols put at risk, then the number of items."""

    missing: int
    size: int
    items: list[Item]


class _Search(NamedTuple):
    options: list[list[Option]]  # for each of PLACES, the largest first
    hopes: list[Gear]  # for each of PLACES, no less than it and those after it could bring
    room: list[Totals]  # the same, in totals
    demands: Demands
    demanded: Totals
    split_jewellery: bool
    chosen: list[Option]


def option_of(item: Item, gear: Gear, both_hands: bool) -> Option:
    jewellery = sum(sum(piece) for piece in gear.jewellery)
    return Option(item, gear, Totals(sum(gear.attack), sum(gear.defence), jewellery), both_hands)


def without_spares(inventory: list[Option]) -> list[Option]:
    """Of items that are alike, a loadout holds no more than their slot has places, so the rest need no trying."""
    kept: list[Option] = []
    for option in inventory:
        slot, alike = option.item.card.slot, 0
        for other in kept:
            if other.gear == option.gear and other.item.card.slot is slot:
                alike += other.both_hands == option.both_hands
        if alike < PLACES.count(slot):
            kept.append(option)
    return kept


def find_best(inventory: list[Option], demands: Demands, split_jewellery: bool, wins_only: bool) -> Loadout:
    """The smallest loadout that wins, or else the closest. With `wins_only`, it gives up on losing ones."""
    by_size = sorted(inventory, key=lambda option: -_size(option.totals))
    options = [[option for option in by_size if option.item.card.slot is slot] for slot in PLACES]
    hopes, room = [Gear(nothing(), nothing(), [])], [Totals(0, 0, 0)]
    for here in reversed(options):
        hopes.insert(0, together([_most_of_each_symbol(here), hopes[0]]))
        room.insert(0, _added(_largest_totals(here), room[0]))
    demanded = Totals(sum(demands.of_attack), sum(demands.of_defence), 0)
    search = _Search(options, hopes, room, demands, demanded, split_jewellery, [])
    # Only a win ranks above a loadout that misses 1 at no risk.
    return _fill(search, 0, Totals(0, 0, 0), Loadout(1 if wins_only else _ENDLESS, 0, []))


def _fill(search: _Search, place: int, totals: Totals, best: Loadout) -> Loadout:
    """The better of `best` and the best way to fill the places from here on."""
    chosen = search.chosen
    if not _could_beat(search, totals, _fewest_missing(search, place, totals), best):
        return best
    if place in (_SHIELD, _AMULET, _FULL):  # elsewhere, solving costs more than it saves
        gear = together([search.hopes[place], *(option.gear for option in chosen)])
        missing = solve(gear, search.demands, search.split_jewellery or place != _FULL).missing
        if not _could_beat(search, totals, missing, best):
            return best
        if place == _FULL:
            return Loadout(missing, _size(totals), [option.item for option in chosen])

    for option in _open_options(search, place):
        chosen.append(option)
        best = _fill(search, place + 1, _added(totals, option.totals), best)
        chosen.pop()
    return _fill(search, place + 1, totals, best)


def _open_options(search: _Search, place: int) -> Iterator[Option]:
    last = search.chosen[-1] if search.chosen else None
    if place == _SECOND_RING:  # only those after the first ring, so that each pair is tried once
        passed = False
        for option in search.options[place]:
            if passed:
                yield option
            passed = passed or (last is not None and option.item is last.item)
    elif not (place == _SHIELD and last is not None and last.both_hands):
        yield from search.options[place]


def _fewest_missing(search: _Search, place: int, totals: Totals) -> int:
    most, demanded = _added(totals, search.room[place]), search.demanded
    return max(
        max(demanded.attack - most.attack, 0) + max(demanded.defence - most.defence, 0) - most.jewellery, 0
    )


def _could_beat(search: _Search, totals: Totals, missing: int, best: Loadout) -> bool:
    if missing != best.missing:
        return missing < best.missing
    # A surplus on one side is no help to the other, so it adds to the size that the loadout must reach.
    needed = (
        max(totals.attack, search.demanded.attack) + max(totals.defence, search.demanded.defence) - missing
    )
    return (max(_size(totals), needed), len(search.chosen)) < (best.size, len(best.items))


def _size(totals: Totals) -> int:
    return totals.attack + totals.defence + totals.jewellery


def _added(one: Totals, other: Totals) -> Totals:
    return Totals(one.attack + other.attack, one.defence + other.defence, one.jewellery + other.jewellery)


def _largest_totals(options: list[Option]) -> Totals:
    attack = defence = jewellery = 0
    for option in options:
        attack, defence = max(attack, option.totals.attack), max(defence, option.totals.defence)
        jewellery = max(jewellery, option.totals.jewellery)
    return Totals(attack, defence, jewellery)


def _most_of_each_symbol(options: list[Option]) -> Gear:
    attack, defence, free = nothing(), nothing(), nothing()
    for option in options:
        for kind in range(KINDS):
            attack[kind] = max(attack[kind], option.gear.attack[kind])
            defence[kind] = max(defence[kind], option.gear.defence[kind])
            for piece in option.gear.jewellery:
                free[kind] = max(free[kind], piece[kind])
    return Gear(attack, defence, [free] if any(free) else [])
