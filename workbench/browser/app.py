"""What a site's worker calls. Each call takes and gives JSON, as a widget's messages are."""

import json
from pathlib import Path
from typing import Any

from workbench.browser.lobby import SiteLobby
from workbench.browser.seat import SiteSeat
from workbench.browser.store import Fetch, VisitorsStore
from workbench.designs.history import DesignHistory
from workbench.widgets.playtest.guest import Shared
from workbench.widgets.requests import dispatch


class App:
    def __init__(self, folder: str, facts: str, fetch: Fetch, looks: bytes) -> None:
        known = json.loads(facts)
        self._store = VisitorsStore(Path(folder), fetch, looks)
        shared = Shared(known["site"], DesignHistory(self._store.edition(known["current"]), None))
        shared.store = self._store
        self._seat = SiteSeat()
        self._seat.leave()
        self._pages = {"lobby": SiteLobby(shared, self._seat, known), "seat": self._seat}
        self._sent: dict[str, object] = {}

    def receive(self, target: str, message: str) -> str:
        page, asked = self._pages[target], json.loads(message)
        reply = {"reply_to": asked["id"]}
        try:
            reply["result"] = dispatch(page, asked)
        except Exception as error:
            reply["error"] = page.explain(error)
        return self._news(target=target, reply=reply)

    def poll(self) -> str:
        """The worker calls it for as long as the game `moved`."""
        return self._news(moved=self._seat.poll())

    def close_store(self) -> None:
        """Before its file is replaced by what another tab has saved."""
        self._store.close()

    def _news(self, **news: Any) -> str:
        states = {
            name: page.state for name, page in self._pages.items() if page.state is not self._sent.get(name)
        }
        self._sent |= states
        return json.dumps(news | {"states": states})
