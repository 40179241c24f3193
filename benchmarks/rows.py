"""One line of the table, and rates that are fair to compare."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass

import workbench as wb

TURNS = 5


@dataclass(frozen=True)
class Row:
    measure: str
    measured: str
    result: float
    target: float
    unit: str = "x"
    at_most: bool = False
    digits: int = 2

    def __str__(self) -> str:
        met = self.result <= self.target if self.at_most else self.result >= self.target
        target = f"{'at most ' * self.at_most}{self.target:,g}{self.unit}"
        result = f"{self.result:,.{0 if self.result >= 20 or isinstance(self.result, int) else self.digits}f}{self.unit}"
        return (
            f"| {self.measure} | {self.measured} | {result} | {target} | {'met' if met else '**missed**'} |"
        )


def in_turns(*rates: Callable[[], float]) -> list[float]:
    """The median of each rate. They take turns, so that a busy spell of the machine slows them all."""
    return [
        statistics.median(column)
        for column in zip(*([rate() for rate in rates] for _ in range(TURNS)), strict=True)
    ]


def ratio(
    measure: str, ours: Callable[[], float], theirs: Callable[[], float], target: float, what: str = "games"
) -> Row:
    fast, slow = in_turns(ours, theirs)
    return Row(measure, f"{fast:,.0f} against {slow:,.0f} {what}/s", fast / slow, target)


def games_a_second(
    name: str, engine: str, bots: str | None = None, workers: int = 1, seconds: float = 1
) -> Callable[[], float]:
    """Through `Design.simulate`, with events counted and totals kept, for about `seconds` a time."""
    design = wb.load(name)

    def rate(games: int) -> float:
        run = design.simulate(
            games, bots=bots, engine=engine, workers=workers, keep_games=False, progress=False
        ).to_dict()
        if run["engine"] != engine:
            raise SystemExit(run["note"])
        return float(run["games"] / run["seconds"])

    games = 20
    while games < (found := rate(games)) / 4:
        games = int(min(found, 20 * games))
    return lambda: rate(max(games, int(found * seconds)))
