"""Values that take another type when they are stored, such as an int in a list of floats.

Arithmetic and comparisons give the same results either way. So a change is only refused if the rules also ask
such a value for its type, which is known when the whole program has been translated.
"""

from collections.abc import Callable

from workbench.compiler.codegen.function import Function
from workbench.compiler.codegen.program import Program
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.types import FLOAT, INT, STR, Type, is_tuple, python_class


class _TypeIsAsked(Unsupported):
    def __init__(self, stored: type, tells_apart: Callable[[type], bool]) -> None:
        super().__init__("", "Convert it where it is stored, or keep the two types apart")
        self.stored, self.tells_apart = stored, tells_apart


def record(function: Function, source: Type, target: Type) -> None:
    if function.place().line and python_class(source) is not python_class(target):
        function.program.type_changes.add((python_class(source), python_class(target)))


def check(function: Function, kind: Type, tells_apart: Callable[[type], bool]) -> None:
    """`tells_apart(original)` is whether the code here would differ for a value that had that class."""
    if function.place().line and (kind in (INT, FLOAT, STR) or is_tuple(kind)):
        function.note(_TypeIsAsked(python_class(kind), tells_apart))


def applicable(program: Program, notes: list[Unsupported]) -> list[Unsupported]:
    """The notes, without those about types that never change."""
    changes = program.type_changes | {
        (type(default), python_class(kind))
        for cls in program.layouts.classes
        for name, (_, kind) in program.layouts.slots(cls).items()
        if kind is not None and isinstance(default := getattr(cls, name, None), int | str | tuple)
    }
    return [note for note in notes if not isinstance(note, _TypeIsAsked) or _applies(note, changes)]


def _applies(note: _TypeIsAsked, changes: set[tuple[type, type]]) -> bool:
    originals = [note.stored]
    for known in originals:
        originals += sorted({old for old, new in changes if new is known} - {*originals}, key=str)
    found = next(filter(note.tells_apart, originals[1:]), None)
    if found is not None:
        note.what = f"the type of a value is used, and {found.__name__} is stored as {note.stored.__name__}"
    return found is not None
