"""Whether the deck search beats the bundled decks in five minutes."""

import time
from collections.abc import Iterator

import workbench as wb
from benchmarks.rows import Row


def measure() -> Iterator[Row]:
    for game in ("summon", "siege", "auto_battler"):
        started = time.monotonic()
        answer = wb.load(game).find_decks(progress=False)
        said = " ".join(text for text in answer.findings["text"] if "every saved deck" in text)
        details = f"{answer.verdict} {said or 'No deck was better than the saved ones.'}"
        yield Row(f"{game}: deck search", details, time.monotonic() - started, 300, "s", at_most=True)
