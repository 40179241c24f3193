"""Thousands of slider drags through the editor, with the live balance running. Nothing may pile up."""

import gc
import random
import threading
import time
from collections.abc import Iterator
from typing import NamedTuple

import psutil

import workbench as wb
from benchmarks.rows import Row
from workbench.widgets.editor import Editor

DRAGS = 1000
"""To warm up, which fills the history of undo, and then as many again."""
STEPS_IN_A_DRAG = 2
DRAGS_BETWEEN_RESTS = 100


class Load(NamedTuple):
    megabytes: float
    threads: int
    processes: int
    open_files: int


def measure() -> Iterator[Row]:
    design = wb.load("auto_battler")
    design.simulate(1, engine="compiled", progress=False)
    editor, dice, cards = design.edit(), random.Random(0), list(design.cards.index)
    editor.shown(True)
    loads = []
    for _ in range(2):
        for drag in range(DRAGS):
            card, column = dice.choice(cards), dice.choice(["cost", "attack", "health"])
            for _ in range(STEPS_IN_A_DRAG):
                editor.set_cells([(card, column, dice.randint(1, 9))], f"drag {drag}")
                time.sleep(0.002)  # so that games are under way when the next step cancels them
            if drag % DRAGS_BETWEEN_RESTS == 0:
                _await_figures(editor, "ticket")
        _await_figures(editor, "done")
        editor.shown(False)  # or a diagnosis would be in mid-run, with all its games in memory
        loads.append(_load())
        editor.shown(True)
    editor.close()
    for what, before, after, most in zip(Load._fields, *loads, (10, 0, 0, 0), strict=True):
        yield Row(
            f"{what.replace('_', ' ')} gained from drag {DRAGS:,} to drag {2 * DRAGS:,}",
            f"{before:.0f}, then {after:.0f}",
            after - before,
            most,
            "",
            at_most=True,
        )


def _await_figures(editor: Editor, key: str) -> None:
    while editor.balance.get("ticket") != editor.state["ticket"] or not editor.balance.get(key):
        time.sleep(0.005)
    if "error" in editor.balance:
        raise SystemExit(editor.balance["error"])


def _load() -> Load:
    time.sleep(3)  # idle threads end by themselves
    gc.collect()
    process = psutil.Process()
    family = [process, *process.children(recursive=True)]
    return Load(
        sum(each.memory_info().rss for each in family) / (1 << 20),
        threading.active_count(),
        len(family),
        process.num_handles() if psutil.WINDOWS else process.num_fds(),
    )
