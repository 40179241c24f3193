"""A design on disk: design.json, a file for each sheet, any maps, and rules.py or a rulebook unless the game is bundled."""

import hashlib
import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from workbench.designs import edits, files, images, importing, maps, references, rulebook_edits
from workbench.designs.files import shown
from workbench.designs.layouts import assets
from workbench.designs.rulebooks import reading
from workbench.designs.rulebooks.deck_lists import RulebookDeck
from workbench.designs.rules import bundled_games, bundled_rules, rules_from_file, schema_of
from workbench.designs.sheet_locations import SheetEntry, Shelving, files_for
from workbench.designs.sheets.books import Book, book_at
from workbench.designs.sheets.checking import card_list
from workbench.designs.sheets.grids import LARGEST_FILE
from workbench.designs.sheets.headings import Corrections
from workbench.designs.snapshot import Band, CardList, DesignSnapshot
from workbench.kit import Game, Map
from workbench.kit.declarations import Value, specs_of
from workbench.kit.errors import InputError, pick
from workbench.kit.rulebook import RulebookGame

FORMAT = 1
DESIGN_FILE = "design.json"
RULES_FILE = "rules.py"
RULEBOOK = reading.FILE
RULES_PAGE = "rules.md"
WEIGHTS = "learned.weights"
PLAYTESTS = "playtests"


class DesignFile(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    game: str | None = None
    settings: dict[str, Value] = {}
    sheets: dict[str, SheetEntry] = {}
    targets: dict[str, Band] = {}


def locate(design: str | Path, *, original: bool = False) -> Path:
    """The folder of a design. A bundled game's name means the designer's saved copy, if there is one."""
    folder = Path(design).expanduser()
    if not (isinstance(design, str) and design in bundled_games()):
        for candidate in (folder, files.home() / folder):
            files.undo_broken_save(candidate)
            if holds_design(candidate):
                return candidate.resolve()
        if folder.exists():
            raise InputError(
                f"{design} is not a design. Give a folder that holds {RULEBOOK}, {RULES_FILE} or {DESIGN_FILE}."
            )
    try:
        name = pick("game", str(design), bundled_games())
    except InputError as error:
        raise InputError(f"{error} Or give the folder of your own design.") from None
    files.undo_broken_save(copy := own_copy(name))
    return copy if (copy / DESIGN_FILE).is_file() and not original else files.bundled("data") / name


def holds_design(folder: Path) -> bool:
    return any((folder / name).is_file() for name in (DESIGN_FILE, RULES_FILE, RULEBOOK))


def own_copy(name: str) -> Path:
    """Where the designer's version of a bundled game is saved."""
    return files.home() / "designs" / name


def is_bundled(folder: Path) -> bool:
    return folder.is_relative_to(files.bundled("data")) or folder.is_relative_to(files.PACKAGE)


def read_design(
    folder: Path,
    rules: type[Game] | None = None,
    instead: Mapping[str, CardList] | None = None,
    encoding: str | None = None,
) -> DesignSnapshot:
    """`instead` are sheets to use in place of the folder's, and `encoding` goes before those that it records."""
    stored, rules = _design_file(folder), rules or rules_of(folder)
    settings = stored.settings
    if issubclass(rules, RulebookGame):  # the folder's own rulebook, whose sliders may stand elsewhere
        rules = rulebook_edits.rules_in(folder / RULEBOOK, rules)
        kept = schema_of(rules).setting_specs
        settings = {name: value for name, value in settings.items() if name in kept}
        settings |= rulebook_edits.slider_values(rulebook_edits.text_in(folder / RULEBOOK))
    sheets = _read_sheets(folder, rules, _entries_for(rules, stored.sheets), instead or {}, encoding)
    try:
        return assemble(folder.name, rules, sheets, settings, targets=stored.targets, folder=folder)
    except InputError as error:
        raise InputError(f"{shown(folder)}: {error}") from None


def rules_of(folder: Path) -> type[Game]:
    game = _design_file(folder).game
    has_python = (folder / RULES_FILE).is_file()
    if game is not None and not has_python:
        return bundled_rules(game)
    rules = (
        RulebookGame
        if (folder / RULEBOOK).is_file() and not has_python
        else rules_from_file(folder / RULES_FILE)
    )
    return rulebook_edits.rules_in(folder / RULEBOOK, rules) if issubclass(rules, RulebookGame) else rules


def _entries_for(rules: type[Game], entries: dict[str, SheetEntry]) -> dict[str, SheetEntry]:
    """A column may be taken out of a rulebook, and then its place in the sheet no longer matters."""
    if not (issubclass(rules, RulebookGame) and "cards" in entries):
        return entries
    entry, specs = entries["cards"], specs_of(schema_of(rules).sheets["cards"])
    columns = {key: heading for key, heading in entry.columns.items() if key in specs}
    return entries | {"cards": msgspec.structs.replace(entry, columns=columns)}


def _design_file(folder: Path) -> DesignFile:
    files.undo_broken_save(folder)
    path = folder / DESIGN_FILE
    if not path.is_file():
        return DesignFile(FORMAT)
    return files.decode_versioned(files.read_bytes(path, 1 << 20), shown(path), DesignFile, FORMAT)


def _paths(folder: Path, sheet: str, rules: type[Game], entry: SheetEntry) -> list[Path]:
    """Rules that extend a bundled game's get its sheets, where the folder has none of its own."""
    is_map = issubclass(schema_of(rules).sheets[sheet], Map)
    if not is_map and (own := files_for(folder, sheet, entry)):
        return own
    name = sheet if is_map else f"{sheet}.csv"
    shipped = [each / name for each in shipped_folders(rules)]
    return [next((path for path in [folder / name, *shipped] if path.exists()), folder / name)]


def _read_sheets(
    folder: Path,
    rules: type[Game],
    entries: Mapping[str, SheetEntry],
    instead: Mapping[str, CardList],
    encoding: str | None,
) -> dict[str, CardList]:
    schema, sheets = schema_of(rules), {}
    books: dict[Path, Book] = {}
    for sheet, kind in schema.sheets.items():
        if sheet in instead:
            sheets[sheet] = instead[sheet]
            continue
        entry = entries.get(sheet, SheetEntry())
        path, *others = _paths(folder, sheet, rules, entry)
        if issubclass(kind, Map):
            sheets[sheet] = _read_maps(path, kind)
            continue
        if issubclass(kind, RulebookDeck) and not (entry.file or path.exists()):
            sliders = rulebook_edits.slider_values(rulebook_edits.text_in(folder / RULEBOOK))
            sheets[sheet] = rulebook_edits.first_lists(rules, sheets["cards"], sliders)
            continue
        book = books[path] = books.get(path) or book_at(path, encoding or entry.encoding)
        table = importing.table_for(schema, sheet, book, entry.worksheet, entry.columns)
        cards = importing.stamped(card_list(book, table, specs_of(kind), entry.columns), entry.imported)
        cards = importing.linked(cards, entry.link)
        unread = [
            f"{shown(other)} is not read, as {path.name} holds the {sheet} sheet. Remove the one that is out of date."
            for other in others
        ]
        sheets[sheet] = replace(cards, warnings=(*unread, *cards.warnings))
    return sheets


def _read_maps(folder: Path, kind: type[Map]) -> CardList:
    found = {name: maps.read_map(kind, path) for name, path in maps.files_in(folder).items()}
    if not found:
        raise InputError(f"{shown(folder)} holds no maps. Put a PNG file there, with a pixel for each tile.")
    rows = tuple({"name": name, "tiles": text} for name, (text, _) in found.items())
    warnings = tuple(warning for _, notes in found.values() for warning in notes)
    return CardList(rows, {"name": "name", "tiles": "tiles"}, warnings=warnings)


def design_of_class(
    rules: type,
    cards: Path | None,
    worksheet: str | None = None,
    columns: Corrections | None = None,
    encoding: str | None = None,
) -> DesignSnapshot:
    """Any sheet that is not in `cards` is the file of its name beside that, or in the working folder."""
    if not issubclass(rules, Game):
        raise InputError(f"{rules.__name__} is not a game. Make it extend workbench.kit.Game.")
    if issubclass(rules, RulebookGame):
        raise InputError(
            f"{rules.__name__} needs a rulebook. Put it in a rules.py beside {RULEBOOK}, and load that folder."
        )
    folder = files.home() if cards is None else cards.parent
    given = (
        sheets_given(folder, rules, cards, worksheet, columns, encoding)
        if cards or worksheet or columns
        else {}
    )
    name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", rules.__name__).lower()
    return assemble(name, rules, _read_sheets(folder, rules, {}, given, encoding), {}, folder=folder)


def assemble(
    name: str, rules: type[Game], sheets: Mapping[str, CardList], settings: Mapping[str, Value], **more: Any
) -> DesignSnapshot:
    defaults: dict[str, Any] = {key: spec.default for key, spec in schema_of(rules).setting_specs.items()}
    snapshot = DesignSnapshot(name, rules, sheets, defaults, **more)
    importing.check_names_are_unique(snapshot)
    chosen = {name: defaults[name] for name in snapshot.schema.choices}
    return edits.change(references.checked(snapshot), chosen | dict(settings))


def sheets_given(
    folder: Path,
    rules: type[Game],
    path: Path | None,
    worksheet: str | None,
    columns: Corrections | None,
    encoding: str | None = None,
) -> dict[str, CardList]:
    """Read sheets from `path`, or if it is None, reread the design's first sheet with these options.

    A bundled game's other sheets are found by their file names.
    """
    schema = schema_of(rules)
    if not (sheets := importing.importable(schema)):
        raise InputError(
            f"{rules.title or rules.__name__} has no cards, so it cannot use {path or 'a sheet'}. Leave the sheet out."
        )
    if path is None:
        entry = _design_file(folder).sheets.get(sheets[0], SheetEntry())
        book = book_at(_paths(folder, sheets[0], rules, entry)[0], encoding or entry.encoding)
        columns = {**({} if worksheet else entry.columns), **(columns or {})}
        table = importing.table_for(schema, sheets[0], book, worksheet or entry.worksheet, columns)
        return {
            sheets[0]: importing.stamped(card_list(book, table, specs_of(schema.sheets[sheets[0]]), columns))
        }
    shipped = files.bundled("data") / (bundled_name(rules) or "") / path.name
    book = book_at(shipped if shipped.is_file() and not path.exists() else path, encoding)
    return importing.sheets_from(schema, book, worksheet, columns or {})


def with_sheet(snapshot: DesignSnapshot, path: Path, encoding: str | None = None) -> DesignSnapshot:
    """Swap in another file for the sheet of the same name, or else for the first."""
    return importing.with_sheets(
        snapshot, sheets_given(path.parent, snapshot.rules, path, None, None, encoding)
    )


def write_design(
    snapshot: DesignSnapshot, folder: Path, there: DesignSnapshot | None, rules: Mapping[str, bytes | None]
) -> list[str]:
    """`there` is what the folder holds now. Its unchanged sheets and maps stay exactly as the designer made them.
    `rules` are the rules files to write in the same step, with None for one that goes.

    Returns what the designer should be told, such as that a sheet was written beside its file.
    """
    shelving, entries = Shelving(snapshot, folder), _entries_for(snapshot.rules, _design_file(folder).sheets)
    for sheet in importing.importable(snapshot.schema):
        unchanged = there is not None and there.sheets.get(sheet) == snapshot.sheets[sheet]
        shelving.add(sheet, entries.get(sheet, SheetEntry()), unchanged)
    contents: dict[Path, bytes | None] = {folder / name: text for name, text in rules.items()}
    contents |= shelving.contents
    for sheet, cards in snapshot.sheets.items():
        kind, before = snapshot.schema.sheets[sheet], there.sheets.get(sheet) if there else None
        if issubclass(kind, Map):
            paths = maps.files_in(folder / sheet)
            for row in cards.rows:
                path = paths.pop(str(row["name"]), folder / sheet / f"{row['name']}.png")
                if not (before and row in before.rows and path.is_file()):
                    contents[path] = maps.to_png(kind, str(row["tiles"]))
            contents |= dict.fromkeys(paths.values() if before else ())
    contents |= images_to_copy(snapshot, folder)
    page = snapshot.folder and not is_bundled(snapshot.folder) and snapshot.folder / RULES_PAGE
    if page and page.is_file() and not (folder / RULES_PAGE).exists():
        contents[folder / RULES_PAGE] = files.read_bytes(page, LARGEST_FILE)
    contents |= _weights_to_copy(snapshot, folder)
    if not folder.is_relative_to(own_folder(snapshot) / PLAYTESTS):
        contents |= assets.to_copy(own_folder(snapshot), folder)
    specs = snapshot.schema.setting_specs
    settings = {name: value for name, value in snapshot.settings.items() if value != specs[name].default}
    if (text := rulebook_edits.text_of(snapshot)) is not None:
        path = folder / RULEBOOK
        contents[path] = text.encode()
        if path.is_file() and rulebook_edits.text_in(path) == text:
            del contents[path]
        settings = {
            name: value for name, value in settings.items() if name not in rulebook_edits.slider_values(text)
        }
    stored = msgspec.to_builtins(
        DesignFile(FORMAT, bundled_name(snapshot.rules), settings, shelving.entries, dict(snapshot.targets))
    )
    stored = {key: part for key, part in stored.items() if part or key not in ("sheets", "targets")}
    # Last, because a folder counts as a design once it has this file.
    contents[folder / DESIGN_FILE] = msgspec.json.format(msgspec.json.encode(stored)) + b"\n"
    files.write_atomically(contents)
    return shelving.notes


def _weights_to_copy(snapshot: DesignSnapshot, folder: Path) -> dict[Path, bytes]:
    """The learned bot's weights go with a design to a new folder or a version. A bundled game's stay where they are."""
    source = own_folder(snapshot) / WEIGHTS
    if not source.is_file() or (folder / WEIGHTS).exists() or source.stat().st_size > LARGEST_FILE:
        return {}
    return {folder / WEIGHTS: files.read_bytes(source, LARGEST_FILE)}


def own_folder(snapshot: DesignSnapshot) -> Path:
    """Where files that belong with a design are written: never among the bundled data."""
    folder = snapshot.folder
    # The folder of rules in a notebook is the notebook's, and other games may share it.
    if folder and not is_bundled(folder) and holds_design(folder):
        return folder
    return own_copy(snapshot.name)


def images_to_copy(snapshot: DesignSnapshot, folder: Path) -> dict[Path, bytes]:
    """The pictures that the cards name, and that a folder lacks."""
    contents = {}
    for _, name, places in snapshot.image_cells():
        path, target = images.path_of(name, places), (folder / name.replace("\\", "/")).resolve()
        if path and target.is_relative_to(folder.resolve()) and not target.exists():
            contents[target] = files.read_bytes(path, images.LARGEST_FILE)
    return contents


def bundled_name(rules: type) -> str | None:
    package, _, name = rules.__module__.rpartition(".")
    return name if package == "workbench.games" else None


def shipped_folders(rules: type) -> list[Path]:
    """The data of each bundled game that the rules are or extend, the nearest first."""
    return [files.bundled("data") / game for game in filter(None, map(bundled_name, rules.__mro__))]


def sheet_files(folder: Path, snapshot: DesignSnapshot) -> dict[str, Path]:
    """The file that each sheet is read from now, or for maps the folder."""
    try:
        entries = _design_file(folder).sheets
        return {
            sheet: _paths(folder, sheet, snapshot.rules, entries.get(sheet, SheetEntry()))[0]
            for sheet in snapshot.sheets
        }
    except InputError:  # design.json is damaged, which reading it will report
        return {sheet: _paths(folder, sheet, snapshot.rules, SheetEntry())[0] for sheet in snapshot.sheets}


def files_of(folder: Path, snapshot: DesignSnapshot) -> list[Path]:
    """Every file that reading the folder's design opens, as things stand on disk."""
    paths = [folder / DESIGN_FILE, folder / RULES_FILE, *[folder / RULEBOOK] * bool(snapshot.rulebook)]
    for path in sheet_files(folder, snapshot).values():
        paths += maps.files_in(path).values() if path.is_dir() else [path]
    return [path for path in dict.fromkeys(paths) if path.is_file()]


def fingerprint(folder: Path, snapshot: DesignSnapshot) -> str:
    """Changes whenever a file that saving would replace does. Empty if there are none."""
    paths = [
        path for path in files_of(folder, snapshot) if path.is_relative_to(folder) and path.name != RULES_FILE
    ]
    contents = [os.fsencode(path.name) + files.read_bytes(path, LARGEST_FILE) for path in paths]
    return hashlib.sha256(b"\0".join(contents)).hexdigest() if contents else ""
