"""Information-set Monte Carlo tree search.

Each iteration deals the unseen cards anew, and goes down one tree by the moves that are legal in that deal.
Every seat picks what is best for itself.
"""

import math

from workbench.bots.scoring import has_playout_move, has_score, win_or_loss
from workbench.bots.sequential_halving import rate_shortlist
from workbench.engine import referee
from workbench.engine.action_keys import action_key
from workbench.engine.agents import Rating
from workbench.engine.checkpoints import Scratch
from workbench.engine.lookahead import InformationSet, apply_option, rate_moves
from workbench.kit import Game, internals
from workbench.kit.dice import Dice, blend, stream

_EXPLORATION = 0.5
_ROUNDS_AHEAD = 2
_MOST_MOVES_SCORED = 60
_MOST_MOVES = 1000
_DEEPEST = 200


class Node(Scratch):
    """A move, after the moves that lead to it."""

    key: int
    seat: int
    visits: int
    offers: int
    """In how many iterations it could have been made."""
    last_offer: int
    mean: float
    uncertainty: float
    """One over the square root of its visits."""


class Tree(Scratch):
    nodes: list[Node]
    used: int
    roots: list[float]
    """Fourth roots stand in for the usual logarithm, whose last bit differs between machines."""
    table: list[Node | None]
    """A hash table of the nodes, by key."""
    path: list[Node | None]
    depth: int
    values: list[float]
    lowest: float = math.inf
    highest: float = -math.inf
    exploration: float
    scale: float
    """How far scores typically end up from where they start."""

    def slot_of(self, key: int) -> int:
        last = len(self.table) - 1
        slot = key >> 1 & last
        while (node := self.table[slot]) is not None and node.key != key:
            slot = slot + 1 & last
        return slot

    def add(self, key: int, seat: int) -> Node:
        node = self.table[self.slot_of(key)] = self.nodes[self.used]
        self.used += 1
        node.key, node.seat, node.offers = key, seat, 1
        return node

    def upper_bound(self, node: Node) -> float:
        return node.mean + self.exploration * self.roots[node.offers] * node.uncertainty

    def enter(self, node: Node) -> None:
        self.path[self.depth] = node
        self.depth += 1


def search(game: Game, iterations: int) -> list[Rating]:
    """A move's rating is its share of the iterations, then its mean result."""
    if has_playout_move(game):
        return rate_moves(game, rate_shortlist, iterations, weighs=True)
    return rate_moves(game, _rate, iterations, weighs=True)


def _rate(infoset: InformationSet, options: list[int], iterations: int) -> list[Rating]:
    size = 4
    while size < 3 * (iterations + len(options)):
        size *= 2
    tree = Tree(table=[None] * size, path=[None] * _DEEPEST, values=[0.0] * infoset.seats)
    tree.nodes = [Node() for _ in range(iterations + len(options))]
    tree.roots = [math.sqrt(math.sqrt(count)) for count in range(iterations + 1)]
    starts = [0.0] * infoset.seats
    first = [tree.add(blend(0, option), infoset.hidden.seat) for option in options]
    dice = Dice(stream(infoset.seed, -1))
    order = list(range(len(options)))
    dice.shuffle(order)  # too few iterations for all the moves must not favour the first
    for iteration in range(iterations):
        world = infoset.sample(iteration)
        began = world.round
        if has_score(world):
            for player in world.players:
                starts[player.seat] = world.score(player)
        chosen = order[iteration] if iteration < len(options) else _select(tree, first, iteration)
        tree.depth = 0
        tree.enter(first[chosen])
        apply_option(world, options[chosen])
        node = first[chosen]
        while node.visits and not world.over and tree.depth < _DEEPEST:
            node = _descend(tree, node, world, iteration, dice)
        _play_out(world, began, dice)
        _back_up(tree, world, starts, iteration)
    return [(node.visits / iterations, node.mean) for node in first]


def _select(tree: Tree, nodes: list[Node], iteration: int) -> int:
    best, best_bound = 0, -math.inf
    for at, node in enumerate(nodes):
        node.offers = iteration
        if (bound := tree.upper_bound(node)) > best_bound:
            best, best_bound = at, bound
    return best


def _descend(tree: Tree, parent: Node, world: Game, iteration: int, dice: Dice) -> Node:
    """Make a move that is new to the tree if there is one, or else the most promising."""
    moves, seat = referee.legal_moves(world), world.player.seat
    # A seat that plans in secret has not seen the plans before its own, so its moves have a tree of their own.
    blind = internals.planners_of(world) != 0 and parent.seat != seat
    past = blend(world.round, internals.planners_of(world)) if blind else parent.key
    chosen, chosen_key, best_bound, untried = 0, 0, -math.inf, 0
    for at, move in enumerate(moves):
        key = blend(past + seat, action_key(world, move))
        node = tree.table[tree.slot_of(key)]
        if node is None:
            untried += 1
            if dice.below(untried) == 0:
                chosen, chosen_key = at, key
        elif node.last_offer != iteration:
            node.last_offer = iteration
            node.offers += 1
            if not untried and (bound := tree.upper_bound(node)) > best_bound:
                chosen, chosen_key, best_bound = at, key, bound
    child = tree.table[tree.slot_of(chosen_key)] or tree.add(chosen_key, seat)
    tree.enter(child)
    referee.apply_unrecorded(world, moves[chosen])
    return child


def _play_out(world: Game, began: int, dice: Dice) -> None:
    """Move at random to the end, or for as long as the score needs to mean something."""
    for _ in range(_MOST_MOVES_SCORED if has_score(world) else _MOST_MOVES):
        if world.over or (has_score(world) and world.round >= began + _ROUNDS_AHEAD):
            return
        moves = referee.legal_moves(world)
        referee.apply_unrecorded(world, moves[dice.below(len(moves))])


def _back_up(tree: Tree, world: Game, starts: list[float], iteration: int) -> None:
    for player in world.players:
        if has_score(world):
            gain = world.score(player) - starts[player.seat]
            tree.scale += (abs(gain) - tree.scale) / (iteration * len(starts) + player.seat + 1)
            value = gain / (abs(gain) + 2 * tree.scale + 1e-9) + win_or_loss(world, player)
        else:
            value = referee.payoff(world, player) if world.over else 0.0
        tree.values[player.seat] = value
        tree.lowest = min(tree.lowest, value)
        tree.highest = max(tree.highest, value)
    tree.exploration = _EXPLORATION * (tree.highest - tree.lowest + 1e-9)
    for at in range(tree.depth):
        node = tree.path[at]
        assert node is not None
        node.visits += 1
        node.uncertainty = 1 / math.sqrt(node.visits)
        node.mean += (tree.values[node.seat] - node.mean) / node.visits
