"""The phrases that every rulebook knows. Each is a pattern, and a function that builds what it means.

Where two phrases of one symbol fit the same words, the one that was added first is taken, so the order here matters.
"""

from importlib import import_module

from workbench.designs.rulebooks.phrases.common import STOCK

_MODULES = (
    *("places", "kinds", "cards", "players", "numbers", "conditions"),
    *("card_deeds", "control", "choices", "subjects", "counter_deeds", "turns", "free_play"),
)
for _name in _MODULES:
    import_module(f"{__name__}.{_name}")

__all__ = ["STOCK"]
