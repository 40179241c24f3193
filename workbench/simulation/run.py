"""Play a job to its end."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from numbers import Integral

from workbench.engine.referee import GAMES_PER_RUN
from workbench.engine.watchdog import never
from workbench.kit.errors import InputError, pick
from workbench.simulation.batch import Batch, Job
from workbench.simulation.dispatch import ENGINES, Dispatch, Plan
from workbench.simulation.processes import all_cores
from workbench.simulation.summary import Summary

_MOST_WORKERS = 256


@dataclass
class Run:
    summary: Summary
    dispatch: Dispatch
    batches: list[Batch] = field(default_factory=list)
    """Each game's own result, if they were kept."""
    engine: str = "plain"
    """The lane of the last games."""
    seconds: float = 0.0
    interrupted: bool = False


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{name} is {value!r}. Use a whole number from {low:,} to {high:,}.")
    return int(value)


def plan_of(engine: str = "auto", workers: int | None = None, scheduler: str | None = None) -> Plan:
    cores = all_cores() if workers is None else whole_number("workers", workers, 1, _MOST_WORKERS)
    return Plan(pick("engine", engine, ENGINES), cores, scheduler)


def simulate(
    job: Job,
    games: int,
    plan: Plan | None = None,
    *,
    keep_games: bool = True,
    on_progress: Callable[[int], object] = lambda games: None,
    cancelled: Callable[[], bool] = never,
) -> Run:
    """An interrupted or cancelled run keeps the games that it has."""
    games = whole_number("games", games, 1, GAMES_PER_RUN)
    dispatch = Dispatch(job, plan or Plan(), cancelled)
    dispatch.prepare()
    run, started = Run(Summary(job), dispatch), time.perf_counter()
    try:
        with closing(dispatch.batches(games)) as batches:
            for batch in batches:
                run.summary.add(batch)
                run.engine = batch.engine
                if keep_games:
                    run.batches.append(batch.without_events())
                on_progress(len(batch))
    except KeyboardInterrupt:
        if not run.summary.games:
            raise
        run.interrupted = True
    run.interrupted |= run.summary.games < games
    run.seconds = time.perf_counter() - started
    return run
