"""Against OpenSpiel, which has the three example games in C++ and two of them in Python."""

import random
import time
from collections.abc import Callable, Iterator

import pyspiel
from open_spiel.python.games import kuhn_poker, tic_tac_toe  # noqa: F401 (importing registers them)

import workbench as wb
from benchmarks.rows import Row, games_a_second, ratio
from workbench.bots import seat_bots
from workbench.engine import referee
from workbench.games.pig import Pig
from workbench.kit import Game
from workbench.simulation import compiled
from workbench.simulation.compilations import compilation_of

ITERATIONS = 10_000


class PigPlayedOut(Pig):
    """With no score, search plays each game to its end, as OpenSpiel's does."""

    score = Game.score


def measure() -> Iterator[Row]:
    for name in ("tic_tac_toe", "kuhn_poker", "pig"):
        ours = games_a_second(name, "compiled", "random")
        yield ratio(f"{name}, random playouts against OpenSpiel's C++", ours, _playouts(name), 30)
    for name in ("tic_tac_toe", "kuhn_poker"):
        ours = games_a_second(name, "plain", "random")
        yield ratio(f"{name}, plain against OpenSpiel's Python", ours, _playouts(f"python_{name}"), 2)
    for name, rules in (("tic_tac_toe", "tic_tac_toe"), ("pig", PigPlayedOut)):
        yield ratio(
            f"{name}, search against MCTSBot",
            _our_search(wb.load(rules)),
            _their_search(name),
            2,
            "iterations",
        )


def _for_a_second(work: Callable[[], int]) -> Callable[[], float]:
    def rate() -> float:
        started, done = time.perf_counter(), 0
        while (seconds := time.perf_counter() - started) < 1:
            done += work()
        return done / seconds

    return rate


def _playouts(name: str) -> Callable[[], float]:
    game, choice = pyspiel.load_game(name), random.Random(0).choice

    def play() -> int:
        for _ in range(50):
            state = game.new_initial_state()
            while not state.is_terminal():
                # Chance is even in these games, so this is right for it too, and is the quickest way.
                state.apply_action(choice(state.legal_actions()))
            state.returns()
        return 50

    return _for_a_second(play)


def _their_search(name: str) -> Callable[[], float]:
    game = pyspiel.load_game(name)
    evaluator = pyspiel.RandomRolloutEvaluator(1, 0)
    bot, state = (
        pyspiel.MCTSBot(game, evaluator, 2.0, ITERATIONS, 1000, False, 0, False),
        game.new_initial_state(),
    )
    return _for_a_second(lambda: int(bot.mcts_search(state).explore_count))


def _our_search(design: wb.Design) -> Callable[[], float]:
    bots = seat_bots(design._snapshot, f"search:{ITERATIONS}")
    compilation = compilation_of(design._snapshot.rules, bots)
    compilation.wait()
    code, game = compilation.code_for(bots), referee.new_game(design._snapshot, 0)
    if code is None:
        raise SystemExit(compilation.note_for(bots))
    game.setup()
    moves = len(referee.legal_moves(game))
    return _for_a_second(
        lambda: round(ITERATIONS * sum(share for share, _ in compiled.rate(code, game, bots[0], moves)))
    )
