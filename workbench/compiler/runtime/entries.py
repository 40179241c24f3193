"""What Python can ask of a machine. Each entry takes the game and a request, and fills in the request's lists."""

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
    """An agent, by the number of its bot among those that are compiled in."""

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
    """As bits, those whose knowledge the rollouts start from."""
    done: int
    numbers: list[int]
    fractions: list[float]
    probe: Probe | None


@shared()
def play(game: Any, request: Request) -> None:
    """Gives each game's winner, rounds, moves and trace hash as numbers, and its payoffs as fractions."""
    fresh, seats = memory.keep(game), len(game.players)
    while request.done < request.games:
        at = request.done
        memory.start_over(fresh)
        shift = (request.first + at) % seats if request.rotate else 0
        for seat in range(seats):
            request.seated[seat] = request.agents[seats + seat - shift]
        seed = seed_after(request.seed, at)
        referee.seed_dice(
            game, seed if request.probe is None else request.probe.begin_game(request.first + at, at, seed)
        )
        trace_hash = referee.play_out(game, request.seated, request.trace, request.probe)
        made = internals.moves_made(game)
        request.numbers[2 * request.games + at], request.numbers[3 * request.games + at] = made, trace_hash
        request.numbers[request.games + at] = game.round
        request.numbers[at] = referee.outcome(game)
        for player in game.players:
            request.fractions[player.seat * request.games + at] = referee.payoff(game, player)
        if internals.listener_of(game) is not None:
            internals.listener_of(game).end_game(referee.winning_seats(game))
        request.done += 1


@shared()
def rate(game: Any, request: Request) -> None:
    """Gives the two figures of each move's rating as fractions."""
    for number, _, rate_moves, _ in bots():
        if rate_moves is not None and number == request.agents[0].number:
            for at, (preference, value) in enumerate(rate_moves(game, request.agents[0].effort)):
                request.fractions[2 * at], request.fractions[2 * at + 1] = preference, value


@shared()
def roll_out(game: Any, request: Request) -> None:
    """Gives each seat's wins as numbers."""
    for seat, wins in enumerate(
        rollouts.wins_from(game, request.seats, request.seated, request.games, request.seed)
    ):
        request.numbers[seat] = wins


ENTRIES: tuple[Any, ...] = (play, rate, roll_out)
