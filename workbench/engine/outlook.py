"""Who would win from here. Both lanes run this same code."""

from collections.abc import Sequence

from workbench.engine import referee
from workbench.engine.contestants import Picker
from workbench.engine.guess import forget
from workbench.engine.imagination import Outset, blindfolded
from workbench.engine.worlds import keep, release
from workbench.kit import Game

_MOST_MOVES = 3000


def wins_from(game: Game, seats: int, bots: Sequence[Picker], games: int, seed: int) -> list[int]:
    """Each seat's wins when `bots` play on, from what `seats` (as bits) know."""
    real = keep(game)
    world = blindfolded(real)
    doubts = forget(world, seats)
    outset = Outset(keep(world), doubts, len(world.players), seed)
    wins = [0] * outset.seats
    for number in range(games):
        world = outset.dream(number)
        for _ in range(_MOST_MOVES):
            if world.over:
                break
            referee.run(world, bots[world.player.seat].pick(world, referee.legal_moves(world)).make)
        won = referee.winning_seats(world)
        for seat in range(outset.seats):
            wins[seat] += won >> seat & 1
    release(real)
    return wins
