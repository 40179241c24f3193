"""A quick bot with the habits of a careful beginner."""

from typing import TYPE_CHECKING

from workbench.kit import Move

if TYPE_CHECKING:
    from rules import Copy, Crosswinds, Suit


def deckhand(game: "Crosswinds", moves: list[Move]) -> Move:
    if game.leader is None:
        return bid(game, moves)
    if game.trumps is None:
        return max(moves, key=lambda move: likely_tricks(game.player.hand, move.args[0]))
    return max(moves, key=lambda move: appeal(game, move.args[0]))


def likely_tricks(hand: list["Copy"], trumps: "Suit") -> float:
    tricks = 0.0
    for copy in hand:
        card = copy.card
        if card.power.name == "KRAKEN":
            tricks += 1
        elif card.suit == trumps:
            tricks += 0.4 + card.rank / 12
        elif card.rank > 5:
            tricks += (card.rank - 5) * 0.3
    return tricks


def bid(game: "Crosswinds", moves: list[Move]) -> Move:
    """As little as it may, if its hand and an average partner's should manage that. It never outbids its partner."""
    hand = game.player.hand
    hope = max(likely_tricks(hand, copy.card.suit) for copy in hand) + len(hand) / 6
    is_worth_it = game.least_bid() <= hope and game.captain is not game.partner(game.player)
    raised = Move(game.make_bid, game.least_bid())
    return raised if is_worth_it and raised in moves else moves[0]


def appeal(game: "Crosswinds", copy: "Copy") -> float:
    """Lead high, win cheaply, and give gold only to its own crew."""
    card = copy.card
    strength = card.rank + 8 * (card.suit == game.trumps) + 20 * (card.power.name == "KRAKEN")
    if not game.trick:
        return card.rank
    is_ours = (len(game.trick) - game.best_of([*game.trick, copy])) % 2 == 0
    return 30 * is_ours + 4 * card.gold * (1 if is_ours else -1) - strength
