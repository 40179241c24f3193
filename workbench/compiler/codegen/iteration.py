"""Loops over anything. A generator's body is copied around the code that uses its values, so it is
just as lazy as in Python."""

import ast
from collections.abc import Callable
from functools import partial
from types import FunctionType

from workbench.compiler import captures
from workbench.compiler.codegen import (
    collections,
    comparisons,
    conditions,
    flow,
    inlining,
    names,
    set_order,
    special,
    values,
)
from workbench.compiler.codegen.function import NOTHING, Edge, Function, Scope, Value, number
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.layouts import Packer
from workbench.compiler.registers import LENGTH
from workbench.compiler.runtime import iterators
from workbench.compiler.types import (
    GAME,
    NONE,
    NUMBERS,
    Bound,
    Cell,
    Items,
    Known,
    OneOf,
    Parts,
    Type,
    inner_types,
    join_all,
    python_class,
)
from workbench.kit import Move

Body = Callable[[Value], object]
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

_MOST_COPIES = 3


def each(function: Function, things: Value, body: Body) -> None:
    """Translate `body` for each of `things`."""
    scope = function.scope

    def visit(thing: Value) -> None:
        with function.within(scope, "turn"):
            function.attempt(partial(body, thing))

    def over(one: Value) -> Value:
        kind = one.type
        if isinstance(kind, Known) and isinstance(kind.value, type) and hasattr(kind.value, "__members__"):
            over(values.constant(function, list(kind.value)))  # type: ignore[call-overload]
        elif iterator := special.call(function, values.unwrapped(function, one), "__iter__"):
            flow.split(function, iterator, over)
        elif isinstance(kind, Parts):
            _over_parts(function, one, visit)
        elif isinstance(kind, Items):
            if set_order.is_set(kind):
                raise set_order.refusal()
            over_items(function, one, visit)
        elif isinstance(kind, Bound) and kind.role == "iterator":
            over(function.call_python(iterators.drained, one))
        elif isinstance(kind, Bound) and kind.role == "generator":
            inlining.inline(
                function,
                kind.routine,
                dict(zip(kind.names, values.parts_of(function, one), strict=True)),
                visit,
            )
        elif kind is NONE or kind in NUMBERS:
            function.fail(f"TypeError: '{python_class(kind).__name__}' object is not iterable")
        else:
            raise Unsupported(f"a loop runs over {kind}", "Loop over a list, a tuple or a range")
        return NOTHING

    flow.split(function, things, over)


def over_items(function: Function, items: Value, visit: Body) -> None:
    counter = (function.path, "loop index")  # with a space, so that no variable of the rules has its name
    function.variables[counter] = number(0)
    done: list[Edge] = []

    def turn() -> None:
        index = function.variables[counter].word
        more, finished = function.fork(
            function.get(f"icmp slt i64 {index}, {collections.header(function, items, LENGTH)}")
        )
        done.extend(finished)
        flow.merge(function, more)
        if function.routine.by_designer and python_class(items.type) is not tuple:
            function.check_stop()
        function.variables[counter] = number(function.get(f"add nsw i64 {index}, 1"))
        visit(collections.load(function, items, index))

    flow.loop(function, "items", turn)
    flow.merge(function, done)
    function.variables.pop(counter, None)


def _over_parts(function: Function, things: Value, visit: Body) -> None:
    parts = values.parts_of(function, things)
    item = join_all(part.type for part in parts)
    if len(parts) > _MOST_COPIES and not any(isinstance(kind, OneOf | Known) for kind in inner_types(item)):
        over_items(function, as_items(function, things), visit)
        return
    for at, part in enumerate(parts):
        if function.block is not None:
            with function.within(function.scope, at):
                visit(part)


def started(function: Function, things: Value) -> Value:
    """What a generator expression holds of the thing that it loops over, as `iter` is called at once."""
    return special.call(function, things, "__iter__") or things


def as_items(function: Function, things: Value) -> Value:
    """A tuple in memory, where it can be indexed."""
    parts = values.parts_of(function, things)
    kind = Items(join_all(part.type for part in parts), tuple)
    words = [word for part in parts for word in function.convert(part, kind.item).words]
    if any(word.startswith("%") for word in words):
        return collections.filled(function, kind, parts)
    place = Packer(function.layouts, function.program.table).place
    return Value(kind, (str(place([len(parts), len(parts), place(list(words))])),))


def comprehend(
    function: Function, node: Comprehension, body: Body, offer: Callable[[Value, Value], object] | None = None
) -> None:
    """Translate `body` for each value that a comprehension gives.

    Where making a value can do no harm, `offer` gets it instead, with whether it is wanted. A filter's
    branch is hard for a processor to guess, and this way there is none.
    """
    outer = function.scope
    is_a_function = node is outer.routine.node
    first = (
        names.read(function, names.FIRST_ITERABLE)
        if is_a_function
        else function.evaluate(node.generators[0].iter)
    )
    if isinstance(node, ast.SetComp) and set_order.is_set(first.type) and set_order.has_no_effects(node):
        first = set_order.as_list(first)

    def nest(things: Value, loop: ast.comprehension, *inner: ast.comprehension) -> None:
        def turn(thing: Value) -> None:
            function.translator.assign(function, loop.target, thing)
            skipped: list[Edge] = []

            def kept() -> None:
                if offer and not inner and len(loop.ifs) == 1 and _is_harmless(function, node, loop.ifs[0]):
                    wanted = comparisons.truth(function, function.evaluate(loop.ifs[0]))
                    offer(function.evaluate(node.elt), wanted)  # type: ignore[union-attr]
                    return
                for condition in loop.ifs:
                    yes, no = conditions.test(function, condition)
                    skipped.extend(no)
                    flow.merge(function, yes)
                if inner:
                    nest(function.evaluate(inner[0].iter), *inner)
                    return
                parts = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
                found = [function.evaluate(part) for part in parts]
                with function.within(outer, "given"):
                    body(values.tuple_of(found) if isinstance(node, ast.DictComp) else found[0])

            function.attempt(kept)
            flow.merge(function, skipped + function.leave())

        each(function, things, turn)

    with function.within(outer, "comprehension"):
        scope = Scope(function.path, outer.routine, captures.local_names(node), outer, outer, outer.line)
        with function.within(scope):
            names.make_cells(function, captures.cells_of(node))
            nest(first, *node.generators)
        for name in scope.names:
            function.variables.pop((scope.id, name), None)


def _may_fail(kind: Type | None) -> bool:
    return isinstance(kind, OneOf) or (isinstance(kind, Items) and kind.kind is Cell)


def _is_harmless(function: Function, node: Comprehension, condition: ast.expr) -> bool:
    """Whether its value is only names, or a move made of them, whose types the condition does not narrow."""

    def type_of(name: str) -> Type | None:
        key = names.variable(function, name)
        return function.variables[key].type if key in function.variables else None

    def harmless(part: ast.expr) -> bool:
        match part:
            case ast.Name():
                return type_of(part.id) is not None and not _may_fail(type_of(part.id))
            case ast.Call(
                func=ast.Name() as maker,
                args=[ast.Attribute(value=ast.Name(id=owner)) as action, *rest],
                keywords=[],
            ):
                is_method = isinstance(getattr(function.layouts.rules, action.attr, None), FunctionType)
                is_move = function.evaluate(maker).type == Known(Move)
                return is_move and is_method and type_of(owner) is GAME and all(map(harmless, rest))
        return False

    narrows = any(
        isinstance(part, ast.NamedExpr) or getattr(part, "id", "") == "isinstance"
        for part in ast.walk(condition)
    )
    return isinstance(node, ast.ListComp) and not narrows and harmless(node.elt)
