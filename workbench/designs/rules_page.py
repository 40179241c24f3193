"""The rules as a player reads them: `rules.md` or else the rulebook, with the design's settings filled in."""

import inspect
import re
from pathlib import Path

from workbench.designs import files, folders
from workbench.designs.rulebooks import page
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit.layout import words

_LARGEST_FILE = 1 << 20
_VALUE = re.compile(r"\{(\w+)\}")
_EITHER = re.compile(r"\{(\w+)(?:=([^?{}]*))?\?([^|{}]*)(?:\|([^{}]*))?\}")


def path_of(snapshot: DesignSnapshot) -> Path | None:
    """Rules that extend a bundled game's get its text, where the folder has none."""
    shipped = folders.shipped_folders(snapshot.rules)
    paths = [folder / folders.RULES_PAGE for folder in [snapshot.folder, *shipped] if folder]
    return next((path for path in paths if path.is_file()), None)


def markdown_of(snapshot: DesignSnapshot) -> str:
    """`{name}` is a setting's value. `{name? this | that}` and `{name=value? this}` choose by one."""
    path, settings = path_of(snapshot), snapshot.settings
    if path is None and snapshot.rulebook:
        return page.markdown_of(snapshot.rulebook, settings)
    if path is None:
        return inspect.cleandoc(snapshot.rules.__doc__ or "")

    def value(found: re.Match[str]) -> str:
        return re.sub(r"([^\w\s])", r"\\\1", words(settings[found[1]])) if found[1] in settings else found[0]

    def either(found: re.Match[str]) -> str:
        name, wanted, yes, no = found.groups()
        if name not in settings:
            return found[0]
        holds = (
            settings[name] if wanted is None else str(settings[name]).casefold() == wanted.strip().casefold()
        )
        return (yes if holds else no or "").strip()

    text = files.read_bytes(path, _LARGEST_FILE).decode("utf-8-sig", "replace")
    return _EITHER.sub(either, _VALUE.sub(value, text))


def unknown_names(snapshot: DesignSnapshot) -> list[str]:
    text = markdown_of(snapshot) if path_of(snapshot) else ""
    return [*dict.fromkeys(found[1] for pattern in (_VALUE, _EITHER) for found in pattern.finditer(text))]


def html_of(snapshot: DesignSnapshot) -> str:
    """Any HTML in the file stays text."""
    import mistune

    return str(mistune.create_markdown(escape=True, plugins=["table"])(markdown_of(snapshot)))
