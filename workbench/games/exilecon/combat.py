"""Who wins a battle. Symbols are matched to a monster's demands, and jewellery is split exactly."""

from enum import IntEnum
from typing import NamedTuple


class Symbol(IntEnum):
    PHYSICAL = 0
    FIRE = 1
    COLD = 2
    LIGHTNING = 3
    CHAOS = 4
    LIFE = 5
    BLOCK = 6
    WILD = 7


Symbols = list[int]
"""How many there are of each `Symbol`. In a demand, the wild's place holds the number of any kind."""

KINDS = 8
PHYSICAL, BLOCK, WILD = int(Symbol.PHYSICAL), int(Symbol.BLOCK), int(Symbol.WILD)
ANY = WILD


class Gear(NamedTuple):
    """What some items bring: symbols tied to a side, and those of each piece of jewellery."""

    attack: Symbols
    defence: Symbols
    jewellery: list[Symbols]


class Demands(NamedTuple):
    """A monster's defence is what your attack must cover, and its attack is what your defence must."""

    of_attack: Symbols
    of_defence: Symbols


class Battle(NamedTuple):
    """Both sides with the jewellery shared out, and how many more symbols a win would take."""

    attack: Symbols
    defence: Symbols
    missing: int


def nothing() -> Symbols:
    return [0] * KINDS


def plus(one: Symbols, other: Symbols) -> Symbols:
    return [one[kind] + other[kind] for kind in range(KINDS)]


def together(parts: list[Gear]) -> Gear:
    whole = Gear(nothing(), nothing(), [])
    for part in parts:
        for kind in range(KINDS):
            whole.attack[kind] += part.attack[kind]
            whole.defence[kind] += part.defence[kind]
        whole.jewellery.extend(part.jewellery)
    return whole


def on_both_sides(gear: Gear) -> Gear:
    """Every symbol attacks and defends at once, but that physical only attacks and block only defends."""
    symbols = plus(gear.attack, gear.defence)
    for piece in gear.jewellery:
        symbols = plus(symbols, piece)
    return Gear(_without(symbols, BLOCK), _without(symbols, PHYSICAL), [])


def size_of(gear: Gear) -> int:
    return sum(gear.attack) + sum(gear.defence) + sum(sum(piece) for piece in gear.jewellery)


def unmatched(have: Symbols, demand: Symbols) -> int:
    """How many of the particular symbols demanded are met by neither their own kind nor a wild."""
    return max(sum(max(demand[kind] - have[kind], 0) for kind in range(WILD)) - have[WILD], 0)


def shortfall(have: Symbols, demand: Symbols) -> int:
    """How many more symbols it takes to cover a demand. Each symbol is used once."""
    return max(unmatched(have, demand), sum(demand) - sum(have))


def lacking(have: Symbols, demand: Symbols) -> Symbols:
    """The smallest demand that is left uncovered. Wilds stand in for the first kinds that lack."""
    left, wilds = nothing(), have[WILD]
    for kind in range(WILD):
        gap = max(demand[kind] - have[kind], 0)
        left[kind] = max(gap - wilds, 0)
        wilds = max(wilds - gap, 0)
    left[ANY] = shortfall(have, demand) - sum(left)
    return left


def solve(gear: Gear, demands: Demands, split_jewellery: bool) -> Battle:
    """The sharing of the jewellery that leaves the fewest symbols missing."""
    return _split(gear, demands) if split_jewellery else _place_whole(gear, demands)


def _split(gear: Gear, demands: Demands) -> Battle:
    """A largest matching, built in one pass: the symbols with the fewest uses are placed first.

    Particular kinds come before "any", which whatever is left can fill. A symbol that both sides want
    fills one gap wherever it goes, so it is enough that the attack takes the unwanted ones first.
    """
    attack, defence, spare = gear.attack.copy(), gear.defence.copy(), nothing()
    for piece in gear.jewellery:
        for kind in range(KINDS):
            spare[kind] += piece[kind]
    _give(spare, attack, PHYSICAL, spare[PHYSICAL])
    _give(spare, defence, BLOCK, spare[BLOCK])

    to_hit, to_stop = demands
    attack_gaps, defence_gaps = unmatched(attack, to_hit), unmatched(defence, to_stop)
    for kind in range(WILD):
        unwanted = spare[kind] - max(to_stop[kind] - defence[kind], 0)
        attack_gaps -= _give(spare, attack, kind, min(unwanted, to_hit[kind] - attack[kind], attack_gaps))
    attack_gaps = _fill_gaps(spare, attack, to_hit, attack_gaps)
    defence_gaps = _fill_gaps(spare, defence, to_stop, defence_gaps)
    attack_gaps -= _give(spare, attack, WILD, attack_gaps)
    defence_gaps -= _give(spare, defence, WILD, defence_gaps)
    attack_gaps += _fill_any(spare, attack, sum(to_hit) - sum(attack) - attack_gaps)
    defence_gaps += _fill_any(spare, defence, sum(to_stop) - sum(defence) - defence_gaps)
    return Battle(attack, defence, attack_gaps + defence_gaps)


def _give(spare: Symbols, side: Symbols, kind: int, wanted: int) -> int:
    given = max(min(spare[kind], wanted), 0)
    spare[kind] -= given
    side[kind] += given
    return given


def _fill_gaps(spare: Symbols, side: Symbols, demand: Symbols, gaps: int) -> int:
    for kind in range(WILD):
        gaps -= _give(spare, side, kind, min(demand[kind] - side[kind], gaps))
    return gaps


def _fill_any(spare: Symbols, side: Symbols, gaps: int) -> int:
    for kind in range(KINDS):
        gaps -= _give(spare, side, kind, gaps)
    return max(gaps, 0)


def _place_whole(gear: Gear, demands: Demands) -> Battle:
    """Whole pieces make it a partition problem. No placing beats a free split, so that bounds the search."""
    bound = _split(gear, demands)
    if not gear.jewellery:
        return bound
    piece, rest = gear.jewellery[0], gear.jewellery[1:]
    attacking = _place_whole(Gear(plus(gear.attack, _without(piece, BLOCK)), gear.defence, rest), demands)
    if attacking.missing == bound.missing:
        return attacking
    defending = _place_whole(Gear(gear.attack, plus(gear.defence, _without(piece, PHYSICAL)), rest), demands)
    return attacking if attacking.missing <= defending.missing else defending


def _without(symbols: Symbols, kind: int) -> Symbols:
    rest = symbols.copy()
    rest[kind] = 0
    return rest
