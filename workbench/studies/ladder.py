"""Which bot is the stronger."""

import numpy as np

from workbench.analysis import intervals
from workbench.analysis.intervals import Estimate
from workbench.designs.blueprint import Blueprint
from workbench.engine.contestants import Contestant
from workbench.studies.lab import Lab, Sample

FEWEST_GAMES = 24
_CHALLENGERS = ("greedy", "search:30", "search:100", "search:1000")
_TRIAL_GAMES = 96
_TRIAL_SECONDS = 1.5


def duel(lab: Lab, blueprint: Blueprint, bot: Contestant, rival: Contestant) -> Sample:
    """An empty sample, in which `bot` takes each seat in turn against rivals in all the others."""
    return lab.sample(blueprint, bots=[bot, *[rival] * (blueprint.seats - 1)], rotate=True)


def result_of(sample: Sample) -> Estimate:
    """The first bot's share of a duel, in which all share a game that nobody wins. Alone, its mean payoff."""
    seats, winners = sample.job.blueprint.seats, sample["winner"]
    if seats == 1:
        return sample.estimate("payoff_0")
    points = np.where(winners < 0, 1 / seats, winners == np.arange(len(winners)) % seats)
    return intervals.share(float(points.sum()), len(points))


def stronger_than(lab: Lab, blueprint: Blueprint, bot: Contestant) -> Contestant | None:
    """The quickest general bot that clearly beats it in a short trial."""
    for name in _CHALLENGERS:
        challenger = lab.seated(blueprint, name)[0]
        if challenger.name == bot.name or challenger.effort < bot.effort:
            continue
        trial = duel(lab, blueprint, challenger, bot)
        games = lab.affordable(blueprint, _TRIAL_GAMES, _TRIAL_SECONDS, trial.job.bots)
        if games < FEWEST_GAMES:
            return None
        even = 1 / blueprint.seats
        if blueprint.seats == 1:
            even = result_of(lab.fill(duel(lab, blueprint, bot, bot), games)).high
        if result_of(lab.fill(trial, games)).low > even:
            return challenger
    return None
