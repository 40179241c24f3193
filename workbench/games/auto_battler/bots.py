"""The auto battler's reference bot. Size is attack + health; ties go to the name first in the sheet."""

from workbench.games.auto_battler.rules import End, Minion, Rules
from workbench.kit import Move


def size(minion: Minion) -> int:
    return minion.attack + minion.health


def largest(minions: list[Minion]) -> Minion:
    return max(minions, key=lambda minion: (size(minion), -minion.card.index))


def smallest(minions: list[Minion]) -> Minion:
    return min(minions, key=lambda minion: (size(minion), minion.card.index))


def steady(game: Rules, moves: list[Move]) -> Move:
    """Upgrades if it can, else plays its largest minion and pays with its smallest, else passes."""
    hand = game.player.hand
    if game.owed:
        return Move(game.pay, smallest(hand))
    if game.parts:
        return moves[0]  # they are listed board first, from the left

    upgradable = [move.args[0] for move in moves if move.action == game.upgrade]
    if upgradable:
        return Move(game.upgrade, largest(upgradable))

    affordable = [minion for minion in hand if minion.card.cost < len(hand)]
    if not affordable:
        return Move(game.pass_turn)
    for column in game.columns:
        if column.places[game.player.seat] is None:
            return Move(game.play_opposite, largest(affordable), column)
    return Move(game.play_at_end, largest(affordable), End.RIGHT)
