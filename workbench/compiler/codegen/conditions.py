"""Conditions, as the ways on if they hold and if they do not."""

import ast
from functools import partial

from workbench.compiler.codegen import comparisons, flow, names
from workbench.compiler.codegen.function import Edge, Function, Value
from workbench.compiler.types import Known, OneOf, Ref

Outcomes = tuple[list[Edge], list[Edge]]


def branch(function: Function, value: Value) -> Outcomes:
    return function.fork(function.bit(comparisons.truth(function, value).word))


def test(function: Function, node: ast.expr) -> Outcomes:
    yes: list[Edge] = []
    no: list[Edge] = []
    if function.block is not None:
        function.attempt(partial(_test, function, node, yes, no))
    return yes, no


def _test(function: Function, node: ast.expr, yes: list[Edge], no: list[Edge]) -> None:
    match node:
        case ast.UnaryOp(op=ast.Not()):
            _test(function, node.operand, no, yes)
            return
        case ast.BoolOp():
            onward: list[Edge] = function.leave()
            for part in node.values:
                flow.merge(function, onward)
                held, failed = test(function, part)
                onward = held if isinstance(node.op, ast.And) else failed
                (no if isinstance(node.op, ast.And) else yes).extend(failed if onward is held else held)
            (yes if isinstance(node.op, ast.And) else no).extend(onward)
            return
    key = names.variable(function, _subject(node))
    value = function.variables.get(key) if key else None
    if key and value and isinstance(value.type, OneOf):
        # Each way on knows which of its types the variable has.
        variants = flow.variants(function, value)
        edges = function.switch(value.word, [[tag] for tag in range(len(variants))])
        for edge, variant in zip(edges, variants, strict=True):
            function.enter(edge)
            function.variables[key] = variant
            function.attempt(partial(_test, function, node, yes, no))
        return
    classes = _classes_tested(function, node)
    held, failed = branch(function, function.evaluate(node))
    if (
        key
        and value
        and isinstance(value.type, Ref)
        and not value.type.exact
        and classes
        and issubclass(classes, value.type.cls)
    ):
        for edge in held:
            edge.variables[key] = Value(Ref(classes), value.words)
    yes += held
    no += failed


def _subject(node: ast.expr) -> str:
    """The variable whose type a condition asks about."""
    match node:
        case (
            ast.Name(id=name)
            | ast.Call(func=ast.Name(id="isinstance"), args=[ast.Name(id=name), _])
            | ast.Compare(left=ast.Name(id=name), ops=[ast.Is() | ast.IsNot()])
        ):
            return name
    return ""


def _classes_tested(function: Function, node: ast.expr) -> type | None:
    match node:
        case ast.Call(func=ast.Name(id="isinstance"), args=[ast.Name(), ast.Name() as cls]):
            kind = function.evaluate(cls).type
            return kind.value if isinstance(kind, Known) and isinstance(kind.value, type) else None
    return None
