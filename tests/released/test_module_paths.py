"""A variant that imports a bundled game's parts by their 0.1 paths gets the same objects."""

from importlib import import_module

import pytest

GAMES = ["auto_battler", "exilecon", "siege", "summon"]
MOVED = [(game, "judgement", "heuristic") for game in GAMES]
MOVED += [(game, "looks", "view") for game in [*GAMES, "battle_kittens"]]


@pytest.mark.parametrize(("game", "old", "new"), MOVED)
def test_a_renamed_module_is_found_by_its_old_name(game, old, new):
    assert import_module(f"workbench.games.{game}.{old}") is import_module(f"workbench.games.{game}.{new}")
