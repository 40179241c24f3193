"""Time to compile and to load, and peak memory, each in a fresh process."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator

from benchmarks.rows import Row

FIRST_COMPILES = {"auto_battler": 5, "siege": 120, "summon": 120}
# A process inherits its parent's peak memory, so a small one stands in between.
_MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        for name, target in FIRST_COMPILES.items():
            yield Row(
                f"{name}, first compile",
                "the whole command, for one game",
                _run(name, 1, cache)[0],
                target,
                " s",
                True,
            )
        again = statistics.median(_run("auto_battler", 1, cache)[0] for _ in range(5))
        yield Row(
            "auto_battler, load from the cache", "the whole command, for one game", again, 2, " s", True
        )
        many, few = (_run("auto_battler", games, cache)[1] for games in (10**7, 10**6))
        yield Row(
            "peak memory, ten million games against one",
            f"{many:.0f} against {few:.0f} MB",
            many / few,
            1.2,
            at_most=True,
        )


def _run(name: str, games: int, cache: str) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    command = [
        sys.executable,
        "-m",
        "workbench",
        "simulate",
        name,
        "--games",
        str(games),
        "--engine",
        "compiled",
    ]
    found = subprocess.run(
        [sys.executable, "-c", _MEASURE, *command],
        env=os.environ | {"WORKBENCH_CACHE": cache},
        capture_output=True,
        check=True,
    )
    seconds, peak = map(float, found.stdout.split())
    return seconds, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)
