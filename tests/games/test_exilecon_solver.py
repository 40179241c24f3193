"""ExileCon's solver and loadout search, against brute force on seeded random cases."""

import itertools
import random
from collections import Counter
from types import SimpleNamespace

import pytest

from workbench.games.exilecon.cards import Slot
from workbench.games.exilecon.combat import (
    Demands,
    Gear,
    Symbol,
    lacking,
    shortfall,
    size_of,
    solve,
    together,
)
from workbench.games.exilecon.loadouts import find_best, option_of

PHYSICAL, FIRE, COLD, _, _, LIFE, BLOCK, WILD = range(8)


def symbols(**counts):
    """In a demand, `any` takes the wild's place."""
    return [counts.get(each.name.lower(), counts.get("any", 0) if each == WILD else 0) for each in Symbol]


def singles(counts):
    return [kind for kind, count in enumerate(counts) for _ in range(count)]


def counted(kinds):
    return [kinds.count(kind) for kind in range(8)]


def some(dice, most, kinds):
    return counted(dice.choices(kinds, k=dice.randint(0, most)))


def uncovered(have, demand):
    """By augmenting paths, one symbol at a time: it shares no reasoning with the game's own count."""
    mine, wanted, taken = singles(have), singles(demand), {}

    def place(want, tried):
        for at, kind in enumerate(mine):
            if at not in tried and (WILD in (kind, wanted[want]) or kind == wanted[want]):
                tried.add(at)
                if at not in taken or place(taken[at], tried):
                    taken[at] = want
                    return True
        return False

    return sum(not place(want, set()) for want in range(len(wanted)))


def every_sharing(gear, split):
    groups = [singles(piece) for piece in gear.jewellery]
    if split:
        groups = [[kind] for group in groups for kind in group]
    for sides in itertools.product((0, 1), repeat=len(groups)):
        shared = [singles(gear.attack), singles(gear.defence)]
        for side, group in zip(sides, groups, strict=True):
            shared[side] += [kind for kind in group if kind != (BLOCK, PHYSICAL)[side]]
        yield tuple(tuple(counted(side)) for side in shared)


def test_the_rule_books_examples():
    assert shortfall(symbols(cold=1, life=2), symbols(cold=1, any=2)) == 0
    assert lacking(symbols(physical=2, fire=1), symbols(physical=1, fire=1, any=2)) == symbols(any=1)
    ring, each_side = Gear(symbols(), symbols(), [symbols(fire=2)]), Demands(symbols(fire=1), symbols(fire=1))
    assert solve(ring, each_side, True) == (symbols(fire=1), symbols(fire=1), 0)
    assert solve(ring, each_side, False).missing == 1


def test_a_surplus_never_stands_in_for_a_kind_but_a_wild_does_once():
    assert lacking(symbols(fire=9), symbols(cold=1)) == symbols(cold=1)
    assert shortfall(symbols(wild=1), symbols(cold=1)) == 0
    assert lacking(symbols(wild=1), symbols(cold=1, life=1)) == symbols(life=1)


@pytest.mark.parametrize("split", [True, False])
def test_on_jewellery_physical_only_attacks_and_block_only_defends(split):
    def missing(piece, attack, defence):
        gear = Gear(symbols(), symbols(), [piece])
        return solve(gear, Demands(symbols(any=attack), symbols(any=defence)), split).missing

    assert [missing(symbols(physical=1), 1, 0), missing(symbols(physical=1), 0, 1)] == [0, 1]
    assert [missing(symbols(block=1), 1, 0), missing(symbols(block=1), 0, 1)] == [1, 0]


@pytest.mark.parametrize("split", [True, False])
def test_the_solver_agrees_with_brute_force(split):
    dice, outcomes = random.Random(1), Counter()
    for _ in range(1000):
        kinds = [*dice.sample(range(7), dice.randint(1, 4)), WILD]  # few kinds, so that the sides compete
        jewellery = [some(dice, 3, kinds) for _ in range(dice.randint(0, 3))]
        gear = Gear(some(dice, 3, kinds), some(dice, 3, kinds), jewellery)
        demands = Demands(some(dice, 5, kinds), some(dice, 5, kinds))
        sharings = set(every_sharing(gear, split))
        fewest = min(uncovered(a, demands.of_attack) + uncovered(d, demands.of_defence) for a, d in sharings)

        attack, defence, missing = solve(gear, demands, split)
        assert missing == fewest, (gear, demands)
        assert any(
            all(used <= held for used, held in zip(attack + defence, a + d, strict=True)) for a, d in sharings
        ), "it shows a sharing that cannot be made"
        gaps = 0
        for have, demand in zip((attack, defence), demands, strict=True):
            left = lacking(have, demand)
            assert uncovered([mine + more for mine, more in zip(have, left, strict=True)], demand) == 0
            gaps += sum(left)
        assert gaps == missing
        outcomes[missing == 0] += 1
    assert min(outcomes[True], outcomes[False]) > 200


def random_option(dice, kinds):
    slot = dice.choice([*Slot, Slot.RING])
    mine, none = some(dice, 4, kinds), symbols()
    if slot is Slot.WEAPON:
        gear = Gear(mine, some(dice, 1, kinds), [])
    else:
        gear = Gear(none, mine, []) if slot in (Slot.SHIELD, Slot.BODY) else Gear(none, none, [mine])
    item = SimpleNamespace(card=SimpleNamespace(slot=slot), serial=dice.random())
    return option_of(item, gear, slot is Slot.WEAPON and dice.random() < 0.5)


def is_legal(options):
    slots = Counter(option.item.card.slot for option in options)
    crowded = any(count > 1 + (slot is Slot.RING) for slot, count in slots.items())
    return not crowded and not (slots[Slot.SHIELD] and any(option.both_hands for option in options))


@pytest.mark.parametrize("split", [True, False])
def test_the_best_loadout_agrees_with_brute_force(split):
    dice, outcomes = random.Random(2), Counter()
    for _ in range(80):
        kinds = [*dice.sample(range(7), 3), WILD]
        inventory = [random_option(dice, kinds) for _ in range(dice.randint(0, 9))]
        demands = Demands(some(dice, 6, kinds), some(dice, 6, kinds))

        def rank(options, demands=demands):
            gear = together([option.gear for option in options])
            return solve(gear, demands, split).missing, size_of(gear), len(options)

        subsets = (each for count in range(7) for each in itertools.combinations(inventory, count))
        best = min(map(rank, filter(is_legal, subsets)))
        found = find_best(inventory, demands, split, wins_only=False)
        chosen = [option for option in inventory if option.item in found.items]
        assert is_legal(chosen) and rank(chosen) == best == (found.missing, found.size, len(found.items))
        winner = find_best(inventory, demands, split, wins_only=True)
        assert winner == found if best[0] == 0 else winner.missing > 0
        outcomes[best[0] == 0] += 1
    assert min(outcomes[True], outcomes[False]) > 15
