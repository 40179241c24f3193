"""ExileCon: its rules, with their bot, their checks, their looks and the designer's panel."""

from workbench.games.exilecon import checks, faces, heuristic, view
from workbench.games.exilecon.armoury import armoury
from workbench.games.exilecon.bots import thrifty
from workbench.games.exilecon.events import RATES
from workbench.games.exilecon.rules import Rules


class ExileCon(Rules):
    """Alone, with six plain items: beat monsters for better gear, and wear it out doing so."""

    title = "ExileCon"
    seat_names = ("The exile",)
    payoff_name = "Monsters slain"
    bots = (thrifty,)
    rates = RATES
    tools = (armoury,)
    problems = checks.problems
    score = heuristic.score
    board = view.board
    prompt = view.prompt
    card_face = staticmethod(faces.card_face)

    def mid_action(self) -> bool:
        return False  # every step towards a battle shows in the score at once
