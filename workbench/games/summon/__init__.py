"""Summon: its rules and phrases, with its bots and its looks."""

from workbench.games.summon import checks, judgement, looks
from workbench.games.summon.bots import captain
from workbench.games.summon.phrases import Phrases
from workbench.games.summon.pieces import Side


class Summon(Phrases):
    """Two summoners raise armies on a grid, and each tries to kill the other."""

    title = "Summon"
    problems = checks.problems
    playout_move = captain
    board = looks.board
    prompt = looks.prompt
    card_face = staticmethod(looks.card_face)
    bots = (captain,)

    def score(self, player: Side) -> float:
        return judgement.score(self, player)
