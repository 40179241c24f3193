"""Statements, and the bodies of functions."""

import ast
from functools import partial

from workbench.compiler import captures, registers
from workbench.compiler.codegen import (
    arithmetic,
    attributes,
    collections,
    conditions,
    flow,
    iteration,
    iterators,
    names,
    patterns,
    subscripts,
    values,
)
from workbench.compiler.codegen.function import NOTHING, Edge, Function, Unreachable, Value
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.types import Items, Parts, is_tuple

_OUTSIDE = ("a variable outside the function is changed", "Keep what changes in a field of the game")
_ADVICE: dict[type, tuple[str, str]] = {
    ast.Try: ("try is used", "Test first with if, as in `if key in table:` or `if deck:`"),
    ast.With: ("with is used", "Call the functions yourself"),
    ast.Global: _OUTSIDE,
    ast.Import: ("a module is imported in play", "Import it at the top of the file"),
    ast.ImportFrom: ("a module is imported in play", "Import it at the top of the file"),
    ast.FunctionDef: ("a local function has a decorator", "Remove it"),
    ast.ClassDef: ("a class is defined in play", "Define it at the top of the file"),
}


def body(function: Function) -> None:
    """Translate the function of the current scope."""
    scope = function.scope
    node, on_return = scope.routine.node, scope.on_return
    assert on_return is not None
    scope.line = node.lineno
    if not isinstance(node, ast.GeneratorExp):
        names.make_cells(function, captures.cells_of(node))
    if isinstance(node, ast.Lambda):
        function.attempt(lambda: on_return(function.evaluate(node.body)))
    elif isinstance(node, ast.GeneratorExp):
        assert scope.on_yield is not None
        function.attempt(partial(iteration.comprehend, function, node, scope.on_yield))
    else:
        block(function, node.body)
    if function.block is not None:
        function.attempt(partial(on_return, NOTHING))


def block(function: Function, nodes: list[ast.stmt]) -> None:
    for node in nodes:
        if function.block is None:
            return
        function.scope.line = node.lineno
        with function.within(function.scope, node):
            function.attempt(partial(_statement, function, node))


def _arm(function: Function, edges: list[Edge], nodes: list[ast.stmt]) -> list[Edge]:
    if not nodes:
        return edges
    flow.merge(function, edges)
    block(function, nodes)
    return function.leave()


def _statement(function: Function, node: ast.stmt) -> None:
    scope = function.scope
    match node:
        case ast.Pass() | ast.Nonlocal() | ast.Expr(value=ast.Constant()) | ast.AnnAssign(value=None):
            pass
        case ast.Expr():
            function.evaluate(node.value)
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda() as local) | (
            ast.FunctionDef(name=name, decorator_list=[]) as local
        ):
            names.define(function, name, local)
        case ast.Assign(value=source) | ast.AnnAssign(value=ast.expr() as source):
            value = function.evaluate(source)
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            value = iterators.kept(function, value) if len(targets) > 1 else value
            for target in targets:
                assign(function, target, value)
        case ast.AugAssign():
            _update(function, node)
        case ast.Delete():
            for target in node.targets:
                _delete(function, target)
        case ast.Return():
            assert scope.on_return is not None
            scope.on_return(function.evaluate(node.value) if node.value else NOTHING)
        case ast.If():
            yes, no = conditions.test(function, node.test)
            flow.merge(function, _arm(function, yes, node.body) + _arm(function, no, node.orelse))
        case ast.For() | ast.While():
            _loop(function, node)
        case ast.Break() | ast.Continue():
            scope.loops[-1][isinstance(node, ast.Continue)].extend(function.leave())
        case ast.Match():
            _match(function, node)
        case ast.Assert():
            yes, no = conditions.test(function, node.test)
            flow.merge(function, no)
            function.attempt(partial(function.fail, f"AssertionError: {_message(function, node.msg)}"))
            flow.merge(function, yes)
        case ast.Raise(exc=ast.Name(id="GameOver")) if not scope.routine.by_designer:
            function.set_register(registers.FAULT, registers.GAME_OVER)
            function.unwind()
        case ast.Raise(exc=ast.expr() as error):
            function.fail(_describe(function, error))
        case ast.Try(handlers=[ast.ExceptHandler(type=ast.Name(id="GameOver"))]) if (
            not scope.routine.by_designer
        ):
            _until_game_over(function, node)
        case _:
            advice = (
                f"`{ast.unparse(node).splitlines()[0]:.40}` is not compiled",
                "Write it with what docs/compiling.md lists",
            )
            raise Unsupported(*_ADVICE.get(type(node), advice))


def assign(function: Function, target: ast.expr, value: Value) -> None:
    match target:
        case ast.Name():
            names.write(function, target.id, value)
        case ast.Attribute():
            attributes.write(function, function.evaluate(target.value), target.attr, value)
        case ast.Subscript():
            things = function.evaluate(target.value)
            with function.within(function.scope, target):
                subscripts.write(function, things, subscripts.index_of(function, target.slice), value)
        case ast.Tuple() | ast.List():
            with function.within(function.scope, target):
                unpacked = flow.split(function, value, partial(_unpacked, function, target.elts))
            for part, each in zip(target.elts, values.parts_of(function, unpacked), strict=True):
                assign(function, part.value if isinstance(part, ast.Starred) else part, each)


def _delete(function: Function, target: ast.expr) -> None:
    if isinstance(target, ast.Name):
        names.delete(function, target.id)
    elif isinstance(target, ast.Subscript):
        things = function.evaluate(target.value)
        with function.within(function.scope, target):
            subscripts.write(function, things, subscripts.index_of(function, target.slice), None)
    else:
        raise Unsupported(f"`del {ast.unparse(target):.40}` removes a field", "Set it to None")


def _unpacked(function: Function, targets: list[ast.expr], value: Value) -> Value:
    star = next((at for at, part in enumerate(targets) if isinstance(part, ast.Starred)), None)
    problem = f"ValueError: the wrong number of values to unpack into {len(targets)} names"
    if isinstance(value.type, Parts) and is_tuple(value.type) and star is None:
        if len(value.type.parts) != len(targets):
            function.fail(problem)
        return values.tuple_of(values.parts_of(function, value))
    indexed = isinstance(value.type, Items) and value.type.kind is list
    items = value if indexed else function.call_python(list, value)
    length = collections.header(function, items, registers.LENGTH)
    wrong = f"ne i64 {length}, {len(targets)}" if star is None else f"slt i64 {length}, {len(targets) - 1}"
    function.fail_if(function.get(f"icmp {wrong}"), problem)
    return values.tuple_of(
        [subscripts.read(function, items, index) for index in subscripts.unpacking(len(targets), star)]
    )


def _update(function: Function, node: ast.AugAssign) -> None:
    def updated(old: Value) -> Value:
        return arithmetic.in_place(function, node.op, old, function.evaluate(node.value))

    target = node.target
    if isinstance(target, ast.Name):
        names.write(function, target.id, updated(names.read(function, target.id)))
        return
    owner = function.evaluate(target.value)
    if isinstance(target, ast.Attribute):
        attributes.write(function, owner, target.attr, updated(attributes.read(function, owner, target.attr)))
    else:
        index = subscripts.index_of(function, target.slice)
        subscripts.write(function, owner, index, updated(subscripts.read(function, owner, index)))


def _loop(function: Function, node: ast.For | ast.While) -> None:
    scope = function.scope
    breaks: list[Edge] = []
    finished: list[Edge] = []

    def turn(thing: Value | None = None) -> None:
        continues: list[Edge] = []
        scope.line = node.lineno
        if isinstance(node, ast.For):
            assert thing is not None
            assign(function, node.target, thing)
        else:
            if not scope.routine.wraps_around:
                function.check_stop()
            yes, no = conditions.test(function, node.test)
            finished.extend(no)
            flow.merge(function, yes)
        scope.loops.append((breaks, continues))
        block(function, node.body)
        scope.loops.pop()
        flow.merge(function, continues + function.leave())

    if isinstance(node, ast.While):
        flow.loop(function, node, turn)
    else:
        source = node.iter
        if isinstance(source, ast.GeneratorExp):
            function.attempt(partial(iteration.comprehend, function, source, turn))
        else:
            function.attempt(lambda: iteration.each(function, function.evaluate(source), turn))
        finished = function.leave()
    flow.merge(function, _arm(function, finished, node.orelse) + breaks)


def _match(function: Function, node: ast.Match) -> None:
    subject = function.evaluate(node.subject)
    ends: list[Edge] = []
    for case in node.cases:
        if function.block is None:
            break
        function.scope.line = case.pattern.lineno
        with function.within(function.scope, case):
            yes, no = patterns.case(function, subject, case.pattern)
        if case.guard:
            flow.merge(function, yes)
            yes, refused = conditions.test(function, case.guard)
            no += refused
        ends += _arm(function, yes, case.body)
        flow.merge(function, no)
    flow.merge(function, ends + function.leave())


def _until_game_over(function: Function, node: ast.Try) -> None:
    function.catchers.append([])
    block(function, node.body)
    ends = function.leave()
    flow.merge(function, function.catchers.pop())
    if function.block is not None:
        over, failed = function.fork(
            function.get(f"icmp eq i64 {function.register(registers.FAULT)}, {registers.GAME_OVER}")
        )
        flow.merge(function, failed)
        function.unwind()
        flow.merge(function, over)
        function.set_register(registers.BLAME, 0)
        block(function, node.handlers[0].body)
    flow.merge(function, ends + function.leave())


def _describe(function: Function, error: ast.expr) -> str:
    if not isinstance(error, ast.Call):
        return ast.unparse(error)
    name, text = ast.unparse(error.func), _message(function, error.args[-1] if error.args else None)
    return (
        f"{name}: {text}"
        if name.endswith(("Error", "Exception", "Iteration")) and name != "RuleError"
        else text
    )


def _message(function: Function, node: ast.expr | None) -> str:
    """An error's text, with … for whatever is only known in play."""
    if isinstance(node, ast.JoinedStr):
        return "".join(str(part.value) if isinstance(part, ast.Constant) else "…" for part in node.values)
    try:
        return (
            str(values.as_python(function, function.evaluate(node)))
            if isinstance(node, ast.Name | ast.Constant)
            else ""
        )
    except (Unsupported, Unreachable):
        return "…"
