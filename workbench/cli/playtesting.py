"""`workbench export`, `workbench publish` and `workbench inbox`."""

import argparse
import json
from pathlib import Path

from workbench.cli.options import DESIGN_HELP, Commands, add_design, changed_design, columns_in, design_of
from workbench.kit.errors import InputError


def add_to(commands: Commands) -> None:
    export = commands.add_parser("export", help="print a design's cards, or those of a bare sheet")
    add_design(export)
    export.add_argument("-o", "--output", metavar="FILE", help="a .pdf; or for pictures, a .zip or a folder")
    export.add_argument(
        "--format",
        choices=("pdf", "tts", "png"),
        help="tts is Tabletop Simulator, and png a picture of each card (default: by the output's name)",
    )
    export.add_argument(
        "--paper", default="a4", metavar="a4|letter|card", help="card is one to a page (default: %(default)s)"
    )
    export.add_argument(
        "--size",
        help="poker, bridge, tarot, mini, square, or as 70x120 or 2.5x3.5in (default: the layout's, or 63x88)",
    )
    export.add_argument(
        "--bleed", type=float, default=0, metavar="MM", help="colour past the cut, for a print shop"
    )
    export.add_argument(
        "--safe", type=float, metavar="MM", help="keep text this far inside the cut (default: 3 with a bleed)"
    )
    export.add_argument("--save-ink", action="store_true", help="black on white, with no art")
    export.add_argument(
        "--url", help="where Tabletop Simulator will find the sheets (default: the output's folder)"
    )
    export.add_argument("--no-backs", action="store_true", help="print only the faces")
    export.add_argument("--since", metavar="VERSION", help="only the cards that have changed since then")
    export.add_argument("--deck", metavar="NAME", help="only this deck list")
    export.set_defaults(command=_export)

    publish = commands.add_parser("publish", help="write a site on which anyone can play, with no server")
    add_design(publish)
    publish.add_argument(
        "-o", "--output", metavar="FOLDER", help="a folder, or a .zip (default: TITLE-site.zip)"
    )
    publish.add_argument(
        "--runtime", metavar="FOLDER", help="Pyodide, unpacked (default: it is fetched once)"
    )
    publish.add_argument("--json", action="store_true", help="print the result as JSON")
    publish.set_defaults(command=_publish)

    inbox = commands.add_parser("inbox", help="what playtesters have played and said")
    inbox.add_argument("design", metavar="DESIGN", help=DESIGN_HELP)
    inbox.add_argument("--csv", metavar="FOLDER", help="write every table there")
    inbox.add_argument(
        "--add",
        nargs="+",
        default=[],
        metavar="FILE",
        help="import a published site's feedback: files or links",
    )
    inbox.set_defaults(command=_inbox)


def _export(options: argparse.Namespace) -> int:
    from workbench.api import read_sheet
    from workbench.designs.files import shown
    from workbench.designs.sheets.links import is_link

    given = options.design
    names = ("format", "paper", "size", "bleed", "safe", "save_ink", "url")
    wanted = {name: getattr(options, name) for name in names}
    wanted["backs"] = not options.no_backs
    if is_link(given) or Path(given).expanduser().is_file():
        if options.since or options.deck or options.cards or options.set:
            raise InputError(
                "--since, --deck, --cards and --set need a design, and this is a bare sheet. Leave them out."
            )
        sheet = read_sheet(given, sheet=options.sheet, columns=columns_in(options), encoding=options.encoding)
        path = sheet.export(options.output, **wanted)
    else:
        path = changed_design(options).export(
            options.output, since=options.since, deck=options.deck, **wanted
        )
    print(f"Wrote {shown(path)}.")
    return 0


def _publish(options: argparse.Namespace) -> int:
    from workbench.designs.files import shown

    path = changed_design(options).publish(options.output, runtime=options.runtime)
    if options.json:
        print(json.dumps({"path": str(path)}))
    elif path.is_dir():
        print(
            f'Wrote {shown(path)}. Upload it to any web host, or try it with: python -m http.server -d "{shown(path)}"'
        )
    else:
        print(f"Wrote {shown(path)}. Upload it to itch.io as an HTML game, or unpack it on any web host.")
    return 0


def _inbox(options: argparse.Namespace) -> int:
    from workbench.designs.files import shown

    inbox = design_of(options.design).inbox()
    for feedback in options.add:
        print(inbox.add(feedback))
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
