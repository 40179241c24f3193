"""Games on a Dask cluster. Dask hands a lost worker's games to another, which plays them just the same."""

import asyncio
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from workbench.designs.errors import RuleError
from workbench.kit.errors import InputError
from workbench.simulation import plain, processes
from workbench.simulation.batch import Batch, Job, WorkerPool

if TYPE_CHECKING:
    from workbench.compiler.machine import Code

_CONNECT_SECONDS = 10
_BATCH_SECONDS = 0.5


@contextmanager
def worker_pool(address: str, job: Job, code: "Code | None") -> Iterator[WorkerPool]:
    # Workers get assembly, not machine code, since their processors may differ from this one.
    parcel = zlib.compress(processes.wrap(job, code and code.translation, code and code.bots))
    with connection(address) as (submit, size):
        yield WorkerPool(partial(submit, _play, parcel), size, _BATCH_SECONDS)


@contextmanager
def connection(address: str) -> Iterator[tuple[Callable[..., Future[Any]], int]]:
    """A function that submits a task, and the number of threads in the cluster."""
    try:
        import distributed
    except ImportError:
        raise InputError(
            'A scheduler needs Dask. Install the "cluster" extra: pip install ".[cluster]"'
        ) from None
    try:
        client: Any = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call, unused-ignore]
    except (OSError, ValueError):
        raise InputError(
            f"No Dask scheduler answers at {address}. Give its address, as in tcp://HOST:8786."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(
                f"The scheduler at {address} has no workers. Start some with `dask worker {address}`."
            ) from None
        try:
            yield partial(_submit, client), sum(client.nthreads().values())
        except RuleError as error:
            raise error from None
        except Exception as error:
            cure = "Check that it is up, and that its workers have this version of the workbench"
            raise InputError(
                f"The cluster at {address} failed ({type(error).__name__}: {error}). {cure}."
            ) from None


def _submit(client: Any, task: Callable[..., Any], *arguments: Any) -> Future[Any]:
    """A standard future. Dask's own abandons the download whenever a wait for it times out."""

    async def fetch() -> Any:
        return await client.submit(task, *arguments, pure=False)

    return asyncio.run_coroutine_threadsafe(fetch(), client.loop.asyncio_loop)


def _play(parcel: bytes, first: int, games: int) -> Batch:
    job, code = _opened(parcel)
    if code is None:
        return plain.play_batch(job, first, games)
    from workbench.simulation import compiled

    return compiled.play_batch(code, job, first, games)


@lru_cache(maxsize=4)
def _opened(parcel: bytes) -> tuple[Job, "Code | None"]:
    from workbench.compiler.machine import Code

    job, translation, bots = processes.unwrap(zlib.decompress(parcel))
    return job, translation and Code(translation, bots)
