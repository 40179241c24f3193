"""A hash of all the code and constants that rules can reach. It names their translation in the cache."""

import dataclasses
import hashlib
import sys
from collections import deque
from collections.abc import Iterable
from enum import Enum
from functools import cache, cached_property
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, get_args, get_origin, get_type_hints

from workbench.compiler.cache import COMPILED_PACKAGES
from workbench.compiler.types import hints_of, is_data_class, is_designers_class, is_named_tuple
from workbench.designs.errors import is_designers
from workbench.designs.files import PACKAGE
from workbench.kit import AbilityGame, Event, Record, mechanics
from workbench.kit.declarations import Declared, specs_of
from workbench.kit.rulebook import RulebookGame
from workbench.kit.state import fields_of
from workbench.kit.vocabulary import vocabulary_of

_MADE_ON_FIRST_USE = {
    "__init__",
    "_fields",
    "_specs",
    "_vocabulary",
    "__annotations__",
    "__slotnames__",
    "_value2member_map_",
}
_ATOMS = (type(None), bool, int, float, str, bytes, range, type(Ellipsis))


class Fingerprint:
    """`classes`, `functions` and `files` are the designer's, in an order that the hash fixes."""

    def __init__(self, roots: Iterable[object]) -> None:
        self.classes: list[type] = []
        self.functions: list[FunctionType] = []
        self.files: list[str] = []
        self.events: list[Event] = []
        self._parts: list[object] = [sys.version_info[:2], _package_hash()]
        self._seen: dict[int, tuple[int, object]] = {}
        self.names: dict[str, None] = {}
        """Every global and attribute that the designer's code names."""
        self._modules: list[ModuleType] = []
        for root in roots:
            self._add(root)
        self._add_module_members()
        self.hash = hashlib.sha256(repr(self._parts).encode(errors="replace")).hexdigest()

    def _add(self, value: Any) -> None:
        if type(value) in _ATOMS:
            self._parts.append(value)
        elif type(value) is tuple:
            self._add_all("tuple", value)
        elif id(value) in self._seen:
            self._parts.append(("again", self._seen[id(value)][0]))
        else:
            self._seen[id(value)] = (len(self._seen), value)
            self._add_object(value)

    def _add_all(self, label: str, values: Iterable[object]) -> None:
        self._parts.append(label)
        for value in values:
            self._add(value)
        self._parts.append("end")

    def _add_object(self, value: Any) -> None:
        if isinstance(value, FunctionType):
            self._add_function(value)
        elif isinstance(value, type):
            self._add_class(value)
        elif isinstance(value, ModuleType):
            self._modules.append(value)
        elif isinstance(value, list | tuple | dict | set | frozenset | deque):
            self._add((getattr(value, "maxlen", None), getattr(value, "default_factory", None)))
            items = value.items() if isinstance(value, dict) else value
            self._add_all(
                "items",
                [type(value), *(sorted(items, key=str) if isinstance(value, set | frozenset) else items)],
            )
        elif isinstance(value, property | staticmethod | classmethod | MethodType | cached_property):
            self._add_all(
                "member",
                [
                    type(value),
                    *(getattr(value, name, None) for name in ("fget", "fset", "__func__", "__self__")),
                ],
            )
        elif isinstance(value, Enum):
            self._add_all(
                "enum", [type(value), *(pair for pair in vars(value).items() if not pair[0].startswith("__"))]
            )
        elif isinstance(value, Event):
            self.events.append(value)
            self._add_all("event", [value.name, value.text, value.total])
        else:
            state = getattr(value, "__dict__", {}).items() if is_transparent(value) else ()
            self._add_all("object", [type(value), getattr(value, "__qualname__", None), *state])

    def _add_function(self, function: FunctionType) -> None:
        code = function.__code__
        if not is_designers(code.co_filename):
            self._parts.append((function.__module__, function.__qualname__))
            if function.__module__ == mechanics.__name__:
                self._note_events(function)
            return
        if code.co_filename not in self.files:
            self.files.append(code.co_filename)
        self.functions.append(function)
        names = self._add_code(code)
        self.names |= names
        cells = [cell.cell_contents for cell in function.__closure__ or () if _is_filled(cell)]
        taken = [(name, function.__globals__[name]) for name in names if name in function.__globals__]
        file = self.files.index(code.co_filename)
        self._add_all(
            "function", [file, function.__defaults__, function.__kwdefaults__, vars(function), *cells, *taken]
        )

    def _note_events(self, function: FunctionType) -> None:
        """Those that a stock mechanic announces, itself or through another."""
        for value in (function.__globals__.get(name) for name in function.__code__.co_names):
            if isinstance(value, Event):
                self.events.append(value)
            elif isinstance(value, FunctionType) and value is not function:
                self._note_events(value)

    def _add_code(self, code: CodeType) -> dict[str, None]:
        names = dict.fromkeys(code.co_names)
        arguments = (
            code.co_argcount,
            code.co_kwonlyargcount,
            code.co_flags,
            code.co_varnames,
            code.co_freevars,
        )
        self._parts += [
            code.co_name,
            code.co_code,
            code.co_names,
            arguments,
            code.co_firstlineno,
            code.co_linetable,
        ]
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                names |= self._add_code(constant)
            else:
                self._add(constant)
        return names

    def _add_class(self, cls: type) -> None:
        self._parts.append(cls.__qualname__)
        if not is_designers_class(cls):
            self._parts.append(cls.__module__)
            return
        self.classes.append(cls)
        skipped = _MADE_ON_FIRST_USE | {"__module__", "__doc__", "__dict__", "__weakref__"}
        self._add_all(
            "class", [*cls.__bases__, *(pair for pair in list(vars(cls).items()) if pair[0] not in skipped)]
        )
        if issubclass(cls, AbilityGame | RulebookGame):
            for word in [word for words in vocabulary_of(cls).values() for word in words]:
                self._add_all("word", [word.wording, word.classes, *(hole.cls for hole in word.holes)])
        if issubclass(cls, Record):
            for field in fields_of(cls):
                self._parts.append((field.name, field.visibility.name, field.is_pile, field.is_sheet))
                self._add_hint(field.hint)
        elif issubclass(cls, Declared):
            self._add_all(
                "specs",
                [
                    (name, spec.kind, spec.options, spec.names_a, spec.on_back)
                    for name, spec in specs_of(cls).items()
                ],
            )
        elif is_data_class(cls):
            self._add_data_class(cls)
        elif is_named_tuple(cls):
            self._parts.append(getattr(cls, "_fields", ()))
            for hint in get_type_hints(cls).values():
                self._add_hint(hint)

    def _add_data_class(self, cls: Any) -> None:
        self._parts.append(repr(cls.__dataclass_params__))
        for field in dataclasses.fields(cls):
            self._add(
                (field.name, field.default, field.default_factory, field.init, field.compare, field.kw_only)
            )
        for hint in hints_of(cls).values():
            self._add_hint(hint)

    def _add_hint(self, hint: object) -> None:
        self._add(get_origin(hint) or hint)
        for part in get_args(hint):
            self._add_hint(part)
        self._parts.append("end")

    def _add_module_members(self) -> None:
        """Of each module, whatever has a name that any of the code uses."""
        done: set[tuple[int, str]] = set()
        while waiting := [
            (module, name)
            for module in self._modules
            for name in self.names
            if name in vars(module) and (id(module), name) not in done
        ]:
            for module, name in waiting:
                done.add((id(module), name))
                self._add_all("of a module", [self._modules.index(module), name, vars(module)[name]])


def is_transparent(value: object) -> bool:
    """Whether the hash covers an object's attributes, so that they may be compiled in."""
    cls = type(value)
    return (
        cls.__module__.startswith("workbench.")
        or cls.__name__ == "SimpleNamespace"
        or (is_designers_class(cls) and hasattr(value, "__dict__"))
    )


def _is_filled(cell: Any) -> bool:
    try:
        return cell.cell_contents is cell.cell_contents
    except ValueError:
        return False


@cache
def _package_hash() -> str:
    files = sorted(path for layer in COMPILED_PACKAGES for path in (PACKAGE / layer).rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
