"""Battle Kittens: its rules, with their bot and their looks."""

from workbench.games.battle_kittens import view
from workbench.games.battle_kittens.bots import highest
from workbench.games.battle_kittens.rules import Rules, Side


class BattleKittens(Rules):
    """Two players turn up a kitten each. One picks a stat, and the higher value takes both."""

    title = "Battle Kittens"
    bots = (highest,)
    board = view.board
    prompt = view.prompt
    card_face = staticmethod(view.card_face)

    def score(self, player: Side) -> float:
        return player.owned - self.after(player).owned
