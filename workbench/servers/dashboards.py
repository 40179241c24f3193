"""`workbench serve`: standalone Voila on loopback, behind a token."""

import errno
import json
import logging
import os
import secrets
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence
from typing import Any

import tornado.httpserver
import tornado.ioloop
import tornado.netutil
import tornado.web
from jupyter_core.utils import run_sync
from jupyter_server.auth.identity import PasswordIdentityProvider
from jupyter_server.base.handlers import JupyterHandler
from traitlets.config import Config
from voila.app import Voila

from workbench.designs import files, folders
from workbench.designs.rules import bundled_games
from workbench.kit.errors import InputError
from workbench.pages import DESIGNS_VARIABLE

LOOPBACK = "127.0.0.1"
_USUAL_PORTS = range(8866, 8886)
# Voila's page asks a CDN for style sheets, and shows nothing while such a request hangs.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; frame-ancestors 'self'"
_NOTICE = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>Playtest Workbench</title><link rel="icon" href="data:,">
<body style="font:16px/1.5 system-ui,sans-serif;color-scheme:light dark;background:Canvas;color:CanvasText">
<main style="max-width:30em;margin:20vh auto;padding:0 1em"><h1>{}</h1><p>{}</p></main>"""


def serve(designs: Sequence[str], port: int | None, *, open_browser: bool) -> None:
    served = _names_for(designs)
    sockets = _bind(port)
    os.environ[DESIGNS_VARIABLE] = json.dumps(served)
    os.environ[files.HOME_VARIABLE] = str(files.home())
    # A waiting kernel calls this server back, which must not go through a proxy.
    os.environ["no_proxy"] = ",".join(filter(None, [os.environ.get("no_proxy"), LOOPBACK]))

    token = secrets.token_urlsafe(24)
    app = _Dashboards.instance(config=_config(sockets[0].getsockname()[1], token))
    app.initialize([])
    app.sockets, app.link = sockets, f"http://{LOOPBACK}:{app.port}/?token={token}"
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(app.link,), daemon=True).start()
    app.start()


def _names_for(designs: Sequence[str]) -> dict[str, str]:
    """Each design by the name in its address. Reading them now reports a bad one before any page opens."""
    served: dict[str, str] = {}
    for design in designs:
        folder = folders.locate(design)
        name = folders.read_design(folder).name
        while name in served:
            name += "+"
        served[name] = design if design in bundled_games() else str(folder)
    return served


def _bind(port: int | None) -> list[socket.socket]:
    if port is not None and not 0 <= port <= 65535:
        raise InputError(
            f"--port {port} is not a port. Use a number from 1024 to 65535, or 0 for any free one."
        )
    for candidate in [*_USUAL_PORTS, 0] if port is None else [port]:
        try:
            return tornado.netutil.bind_sockets(candidate, LOOPBACK)
        except OSError as error:
            if port is not None or error.errno != errno.EADDRINUSE:
                raise InputError(f"--port {candidate}: {error.strerror}. Choose another port.") from None
    raise InputError("No port is free. Close another server.")


def _config(port: int, token: str) -> Config:
    config = Config()
    config.Voila.update(
        ip=LOOPBACK,
        port=port,
        token=token,
        root_dir=str(files.bundled("dashboards")),
        log_level=logging.ERROR,
        identity_provider_class=_Identity,
        tornado_settings={
            "headers": {"Content-Security-Policy": _POLICY},
            "websocket_max_message_size": 50 << 20,
            "ws_ping_timeout": 30_000,
            "websocket_compression_options": {},
            "allow_remote_access": False,
            "local_hostnames": ["localhost"],
        },
    )
    config.VoilaConfiguration.update(
        preheat_kernel=True,
        default_pool_size=1,
        file_allowlist=[],  # /voila/files/ checks no token
        extension_allowlist=[
            "anywidget",
            "@jupyter-widgets/jupyterlab-manager",
            "@voila-dashboards/widgets-manager8",
        ],
        allow_template_override="NO",
        allow_theme_override="NO",
    )
    config.MappingKernelManager.update(cull_idle_timeout=300, cull_interval=60, transport_encryption="auto")
    return config


class _Identity(PasswordIdentityProvider):
    def get_user(self, handler: tornado.web.RequestHandler) -> Any:
        if not handler.get_cookie("_xsrf"):  # a page needs it to shut its kernel down as the visitor leaves
            handler.set_cookie("_xsrf", secrets.token_hex(16), samesite="Lax")
        return super().get_user(handler)


class _ToHome(JupyterHandler):
    @tornado.web.authenticated
    def get(self) -> None:
        self.redirect(f"{self.base_url}voila/render/home.ipynb")


class _Notice(tornado.web.RequestHandler):
    def initialize(self, status: int, title: str, text: str) -> None:
        self.set_status(status)
        self.page = _NOTICE.format(title, text)

    def get(self) -> None:
        self.write(self.page)


class _Dashboards(Voila):  # type: ignore[misc]
    sockets: list[socket.socket]
    link: str

    def init_handlers(self) -> list[Any]:
        """Voila's file browser and login form give way to the home page and plain notices."""
        locked = {
            "status": 403,
            "title": "This link needs its token",
            "text": "Open the whole link that you were given.",
        }
        missing = {
            "status": 404,
            "title": "There is no such page",
            "text": '<a href="/">Go to the home page</a>',
        }
        pages = "|".join(path.name for path in files.bundled("dashboards").glob("*.ipynb"))
        return [
            (r"/(?:voila/tree.*)?", _ToHome),
            (r"/login.*", _Notice, locked),
            (rf"/voila/(?:api/contents|files/|render/(?!(?:{pages})$)).*", _Notice, missing),
            *super().init_handlers(),
            (r".*", _Notice, missing),
        ]

    def listen(self) -> None:
        tornado.httpserver.HTTPServer(self.app).add_sockets(self.sockets)
        print(self.link, flush=True)
        print("The dashboards are open at the link above. Press Ctrl-C to stop.", file=sys.stderr)
        self.ioloop = tornado.ioloop.IOLoop.current()
        try:
            self.ioloop.start()
        except KeyboardInterrupt:
            pass
        finally:
            # Asked politely, a kernel that is waiting for its visitor prints a traceback.
            run_sync(self.kernel_manager.shutdown_all)(now=True)
            self.stop()
