"""How a panel shows the games behind it."""

from collections.abc import Callable

import ipywidgets

from workbench.matches.branches import Branches
from workbench.matches.recording import Recording
from workbench.widgets.base import Widget
from workbench.widgets.stepper import Stepper
from workbench.widgets.stills import display_live

Watch = Callable[[Recording, int, str], None]
"""Shows a game at a frame, under a name."""


class WithStepper(ipywidgets.VBox):  # type: ignore[misc]
    """A panel for a notebook, under which a stepper opens for its replays."""

    def __init__(self, panel: Widget) -> None:
        self.panel = panel
        self._stepper: Stepper | None = None
        super().__init__([panel])

    def display(self, text: str) -> None:
        """With a picture for the saved notebook, or until there is one, `text`."""
        self.panel.display_still(text)
        display_live(self)

    def _ipython_display_(self) -> None:
        self.display(repr(self.panel))

    def watch(self, playthrough: Recording, index: int, name: str) -> None:
        if self._stepper is None:
            self._stepper = Stepper(Branches(playthrough, None), None)
            self.children = (self.panel, self._stepper)
        self._stepper.show_game(playthrough, index, name)
