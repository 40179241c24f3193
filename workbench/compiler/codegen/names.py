"""Variables, globals, and the functions that take variables from around them."""

import builtins

from workbench.compiler.codegen import collections, flow, values
from workbench.compiler.codegen.function import Function, Scope, Value, Variable
from workbench.compiler.codegen.program import MISSING
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.source import Routine
from workbench.compiler.types import UNSET, Bound, Known, OneOf, inner_types


def variable(function: Function, name: str) -> Variable | None:
    scope: Scope | None = function.scope
    while scope is not None and name not in scope.names:
        scope = scope.outer
    return None if scope is None else (scope.id, name)


def read(function: Function, name: str) -> Value:
    key, routine = variable(function, name), function.routine
    if key is None:
        return (
            closure(function, routine)
            if routine.nested and name == getattr(routine.node, "name", "")
            else _outside(function, name)
        )
    value = function.variables.get(key)
    if value is None:
        function.program.include(flow.read_when_unset(function), key)
        value = Value(UNSET)

    def set_value(found: Value) -> Value:
        if found.type is UNSET:
            function.fail(f"UnboundLocalError: {name} has no value yet")
        if isinstance(found.type, Known) and isinstance(found.type.value, Routine):
            return closure(function, found.type.value)
        return collections.refreshed(function, found)

    if isinstance(value.type, OneOf) and not any(
        kind is UNSET or isinstance(kind, Known) for kind in value.type.variants
    ):
        return value
    return flow.split(function, value, set_value)


def write(function: Function, name: str, value: Value) -> None:
    if function.routine.by_designer:
        check_can_be_kept(value, ("generator", "closure"))
    key = variable(function, name)
    if key is None:
        raise Unsupported(f"{name} is set inside a generator expression", "Use a loop")
    function.variables[key] = value


def check_can_be_kept(value: Value, roles: tuple[str, ...]) -> None:
    """A generator is run where it is used, so it must be used once; a closure copies its variables."""
    for kind in inner_types(value.type):
        if isinstance(kind, Bound) and kind.role in roles:
            if kind.role == "generator":
                raise Unsupported("a generator is kept for later", "Make it a list with list(...)")
            raise Unsupported(
                "a lambda or local function is kept for later", "Define it with def, and call it by its name"
            )


def closure(function: Function, routine: Routine, *, generator: bool = False) -> Value:
    """A local function with the values that its variables have now."""
    names = tuple(name for name in routine.outer_names if variable(function, name) is not None)
    kind = Bound(routine, "generator" if generator else "closure", names, ())
    return values.bound(kind, [read(function, name) for name in names])


def _outside(function: Function, name: str) -> Value:
    python = function.routine.function
    cells = dict(zip(python.__code__.co_freevars, python.__closure__ or (), strict=True))
    found = (
        cells[name].cell_contents
        if name in cells
        else python.__globals__.get(name, vars(builtins).get(name, MISSING))
    )
    if found is MISSING:
        raise Unsupported(f"{name} is not defined", "Define it, or correct its spelling")
    return values.constant(function, found)
