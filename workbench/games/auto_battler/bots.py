"""The auto battler's reference bot. Size is attack + health; ties go to the name first in the sheet."""

from workbench.games.auto_battler.pieces import End, Minion
from workbench.games.auto_battler.rules import Rules
from workbench.kit import Move

_LARGEST, _SMALLEST = 1, -1


def _size(minion: Minion) -> int:
    return (minion.card.attack + minion.card.health) * minion.multiplier


def _first_by_size(minions: list[Minion], way: int) -> Minion:
    first, most = minions[0], way * _size(minions[0])
    for minion in minions[1:]:
        size = way * _size(minion)
        if size > most or (size == most and minion.card.index < first.card.index):
            first, most = minion, size
    return first


def _size_of_target(move: Move) -> int:
    """Declining has no target, and is listed last, so a "you may" is always taken."""
    target = move.args[0] if move.args else None
    return _size(target) if isinstance(target, Minion) else 0


def steady(game: Rules, moves: list[Move]) -> Move:
    """Upgrades if it can, else plays its largest minion and pays with its smallest, else passes."""
    if len(moves) == 1 or game.parts:
        return moves[0]  # parts are listed board first, from the left
    if game.choosing:
        return max(moves, key=_size_of_target)
    if game.owed:
        return Move(game.pay, _first_by_size(game.player.hand, _SMALLEST))

    if upgradable := [move.args[0] for move in moves if move.action == game.upgrade]:
        return Move(game.upgrade, _first_by_size(upgradable, _LARGEST))

    affordable = game.affordable()
    if not affordable:
        return Move(game.pass_turn)
    for card in affordable if game.any_abilities else []:
        if game.is_spell(card) and game.army(game.player):
            return Move(game.cast, card)
    best = _first_by_size(affordable, _LARGEST)
    if game.any_abilities and game.is_spell(best):
        return Move(game.cast, best)
    for column in game.unopposed():
        return Move(game.play_opposite, best, column)
    for column in game.sheltered():
        return Move(game.play_behind, best, column)
    return Move(game.play_at_end, best, End.RIGHT)
