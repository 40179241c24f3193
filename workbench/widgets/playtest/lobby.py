"""The playtesters' site on the designer's server: every shared game, with a sandbox for each."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets

from workbench.bundles import LOBBY_STYLES, script, styles
from workbench.kit.declarations import Value
from workbench.playtest.whats_new import whats_new
from workbench.widgets.base import Widget
from workbench.widgets.chrome import game_entry
from workbench.widgets.playtest.guest import Shared
from workbench.widgets.playtest.lobby_pages import LobbyPages
from workbench.widgets.playtest.sandbox import Sandbox
from workbench.widgets.playtest.seat import Seat
from workbench.widgets.requests import request

_OUT_OF_ORDER = {"trouble": "Something is wrong with this game just now. Please tell its designer."}


class Lobby(LobbyPages, Widget):
    _esm = script("playtest/lobby.js")
    _css = styles(*LOBBY_STYLES)
    only_requests = ("go", "ping", "browse", "comment", "start")
    _seat: Seat

    def __init__(self, shared: Sequence[Shared], open_more: Callable[[], Iterable[Shared]] = tuple) -> None:
        """`open_more` tries again those designs that did not load while this page waited for its visitor."""
        Widget.__init__(self, for_visitors=True)
        LobbyPages.__init__(self, shared, Seat())
        self._open_more = open_more
        self._sandbox: Sandbox | None = None
        self.page = ipywidgets.VBox([self, self._seat])
        self.page.add_class("wb-page")

    @request
    def ping(self, was_offline: bool | None) -> bool:
        """A keep-alive request from the page. Returns whether the page is out of date."""
        if was_offline:
            for widget in filter(None, [self._seat, self._sandbox]):
                widget.send_state("state")
        if not self._game:
            return False
        shared = self._open_game()
        self._sandbox_of(shared)
        return (
            self.state.get("page") not in ("table", "sandbox") and shared.history.current is not self._design
        )

    @request
    def go(self, game: str, tab: str, seat: str, visitor: str, name: str) -> None:
        if game not in self._shared:
            self._shared |= {each.key: each for each in self._open_more()}
        super().go(game, tab, seat, visitor, name)
        if self._sandbox is not None:
            self._sandbox.layout.display = None if self.state["page"] == "sandbox" else "none"

    def close(self) -> None:
        for widget in filter(None, [getattr(self, "_seat", None), getattr(self, "_sandbox", None)]):
            widget.close()
        super().close()

    def _tried(self, shared: Shared) -> dict[str, Value]:
        sandbox = self._sandbox_of(shared)
        return sandbox.changes if sandbox else {}

    def _other_page(self, tab: str, shared: Shared) -> dict[str, Any]:
        if tab == "changes":
            return whats_new(shared.history)
        if self._sandbox_of(shared) is None:
            self._replace_sandbox(Sandbox(shared))
        return {}

    def _sandbox_of(self, shared: Shared) -> Sandbox | None:
        """Its changes are carried over to whatever the designer has saved since it was opened."""
        old = self._sandbox
        if old is None or old.state["key"] != shared.key:
            return None
        if old.original != shared.history.current:
            renewed = Sandbox(shared)
            renewed.restore(old.changes)
            renewed.layout.display = old.layout.display
            self._replace_sandbox(renewed)
        return self._sandbox

    def _replace_sandbox(self, sandbox: Sandbox) -> None:
        old, self._sandbox = self._sandbox, sandbox
        self.page.children = (self, self._seat, sandbox)
        if old is not None:
            old.close()

    def _home(self) -> dict[str, Any]:
        """What is wrong with one design shows on its own entry."""
        games, yours = [], []
        for key, shared in self._shared.items():
            entry = None
            try:
                shared.history.catch_up()
                entry = game_entry(shared.history.current, key)
                for card in shared.history.current.cards[:1]:  # the entry makes do without a face that fails
                    shared.history.current.rules.card_face(card)
                yours += [game for game in self._games_in(shared) if not game["is_over"]]
            except Exception as error:
                self.explain(error)  # to the designer
                entry = (entry or game_entry(shared.history.current, key, with_cards=False)) | _OUT_OF_ORDER
            games.append(entry)
        return {"page": "home", "games": games, "yours": yours}
