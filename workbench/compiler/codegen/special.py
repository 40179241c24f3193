"""Operators and other syntax on built-in collections and text, by the special methods in the runtime."""

from types import FunctionType

from workbench.compiler.codegen.function import Function, Value
from workbench.compiler.runtime.registry import METHODS
from workbench.compiler.types import Known, Type, is_tuple, python_class


def member(kind: Type, name: str) -> object:
    """The runtime's method or property of this name, or None."""
    if isinstance(kind, Known):
        return None
    found = getattr(METHODS.get(tuple if is_tuple(kind) else python_class(kind)), name, None)
    return found if isinstance(found, FunctionType | property) else None


def method_names(kind: Type) -> list[str]:
    methods = METHODS.get(tuple if is_tuple(kind) else python_class(kind))
    return [name for name in dir(methods) if not name.startswith("_")] if methods else []


def call(function: Function, owner: Value, name: str, *arguments: Value) -> Value | None:
    """None if the owner has no such method, or it returns NotImplemented for these types."""
    method = member(owner.type, name)
    result = function.call_python(method, owner, *arguments) if method else None
    return None if result is None or result.type == Known(NotImplemented) else result
