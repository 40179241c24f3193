"""Any of a game's panels: its inputs as controls, and its answer as a board."""

from collections.abc import Mapping
from typing import Any

from workbench.bundles import script, styles
from workbench.designs.history import DesignHistory
from workbench.drawing.boards import DESKTOP, board_svg
from workbench.engine import tool_panels
from workbench.engine.frames import Scene
from workbench.kit.errors import WorkbenchError
from workbench.kit.tools import CardMenu, CardSet, Number, Tool
from workbench.widgets.base import Widget
from workbench.widgets.requests import request


class ToolPanel(Widget):
    _esm = script("tool/tool.js")
    _css = styles("tool/tool.css")

    def __init__(
        self,
        history: DesignHistory,
        tool: Tool,
        inputs: Mapping[str, object] | None = None,
        for_visitors: bool = False,
    ) -> None:
        chosen = dict(tool_panels.checked(history.current, tool, *pair) for pair in (inputs or {}).items())
        super().__init__(for_visitors)
        self._history, self._tool, self._chosen = history, tool, chosen
        self._width = DESKTOP
        self._on_screen = True
        self.follow(history, self._refresh)
        self._refresh()

    @request
    def shown(self, width: int) -> None:
        """The page reports the panel's width. At 0 it is hidden, and skips refreshes so as not to slow editing."""
        self._on_screen = width > 0
        self._width = min(max(width, 280), 1000)
        self._refresh()

    @request
    def choose(self, name: str, value: int | bool | str | list[str]) -> None:
        with self._history.lock:
            self._chosen.update([tool_panels.checked(self._history.current, self._tool, name, value)])
            self._refresh()

    def _refresh(self) -> None:
        if not self._on_screen:
            return
        with self._history.lock:
            snapshot = self._history.current
            # Reloaded rules bring a new one of the same name.
            self._tool = tool = next(
                (each for each in snapshot.rules.tools if each.name == self._tool.name), self._tool
            )
            state: dict[str, Any] = {"help": tool.help, "inputs": [], "board": "", "error": ""}
            try:
                values = tool_panels.settled(snapshot, tool, self._chosen)
                state["inputs"] = [self._control(name) | {"value": value} for name, value in values.items()]
                state["board"] = board_svg(
                    Scene(tool_panels.answer(snapshot, tool, values)), tool.name, self._width
                )
            except WorkbenchError as error:
                state["error"] = self.explain(error)
            self.state = state

    def _control(self, name: str) -> dict[str, Any]:
        declared = self._tool.inputs[name]
        control: dict[str, Any] = {
            "name": name,
            "label": name.replace("_", " ").capitalize(),
            "kind": "switch",
        }
        if isinstance(declared, Number):
            return control | {"kind": "number", "low": declared.low, "high": declared.high}
        if isinstance(declared, CardMenu | CardSet):
            empty = [""] * (isinstance(declared, CardSet) or declared.optional)
            control["choices"] = [*empty, *tool_panels.cards_for(self._history.current, declared)]
            control["kind"] = "cards" if isinstance(declared, CardSet) else "card"
        return control
