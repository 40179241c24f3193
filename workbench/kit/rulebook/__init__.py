"""The one game class that plays every rulebook. A rulebook reaches it as data, so an edit never recompiles."""

from workbench.kit.rulebook.game import RulebookGame
from workbench.kit.rulebook.table import Copy, Seat

__all__ = ["Copy", "RulebookGame", "Seat"]
