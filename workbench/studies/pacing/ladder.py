"""Which bot is the stronger."""

import numpy as np

from workbench import stats
from workbench.bots.learned.agents import LEARNED, is_best
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent
from workbench.stats import Estimate
from workbench.studies.core.measures import team_count
from workbench.studies.core.runner import Runner
from workbench.studies.core.sample import Sample

FEWEST_GAMES = 24
_CHALLENGERS = ("greedy", "search:30", "search:100", "search:1000")
_GUIDED = (f"search:30+{LEARNED}",)
_TRIAL_GAMES = 96
_TRIAL_SECONDS = 1.5
_MOVES_A_GAME = 3000
"""How many moves an automatically chosen bot may simulate, for each game of the study."""
_MOVES_AN_EFFORT = 30
"""About how many moves one search iteration, or one greedy look-ahead, simulates."""


def games_for(main: Sample, bot: Agent) -> int:
    """How many games `bot` may play. It depends on estimated work, not time, so it is the same on any machine."""
    moves = max(main.summary.moves / len(main), 1)
    return (
        int(len(main) * _MOVES_A_GAME / (moves * bot.effort * _MOVES_AN_EFFORT)) if bot.effort else len(main)
    )


def duel(runner: Runner, snapshot: DesignSnapshot, bot: Agent, rival: Agent) -> Sample:
    """An empty sample, in which `bot` takes each team's seats in turn against rivals in all the others."""
    return runner.sample(snapshot, bots=[bot, *[rival] * (team_count(snapshot) - 1)], rotate=True)


def result_of(sample: Sample) -> Estimate:
    """The first bot's win rate, counting a game with no winner as shared equally. In a solo game, its mean payoff."""
    teams, winners = team_count(sample.job.snapshot), sample["winner"]
    if teams == 1:
        return sample.estimate("payoff_0")
    points = np.where(winners < 0, 1 / teams, sample.wins_in_turn())
    return stats.share(float(points.sum()), len(points))


def stronger_than(runner: Runner, main: Sample, by_the_clock: bool) -> Agent | None:
    """The quickest general bot that clearly beats the first of a sample's, in a short trial."""
    snapshot, bot = main.job.snapshot, main.job.bots[0]
    for name in _GUIDED if bot.model else (*[LEARNED] * is_best(snapshot), *_CHALLENGERS):
        challenger = runner.seated(snapshot, name)[0]
        if challenger.name == bot.name or challenger.effort < bot.effort:
            continue
        trial = duel(runner, snapshot, challenger, bot)
        if by_the_clock:
            games = runner.affordable(snapshot, _TRIAL_GAMES, _TRIAL_SECONDS, trial.job.bots)
        else:
            games = min(_TRIAL_GAMES, games_for(main, challenger))
        if games < FEWEST_GAMES:
            return None
        even = 1 / team_count(snapshot)
        if team_count(snapshot) == 1:
            even = result_of(runner.fill(duel(runner, snapshot, bot, bot), games)).high
        if result_of(runner.fill(trial, games)).low > even:
            return challenger
    return None
