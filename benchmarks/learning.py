"""The bot `learned`, trained from no weights on two cores, against other bots with seats rotated."""

import json
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import workbench as wb
from benchmarks.rows import Row, games_a_second, in_turns, ratio

EXAMPLES = Path(__file__).parents[1] / "examples"
MATCHES = [
    # The game, the seconds that it trains and that it may train, its rival, the target, and the games.
    ("summon", 150, 600, "greedy", 65, 1000),
    ("battle_kittens", 60, 300, None, 50, 20_000),
    ("market", 30, 300, None, 50, 4000),
    ("tricks", 60, 300, None, 50, 4000),
    ("draft", 60, 300, None, 60, 4000),
    ("siege", 600, 600, "greedy", 65, 600),
]
UNTUNED = {
    "costs": {"A.cost": 3, "C.cost": 1, "G.attack": 9, "E.health": 2},
    "tokens": {"payment": "tokens", "rows": 2},
}
"""Changes to the auto battler that no hyperparameter was chosen on."""
SEEDS = 5
_PEAK_OF = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stderr=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"""
"""A child starts with its parent's peak, so a small process runs the command."""


def measure() -> Iterator[Row]:
    yield from _auto_battler()
    yield _tic_tac_toe()
    yield _exilecon()
    for name, seconds, allowed, rival, target, games in MATCHES:
        design = _design(name)
        trained = _trained(design, seconds, allowed)
        yield _duel(design, name, trained, rival or design.bots[0], games, target)


def measure_training() -> Iterator[Row]:
    yield from _other_sheets()
    yield from _adapting()
    yield from _cores_and_memory()
    yield from _coverage()


def _design(name: str) -> wb.Design:
    if not (EXAMPLES / name).is_dir():
        return wb.load(name)
    return wb.load(shutil.copytree(EXAMPLES / name, Path(os.environ["WORKBENCH_HOME"]) / name))


def _trained(design: wb.Design, seconds: float, allowed: float, seed: int = 0) -> str:
    result = design.train(seconds=seconds, seed=seed, fresh=True, progress=False)
    return f"{seconds} s of {allowed} allowed, {result.games:,} games"


def _duel(design: wb.Design, name: str, trained: str, rival: str, games: int, target: float) -> Row:
    results = design.simulate(games, bots=["learned", rival], rotate=True, engine="compiled", progress=False)
    rate, low, high = 100 * results.bots.iloc[0][["win_rate", "low", "high"]]
    measured = f"{trained}; {games:,} played, {low:.0f} to {high:.0f}%"
    return Row(f"{name}, against `{rival}`", measured, rate, target, "%")


def _auto_battler() -> Iterator[Row]:
    design = wb.load("auto_battler")
    trained = _trained(design, 60, 60)
    yield _duel(design, "auto_battler", trained, "steady", 4000, 90)
    yield _duel(design, "auto_battler", trained.replace("of 60", "of 300"), "search:1000", 200, 55)
    ours, theirs = games_a_second("auto_battler", "compiled", "learned"), _search_speed(design)
    yield ratio("auto_battler, speed against `search:1000`", ours, lambda: theirs, 500)


def _search_speed(design: wb.Design) -> float:
    run = design.simulate(20, bots="search:1000", engine="compiled", workers=1, progress=False).to_dict()
    return float(run["games"] / run["seconds"])


def _tic_tac_toe() -> Row:
    design = wb.load("tic_tac_toe")
    trained = _trained(design, 30, 30)
    results = design.simulate(
        1000, bots="learned,search:10000", rotate=True, engine="compiled", progress=False
    )
    losses = int(results.bots["wins"].iloc[1])
    return Row("tic_tac_toe, losses to `search:10000`", f"{trained}; 1,000 played", losses, 0, "", True)


def _exilecon() -> Row:
    design = wb.load("exilecon")
    trained = _trained(design, 120, 600)
    ours, theirs = (
        design.simulate(3000, bots=bot, progress=False).games["payoff_0"] for bot in ("learned", None)
    )
    reach = 1.96 * (ours - theirs).sem()
    measured = f"{trained}; {ours.mean():.2f} against {theirs.mean():.2f}, a gap of ±{reach:.2f}"
    return Row(f"exilecon, payoff above `{design.bots[0]}`", measured, (ours - theirs).mean(), 0, "")


def _other_sheets() -> Iterator[Row]:
    designs = {name: wb.load("auto_battler").change(change) for name, change in UNTUNED.items()}
    designs["abilities"] = wb.load("auto_battler", cards="abilities.csv").change({})
    for name, design in designs.items():
        yield _duel(design, f"auto_battler ({name})", _trained(design, 30, 60), "steady", 4000, 90)


def _adapting() -> Iterator[Row]:
    """The bot that is trained afresh has as long as the shipped one had, with another seed."""
    from workbench.bots import seat_bots

    change = {"E.cost": 1}
    design = wb.load("auto_battler", original=True).change(change)
    design.train(seconds=3, progress=False)
    adapted = seat_bots(design._snapshot, "learned")[0]
    design.train(seconds=60, seed=1, fresh=True, progress=False)
    totals = design.simulate(10_000, bots=[adapted, "learned"], rotate=True, progress=False).to_dict()
    share = 100 * totals["bot_wins"][0] / sum(totals["bot_wins"])
    measured = f"{change}; share of the {sum(totals['bot_wins']):,} games won, ±1"
    yield Row("auto_battler, adapted for 3 s against trained afresh", measured, share, 47, "%")


def _cores_and_memory() -> Iterator[Row]:
    def rate(workers: int) -> float:
        design = wb.load("auto_battler").change({})
        result = design.train(seconds=2, workers=workers, progress=False)
        return result.games / result.seconds

    two, one = in_turns(lambda: rate(2), lambda: rate(1))
    yield Row(
        "auto_battler, training on two cores against one",
        f"{two:,.0f} against {one:,.0f} games/s",
        two / one,
        1.5,
    )
    command = [sys.executable, "-m", "workbench", "train", "siege", "--seconds", "3", "--json"]
    told, peak = subprocess.check_output([sys.executable, "-c", _PEAK_OF, *command], text=True).splitlines()
    games = json.loads(told)["games"]
    yield Row(
        "siege, peak memory in training",
        f"the whole command, {games:,} games",
        float(peak),
        1000,
        " MB",
        True,
    )


def _coverage() -> Iterator[Row]:
    """How often one training's interval holds the mean of the other trainings' figures."""
    covered = []
    for name, measures in (("auto_battler", ["Seat 0 wins", "Rounds"]), ("battle_kittens", ["Rounds"])):
        tables = []
        for seed in range(SEEDS):
            design = wb.load(name).change({})
            design.train(seconds=10, seed=seed, fresh=True, progress=False)
            tables.append(design.simulate(10_000, bots="learned", progress=False).summary)
        for measure in dict.fromkeys([tables[0].index[0], *measures]):
            for own in tables:
                others = statistics.fmean(table.loc[measure, "value"] for table in tables if table is not own)
                covered.append(own.loc[measure, "low"] <= others <= own.loc[measure, "high"])
    measured = f"{len(covered)} intervals, from {SEEDS} trainings of two games"
    yield Row(
        "intervals that hold the other trainings' mean", measured, 100 * statistics.fmean(covered), 90, "%"
    )
