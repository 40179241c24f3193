"""The options that several commands share."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from workbench.kit.errors import InputError

if TYPE_CHECKING:
    from workbench.api import Design

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
DESIGN_HELP = "a bundled game's name, or a design's folder"


def add_design(command: argparse.ArgumentParser) -> None:
    command.add_argument("design", metavar="DESIGN", help=DESIGN_HELP)
    command.add_argument("--cards", metavar="FILE", help="use this sheet in place of the design's")
    command.add_argument(
        "--set",
        action="extend",
        nargs="+",
        default=[],
        metavar="KEY=VALUE",
        help="starting_health=10 or G.cost=3",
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
    command.add_argument("--engine", choices=("auto", "plain", "compiled"), default="auto")
    command.add_argument("--workers", type=int, metavar="N", help="default: all cores")
    command.add_argument("--json", action="store_true", help="print one JSON object")


def design_of(name: str, cards: str | None = None, assignments: Sequence[str] = ()) -> "Design":
    from workbench.api import bundled_games, load
    from workbench.designs import files, folders

    folder, at, version = name.rpartition("@")
    if at and not Path(name).exists():
        design = load(folder).open_version(version)
        if cards is not None:
            raise InputError(f"--cards cannot change the version {version}. Leave one of them out.")
    else:
        design = load(name, cards=cards)
    if name in bundled_games() and design.folder and not folders.is_bundled(design.folder):
        print(f"Using your saved copy in {files.shown(design.folder)}.", file=sys.stderr)
    assign(design, assignments)
    return design


def assign(design: "Design", assignments: Sequence[str], option: str = "--set") -> None:
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        try:
            if not equals:
                raise InputError("Write KEY=VALUE, as in round_limit=50.")
            design[key] = value
        except InputError as error:
            raise InputError(f"{option} {assignment}: {error}") from None
