"""The editor's Python side with long sheets, in CPU time: opening it, and one step of a slider."""

import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import workbench as wb
from benchmarks.rows import Row

TARGETS = {1_000: (1, 30), 10_000: (5, 100)}
"""Seconds to open, and milliseconds an edit."""
_EDITS = 9


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        wb.load(
            "auto_battler", cards=write_sheet(Path(folder), 10, True)
        ).edit().close()  # imports are not counted
        for cards, (to_open, to_edit) in TARGETS.items():
            for abilities in (False, True):
                what = f"editor, {cards:,} cards{' with abilities' * abilities}"
                opening, edits = _timed(write_sheet(Path(folder), cards, abilities), abilities)
                yield Row(
                    f"{what}, open", "load the design and build the editor", opening, to_open, " s", True
                )
                for slider, seconds in edits.items():
                    how = f"median of {_EDITS}, to the page's state as JSON"
                    yield Row(f"{what}, {slider} slider", how, 1000 * seconds, to_edit, " ms", True)


def write_sheet(folder: Path, cards: int, abilities: bool) -> Path:
    """No two abilities are alike, so that none is parsed for another."""
    lines = ["name,count,cost,attack,health,ability"]
    for at in range(cards):
        ability = f"on play: deal {1 + at % 100} to a chosen enemy and draw {1 + at // 100} cards"
        lines.append(f"Card {at},1,{at % 7},{at % 9},{1 + at % 8},{ability * abilities}")
    path = folder / f"{cards}-{abilities}.csv"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def _timed(path: Path, abilities: bool) -> tuple[float, dict[str, float]]:
    folder = wb.load("auto_battler").save(path.with_suffix(""))
    (folder / "cards.csv").write_bytes(path.read_bytes())
    started = time.process_time()
    editor = wb.load(folder).edit()
    opening = time.process_time() - started

    def slide(column: str, value: int) -> None:
        editor.set_cells([("Card 3", column, value)], "drag")
        json.dumps(editor.state)

    sliders = {"cost": "cost"} | ({"ability": "ability.1"} if abilities else {})
    edits = {
        name: statistics.median(_seconds(slide, column, 10 + step) for step in range(_EDITS))
        for name, column in sliders.items()
    }
    editor.close()
    return opening, edits


def _seconds(action: Callable[[str, int], None], column: str, value: int) -> float:
    started = time.process_time()
    action(column, value)
    return time.process_time() - started
