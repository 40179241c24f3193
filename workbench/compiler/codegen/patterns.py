"""The patterns of a match statement, as the ways on if they match and if they do not."""

import ast
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial

from workbench.compiler.codegen import attributes, comparisons, flow, names, records, subscripts, values
from workbench.compiler.codegen.conditions import Outcomes, branch
from workbench.compiler.codegen.function import Edge, Function, Unreachable, Value, number
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.types import Parts, is_tuple, python_class

_WAITING = object()
Steps = Iterable[tuple[Callable[[], Value], ast.pattern]]


def case(function: Function, subject: Value, pattern: ast.pattern) -> Outcomes:
    """Its names are only set once all of it has matched. Until then their values wait under other keys."""
    yes, no = _matches(function, subject, pattern)
    flow.merge(function, yes)
    if function.block is not None:
        for _, name in [key for key in function.variables if key[0] is _WAITING]:
            names.write(function, name, function.variables.pop((_WAITING, name)))
    for edge in no:
        for key in [key for key in edge.variables if key[0] is _WAITING]:
            del edge.variables[key]
    return function.leave(), no


def _matches(function: Function, subject: Value, pattern: ast.pattern) -> Outcomes:
    match pattern:
        case ast.MatchValue():
            value = function.evaluate(pattern.value)
            return branch(function, comparisons.compare(function, ast.Eq(), subject, value))
        case ast.MatchSingleton():
            value = values.constant(function, pattern.value)
            return branch(function, comparisons.compare(function, ast.Is(), subject, value))
        case ast.MatchAs() | ast.MatchStar():
            inner = getattr(pattern, "pattern", None)
            yes, no = _matches(function, subject, inner) if inner else (function.leave(), [])
            flow.merge(function, yes)
            if pattern.name and function.block:
                function.variables[_WAITING, pattern.name] = subject
            return function.leave(), no
        case ast.MatchOr():
            yes, no = [], function.leave()
            for option in pattern.patterns:
                flow.merge(function, no)
                held, no = _matches(function, subject, option) if function.block else ([], [])
                yes += held
            return yes, no
        case ast.MatchClass() | ast.MatchSequence():
            return _take_apart(function, subject, pattern)
    raise Unsupported("a dict is matched by its keys", "Test it with `in`, and read it with [...]")


def _take_apart(function: Function, subject: Value, pattern: ast.MatchClass | ast.MatchSequence) -> Outcomes:
    yes: list[Edge] = []
    no: list[Edge] = []

    def require(outcomes: Outcomes) -> None:
        no.extend(outcomes[1])
        flow.merge(function, outcomes[0])
        if function.block is None:
            raise Unreachable

    def of_one(one: Value) -> Value:
        if isinstance(pattern, ast.MatchClass):
            steps = _fields(function, one, pattern, require)
        else:
            steps = _items(function, one, pattern, require)
        for part, inner in steps:
            with function.within(function.scope, inner):
                require(_matches(function, part(), inner))
        yes.extend(function.leave())
        raise Unreachable

    function.attempt(partial(flow.split, function, subject, of_one))
    return yes, no


def _fields(
    function: Function, subject: Value, pattern: ast.MatchClass, require: Callable[[Outcomes], None]
) -> Steps:
    cls = values.as_python(function, function.evaluate(pattern.cls))
    require(branch(function, records.is_instance(function, subject, cls)))
    if cls in (bool, int, float, str, list, tuple) and len(pattern.patterns) == 1:
        return [(lambda: subject, pattern.patterns[0])]
    by_position = getattr(cls, "__match_args__", ())[: len(pattern.patterns)]
    if len(by_position) < len(pattern.patterns):
        function.fail(f"TypeError: {cls.__name__}() is given too many patterns by position")
    fields = zip([*by_position, *pattern.kwd_attrs], pattern.patterns + pattern.kwd_patterns, strict=True)
    return [(partial(attributes.read, function, subject, name), inner) for name, inner in fields]


def _items(
    function: Function, subject: Value, pattern: ast.MatchSequence, require: Callable[[Outcomes], None]
) -> Steps:
    if not issubclass(python_class(subject.type), list | tuple | deque | range):
        require(([], function.leave()))
    count = len(pattern.patterns)
    star = next((at for at, part in enumerate(pattern.patterns) if isinstance(part, ast.MatchStar)), None)
    if not (isinstance(subject.type, Parts) and is_tuple(subject.type) and star is None):
        subject = function.call_python(list, subject)
    length = function.call_python(len, subject)
    test, size = (ast.Eq(), count) if star is None else (ast.GtE(), count - 1)
    require(branch(function, comparisons.compare(function, test, length, number(size))))
    parts = [partial(subscripts.read, function, subject, at) for at in subscripts.unpacking(count, star)]
    return zip(parts, pattern.patterns, strict=True)
