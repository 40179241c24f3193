"""Named versions of a design. Each is a whole design in `versions/NAME`, with a note."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from difflib import unified_diff
from pathlib import Path

import msgspec

from workbench.designs import files, folders
from workbench.designs.differences import differences
from workbench.designs.history import DesignHistory
from workbench.designs.locking import locked
from workbench.designs.modules import LARGEST_RULES
from workbench.designs.rulebook_edits import changed_sentences
from workbench.designs.snapshot import DesignSnapshot
from workbench.designs.sources import sources_of
from workbench.kit import Map
from workbench.kit.errors import InputError, pick

FORMAT = 1
_LABEL_DIGITS = 6
FOLDER = "versions"
_FILE = "version.json"
_NAME = re.compile(r"\w[\w .()-]{0,59}(?<![. ])")
_LONGEST_NOTE = 10_000


class Version(msgspec.Struct):
    format: int
    name: str
    note: str
    saved: str
    """In UTC, as ISO 8601."""
    digest: str

    def __post_init__(self) -> None:
        try:
            time = datetime.fromisoformat(self.saved)
            self.saved = _time_text(time if time.tzinfo else time.replace(tzinfo=UTC))
        except (ValueError, OverflowError):  # msgspec reports a ValueError as damage
            raise ValueError(
                f'"saved" is {self.saved[:40]!r}, which is not a time such as 2026-01-31T09:30:00Z'
            ) from None


def _time_text(time: datetime) -> str:
    """One form for all, so that times sort as text."""
    return time.astimezone(UTC).isoformat(timespec="milliseconds")


def digest_of(snapshot: DesignSnapshot) -> str:
    """The same for designs with the same rules text, rows and settings."""
    rows = {
        sheet: [{key: cell for key, cell in row.items() if cell != ""} for row in cards.rows]
        for sheet, cards in snapshot.sheets.items()
    }
    for sheet in snapshot.schema.sheets_of(Map):  # a folder of pictures keeps no order
        rows[sheet].sort(key=lambda row: str(row["name"]))
    rules = _rules_text(snapshot) or folders.bundled_name(snapshot.rules)
    return hashlib.sha256(
        msgspec.json.encode([rules, rows, dict(snapshot.settings)], order="sorted")
    ).hexdigest()[:16]


def versions_in(folder: Path | None) -> list[Version]:
    """Oldest first. Raises if any is damaged."""
    known, damaged = readable_in(folder)
    if damaged:
        raise next(iter(damaged.values()))
    return known


def readable_in(folder: Path | None) -> tuple[list[Version], dict[str, InputError]]:
    """The versions, oldest first, and by name what is wrong with any others.

    A folder's own name is the version's, so that one can be renamed by hand.
    """
    found, damaged = [], {}
    for path in sorted(folder.glob(f"{FOLDER}/[!.]*/{_FILE}")) if folder else ():
        try:
            stored = files.decode_versioned(
                files.read_bytes(path, 1 << 20), files.shown(path), Version, FORMAT
            )
        except InputError as error:
            damaged[path.parent.name] = error
        else:
            found.append(msgspec.structs.replace(stored, name=path.parent.name))
    return sorted(found, key=lambda version: (version.saved, version.name)), damaged


def label_of(snapshot: DesignSnapshot) -> str:
    """The name of the version that a design is; or the latest version's, a plus and a hash; or only a hash."""
    folder, digest = snapshot.folder, digest_of(snapshot)
    if folder is not None and (folder / _FILE).is_file():
        folder = folder.parents[1]
    known, _ = readable_in(folder)
    same = [version.name for version in known if version.digest == digest]
    short = digest[:_LABEL_DIGITS]
    return same[-1] if same else f"{known[-1].name}+{short}" if known else short


def renamed(label: str, known: Sequence[Version]) -> str:
    """A label that was given before its design was saved as a version becomes that version's name."""
    digest = label.rpartition("+")[2]
    if len(digest) != _LABEL_DIGITS or any(version.name == label for version in known):
        return label
    return next((version.name for version in reversed(known) if version.digest.startswith(digest)), label)


def label_in_words(label: str, known: Sequence[Version]) -> str:
    """For playtesters, to whom a hash says nothing."""
    label, names = renamed(label, known), [version.name for version in known]
    base, _, digest = label.rpartition("+")
    if label in names or not re.fullmatch(f"[0-9a-f]{{{_LABEL_DIGITS}}}", digest):
        return f"version {label}"
    return f"version {base} with later changes" if base else "an unnamed version"


def add_version(history: DesignHistory, name: str, note: str = "") -> Path:
    """Saves the design too."""
    name = str(name).strip()
    if not _NAME.fullmatch(name):
        raise InputError(
            f"A version cannot be called {name[:80]!r}. Use up to 60 letters, digits, spaces, dots and dashes."
        )
    if files.is_reserved(name):
        raise InputError(
            f"A version is saved as a folder, and Windows allows none called {name!r}. Choose another name."
        )
    if len(note) > _LONGEST_NOTE:
        raise InputError(f"The note has {len(note):,} letters. Cut it to {_LONGEST_NOTE:,}.")
    with history.lock, locked(history.destination):
        if files.folded(name) in (
            files.folded(path.name) for path in history.destination.glob(f"{FOLDER}/*")
        ):
            raise InputError(f"There is already a version called {name!r}. Choose another name.")
        folder = history.save()
        target = write_version(history.current, folder, name, note)
        history.tell(history.trouble, history.notes)
        return target


def write_version(snapshot: DesignSnapshot, home: Path, name: str, note: str) -> Path:
    version = Version(FORMAT, name, note.strip(), _time_text(datetime.now(UTC)), digest_of(snapshot))
    target = home / FOLDER / name
    write_copy(snapshot, target, {_FILE: msgspec.json.format(msgspec.json.encode(version)) + b"\n"})
    return target


def write_copy(snapshot: DesignSnapshot, target: Path, more: Mapping[str, bytes]) -> None:
    """The folder appears whole, or not at all."""
    with files.scratch_beside(target, "save") as scratch:
        DesignHistory(snapshot, None).save(scratch)
        files.write_atomically({scratch / name: data for name, data in more.items()})
        files.rename(scratch, target)


def read_version(history: DesignHistory, name: str) -> DesignSnapshot:
    home = history.destination
    known, damaged = readable_in(home)
    name = pick("version", name, [*(version.name for version in known), *damaged])
    if name in damaged:
        raise damaged[name]
    return read_copy(home / FOLDER / name, history.current)


def read_copy(folder: Path, current: DesignSnapshot) -> DesignSnapshot:
    """With the design's own class of rules, if their text is the same, so that nothing is compiled twice."""
    rules = current.rules
    texts = _rules_text(current)
    same = all(
        (folder / path).is_file() and _as_text(files.read_bytes(folder / path, LARGEST_RULES)) == text
        for path, text in texts.items()
    )
    same = same and (bool(texts) or not (folder / folders.RULES_FILE).exists())
    return replace(folders.read_design(folder, rules if same else None), name=current.name)


def patch_notes(old: DesignSnapshot, new: DesignSnapshot) -> list[str]:
    """In plain ASCII where the names allow, to be pasted anywhere."""
    notes = changed_sentences(old, new, "->") + [change.text("->") for change in differences(old, new)]
    before, after = _rules_text(old), _rules_text(new)
    for path in sorted((before.keys() | after.keys()) - {folders.RULEBOOK}):
        lines = unified_diff(before.get(path, "").splitlines(), after.get(path, "").splitlines(), n=0)
        signs = [line[0] for line in list(lines)[2:]]
        if signs:
            notes.append(f"{path}: lines changed (+{signs.count('+')}, -{signs.count('-')})")
    return notes


def notes_for_players(old: DesignSnapshot, new: DesignSnapshot) -> list[str]:
    notes = [change.text("→", spaced=True) for change in differences(old, new)]
    before, after = (_rules_text(each) | {folders.RULEBOOK: ""} for each in (old, new))
    return changed_sentences(old, new) + notes + ["The rules have changed."] * (before != after)


def _rules_text(snapshot: DesignSnapshot) -> dict[str, str]:
    return {path: _as_text(text) for path, text in sources_of(snapshot.rules).items()}


def _as_text(source: bytes) -> str:
    return files.with_plain_newlines(source).decode(errors="replace")
