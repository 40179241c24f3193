"""Run `pytest` in this folder."""

from pathlib import Path

from workbench.testing import check


def test_the_game_passes_every_check():
    check(Path(__file__).parent)
