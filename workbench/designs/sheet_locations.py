"""Which file in a design's folder holds each sheet, and where an edited or imported one is saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from pathlib import Path

import msgspec

from workbench.designs import decks, files
from workbench.designs.files import shown
from workbench.designs.sheets.books import SUFFIXES, book_at
from workbench.designs.sheets.grids import LARGEST_FILE, UnsafePatchError, line_of
from workbench.designs.sheets.saving import Saver
from workbench.designs.snapshot import DesignSnapshot, Origin
from workbench.kit.declarations import Value, specs_of
from workbench.kit.errors import InputError


class SheetEntry(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """What design.json says of one sheet."""

    file: str = ""
    worksheet: str = ""
    columns: dict[str, str] = {}
    imported: str = ""
    """The stamp of the import that the file began as."""
    encoding: str = ""
    link: str = ""


def files_for(folder: Path, sheet: str, entry: SheetEntry) -> list[Path]:
    """The file that holds a sheet, then any others that might have."""
    if entry.file:
        if not files.is_within(entry.file):
            raise InputError(
                f"{shown(folder)}: design.json names {entry.file!r}, outside the folder. Move it in."
            )
        return [folder / entry.file.replace("\\", "/")]
    present = [path for path in folder.glob("[!.~]*") if path.suffix.lower() in SUFFIXES and path.is_file()]
    present.sort(key=lambda path: (SUFFIXES.index(path.suffix.lower()), path.stem != sheet, path.name))
    if named := [path for path in present if path.stem.casefold() == sheet.casefold()]:
        return named
    return [
        path for path in present if path.suffix.lower() in (".xlsx", ".ods") and _has_worksheet(path, sheet)
    ]


def _has_worksheet(path: Path, sheet: str) -> bool:
    status = path.stat()
    return _had_worksheet(path, sheet, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=64)
def _had_worksheet(path: Path, sheet: str, *_version: int) -> bool:
    try:
        return book_at(path).worksheet_for(sheet) is not None
    except InputError:
        return False


@dataclass
class Shelving:
    """One save of a design's sheets: the files to write, design.json's entries, and what to tell the designer."""

    snapshot: DesignSnapshot
    folder: Path
    contents: dict[Path, bytes] = field(default_factory=dict)
    entries: dict[str, SheetEntry] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    _copies: dict[bytes, Path] = field(default_factory=dict)
    """Where each imported file goes, so that sheets from one workbook stay in one."""
    _encodings: dict[str, str] = field(default_factory=dict)

    def add(self, sheet: str, entry: SheetEntry, unchanged: bool) -> None:
        """`entry` is what the folder's design.json says now."""
        origin, encoding = self.snapshot.sheets[sheet].origin, self.snapshot.sheets[sheet].encoding
        self._encodings[sheet] = encoding if origin else entry.encoding
        found = [path for path in files_for(self.folder, sheet, entry) if path.is_file()][:1]
        if found and (origin is None or origin.stamp == entry.imported):
            if unchanged:
                self._enter(sheet, entry)
                return
            own = origin.worksheet if origin and origin.path == found[0] else ""
            self._patch(sheet, found[0], self._on_disk(found[0]), entry.worksheet or own, entry.columns)
        elif origin is None or not origin.data:
            self._write_fresh(sheet)
        elif origin.path and self._is_still_here(origin.path, origin):
            self._patch(sheet, origin.path, origin.data, origin.worksheet, origin.columns)
        else:
            self._copy_in(sheet, origin, found)

    def _is_still_here(self, path: Path, origin: Origin) -> bool:
        return path.is_relative_to(self.folder) and path.is_file() and self._on_disk(path) == origin.data

    def _copy_in(self, sheet: str, origin: Origin, replaced: list[Path]) -> None:
        path = self._copies.get(origin.data) if origin.worksheet else None
        path = path or self._free(sheet, origin.suffix)
        try:
            data = self._saver(sheet).patched(
                self.contents.get(path, origin.data), path.name, origin.worksheet, origin.columns
            )
        except UnsafePatchError:
            path = self._write_fresh(sheet)
        else:
            self.contents[path], self._copies[origin.data] = data, path
            self._point(sheet, path, origin.worksheet, origin.columns)
        outside = (
            [origin.path] if origin.path and not origin.path.is_relative_to(files.bundled("data")) else []
        )
        if kept := list(dict.fromkeys(map(shown, replaced + outside))):
            self.notes.append(
                f"The {sheet} sheet is saved as {shown(path)}, which the design reads from now on. "
                f"{' and '.join(kept)} {'are' if len(kept) > 1 else 'is'} unchanged."
            )

    def _patch(self, sheet: str, path: Path, data: bytes, worksheet: str, columns: Mapping[str, str]) -> None:
        data = self.contents.get(path, data)
        try:
            changed = self._saver(sheet).patched(data, path.name, worksheet, columns)
        except UnsafePatchError as reason:
            self.notes.append(
                f"The {sheet} sheet is saved beside {path.name}, because {reason}. "
                f"From now on the design reads it from {shown(self._write_fresh(sheet))}."
            )
            return
        self._point(sheet, path, worksheet, columns)
        if changed != data:
            if path not in self.contents and _has_formulas(changed):
                self.notes.append(
                    f"The formulas in {path.name} keep their old values until a spreadsheet program saves it again."
                )
            self.contents[path] = changed

    def _write_fresh(self, sheet: str) -> Path:
        data, suffix, columns = self._saver(sheet).fresh()
        path = self._free(sheet, suffix)
        self.contents[path] = data
        self._point(sheet, path, "", columns)
        return path

    def _free(self, sheet: str, suffix: str) -> Path:
        """A name that no file has, in any format."""
        taken = {path.stem.casefold() for path in [*self.folder.glob("*.*"), *self.contents]}
        stems = (sheet if number == 1 else f"{sheet}-{number}" for number in count(1))
        return self.folder / (next(stem for stem in stems if stem.casefold() not in taken) + suffix)

    def _point(self, sheet: str, path: Path, worksheet: str, columns: Mapping[str, str]) -> None:
        origin, file = self.snapshot.sheets[sheet].origin, path.relative_to(self.folder).as_posix()
        usual = file == f"{sheet}.csv"  # which is always looked for first
        self._enter(
            sheet, SheetEntry("" if usual else file, worksheet, dict(columns), origin.stamp if origin else "")
        )

    def _enter(self, sheet: str, entry: SheetEntry) -> None:
        origin = self.snapshot.sheets[sheet].origin
        entry = msgspec.structs.replace(
            entry, encoding=self._encodings[sheet], link=origin.link if origin else entry.link
        )
        if entry != SheetEntry():
            self.entries[sheet] = entry

    def _on_disk(self, path: Path) -> bytes:
        return files.read_bytes(path, LARGEST_FILE)

    def _saver(self, sheet: str) -> Saver:
        specs = specs_of(self.snapshot.schema.sheets[sheet])

        def meaning(key: str, value: Value) -> object:
            kind = specs[key].kind if key in specs else "text"
            if kind == "cards":
                return list(decks.read_list(str(value), self.snapshot.spellings).items())
            if kind == "card" and value not in self.snapshot.places:
                return next(
                    (name for name in self.snapshot.places if name.casefold() == str(value).casefold()),
                    value,
                )
            return line.cells[0] if isinstance(value, str) and (line := line_of(0, [value])) else value

        return Saver(self.snapshot.sheets[sheet], specs, meaning, self._encodings[sheet])


def _has_formulas(data: bytes) -> bool:
    if not data.startswith(b"PK\3\4"):
        return False
    from workbench.designs.sheets import xlsx

    return xlsx.has_formulas(data)
