"""Where ways through the code part and meet. Variables take on the joined types of all that arrive."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial

from workbench.compiler.codegen.function import Edge, Function, Unreachable, Value, Variable, Variables
from workbench.compiler.types import UNSET, OneOf, Type, join_all

RESULT: Variable = (None, "result")
_UNSET = Value(UNSET)


def read_when_unset(function: Function) -> Hashable:
    """The key of the variables that are read where some way in has not set them."""
    return "read when unset", function.root


def merge(function: Function, edges: list[Edge]) -> None:
    """Go on from wherever any of `edges` does. With none, the code that follows is dead."""
    if len(edges) <= 1:
        function.block = None
        for edge in edges:
            function.enter(edge)
        return
    first, *others = (edge.variables for edge in edges)
    same: Variables = {}
    differing: dict[Variable, Type] = {}
    wanted = function.program.members(read_when_unset(function))
    for name in {**first, **wanted}:
        value = first.get(name)
        if all(other.get(name) is value for other in others):
            if value is not None:
                same[name] = value
        elif name in wanted or all(name in other for other in others):
            differing[name] = join_all(edge.variables.get(name, _UNSET).type for edge in edges)
    target = function.new_block()
    arrivals = [_arrive(function, edge, differing, target.label) for edge in edges]
    function.enter(Edge(target, same))
    for name, kind in differing.items():
        words = []
        for column in zip(*(brought[name] for _, brought in arrivals), strict=True):
            sources = ", ".join(
                f"[{word}, %{label}]" for word, (label, _) in zip(column, arrivals, strict=True)
            )
            words.append(column[0] if len(set(column)) == 1 else function.get(f"phi i64 {sources}"))
        same[name] = Value(kind, tuple(words))


def _arrive(
    function: Function, edge: Edge, types: dict[Variable, Type], label: str
) -> tuple[str, dict[Variable, tuple[str, ...]]]:
    function.enter(Edge(edge.block, {}))
    brought = {
        name: function.convert(edge.variables.get(name, _UNSET), kind).words for name, kind in types.items()
    }
    assert function.block is not None
    source = function.block.label
    function.close(f"br label %{label}")
    return source, brought


def leave_with(function: Function, value: Value) -> list[Edge]:
    function.variables[RESULT] = value
    return function.leave()


def gather(function: Function, edges: list[Edge]) -> Value:
    """Merge edges that were left with a value each."""
    merge(function, edges)
    if function.block is None:
        raise Unreachable
    return function.variables.pop(RESULT)


def alternatives(function: Function, arms: Iterable[tuple[list[Edge], Callable[[], Value]]]) -> Value:
    """The value of whichever arm is taken."""
    ends: list[Edge] = []

    def take(edges: list[Edge], arm: Callable[[], Value]) -> None:
        merge(function, edges)
        if function.block is not None:
            ends.extend(leave_with(function, arm()))

    for edges, arm in arms:
        function.attempt(partial(take, edges, arm))
    return gather(function, ends)


def cases(function: Function, word: str, arms: list[tuple[list[int], Callable[[], Value]]]) -> Value:
    """The value of the arm that lists `word`, or else of the last."""
    if word.isdecimal():
        return next((arm for numbers, arm in arms if int(word) in numbers), arms[-1][1])()
    if len(arms) == 1:
        return arms[0][1]()

    def apart(numbers: list[int], arm: Callable[[], Value]) -> Value:
        with function.within(function.scope, ("case", *numbers)):
            return arm()

    edges = function.switch(word, [numbers for numbers, _ in arms])
    return alternatives(
        function, (([edge], partial(apart, *arm)) for edge, arm in zip(edges, arms, strict=True))
    )


def variants(function: Function, value: Value) -> list[Value]:
    assert isinstance(value.type, OneOf)
    return [Value(kind, value.words[1 : 1 + function.layouts.width(kind)]) for kind in value.type.variants]


def split(function: Function, value: Value, use: Callable[[Value], Value]) -> Value:
    """Apply `use` to a value of whichever of its types it has."""
    if not isinstance(value.type, OneOf):
        return use(value)
    arms = [([tag], partial(use, variant)) for tag, variant in enumerate(variants(function, value))]
    return cases(function, value.word, list(arms))


def loop(function: Function, name: Hashable, turn: Callable[[], object]) -> None:
    """Repeat `turn`, which must hand the edges that leave the loop to its caller."""
    program, key = function.program, (function.path, name)
    (entry,) = function.leave()
    types = {
        variable: program.widen((key, variable), entry.variables.get(variable, _UNSET).type)
        for variable in program.members(key)
    }
    head = function.new_block()
    arrivals = [_arrive(function, entry, types, head.label)]
    at_head = entry.variables | {
        variable: Value(kind, tuple(function.fresh() for _ in range(function.layouts.width(kind))))
        for variable, kind in types.items()
    }
    function.enter(Edge(head, at_head.copy()))
    function.attempt(turn)

    for edge in function.leave():
        facts_learnt, wanted = program.facts_learnt, program.members(read_when_unset(function))
        for variable, value in edge.variables.items():
            if value is not at_head.get(variable) and (variable in at_head or variable in wanted):
                program.include(key, variable)
                program.widen((key, variable), value.type)
        if facts_learnt == program.facts_learnt:
            arrivals.append(_arrive(function, edge, types, head.label))
    head.lines[:0] = [
        f"{word} = phi i64 "
        + ", ".join(f"[{brought[variable][at]}, %{label}]" for label, brought in arrivals)
        for variable in types
        for at, word in enumerate(at_head[variable].words)
    ]
