"""The auto battler: its rules and open questions, with their bot and their looks."""

from workbench.games.auto_battler import judgement, looks
from workbench.games.auto_battler.bots import steady
from workbench.games.auto_battler.questions.phrases import Phrases


class AutoBattler(Phrases):
    """Two players buy minions from one shared deck, paying with cards, and watch them fight."""

    title = "Auto Battler"
    bots = (steady,)
    score = judgement.score
    board = looks.board
    prompt = looks.prompt
    card_face = staticmethod(looks.card_face)
