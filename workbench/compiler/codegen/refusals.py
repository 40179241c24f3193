"""The wording of refusals that several parts of the translator give."""

from typing import Any

from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.layouts import Layouts
from workbench.kit import Event

_INSTEAD = {
    "copy": "Use list(...) or .copy(), or make a new record from the old one's fields",
    "deepcopy": "Copy each list with list(...), and make new records from the old ones' fields",
    "dist": "Write math.sqrt(dx * dx + dy * dy)",
    "format": "Use an f-string",
    "groupby": "Count with a Counter, or gather into a defaultdict(list)",
    "hash": "Use the value itself as the key of a dict",
    "hypot": "Write math.sqrt(dx * dx + dy * dy)",
    "id": "Compare records with `is`, or use the record itself as a key",
    "repr": "Use an f-string",
    "vars": "Read each field by its name",
}


class NeedsText(Exception):
    """The rules read text that is made in play, or its letters. Translation starts again, and builds text."""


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
    if hasattr(python, "cache_info"):
        return Unsupported(f"{name}() has a cache", "Remove the decorator")
    if isinstance(python, type) and module not in ("builtins", "collections", "itertools"):
        return Unsupported(f"{name} is an ordinary class", "Make it a Record, a dataclass or a NamedTuple")
    cure = _INSTEAD.get(name, "Write it as a loop, or use a function that docs/compiling.md lists")
    return Unsupported(f"{name}() is not compiled", cure)


def log_text_is_read(layouts: Layouts) -> Exception:
    if not layouts.builds_text:
        return NeedsText()
    return Unsupported(
        "text made from a float, a record, a list or a format is compared or stored",
        "Make it from whole numbers and other text alone, or keep it for announce()",
    )
