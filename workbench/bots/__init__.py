"""Who can take a seat: the bots that play any game, a game's own, and a designer's functions."""

from collections.abc import Sequence

from workbench.bots.greedy import greedy
from workbench.bots.ismcts import search
from workbench.bots.learned import agents, store
from workbench.bots.simple import random
from workbench.bots.solved import agents as solved_agents
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import PERSON, Agent, Needs
from workbench.kit.errors import InputError, pick
from workbench.kit.game import Bot

Player = str | Bot | Agent
Lineup = Player | Sequence[Player] | None
"""One bot for every seat, or one a seat or team: `"steady"`, `"steady,random"` or `["search:500", my_function]`."""

MOST_ITERATIONS = 1_000_000
_USUAL_ITERATIONS = (100, 1000, 10_000)
_GENERAL = (
    Agent("random", random, checked=False),
    Agent("greedy", rate=greedy, effort=1),
    Agent("search", rate=search, effort=1000, needs=Needs.RECENT_LINES),
)


def available_bots(snapshot: DesignSnapshot) -> tuple[Agent, ...]:
    """One of each kind of bot that can play a design. They are compiled together with its rules."""
    return (*map(_of_function, snapshot.rules.bots), *_GENERAL)


def bot_names(snapshot: DesignSnapshot) -> list[str]:
    """What a menu of bots offers, the default first. It has `learned` and `solved` once they are ready."""
    names = [bot.name for bot in available_bots(snapshot)[:-1]] + [
        f"search:{count}" for count in _USUAL_ITERATIONS
    ]
    names += agents.NAMES * (store.find(snapshot).weights is not None)
    names += [solved_agents.SOLVED] * (solved_agents.find(snapshot) is not None)
    return list(dict.fromkeys([snapshot.rules.default_bot or names[0], *names]))


def question_bots(snapshot: DesignSnapshot) -> list[str]:
    """The same for the questions and the live balance, where `learned` is the default once it is the best."""
    return list(dict.fromkeys([agents.ADAPTED] * agents.is_best(snapshot) + bot_names(snapshot)))


def default_bot(snapshot: DesignSnapshot) -> str:
    return snapshot.rules.default_bot or available_bots(snapshot)[0].name


def names_in(lineup: Lineup) -> list[str]:
    """Those of its bots that are given by name, in lower case and with no spaces."""
    given = (
        lineup.split(",")
        if isinstance(lineup, str)
        else lineup
        if isinstance(lineup, Sequence) and not isinstance(lineup, Agent)
        else ()
    )
    return ["".join(name.split()).casefold() for name in given if isinstance(name, str)]


def seat_players(
    snapshot: DesignSnapshot, lineup: Lineup, guests: Sequence[Agent | None] = ()
) -> tuple[Agent | None, ...]:
    """A bot for each seat, or None where the lineup says "human". `guests` may be named too."""
    return tuple(
        None
        if isinstance(player, str) and player.strip().casefold() == PERSON
        else _agent(snapshot, player, guests)
        for player in _one_a_seat(snapshot, lineup)
    )


def seat_bots(
    snapshot: DesignSnapshot, lineup: Lineup, guests: Sequence[Agent | None] = ()
) -> tuple[Agent, ...]:
    return tuple(_agent(snapshot, player, guests) for player in _one_a_seat(snapshot, lineup))


def _agent(snapshot: DesignSnapshot, player: Player, guests: Sequence[Agent | None]) -> Agent:
    known = available_bots(snapshot)
    if isinstance(player, Agent):
        return player
    if callable(player):
        return _of_function(player)._replace(compiled_with=known)
    if not isinstance(player, str):
        raise InputError(f"{player!r} is not a bot. Give a bot's name, or a function `bot(game, moves)`.")
    name, plus, guide = (part.strip() for part in player.partition("+"))
    kind, colon, iterations = (part.strip() for part in name.partition(":"))
    own = {bot.name: bot._replace(compiled_with=known) for bot in (*guests, *known[:-1]) if bot is not None}
    if player.strip() in own:
        return own[player.strip()]
    if kind.casefold() == agents.LEARNED and not plus:
        return agents.named(snapshot, iterations, known)
    if player.strip().casefold() == solved_agents.SOLVED:
        return solved_agents.named(snapshot, known)
    if kind.casefold() == "search":
        if colon and not (
            iterations.isdecimal() and len(iterations) < 10 and 1 <= int(iterations) <= MOST_ITERATIONS
        ):
            raise InputError(f"{player!r} needs from 1 to {MOST_ITERATIONS:,} iterations, as in search:1000.")
        effort = int(iterations) if colon else known[-1].effort
        if plus:
            pick("guide for a search", guide, [agents.LEARNED])
            return agents.searcher(snapshot, effort, known)
        return known[-1]._replace(name=f"search:{effort}", effort=effort, compiled_with=known)
    return own[pick("bot", player, [*own, agents.LEARNED, solved_agents.SOLVED, "search:N"])]


def _of_function(function: Bot) -> Agent:
    name = getattr(function, "__name__", type(function).__name__)
    return Agent("my bot" if name == "<lambda>" else name, function)


def _one_a_seat(snapshot: DesignSnapshot, lineup: Lineup) -> list[Player]:
    if lineup is None:
        lineup = default_bot(snapshot)
    players: list[Player]
    if isinstance(lineup, str):
        players = list(lineup.split(","))
    else:
        players = list(lineup) if isinstance(lineup, Sequence) and not isinstance(lineup, Agent) else [lineup]
    if len(players) not in (1, len(snapshot.rules.team_names) or 1, snapshot.seats):
        raise InputError(
            f"{snapshot.title} has {snapshot.seats} seats, but {len(players)} bots were given. "
            f"Name a single bot for all of them, or one for each{' seat or team' * bool(snapshot.rules.team_names)}."
        )
    return players * (snapshot.seats // len(players))
