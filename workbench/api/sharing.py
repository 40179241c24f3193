"""The ways in which a design reaches other people: as a site, on paper, and back through the inbox."""

from pathlib import Path
from typing import TYPE_CHECKING

from workbench.designs import versions
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot

if TYPE_CHECKING:
    from workbench.api.inbox import Inbox
    from workbench.widgets.layout_panel import LayoutPanel
    from workbench.widgets.share_panel import SharePanel


class Sharing:
    _history: DesignHistory

    @property
    def _snapshot(self) -> DesignSnapshot:
        raise NotImplementedError

    def publish(
        self, path: str | Path | None = None, *, runtime: str | Path | None = None, progress: bool = True
    ) -> Path:
        """Write the design as it is now as a site that needs no server: to a folder, or as a .zip.

        `runtime` is a folder that holds Pyodide. Without it, Pyodide is fetched once.
        """
        from workbench.api.publishing import publish

        self._history.catch_up()
        return publish(self._history, path, runtime, progress)

    def share(self) -> "SharePanel":
        """The dashboard's button for `publish`, with its progress and a download."""
        from workbench.widgets.share_panel import SharePanel

        return SharePanel(self._history)

    def inbox(self) -> "Inbox":
        """The games, ratings, comments and suggestions from `workbench serve --share` and from a published site."""
        from workbench.api.inbox import Inbox

        return Inbox(self._history)

    def export(
        self,
        path: str | Path | None = None,
        *,
        format: str | None = None,
        paper: str = "a4",
        backs: bool = True,
        since: str | None = None,
        deck: str | None = None,
        size: str | None = None,
        bleed: float = 0,
        safe: float | None = None,
        save_ink: bool = False,
        url: str | None = None,
    ) -> Path:
        """Write the cards as a .pdf; or in a .zip or a folder, as a Tabletop Simulator deck or as PNG files.

        `since` keeps to the cards that have changed since a version, and `deck` to one deck list. Margins are in mm.
        """
        from workbench.api.exporting import CardStock, export
        from workbench.printing.print_runs import run_of_design, size_of_design

        old = None if since is None else versions.read_version(self._history, since)
        stock = CardStock.of(size or size_of_design(self._snapshot), bleed, safe, save_ink)
        return export(
            lambda on: run_of_design(self._snapshot, on, old, deck), stock, path, format, paper, backs, url
        )

    def layout(self) -> "LayoutPanel":
        """Arrange the cards' faces and backs, and add art, icons and fonts."""
        from workbench.widgets.layout_panel import LayoutPanel

        return LayoutPanel(self._history)
