"""Read-only data that is made from a text, and that compiled games take as it is."""

from collections.abc import Callable, Iterator
from functools import cache
from inspect import get_annotations
from typing import Any, TypeVar, dataclass_transform

from workbench.kit.declarations import Declared

Routine = TypeVar("Routine", bound=Callable[..., Any])


@dataclass_transform()
class Node(Declared):
    """It takes its fields in order."""

    def __init__(self, *values: Any) -> None:
        cls: type = type(self)
        vars(self).update(zip(_field_names(cls), values, strict=True))


@cache
def _field_names(cls: type) -> list[str]:
    return [name for base in reversed(cls.__mro__) for name in get_annotations(base)]


def nodes_in(root: Any) -> Iterator[Node]:
    """Each once, at any depth."""
    seen, waiting = set(), [root]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list | tuple):
            waiting.extend(value)
        elif isinstance(value, Node) and id(value) not in seen:
            seen.add(id(value))
            waiting.extend(vars(value).values())
            yield value


def inlined(function: Routine) -> Routine:
    """Compile a function in place of each call: to save the call, or to leave out code that its result rules out."""
    setattr(function, "is_inlined", True)  # noqa: B010
    return function
