"""A game's assembly, with all that Python needs to run it. In the cache it is JSON."""

import importlib
import zlib
from dataclasses import dataclass

import msgspec

from workbench.compiler.diagnostics import Note, Place, Site
from workbench.compiler.fingerprint import Fingerprint
from workbench.compiler.layouts import Layouts


@dataclass(frozen=True)
class Translation:
    assembly: str
    layouts: Layouts
    sites: list[Site]
    events: dict[str, str]
    """The name of each counted event, with the name of the placeholder whose values it adds up."""
    bot_notes: dict[int, Note]
    """For each bot that could not be compiled, by its number, the reason."""
    entries: tuple[str, ...]
    """The names of the functions that the assembly exports."""


class _Stored(msgspec.Struct):
    """A designer's classes and files are indexes into the fingerprint's: in a notebook, their names vary."""

    assembly: str
    classes: list[int | tuple[str, str]]
    builds_text: bool
    move_width: int
    bare_moves: dict[str, int]
    sites: list[tuple[str, int, int, str]]
    events: dict[str, str]
    bot_notes: dict[int, tuple[str, int, int, str]]
    entries: tuple[str, ...]


def encode(translation: Translation, fingerprint: Fingerprint) -> bytes | None:
    """None if it uses something that the fingerprint does not cover."""
    files, own = ["", *fingerprint.files], fingerprint.classes
    places = [place for _, place in [*translation.sites, *translation.bot_notes.values()]]
    others = [cls for cls in translation.layouts.classes if cls not in own]
    if any(place.file not in files for place in places) or not all(
        cls.__module__.startswith("workbench.") for cls in others
    ):
        return None

    def flat(text: str, place: Place) -> tuple[str, int, int, str]:
        return text, files.index(place.file), place.line, place.function

    stored = _Stored(
        translation.assembly,
        [
            own.index(cls) if cls in own else (cls.__module__, cls.__name__)
            for cls in translation.layouts.classes
        ],
        translation.layouts.builds_text,
        translation.layouts.move_width,
        translation.layouts.bare_moves,
        [flat(*site) for site in translation.sites],
        translation.events,
        {at: flat(*note) for at, note in translation.bot_notes.items()},
        translation.entries,
    )
    return zlib.compress(msgspec.json.encode(stored), 1)


def decode(data: bytes, fingerprint: Fingerprint, layouts: Layouts) -> Translation:
    stored, files = msgspec.json.decode(zlib.decompress(data), type=_Stored), ["", *fingerprint.files]
    layouts.builds_text = stored.builds_text
    layouts.move_width, layouts.bare_moves = stored.move_width, stored.bare_moves
    layouts.classes = [
        fingerprint.classes[cls] if isinstance(cls, int) else getattr(importlib.import_module(cls[0]), cls[1])
        for cls in stored.classes
    ]
    return Translation(
        stored.assembly,
        layouts,
        [Site(text, Place(files[file], line, name)) for text, file, line, name in stored.sites],
        stored.events,
        {
            at: Note(text, Place(files[file], line, name))
            for at, (text, file, line, name) in stored.bot_notes.items()
        },
        stored.entries,
    )
