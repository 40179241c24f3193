"""Decks to compare the bundled one with."""

from collections.abc import Iterable
from random import Random

from workbench.games.battle_kittens.rules import Stat


def random_stats(names: Iterable[str], seed: int) -> dict[str, int]:
    """Changes for `Design.change` that draw every stat of these kittens evenly from 1 to 10."""
    dice = Random(seed)
    return {f"{name}.{stat.value}": dice.randint(1, 10) for name in names for stat in Stat}
