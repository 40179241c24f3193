"""What Python can ask of a machine. Each entry takes the game and an order, and fills in the order's lists."""

from typing import Any

from workbench.compiler.runtime import memory
from workbench.compiler.runtime.primitives import bots, shared
from workbench.engine import referee, rollouts
from workbench.engine.agents import Agent
from workbench.engine.checkpoints import Scratch
from workbench.engine.probes import Probe
from workbench.kit import Game, Move, internals
from workbench.kit.dice import seed_after


class CompiledAgent(Scratch):
    """A agent, by the number of its bot among those that are compiled in."""

    number: int
    effort: int

    @shared("alwaysinline")
    def pick(self, game: Game, moves: Any) -> Move:
        for number, choose, rate, checked in bots():
            if number == self.number:
                return Agent("", choose, rate, self.effort, checked).pick(game, moves)
        raise LookupError("the bot is not compiled in")


class Request(Scratch):
    agents: list[CompiledAgent]
    """By seat, twice over, so that rotating them needs no copy."""
    seated: list[CompiledAgent]
    rotate: bool
    trace: bool
    first: int
    seed: int
    games: int
    seats: int
    """As bits, those whose knowledge an outlook uses."""
    done: int
    numbers: list[int]
    fractions: list[float]
    probe: Probe | None


@shared()
def play(game: Any, order: Request) -> None:
    """Gives each game's winner, rounds, moves and trail as numbers, and its payoffs as fractions."""
    fresh, seats = memory.keep(game), len(game.players)
    while order.done < order.games:
        at = order.done
        memory.start_over(fresh)
        shift = (order.first + at) % seats if order.rotate else 0
        for seat in range(seats):
            order.seated[seat] = order.agents[seats + seat - shift]
        seed = seed_after(order.seed, at)
        referee.seed_dice(
            game, seed if order.probe is None else order.probe.begin_game(order.first + at, at, seed)
        )
        trace_hash = referee.play_out(game, order.seated, order.trace, order.probe)
        made = internals.moves_made(game)
        order.numbers[2 * order.games + at], order.numbers[3 * order.games + at] = made, trace_hash
        order.numbers[order.games + at] = game.round
        order.numbers[at] = referee.outcome(game)
        for player in game.players:
            order.fractions[player.seat * order.games + at] = referee.payoff(game, player)
        if internals.listener_of(game) is not None:
            internals.listener_of(game).end_game(referee.winning_seats(game))
        order.done += 1


@shared()
def rate(game: Any, order: Request) -> None:
    """Gives the two figures of each move's rating as fractions."""
    for number, _, rate_moves, _ in bots():
        if rate_moves is not None and number == order.agents[0].number:
            for at, (preference, value) in enumerate(rate_moves(game, order.agents[0].effort)):
                order.fractions[2 * at], order.fractions[2 * at + 1] = preference, value


@shared()
def roll_out(game: Any, order: Request) -> None:
    """Gives each seat's wins as numbers."""
    for seat, wins in enumerate(rollouts.wins_from(game, order.seats, order.seated, order.games, order.seed)):
        order.numbers[seat] = wins


ENTRIES: tuple[Any, ...] = (play, rate, roll_out)
