"""The objects that users hold. They tie the layers together, and import the heavy ones only when used."""

from workbench.api.answers import Answer
from workbench.api.design import Design
from workbench.api.loading import load, new, new_game
from workbench.api.match import Match, load_replay
from workbench.api.questions import compare, diagnose
from workbench.api.sheets import CardSheet, read_sheet
from workbench.api.training import TrainingResult
from workbench.designs.errors import RuleError
from workbench.designs.rules import bundled_games
from workbench.designs.templates import templates
from workbench.kit.errors import InputError, WorkbenchError
from workbench.simulation.results import Results

__all__ = [
    "Answer",
    "CardSheet",
    "Design",
    "InputError",
    "Match",
    "Results",
    "RuleError",
    "TrainingResult",
    "WorkbenchError",
    "bundled_games",
    "compare",
    "diagnose",
    "load",
    "load_replay",
    "new",
    "new_game",
    "read_sheet",
    "templates",
]
