"""`workbench new`, `workbench templates`, `workbench check` and `workbench versions`."""

import argparse
import json
import re
import sys
from pathlib import Path

from workbench.cli.options import (
    DESIGN_HELP,
    Commands,
    add_design,
    add_encoding,
    add_sheet_options,
    changed_design,
    columns_in,
    design_of,
)
from workbench.kit.errors import InputError


def add_to(commands: Commands) -> None:
    new = commands.add_parser("new", help="start a game of your own")
    new.add_argument("folder", metavar="FOLDER", help="a new or empty folder")
    new.add_argument("--from", dest="game", metavar="GAME", help="copy this bundled game, rules and all")
    new.add_argument("--cards", metavar="FILE_OR_LINK", help="start from a copy of your own sheet")
    new.add_argument("--template", metavar="NAME", help="start from this rulebook, with no Python")
    add_sheet_options(new)
    new.add_argument(
        "--as-number",
        action="append",
        default=[],
        metavar="FIELD",
        help="read cells such as {2}{R} as whole numbers",
    )
    new.set_defaults(command=_new)

    templates = commands.add_parser("templates", help="list the rulebooks that a game can start from")
    templates.add_argument("--json", action="store_true", help="print one JSON object")
    templates.set_defaults(command=_templates)

    check = commands.add_parser("check", help="look for crashes, endless games, leaks and missed targets")
    add_design(check)
    check.add_argument("--workers", type=int, metavar="N", help="default: all cores")
    check.add_argument("--json", action="store_true", help="print one JSON object")
    check.set_defaults(command=_check)

    versions = commands.add_parser("versions", help="list, save, restore or compare named versions")
    versions.add_argument("design", metavar="DESIGN", help=DESIGN_HELP)
    action = versions.add_mutually_exclusive_group()
    action.add_argument("--save", metavar="NAME", help="keep the design as it is now")
    action.add_argument("--restore", metavar="NAME", help="go back to a version")
    action.add_argument(
        "--notes", nargs="+", metavar="NAME", help="patch notes from one version to another, or to now"
    )
    versions.add_argument(
        "--note", default="", metavar="TEXT", help="what to say of the version that is saved"
    )
    add_encoding(versions)
    versions.set_defaults(command=_versions)


def _new(options: argparse.Namespace) -> int:
    from workbench.designs.scaffold import new_design

    notes = new_design(
        Path(options.folder).expanduser().resolve(),
        options.game,
        options.cards,
        options.encoding,
        template=options.template,
        worksheet=options.sheet,
        columns=columns_in(options),
        as_numbers=options.as_number,
    )
    for note in notes:
        print(note, file=sys.stderr)
    # Double quotes are the only ones that cmd.exe and the Unix shells share.
    folder = options.folder if re.fullmatch(r"[\w./\\:-]+", options.folder) else f'"{options.folder}"'
    rules = "rulebook.txt" if options.template else "rules.py"
    print(f"Made {folder}. Its rules are in {rules}, and design.ipynb is its notebook. Try:")
    print(*(f"  workbench {command} {folder}" for command in ("serve", "simulate", "check")), sep="\n")
    return 0


def _templates(options: argparse.Namespace) -> int:
    from workbench.designs import folders, templates

    names = templates.templates()
    if options.json:
        print(json.dumps({"templates": names}))
    for name in [] if options.json else names:
        print(f"{name:<16}{folders.read_design(templates.folder_of(name)).blurb}")
    return 0


def _check(options: argparse.Namespace) -> int:
    verdicts = changed_design(options).check(progress=not options.json, workers=options.workers)
    passed = all(verdict.status != "failed" for verdict in verdicts)
    if options.json:
        print(json.dumps({"passed": passed, "checks": [verdict._asdict() for verdict in verdicts]}))
    return 0 if passed else 1


def _versions(options: argparse.Namespace) -> int:
    from workbench.designs import files

    design = design_of(options.design, encoding=options.encoding)
    if options.save:
        print(f"Saved {files.shown(design.save_version(options.save, options.note))}.")
    elif options.restore:
        design.restore(options.restore, keep_current=True)
        print(f"Restored {options.restore} to {files.shown(design.save())}.")
    elif options.notes:
        if len(options.notes) > 2:
            raise InputError("--notes takes one or two versions. Leave the others out.")
        print(*design.patch_notes(*options.notes) or ["Nothing changed."], sep="\n")
    else:
        for name, version in design.versions.iterrows():
            print(f"{name}  {version['saved']:%Y-%m-%d %H:%M}  {version['note']}".rstrip())
        print(f"The design is now {design.version}.")
    return 0
