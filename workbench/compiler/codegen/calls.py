"""Calls: what is being called, and which argument goes to which parameter."""

import ast
import dataclasses
from collections.abc import Hashable
from enum import Enum
from typing import Any

from workbench.compiler import captures
from workbench.compiler.codegen import (
    data_classes,
    flow,
    inlining,
    instances,
    intrinsics,
    iterators,
    moves,
    names,
    records,
    refusals,
    values,
)
from workbench.compiler.codegen.function import Function, Value
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.runtime import builtins, dicts, registry
from workbench.compiler.source import Routine
from workbench.compiler.types import (
    OBJECTS,
    Bound,
    Known,
    Ref,
    is_data_class,
    is_named_tuple,
)
from workbench.kit import Move


def call(function: Function, callee: Value, arguments: list[Value], named: dict[str, Value]) -> Value:
    def call_one(one: Value) -> Value:
        kind = one.type
        if isinstance(kind, Known):
            return _call_known(function, kind.value, arguments, named)
        if isinstance(kind, Bound) and kind.role == "method":
            return _call_known(
                function, kind.routine.function, values.parts_of(function, one) + arguments, named
            )
        if isinstance(kind, Bound) and kind.role == "closure":
            taken = dict(zip(kind.names, values.parts_of(function, one), strict=True))
            return _invoke(
                function, kind.routine, _parameters(function, kind.routine, arguments, named, taken)
            )
        return function.fail(f"TypeError: {kind} cannot be called")

    return flow.split(function, callee, call_one)


def _call_known(function: Function, python: Any, arguments: list[Value], named: dict[str, Value]) -> Value:
    if not isinstance(python, Hashable):
        raise refusals.foreign(python)
    python = registry.SUBSTITUTES.get(python, python)
    if python in intrinsics.INTRINSICS:
        return intrinsics.apply(function, python, arguments, named)
    if python in registry.COMPILE_TIME:
        return values.constant(function, python(*(values.as_python(function, value) for value in arguments)))
    if python is Move:
        return moves.construct(function, arguments)
    if isinstance(python, type) and issubclass(python, OBJECTS):
        return records.construct(function, python, arguments, named)
    if is_data_class(python):
        return data_classes.construct(function, python, arguments, named)
    if python is dataclasses.replace and len(arguments) == 1:
        return data_classes.replaced(function, arguments[0], named)
    if isinstance(python, type) and issubclass(python, Enum):
        return function.call_python(builtins.member_with_value, Value(Known(python)), *arguments)
    if is_named_tuple(python):
        return _named_tuple(function, python, arguments, named)
    routine = function.program.routine(python)

    def invoke(*first: Value) -> Value:
        return _invoke(
            function, routine, _parameters(function, routine, [*first, *arguments[len(first) :]], named, {})
        )

    if hasattr(python, "is_by_class") and isinstance(arguments[0].type, Ref):
        return records.each_class(function, arguments[0], invoke)
    return invoke()


def _named_tuple(function: Function, cls: Any, arguments: list[Value], named: dict[str, Value]) -> Value:
    defaults = {name: values.constant(function, value) for name, value in cls._field_defaults.items()}
    given = defaults | dict(zip(cls._fields, arguments, strict=False)) | named
    if given.keys() != set(cls._fields) or len(arguments) + len(named) > len(given):
        raise Unsupported(f"{cls.__name__} is given the wrong fields", f"It takes: {', '.join(cls._fields)}")
    return values.tuple_of([given[name] for name in cls._fields], cls)


def _parameters(
    function: Function,
    routine: Routine,
    arguments: list[Value],
    named: dict[str, Value],
    captured: dict[str, Value],
) -> dict[str, Value]:
    assert not isinstance(routine.node, ast.GeneratorExp)
    spec = routine.node.args
    positional = [parameter.arg for parameter in spec.posonlyargs + spec.args]
    parameters = positional + [parameter.arg for parameter in spec.kwonlyargs]
    given = dict(zip(positional, arguments, strict=False))
    extra = {name: value for name, value in named.items() if name not in parameters[len(spec.posonlyargs) :]}
    wrong = (
        (len(arguments) > len(positional) and not spec.vararg)
        or (extra and not spec.kwarg)
        or (named.keys() - extra.keys()) & given.keys()
    )
    given |= {name: value for name, value in named.items() if name not in extra}
    if missing := [name for name in parameters if name not in given]:
        defaults = _defaults(routine, positional)
        for name in missing:
            if name in defaults:
                given[name] = values.constant(function, defaults[name])
            elif names.DEFAULT_OF + name in captured:
                given[name] = captured[names.DEFAULT_OF + name]
    if wrong or len(given) < len(parameters):
        called = registry.PUBLIC_NAMES.get(routine.function, routine.name)
        raise Unsupported(f"{called}() is given the wrong arguments", f"It takes: {', '.join(parameters)}")
    result = captured | {name: given[name] for name in parameters}
    if spec.vararg:
        result[spec.vararg.arg] = values.tuple_of(arguments[len(positional) :])
    if spec.kwarg:
        pairs = values.tuple_of(
            [values.tuple_of([values.constant(function, name), value]) for name, value in extra.items()]
        )
        result[spec.kwarg.arg] = pairs if routine.in_runtime else function.call_python(dicts.make_dict, pairs)
    return result


def _defaults(routine: Routine, positional: list[str]) -> dict[str, object]:
    assert not isinstance(routine.node, ast.GeneratorExp)
    if routine.nested:
        written = captures.defaults_of(routine.node).items()
        return {name: node.value for name, node in written if isinstance(node, ast.Constant)}
    trailing, named = routine.function.__defaults__ or (), routine.function.__kwdefaults__ or {}
    return dict(zip(reversed(positional), reversed(trailing), strict=False)) | named


def _invoke(function: Function, routine: Routine, given: dict[str, Value]) -> Value:
    if routine.by_designer:
        given = {name: iterators.kept(function, value) for name, value in given.items()}
    if routine.is_generator:
        return values.bound(Bound(routine, "generator", tuple(given), ()), list(given.values()))
    if routine.inlined:
        return inlining.inline(function, routine, given)
    return instances.call(function, routine, given)
