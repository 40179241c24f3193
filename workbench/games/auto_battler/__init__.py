"""The auto battler: its rules, joined to its ability phrases, its bot and its view."""

from workbench.games.auto_battler import heuristic, view
from workbench.games.auto_battler.bots import steady
from workbench.games.auto_battler.phrases import Phrases
from workbench.games.auto_battler.rules import Rules


class AutoBattler(Rules, Phrases):
    """Two players buy minions from one shared deck, paying with cards, and watch them fight."""

    title = "Auto Battler"
    bots = (steady,)
    score = heuristic.score
    board = view.board
    prompt = view.prompt
    card_face = staticmethod(view.card_face)
