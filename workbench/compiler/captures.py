"""Which variables a lambda, local function or generator expression takes from the code around it.

Most are copied when the closure is made. One that may be assigned while the closure is still in use is a
*cell*: it lives in the heap, where both can see it change.
"""

import ast
from collections.abc import Iterator
from functools import lru_cache

CLOSURES = (ast.FunctionDef, ast.Lambda, ast.GeneratorExp)
_COMPREHENSIONS = (ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp)
_SCOPES = (*CLOSURES, *_COMPREHENSIONS)
_EXHAUST_AN_ITERATOR = frozenset(
    [
        "all",
        "any",
        "dict",
        "extend",
        "frozenset",
        "join",
        "list",
        "max",
        "min",
        "next",
        "prod",
        "set",
        "sorted",
        "sum",
        "tuple",
        "update",
        "Counter",
        "deque",
    ]
)
_WRAP_AN_ITERATOR = frozenset(
    ["chain", "dropwhile", "enumerate", "filter", "islice", "map", "pairwise", "takewhile", "zip"]
)
_TAKE_A_KEY = frozenset(["max", "min", "nlargest", "nsmallest", "sort", "sorted"])
_WRAP_A_FUNCTION = frozenset(["dropwhile", "filter", "map", "takewhile"])


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """The nodes that run in a scope itself. Nested scopes are among them, but not what runs inside those."""
    waiting = _inside(scope)
    while waiting:
        node = waiting.pop()
        yield node
        waiting += _outside(node) if isinstance(node, _SCOPES) else ast.iter_child_nodes(node)


def _outside(scope: ast.AST) -> list[ast.AST]:
    """The parts that are evaluated where the scope is written."""
    if isinstance(scope, _COMPREHENSIONS):
        return [scope.generators[0].iter]
    assert isinstance(scope, ast.FunctionDef | ast.Lambda)
    return list(defaults_of(scope).values())


def _inside(scope: ast.AST) -> list[ast.AST]:
    if isinstance(scope, ast.FunctionDef | ast.Lambda):
        return [*scope.body] if isinstance(scope.body, list) else [scope.body]
    assert isinstance(scope, _COMPREHENSIONS)
    first, *others = scope.generators
    results = [scope.key, scope.value] if isinstance(scope, ast.DictComp) else [scope.elt]
    return [first.target, *first.ifs, *others, *results]


def defaults_of(function: ast.FunctionDef | ast.Lambda) -> dict[str, ast.expr]:
    spec = function.args
    trailing = zip(reversed(spec.posonlyargs + spec.args), reversed(spec.defaults), strict=False)
    pairs = [*reversed(list(trailing)), *zip(spec.kwonlyargs, spec.kw_defaults, strict=True)]
    return {parameter.arg: default for parameter, default in pairs if default}


def has_computed_default(function: ast.FunctionDef | ast.Lambda) -> bool:
    return not all(isinstance(default, ast.Constant) for default in defaults_of(function).values())


def _assigned_name(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    return node.name if isinstance(node, ast.FunctionDef | ast.MatchAs | ast.MatchStar) else None


@lru_cache(maxsize=8192)
def local_names(scope: ast.AST) -> frozenset[str]:
    if isinstance(scope, _COMPREHENSIONS):
        targets = [node for loop in scope.generators for node in ast.walk(loop.target)]
        return frozenset(filter(None, map(_assigned_name, targets)))
    assert isinstance(scope, ast.FunctionDef | ast.Lambda)
    spec = scope.args
    parameters = [*spec.posonlyargs, *spec.args, *spec.kwonlyargs, spec.vararg, spec.kwarg]
    names, borrowed = {parameter.arg for parameter in parameters if parameter}, set()
    for node in own_nodes(scope):
        if name := _assigned_name(node):
            names.add(name)
        elif isinstance(node, _COMPREHENSIONS):
            names.update(part.target.id for part in ast.walk(node) if isinstance(part, ast.NamedExpr))
        elif isinstance(node, ast.Nonlocal):
            borrowed.update(node.names)
    return frozenset(names - borrowed)


@lru_cache(maxsize=8192)
def free_names(scope: ast.AST) -> frozenset[str]:
    names: set[str] = set()
    for node in own_nodes(scope):
        if isinstance(node, ast.Name):
            names.add(node.id)
        elif isinstance(node, _SCOPES):
            names |= free_names(node)
    return frozenset(names - local_names(scope))


@lru_cache(maxsize=8192)
def cells_of(scope: ast.AST) -> frozenset[str]:
    closures = dict(_closures_in(scope, local_names(scope)))
    return _Lifetimes(scope, closures).cells() if any(closures.values()) else frozenset()


def _closures_in(scope: ast.AST, visible: frozenset[str]) -> Iterator[tuple[ast.AST, frozenset[str]]]:
    """Each closure at any depth, with those of the `visible` variables that it takes."""
    for node in own_nodes(scope):
        if isinstance(node, CLOSURES):
            yield node, free_names(node) & visible
        if isinstance(node, _SCOPES):
            yield from _closures_in(node, visible - local_names(node))


class _Lifetimes:
    """Finds, from the syntax alone, the code that may run while each closure of a scope is in use."""

    def __init__(self, scope: ast.AST, closures: dict[ast.AST, frozenset[str]]) -> None:
        self._scope, self._closures = scope, closures
        self._parents = {child: node for node in ast.walk(scope) for child in ast.iter_child_nodes(node)}
        self._cells: set[str] = set()

    def cells(self) -> frozenset[str]:
        known = -1
        while known < len(self._cells):  # a local function that is a cell is itself kept for longer
            known = len(self._cells)
            for closure, taken in self._closures.items():
                self._cells |= taken & _assigned_from_inside(closure)
                for span in self._spans(closure, frozenset()):
                    self._cells.update(name for name in taken if self._may_change(name, closure, span))
        return frozenset(self._cells)

    def _may_change(self, name: str, closure: ast.AST, span: ast.AST | None) -> bool:
        if span is not None:
            return any(self._assignments(name, span))
        if isinstance(self._scope, _COMPREHENSIONS):
            return True
        for assignment in self._assignments(name, self._scope):
            around = [assignment, *self._ancestors(assignment)]
            statement = next((node for node in around if isinstance(node, ast.stmt)), None)
            in_a_loop = any(isinstance(node, ast.For | ast.While) for node in around)
            if assignment is closure:
                continue
            if in_a_loop or statement is None or (statement.end_lineno or 0) >= getattr(closure, "lineno", 0):
                return True
        return False

    def _assignments(self, name: str, within: ast.AST) -> list[ast.AST]:
        return [
            node
            for node in ast.walk(within)
            if node is not self._scope
            and _assigned_name(node) == name
            and not any(
                name in local_names(inner) for inner in self._ancestors(node) if isinstance(inner, _SCOPES)
            )
        ]

    def _ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while (node := self._parents[node]) is not self._scope:
            yield node

    def _spans(self, closure: ast.AST, asking: frozenset[ast.AST]) -> Iterator[ast.AST | None]:
        """The nodes during which a closure is in use. None stands for the rest of the scope."""
        name = _name_of(closure, self._parents[closure])
        if name is None:
            yield self._span_of(closure, isinstance(closure, ast.GeneratorExp))
            return
        assert isinstance(closure, ast.FunctionDef | ast.Lambda)
        if name in self._cells or has_computed_default(closure):
            yield None
        # A named function takes its variables afresh wherever its name is read.
        for use in ast.walk(self._scope):
            if isinstance(use, ast.Name) and use.id == name and isinstance(use.ctx, ast.Load):
                parent = self._parents[use]
                if not (isinstance(parent, ast.Call) and parent.func is use):
                    yield self._span_of(use, is_iterator=False)
                else:
                    yield self._span_of(parent, is_iterator=True) if is_generator(closure) else parent
                for outer in self._ancestors(use):
                    if isinstance(outer, CLOSURES) and outer not in asking | {closure}:
                        yield from self._spans(outer, asking | {closure})

    def _span_of(self, node: ast.AST, is_iterator: bool) -> ast.AST | None:
        parent = self._parents[node]
        if isinstance(parent, ast.keyword):
            call = self._parents[parent]
            return call if parent.arg == "key" and _callee(call) in _TAKE_A_KEY else None
        if isinstance(parent, ast.Call):
            if _callee(parent) in (_WRAP_AN_ITERATOR if is_iterator else _WRAP_A_FUNCTION):
                return self._span_of(parent, is_iterator=True)
            exhausts = is_iterator and _callee(parent) in _EXHAUST_AN_ITERATOR and parent.args[0] is node
            return parent if exhausts or parent.func is node else None
        if is_iterator and isinstance(parent, ast.comprehension):
            owner = self._parents[parent]
            if isinstance(owner, ast.GeneratorExp) and owner is not self._scope:
                return self._span_of(owner, is_iterator=True)
            return owner
        loops = isinstance(parent, ast.For | ast.YieldFrom | ast.Starred | ast.Compare)
        return parent if is_iterator and loops else None


def is_generator(function: ast.AST) -> bool:
    return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in own_nodes(function))


def _name_of(closure: ast.AST, parent: ast.AST) -> str | None:
    match closure, parent:
        case (ast.FunctionDef(name=name), _) | (ast.Lambda(), ast.Assign(targets=[ast.Name(id=name)])):
            return name
    return None


def _callee(call: ast.AST) -> str:
    function = getattr(call, "func", None)
    return getattr(function, "id", None) or getattr(function, "attr", "")


def _assigned_from_inside(closure: ast.AST) -> set[str]:
    if isinstance(closure, ast.GeneratorExp):
        return {node.target.id for node in ast.walk(closure) if isinstance(node, ast.NamedExpr)}
    return {name for node in own_nodes(closure) if isinstance(node, ast.Nonlocal) for name in node.names}
