"""Scores a position for the `greedy` and `search` bots."""

from workbench.games.auto_battler.pieces import Side
from workbench.games.auto_battler.rules import Rules


def score(game: Rules, player: Side) -> float:
    lead = _strength(game, player) - max(_strength(game, side) for side in game.players if side is not player)
    bouts = player.bouts_won - max(side.bouts_won for side in game.players if side is not player)
    return lead + 3 * game.settings.starting_health * bouts


def _strength(game: Rules, side: Side) -> float:
    army = sum(game.attack_of(minion) + game.health_of(minion) - minion.damage for minion in game.army(side))
    hand = sum(minion.attack + minion.health for minion in side.hand)
    return side.health + army + 0.15 * hand + 0.5 * side.tokens
