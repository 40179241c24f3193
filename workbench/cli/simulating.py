"""`workbench simulate`."""

import argparse
import json

from workbench.cli.options import Commands, add_design, add_play, changed_design


def add_to(commands: Commands) -> None:
    simulate = commands.add_parser("simulate", help="play many games between bots")
    add_design(simulate)
    add_play(simulate, 2000)
    simulate.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    simulate.set_defaults(command=_simulate)


def _simulate(options: argparse.Namespace) -> int:
    results = changed_design(options).simulate(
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
