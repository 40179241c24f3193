"""The `workbench` command. Each module adds its own commands, and imports what they need only as they run."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version

from workbench.cli import asking, cards, designing, playtesting, serving, simulating
from workbench.kit.errors import WorkbenchError

_MODULES = (serving, designing, cards, simulating, asking, playtesting)


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # its encoding may lack an arrow, or a card's name
    options = _parser().parse_args(arguments)
    command: Callable[[argparse.Namespace], int] = options.command
    try:
        return command(options)
    except WorkbenchError as error:
        print(f"workbench: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="workbench", description="Edit, play, simulate and share card games."
    )
    parser.add_argument("--version", action="version", version=version("playtest-workbench"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in _MODULES:
        module.add_to(commands)
    return parser
