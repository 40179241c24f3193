"""Summon: its rules and phrases, with its bots and its looks."""

from workbench.games.summon import checks, heuristic, view
from workbench.games.summon.bots import captain
from workbench.games.summon.routes import Routes


class Summon(Routes):
    """Two summoners raise armies on a grid, and each tries to kill the other."""

    title = "Summon"
    problems = checks.problems
    triggers_for = staticmethod(checks.triggers_for)
    score = heuristic.score
    playout_move = captain
    board = view.board
    prompt = view.prompt
    card_face = staticmethod(view.card_face)
    bots = (captain,)

    def mid_action(self) -> bool:
        return self.choosing
