"""What Python can ask of a machine. Each entry takes the game and a request, and fills in the request's lists."""

from typing import Any

from workbench.bots.learned.network import Network
from workbench.bots.learned.self_play import Learner, PastSelf, play_and_learn
from workbench.bots.solved import cfr
from workbench.bots.solved.strategy import Strategy
from workbench.bots.solved.tree import Tree, build_tree
from workbench.compiler.runtime import memory
from workbench.compiler.runtime.primitives import bots, shared
from workbench.engine import peeks, referee, rollouts
from workbench.engine.agents import Agent
from workbench.engine.checkpoints import Scratch
from workbench.engine.probes import Probe
from workbench.kit import Game, Move, internals
from workbench.kit.dice import seed_after


class CompiledAgent(Scratch):
    """An agent, by the number of its bot among those that are compiled in."""

    number: int
    effort: int
    network: Network | None
    strategy: Strategy | None

    @shared("alwaysinline")
    def pick(self, game: Game, moves: Any) -> Move:
        for number, choose, rate, checked, has_network, has_strategy in bots():
            if number == self.number:
                extra = (self.network,) if has_network else (self.strategy,) if has_strategy else ()
                return Agent("", choose, rate, self.effort, checked, (), extra).pick(game, moves)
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
    learner: Learner | None
    past: PastSelf | None
    tree: Tree | None
    regrets: cfr.Regrets | None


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
    rater = request.agents[0]
    for number, _, rate_moves, _, has_network, _ in bots():
        if rate_moves is not None and number == rater.number:
            agent = Agent(
                "", None, rate_moves, rater.effort, False, (), (rater.network,) if has_network else ()
            )
            for at, (preference, value) in enumerate(agent.ratings(game)):
                request.fractions[2 * at], request.fractions[2 * at + 1] = preference, value


@shared()
def roll_out(game: Any, request: Request) -> None:
    """Gives each seat's wins as numbers."""
    for seat, wins in enumerate(
        rollouts.wins_from(game, request.seats, request.seated, request.games, request.seed)
    ):
        request.numbers[seat] = wins


@shared()
def train(game: Any, request: Request) -> None:
    """The numbers are the fields of each `TrainingGame`, up to a seed of -1."""
    fresh, at = memory.keep(game), 0
    while request.numbers[at] >= 0:
        assert request.learner is not None and request.past is not None
        memory.start_over(fresh)
        referee.seed_dice(game, request.numbers[at])
        team, rival = request.numbers[at + 1], request.numbers[at + 2]
        peeks.allow(game, request.numbers[at + 3], request.numbers[at + 4])
        teacher = request.agents[0] if request.agents else None
        request.learner.network.rival = rival + 1
        if rival < 0:
            play_and_learn(game, request.learner, request.past, team, teacher)
        else:
            play_and_learn(game, request.learner, request.agents[rival], team, teacher)
        at += 5
    memory.start_over(fresh)
    memory.release(fresh)


@shared()
def list_games(game: Any, request: Request) -> None:
    """Fills in the tree."""
    assert request.tree is not None
    build_tree(
        game, request.tree, request.seated, None if request.agents[0].effort else request.agents[0].network
    )


@shared()
def minimise_regret(game: Any, request: Request) -> None:
    """The numbers are the first iteration and how many to make."""
    assert request.regrets is not None
    cfr.iterate(request.regrets, request.numbers[0], request.numbers[1])
    cfr.evaluate(request.regrets, request.regrets.average)


ENTRIES: tuple[Any, ...] = (play, rate, roll_out)
