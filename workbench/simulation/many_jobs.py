"""A few games each of many variations of one design. Each is one batch, and the workers share out the batches."""

import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TYPE_CHECKING

from workbench.designs.errors import RuleError
from workbench.simulation.batch import Batch, Job

if TYPE_CHECKING:
    from workbench.compiler.machine import Code

_POLL_SECONDS = 0.02


def play_each(
    code: "Code", parts: Sequence[tuple[Job, range]], workers: int, cancelled: Callable[[], bool]
) -> Generator[Batch, None, None]:
    """In order. It ends early if it is cancelled or a game fails, which a `Dispatch` of that job then explains."""
    from workbench.simulation import compiled

    over, pool = threading.Event(), ThreadPoolExecutor(workers, "compiled games")
    try:
        for future in [
            pool.submit(compiled.play_batch, code, job, games.start, len(games), over.is_set)
            for job, games in parts
        ]:
            while wait([future], _POLL_SECONDS).not_done and not cancelled():
                pass
            if cancelled() or isinstance(future.exception(), RuleError):
                return
            yield future.result()
    finally:
        over.set()
        pool.shutdown(wait=False, cancel_futures=True)
