"""`workbench serve` and `workbench lab`."""

import argparse

from workbench.cli.options import DESIGN_HELP, Commands


def add_to(commands: Commands) -> None:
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


def _serve(options: argparse.Namespace) -> int:
    from workbench.servers.dashboards import serve

    serve(options.designs, options.port, open_browser=not options.no_browser)
    return 0


def _lab(options: argparse.Namespace) -> int:
    from workbench.servers.lab import open_lab

    open_lab(options.port, open_browser=not options.no_browser)
    return 0
