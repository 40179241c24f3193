"""How `search` plays a game whose turns have too many moves for a tree.

It shortlists the moves that score best at once, and plays on from each with the game's `playout_move`.
The worse half drops out, until one is left. Every move that it tries counts as an iteration.
"""

from workbench.bots.scoring import payoffs_or_score, win_or_loss
from workbench.engine import referee
from workbench.engine.action_keys import action_key
from workbench.engine.agents import Rating
from workbench.engine.lookahead import InformationSet, apply_option
from workbench.kit import Game
from workbench.kit.dice import Dice, stream

_ITERATIONS_A_CANDIDATE = 80
_MOST_MOVES = 80
_TURNS_AHEAD = 2
"""The rest of this turn, and the next seat's."""
_WIN = 8
"""What a win in a playout is worth, as a multiple of the spread of the scores after one move."""


def rate_shortlist(infoset: InformationSet, options: list[int], iterations: int) -> list[Rating]:
    """A move's rating is its share of the playouts, then its mean score after them."""
    count = len(options)
    first_scores, totals, playouts = [0.0] * count, [0.0] * count, [0] * count
    order = list(range(count))
    Dice(stream(infoset.seed, -1)).shuffle(order)  # too few iterations for all must not favour the first
    order = order[: max(iterations // 2, 1)]
    # Compiled, each sample frees what was made after the first, so the lists are made here and changed in place.
    left = list(order)
    lowest, highest = 0.0, 0.0
    for at in order:
        world = infoset.sample(0)
        seat = world.player.seat
        before = world.score(world.players[seat])
        apply_option(world, options[at])
        first_scores[at] = payoffs_or_score(world, world.players[seat])
        if not world.over:
            gain = first_scores[at] - before
            lowest, highest = min(lowest, gain), max(highest, gain)
    left.sort(key=lambda at: -first_scores[at])
    _keep(left, 1 + iterations // _ITERATIONS_A_CANDIDATE)
    usual = _usual_choice(infoset, options)
    if usual >= 0 and usual not in left:
        left[-1 if len(left) > 1 else 0] = usual

    budget, deal = iterations - len(order), 0
    while len(left) > 1:
        allowance = budget // _halvings(len(left))
        while True:
            for at in left:  # each meets the same cards, so that luck cancels out between them
                world = infoset.sample(deal)
                player = world.player
                apply_option(world, options[at])
                made = 1 + _play_on(world, player.seat)
                totals[at] += world.score(player) + _WIN * (highest - lowest + 1) * win_or_loss(world, player)
                playouts[at] += 1
                allowance, budget = allowance - made, budget - made
            deal += 1
            if allowance <= 0:
                break
        left.sort(key=lambda at: -totals[at])
        _keep(left, (len(left) + 1) // 2)
    if not playouts[left[0]]:
        totals[left[0]], playouts[left[0]] = first_scores[left[0]], 1
    total = sum(playouts)
    return [
        (playouts[at] / total, totals[at] / playouts[at] if playouts[at] else first_scores[at])
        for at in range(count)
    ]


def _keep(items: list[int], count: int) -> None:
    while len(items) > count:
        items.pop()


def _halvings(count: int) -> int:
    times = 0
    while count > 1:
        count, times = (count + 1) // 2, times + 1
    return times


def _usual_choice(infoset: InformationSet, options: list[int]) -> int:
    """Which option `playout_move` would take, or -1."""
    world = infoset.sample(0)
    moves = referee.legal_moves(world)
    key = action_key(world, world.playout_move(moves))
    for at, option in enumerate(options):
        if action_key(world, moves[option % len(moves)]) == key:
            return at
    return -1


def _play_on(world: Game, seat: int) -> int:
    """Returns the number of moves made."""
    turns = 0
    for made in range(_MOST_MOVES):
        if world.player.seat != seat and not world.choosing:
            seat, turns = world.player.seat, turns + 1
        if world.over or turns >= _TURNS_AHEAD:
            return made
        referee.apply_unrecorded(world, world.playout_move(referee.legal_moves(world)))
    return _MOST_MOVES
