"""Find a game's rules, and read what they declare."""

import importlib
import pkgutil
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import get_args

import workbench.games
from workbench.designs.files import read_bytes, shown
from workbench.designs.modules import LARGEST_RULES, run_files
from workbench.kit import Card, Game, Player, Settings
from workbench.kit.declarations import Accessory, Spec, specs_of
from workbench.kit.errors import InputError, pick
from workbench.kit.state import Visibility, bare, fields_of

_ASSEMBLY_FILE = "game.py"
"""The file that may define the game when its rules span several files."""


@dataclass(frozen=True)
class GameSchema:
    """The classes that a game's fields name."""

    settings: type[Settings]
    player: type[Player]
    sheets: dict[str, type[Card]]
    """Those of cards, then those of deck lists and maps."""

    @property
    def card_sheets(self) -> list[str]:
        return [sheet for sheet, row in self.sheets.items() if not issubclass(row, Accessory)]

    def sheets_of(self, kind: type) -> list[str]:
        """Those whose rows are of a class. Deck lists and maps do not count as cards."""
        sheets = self.sheets if issubclass(kind, Accessory) else self.card_sheets
        return [sheet for sheet in sheets if issubclass(self.sheets[sheet], kind)]

    @property
    def choices(self) -> dict[str, Spec]:
        """The settings that are chosen before a game: those that name a card, deck list or map."""
        return {name: spec for name, spec in self.setting_specs.items() if spec.kind == "card"}

    @property
    def setting_specs(self) -> dict[str, Spec]:
        """The game's own settings, then the round limit."""
        return dict(sorted(specs_of(self.settings).items(), key=lambda item: item[0] == "round_limit"))


def schema_of(rules: type[Game]) -> GameSchema:
    settings, player, sheets = Settings, Player, {}
    for field in fields_of(rules):
        item = next(map(bare, get_args(field.hint)), None)
        if field.visibility in (Visibility.PRIVATE, Visibility.SECRET):
            raise InputError(
                f"{rules.__name__}.{field.name} is {field.visibility.value} but has no owner. "
                "Move it to your Player class, or make it Hidden."
            )
        if field.is_sheet:
            if not (isinstance(item, type) and issubclass(item, Card)):
                raise InputError(f"{rules.__name__}.{field.name} must be a Sheet of a subclass of Card.")
            sheets[field.name] = item
        elif field.name == "settings" and isinstance(field.hint, type) and issubclass(field.hint, Settings):
            settings = field.hint
        elif field.name == "players" and isinstance(item, type) and issubclass(item, Player):
            player = item
    return GameSchema(
        settings, player, dict(sorted(sheets.items(), key=lambda item: issubclass(item[1], Accessory)))
    )


def bundled_games() -> list[str]:
    """The names of the games that come with the workbench."""
    return sorted(module.name for module in pkgutil.iter_modules(workbench.games.__path__))


def bundled_rules(name: str) -> type[Game]:
    name = pick("game", name, bundled_games())
    return _game_in([importlib.import_module(f"{workbench.games.__name__}.{name}")], name)


def rules_from_file(path: Path) -> type[Game]:
    """Run a designer's rules file and return its game."""
    read_bytes(path, LARGEST_RULES)  # which says so if it is missing
    paths = [path, *filter(Path.is_file, [path.with_name(_ASSEMBLY_FILE)])]
    return _game_in(run_files(path.parent, [each.stem for each in paths]), shown(path))


def _game_in(modules: list[ModuleType], place: str) -> type[Game]:
    """The last Game subclass defined in `modules` that no other one extends."""
    games = [
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Game) and value.__module__ == module.__name__
    ]
    if not games:
        raise InputError(f"{place} defines no game. Add a class that extends workbench.kit.Game.")
    return [game for game in games if not any(game in other.__mro__[1:] for other in games)][-1]
