"""The games on the home page: which are the designer's own, and renaming, duplicating and archiving them."""

import ast
import json
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

import msgspec

from workbench.designs import files, folders, rulebook_edits, scaffold, templates
from workbench.designs.history import DesignHistory
from workbench.designs.locking import locked
from workbench.designs.modules import package_of
from workbench.designs.rules import bundled_games
from workbench.kit.errors import InputError

FILE = ".workbench-games.json"
FORMAT = 1
_LONGEST_TITLE = 60


class Library(msgspec.Struct):
    format: int = FORMAT
    own: list[str] = []
    """The folders that were made on the home page."""
    archived: list[str] = []


def read() -> Library:
    path = files.home() / FILE
    return (
        files.decode_versioned(files.read_bytes(path, 1 << 20), files.shown(path), Library, FORMAT)
        if path.is_file()
        else Library()
    )


def _change(change: Callable[[Library], None]) -> None:
    with locked(files.home()):
        library = read()
        change(library)
        files.write_atomically({files.home() / FILE: msgspec.json.format(msgspec.json.encode(library))})


def own_games() -> dict[str, str]:
    """By name, newest first. Python in a folder is only run if the designer has named it, or made it here."""
    home = files.home()
    found = {
        path.parent
        for path in home.glob(f"[!.]*/{folders.RULEBOOK}")
        if not path.with_name(folders.RULES_FILE).exists()
    }
    found |= {
        home / name for name in read().own if files.is_within(name) and folders.holds_design(home / name)
    }
    return {folder.name: str(folder) for folder in sorted(found, key=lambda folder: -folder.stat().st_mtime)}


def checked_title(title: str) -> str:
    title = " ".join(title.split())
    if not re.search(r"[^\W_]", title) or len(title) > _LONGEST_TITLE:
        raise InputError(f"Give the game a name of up to {_LONGEST_TITLE} letters.")
    return title


def free_folder(title: str) -> Path:
    stem = "_".join(re.findall(r"[^\W_]+", checked_title(title).casefold()))
    taken = {*bundled_games(), "designs", *(files.folded(path.name) for path in files.home().iterdir())}
    names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return files.home() / next(
        name for name in names if files.folded(name) not in taken and not files.is_reserved(name)
    )


def add(folder: Path) -> None:
    _change(lambda library: library.own.append(folder.name))


def set_archived(name: str, is_archived: bool) -> None:
    """Its folder stays where it is."""

    def change(library: Library) -> None:
        library.archived = [each for each in library.archived if each != name] + [name] * is_archived

    _change(change)


def duplicate(design: str, title: str) -> Path:
    """Without its versions and playtests."""
    source, folder = folders.locate(design), free_folder(title)
    game = folders.bundled_name(folders.rules_of(source))
    if game and (folders.is_bundled(source) or source == folders.own_copy(game)):
        scaffold.new_design(folder, game)
    else:
        scaffold.copy_design(source, folder)
    add(folder)
    if not folders.bundled_name(folders.rules_of(folder)):
        rename(str(folder), title)
    return folder


def rename(design: str, title: str) -> None:
    """It changes the title in the rules. The folder keeps its name, so that links and notebooks still work."""
    title, history = checked_title(title), DesignHistory.read(folders.locate(design))
    if (text := rulebook_edits.text_of(history.current)) is not None:
        history.edit(
            lambda snapshot: rulebook_edits.with_rulebook(
                snapshot, templates.with_sentence(text, "Title", title)
            )
        )
        history.save()
        return
    rules = history.current.rules
    package = package_of(rules)
    for path, source in package.sources.items() if package else ():
        if (retitled := _with_title(source, rules.__name__, title)) is not None:
            files.write_atomically({path: retitled})
            return
    raise InputError("A bundled game keeps its name. Duplicate it, and name the copy.")


def _with_title(source: bytes, name: str, title: str) -> bytes | None:
    """None if the class is not in this file."""
    cls = next(
        (node for node in ast.parse(source).body if isinstance(node, ast.ClassDef) and node.name == name),
        None,
    )
    if cls is None or cls.body[0].lineno == cls.lineno:
        return None
    lines, ending = source.splitlines(keepends=True), b"\r\n" if b"\r\n" in source else b"\n"
    old = next(
        (
            each
            for each in cls.body
            if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) == "title"
        ),
        None,
    )
    after = cls.body[0].end_lineno if ast.get_docstring(cls) else cls.lineno
    first, last = (old.lineno - 1, old.end_lineno) if old else (after, after)
    indent = lines[cls.body[0].lineno - 1][: cls.body[0].col_offset]
    written = ascii(title) if any(ord(letter) > 0xFFFF for letter in title) else json.dumps(title)
    lines[first:last] = [indent + f"title = {written}".encode() + ending]
    return b"".join(lines)
