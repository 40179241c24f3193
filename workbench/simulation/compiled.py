"""The compiled lane: batches of games, ratings and rollouts in machine code."""

import time
from collections.abc import Callable, Sequence

import numpy as np

from workbench.bots.solved.tree import Tree
from workbench.compiler.machine import Code, machine_for, retry_with_more_memory
from workbench.compiler.runtime import entries
from workbench.compiler.runtime.entries import CompiledAgent, Request
from workbench.compiler.runtime.event_counter import CELL, EventCounter
from workbench.designs.errors import RuleError
from workbench.engine import referee
from workbench.engine.agents import Agent, Rating
from workbench.engine.event_counts import TIMES
from workbench.engine.watchdog import never
from workbench.kit import Game, internals
from workbench.simulation.batch import Batch, Job
from workbench.simulation.journals import journal_of


@retry_with_more_memory
def play_batch(code: Code, job: Job, first: int, games: int, cancelled: Callable[[], bool] = never) -> Batch:
    started = time.thread_time()
    seats, rows, events = job.snapshot.seats, len(job.snapshot.cards) + 1, code.translation.events
    numbers, payoffs = np.empty((4, games), np.int64), np.empty((seats, games), np.float64)
    cells = np.zeros((len(events), rows, CELL), np.int64)
    game = job.new_game(0)
    probe = job.probe(first, games)
    if job.count_events or job.journal:
        touched = np.zeros(len(events) * rows + 1, np.int64)
        recorder = probe.recorder if probe and job.journal else None
        internals.set_listener(game, EventCounter(rows, cells, touched, 0, recorder))
    request = _request(code, game, job.bots, numbers=numbers, fractions=payoffs, trace=job.trace, probe=probe)
    request.rotate, request.first, request.games, request.seed = (
        job.rotate,
        first,
        games,
        referee.game_seed(job.seed, first),
    )
    try:
        with machine_for(code) as machine:
            machine.run(entries.play, game, request, cancelled)
    except RuleError as error:
        raise job.blame(error, first + request.done, probe, request.done) from None
    counts = cells[:, :, : CELL - 1]
    by_name = {name: counted for name, counted in zip(events, counts, strict=True) if counted[:, TIMES].any()}
    totals = {name: events[name] for name in by_name if events[name]}
    winners, rounds, moves = (
        numbers[0].astype(np.int8),
        numbers[1].astype(np.int32),
        numbers[2].astype(np.int32),
    )
    trace_hashes = numbers[3, : games * job.trace].copy()
    return Batch(
        first,
        winners,
        rounds,
        moves,
        trace_hashes,
        payoffs.T,
        by_name,
        totals,
        machine.seconds,
        "compiled",
        journal_of(probe, list(events)),
        time.thread_time() - started - machine.seconds,
    )


@retry_with_more_memory
def rate(
    code: Code, game: Game, bot: Agent, moves: int, cancelled: Callable[[], bool] = never
) -> list[Rating]:
    """`game` has no listener, and as many legal moves as `moves` says."""
    ratings = np.zeros((moves, 2), np.float64)
    with machine_for(code) as machine:
        machine.run(entries.rate, game, _request(code, game, [bot], fractions=ratings), cancelled)
    return [(preference, value) for preference, value in ratings.tolist()]


@retry_with_more_memory
def wins_from(
    code: Code,
    game: Game,
    seats: int,
    bots: Sequence[Agent],
    games: int,
    seed: int,
    cancelled: Callable[[], bool] = never,
) -> list[int]:
    wins = np.zeros(len(bots), np.int64)
    with machine_for(code) as machine:
        machine.run(
            entries.roll_out,
            game,
            _request(code, game, bots, numbers=wins, seats=seats, games=games, seed=seed),
            cancelled,
        )
    return list(wins.tolist())


def build_tree(
    code: Code, game: Game, tree: Tree, bots: Sequence[Agent], cancelled: Callable[[], bool]
) -> None:
    with machine_for(code) as machine:
        machine.run(entries.list_games, game, _request(code, game, bots, tree=tree), cancelled)


def compiled_agents(code: Code, game: Game, bots: Sequence[Agent]) -> list[CompiledAgent]:
    return [
        CompiledAgent(
            code.bots.index(bot.function), bot.effort, bot.model and bot.model.network(game), bot.strategy
        )
        for bot in bots
    ]


def _request(code: Code, game: Game, bots: Sequence[Agent], **fields: object) -> Request:
    agents = compiled_agents(code, game, bots)
    return Request(agents * 2, agents, **fields)
