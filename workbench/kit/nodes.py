"""Read-only data that is made from a text, and that compiled games take as it is."""

from functools import cache
from inspect import get_annotations
from typing import Any, dataclass_transform

from workbench.kit.declarations import Declared


@dataclass_transform()
class Node(Declared):
    """It takes its fields in order."""

    def __init__(self, *values: Any) -> None:
        vars(self).update(zip(_field_names(type(self)), values, strict=True))


@cache
def _field_names(cls: type) -> list[str]:
    return [name for base in reversed(cls.__mro__) for name in get_annotations(base)]
