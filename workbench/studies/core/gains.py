"""A gain in payoff, in a designer's words."""

from workbench.designs.snapshot import DesignSnapshot
from workbench.kit import Game
from workbench.stats import Estimate

_POINTS_A_PAYOFF = 50
"""A win pays 2 more than a loss."""


class Unit:
    """Win-rate points, unless the rules have payoffs of their own."""

    def __init__(self, snapshot: DesignSnapshot) -> None:
        self.is_points = snapshot.rules.payoff is Game.payoff
        named = snapshot.rules.payoff_name
        self.heading = "win-rate points" if self.is_points else f"{named.lower()} a game"
        self.words = "a game" if named == Game.payoff_name and not self.is_points else self.heading

    def of(self, payoff: float) -> float:
        return payoff * _POINTS_A_PAYOFF if self.is_points else payoff

    def number(self, payoff: float) -> str:
        return f"{self.of(payoff):z.{1 if self.is_points else 3}f}"

    def text(self, gain: float | Estimate) -> str:
        if isinstance(gain, Estimate):
            return f"{self.text(gain.value)} ({self.number(gain.low)} to {self.number(gain.high)})"
        return f"{self.number(gain)} {self.words}"
