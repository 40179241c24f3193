"""The dashboards' home page: the designer's games, and the way to a new one."""

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import quote

import ipywidgets

from workbench.bundles import script, styles
from workbench.designs import library
from workbench.designs.history import DesignHistory
from workbench.designs.rules import bundled_games
from workbench.kit.errors import WorkbenchError, pick
from workbench.widgets.base import Widget
from workbench.widgets.chrome import game_entry
from workbench.widgets.failures import explain
from workbench.widgets.new_game import NewGame
from workbench.widgets.requests import request


def link_to(name: str) -> str:
    return f"studio.ipynb?design={quote(name)}"


class Home(Widget):
    """`served` gives each design by its name, and `opened` loads one."""

    _esm = script("home/home.js")
    _css = styles("chrome/chrome.css", "home/home.css")

    def __init__(
        self, served: Callable[[], Mapping[str, str]], opened: Callable[[str], DesignHistory], is_new: bool
    ) -> None:
        super().__init__(for_visitors=True)
        self._served, self._opened, self._new_game = served, opened, NewGame(link_to, for_visitors=True)
        self._entries: dict[str, dict[str, Any]] = {}
        self._show()
        self.show_new_game(is_new)

    def page(self) -> ipywidgets.VBox:
        page = ipywidgets.VBox([self, self._new_game])
        page.add_class("wb-page")
        return page

    @request
    def show_new_game(self, visible: bool) -> None:
        self._new_game.layout.display = None if visible else "none"
        self.state = self.state | {"is_new": visible}

    @request
    def rename(self, name: str, title: str) -> None:
        library.rename(self._design(name), title)
        self._entries.pop(name, None)
        self._show()

    @request
    def duplicate(self, name: str, title: str) -> None:
        library.duplicate(self._design(name), title)
        self._show()

    @request
    def archive(self, name: str, is_archived: bool) -> None:
        self._design(name)
        library.set_archived(name, is_archived)
        self._show()

    def _design(self, name: str) -> str:
        served = self._served()
        return served[pick("design", name, served)]

    def _show(self) -> None:
        games, problems, archived = [], [], []
        try:
            archived = library.read().archived
        except WorkbenchError as error:
            problems.append(str(error))
        served = self._served()
        for name, design in served.items():
            try:
                games += [] if name in archived else [self._entry(name, design)]
            except Exception as error:
                problems.append(f"{name} cannot be opened. {explain(error, for_visitors=True)}")
        listed = [name for name in archived if name in served]
        self.state = self.state | {"games": games, "archived": listed, "notice": "\n".join(problems)}

    def _entry(self, name: str, design: str) -> dict[str, Any]:
        if name not in self._entries:
            history = self._opened(design)
            trouble = history.trouble and explain(history.trouble, for_visitors=True)
            more = {"name": name, "trouble": trouble, "is_own": design not in bundled_games()}
            self._entries[name] = game_entry(history.current, link_to(name)) | more
        return self._entries[name]
