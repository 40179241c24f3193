"""Plain games in other processes."""

import multiprocessing
import os
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import cloudpickle
import loky

from workbench.compiler.fingerprint import Fingerprint
from workbench.designs.errors import RuleError
from workbench.kit.errors import InputError
from workbench.kit.state import resolve_types
from workbench.kit.vocabulary import vocabulary_of
from workbench.simulation import plain
from workbench.simulation.batch import Batch, Job, WorkerPool

_IDLE_SECONDS = 600
_pools: dict[int, Any] = {}
_pool_lock = threading.Lock()


def all_cores() -> int:
    return int(loky.cpu_count())


@contextmanager
def worker_pool(job: Job, workers: int) -> Iterator[WorkerPool]:
    """Worker processes for one job. Leaving the block deletes a temporary file, which cancels their games."""
    parcel = wrap(job)
    with tempfile.NamedTemporaryFile(prefix="workbench-run-") as wanted:
        try:
            yield WorkerPool(partial(pool_of(workers).submit, partial(_play, parcel, wanted.name)), workers)
        except loky.BrokenProcessPool:
            raise RuleError("A worker process died. Run again with workers=1 to see why.") from None
        except RuleError as error:
            raise error from None


def wrap(job: Job, *more: object) -> bytes:
    resolve_types(job.snapshot.rules)
    vocabulary_of(job.snapshot.rules)
    try:
        return bytes(cloudpickle.dumps((job, *more)))
    except Exception as error:
        raise InputError(
            f"These rules or bots cannot be sent to other processes ({error}). Use workers=1."
        ) from None


@lru_cache(maxsize=4)
def unwrap(parcel: bytes) -> Any:
    return cloudpickle.loads(parcel)


def with_file(error: RuleError, job: Job) -> RuleError:
    """Restore the file name in an error from a worker, as code sent to another process loses it."""
    if error.line and error.file.startswith("<"):
        functions = Fingerprint([job.snapshot.rules, *(bot.function for bot in job.bots)]).functions
        codes = [function.__code__ for function in functions if function.__name__ == error.function]
        error.file = next(
            (code.co_filename for code in codes if code.co_firstlineno <= error.line), error.file
        )
    return error


def _play(parcel: bytes, wanted: str, first: int, games: int) -> Batch:
    return plain.play_batch(unwrap(parcel)[0], first, games, lambda: not Path(wanted).exists())


def pool_of(workers: int) -> Any:
    with _pool_lock:
        if workers not in _pools or _pools[workers]._flags.broken:
            _pools[workers] = loky.ProcessPoolExecutor(
                workers, timeout=_IDLE_SECONDS, initializer=_serve, initargs=(_parents_pipe()[0],)
            )
        return _pools[workers]


@cache
def _parents_pipe() -> tuple[Any, Any]:
    """A pipe that tells workers when this process dies: nothing is sent, and the OS then closes the writing end."""
    return multiprocessing.Pipe(duplex=False)


def _serve(parent: Any) -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""

    def follow() -> None:
        with suppress(EOFError, OSError):
            parent.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
