"""`workbench export` and `workbench inbox`."""

import argparse
from pathlib import Path

from workbench.cli.options import DESIGN_HELP, Commands, add_design, changed_design, columns_in, design_of
from workbench.kit.errors import InputError


def add_to(commands: Commands) -> None:
    export = commands.add_parser("export", help="print a design's cards, or those of a bare sheet")
    add_design(export)
    export.add_argument(
        "-o", "--output", metavar="FILE", help="a .pdf; or for deck sheets, a .zip or a folder"
    )
    export.add_argument(
        "--format", choices=("pdf", "tts"), help="tts is Tabletop Simulator (default: by the output's name)"
    )
    export.add_argument("--paper", default="a4", metavar="a4|letter", help="default: %(default)s")
    export.add_argument("--no-backs", action="store_true", help="print only the faces")
    export.add_argument("--since", metavar="VERSION", help="only the cards that have changed since then")
    export.add_argument("--deck", metavar="NAME", help="only this deck list")
    export.set_defaults(command=_export)

    inbox = commands.add_parser("inbox", help="what playtesters have played and said")
    inbox.add_argument("design", metavar="DESIGN", help=DESIGN_HELP)
    inbox.add_argument("--csv", metavar="FOLDER", help="write every table there")
    inbox.set_defaults(command=_inbox)


def _export(options: argparse.Namespace) -> int:
    from workbench.api import read_sheet
    from workbench.designs.files import shown

    given, backs = Path(options.design).expanduser(), not options.no_backs
    if given.is_file():
        if options.since or options.deck or options.cards or options.set:
            raise InputError(
                "--since, --deck, --cards and --set need a design, and this is a bare sheet. Leave them out."
            )
        path = read_sheet(given, sheet=options.sheet, columns=columns_in(options)).export(
            options.output, format=options.format, paper=options.paper, backs=backs
        )
    else:
        path = changed_design(options).export(
            options.output,
            format=options.format,
            paper=options.paper,
            backs=backs,
            since=options.since,
            deck=options.deck,
        )
    print(f"Wrote {shown(path)}.")
    return 0


def _inbox(options: argparse.Namespace) -> int:
    from workbench.designs.files import shown

    inbox = design_of(options.design).inbox()
    if options.csv:
        print(*(f"Wrote {shown(path)}." for path in inbox.save_csv(options.csv)), sep="\n")
        return 0
    for name in ("games", "ratings", "comments", "suggestions"):
        table = getattr(inbox, name)
        print(
            f"{name.capitalize()}: {len(table):,}",
            *[table.tail(20).to_string(max_colwidth=70), ""] * bool(len(table)),
            sep="\n",
        )
    return 0
