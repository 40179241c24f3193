"""A process that is killed as it trains or saves leaves a design that opens, whole."""

import subprocess
import sys
from pathlib import Path

import workbench as wb
from workbench.bots.learned import store

KILLED = """
import os, sys
from workbench.designs import files
import workbench as wb

design, rename, left = wb.load("game"), files.rename, iter(range(int(sys.argv[1])))
files.rename = lambda *paths: os._exit(9) if next(left, None) is None else rename(*paths)
"""
SAVING = """
design.rulebook = design.rulebook.replace("with every card", "with a deck list")
design.update({"Gutter Hawk.cost": 9, "round_limit": 50, "starting_life": 30})
design.save()
"""


def is_killed(script, renames):
    """It dies with no tidying up, after putting so many files in place."""
    return subprocess.run([sys.executable, "-c", KILLED + script, str(renames)], check=False).returncode == 9


def test_a_save_is_all_there_or_not_at_all():
    wb.new("game", "creature_duel")
    found = []
    for renames in range(20):
        killed, design = is_killed(SAVING, renames), wb.load("game")
        found.append((design["Gutter Hawk.cost"], design["round_limit"], design["starting_life"]))
        assert (design.folder / "decks.csv").exists() != killed
        if not killed:
            break
    assert len(found) > 4 and found == [*[(2, 100, 18)] * (len(found) - 1), (9, 50, 30)]


def test_training_keeps_the_weights_from_before_and_goes_on():
    wb.new("game", "push_your_luck").train(games=200, progress=False)
    before = Path("game/learned.weights").read_bytes()
    assert is_killed("design.train(games=200, progress=False)", 0)
    design = wb.load("game")
    assert Path("game/learned.weights").read_bytes() == before
    design.train(games=200, progress=False)
    assert store.find(design._snapshot).weights.record.games >= 400
