"""The bundled games, one folder each. They import only the kit.

A designer's variant may import a game's modules by the paths that they had in 0.1, so those still work.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_RENAMED_MODULES = {"looks": "view", "judgement": "heuristic"}

_REMOVED_MODULES = {
    "auto_battler.questions": (),
    "auto_battler.questions.levers": ("cards", "pieces", "rules"),
    "auto_battler.questions.cards": ("events", "rules"),
    "auto_battler.questions.formation": ("events", "rules"),
    "auto_battler.questions.loops": ("events", "rules"),
    "auto_battler.questions.spells": ("events", "pieces", "rules"),
    "auto_battler.questions.phrases": ("events", "phrases"),
    "siege.wildcard": ("rules",),
}
"""For each, the modules of the same game that now hold its names."""

_MERGED_CLASSES = {
    "AllSettings": "BattlerSettings",
    "AnyCard": "MinionCard",
    "Contender": "Side",
    **dict.fromkeys(("Levers", "Cards", "Formation", "Loops", "Spells", "Wildcard"), "Rules"),
}


class _OldPaths:
    """An import finder and loader for the modules above."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if not name.startswith(f"{__name__}."):
            return None
        path = name.removeprefix(f"{__name__}.")
        if path in _REMOVED_MODULES or path.partition(".")[2] in _RENAMED_MODULES:
            return ModuleSpec(name, self, is_package=path.endswith(".questions"))  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = module.__name__.removeprefix(f"{__name__}.")
        game, _, old = path.partition(".")
        if old in _RENAMED_MODULES:
            sys.modules[module.__name__] = import_module(f"{__name__}.{game}.{_RENAMED_MODULES[old]}")
            return
        names = vars(module)
        for new in _REMOVED_MODULES[path]:
            found = vars(import_module(f"{__name__}.{game}.{new}"))
            names |= {name: value for name, value in found.items() if not name.startswith("_")}
        names |= {name: names[merged] for name, merged in _MERGED_CLASSES.items() if merged in names}


sys.meta_path.append(_OldPaths())
