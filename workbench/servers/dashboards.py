"""`workbench serve`: the designer's dashboards on loopback, and with them perhaps the playtesters' site."""

import json
import os
import secrets
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import tornado.ioloop
import tornado.web
from jupyter_server.base.handlers import JupyterHandler

from workbench.designs import files, folders
from workbench.designs.rules import bundled_games
from workbench.designs.standins import stand_in_for
from workbench.kit.errors import WorkbenchError
from workbench.pages import DESIGNS_VARIABLE
from workbench.servers import sharing
from workbench.servers.share_button import ShareHandler, Shares
from workbench.servers.site import LOCKED, LOOPBACK, MISSING, Notice, Site, bind, config_of
from workbench.servers.system import prepare_process

_USUAL_PORTS = range(8866, 8886)
_PAGES = r"(?:home|studio)\.ipynb"


def serve(
    designs: Sequence[str], port: int | None, *, open_browser: bool, share: sharing.Options | None = None
) -> None:
    """When sharing, `port` is the playtesters'."""
    prepare_process()
    served = _names_for(designs)
    os.environ[DESIGNS_VARIABLE] = json.dumps(served or {name: name for name in bundled_games()})
    os.environ[files.HOME_VARIABLE] = str(files.home())
    sites: list[Site] = [] if share is None else [sharing.playtest_site(port, share)]
    shares = Shares(
        {} if share is None else json.loads(os.environ[DESIGNS_VARIABLE]), next(iter(sites), None)
    )
    sites.append(own := _dashboards(port if share is None or port == 0 else None))
    own.shares = shares
    for site in sites:
        site.initialize()
    loop = tornado.ioloop.IOLoop.current()
    for site in sites:
        site.ioloop = loop
        site.start()
    if share is not None:
        sharing.announce(sites[0].link)
        sharing.compile_ahead(json.loads(os.environ[DESIGNS_VARIABLE]).values())
    print("Your own dashboards, on this machine only. Press Ctrl-C to stop.", file=sys.stderr, flush=True)
    print(own.link, flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(own.link,), daemon=True).start()
    try:
        with suppress(KeyboardInterrupt):
            loop.start()
    finally:
        for site in filter(None, [shares.site, own]):
            site.close()


def _names_for(designs: Sequence[str]) -> dict[str, str]:
    """Each design by the name in its address. Reading them now reports a bad one before any page opens."""
    served: dict[str, str] = {}
    for design in designs:
        folder = folders.locate(design)
        try:
            name = folders.read_design(folder).name
        except WorkbenchError as error:
            if (found := stand_in_for(folder)) is None:
                raise
            print(f"{error}\nUntil that is mended, the pages show {found[1]}.", file=sys.stderr)
            name = folder.name
        while name in served:
            name += "+"
        served[name] = design if design in bundled_games() else str(folder)
    return served


def _dashboards(port: int | None) -> "_Dashboards":
    sockets, token = bind(port, _USUAL_PORTS), secrets.token_urlsafe(24)
    config = config_of(
        sockets,
        token,
        websocket_max_message_size=50 << 20,
        allow_remote_access=False,
        local_hostnames=["localhost"],
    )
    config.MappingKernelManager.update(cull_idle_timeout=300, cull_interval=60)
    config.VoilaKernelManager.preheat_denylist = [sharing.NOTEBOOK]
    site = _Dashboards(config=config)
    site.sockets, site.link = sockets, f"http://{LOOPBACK}:{site.port}/?token={token}"
    return site


class _ToHome(JupyterHandler):
    @tornado.web.authenticated
    def get(self) -> None:
        self.redirect(f"{self.base_url}voila/render/home.ipynb")


class _Dashboards(Site):
    shares: Shares

    def init_handlers(self) -> list[Any]:
        """Voila's file browser and login form give way to the home page and plain notices."""
        missing = MISSING | {"text": '<a href="/">Go to the home page</a>'}
        return [
            (r"/(?:voila/tree.*)?", _ToHome),
            (r"/share", ShareHandler, {"shares": self.shares}),
            (r"/login.*", Notice, LOCKED),
            (rf"/voila/(?:api/contents|files/|render/(?!{_PAGES}$)).*", Notice, missing),
            *super().init_handlers(),
            (r".*", Notice, missing),
        ]
