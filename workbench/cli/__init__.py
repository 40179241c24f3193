"""The `workbench` command. Each module adds its own commands, and imports what they need only as they run."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version

from workbench.cli import asking, cards, designing, playtesting, serving, simulating, training
from workbench.kit.errors import WorkbenchError

_MODULES = (serving, designing, cards, simulating, training, asking, playtesting)


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # its encoding may lack an arrow, or a card's name
    options = _parser().parse_args(arguments)
    command: Callable[[argparse.Namespace], int] = options.command
    try:
        status = command(options)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except WorkbenchError as error:
        print(f"workbench: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("workbench: Stopped before it had finished.", file=sys.stderr)
        return 130


def _parser() -> argparse.ArgumentParser:
    # An abbreviation that works today would be ambiguous as soon as an option is added.
    exact = partial(argparse.ArgumentParser, allow_abbrev=False)
    parser = exact(prog="workbench", description="Edit, play, simulate and share card games.")
    parser.add_argument("--version", action="version", version=version("playtest-workbench"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True, parser_class=exact)  # type: ignore[call-overload]
    for module in _MODULES:
        module.add_to(commands)
    return parser
