"""The text of a game's rules, wherever they were written, as the files of a design's folder."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from workbench.designs.folders import RULEBOOK, RULES_FILE, bundled_name
from workbench.designs.modules import package_of
from workbench.designs.rulebooks.classes import source_of
from workbench.designs.rulebooks.sliders import without_values

GATHERED = b"# Gathered from a notebook or script. Saving the design from there again replaces this file.\n"

_cells: WeakKeyDictionary[type, tuple[str, ...]] = WeakKeyDictionary()


class _Statement(NamedTuple):
    text: str
    node: ast.stmt
    binds: set[str]
    alters: set[str]
    uses: set[str]


def remember_cells(rules: type, cells: Sequence[str]) -> None:
    """The notebook cells that had been run, in order, when these rules were last found to work."""
    _cells[rules] = tuple(cells)


def sources_of(rules: type) -> dict[str, bytes]:
    """By path within the folder. Empty for a bundled game, and for rules whose text cannot be found.

    A rulebook is given without its sliders' values, which belong to a design's settings.
    """
    if source := source_of(rules):
        own = sources_of(source.base) if package_of(source.base) else {}
        return own | {RULEBOOK: without_values(source.text).encode()}
    if package := package_of(rules):
        return {
            path.relative_to(package.folder).as_posix(): text
            for path, text in sorted(package.sources.items())
        }
    if bundled_name(rules):
        return {}
    try:
        cells = _cells.get(rules) or [inspect.getsource(sys.modules[rules.__module__])]
    except (OSError, TypeError, KeyError):
        return {}
    text = _gathered(rules.__name__, [statement for cell in cells for statement in _statements(cell)])
    return {RULES_FILE: GATHERED + text.encode()} if text else {}


def _gathered(name: str, statements: list[_Statement]) -> str:
    """The last definition of a name and of all that it uses, in an order in which they can run."""
    last = {bound: at for at, statement in enumerate(statements) for bound in statement.binds}
    if name not in last:
        return ""
    needed, waiting = {at for bound, at in last.items() if bound.startswith("*")}, [name]
    for used in waiting:
        later = [at for at, each in enumerate(statements) if used in each.alters and at > last[used]]
        for at in {last[used], *later} - needed:
            needed.add(at)
            waiting += statements[at].uses & last.keys() - {*waiting}

    ordered: dict[int, None] = {}

    def put(at: int, under_way: frozenset[int]) -> None:
        """A cell that was run again must still come before those that build on it."""
        early = {last[used] for used in _used_at_once(statements[at].node) & last.keys()}
        for other in sorted(early & needed - under_way - {at, *ordered}):
            put(other, under_way | {at})
        ordered[at] = None

    for at in sorted(needed, key=lambda at: (_rank(statements[at].node), at)):
        put(at, frozenset())
    text, was_definition = "", False
    for written, node, *_ in (statements[at] for at in ordered):
        is_definition = isinstance(node, ast.ClassDef | ast.FunctionDef)
        if not (_rank(node) < 2 and f"{written}\n" in text):
            text += "\n\n" * (is_definition or was_definition) + written + "\n"
            was_definition = is_definition
    return text


def _rank(node: ast.stmt) -> int:
    if isinstance(node, ast.ImportFrom) and node.module == "__future__":
        return 0
    return 1 if isinstance(node, ast.Import | ast.ImportFrom) else 2


def _statements(cell: str) -> Iterator[_Statement]:
    try:
        body = ast.parse(cell).body
    except SyntaxError:
        return
    lines = re.split(r"\r\n?|\n", cell)  # as Python counts them, unlike splitlines
    for node in body:
        first = min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", ()))])
        while first > 1 and lines[first - 2].startswith("#"):
            first -= 1
        shares_a_line = sum(
            other.lineno <= node.lineno <= (other.end_lineno or 0) for other in body
        ) > 1 or any(other.lineno == node.end_lineno for other in body if other is not node)
        text = ast.unparse(node) if shares_a_line else "\n".join(lines[first - 1 : node.end_lineno])
        yield _Statement(text, node, set(_bound(node)), set(_altered(node)), set(_used(node)))


def _bound(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.ClassDef | ast.FunctionDef):
        yield node.name
    elif isinstance(node, ast.Import | ast.ImportFrom):
        module = getattr(node, "module", "")
        for alias in node.names:
            always = alias.name == "*" or module == "__future__"
            yield f"*{module}.{alias.name}" if always else alias.asname or alias.name.partition(".")[0]
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, ast.AugAssign | ast.comprehension | ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from _bound(child)


def _altered(node: ast.AST) -> Iterator[str]:
    """The names in `NAME[key] = ...`, `NAME.field = ...`, `NAME += ...` and `NAME.append(...)`."""
    subjects: list[ast.expr] = []
    if isinstance(node, ast.Assign):
        subjects = [target for target in node.targets if not isinstance(target, ast.Name)]
    elif isinstance(node, ast.AugAssign):
        subjects = [node.target]
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        method = node.value.func
        subjects = (
            [method] if getattr(method, "attr", "") in ("append", "extend", "update", "add", "insert") else []
        )
    elif isinstance(node, ast.For | ast.If):
        for child in [*node.body, *node.orelse]:
            yield from _altered(child)
    for subject in subjects:
        while isinstance(subject, ast.Attribute | ast.Subscript):
            subject = subject.value
        if isinstance(subject, ast.Name):
            yield subject.id


def _used(node: ast.AST, local: frozenset[str] = frozenset()) -> Iterator[str]:
    """A function's own variables do not count, or a parameter called `match` would bring in the notebook's."""
    if isinstance(
        node, ast.FunctionDef | ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
    ):
        parts = list(ast.walk(node))
        local |= {part.arg for part in parts if isinstance(part, ast.arg)}
        local |= {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)}
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id not in local:
        yield node.id
    for hint in filter(None, [getattr(node, "annotation", None), getattr(node, "returns", None)]):
        yield from re.findall(r"\w+", ast.unparse(hint))  # which may be in quotes
    for child in ast.iter_child_nodes(node):
        yield from _used(child, local)


def _used_at_once(node: ast.AST) -> set[str]:
    """Leaving out the bodies of functions, which run later."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    later = node.body if isinstance(node, ast.FunctionDef) else []
    return {
        name for child in ast.iter_child_nodes(node) if child not in later for name in _used_at_once(child)
    }
