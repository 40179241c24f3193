"""Games with secrets: the solver against OpenSpiel's CFR+, and the bots against the solver."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir
from itertools import permutations

import pyspiel

import workbench as wb
from benchmarks.rows import Row
from tests.support.secret_games import LiarsDice, secret_bids
from workbench.bots import seat_bots
from workbench.engine.state import State
from workbench.simulation.dispatch import Plan
from workbench.solving.building import Builder
from workbench.solving.solver import Solution, figures_of, solve
from workbench.solving.work import Work

GAMES = {"kuhn_poker": "kuhn_poker", "leduc_poker": "leduc_poker", "liars_dice": LiarsDice}
ROUGH, FINE = 0.01, 0.001
WORK = Work(Plan("compiled"))
QUIET = {"progress": False}


def measure_solving() -> Iterator[Row]:
    for name, rules in GAMES.items():
        snapshot = wb.load(rules)._snapshot
        solution = solve(Builder(snapshot, WORK).build(), WORK)
        whole, iterating = map(
            statistics.median, zip(*(_our_seconds(snapshot) for _ in range(5)), strict=True)
        )
        seconds, value = _open_spiel(name)
        ours = solution.figures.values[0]
        yield _gap(
            f"{name}, value against OpenSpiel's", f"{ours:.4f} against {value:.4f}", ours - value, 0.002
        )
        times = f"{whole:.3g} s, {iterating:.2g} of them in CFR, against {seconds:.3g} s"
        yield Row(f"{name}, to {ROUGH} against CFRPlusSolver", times, seconds / whole, 3)
        if name == "leduc_poker":
            ours, theirs = solution.figures.exploitability, _checked_by_open_spiel(solution)
            figures = f"{theirs:.6f}, and {ours:.6f} by our own"
            yield _gap(f"{name}, our strategy under OpenSpiel's best response", figures, theirs, ROUGH)


def measure_bluffing() -> Iterator[Row]:
    for name, rules in GAMES.items():
        design = wb.load(rules)
        truth = design.solve(**QUIET).to_dict()["values"][0]
        trained = design.train(fresh=True, **QUIET)
        bot = seat_bots(design._snapshot, "learned")[0]
        found = figures_of(Builder(design._snapshot, WORK, bot=bot).build(), WORK)
        value = found.values[0]
        yield _gap(f"{name}, `learned`: value", f"{value:.3f} against {truth:.3f}", value - truth, 0.03)
        training = f"{trained.games:,} games in {trained.seconds:.0f} s"
        yield _gap(f"{name}, `learned`: exploitability", training, found.exploitability, 0.1)
        value = design.simulate(10_000, bots="search:1000", **QUIET).to_dict()["mean_payoffs"][0]
        print(f"| {name}, `search:1000`: value | 10,000 games | {value:.3f} | | |")
        for target in ("random", "learned"):
            trust = design.trust(bots=target, **QUIET).to_dict()
            gain = "{value:.3f} ({low:.3f} to {high:.3f})".format(**trust["gain"])
            print(
                f"| {name}, an exploiter of `{target}` | exactly {trust['exploitability']:.3f} | {gain} | | |"
            )
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        design = secret_bids(5)
        trained = design.train(fresh=True, **QUIET)
        won, lost = design.simulate(4000, bots=["learned", _the_prize], rotate=True, **QUIET).to_dict()[
            "bot_wins"
        ]
    games = f"{trained.seconds:.0f} s of training; {won:,} won and {lost:,} lost of 4,000"
    yield Row("Goofspiel, `learned` against bidding the prize", games, 100 * won / (won + lost), 50, "%")


def _the_prize(game, moves):
    return next(move for move in moves if move.args[0].card.value == game.prize[0].card.value)


def _gap(measure: str, measured: str, gap: float, most: float) -> Row:
    return Row(measure, measured, abs(gap), most, "", at_most=True, digits=4)


def _our_seconds(snapshot) -> tuple[float, float]:
    """From the design, with the rules compiled: in all, and for CFR alone."""
    started = time.perf_counter()
    tree = Builder(snapshot, WORK).build()
    built = time.perf_counter()
    solve(tree, WORK, ROUGH)
    return time.perf_counter() - started, time.perf_counter() - built


def _open_spiel(name: str) -> tuple[float, float]:
    """Its seconds to ROUGH, without those of measuring, and its value at FINE."""
    game, started = pyspiel.load_game(name), time.perf_counter()
    solver = pyspiel.CFRPlusSolver(game)
    seconds, rough, iterations = time.perf_counter() - started, 0.0, 0
    while True:
        started, count = time.perf_counter(), 1 + iterations // (10 if rough else 25)
        for _ in range(count):
            solver.evaluate_and_update_policy()
        seconds, iterations = seconds + time.perf_counter() - started, iterations + count
        exploitability = pyspiel.exploitability(game, solver.average_policy())
        rough = rough or seconds * (exploitability <= ROUGH)
        if exploitability <= FINE:
            return rough, pyspiel.expected_returns(
                game.new_initial_state(), solver.average_policy(), -1, True
            )[0]


def _checked_by_open_spiel(solution: Solution) -> float:
    """Play both Leducs side by side, to put our strategy in their terms."""
    snapshot, strategy = wb.load("leduc_poker")._snapshot, solution.strategy("")
    numbers = {"Fold": 0, "Check": 1, "Call": 1, "Bet": 2, "Raise": 2}
    game, policy, deals = pyspiel.load_game("leduc_poker"), {}, {}
    for seed in range(2000):
        ours = State(snapshot, seed)
        dealt = [*(player.hand[0] for player in ours.game.players), ours.game.deck[-1]]
        deals[tuple(piece.card.rank - 1 for piece in dealt)] = ours

    def walk(theirs, ours, cards):
        if theirs.is_chance_node():
            walk(theirs.child(cards[0]), ours, cards[1:])
        elif not theirs.is_terminal():
            at = strategy.find(ours.information_state(ours.seat))
            sequences = range(strategy.firsts[at], strategy.ends[at])
            mix = {numbers[ours.label(strategy.actions[each])]: each for each in sequences}
            policy[theirs.information_state_string()] = [
                (action, strategy.probabilities[each]) for action, each in mix.items()
            ]
            for action, each in mix.items():
                after = ours.copy()
                after.apply(strategy.actions[each])
                walk(theirs.child(action), after, cards)

    for cards in permutations(range(6), 3):
        walk(game.new_initial_state(), deals[tuple(card // 2 for card in cards)], cards)
    return pyspiel.exploitability(game, policy)
