"""Time to compile and to load, and peak memory, each in a fresh process."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

from benchmarks.rows import Row

FIRST_COMPILES = {"auto_battler": 30}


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
    started = time.perf_counter()
    process = subprocess.Popen(
        command, env=os.environ | {"WORKBENCH_CACHE": cache}, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    return time.perf_counter() - started, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
