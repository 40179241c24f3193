"""Get `learned` ready for a design: train it if it has no weights, and adapt it if that is asked for."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from workbench.bots import Lineup, names_in
from workbench.bots.learned import agents, store
from workbench.bots.learned.weights import Weights
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent
from workbench.learning import training as budgets
from workbench.learning.training import Budget, Training

NEW_RULES_NOTE = (
    "The rules have changed since learned was trained, so it goes on from the weights that it has."
)


def can_learn(*bots: Agent) -> bool:
    """Whether all play straight from weights, which further training can replace."""
    return all(bot.model and not bot.effort for bot in bots)


def new_training(
    snapshot: DesignSnapshot, budget: Budget, *, fresh: bool = False, saves: bool = True, **options: Any
) -> Training:
    """Unless it `saves`, its weights replace no file, and last only as long as the process."""
    weights, problem = store.find(snapshot)
    keep: Callable[[Weights, DesignSnapshot], object] = (
        store.save if saves or weights is None else store.remember
    )
    training = Training(
        snapshot, None if fresh else weights, budget, lambda new: keep(new, snapshot), **options
    )
    if problem and not fresh:
        training.notes.append(f"{problem} The bot learned is trained again.")
    elif training.start and not store.has_rules_of(training.start, snapshot):
        training.notes.append(NEW_RULES_NOTE)
    return training


def needed_trainings(
    snapshot: DesignSnapshot, lineup: Lineup, resumes: bool = False, **options: Any
) -> Iterator[Training]:
    """What must be run before a lineup can take its seats. Run each before asking for the next.

    With `resumes`, weights from a training that was stopped early are not enough.
    """
    names = [name for name in names_in(lineup) if agents.needs_weights(snapshot, name)]
    if not names:
        return
    weights, problem = store.find(snapshot)
    if weights is None or problem or not store.has_rules_of(weights, snapshot):
        yield new_training(snapshot, budgets.NEW_RULES if weights else budgets.FIRST_USE, **options)
    elif resumes and weights.record.unfinished and weights.record.decisions < budgets.FIRST_USE.decisions:
        yield new_training(snapshot, budgets.FIRST_USE, **options)
    weights = store.find(snapshot).weights
    if agents.ADAPTED in names and weights and (training := adapting(snapshot, weights, **options)):
        yield training


def adapting(snapshot: DesignSnapshot, base: Weights, **options: Any) -> Training | None:
    """A short training on an edited design, unless it has been done. It always gives the same weights."""
    if store.adapted(base, snapshot) is not None:
        return None
    keep = partial(store.remember, snapshot=snapshot, base=base)
    return Training(snapshot, base, budgets.ADAPTING, keep, **options)
