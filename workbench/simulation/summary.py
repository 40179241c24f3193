"""Running totals of a job's games. They are whole numbers, so batch sizes cannot change them."""

import math
from collections import Counter

import numpy as np

from workbench import stats
from workbench.bots.learned import store
from workbench.engine.referee import DRAW, UNFINISHED, teams_of
from workbench.simulation.batch import Batch, Counts, Job
from workbench.stats import Estimate


class Summary:
    def __init__(self, job: Job) -> None:
        self.job, self.teams = job, teams_of(job.snapshot)
        self.games = self.draws = self.unfinished = self.moves = 0
        self.wins = [0] * job.snapshot.seats
        """Wins by seat. A team's win counts for each of its seats."""
        self.bot_wins = [0] * job.snapshot.seats
        self.lengths: Counter[int] = Counter()
        self.payoffs: list[Counter[float]] = [Counter() for _ in self.wins]
        self.bot_payoffs: list[Counter[float]] = [Counter() for _ in self.wins]
        self.events: dict[str, Counts] = {}
        self.totals: dict[str, str] = {}

    def add(self, batch: Batch) -> None:
        seats = len(self.wins)
        for shift in range(seats if self.job.rotate else 1):
            games = slice((shift - batch.first) % seats, None, seats) if self.job.rotate else slice(None)
            winners = batch.winners[games]
            for seat in range(seats):
                wins = int(np.count_nonzero(winners == seat % len(self.teams)))
                self.wins[seat] += wins
                self.bot_wins[seat - shift] += wins
                payoffs = _counted(batch.payoffs[games, seat])
                self.payoffs[seat].update(payoffs)
                self.bot_payoffs[seat - shift].update(payoffs)
        self.draws += int(np.count_nonzero(batch.winners == DRAW))
        self.unfinished += int(np.count_nonzero(batch.winners == UNFINISHED))
        self.moves += int(batch.moves.sum(dtype=np.int64))
        self.lengths.update(_counted(batch.rounds))
        for name, counts in batch.events.items():
            self.events[name] = self.events.get(name, 0) + counts
        self.totals |= batch.totals
        self.games += len(batch)

    @property
    def solo(self) -> bool:
        """Whether there is no rival: one seat, or one team."""
        return len(self.teams) == 1

    @property
    def has_stakes(self) -> bool:
        """Whether rivals play for payoffs of their own, as chips or points, and not only to win."""
        return not self.solo and any(counts.keys() - {-1.0, 0.0, 1.0} for counts in self.payoffs)

    @property
    def team_wins(self) -> list[int]:
        return self.wins[: len(self.teams)]

    def progress(self) -> Counter[float]:
        """How many of a solo game's finished runs had each payoff. The unfinished are recorded with 0."""
        return self.payoffs[0] - Counter({0.0: self.unfinished})

    def outcomes(self) -> dict[str, Estimate]:
        """Each team's or seat's wins, draws and unfinished games, as shares of all. Alone, one wins or is defeated."""
        if self.solo:
            counts = {"Victories": self.wins[0], "Defeats": self.draws}
        else:
            counts = {f"{name} wins": wins for name, wins in zip(self.teams, self.team_wins, strict=True)}
            counts["Draws"] = self.draws
        counts["Unfinished"] = self.unfinished
        measures = [*["wins_0"] * len(self.teams), "wins_0" if self.solo else "draws", "unfinished"]
        return {
            name: self.share(count, self.games, measure)
            for (name, count), measure in zip(counts.items(), measures, strict=False)
        }

    def rounds(self) -> Estimate:
        return self.mean(self.lengths, "rounds")

    def luck(self, measure: str) -> float:
        """The luck of training. A team's share of all games also moves with the share that nobody wins."""
        luck, undecided = self.job.luck, (self.draws + self.unfinished) / max(self.games, 1)
        if self.solo or not measure.startswith("wins_"):
            return luck.of(measure)
        return math.hypot(luck.wins, luck.length * math.sqrt(undecided * (1 - undecided)))

    def share(self, hits: float, games: int, measure: str = "wins_0") -> Estimate:
        """Its interval allows for the luck of the deal, and of training."""
        return stats.share(hits, games).widened(games, self.luck(measure)).within(0.0, 1.0)

    def mean(self, counts: Counter[int] | Counter[float], measure: str = "payoff_0") -> Estimate:
        found = mean_of(counts).widened(counts.total(), self.luck(measure))
        return found.within(0.0) if min(counts, default=0) >= 0 else found


def lineup_text(job: Job) -> str:
    """As in "steady against random", "steady with random against steady" or "played by steady"."""
    names, teams = [bot.name for bot in job.bots], len(teams_of(job.snapshot))
    sides = [" with ".join(dict.fromkeys(names[team::teams])) for team in range(teams)]
    is_stale = any(bot.model and not store.fits(bot.model.weights, job.snapshot) for bot in job.bots)
    is_stale |= any(
        bot.strategy.design != store.design_hash(job.snapshot) for bot in job.bots if bot.strategy
    )
    warning = " (not adapted to this design)" * is_stale
    if teams == 1 or (teams > 2 and len(set(sides)) == 1):
        return f"played by {sides[0]}{warning}"
    return " against ".join(sides) + warning + ", seats rotated" * job.rotate


def mean_of(counts: Counter[int] | Counter[float]) -> Estimate:
    values = sorted(counts.items())
    total, squares = (sum(value**power * times for value, times in values) for power in (1, 2))
    found = stats.mean(total, squares, counts.total())
    return found.within(0.0) if min(counts, default=0) >= 0 else found


def _counted(values: np.ndarray) -> dict[int, int]:
    distinct, times = np.unique(values, return_counts=True)
    return dict(zip(distinct.tolist(), times.tolist(), strict=True))
