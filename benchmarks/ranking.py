"""Valuing large sets of cards whose strengths are planted."""

import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

import pandas as pd

from benchmarks.rows import Row
from workbench.studies.cards.random_blanks import BLANK_SHARE

ALONE = {"stronger": None, "trust": False, "progress": False}
GAMES = 15_000


def measure() -> Iterator[Row]:
    sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
    from large_sets import Dealt, Drafted, planted, true_values

    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for rules, how in ((Dealt, "dealt"), (Drafted, "drafted")):
            design, powers = planted(200, rules=rules)
            design.rank(5, **ALONE)
            seconds, answer = _timed(design, None)
            found = answer.table["value"].corr(pd.Series(powers), method="spearman")
            yield Row(
                f"200 cards, {how}: rank correlation",
                f"in {seconds:.0f} s of 60 allowed",
                found,
                0.9,
                "",
                digits=3,
            )
        design, powers = planted(200, pair=False)
        truth = pd.Series(true_values(powers, BLANK_SHARE))
        tables = [
            design.rank(2000, seed=seed, pairs=False, **ALONE).table.loc[truth.index] for seed in range(10)
        ]
        covered = sum(((table["low"] <= truth) & (truth <= table["high"])).mean() for table in tables) * 10
        yield Row(
            "200 cards: intervals that hold the truth", "2,000 intervals, from 10 runs", covered, 94, "%"
        )
        small, large = (_timed(planted(cards)[0], GAMES)[0] for cards in (200, 2000))
        times = f"{large:.1f} against {small:.1f} s, for {24 * GAMES:,} games"
        yield Row("2,000 cards against 200: time", times, large / small, 10, at_most=True)


def _timed(design, games):
    started = time.perf_counter()
    answer = design.rank(games, **ALONE)
    return time.perf_counter() - started, answer
