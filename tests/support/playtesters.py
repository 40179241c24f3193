"""Playtesters who use the shared widgets directly, as their pages would."""

import secrets

from page_requests import ask
from sample_games import eventually

import workbench as wb
from workbench.widgets.playtest.guest import Shared
from workbench.widgets.playtest.lobby import Lobby


class Playtester:
    everyone = []

    def __init__(self, design, name="", visitor=None):
        self.lobby, self.name = Lobby([Shared("game", wb.load(design)._history)]), name
        self.seat, self.visitor = self.lobby._seat, visitor or secrets.token_hex(16)
        self.everyone.append(self)

    def go(self, tab="", seat="", game="game"):
        assert "error" not in ask(
            self.lobby, "go", game=game, tab=tab, seat=seat, visitor=self.visitor, name=self.name
        )
        return self.lobby.state

    def start(self, against, seat=0, chosen=None, with_changes=False):
        self.go()
        reply = ask(
            self.lobby, "start", against=against, seat=seat, chosen=chosen or {}, with_changes=with_changes
        )
        self.secret = reply["result"]
        return self.sit(self.secret)

    def sit(self, secret):
        assert self.go(seat=secret)["page"] == "table", self.lobby.state
        return self

    @property
    def view(self):
        """Having skipped to the latest moment."""
        ask(self.seat, "seek", position=10**9)
        return self.seat.state

    @property
    def labels(self):
        return [move["label"] for move in self.view["moves"]]

    def move(self, label):
        pick = next(at for at, each in enumerate(eventually(lambda: self.labels)) if each.startswith(label))
        return ask(self.seat, "choose", pick=pick, ticket=self.view["ticket"], name=self.name)

    def finish(self):
        while not eventually(lambda: (view := self.view) and (view["moves"] or view["is_over"]) and view)[
            "is_over"
        ]:
            assert "error" not in self.move("")
        return self

    @classmethod
    def send_home(cls):
        while cls.everyone:
            cls.everyone.pop().lobby.close()
