"""The names under which a learned model takes a seat."""

from workbench.bots.learned import store
from workbench.bots.learned.guided_search import guided_search
from workbench.bots.learned.model import Model
from workbench.bots.learned.policy import learned
from workbench.bots.learned.weights import Weights
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent, Needs
from workbench.kit.errors import InputError, pick

LEARNED, ADAPTED = "learned", "learned:adapted"
TEMPERATURES = {"easy": 4.0, "fair": 2.0, "hard": 1.0}
"""Until a training has measured its own."""
LEVELS = tuple(f"{LEARNED}:{level}" for level in TEMPERATURES)
NAMES = [LEARNED, *LEVELS[:2], f"search:100+{LEARNED}"]
"""For menus."""

_NEEDS = Needs.NETWORK | Needs.RECENT_LINES
_PLAYER = Agent(LEARNED, learned, checked=False, extra=(None,), needs=_NEEDS)
_SEARCHER = Agent("search", rate=guided_search, extra=(None,), needs=_NEEDS)


def agent_with(
    weights: Weights, others: tuple[Agent, ...], name: str = LEARNED, temperature: float = 1.0
) -> Agent:
    """`others` are the design's bots, with which it is compiled."""
    model = Model(weights, temperature)
    return _PLAYER._replace(name=name, extra=(model,), compiled_with=(*others, _PLAYER))


def named(snapshot: DesignSnapshot, level: str, others: tuple[Agent, ...]) -> Agent:
    """Until the weights have adapted, `learned:adapted` gives plain `learned`."""
    level = level and pick("level of learned", level, [*TEMPERATURES, "adapted"])
    weights = _weights_of(snapshot)
    if level == "adapted":
        adapted = store.adapted(weights, snapshot) or weights
        return agent_with(adapted, others, LEARNED if adapted is weights else ADAPTED)
    temperature = (TEMPERATURES | weights.record.temperatures).get(level, 1.0)
    return agent_with(weights, others, f"{LEARNED}:{level}".rstrip(":"), temperature)


def searcher(snapshot: DesignSnapshot, iterations: int, others: tuple[Agent, ...]) -> Agent:
    return _SEARCHER._replace(
        name=f"search:{iterations}+{LEARNED}",
        effort=iterations,
        extra=(Model(_weights_of(snapshot)),),
        compiled_with=(*others, _PLAYER, _SEARCHER),
    )


def _weights_of(snapshot: DesignSnapshot) -> Weights:
    weights, problem = store.find(snapshot)
    if weights is None:
        cure = "The bot learned has no weights yet. Train it on the Bots tab, or with design.train()."
        raise InputError(f"{problem} {cure}".strip())
    return weights


def needs_weights(snapshot: DesignSnapshot, name: str) -> bool:
    """A game may have a bot of its own that is called learned."""
    is_own = any(getattr(bot, "__name__", "") == name for bot in snapshot.rules.bots)
    return not is_own and name.rpartition("+")[2].strip() in (LEARNED, ADAPTED, *LEVELS)


def is_best(snapshot: DesignSnapshot) -> bool:
    """Whether `learned` is the default for questions: it is the best quick bot under these rules."""
    weights = store.find(snapshot).weights if store.is_automatic() else None
    return weights is not None and weights.record.is_best and store.has_rules_of(weights, snapshot)
