"""Seeded chance: SplitMix64, whose whole state is one number. This file compiles to unsigned arithmetic."""

from typing import Any

MASK = (1 << 64) - 1
STEP = 0x9E3779B97F4A7C15
LARGEST_SEED = (1 << 63) - 1
_MOVE_LEAP = 0xD1B54A32D192ED03
_SEAT_LEAP = 0xA0761D6478BD642F


def scramble(number: int) -> int:
    """Spread a 64-bit number so that neighbours give unrelated results."""
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9 & MASK
    number = (number ^ number >> 27) * 0x94D049BB133111EB & MASK
    return number ^ number >> 31


def stream(seed: int, number: int) -> int:
    """The start of one of a seed's streams of chance."""
    return scramble(scramble(seed & MASK) + (number + 1) * STEP & MASK)


def bot_stream(start: int, seat: int, moves_made: int) -> int:
    """The dice for one decision, far from the rules' own and from those of any other."""
    return start + (seat + 1) * _SEAT_LEAP + moves_made * _MOVE_LEAP & MASK


def seed_after(seed: int, games: int) -> int:
    return seed + games & LARGEST_SEED


def blend(code: int, part: int, weight: int = 1) -> int:
    """A hash of two numbers, which is never 0 or negative."""
    mixed = (code * _MOVE_LEAP + part * weight + 1 & MASK) * STEP & MASK
    return (mixed ^ mixed >> 32) >> 1 | 1


class Dice:
    """One stream of random numbers."""

    __slots__ = ("state",)
    state: int

    def __init__(self, state: int) -> None:
        self.state = state

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1."""
        if not 0 < limit < 1 << 31:
            raise ValueError(f"cannot pick at random among {limit} things")
        # This is `scramble`, less its last step, which leaves the 31 bits used here as they are.
        self.state = number = self.state + STEP & MASK
        number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9 & MASK
        number = (number ^ number >> 27) * 0x94D049BB133111EB & MASK
        return (number >> 33) * limit >> 31

    def shuffle(self, things: list[Any]) -> None:
        for last in range(len(things) - 1, 0, -1):
            other = self.below(last + 1)
            things[last], things[other] = things[other], things[last]
