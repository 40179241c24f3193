"""Spread a batch of training games over threads, processes or a Dask cluster."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import lru_cache, partial
from threading import Event, get_ident
from typing import TYPE_CHECKING, Any, NamedTuple

from workbench.bots.learned.model import CardTable
from workbench.bots.learned.network import ROWS
from workbench.bots.learned.vectors import Matrix, zero_matrix
from workbench.engine.watchdog import Cancelled
from workbench.learning.actor import Actor, Settings, Setup, Share, TrainingGame
from workbench.simulation import processes
from workbench.simulation.batch import Job
from workbench.simulation.dispatch import Plan

if TYPE_CHECKING:
    from workbench.compiler.machine import Code

_MOST_ACTORS = 16
"""A batch has too few games for more, and each actor holds a gradient."""


class Players(NamedTuple):
    """The learner's weights and its past self's, which change between batches."""

    weights: Matrix
    past: Matrix
    trained_rows: Callable[[], Any]


PlayBatch = Callable[[Sequence[TrainingGame], Settings], list[Share]]


@contextmanager
def actor_pool(
    setup: Setup, players: Players, plan: Plan, code: "Code | None", cancelled: Callable[[], bool]
) -> Iterator[PlayBatch]:
    if plan.scheduler:
        from workbench.simulation import cluster

        with cluster.connection(plan.scheduler) as (submit, size):
            yield _remote(setup, players, code, submit, size, cancelled)
    elif code is None and (plan.workers > 1 or plan.apart):
        yield _remote(setup, players, None, processes.pool_of(plan.workers).submit, plan.workers, cancelled)
    else:
        with _threads(setup, players, code, min(plan.workers, _MOST_ACTORS), cancelled) as play:
            yield play


@contextmanager
def _threads(
    setup: Setup, players: Players, code: "Code | None", size: int, cancelled: Callable[[], bool]
) -> Iterator[PlayBatch]:
    actors, over = [Actor(setup, players.weights, players.past, code) for _ in range(size)], Event()

    def play(games: Sequence[TrainingGame], settings: Settings) -> list[Share]:
        vectors = _card_vectors(actors[0].cards, players.weights, players.past)
        return _results(
            [
                pool.submit(actor.play, games[at::size], settings, vectors, over.is_set)
                for at, actor in enumerate(actors)
            ],
            cancelled,
        )

    with ThreadPoolExecutor(size, "training") as pool:
        try:
            yield play
        finally:
            over.set()


def _card_vectors(cards: CardTable, weights: Matrix, past: Matrix) -> tuple[Matrix, Matrix]:
    return cards.vectors(weights), cards.vectors(past)


def _results(futures: list[Future[Share]], cancelled: Callable[[], bool]) -> list[Share]:
    while wait(futures, 0.05).not_done:
        if cancelled():
            raise Cancelled
    return [future.result() for future in futures]


def _remote(
    setup: Setup,
    players: Players,
    code: "Code | None",
    submit: Callable[..., Future[Share]],
    size: int,
    cancelled: Callable[[], bool],
) -> PlayBatch:
    """Each task carries the weights, so any worker can play it."""
    job = Job(setup.snapshot, setup.rivals)
    parcel = zlib.compress(
        processes.wrap(job, setup.record, setup.variations, code and code.translation, code and code.bots)
    )

    def play(games: Sequence[TrainingGame], settings: Settings) -> list[Share]:
        rows, count = players.trained_rows(), min(size, _MOST_ACTORS, len(games))
        task = partial(_play_remotely, parcel, rows, players.weights[rows], players.past[rows], settings)
        return _results([submit(task, games[at::count]) for at in range(count)], cancelled)

    return play


def _play_remotely(
    parcel: bytes, rows: Any, weights: Matrix, past: Matrix, settings: Settings, games: Sequence[TrainingGame]
) -> Share:
    actor, own_weights, own_past = _remote_actor(parcel, get_ident())
    own_weights[rows], own_past[rows] = weights, past
    try:
        return actor.play(games, settings, _card_vectors(actor.cards, own_weights, own_past))
    except BaseException:
        _remote_actor.cache_clear()
        raise
    finally:
        own_weights[rows] = own_past[rows] = 0  # the next task may be from another training


@lru_cache(maxsize=_MOST_ACTORS)
def _remote_actor(parcel: bytes, thread: int) -> tuple[Actor, Matrix, Matrix]:
    job, record, variations, translation, bots = processes.unwrap(zlib.decompress(parcel))
    code = None
    if translation is not None:
        from workbench.compiler.machine import Code

        code = Code(translation, bots)
    weights, past = zero_matrix(ROWS), zero_matrix(ROWS)
    return Actor(Setup(job.snapshot, record, job.bots, variations), weights, past, code), weights, past
