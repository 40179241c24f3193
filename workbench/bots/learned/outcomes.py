"""What a seat plays for, in training and in search. Both lanes run this code."""

from workbench.bots.learned.network import Network
from workbench.bots.scoring import has_score, win_or_loss
from workbench.engine import referee
from workbench.kit import Game, Player
from workbench.kit.game import team_count

_LARGEST_RETURN = 4.0


def final_return(game: Game, player: Player) -> float:
    """Its team's mean payoff, less that of its rivals. With no rivals, a victory adds 1."""
    if not game.over:
        return 0.0
    lead = _lead(game, player, referee.returns(game))
    return lead + max(win_or_loss(game, player), 0) if team_count(game) == 1 else lead


def scaled_return(game: Game, player: Player, network: Network) -> float:
    return max(-_LARGEST_RETURN, min(final_return(game, player) / network.return_scale, _LARGEST_RETURN))


def score_lead(game: Game, player: Player) -> float:
    """0 in a game with no `score`."""
    return _lead(game, player, [float(game.score(each)) for each in game.players]) if has_score(game) else 0.0


def value_prior(lead: float, network: Network) -> float:
    """The network learns a position's value as a correction to this. It never affects which move is picked."""
    return (
        2 * lead / (abs(lead) + 2.5 * network.score_scale)
        if network.score_scale and abs(lead) < 1e30
        else 0.0
    )


def _lead(game: Game, player: Player, figures: list[float]) -> float:
    own = [figures[other.seat] for other in game.players if game.team_of(other) == game.team_of(player)]
    rivals = len(figures) - len(own)
    return sum(own) / len(own) - ((sum(figures) - sum(own)) / rivals if rivals else 0.0)
