"""The auto battler: its rules, with their bot and their looks."""

from workbench.games.auto_battler import looks
from workbench.games.auto_battler.bots import steady
from workbench.games.auto_battler.rules import Rules


class AutoBattler(Rules):
    """Two players buy minions from one shared deck, paying with cards, and watch them fight."""

    title = "Auto Battler"
    bots = (steady,)
    board = looks.board
    prompt = looks.prompt
    card_face = staticmethod(looks.card_face)
