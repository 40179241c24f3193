"""`workbench serve` and `workbench lab`."""

import argparse

from workbench.cli.options import DESIGN_HELP, Commands, add_encoding, design_of
from workbench.kit.errors import InputError


def add_to(commands: Commands) -> None:
    serve = commands.add_parser("serve", help="open the dashboards")
    serve.add_argument(
        "designs", nargs="*", metavar="DESIGN", help=f"{DESIGN_HELP} (default: all bundled games)"
    )
    serve.set_defaults(command=_serve)
    serve.add_argument(
        "--share", action="store_true", help="also serve them to playtesters on other machines"
    )
    serve.add_argument(
        "--host", metavar="ADDRESS", help="where to share (default: every network of this machine)"
    )
    serve.add_argument("--public-url", metavar="URL", help="where a proxy or tunnel shows the shared site")
    serve.add_argument(
        "--max-visitors", type=int, metavar="N", help="how many pages may be open at once (default: 20)"
    )
    serve.add_argument(
        "--new-link", action="store_true", help="make a new link, so that the old ones stop working"
    )
    add_encoding(serve)
    lab = commands.add_parser("lab", help="open the notebooks in JupyterLab")
    lab.set_defaults(command=_lab)
    for server in (serve, lab):
        server.add_argument("--port", type=int, metavar="N", help="the port to listen on; 0 picks a free one")
        server.add_argument("--no-browser", action="store_true", help="only print the link")


def _serve(options: argparse.Namespace) -> int:
    from workbench.servers.dashboards import serve
    from workbench.servers.sharing import Options

    given = {
        "host": options.host,
        "public_url": options.public_url,
        "most_visitors": options.max_visitors,
        "new_link": options.new_link or None,
    }
    given = {name: value for name, value in given.items() if value is not None}
    if given and not options.share:
        raise InputError("--host, --public-url, --max-visitors and --new-link are for sharing. Add --share.")
    if options.encoding and not options.designs:
        raise InputError("--encoding is for your own sheets. Give the folder of their design.")
    for design in options.designs if options.encoding else ():
        design_of(design, encoding=options.encoding).save()  # each page reads the design from its folder
    serve(
        options.designs,
        options.port,
        open_browser=not options.no_browser,
        share=Options(**given) if options.share else None,
    )
    return 0


def _lab(options: argparse.Namespace) -> int:
    from workbench.servers.lab import open_lab

    open_lab(options.port, open_browser=not options.no_browser)
    return 0
