"""Playtest Workbench: edit, step through, simulate and share card and tactics games."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from workbench.api import (
        Answer,
        CardSheet,
        Design,
        InputError,
        Match,
        Results,
        RuleError,
        TrainingResult,
        WorkbenchError,
        bundled_games,
        compare,
        diagnose,
        load,
        load_replay,
        new,
        new_game,
        read_sheet,
        templates,
    )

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


def __getattr__(name: str) -> Any:
    # A rules file imports the kit through this package, and should not pay for the rest.
    if name not in __all__:
        raise AttributeError(f"module 'workbench' has no attribute {name!r}")
    return getattr(import_module("workbench.api"), name)


def __dir__() -> list[str]:
    return __all__
