"""One set of bots playing the design before an edit, after it, and any variation, on the same deals."""

from collections.abc import Sequence

from workbench.bots import available_bots
from workbench.bots.learned import agents, store
from workbench.bots.learned.weights import Weights
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent
from workbench.learning.preparing import adapting, can_learn
from workbench.stats import Contrast
from workbench.studies.core.runner import Runner
from workbench.studies.diagnosis import blocks
from workbench.studies.diagnosis.edit import Edit
from workbench.studies.diagnosis.profile import Profile
from workbench.studies.diagnosis.symptoms import Symptom, symptoms_of
from workbench.studies.tuning.targets import targets_of

Baselines = dict[object, Profile]
"""Kept between diagnoses, so that the design before is played only once. It holds the latest."""


class Comparison:
    """A learned bot has the same weights in all of them. Otherwise the luck of training would pass for harm."""

    def __init__(
        self, runner: Runner, edit: Edit, bots: Sequence[Agent], seed: int, baselines: Baselines | None = None
    ) -> None:
        self.runner, self.edit, self.bots, self._seed = runner, edit, tuple(bots), seed
        wanted = targets_of(edit.before, dict(edit.before.targets.items())) if not edit.has_new_rules else []
        self.targets = [
            target
            for target in wanted
            if target.measure
            and target.measure.card is None
            and edit.after.targets.get(target.name) == target.band
            if edit.before.seats == edit.after.seats
        ]
        self._measures = [target.measure for target in self.targets if target.measure]
        kept = {} if baselines is None else baselines
        key = (self.bots, seed, runner.rotate, *(target.name for target in self.targets))
        if key not in kept or kept[key].snapshot != edit.before:
            kept.clear()
            kept[key] = Profile(runner, edit.before, self.bots, seed, self._measures)
        self.before = kept[key]
        self.after = self.profile(edit.after)
        self.luck: dict[str, float] | None = None
        """How far training the bot again would move each measure of length. A smaller move is no harm."""

    @property
    def can_adapt(self) -> bool:
        return can_learn(*self.bots)

    def profile(self, design: DesignSnapshot) -> Profile:
        return Profile(self.runner, design, self._seated(design), self._seed, self._measures, self.before)

    def symptoms(self, games: int) -> list[Symptom]:
        if self.luck is None:
            self.luck = self.before.play(self.runner, games).luck
        return symptoms_of(self.runner, self.edit, (self.before, self.after), self.targets, games, self.luck)

    def change(self, symptom: Symptom, profile: Profile, games: int) -> Contrast:
        """How far a variation's figure is from that of the design before."""
        name = self.edit.old_names.get(symptom.card) if symptom.card else symptom.figure.name
        was = symptom.before  # all that there is for a new card
        if name is not None:
            was = self.before.figure(self.runner, symptom.figure._replace(name=name), games)
        return blocks.change(was, profile.figure(self.runner, symptom.figure, games))

    def adapted_to(self, design: DesignSnapshot, seed: int) -> "Comparison":
        """Of the design before with this one. A bot that can adapt to this one does so first."""
        bots = self.bots
        if self.can_adapt:
            base = bots[0].model.weights
            if training := adapting(design, base):
                self.runner.carry_out_training(training, "Adapting the bot learned")
            weights = store.adapted(base, design) or base
            bots = tuple(
                _with_weights(bot._replace(name=agents.ADAPTED), self.edit.before, weights) for bot in bots
            )
        adapted = Comparison(self.runner, Edit(self.edit.before, design), bots, seed)
        adapted.luck = self.luck
        return adapted

    def _seated(self, design: DesignSnapshot) -> list[Agent]:
        bots = [self.bots[seat % len(self.bots)] for seat in range(design.seats)]
        if design.rules is self.edit.before.rules and not any(bot.strategy for bot in bots):
            return bots
        return [
            _with_weights(bot, design, bot.model.weights)
            if can_learn(bot)
            else self.runner.seated(design, bot.name)[0]
            for bot in bots
        ]


def _with_weights(bot: Agent, design: DesignSnapshot, weights: Weights) -> Agent:
    return agents.agent_with(weights, available_bots(design), bot.name, bot.model.temperature)
