"""How a run stands, for `greedy` and `search`."""

from workbench.games.exilecon.pieces import Exile
from workbench.games.exilecon.rules import Rules


def score(game: Rules, player: Exile) -> float:
    """A win outweighs any wear, and a lost battle is worse than any step of getting ready."""
    preparing = game.phase == "Prepare"
    losses = game.round - preparing - player.slain
    gear = sum(sum(item.symbols) * (2 + game.durability(item)) for item in player.inventory)
    worth = 60 * player.slain - 30 * losses + gear / 8 + len(player.purse) / 4
    if preparing and game.foe is not None:
        missing = game.battle(player.equipped, game.foe.card).missing
        worth -= 8 * missing / (missing + 1) + (0 if game.foe.beatable else 16)
    return worth
