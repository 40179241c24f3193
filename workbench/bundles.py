"""The scripts and style sheets of the widgets and of a published site, each joined into one text."""

import re
from functools import cache
from pathlib import Path

STATIC = Path(__file__).parent / "widgets" / "static"
SEAT_STYLES = (
    "stepper/stepper.css",
    "board/handover.css",
    "playtest/feedback.css",
    "board/rules.css",
    "board/closer_look.css",
    "playtest/seat.css",
)
LOBBY_STYLES = ("chrome/chrome.css", "playtest/feedback.css", "board/rules.css", "playtest/lobby.css")
_IMPORT = re.compile(r'^import \{[^}]*\} from "([\w./]+)";\n', re.MULTILINE)


@cache
def script(name: str) -> str:
    """A module with those it imports put in front: anywidget loads one text, which cannot import files."""
    sources: dict[Path, str] = {}

    def include(module: Path) -> None:
        source = module.read_text(encoding="utf-8")
        for imported in _IMPORT.findall(source):
            include((module.parent / imported).resolve())
        sources[module] = _IMPORT.sub("", source)

    include(STATIC / name)
    return "\n".join(sources.values())


def styles(*names: str) -> str:
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in ("common/theme.css", *names))
