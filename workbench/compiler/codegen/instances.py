"""Functions of the assembly. A routine is translated once for each set of argument types."""

import re

from workbench.compiler import registers
from workbench.compiler.codegen import resumption
from workbench.compiler.codegen.function import Function, Scope, Translator, Unreachable, Value
from workbench.compiler.codegen.iterators import HANDLE
from workbench.compiler.codegen.program import Instance, Program
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.source import Routine
from workbench.compiler.types import NEVER, NONE, Items, Type, inner_types

_DEEPEST_CALLS = 60
_RECURSIVE = "recursive"


def call(function: Function, routine: Routine, given: dict[str, Value]) -> Value:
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
    label = re.sub(r"[^\w.]", "", routine.name, flags=re.ASCII)  # for a profiler to show
    instance = program.instances[key] = Instance(key, f"@f{len(program.instances)}.{label}")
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
    if HANDLE in types:
        resumption.translate_body(function, function.variables[scope.id, HANDLE].word, on_return)
    else:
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
