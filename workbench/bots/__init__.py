"""Who can take a seat: the bots that play any game, a game's own, and a designer's functions."""

from collections.abc import Sequence

from workbench.bots.greedy import greedy
from workbench.bots.search import search
from workbench.bots.simple import random
from workbench.designs.blueprint import Blueprint
from workbench.engine.contestants import Contestant
from workbench.engine.recording import PERSON
from workbench.kit.errors import InputError, pick
from workbench.kit.game import Bot

Player = str | Bot | Contestant
Lineup = Player | Sequence[Player] | None
"""One bot for every seat, or one a seat or team: `"steady"`, `"steady,random"` or `["search:500", my_function]`."""

MOST_ITERATIONS = 1_000_000
_USUAL_ITERATIONS = (100, 1000, 10_000)
_GENERAL = (
    Contestant("random", random, checked=False),
    Contestant("greedy", rate=greedy, effort=1),
    Contestant("search", rate=search, effort=1000),
)


def repertoire(blueprint: Blueprint) -> tuple[Contestant, ...]:
    """One of each kind of bot that can play a design. They are compiled together with its rules."""
    return (*map(_of_function, blueprint.rules.bots), *_GENERAL)


def bot_names(blueprint: Blueprint) -> list[str]:
    """What a menu of bots offers, the default first."""
    names = [bot.name for bot in repertoire(blueprint)[:-1]] + [
        f"search:{count}" for count in _USUAL_ITERATIONS
    ]
    return list(dict.fromkeys([blueprint.rules.default_bot or names[0], *names]))


def seat_players(
    blueprint: Blueprint, lineup: Lineup, guests: Sequence[Contestant | None] = ()
) -> tuple[Contestant | None, ...]:
    """A bot for each seat, or None where the lineup says "human". `guests` may be named too."""
    return tuple(
        None
        if isinstance(player, str) and player.strip().casefold() == PERSON
        else _contestant(blueprint, player, guests)
        for player in _one_a_seat(blueprint, lineup)
    )


def seat_bots(
    blueprint: Blueprint, lineup: Lineup, guests: Sequence[Contestant | None] = ()
) -> tuple[Contestant, ...]:
    return tuple(_contestant(blueprint, player, guests) for player in _one_a_seat(blueprint, lineup))


def _contestant(blueprint: Blueprint, player: Player, guests: Sequence[Contestant | None]) -> Contestant:
    known = repertoire(blueprint)
    if isinstance(player, Contestant):
        return player
    if callable(player):
        return _of_function(player)._replace(company=known)
    if not isinstance(player, str):
        raise InputError(f"{player!r} is not a bot. Give a bot's name, or a function `bot(game, moves)`.")
    kind, colon, iterations = (part.strip() for part in player.partition(":"))
    if kind.casefold() == "search":
        if colon and not (
            iterations.isdecimal() and len(iterations) < 10 and 1 <= int(iterations) <= MOST_ITERATIONS
        ):
            raise InputError(f"{player!r} needs from 1 to {MOST_ITERATIONS:,} iterations, as in search:1000.")
        effort = int(iterations) if colon else known[-1].effort
        return known[-1]._replace(name=f"search:{effort}", effort=effort, company=known)
    named = {bot.name: bot._replace(company=known) for bot in (*guests, *known[:-1]) if bot is not None}
    return named[pick("bot", player, [*named, "search:N"])]


def _of_function(function: Bot) -> Contestant:
    name = getattr(function, "__name__", type(function).__name__)
    return Contestant("my bot" if name == "<lambda>" else name, function)


def _one_a_seat(blueprint: Blueprint, lineup: Lineup) -> list[Player]:
    if lineup is None:
        lineup = bot_names(blueprint)[0]
    players: list[Player]
    if isinstance(lineup, str):
        players = list(lineup.split(","))
    else:
        players = (
            list(lineup) if isinstance(lineup, Sequence) and not isinstance(lineup, Contestant) else [lineup]
        )
    if len(players) not in (1, len(blueprint.rules.team_names) or 1, blueprint.seats):
        raise InputError(
            f"{blueprint.title} has {blueprint.seats} seats, but {len(players)} bots were given. "
            f"Name a single bot for all of them, or one for each{' seat or team' * bool(blueprint.rules.team_names)}."
        )
    return players * (blueprint.seats // len(players))
