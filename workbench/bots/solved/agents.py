"""The strategies that this process has solved, and the bot that plays them."""

import threading
from collections import OrderedDict

from workbench.bots.learned.store import design_hash
from workbench.bots.solved.strategy import Strategy, solved
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent, Needs
from workbench.kit.errors import InputError

SOLVED = "solved"
PLAYER = Agent(
    SOLVED, solved, checked=False, extra=(None,), needs=Needs.INFORMATION_STATES | Needs.RECENT_LINES
)
_MOST_SEQUENCES = 6_000_000
"""Over all that are remembered, apart from the latest. Each takes about 30 bytes."""
_MOST_STRATEGIES = 400

_strategies: OrderedDict[str, Strategy] = OrderedDict()
_lock = threading.Lock()


def remember(strategy: Strategy) -> None:
    with _lock:
        _strategies.pop(strategy.design, None)
        while (
            len(_strategies) >= _MOST_STRATEGIES
            or sum(len(each.actions) for each in _strategies.values()) > _MOST_SEQUENCES
        ):
            _strategies.popitem(last=False)
        _strategies[strategy.design] = strategy


def find(snapshot: DesignSnapshot) -> Strategy | None:
    return _strategies.get(design_hash(snapshot)) if _strategies else None


def agent_with(strategy: Strategy, others: tuple[Agent, ...]) -> Agent:
    """`others` are the design's bots, with which it is compiled."""
    return PLAYER._replace(extra=(strategy,), compiled_with=(*others, PLAYER))


def named(snapshot: DesignSnapshot, others: tuple[Agent, ...]) -> Agent:
    if (strategy := find(snapshot)) is None:
        raise InputError(
            "This design has not been solved yet. Ask the question Solve, or call design.solve(), or use another bot."
        )
    return agent_with(strategy, others)


def is_solved_named(snapshot: DesignSnapshot, names: list[str]) -> bool:
    """A game may have a bot of its own that is called solved."""
    return SOLVED in names and not any(getattr(bot, "__name__", "") == SOLVED for bot in snapshot.rules.bots)
