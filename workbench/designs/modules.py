"""Running a designer's rules files, which import one another by their plain names."""

import builtins
import linecache
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import decode_source
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from workbench.designs.errors import RuleError
from workbench.designs.files import read_bytes

SOURCE_NAME = "__source__"
"""The global in which a rules file keeps its own text, as it was when it ran."""
LARGEST_RULES = 5 << 20

_numbers = count(1)
_lock = threading.RLock()
_latest: dict[Path, "Package"] = {}
_by_name: dict[str, "Package"] = {}


class Package:
    """One run of the files in a folder. Each run has modules of its own, so an edit leaves older games whole."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sources: dict[Path, bytes] = {}
        self._name = f"workbench_rules_{next(_numbers)}"
        self._builtins = vars(builtins) | {"__import__": self._import}
        _by_name[self._name] = self
        root = self._blank(())
        with suppress(ImportError):  # a browser has no worker processes
            import cloudpickle

            cloudpickle.register_pickle_by_value(root)  # they cannot import it

    @property
    def is_current(self) -> bool:
        return all(
            path.is_file() and read_bytes(path, LARGEST_RULES) == text for path, text in self.sources.items()
        )

    def module(self, parts: Sequence[str]) -> ModuleType:
        if (name := ".".join([self._name, *parts])) in sys.modules:
            return sys.modules[name]
        parent, path = self.module(parts[:-1]), self._file_of(parts)
        module = self._blank(parts)
        if path is not None:
            source = self.sources[path] = read_bytes(path, LARGEST_RULES)
            module.__file__ = str(path)
            module.__package__ = name if path.name == "__init__.py" else parent.__name__
            vars(module)["__builtins__"] = self._builtins
            linecache.checkcache(str(path))
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
            setattr(module, SOURCE_NAME, decode_source(source))
        setattr(parent, parts[-1], module)
        return module

    def _blank(self, parts: Sequence[str]) -> ModuleType:
        name = ".".join([self._name, *parts])
        sys.modules[name] = ModuleType(name)
        return sys.modules[name]

    def _file_of(self, parts: Sequence[str]) -> Path | None:
        stem = self.folder.joinpath(*parts)
        return next(
            (path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()), None
        )

    def _has(self, parts: Sequence[str]) -> bool:
        """A folder of other things, such as maps, hides no library of the same name."""
        return self._file_of(parts) is not None or any(self.folder.joinpath(*parts).glob("*.py"))

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
    ) -> ModuleType:
        parts = name.split(".") if name else []
        if level:
            inside = globals["__package__"].split(".")[1:]
            parts = [*inside[: len(inside) - level + 1], *parts]
        elif parts[0] == "workbench" or not self._has(parts[:1]):
            return builtins.__import__(name, globals, locals, fromlist, level)
        if parts and not self._has(parts):
            raise ModuleNotFoundError(f"there is no {'/'.join(parts)}.py beside the rules")
        module = self.module(parts)
        for member in fromlist or ():
            if member != "*" and not hasattr(module, member) and self._has([*parts, member]):
                self.module([*parts, member])
        return module if fromlist else self.module(parts[:1])


def run_files(folder: Path, names: Sequence[str]) -> list[ModuleType]:
    """Files that are as they were are not run again, and so give the very same classes."""
    with _lock:
        package = _latest.pop(folder, None)
        if package is None or not package.is_current:
            package = Package(folder)
        try:
            modules = [package.module([name]) for name in names]
        except Exception as error:
            raise RuleError.caused_by(error) from error
        _latest[folder] = package
        return modules


def package_of(rules: type) -> Package | None:
    return _by_name.get(rules.__module__.partition(".")[0])
