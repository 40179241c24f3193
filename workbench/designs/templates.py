"""The rulebooks that a new game can start from."""

import re
from pathlib import Path

from workbench.designs import files
from workbench.kit.errors import pick

FREE_TABLE = "free_table"


def templates() -> list[str]:
    """The names of the rulebook templates that come with the workbench."""
    names = (path.parent.name for path in files.bundled("templates").glob("*/rulebook.txt"))
    return sorted(names, key=lambda name: (name == FREE_TABLE, name))


def folder_of(name: str) -> Path:
    return files.bundled("templates") / pick(
        "template", re.sub(r"[\s-]+", "_", str(name).strip()), templates()
    )


def with_sentence(text: str, heading: str, said: str) -> str:
    """A rulebook with one line of prose or columns replaced, or else added near the top."""
    line = f"{heading}: {' '.join(said.split())}"
    own = re.compile(rf"^{heading}\s*:.*(\n[ \t]+\S.*)*", re.IGNORECASE | re.MULTILINE)
    if own.search(text):
        return own.sub(lambda _: line, text, 1)
    before = re.search(r"^Players\s*:.*\n", text, re.IGNORECASE | re.MULTILINE)
    at = before.end() if before and heading != "Title" else 0
    return f"{text[:at]}{line}\n{text[at:]}"
