"""Who would win from here. Both lanes run this same code."""

from collections.abc import Sequence

from workbench.engine import referee
from workbench.engine.agents import Policy
from workbench.engine.checkpoints import keep, release
from workbench.engine.determinization import mask_hidden
from workbench.engine.lookahead import InformationSet, without_listener
from workbench.kit import Game

_MOST_MOVES = 3000


def wins_from(game: Game, seats: int, bots: Sequence[Policy], games: int, seed: int) -> list[int]:
    """Each seat's wins when `bots` play on, from what `seats` (as bits) know."""
    real = keep(game)
    world = without_listener(real)
    hidden = mask_hidden(world, seats)
    infoset = InformationSet(keep(world), hidden, len(world.players), seed)
    wins = [0] * infoset.seats
    for number in range(games):
        world = infoset.sample(number)
        for _ in range(_MOST_MOVES):
            if world.over:
                break
            referee.apply(world, bots[world.player.seat].pick(world, referee.legal_moves(world)))
        won = referee.winning_seats(world)
        for seat in range(infoset.seats):
            wins[seat] += won >> seat & 1
    release(real)
    return wins
