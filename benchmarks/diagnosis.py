"""How often a diagnosis names a planted fault's cause, how often it raises a false alarm, and how soon it answers."""

import math
import os
import sys
import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

import workbench as wb
from benchmarks.planted_faults import FAULTS, HARMLESS, Changes, Planted
from benchmarks.rows import Row
from workbench.studies.core.runner import Runner
from workbench.studies.core.study import carry_out
from workbench.studies.diagnosis.diagnose import Diagnose
from workbench.studies.diagnosis.diagnosis import Diagnosis

ROOT = Path(__file__).parents[1]
OWN_BOTS = {
    "draft": "veteran",
    "market": "shopper",
    "tricks": "deckhand",
    "orchard": "random",
    "pig": "greedy",
}
"""These have no `learned` that is their default."""


class Timed(NamedTuple):
    diagnosis: Diagnosis
    chart: float
    findings: float
    end: float


def measure() -> Iterator[Row]:
    with _designs() as designs:
        wrong = [each for each in FAULTS if not _is_right(each, _run(designs, each.game, _with_decoys(each)))]
        named = "; ".join(f"{each.game} {each.changes}" for each in wrong) or "none"
        right = 100 * (1 - len(wrong) / len(FAULTS))
        yield Row("Right cause first", f"{len(FAULTS)} faults; missed: {named}", right, 90, "%")
        edits = [(game, changes) for game, listed in HARMLESS.items() for changes in listed]
        alarms = [edit for edit in edits if _run(designs, *edit).diagnosis.alarms]
        named = "; ".join(f"{game} {changes}" for game, changes in alarms) or "none"
        share = 100 * len(alarms) / len(edits)
        yield Row(
            "False alarms", f"{len(edits)} harmless edits; raised by: {named}", share, 5, "%", at_most=True
        )


def measure_fixes() -> Iterator[Row]:
    """The first three faults of the auto battler, and the first of each other game."""
    with _designs() as designs:
        for game in designs:
            faults = [each for each in FAULTS if each.game == game][: 3 if game == "auto_battler" else 1]
            _run(designs, game, faults[0].changes | HARMLESS[game][0], games=100)  # so that all is compiled
            runs = [_run(designs, game, each.changes, fix=True) for each in faults]
            fixed = sum(bool(run.diagnosis.in_words("").patches) for run in runs)
            chart, findings, end = (median(times) for times in list(zip(*runs, strict=True))[1:])
            times = f"first figures {chart:.1f} s, findings {findings:.1f} s, {fixed} of {len(runs)} fixed"
            yield Row(f"{game}: to the fix", times, end, 30, "s", at_most=True)


@contextmanager
def _designs() -> Iterator[dict[str, wb.Design]]:
    sys.path.append(str(ROOT / "tests" / "support"))
    from orchard import orchard

    with chdir(os.environ["WORKBENCH_HOME"]):
        examples = {path.name: path for path in (ROOT / "examples").iterdir()}
        designs = {
            game: orchard() if game == "orchard" else wb.load(examples.get(game, game)) for game in HARMLESS
        }
        for game, design in designs.items():
            design.simulate(2, bots=OWN_BOTS.get(game, "learned"), engine="compiled", progress=False)
        yield designs


def _with_decoys(planted: Planted) -> Changes:
    touched = {key.partition(".")[0] for key in planted.changes}
    decoys = [
        each for each in HARMLESS[planted.game] if not touched & {key.partition(".")[0] for key in each}
    ]
    return {key: value for each in decoys[:2] for key, value in each.items()} | planted.changes


def _run(
    designs: dict[str, wb.Design], game: str, changes: Changes, *, fix: bool = False, games: int | None = None
) -> Timed:
    study = Diagnose(designs[game]._snapshot, designs[game].change(changes)._snapshot, games, fix=fix)
    started, chart, findings = time.monotonic(), math.inf, math.inf

    def note_time() -> None:
        nonlocal chart, findings
        chart = min(chart, time.monotonic() - started)
        if study.diagnosis and study.diagnosis.explanations:
            findings = min(findings, time.monotonic() - started)

    study.on_news = note_time
    carry_out(study, Runner(bots=OWN_BOTS.get(game)))
    assert study.diagnosis is not None
    return Timed(study.diagnosis, chart, findings, time.monotonic() - started)


def _is_right(planted: Planted, run: Timed) -> bool:
    """The first finding must blame a planted change first, and no decoy. A pair must be named as one."""
    if not run.diagnosis.explanations:
        return False
    first = run.diagnosis.explanations[0]
    keys = {change.key for part in first.blame.parts for change in part.changes}
    wanted = {key.removesuffix(".1") for key in planted.changes}
    if planted.fault == "pair":
        cards = {key.partition(".")[0] for key in wanted} | ({planted.partner} - {""})
        return set(first.cards) == cards and first.blame.together is not None
    return bool(keys) and keys <= wanted
