"""What a position is worth to a player."""

from workbench.engine import referee
from workbench.kit import Game, Player
from workbench.kit.game import team_count

_DECISIVE = 1_000_000.0


def has_score(world: Game) -> bool:
    return type(world).score is not Game.score


def has_playout_move(world: Game) -> bool:
    return has_score(world) and type(world).playout_move is not Game.playout_move


def win_or_loss(world: Game, player: Player) -> int:
    """1 for a win, -1 for a loss, and 0 for a draw or a game that is not decided."""
    if not world.over or world.unfinished or (world.winner is None and team_count(world) > 1):
        return 0
    return 1 if referee.outcome(world) == world.team_of(player) else -1


def payoffs_or_score(world: Game, player: Player) -> float:
    """A win outweighs any score."""
    if has_score(world):
        return world.score(player) + _DECISIVE * win_or_loss(world, player)
    return referee.payoff(world, player) if world.over else 0.0
