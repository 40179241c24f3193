"""ExileCon: its rules, with their bot, their checks, their looks and the designer's panel."""

from workbench.games.exilecon import checks
from workbench.games.exilecon.bots import thrifty
from workbench.games.exilecon.rules import RATES, Rules


class ExileCon(Rules):
    """Alone, with six plain items: beat monsters for better gear, and wear it out doing so."""

    title = "ExileCon"
    seat_names = ("The exile",)
    payoff_name = "Monsters slain"
    bots = (thrifty,)
    rates = RATES
    problems = checks.problems
