"""The kinds of file that cards are exported as, and their names."""

import re
from pathlib import Path

FORMATS = ("pdf", "tts", "png")


def file_name(title: str, format: str) -> str:
    name = "-".join(re.findall(r"\w+", title.lower())) or "cards"
    return f"{name}.pdf" if format == "pdf" else f"{name}-{format}.zip"


def address_of(folder: Path) -> str:
    """Tabletop Simulator takes a path as it is, with no escapes."""
    return f"file:///{folder.as_posix().lstrip('/')}"
