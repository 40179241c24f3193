"""The questions about the auto battler, as whole commands with their usual games and bots."""

import subprocess
import sys
import time
from collections.abc import Iterator

from benchmarks.rows import Row, in_turns

COMMANDS = {
    "rank": ("rank auto_battler --bots steady", 10),
    "10 x 10 sweep": (
        "sweep auto_battler --bots steady --vary starting_health=11:20 --vary G.attack=1:10",
        20,
    ),
    "tune": ("tune auto_battler --bots steady --target wins_0=48%:52% --target rounds=8:12", 60),
}


def measure() -> Iterator[Row]:
    _seconds("simulate auto_battler --games 1 --engine compiled")
    for name, (command, target) in COMMANDS.items():
        (seconds,) = in_turns(lambda command=command: _seconds(command))
        yield Row(
            f"auto_battler, {name} with `steady`",
            "the whole command, once compiled",
            seconds,
            target,
            " s",
            True,
        )


def _seconds(command: str) -> float:
    started = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "workbench", *command.split()], stdout=subprocess.DEVNULL, check=True
    )
    return time.perf_counter() - started
