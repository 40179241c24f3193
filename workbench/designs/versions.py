"""Named versions of a design. Each is a whole design in `versions/NAME`, with a note."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from difflib import unified_diff
from pathlib import Path

import msgspec

from workbench.designs import files, folders
from workbench.designs.blueprint import Blueprint, CardList
from workbench.designs.differences import differences
from workbench.designs.draft import Draft
from workbench.designs.modules import LARGEST_RULES
from workbench.designs.sources import sources_of
from workbench.kit.errors import InputError, pick

FORMAT = 1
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
        datetime.fromisoformat(self.saved)  # msgspec reports the ValueError as damage


def digest_of(blueprint: Blueprint) -> str:
    """The same for designs with the same rules text, rows and settings."""
    rows = {
        sheet: [{key: cell for key, cell in row.items() if cell != ""} for row in cards.rows]
        for sheet, cards in blueprint.sheets.items()
    }
    rules = _rules_text(blueprint) or folders.bundled_name(blueprint.rules)
    return hashlib.sha256(
        msgspec.json.encode([rules, rows, dict(blueprint.settings)], order="sorted")
    ).hexdigest()[:16]


def versions_in(folder: Path | None) -> list[Version]:
    """Oldest first. A folder's own name is the version's, so that one can be renamed by hand."""
    found = [
        msgspec.structs.replace(
            files.decode_versioned(files.read_bytes(path, 1 << 20), files.shown(path), Version, FORMAT),
            name=path.parent.name,
        )
        for path in (folder.glob(f"{FOLDER}/[!.]*/{_FILE}") if folder else ())
    ]
    return sorted(found, key=lambda version: (version.saved, version.name))


def label_of(blueprint: Blueprint) -> str:
    """The name of the version that a design is; or the latest version's, a plus and a hash; or only a hash."""
    folder, digest = blueprint.folder, digest_of(blueprint)
    if folder is not None and (folder / _FILE).is_file():
        folder = folder.parents[1]
    try:
        known = versions_in(folder)
    except InputError:
        known = []  # a damaged version must not stop games from being played
    same = [version.name for version in known if version.digest == digest]
    return same[-1] if same else f"{known[-1].name}+{digest[:6]}" if known else digest[:6]


def add_version(draft: Draft, name: str, note: str = "") -> Path:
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
    with draft.lock:
        if files.folded(name) in (files.folded(version.name) for version in versions_in(draft.destination)):
            raise InputError(f"There is already a version called {name!r}. Choose another name.")
        target = draft.save() / FOLDER / name
        saved = datetime.now(UTC).isoformat(timespec="milliseconds")
        stored = msgspec.json.encode(Version(FORMAT, name, note.strip(), saved, digest_of(draft.current)))
        write_copy(draft.current, target, {_FILE: msgspec.json.format(stored) + b"\n"})
        draft.tell(draft.trouble, draft.notes)
        return target


def write_copy(blueprint: Blueprint, target: Path, more: Mapping[str, bytes]) -> None:
    """The folder appears whole, or not at all."""
    with files.scratch_beside(target, "save") as scratch:
        Draft(blueprint, None).save(scratch)
        files.write_atomically({scratch / name: data for name, data in more.items()})
        files.rename(scratch, target)


def read_version(draft: Draft, name: str) -> Blueprint:
    home = draft.destination
    name = pick("version", name, [version.name for version in versions_in(home)])
    return read_copy(home / FOLDER / name, draft.current)


def read_copy(folder: Path, current: Blueprint) -> Blueprint:
    """With the design's own class of rules, if their text is the same, so that nothing is compiled twice."""
    rules = current.rules
    texts = _rules_text(current)
    same = all(
        (folder / path).is_file() and _as_text(files.read_bytes(folder / path, LARGEST_RULES)) == text
        for path, text in texts.items()
    )
    same = same and (bool(texts) or not (folder / folders.RULES_FILE).exists())
    return replace(folders.read_design(folder, rules if same else None), name=current.name)


def restore(draft: Draft, name: str, keep_current: bool = False) -> None:
    """Cards and settings come back as an edit. Other rules replace the files, once those are kept as a version."""
    with draft.lock:
        draft.catch_up()
        old, home, known = read_version(draft, name), draft.destination, versions_in(draft.destination)
        other_rules = old.rules is not draft.current.rules
        if other_rules and draft.trouble:
            raise InputError(
                f"Restoring would lose a change that does not load. Mend that first. {draft.trouble}"
            )
        if (other_rules or keep_current) and digest_of(draft.current) not in (each.digest for each in known):
            add_version(
                draft, f"before restoring ({len(known) + 1})", f"As it was before {name} was restored."
            )
        if not other_rules:
            sheets = {
                sheet: _with_rows_of(old.sheets[sheet], cards)
                for sheet, cards in draft.current.sheets.items()
            }
            draft.edit(lambda current: replace(current, sheets=sheets, settings=old.settings))
            return
        kept = label_of(draft.current)
        draft.save()
        rules = dict.fromkeys(sources_of(draft.current.rules)) | sources_of(old.rules)
        folders.write_design(old, home, draft.current, rules)
        draft.take_in(folders.read_design(home), None, home)
        draft.tell(
            None,
            [f"The rules files are now those of {name}. The ones before are kept in the version {kept}."],
        )


def _with_rows_of(old: CardList, cards: CardList) -> CardList:
    """A column of the designer's that is newer than the version keeps its cells. One that has gone comes back."""
    newer = [key for key in cards.headings if key not in old.rows[0]]
    now = {row["name"]: row for row in cards.rows}
    rows = tuple({**row, **{key: now.get(row["name"], {}).get(key, "") for key in newer}} for row in old.rows)
    gone = {key: heading for key, heading in old.headings.items() if key not in cards.rows[0]}
    return replace(cards, rows=rows, headings={**cards.headings, **gone})


def patch_notes(old: Blueprint, new: Blueprint) -> list[str]:
    """In plain ASCII where the names allow, to be pasted anywhere."""
    notes = [change.text("->") for change in differences(old, new)]
    before, after = _rules_text(old), _rules_text(new)
    for path in sorted(before.keys() | after.keys()):
        lines = unified_diff(before.get(path, "").splitlines(), after.get(path, "").splitlines(), n=0)
        signs = [line[0] for line in list(lines)[2:]]
        if signs:
            notes.append(f"{path}: lines changed (+{signs.count('+')}, -{signs.count('-')})")
    return notes


def notes_for_players(old: Blueprint, new: Blueprint) -> list[str]:
    notes = [change.text("→", spaced=True) for change in differences(old, new)]
    return notes + ["The rules have changed."] * (_rules_text(old) != _rules_text(new))


def _rules_text(blueprint: Blueprint) -> dict[str, str]:
    return {path: _as_text(text) for path, text in sources_of(blueprint.rules).items()}


def _as_text(source: bytes) -> str:
    return files.with_plain_newlines(source).decode(errors="replace")
