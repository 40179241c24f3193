"""Paint maps, upload them, and save them as PNG files."""

from pathlib import PurePosixPath
from typing import Any

from workbench.bundles import script, styles
from workbench.designs import decks_and_maps, edits, maps
from workbench.designs.snapshot import DesignSnapshot
from workbench.drawing.boards import board_svg
from workbench.engine.frames import Scene
from workbench.kit import Map
from workbench.kit.errors import InputError
from workbench.kit.layout import words
from workbench.widgets.requests import request
from workbench.widgets.rows import RowEditor


class MapPainter(RowEditor):
    _esm = script("decks_and_maps/map_painter.js")
    _css = styles("editor/editor.css", "decks_and_maps/rows.css")
    kind = Map

    @request
    def new_row(self) -> None:
        """A blank map of the open one's size."""
        rows = self._rows(self._history.current)
        blank = "\n".join(self._blank() * len(row) for row in rows)
        self._add("New map", lambda snapshot, name: decks_and_maps.add_map(snapshot, name, blank))

    @request
    def resize(self, width: int, height: int) -> None:
        """Rows and columns come and go at the bottom and on the right."""
        largest, blank = decks_and_maps.map_class(self._history.current).largest, self._blank()
        if not (1 <= width <= largest and 1 <= height <= largest):
            raise InputError(f"A map cannot be {width} by {height}. Use from 1 to {largest} tiles each way.")
        rows = [*self._rows(self._history.current), *[""] * height][:height]
        self.set_column("tiles", "\n".join(row[:width].ljust(width, blank) for row in rows), None)

    @request
    def upload(self, name: str, data: bytes) -> list[str]:
        """Returns the warnings about its colours."""
        warnings: list[str] = []

        def add(snapshot: DesignSnapshot, free: str) -> DesignSnapshot:
            added, warnings[:] = decks_and_maps.add_png(snapshot, free, data, name[:100])
            return added

        if len(data) > maps.LARGEST_FILE:
            raise InputError(
                f"{name[:100]} is over {maps.LARGEST_FILE >> 20} MB. Draw one pixel for each tile."
            )
        self._add(PurePosixPath(name).stem[:70], add)
        return warnings

    @request
    def png(self) -> bytes:
        return decks_and_maps.png_of(self._history.current, self._name)

    def details(self, snapshot: DesignSnapshot) -> dict[str, Any]:
        drawn = snapshot.by_name[self._name]
        assert isinstance(drawn, Map)
        preview = drawn.preview()
        return {
            "rows": self._rows(snapshot),
            "largest": drawn.largest,
            "palette": [
                {"name": words(tile).capitalize(), **paint._asdict()} for tile, paint in drawn.palette.items()
            ],
            "problems": list(drawn.problems()),
            "preview": "" if preview is None else board_svg(Scene(preview), f"{self._name} in play", 560),
        }

    def _rows(self, snapshot: DesignSnapshot) -> list[str]:
        return str(edits.get(snapshot, f"{self._name}.tiles")).split()

    def _blank(self) -> str:
        return next(iter(decks_and_maps.map_class(self._history.current).palette.values())).letter
