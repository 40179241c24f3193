"""Variables, globals, and the closures that take variables from around them."""

import ast
import builtins
from collections.abc import Iterable

from workbench.compiler import captures
from workbench.compiler.codegen import collections, flow, iterators, values
from workbench.compiler.codegen.function import Function, Scope, Value, Variable
from workbench.compiler.codegen.program import MISSING
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.registers import LENGTH
from workbench.compiler.source import Routine
from workbench.compiler.types import UNSET, Bound, Cell, Known, OneOf, Role, python_class

FIRST_ITERABLE = ".0"
"""The variable in which a generator expression gets what it loops over."""
DEFAULT_OF = "="
"""Before a parameter's name, it names the variable that holds the parameter's default."""


def _owner(function: Function, name: str) -> Scope | None:
    scope: Scope | None = function.scope
    while scope is not None and name not in scope.names:
        scope = scope.outer
    return scope


def variable(function: Function, name: str) -> Variable | None:
    scope = _owner(function, name)
    return None if scope is None else (scope.id, name)


def read(function: Function, name: str) -> Value:
    if _owner(function, name) is None:
        routine = function.routine
        is_itself = routine.nested and name == getattr(routine.node, "name", "")
        return closure(function, routine) if is_itself else _global(function, name)
    unset = f"UnboundLocalError: {name} has no value yet"
    value = _captured(function, name, ())
    if python_class(value.type) is Cell:
        function.fail_if(function.get(f"icmp eq i64 {collections.header(function, value, LENGTH)}, 0"), unset)
        return collections.refreshed(function, collections.load(function, value, "0"))
    if value.type is UNSET or (isinstance(value.type, OneOf) and UNSET in value.type.variants):
        return flow.split(function, value, lambda one: function.fail(unset) if one.type is UNSET else one)
    return value


def _captured(function: Function, name: str, capturing: tuple[Routine, ...]) -> Value:
    """A variable as a closure takes it: a cell stays a cell, and it may be unset."""
    owner = _owner(function, name)
    assert owner is not None
    value = function.variables.get((owner.id, name))
    if value is None:
        function.program.include(flow.read_when_unset(function), (owner.id, name))
        return Value(UNSET)

    def resolved(one: Value) -> Value:
        if isinstance(one.type, Known) and isinstance(one.type.value, Routine):
            with function.within(owner):
                return closure(function, one.type.value, capturing)
        return collections.refreshed(function, one)

    if isinstance(value.type, OneOf) and not any(isinstance(kind, Known) for kind in value.type.variants):
        return value
    return flow.split(function, value, resolved)


def _cell(function: Function, name: str) -> Value | None:
    key = variable(function, name)
    value = function.variables.get(key) if key else None
    return value if value and python_class(value.type) is Cell else None


def write(function: Function, name: str, value: Value) -> Value:
    """Returns the value as it is kept."""
    if function.routine.by_designer:
        value = iterators.kept(function, value)
    if cell := _cell(function, name):
        collections.store(function, collections.refreshed(function, cell), "0", value)
        collections.set_header(function, cell, LENGTH, "1")
    elif key := variable(function, name):
        function.variables[key] = value
    else:
        raise Unsupported(f"{name} is outside the function", "Keep what changes in a field of the game")
    return value


def delete(function: Function, name: str) -> None:
    read(function, name)
    if cell := _cell(function, name):
        collections.set_header(function, cell, LENGTH, "0")
    else:
        write(function, name, Value(UNSET))


def make_cells(function: Function, cells: Iterable[str]) -> None:
    """Move variables of the current scope to the heap."""
    for name in sorted(cells):
        key = (function.scope.id, name)
        given = [function.variables[key]] if key in function.variables else []
        function.variables[key] = collections.new(function, ("cell", name), Cell, given)


def define(function: Function, name: str, node: ast.FunctionDef | ast.Lambda) -> None:
    """Where possible, a named function takes its variables when its name is read, so they need no cells."""
    if _cell(function, name) or captures.has_computed_default(node):
        write(function, name, closure_with_defaults(function, node))
    else:
        write(function, name, Value(Known(function.routine.child(node))))


def closure(function: Function, routine: Routine, capturing: tuple[Routine, ...] = ()) -> Value:
    """A local function with the values or cells of its variables."""
    if routine in capturing:
        raise Unsupported(
            "local functions call each other", "Make them methods, or move them to the top level"
        )
    names = tuple(name for name in routine.outer_names if _owner(function, name) is not None)
    taken = [_captured(function, name, (*capturing, routine)) for name in names]
    return values.bound(Bound(routine, "closure", names, ()), taken)


def closure_with_defaults(function: Function, node: ast.FunctionDef | ast.Lambda) -> Value:
    defaults = {
        DEFAULT_OF + name: iterators.kept(function, function.evaluate(default))
        for name, default in captures.defaults_of(node).items()
        if not isinstance(default, ast.Constant)
    }
    return _with_more(function, closure(function, function.routine.child(node)), "closure", defaults)


def generator(function: Function, node: ast.GeneratorExp, first_iterable: Value) -> Value:
    made = closure(function, function.routine.child(node))
    return _with_more(function, made, "generator", {FIRST_ITERABLE: first_iterable})


def _with_more(function: Function, made: Value, role: Role, more: dict[str, Value]) -> Value:
    assert isinstance(made.type, Bound)
    kind = Bound(made.type.routine, role, (*made.type.names, *more), ())
    return values.bound(kind, [*values.parts_of(function, made), *more.values()])


def _global(function: Function, name: str) -> Value:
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
