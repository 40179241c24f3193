"""The auto battler: its rules and open questions, with their bot and their looks."""

from workbench.games.auto_battler import heuristic, view
from workbench.games.auto_battler.bots import steady
from workbench.games.auto_battler.questions.phrases import Phrases


class AutoBattler(Phrases):
    """Two players buy minions from one shared deck, paying with cards, and watch them fight."""

    title = "Auto Battler"
    bots = (steady,)
    score = heuristic.score
    board = view.board
    prompt = view.prompt
    card_face = staticmethod(view.card_face)
