"""The options that several commands share."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from workbench.kit.errors import InputError

if TYPE_CHECKING:
    from workbench.api import Design

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
DESIGN_HELP = "a bundled game's name, or a design's folder"


def add_design(command: argparse.ArgumentParser) -> None:
    command.add_argument("design", metavar="DESIGN", help=DESIGN_HELP)
    command.add_argument("--cards", metavar="FILE", help="use this sheet in place of the design's")
    add_sheet_options(command)
    command.add_argument(
        "--set",
        action="extend",
        nargs="+",
        default=[],
        metavar="KEY=VALUE",
        help="starting_health=10 or G.cost=3",
    )


def add_sheet_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--sheet", metavar="NAME", help="the worksheet to read")
    command.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="FIELD=HEADING",
        help="correct the mapping: attack=Might, attack=D by its letter, or attack= for none",
    )
    add_encoding(command)


def add_encoding(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--encoding",
        metavar="NAME",
        help="of a CSV file that is not UTF-8: cp1250, cp1251, cp932 (default: cp1252)",
    )


def add_play(
    command: argparse.ArgumentParser, games: int | None, games_help: str = "default: %(default)s"
) -> None:
    command.add_argument("--games", type=int, default=games, metavar="N", help=games_help)
    command.add_argument("--seed", type=int, default=0, metavar="S", help="default: %(default)s")
    command.add_argument(
        "--bots", metavar="A,B", help="one for every seat, or one a seat (default: the game's best)"
    )
    command.add_argument("--rotate", action="store_true", help="move the bots up one seat each game")
    add_running(command)


def add_running(command: argparse.ArgumentParser) -> None:
    command.add_argument("--engine", choices=("auto", "plain", "compiled"), default="auto")
    command.add_argument("--workers", type=int, metavar="N", help="default: all cores")
    command.add_argument("--json", action="store_true", help="print one JSON object")


def pairs_in(option: str, given: Sequence[str] | None, example: str) -> list[tuple[str, str]]:
    """Each KEY=VALUE as a pair."""
    for text in given or ():
        if "=" not in text:
            raise InputError(f"{option} {text}: Write KEY=VALUE, as in {example}.")
    return [(key, value) for key, _, value in (text.partition("=") for text in given or ())]


def columns_in(options: argparse.Namespace) -> dict[str, str]:
    return dict(pairs_in("--column", options.column, "attack=Might"))


def design_of(name: str, **sheets: Any) -> "Design":
    """`sheets` are the options of `load` that swap or correct a sheet."""
    from workbench.api import bundled_games, load
    from workbench.designs import files, folders

    folder, at, version = name.rpartition("@")
    if at and not Path(name).exists():
        if any(sheets.values()):
            raise InputError(
                f"--cards, --sheet, --column and --encoding cannot change the version {version}. Leave them out."
            )
        return load(folder).open_version(version)
    design = load(name, **sheets)
    if name in bundled_games() and design.folder and not folders.is_bundled(design.folder):
        print(f"Using your saved copy in {files.shown(design.folder)}.", file=sys.stderr)
    return design


def changed_design(options: argparse.Namespace, name: str | None = None) -> "Design":
    """The design with all that the options of `add_design` ask for."""
    columns = columns_in(options) or None
    design = design_of(
        name or options.design,
        cards=options.cards,
        sheet=options.sheet,
        columns=columns,
        encoding=options.encoding,
    )
    for key, value in pairs_in("--set", options.set, "round_limit=50"):
        try:
            design[key] = value
        except InputError as error:
            raise InputError(f"--set {key}={value}: {error}") from None
    return design
