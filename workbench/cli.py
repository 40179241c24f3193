"""The `workbench` command."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version

from workbench.kit.errors import InputError, WorkbenchError

DESIGN_HELP = "a bundled game's name, or a design's folder"


def main(arguments: Sequence[str] | None = None) -> int:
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

    serve = commands.add_parser("serve", help="open the dashboards")
    serve.add_argument(
        "designs", nargs="*", metavar="DESIGN", help=f"{DESIGN_HELP} (default: all bundled games)"
    )
    serve.set_defaults(command=_serve)
    lab = commands.add_parser("lab", help="open the notebooks in JupyterLab")
    lab.set_defaults(command=_lab)
    for server in (serve, lab):
        server.add_argument("--port", type=int, metavar="N", help="the port to listen on; 0 picks a free one")
        server.add_argument("--no-browser", action="store_true", help="only print the link")

    simulate = commands.add_parser("simulate", help="play many games between bots")
    simulate.add_argument("design", metavar="DESIGN", help=DESIGN_HELP)
    simulate.add_argument("--games", type=int, default=2000, metavar="N", help="default: %(default)s")
    simulate.add_argument("--seed", type=int, default=0, metavar="S", help="default: %(default)s")
    simulate.add_argument(
        "--bots", metavar="A,B", help="one for every seat, or one a seat (default: the game's best)"
    )
    simulate.add_argument("--rotate", action="store_true", help="move the bots up one seat each game")
    simulate.add_argument("--cards", metavar="FILE", help="use this sheet in place of the design's")
    simulate.add_argument(
        "--set",
        action="extend",
        nargs="+",
        default=[],
        metavar="KEY=VALUE",
        help="starting_health=10 or G.cost=3",
    )
    simulate.add_argument("--engine", choices=("auto", "plain", "compiled"), default="auto")
    simulate.add_argument("--workers", type=int, metavar="N", help="default: all cores")
    simulate.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    simulate.add_argument("--json", action="store_true", help="print one JSON object")
    simulate.set_defaults(command=_simulate)
    return parser


def _serve(options: argparse.Namespace) -> int:
    from workbench.servers.dashboards import serve

    serve(options.designs, options.port, open_browser=not options.no_browser)
    return 0


def _lab(options: argparse.Namespace) -> int:
    from workbench.servers.lab import open_lab

    open_lab(options.port, open_browser=not options.no_browser)
    return 0


def _simulate(options: argparse.Namespace) -> int:
    from workbench.api import bundled_games, load
    from workbench.designs import files, folders

    design = load(options.design, cards=options.cards)
    if options.design in bundled_games() and design.folder and not folders.is_bundled(design.folder):
        print(f"Using your saved copy in {files.shown(design.folder)}.", file=sys.stderr)
    for assignment in options.set:
        key, equals, value = assignment.partition("=")
        try:
            if not equals:
                raise InputError("Write KEY=VALUE, as in round_limit=50.")
            design[key] = value
        except InputError as error:
            raise InputError(f"--set {assignment}: {error}") from None
    results = design.simulate(
        options.games,
        seed=options.seed,
        bots=options.bots,
        rotate=options.rotate,
        engine=options.engine,
        workers=options.workers,
        scheduler=options.scheduler,
        keep_games=False,
    )
    summary = results.to_dict()
    print(json.dumps(summary) if options.json else results)
    return 130 if summary["interrupted"] else 0
