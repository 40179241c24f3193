"""The bundled games, one folder each. They import only the kit."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_RELEASED_NAMES = {"looks": "view", "judgement": "heuristic"}
"""A designer's variant of a game may import these modules by the names that they had in 0.1."""


class _ReleasedNames:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, _dot, module = name.rpartition(".")
        is_renamed = package.startswith(f"{__name__}.") and module in _RELEASED_NAMES
        return ModuleSpec(name, self) if is_renamed else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        package, _, name = module.__name__.rpartition(".")
        sys.modules[module.__name__] = import_module(f"{package}.{_RELEASED_NAMES[name]}")


sys.meta_path.append(_ReleasedNames())
