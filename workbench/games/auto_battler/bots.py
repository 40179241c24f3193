"""The auto battler's reference bot. Size is attack + health; ties go to the name first in the sheet."""

from workbench.games.auto_battler.questions.spells import Spells
from workbench.games.auto_battler.rules import End, Minion
from workbench.kit import Move


def size(minion: Minion) -> int:
    return (minion.card.attack + minion.card.health) * minion.multiplier


def largest(minions: list[Minion]) -> Minion:
    return max(minions, key=lambda minion: (size(minion), -minion.card.index))


def smallest(minions: list[Minion]) -> Minion:
    return min(minions, key=lambda minion: (size(minion), minion.card.index))


def steady(game: Spells, moves: list[Move]) -> Move:
    """Upgrades if it can, else plays its largest minion and pays with its smallest, else passes."""
    if game.choosing:
        return max(moves, key=lambda move: size(move.args[0]) if isinstance(move.args[0], Minion) else 0)
    if game.owed:
        return Move(game.pay, smallest(game.player.hand))
    if game.parts:
        return moves[0]  # they are listed board first, from the left

    upgradable = [move.args[0] for move in moves if move.action == game.upgrade]
    if upgradable:
        return Move(game.upgrade, largest(upgradable))

    affordable = game.affordable()
    if not affordable:
        return Move(game.pass_turn)
    for card in affordable if game.any_abilities else []:
        if game.is_spell(card) and game.army(game.player):
            return Move(game.cast, card)
    best = largest(affordable)
    if game.is_spell(best):
        return Move(game.cast, best)
    for column in game.unopposed():
        return Move(game.play_opposite, best, column)
    for column in game.sheltered():
        return Move(game.play_behind, best, column)
    return Move(game.play_at_end, best, End.RIGHT)
