"""Spread a job over the machine's cores, and hand back its games in order."""

import threading
from collections import deque
from collections.abc import Generator
from concurrent.futures import Executor, Future
from functools import lru_cache

import cloudpickle
import loky

from workbench.designs.faults import RuleError
from workbench.engine import plain
from workbench.engine.batch import Batch, Job
from workbench.engine.referee import game_number
from workbench.kit.state import resolve_types

_FIRST_BATCH = 8
_BATCH_SECONDS = 0.08  # short, so that a cancelled run frees its workers at once
_WORTH_SHARING_SECONDS = 1.0
_IDLE_SECONDS = 600

_pool_lock = threading.Lock()


def all_cores() -> int:
    return int(loky.cpu_count())


def batches(
    job: Job, games: int, workers: int, *, first: int = 0, apart: bool = False
) -> Generator[Batch, None, None]:
    """Play games `first` to `games` - 1. Closing the generator cancels the rest.

    A short job stays in this process, unless `apart` asks to leave this one free.
    """
    done, size = first, _FIRST_BATCH
    while done < games and not apart:
        batch = plain.play_batch(job, done, min(size, games - done))
        done, size = done + len(batch), _next_size(batch)
        yield batch
        apart = workers > 1 and (games - done) * batch.seconds / len(batch) > _WORTH_SHARING_SECONDS
    if done == games:
        return

    pool, parcel = _pool(workers), _wrap(job)
    waiting: deque[Future[Batch]] = deque()
    try:
        while done < games or waiting:
            while done < games and len(waiting) <= workers:
                count = min(size, games - done)
                waiting.append(pool.submit(_play_parcel, parcel, done, count))
                done += count
            batch = waiting.popleft().result()
            size = _next_size(batch)
            yield batch
    except RuleError as error:
        # Code sent to a worker loses its file name, so the failing game is played again here.
        if error.seed is not None:
            plain.play_batch(job, game_number(job.seed, error.seed), 1)
        raise
    except loky.BrokenProcessPool:
        raise RuleError("A worker process died. Run again with workers=1 to see why.") from None
    finally:
        for future in waiting:
            future.cancel()


def _next_size(batch: Batch) -> int:
    return max(1, min(4 * len(batch), int(len(batch) * _BATCH_SECONDS / max(batch.seconds, 1e-6))))


_pools: dict[int, Executor] = {}


def _pool(workers: int) -> Executor:
    with _pool_lock:
        if workers not in _pools or _pools[workers]._flags.broken:  # type: ignore[attr-defined]
            _pools[workers] = loky.ProcessPoolExecutor(workers, timeout=_IDLE_SECONDS)
        return _pools[workers]


def _wrap(job: Job) -> bytes:
    resolve_types(job.blueprint.rules)
    parcel: bytes = cloudpickle.dumps(job)
    return parcel


@lru_cache(maxsize=4)
def _unwrap(parcel: bytes) -> Job:
    job: Job = cloudpickle.loads(parcel)
    return job


def _play_parcel(parcel: bytes, first: int, games: int) -> Batch:
    return plain.play_batch(_unwrap(parcel), first, games)
