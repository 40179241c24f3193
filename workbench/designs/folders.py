"""A design on disk: design.json, a file for each sheet, any maps, and rules.py unless the game is bundled."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from workbench.designs import edits, files, maps, references
from workbench.designs.blueprint import Blueprint, CardList
from workbench.designs.files import shown
from workbench.designs.rules import bundled_games, bundled_rules, outline_of, rules_from_file
from workbench.designs.sheets import LARGEST_FILE, read_sheet, sheet_bytes
from workbench.kit import Card, Game, Map
from workbench.kit.declarations import Value, specs_of
from workbench.kit.errors import InputError, pick

FORMAT = 1
DESIGN_FILE = "design.json"
RULES_FILE = "rules.py"


class DesignFile(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    game: str | None = None
    settings: dict[str, Value] = {}


def locate(design: str | Path, *, original: bool = False) -> Path:
    """The folder of a design. A bundled game's name means the designer's saved copy, if there is one."""
    folder = Path(design).expanduser()
    if not (isinstance(design, str) and design in bundled_games()):
        for candidate in (folder, files.home() / folder):
            if (candidate / DESIGN_FILE).is_file() or (candidate / RULES_FILE).is_file():
                return candidate.resolve()
        if folder.exists():
            raise InputError(
                f"{design} is not a design. Give a folder that holds {RULES_FILE} or {DESIGN_FILE}."
            )
    try:
        name = pick("game", str(design), bundled_games())
    except InputError as error:
        raise InputError(f"{error} Or give the folder of your own design.") from None
    copy = own_copy(name)
    return copy if (copy / DESIGN_FILE).is_file() and not original else files.bundled("data") / name


def own_copy(name: str) -> Path:
    """Where the designer's version of a bundled game is saved."""
    return files.home() / "designs" / name


def is_bundled(folder: Path) -> bool:
    return folder.is_relative_to(files.bundled("data")) or folder.is_relative_to(files.PACKAGE)


def read_design(folder: Path, rules: type[Game] | None = None) -> Blueprint:
    path = folder / DESIGN_FILE
    stored = DesignFile(FORMAT)
    if path.is_file():
        stored = files.decode_versioned(files.read_bytes(path, 1 << 20), shown(path), DesignFile, FORMAT)
    if rules is None:
        own_rules = stored.game is None or (folder / RULES_FILE).is_file()
        rules = rules_from_file(folder / RULES_FILE) if own_rules else bundled_rules(str(stored.game))
    sheets = {
        sheet: _read_rows(folder, sheet, card, rules) for sheet, card in outline_of(rules).sheets.items()
    }
    try:
        return assemble(folder.name, rules, sheets, stored.settings)
    except InputError as error:
        raise InputError(f"{shown(folder)}: {error}") from None


def _read_rows(folder: Path, sheet: str, card: type[Card], rules: type[Game]) -> CardList:
    """Rules that extend a bundled game's get its sheets, where the folder has none of its own."""
    name = sheet if issubclass(card, Map) else f"{sheet}.csv"
    shipped = [files.bundled("data") / game / name for game in filter(None, map(bundled_name, rules.__mro__))]
    path = next((path for path in [folder / name, *shipped] if path.exists()), folder / name)
    return _read_maps(path, card) if issubclass(card, Map) else read_sheet(path, specs_of(card))


def _read_maps(folder: Path, kind: type[Map]) -> CardList:
    found = {path.stem: maps.read_map(kind, path) for path in maps.files_in(folder)}
    if not found:
        raise InputError(f"{shown(folder)} holds no maps. Put a PNG file there, with a pixel for each tile.")
    rows = tuple({"name": name, "tiles": text} for name, (text, _) in found.items())
    warnings = tuple(warning for _, notes in found.values() for warning in notes)
    return CardList(rows, {"name": "name", "tiles": "tiles"}, warnings=warnings)


def design_of_class(rules: type, cards: Path | None) -> Blueprint:
    """Its first sheet is `cards`. Any other is the CSV file of its name beside that, or in the working folder."""
    if not issubclass(rules, Game):
        raise InputError(f"{rules.__name__} is not a game. Make it extend workbench.kit.Game.")
    folder = files.home() if cards is None else cards.parent
    sheets = {
        sheet: read_sheet(cards, specs_of(card))
        if cards and at == 0
        else _read_rows(folder, sheet, card, rules)
        for at, (sheet, card) in enumerate(outline_of(rules).sheets.items())
    }
    return assemble(re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", rules.__name__).lower(), rules, sheets, {})


def assemble(
    name: str, rules: type[Game], sheets: Mapping[str, CardList], settings: Mapping[str, Value]
) -> Blueprint:
    defaults: dict[str, Any] = {key: spec.default for key, spec in outline_of(rules).setting_specs.items()}
    blueprint = Blueprint(name, rules, sheets, defaults)
    _check_names_are_unique(blueprint)
    chosen = {name: defaults[name] for name in blueprint.outline.choices}
    return edits.change(references.checked(blueprint), chosen | dict(settings))


def with_sheet(blueprint: Blueprint, path: Path) -> Blueprint:
    """Swap in another file for the sheet of the same name, or else for the first. A bundled game's other
    sheets are found by their file names."""
    if not blueprint.sheets:
        raise InputError(f"{blueprint.title} has no cards, so it cannot use {path}. Leave the sheet out.")
    shipped = files.bundled("data") / (bundled_name(blueprint.rules) or "") / path.name
    path = shipped if shipped.is_file() and not path.exists() else path
    sheet = path.stem if path.stem in blueprint.sheets else next(iter(blueprint.sheets))
    cards = read_sheet(path, specs_of(blueprint.outline.sheets[sheet]))
    changed = replace(blueprint, sheets={**blueprint.sheets, sheet: cards})
    _check_names_are_unique(changed)
    return references.checked(changed)


def write_design(
    blueprint: Blueprint, folder: Path, rules_file: Path | None, there: Blueprint | None
) -> None:
    """`there` is what the folder holds now. Its unchanged sheets and maps stay exactly as the designer made them."""
    specs = blueprint.outline.setting_specs
    settings = {name: value for name, value in blueprint.settings.items() if value != specs[name].default}
    stored = DesignFile(FORMAT, bundled_name(blueprint.rules), settings)
    contents: dict[Path, bytes] = {}
    dropped: list[Path] = []
    for sheet, cards in blueprint.sheets.items():
        kind, before = blueprint.outline.sheets[sheet], there.sheets.get(sheet) if there else None
        if issubclass(kind, Map):
            paths = {path.stem: path for path in maps.files_in(folder / sheet)}
            for row in cards.rows:
                path = paths.pop(str(row["name"]), folder / sheet / f"{row['name']}.png")
                if not (before and row in before.rows and path.is_file()):
                    contents[path] = maps.to_png(kind, str(row["tiles"]))
            dropped += paths.values() if before else []
        elif cards != before or not (folder / f"{sheet}.csv").is_file():
            contents[folder / f"{sheet}.csv"] = sheet_bytes(cards, blueprint.columns(sheet))
    if rules_file is not None:
        contents[folder / RULES_FILE] = files.read_bytes(rules_file, LARGEST_FILE)
    # Last, because a folder counts as a design once it has this file.
    contents[folder / DESIGN_FILE] = msgspec.json.format(msgspec.json.encode(stored)) + b"\n"
    files.write_atomically(contents)
    for path in dropped:
        path.unlink(missing_ok=True)


def bundled_name(rules: type) -> str | None:
    package, _, name = rules.__module__.rpartition(".")
    return name if package == "workbench.games" else None


def fingerprint(folder: Path, blueprint: Blueprint) -> str:
    """Changes whenever a file that saving would replace does. Empty if there are none."""
    paths = [folder / DESIGN_FILE, *(folder / f"{sheet}.csv" for sheet in blueprint.sheets)]
    paths += [path for sheet in blueprint.outline.sheets_of(Map) for path in maps.files_in(folder / sheet)]
    contents = [path.name.encode() + files.read_bytes(path, LARGEST_FILE) for path in paths if path.is_file()]
    return hashlib.sha256(b"\0".join(contents)).hexdigest() if contents else ""


def _check_names_are_unique(blueprint: Blueprint) -> None:
    for sheet, cards in blueprint.sheets.items():
        for row in cards.rows:
            if (other := blueprint.places[str(row["name"])][0]) != sheet:
                raise InputError(f"{row['name']!r} is in both the {sheet} and {other} sheets. Rename one.")
