"""The wording of refusals that several parts of the translator give."""

from typing import Any

from workbench.compiler.diagnostics import Unsupported
from workbench.kit import Event


def foreign(python: Any) -> Unsupported:
    name = getattr(python, "__name__", type(python).__name__)
    module = getattr(python, "__module__", None) or type(getattr(python, "__self__", None)).__module__
    if "random" in module or module == "secrets":
        return Unsupported(
            f"{name}() is not the game's own chance", "Use self.roll(sides) or self.shuffle(pile)"
        )
    if python is print:
        return Unsupported("print() is called", 'Use self.announce("...") to write in the log')
    if python is Event:
        return Unsupported("an Event is made in play", "Make it once, at the top of the file")
    if isinstance(python, type) and module not in ("builtins", "collections", "itertools"):
        return Unsupported(f"{name} is an ordinary class", "Make it a Record or a NamedTuple")
    return Unsupported(
        f"{name}() is not compiled", "Write it as a loop, or use a function that docs/compiling.md lists"
    )
