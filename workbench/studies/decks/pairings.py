"""Play decks against each other, and train the bot that plays them."""

from collections.abc import Iterable, Sequence

import numpy as np

from workbench.bots import available_bots
from workbench.bots.learned import agents
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import legality
from workbench.engine.agents import Agent
from workbench.engine.referee import UNFINISHED
from workbench.learning.preparing import can_learn
from workbench.learning.trainer import Purpose
from workbench.learning.training import Budget, Training
from workbench.studies.core.measures import Values
from workbench.studies.core.runner import Runner
from workbench.studies.core.sample import Sample
from workbench.studies.decks.contest import Build, Contest

Pairing = tuple[Build, Build]
"""In the order of the slots."""


class Pairings:
    def __init__(self, runner: Runner, contest: Contest, bots: Sequence[Agent]) -> None:
        self.runner, self.contest, self.bots = runner, contest, tuple(bots)

    @property
    def can_train(self) -> bool:
        return can_learn(*self.bots)

    def samples(self, pairings: Iterable[Pairing], first_seed: int) -> dict[Pairing, Sample]:
        """Empty ones, each with deals of its own. A pairing that the rules refuse is left out."""
        return {
            pairing: self.runner.sample(design, bots=self.bots, seed=first_seed + at)
            for at, (pairing, design) in enumerate(self._designs(pairings).items())
        }

    def results(self, sample: Sample) -> Values:
        """For each game, 1 if the first slot won, 0 if its rival did, and otherwise a half."""
        winners, teams = sample["winner"], [slot.team for slot in self.contest.slots]
        lost = winners == teams[1] if len(teams) > 1 else (winners != teams[0]) & (winners != UNFINISHED)
        return np.asarray(0.5 + ((winners == teams[0]).astype(float) - lost) / 2)

    def train(self, pairings: Iterable[Pairing], budget: Budget) -> None:
        """A bot that has never held a card would make every deck with it look weak."""
        if designs := tuple(self._designs(pairings).values()):
            start, purpose = self.bots[0].model.weights, Purpose(variations=designs)
            training = Training(designs[0], start, budget, seed=self.runner.seed, purpose=purpose)
            self.runner.carry_out_training(training, "Teaching the bot learned these decks")
            weights, others = training.weights or start, available_bots(self.contest.snapshot)
            self.bots = tuple(
                agents.agent_with(weights, others, agents.ADAPTED, bot.model.temperature) for bot in self.bots
            )

    def _designs(self, pairings: Iterable[Pairing]) -> dict[Pairing, DesignSnapshot]:
        designs = {pairing: self.contest.design_for(*pairing) for pairing in pairings}
        return {pairing: design for pairing, design in designs.items() if not legality.problems_of(design)}
