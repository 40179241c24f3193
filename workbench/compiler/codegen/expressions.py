"""Expressions, each as the value that it gives."""

import ast
from collections.abc import Callable
from functools import partial

from workbench.compiler.codegen import (
    arithmetic,
    attributes,
    collections,
    comparisons,
    conditions,
    flow,
    iteration,
    names,
    records,
    subscripts,
    text,
    values,
)
from workbench.compiler.codegen.function import NOTHING, Function, Unreachable, Value, boolean
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.runtime import dicts, lists, sets
from workbench.compiler.runtime.primitives import check_hashable
from workbench.compiler.runtime.registry import SPREAD
from workbench.compiler.types import Known, Member, Parts, is_tuple, python_class

_COLLECTIONS: dict[type, tuple[type, object]] = {
    ast.List: (list, lists.List.append),
    ast.Tuple: (tuple, lists.List.append),
    ast.Set: (set, sets.Set.add),
    ast.SetComp: (set, sets.Set.add),
    ast.DictComp: (dict, dicts.put_pair),
}


def evaluate(function: Function, node: ast.expr) -> Value:
    if function.block is None:
        raise Unreachable
    if isinstance(node, ast.Constant):
        return values.constant(function, node.value)
    if isinstance(node, ast.Name):
        value = names.read(function, node.id)
    else:
        with function.within(function.scope, node):
            value = _evaluate(function, node)
    if (
        isinstance(value.type, Member | Parts)
        and (cls := python_class(value.type)) not in function.program.ordinary
    ):
        records.check_is_ordinary(cls)
        function.program.ordinary.add(cls)
    return value


def _evaluate(function: Function, node: ast.expr) -> Value:
    value_of = partial(evaluate, function)
    match node:
        case ast.Attribute(value=ast.Call(func=ast.Name(id="super"), args=[])):
            receiver = names.read(function, function.routine.function.__code__.co_varnames[0])
            return records.read(
                function,
                receiver,
                node.attr,
                None,
                values.as_python(function, names.read(function, "__class__")),
            )
        case ast.Attribute():
            return attributes.read(function, value_of(node.value), node.attr)
        case ast.Call():
            return _call(function, node)
        case ast.Subscript():
            return subscripts.read(function, value_of(node.value), subscripts.index_of(function, node.slice))
        case ast.BinOp(op=ast.Pow(), right=ast.UnaryOp(op=ast.USub())):
            return arithmetic.negative_power(function, value_of(node.left), value_of(node.right))
        case ast.BinOp():
            return arithmetic.binary(function, node.op, value_of(node.left), value_of(node.right))
        case ast.UnaryOp(op=ast.Not()):
            return comparisons.negated(function, comparisons.truth(function, value_of(node.operand)))
        case ast.UnaryOp():
            return arithmetic.unary(function, node.op, value_of(node.operand))
        case ast.Compare():
            return _chain(function, value_of(node.left), list(zip(node.ops, node.comparators, strict=True)))
        case ast.BoolOp():
            return _first_deciding(function, node.values, isinstance(node.op, ast.Or))
        case ast.IfExp():
            yes, no = conditions.test(function, node.test)
            return flow.alternatives(
                function, [(yes, partial(value_of, node.body)), (no, partial(value_of, node.orelse))]
            )
        case ast.NamedExpr():
            return names.write(function, node.target.id, value_of(node.value))
        case ast.Tuple() | ast.List() | ast.Set():
            return _display(function, node)
        case ast.Dict():
            return _dict(function, node)
        case ast.ListComp():
            return _comprehend_list(function, node)
        case ast.SetComp() | ast.DictComp():
            return _collect(function, node, partial(iteration.comprehend, function, node))
        case ast.Lambda():
            return names.closure_with_defaults(function, node)
        case ast.GeneratorExp():
            return names.generator(
                function, node, iteration.started(function, value_of(node.generators[0].iter))
            )
        case ast.JoinedStr():
            return text.f_string(function, node)
        case ast.Yield() | ast.YieldFrom():
            give = function.scope.on_yield
            assert give is not None
            value = value_of(node.value) if node.value else NOTHING
            iteration.each(function, value, give) if isinstance(node, ast.YieldFrom) else give(value)
            return NOTHING
    raise Unsupported(
        f"`{ast.unparse(node):.40}` is not compiled", "Write it with what docs/compiling.md lists"
    )


def _call(function: Function, node: ast.Call) -> Value:
    callee = evaluate(function, node.func)
    is_announced = isinstance(node.func, ast.Attribute) and node.func.attr in ("announce", "tell")
    arguments: list[Value] = []
    for argument in node.args:
        if is_announced and isinstance(argument, ast.JoinedStr):
            arguments.append(text.f_string(function, argument, only_for_the_log=True))
        elif not isinstance(argument, ast.Starred):
            arguments.append(evaluate(function, argument))
        elif isinstance((spread := evaluate(function, argument.value)).type, Parts) and is_tuple(spread.type):
            arguments += values.parts_of(function, spread)
        elif len(node.args) == 1 and (taker := _takes_any_number(callee)):
            callee, arguments = Value(Known(taker)), [spread]
        else:
            raise Unsupported(
                f"* spreads {spread.type} over a call",
                "Unpack it first, as in `a, b = pair`, or pass the list",
            )
    if not all(keyword.arg for keyword in node.keywords):
        raise Unsupported("** spreads a dict over a call", "Pass each value by itself, and use no decorator")
    named = {str(keyword.arg): evaluate(function, keyword.value) for keyword in node.keywords}
    return function.call(callee, arguments, named)


def _takes_any_number(callee: Value) -> object:
    return next((taker for python, taker in SPREAD.items() if callee.type == Known(python)), None)


def _dict(function: Function, node: ast.Dict) -> Value:
    parts = [
        values.tuple_of([evaluate(function, key), evaluate(function, value)])
        if key
        else evaluate(function, value)
        for key, value in zip(node.keys, node.values, strict=True)
    ]
    mapping = collections.new(function, node, dict)
    for key, part in zip(node.keys, parts, strict=True):
        function.call_python(
            dicts.put_pair if key else dicts.update, collections.refreshed(function, mapping), part
        )
    return collections.refreshed(function, mapping)


def _chain(function: Function, left: Value, links: list[tuple[ast.cmpop, ast.expr]]) -> Value:
    (operator, node), *rest = links
    written_out = isinstance(node, ast.List | ast.Set) and not any(
        isinstance(part, ast.Starred) for part in node.elts
    )
    if isinstance(operator, ast.In | ast.NotIn) and written_out and not rest:
        right = values.tuple_of([evaluate(function, part) for part in node.elts])  # type: ignore[attr-defined]  # takes no memory
        if isinstance(node, ast.Set) and python_class(left.type) is not set:
            function.call_python(check_hashable, values.tuple_of([left, right]))
    else:
        right = evaluate(function, node)
    result = comparisons.compare(function, operator, left, right)
    if not rest:
        return result
    yes, no = conditions.branch(function, result)
    with function.within(function.scope, node):
        return flow.alternatives(
            function, [(yes, partial(_chain, function, right, rest)), (no, lambda: boolean(False))]
        )


def _first_deciding(function: Function, nodes: list[ast.expr], wanted: bool) -> Value:
    """`a or b` and `a and b`, which give one of their operands."""
    first = evaluate(function, nodes[0])
    if len(nodes) == 1:
        return first
    decided, undecided = [], []

    def sort(value: Value) -> Value:
        yes, no = conditions.branch(function, value)
        for edge in yes if wanted else no:
            edge.variables[flow.RESULT] = value
            decided.append(edge)
        undecided.extend(no if wanted else yes)
        raise Unreachable

    function.attempt(partial(flow.split, function, first, sort))
    flow.merge(function, undecided)
    function.attempt(
        lambda: decided.extend(flow.leave_with(function, _first_deciding(function, nodes[1:], wanted)))
    )
    return flow.gather(function, decided)


def _display(function: Function, node: ast.Tuple | ast.List | ast.Set) -> Value:
    if not any(isinstance(part, ast.Starred) for part in node.elts) and not isinstance(node, ast.Set):
        parts = [evaluate(function, part) for part in node.elts]
        return (
            values.tuple_of(parts)
            if isinstance(node, ast.Tuple)
            else collections.new(function, node, list, parts)
        )

    if isinstance(node, ast.Tuple) and function.routine.in_runtime:
        return _joined_tuples(function, node)

    def fill(add: iteration.Body) -> None:
        for part in node.elts:
            with function.within(function.scope, part):
                if isinstance(part, ast.Starred):
                    iteration.each(function, evaluate(function, part.value), add)
                else:
                    add(evaluate(function, part))

    return _collect(function, node, fill)


def _joined_tuples(function: Function, node: ast.Tuple) -> Value:
    """The runtime only spreads tuples of fixed length in a tuple, and needs the result to be one too."""
    parts = []
    for part in node.elts:
        if isinstance(part, ast.Starred):
            parts += values.parts_of(function, evaluate(function, part.value))
        else:
            parts.append(evaluate(function, part))
    return values.tuple_of(parts)


def _comprehend_list(function: Function, node: ast.ListComp) -> Value:
    things = collections.new(function, node, list)

    def offer(thing: Value, wanted: Value) -> None:
        function.call_python(lists.append_if, collections.refreshed(function, things), thing, wanted)

    iteration.comprehend(function, node, lambda thing: offer(thing, boolean(True)), offer)
    return collections.refreshed(function, things)


def _collect(function: Function, node: ast.expr, fill: Callable[[iteration.Body], object]) -> Value:
    kind, add = _COLLECTIONS[type(node)]
    things = collections.new(function, node, kind)
    fill(lambda thing: function.call_python(add, collections.refreshed(function, things), thing))
    return collections.refreshed(function, things)
