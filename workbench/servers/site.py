"""What both Voila servers share: sockets, a token, plain notices and a policy for their pages."""

import errno
import logging
import secrets
import socket
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import tornado.httpserver
import tornado.netutil
import tornado.web
from jupyter_core.utils import run_sync
from jupyter_server.auth.identity import PasswordIdentityProvider
from traitlets.config import Config
from voila.app import Voila

from workbench.designs import files
from workbench.kit.errors import InputError

LOOPBACK = "127.0.0.1"
# Voila's page asks a CDN for style sheets, and shows nothing while such a request hangs.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; frame-ancestors 'self'"
_NOTICE = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>Playtest Workbench</title><link rel="icon" href="data:,">
<meta name="color-scheme" content="light dark">
<body style="font:16px/1.5 Inter,system-ui,sans-serif;background:Canvas;background:light-dark(#f2f3f7,#11151c)">
<main style="max-width:26em;margin:20vh auto;padding:1em 1.5em;border-radius:16px;background:light-dark(#fff,#1c212b)">
<small>Playtest Workbench</small><h1 style="margin:0;font-size:24px">{}</h1><p>{}</p></main>"""
LOCKED = {
    "status": 403,
    "title": "This link is cut short or out of date",
    "text": "Open the whole of the latest link that you were given.",
}
MISSING = {"status": 404, "title": "There is no such page", "text": "Open the link that you were given."}


def bind(port: int | None, usual: Iterable[int], host: str = LOOPBACK) -> list[socket.socket]:
    if port is not None and not 0 <= port <= 65535:
        raise InputError(
            f"--port {port} is not a port. Use a number from 1024 to 65535, or 0 for any free one."
        )
    for candidate in [*usual, 0] if port is None else [port]:
        try:
            return tornado.netutil.bind_sockets(candidate, host)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise InputError(
                    f"--host {host}: {error.strerror}. Give an address of this machine."
                ) from None
            if port is not None:
                raise InputError(f"--port {candidate}: {error.strerror}. Choose another port.") from None
    raise InputError("No port is free. Close another server.")


def config_of(sockets: list[socket.socket], token: str, **settings: object) -> Config:
    config = Config()
    config.Voila.update(
        ip=LOOPBACK,
        port=sockets[0].getsockname()[1],
        token=token,
        cookie_secret=secrets.token_bytes(32),  # so that one server's cookie is no use at another
        root_dir=str(files.bundled("dashboards")),
        log_level=logging.ERROR,
        identity_provider_class=_Identity,
        tornado_settings={
            "headers": {"Content-Security-Policy": _POLICY, "Referrer-Policy": "same-origin"},
            "websocket_compression_options": {},
            **settings,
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
    config.MappingKernelManager.update(transport_encryption="auto")
    return config


class _Identity(PasswordIdentityProvider):
    def get_user(self, handler: tornado.web.RequestHandler) -> Any:
        if not handler.get_cookie("_xsrf"):  # a page needs it to shut its kernel down as the visitor leaves
            handler.set_cookie("_xsrf", secrets.token_hex(16), samesite="Lax")
        return super().get_user(handler)


class Notice(tornado.web.RequestHandler):
    def initialize(self, status: int, title: str, text: str) -> None:
        self.set_status(status)
        self.page = notice_page(title, text)

    def get(self) -> None:
        self.write(self.page)


def notice_page(title: str, text: str) -> str:
    return _NOTICE.format(title, text)


class Site(Voila):  # type: ignore[misc]
    """It leaves the event loop to its caller, so that two can run together."""

    sockets: list[socket.socket]
    link: str
    template_paths: list[str]

    def initialize(self) -> None:
        # Tornado takes Jupyter's milliseconds for its own seconds. The cure that it suggests closes every socket.
        logging.getLogger("tornado.general").addFilter(
            lambda line: "websocket_ping_timeout" not in line.getMessage()
        )
        super().initialize([])

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths = [str(Path(__file__).parent / "templates"), *self.template_paths]

    def listen(self) -> None:
        tornado.httpserver.HTTPServer(self.app).add_sockets(self.sockets)

    def close(self) -> None:
        # Asked politely, a kernel that is waiting for its visitor prints a traceback.
        # One that is still starting is unknown to the manager, and ends with this process.
        with suppress(tornado.web.HTTPError):
            run_sync(self.kernel_manager.shutdown_all)(now=True)
        self.stop()
