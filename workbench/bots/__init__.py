"""Who can take a seat: the bots that play any game, and a game's own."""

from collections.abc import Sequence

from workbench.bots.simple import random
from workbench.designs.blueprint import Blueprint
from workbench.engine.batch import Contestant
from workbench.engine.recording import PERSON
from workbench.kit.errors import InputError, pick
from workbench.kit.game import Bot

Lineup = str | Sequence[str] | None
"""One bot for every seat, or one a seat: `"steady"`, `"steady,random"` or `["steady", "random"]`."""


def bots_of(blueprint: Blueprint) -> dict[str, Bot]:
    """The bots that can play a design, its default first."""
    return {bot.__name__: bot for bot in (*blueprint.rules.bots, random)}


def seat_players(blueprint: Blueprint, lineup: Lineup) -> tuple[Contestant | None, ...]:
    """A bot for each seat, or None where the lineup says "human"."""
    bots = bots_of(blueprint)
    names = [pick("bot", name, [*bots, PERSON]) for name in _one_a_seat(blueprint, lineup)]
    return tuple(None if name == PERSON else Contestant(name, bots[name]) for name in names)


def seat_bots(blueprint: Blueprint, lineup: Lineup) -> tuple[Contestant, ...]:
    bots = bots_of(blueprint)
    names = [pick("bot", name, bots) for name in _one_a_seat(blueprint, lineup)]
    return tuple(Contestant(name, bots[name]) for name in names)


def _one_a_seat(blueprint: Blueprint, lineup: Lineup) -> list[str]:
    if lineup is None:
        lineup = next(iter(bots_of(blueprint)))
    names = lineup.split(",") if isinstance(lineup, str) else list(lineup)
    if len(names) not in (1, blueprint.seats):
        raise InputError(
            f"{blueprint.title} has {blueprint.seats} seats, but {len(names)} bots were given. "
            "Name one for every seat, or one a seat."
        )
    return names * (blueprint.seats // len(names))
