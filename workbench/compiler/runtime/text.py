"""Text that is made in play is only for the log, so compiled rules never build it."""

from types import GeneratorType
from typing import Any

REWORDINGS = ("capitalize", "format", "join", "lower", "replace", "strip", "title", "upper")


def prose(*parts: Any) -> str:
    for part in parts:
        if isinstance(part, GeneratorType):
            for _ in part:  # it may roll dice
                pass
    return f"{parts}"
