"""Calls. A function is translated once for each set of argument types that it is called with."""

import ast
from collections.abc import Hashable
from enum import Enum
from typing import Any

from workbench.compiler import registers, runtime
from workbench.compiler.codegen import (
    flow,
    inlining,
    intrinsics,
    moves,
    names,
    records,
    refusals,
    values,
)
from workbench.compiler.codegen.function import Function, Scope, Translator, Unreachable, Value
from workbench.compiler.codegen.program import Instance, Program
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.source import Routine
from workbench.compiler.types import (
    NEVER,
    NONE,
    OBJECTS,
    Bound,
    Items,
    Known,
    Ref,
    Type,
    inner_types,
    is_named_tuple,
)
from workbench.kit import Move

_DEEPEST_CALLS = 60
_RECURSIVE = "recursive"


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
                function, kind.routine, taken | _parameters(function, kind.routine, arguments, named)
            )
        return function.fail(f"TypeError: {kind} cannot be called")

    return flow.split(function, callee, call_one)


def _call_known(function: Function, python: Any, arguments: list[Value], named: dict[str, Value]) -> Value:
    if not isinstance(python, Hashable):
        raise refusals.foreign(python)
    python = runtime.SUBSTITUTES.get(python, python)
    if python in intrinsics.INTRINSICS:
        return intrinsics.apply(function, python, arguments, named)
    if python in runtime.SETTLED:
        return values.constant(function, python(*(values.as_python(function, value) for value in arguments)))
    if python is Move:
        return moves.construct(function, arguments)
    if isinstance(python, type) and issubclass(python, OBJECTS):
        return records.construct(function, python, arguments, named)
    if isinstance(python, type) and issubclass(python, Enum):
        return function.call_python(runtime.builtins.member_with_value, Value(Known(python)), *arguments)
    if is_named_tuple(python):
        given = dict(zip(python._fields, arguments, strict=False)) | named
        given = {
            name: values.constant(function, value) for name, value in python._field_defaults.items()
        } | given
        if given.keys() != set(python._fields) or len(arguments) > len(given):
            raise Unsupported(
                f"{python.__name__} is given the wrong fields", f"It takes: {', '.join(python._fields)}"
            )
        return values.tuple_of([given[name] for name in python._fields], python)
    routine = function.program.routine(python)

    def invoke(*first: Value) -> Value:
        return _invoke(
            function, routine, _parameters(function, routine, [*first, *arguments[len(first) :]], named)
        )

    if hasattr(python, "is_by_class") and isinstance(arguments[0].type, Ref):
        return records.each_class(function, arguments[0], invoke)
    return invoke()


def _parameters(
    function: Function, routine: Routine, arguments: list[Value], named: dict[str, Value]
) -> dict[str, Value]:
    assert not isinstance(routine.node, ast.GeneratorExp)
    spec = routine.node.args
    if spec.kwarg:
        raise Unsupported(
            f"{routine.name} takes **{spec.kwarg.arg}", "Name each parameter, and leave out its decorator"
        )
    positional = [parameter.arg for parameter in spec.posonlyargs + spec.args]
    keywords = [parameter.arg for parameter in spec.kwonlyargs]
    given = dict(zip(positional, arguments, strict=False))
    wrong = Unsupported(
        f"{routine.name}() is given the wrong arguments", f"It takes: {', '.join(positional + keywords)}"
    )
    if (len(arguments) > len(positional) and not spec.vararg) or not named.keys() <= {
        *positional,
        *keywords,
    } - given.keys():
        raise wrong
    given |= named
    if len(given) < len(positional) + len(keywords):
        for name, default in _defaults(routine, positional, keywords).items():
            given[name] = given.get(name) or values.constant(function, default)
        if len(given) < len(positional) + len(keywords):
            raise wrong
    rest = {spec.vararg.arg: values.tuple_of(arguments[len(positional) :])} if spec.vararg else {}
    return {name: given[name] for name in positional + keywords} | rest


def _defaults(routine: Routine, positional: list[str], keywords: list[str]) -> dict[str, object]:
    if not routine.nested:
        trailing, named = routine.function.__defaults__ or (), routine.function.__kwdefaults__ or {}
    else:
        spec = routine.node.args  # type: ignore[union-attr]
        try:
            trailing = tuple(map(ast.literal_eval, spec.defaults))
            named = {
                name: ast.literal_eval(node)
                for name, node in zip(keywords, spec.kw_defaults, strict=True)
                if node
            }
        except ValueError:
            raise Unsupported(
                "a local function has a default that is not a constant", "Pass it as an argument"
            ) from None
    return dict(zip(reversed(positional), reversed(trailing), strict=False)) | named


def _invoke(function: Function, routine: Routine, given: dict[str, Value]) -> Value:
    if routine.by_designer:
        for value in given.values():
            names.check_can_be_kept(value, ("generator",))
    if routine.is_generator:
        return values.bound(Bound(routine, "generator", tuple(given), ()), list(given.values()))
    if routine.inlined:
        return inlining.inline(function, routine, given)
    instance = instance_of(
        function.program, function.translator, routine, {name: value.type for name, value in given.items()}
    )
    result = function.program.learnt((instance.key, "result"))
    width = function.layouts.width(result)
    words = "".join(f", i64 {word}" for value in given.values() for word in value.words)
    returned = function.get(f"call fastcc {_returns(width)} {instance.name}(ptr %machine{words})")
    raised, *found = (
        function.get(f"extractvalue {_returns(width)} {returned}, {at}") for at in range(width + 1)
    )
    function.unwind_if(raised)
    if result is NEVER:
        function.close("unreachable")
        raise Unreachable
    return Value(result, tuple(found))


def instance_of(
    program: Program, translator: Translator, routine: Routine, types: dict[str, Type]
) -> Instance:
    # What a helper puts in a list that it is handed empty must reach the very place that made the list.
    unfilled = tuple(
        part.origins
        for kind in types.values()
        for part in inner_types(kind)
        if isinstance(part, Items) and part.item in (NEVER, NONE)
    )
    key = program.number_path(None, (routine, tuple(types.items()), unfilled if routine.by_designer else ()))
    if key in program.instances:
        if not program.instances[key].assembly:
            program.include(_RECURSIVE, key)
        return program.instances[key]
    if len(program.stack) > _DEEPEST_CALLS:
        raise Unsupported(
            f"{routine.name} calls itself with ever new types", "Pass it the same types each time"
        )
    instance = program.instances[key] = Instance(key, f"@f{len(program.instances)}")
    assembly, facts_learnt = "", -1
    for _ in range(_DEEPEST_CALLS):
        if facts_learnt == program.facts_learnt:
            break
        facts_learnt = program.facts_learnt
        function = Function(program, translator, key)
        program.stack.append(function)
        try:
            assembly = _define(function, instance, routine, types)
        finally:
            program.stack.pop()
        instance.notes = function.notes
    else:
        note = Unsupported(
            f"a variable in {routine.name} keeps changing its type", "Keep each variable to one type"
        )
        note.place = function.place()
        raise note
    instance.assembly = assembly
    return instance


def _define(function: Function, instance: Instance, routine: Routine, types: dict[str, Type]) -> str:
    program, result_key = function.program, (instance.key, "result")
    scope = function.scope = Scope(
        function.path, routine, routine.variables.union(types), line=routine.node.lineno
    )
    for name, kind in types.items():
        function.variables[scope.id, name] = Value(
            kind, tuple(function.fresh() for _ in range(function.layouts.width(kind)))
        )
    parameters = "".join(f", i64 {word}" for value in function.variables.values() for word in value.words)

    def on_return(value: Value) -> None:
        if routine.by_designer:
            names.check_can_be_kept(value, ("closure",))
        words = function.convert(value, program.widen(result_key, value.type)).words
        shape = _returns(len(words))
        returned = "zeroinitializer"
        for at, word in enumerate(words, 1):
            returned = function.get(f"insertvalue {shape} {returned}, i64 {word}, {at}")
        function.close(f"ret {shape} {returned}")

    scope.on_return = on_return
    if instance.key in program.members(_RECURSIVE):
        depth = function.get(f"ptrtoint ptr {function.get('alloca i64')} to i64")
        too_deep = function.get(f"icmp ult i64 {depth}, {function.register(registers.STACK_FLOOR)}")
        function.fail_if(too_deep, "RecursionError: maximum recursion depth exceeded")
        function.check_stop()
    function.translator.body(function)
    width = function.layouts.width(program.learnt(result_key))
    hint = getattr(routine.function, "is_shared", "") if not routine.nested else ""
    return (
        f"define internal fastcc {_returns(width)} {instance.name}(ptr %machine{parameters}) nounwind {hint} {{\n"
        f"{function.text()}\nraised:\n  ret {_returns(width)} {{i1 true{', i64 undef' * width}}}\n}}"
    )


def _returns(width: int) -> str:
    """Whether it raised, then the words of its result."""
    return f"{{i1{', i64' * width}}}"
