"""Each shipped notebook from top to bottom, at its real size."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from benchmarks.rows import Row
from workbench.designs.files import bundled


def measure() -> Iterator[Row]:
    for path in sorted(bundled("notebooks").glob("*.ipynb")):
        cold, warm = _seconds(path), _seconds(path)
        yield Row(f"{path.name}", f"its second run; the first took {cold:.0f} s", warm, 120, " s", True)


def _seconds(path: Path) -> float:
    place = {"metadata": {"path": os.environ["WORKBENCH_HOME"]}}
    started = time.perf_counter()
    NotebookClient(nbformat.read(path, 4), timeout=None, resources=place).execute()
    return time.perf_counter() - started
