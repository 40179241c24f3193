"""Sharing one more design from the designer's page, and starting the playtesters' site if it is not running."""

import atexit
import json
import os
import shutil
import tempfile
from pathlib import Path
from urllib.parse import quote

import segno
import tornado.ioloop
import tornado.web
from jupyter_server.base.handlers import JupyterHandler

from workbench.designs import files
from workbench.kit.errors import WorkbenchError, pick
from workbench.pages import SHARED_VARIABLE, served_designs
from workbench.servers import sharing
from workbench.servers.site import Site


class Shares:
    """Which designs playtesters may open. Their kernels read the list from a file, as it can grow."""

    def __init__(self, designs: dict[str, str], site: Site | None) -> None:
        self.designs, self.site = designs, site
        folder = tempfile.mkdtemp(prefix="workbench-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        self._path = Path(folder, "shared.json")
        os.environ[SHARED_VARIABLE] = str(self._path)
        self._write()

    def add(self, name: str, design: str) -> None:
        if name not in self.designs:
            self.designs[name] = design
            self._write()
            sharing.compile_ahead([design])
        if self.site is None:
            site = sharing.playtest_site(None, sharing.Options())
            site.initialize()
            site.ioloop = tornado.ioloop.IOLoop.current()
            site.start()
            self.site = site

    def _write(self) -> None:
        files.write_atomically({self._path: json.dumps(self.designs).encode()})


class ShareHandler(JupyterHandler):
    def initialize(self, shares: Shares) -> None:
        self._shares = shares

    @tornado.web.authenticated
    def get(self) -> None:
        self._answer(add=False)

    @tornado.web.authenticated
    def post(self) -> None:
        self._answer(add=True)

    def _answer(self, add: bool) -> None:
        shares, served = self._shares, served_designs()
        try:
            name = pick("design", self.get_argument("design", "") or next(iter(served)), served)
            if add:
                shares.add(name, served[name])
        except WorkbenchError as error:
            self.finish({"error": str(error)})
            return
        if shares.site is None or name not in shares.designs:
            self.finish({})
            return
        link = f"{shares.site.link}#game={quote(name)}"
        self.finish({"link": link, "code": segno.make(link, error="l").svg_inline(border=3, omitsize=True)})
