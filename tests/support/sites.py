"""Published sites for tests: bots that need no training, a host on loopback, and a visitor with no browser."""

import html
import json
import re
import shutil
import tempfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np

import workbench as wb
from workbench.bots.learned import store
from workbench.bots.learned.network import FEATURE_ROWS, ROWS
from workbench.bots.learned.terms import WIDTH
from workbench.bots.learned.weights import Record, Weights
from workbench.browser.app import App

ROOT = Path(__file__).parents[2]
FOLDERS = sorted(
    path.parent
    for pattern in ("examples/*/rules.py", "examples/rulebooks/*/rulebook.txt", "templates/*/rulebook.txt")
    for path in ROOT.glob(pattern)
)


def with_weights(design):
    """Random ones exercise the same arithmetic as trained ones."""
    matrix = np.random.default_rng(1).normal(0, 0.5, (ROWS, WIDTH)).astype(np.float32)
    rows = np.array([*range(0, FEATURE_ROWS, 8), *range(FEATURE_ROWS, ROWS)])
    record = Record(rules=store.rules_hash(design._snapshot), counts_own_deck=True, has_secrets=True)
    store.save(Weights.of(matrix, rows, record), design._snapshot)
    return design


def copy_of(folder):
    return with_weights(wb.load(shutil.copytree(ROOT / folder, Path(Path(folder).name))))


def manifest_of(site):
    return json.loads(
        html.unescape(re.search('data-site="([^"]*)"', (site / "index.html").read_text("utf-8"))[1])
    )


@contextmanager
def hosting(folder):
    """The server has an `address`, and the paths that it was `asked` for."""

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            server.asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.asked, server.address = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Visitor:
    """It makes the calls that a site's worker does."""

    def __init__(self, site, name=""):
        self.name, self._folder, self.states = name, tempfile.mkdtemp(dir="."), {}
        self.open(site)

    def open(self, site):
        manifest = manifest_of(site)
        looks = (site / manifest["files"]["looks.zip"]).read_bytes()
        editions = {digest: (site / name).read_bytes() for digest, name in manifest["editions"].items()}
        folder = str(Path(self._folder).resolve())
        self._app = App(
            folder, json.dumps(manifest["facts"]), lambda digest: editions.get(digest, b""), looks
        )
        self.go()

    def ask(self, target, request, **args):
        news = json.loads(self._app.receive(target, json.dumps({"id": 1, "request": request, "args": args})))
        self.states |= news["states"]
        while self._poll():
            pass
        return news["reply"]

    def _poll(self):
        news = json.loads(self._app.poll())
        self.states |= news["states"]
        return news["moved"]

    def go(self, tab="", seat=""):
        self.ask("lobby", "go", game="", tab=tab, seat=seat, visitor="a" * 32, name=self.name)
        return self.states["lobby"]

    def start(self, against, with_changes=False):
        self.go()
        self.secret = self.ask(
            "lobby", "start", against=against, seat=0, chosen={}, with_changes=with_changes
        )["result"]
        assert self.go(seat=self.secret)["page"] == "table"
        return self

    @property
    def view(self):
        self.ask("seat", "seek", position=10**9)
        return self.states["seat"]

    def play(self, moves=10_000, pick=0):
        """For as long as it has a move."""
        while moves and (view := self.view)["moves"]:
            assert "error" not in self.ask("seat", "choose", pick=pick, ticket=view["ticket"], name=self.name)
            moves -= 1
        return self

    def save_feedback(self, name="feedback.json"):
        Path(name).write_text(self.go("feedback")["file"], encoding="utf-8")
        return name
