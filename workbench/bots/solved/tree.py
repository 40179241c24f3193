"""Play every line of a game once, and list it in sequence form. Both lanes run this code.

A *sequence* is an action in one information state, and stands for all of that seat's actions up to it. The first
few are the seats' empty sequences. An *ending* is one finished game: each seat's last sequence, and the payoffs.
"""

from collections.abc import Sequence
from typing import Any

from workbench.bots.learned.policy import move_probabilities
from workbench.bots.solved.chance import Chance, dice_for
from workbench.engine import information_states, referee
from workbench.engine.action_keys import action_keys
from workbench.engine.agents import Needs, Policy
from workbench.engine.checkpoints import Position, Scratch, collect_garbage, keep, may_need, release, rewind
from workbench.engine.hashing import code_of
from workbench.kit import Card, Game, Move, internals
from workbench.kit.dice import blend, stream

DEEPEST = 150
"""The most moves in a game."""
STACK = 1 << 16
# The totals.
STATES, SEQUENCES, ENDINGS, CHECKSUM, PROBLEM, TOOK_SHORTCUTS, TOTALS = range(7)
# The problems.
FULL, TOO_DEEP, MOVES_DIFFER = 1, 2, 3


class Tree(Scratch):
    """In Python the lists are arrays."""

    chance: Chance
    totals: list[int]
    slots: list[int]
    """A hash table of the information states, each as its index + 1."""
    # For each information state with a choice:
    keys: list[int]
    seats: list[int]
    parents: list[int]
    """The sequence that leads to it."""
    firsts: list[int]
    """Its first sequence. The next state's ends it."""
    # For each sequence:
    actions: list[int]
    labels: list[int]
    """A hash of its label, as the mover reads it."""
    cards: list[int]
    """The index of the first card that it names and that the mover sees, or -1."""
    policy: list[float]
    """How likely the seat's bot is to take it."""
    # For each ending:
    chances: list[float]
    ends: list[int]
    payoffs: list[float]
    """Both have an item for each seat."""
    results: list[int]
    """As `referee.outcome` gives it."""

    current: list[int]
    """Each seat's sequence, in the game that is being played."""
    stack: list[int]
    """For each decision so far in that game, the sequence of each legal move."""
    samples: int
    """How often a bot is asked in each information state. A network needs only 1, and with 0 none is asked."""
    effort: int = 1  # so that garbage is always collected

    def find(self, key: int) -> int:
        """The slot that has the key, or is free for it."""
        last = len(self.slots) - 1
        slot = key >> 1 & last
        while self.slots[slot] and self.keys[self.slots[slot] - 1] != key:
            slot = slot + 1 & last
        return slot

    def sequence_of(self, state: int, action: int) -> int:
        for sequence in range(self.firsts[state], self.firsts[state + 1]):
            if self.actions[sequence] == action:
                return sequence
        return -1


def build_tree(game: Game, tree: Tree, bots: Sequence[Policy], network: Any) -> None:
    """`game` is new, and keeps information states. `network` is that of `bots`, if they are `learned`."""
    internals.set_dice(game, dice_for(tree.chance))
    collect_garbage(tree)
    position = keep(game)
    _each_outcome(position, tree, bots, network, -1, 1.0, 0, 0)
    rewind(position)
    release(position)
    tree.totals[TOOK_SHORTCUTS] = tree.chance.took_shortcuts


def _each_outcome(
    position: Position,
    tree: Tree,
    bots: Sequence[Policy],
    network: Any,
    option: int,
    reach: float,
    depth: int,
    top: int,
) -> None:
    """Make the move with the index `option`, or the set-up for -1. `top` is the first free place in the stack."""
    chance = tree.chance
    chance.decided = start = chance.used
    while not tree.totals[PROBLEM]:
        game = rewind(position)
        chance.used, chance.probability = start, reach
        if option < 0:
            referee.start(game)
        else:
            move, seat = referee.legal_moves(game)[option], game.player.seat
            sequence = tree.current[seat]
            is_new = sequence >= len(game.players) and not tree.labels[sequence]
            tree.cards[sequence] = _card_in(game, move) if is_new else tree.cards[sequence]
            referee.apply(game, move)
            if is_new:
                tree.labels[sequence] = information_states.label_code(game, seat)
        end = chance.used
        if chance.is_full or (depth == DEEPEST and not game.over):
            tree.totals[PROBLEM] = TOO_DEEP
        elif game.over:
            _add_ending(game, tree)
        else:
            _each_option(game, tree, bots, network, depth, top)
        if not chance.advance(start, end):
            break
    chance.used = start


def _each_option(game: Game, tree: Tree, bots: Sequence[Policy], network: Any, depth: int, top: int) -> None:
    seat, reach, states = game.player.seat, tree.chance.probability, tree.totals[STATES]
    before, end = tree.current[seat], top + _list_options(game, tree, top)
    collect_garbage(tree)
    position = keep(game)
    if tree.samples and tree.totals[STATES] > states:
        _note_policy(position, tree, bots[seat], network, top)
    for at in range(top, end):
        if not _is_repeated(tree.stack, top, at):
            tree.current[seat] = tree.stack[at]
            _each_outcome(position, tree, bots, network, at - top, reach, depth + 1, end)
    tree.current[seat] = before
    release(position)


def _is_repeated(stack: list[int], top: int, at: int) -> bool:
    return any(stack[earlier] == stack[at] for earlier in range(top, at))


def _list_options(game: Game, tree: Tree, top: int) -> int:
    """Push each legal move's sequence. Returns how many. With no choice, a seat's sequence stays as it is."""
    moves, seat = referee.legal_moves(game), game.player.seat
    actions = action_keys(game, moves) if len(moves) > 1 else [0]
    distinct = [action for at, action in enumerate(actions) if actions.index(action) == at]
    if len(distinct) == 1:
        tree.stack[top] = tree.current[seat]
        return 1
    key, totals = information_states.key_of(game, seat), tree.totals
    slot = tree.find(key)
    has_room = totals[STATES] < len(tree.keys) and totals[SEQUENCES] + len(distinct) <= len(tree.actions)
    if top + len(moves) >= STACK or not (tree.slots[slot] or has_room):
        totals[PROBLEM] = FULL
        return 0
    if not tree.slots[slot]:
        state = totals[STATES]
        tree.slots[slot] = totals[STATES] = state + 1
        tree.keys[state], tree.seats[state], tree.parents[state] = key, seat, tree.current[seat]
        for action in distinct:
            tree.actions[totals[SEQUENCES]] = action
            totals[SEQUENCES] += 1
        tree.firsts[state + 1] = totals[SEQUENCES]
    state = tree.slots[slot] - 1
    for at, action in enumerate(actions):
        tree.stack[top + at] = tree.sequence_of(state, action)
        if tree.stack[top + at] < 0 or tree.firsts[state + 1] - tree.firsts[state] != len(distinct):
            totals[PROBLEM] = MOVES_DIFFER
            return 0
    return len(moves)


def _note_policy(position: Position, tree: Tree, bot: Policy, network: Any, top: int) -> None:
    if may_need(Needs.NETWORK) and network is not None:
        game = rewind(position)
        for at, probability in enumerate(move_probabilities(game, referee.legal_moves(game), network)):
            tree.policy[tree.stack[top + at]] += probability
        return
    tree.chance.is_on = False
    for sample in range(tree.samples):
        game = rewind(position)
        internals.dice_of(game).state = stream(tree.totals[STATES], sample)
        moves = referee.legal_moves(game)
        tree.policy[tree.stack[top + moves.index(bot.pick(game, moves))]] += 1 / tree.samples
    tree.chance.is_on = True


def _card_in(game: Game, move: Move) -> int:
    for value in move.args:
        card = getattr(value, "card", value)
        if isinstance(card, Card) and information_states.sees(game, game.player.seat, value):
            return card.index
    return -1


def _add_ending(game: Game, tree: Tree) -> None:
    totals, seats = tree.totals, len(game.players)
    ending = totals[ENDINGS]
    if ending == len(tree.chances):
        totals[PROBLEM] = FULL
        return
    totals[ENDINGS] += 1
    tree.chances[ending], tree.results[ending] = tree.chance.probability, referee.outcome(game)
    for player in game.players:
        at = ending * seats + player.seat
        tree.ends[at], tree.payoffs[at] = tree.current[player.seat], referee.payoff(game, player)
    totals[CHECKSUM] = totals[CHECKSUM] + (ending_code(game) >> 2) & (1 << 61) - 1


def ending_code(game: Game) -> int:
    """A hash of all that each seat went through in a finished game, and of what it got."""
    code = referee.outcome(game)
    for player in game.players:
        code = blend(code, information_states.key_of(game, player.seat))
        code = blend(code, code_of(referee.payoff(game, player)))
    return code
