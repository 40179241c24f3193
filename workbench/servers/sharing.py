"""The playtesters' server. It has one notebook and a token of its own, so nothing of the designer's can be reached."""

import atexit
import io
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import urlsplit

import msgspec
import segno
import tornado.httpserver
import tornado.httputil
import tornado.ioloop
import tornado.routing
import tornado.web
from voila.tornado.handler import TornadoVoilaHandler

from workbench.designs import files
from workbench.kit.errors import InputError
from workbench.playtest import standby
from workbench.servers.site import LOCKED, LOOPBACK, MISSING, Notice, Site, bind, config_of, notice_page

NOTEBOOK = "playtest.ipynb"
LINK_FILE = ".playtest-link.json"
FORMAT = 1
_USUAL_PORTS = range(8900, 8920)
_EVERYWHERE = "0.0.0.0"
_LARGEST_MESSAGE = 256 << 10
_GONE_SECONDS = 45
_ASLEEP = timedelta(minutes=30)
_KERNEL_IN_A_PAGE = re.compile(r'"kernelId": "([\w-]+)"')
_ROUTES = (
    r"api/kernels/[\w-]+(?:/channels)?|voila/(?:api/shutdown|api/themes|templates|static|labextensions)/.*"
)


@dataclass(frozen=True)
class Options:
    host: str | None = None
    public_url: str | None = None
    """Where a proxy or tunnel shows the site."""
    most_visitors: int = 20
    new_link: bool = False


class _Link(msgspec.Struct):
    format: int
    token: str


def playtest_site(port: int | None, options: Options) -> Site:
    public = urlsplit(options.public_url or "")
    if options.public_url and not (
        public.scheme in ("http", "https") and public.netloc and re.fullmatch(r"[\w/~-]*", public.path)
    ):
        raise InputError(
            f"--public-url {options.public_url} is not a plain address. Write it as in https://example.org/games/."
        )
    if options.most_visitors < 1:
        raise InputError(f"--max-visitors {options.most_visitors} lets nobody in. Use 1 or more.")
    host = options.host or (LOOPBACK if options.public_url else _EVERYWHERE)
    sockets, token, prefix = (
        bind(port, _USUAL_PORTS, host),
        _token(options.new_link),
        public.path.rstrip("/") + "/",
    )
    origin = f"{public.scheme}://{public.netloc}" if options.public_url else ""
    config = config_of(sockets, token, websocket_max_message_size=_LARGEST_MESSAGE, allow_origin=origin)
    config.Voila.update(notebook_path=str(files.bundled("dashboards") / NOTEBOOK), base_url=prefix)
    config.VoilaConfiguration.default_pool_size = 2
    config.VoilaKernelManager.fill_delay = 2.5  # the page that has just been sent loads first
    config.MappingKernelManager.update(cull_idle_timeout=_GONE_SECONDS, cull_interval=10)
    config.PasswordIdentityProvider.secure_cookie = public.scheme == "https"
    os.environ[standby.FOLDER_VARIABLE] = copies = tempfile.mkdtemp(prefix="workbench-")
    atexit.register(shutil.rmtree, copies, ignore_errors=True)
    site = _PlaytestSite(config=config)
    address = _own_address() if host in (_EVERYWHERE, "::") else f"[{host}]" if ":" in host else host
    site.sockets, site.link = sockets, f"{origin or f'http://{address}:{site.port}'}{prefix}?token={token}"
    site.most_visitors, site.visitors, site.arriving = options.most_visitors, set(), set()
    if origin:
        print(f"Point the proxy at http://{address}:{site.port}.", file=sys.stderr)
    return site


def announce(link: str) -> None:
    code = io.StringIO()
    segno.make(link, error="l").terminal(code, border=2, compact=True)
    with suppress(UnicodeEncodeError):
        sys.stderr.write(code.getvalue())
    print("For playtesters:", file=sys.stderr, flush=True)
    print(link, flush=True)


def compile_ahead(designs: Iterable[str]) -> None:
    """Once, here, so that visitors find the machine code in the cache."""

    def compile_each() -> None:
        for design in designs:
            command = [
                sys.executable,
                "-m",
                "workbench",
                "simulate",
                design,
                "--games=1",
                "--engine=compiled",
            ]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
                atexit.register(process.kill)

    threading.Thread(target=compile_each, name="compiling ahead", daemon=True).start()


def _token(is_new: bool) -> str:
    """It is kept, so that links still work after a restart."""
    path = files.home() / LINK_FILE
    if path.exists() and not is_new:
        try:
            token = files.decode_versioned(
                files.read_bytes(path, 1 << 20), files.shown(path), _Link, FORMAT
            ).token
        except InputError as error:
            raise InputError(f"{error} Or make another link with --new-link.") from None
        if not re.fullmatch(r"[\w-]{20,}", token):
            raise InputError(
                f"The token in {files.shown(path)} is too short to be safe. Make another with --new-link."
            )
        return token
    token = secrets.token_urlsafe(18)
    files.write_atomically({path: msgspec.json.encode(_Link(FORMAT, token))})
    path.chmod(0o600)
    return token


def _own_address() -> str:
    """That on the local network. Connecting a datagram socket only looks the route up, and sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])


class _Page(TornadoVoilaHandler):  # type: ignore[misc]
    """Each page has a kernel, so there can be only so many."""

    @tornado.web.authenticated
    async def get(self) -> None:
        site: _PlaytestSite = self.settings["voila"]
        site.visitors &= set(self.kernel_manager.list_kernel_ids())
        if len(site.visitors) + len(site.arriving) >= site.most_visitors:
            self.set_status(503)
            self.set_header("Refresh", "15")
            self.write(
                notice_page(
                    "Every place is taken",
                    "Sorry! This page will try again by itself. Any game of yours is saved.",
                )
            )
            return
        site.arriving.add(self)
        try:
            async for html in self.get_generator():
                if self in site.arriving and (found := _KERNEL_IN_A_PAGE.search(html)):
                    site.arriving.remove(self)
                    site.visitors.add(found[1])
                    # It may have waited in the pool for longer than a kernel may be idle.
                    self.kernel_manager.get_kernel(found[1]).last_activity = datetime.now(UTC)
                self.write(html)
                self.flush()
        finally:
            site.arriving.discard(self)


class _Prefixed(tornado.routing.Router):
    """Some proxies take the path's prefix off, and some leave it on."""

    def __init__(self, app: tornado.web.Application, prefix: str) -> None:
        self._app, self._prefix = app, prefix

    def find_handler(self, request: tornado.httputil.HTTPServerRequest, **more: Any) -> Any:
        if not request.path.startswith(self._prefix):
            request.path = self._prefix + ("" if f"{request.path}/" == self._prefix else request.path[1:])
        return self._app.find_handler(request, **more)


class _PlaytestSite(Site):
    most_visitors: int
    visitors: set[str]
    arriving: set[object]

    def init_handlers(self) -> list[Any]:
        *usual, (_, _, page) = super().init_handlers()
        prefix = re.escape(self.base_url)
        return [
            (prefix, _Page, page),
            (f"{prefix}login.*", Notice, LOCKED),
            (f"{prefix}(?!(?:{_ROUTES})$).*", Notice, MISSING),
            *usual,
            (".*", Notice, MISSING),
        ]

    def listen(self) -> None:
        self.app.add_transform(tornado.web.GZipContentEncoding)
        server = tornado.httpserver.HTTPServer(
            _Prefixed(self.app, self.base_url), max_body_size=_LARGEST_MESSAGE
        )
        server.add_sockets(self.sockets)
        tornado.ioloop.PeriodicCallback(self._free_sleepers, 60_000).start()

    async def _free_sleepers(self) -> None:
        """A tab that is left open unseen gives its place up, and takes another when it is looked at."""
        for kernel in self.visitors & set(self.kernel_manager.list_kernel_ids()):
            if (
                kernel in self.kernel_manager
                and self.kernel_manager.get_kernel(kernel).last_activity < datetime.now(UTC) - _ASLEEP
            ):
                await self.kernel_manager.shutdown_kernel(kernel)
