"""Translating the body of a runtime function or a generator in place of a call to it."""

from collections.abc import Callable

from workbench.compiler.codegen import flow
from workbench.compiler.codegen.function import Edge, Function, Scope, Value
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.source import Routine

_DEEPEST = 30


def inline(
    function: Function,
    routine: Routine,
    given: dict[str, Value],
    on_yield: Callable[[Value], None] | None = None,
) -> Value:
    """`on_yield` translates the code that consumes each value of a generator."""
    caller, depth = function.scope, 0
    while caller.caller is not None:
        caller, depth = caller.caller, depth + 1
    if depth > _DEEPEST:
        raise Unsupported(f"the generator {routine.name} calls itself", "Return a list instead")
    ends: list[Edge] = []
    with function.within(function.scope, routine):
        scope = Scope(
            function.path, routine, routine.variables.union(given), function.scope, on_yield=on_yield
        )
        scope.on_return = lambda value: ends.extend(flow.leave_with(function, value))
        function.variables.update({(scope.id, name): value for name, value in given.items()})
        with function.within(scope):
            function.translator.body(function)
        for edge in ends:
            for name in scope.names:
                edge.variables.pop((scope.id, name), None)
        return flow.gather(function, ends)
