"""Which triggers can happen to a card: as its rules say, or else as a few random games show."""

import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from typing import Any

from workbench.designs.errors import Stuck
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import referee
from workbench.engine.watchdog import watching_python
from workbench.kit import AbilityGame, Card, Trigger
from workbench.kit.declarations import specs_of
from workbench.kit.dice import Dice

_GAMES = 30
_MOVES = 1000
_SECONDS = 1.0
_MOST_MEMBERS = 5
"""An enum with more members is assumed to be a picture or a faction, not a kind of card."""


def declared_for(snapshot: DesignSnapshot, card: Card) -> set[str] | None:
    """The wordings from the game's `triggers_for`, with "" for lasting clauses. None if it does not say."""
    rules = snapshot.rules
    with suppress(Exception):  # if `triggers_for` fails, treat it as undeclared
        if issubclass(rules, AbilityGame) and (triggers := rules.triggers_for(card)) is not None:
            return {trigger.wording if trigger else "" for trigger in triggers}
    return None


def kind_of(card: Card) -> tuple[object, ...]:
    values = (getattr(card, name) for name in specs_of(type(card)))
    return type(card), *(
        each for each in values if isinstance(each, Enum) and len(type(each)) <= _MOST_MEMBERS
    )


def observed(snapshot: DesignSnapshot, seconds: float = _SECONDS) -> dict[tuple[object, ...], set[str]]:
    """The wordings of the triggers that came up for each kind of card."""
    seen: dict[tuple[object, ...], set[str]] = defaultdict(set)

    def noting(method: Callable[..., Any]) -> Callable[..., Any]:
        def noted(trigger: Trigger, source: Any, *more: Any, **named: Any) -> Any:
            if isinstance(card := getattr(source, "card", None), Card):
                seen[kind_of(card)].add(trigger.wording)
            return method(trigger, source, *more, **named)

        return noted

    deadline = time.monotonic() + seconds
    with suppress(Exception, Stuck), watching_python():  # Play and Balance report rules that fail
        for seed in range(_GAMES):
            game, dice = referee.new_game(snapshot, seed), Dice(seed)
            vars(game).update({name: noting(getattr(game, name)) for name in ("trigger", "usable")})
            referee.start(game)
            for _ in range(_MOVES):
                if game.over or time.monotonic() > deadline:
                    break
                moves = referee.legal_moves(game)
                referee.apply(game, moves[dice.below(len(moves))])
    return dict(seen)
