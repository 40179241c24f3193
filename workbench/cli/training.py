"""`workbench train`."""

import argparse
import json

from workbench.cli.options import Commands, add_design, add_running, changed_design


def add_to(commands: Commands) -> None:
    train = commands.add_parser("train", help="let the bot `learned` teach itself a game")
    add_design(train)
    train.add_argument(
        "--games", type=int, metavar="N", help="so many more (default: until it stops improving)"
    )
    train.add_argument("--seconds", type=float, metavar="T", help="stop after so long")
    train.add_argument("--seed", type=int, default=0, metavar="S", help="default: %(default)s")
    train.add_argument("--fresh", action="store_true", help="start again, not from the weights that it has")
    add_running(train)
    train.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    train.set_defaults(command=_train)


def _train(options: argparse.Namespace) -> int:
    result = changed_design(options).train(
        options.games,
        seconds=options.seconds,
        seed=options.seed,
        fresh=options.fresh,
        engine=options.engine,
        workers=options.workers,
        scheduler=options.scheduler,
    )
    print(json.dumps(result.to_dict()) if options.json else result)
    return 130 if result.interrupted else 0
