"""Paint maps, upload them, and save them as PNG files."""

from pathlib import PurePosixPath
from typing import Any

from workbench.designs import accessories, edits, maps
from workbench.designs.blueprint import Blueprint
from workbench.drawing.boards import board_svg
from workbench.engine.frames import Scene
from workbench.kit import Map
from workbench.kit.errors import InputError
from workbench.kit.layout import words
from workbench.widgets.base import request, script, styles
from workbench.widgets.rows import RowEditor


class MapPainter(RowEditor):
    _esm = script("map_painter.js")
    _css = styles("editor.css", "rows.css")
    kind = Map

    @request
    def new_row(self) -> None:
        """A blank map of the open one's size."""
        rows = self._rows(self._draft.current)
        blank = "\n".join(self._blank() * len(row) for row in rows)
        self._add("New map", lambda blueprint, name: accessories.add_map(blueprint, name, blank))

    @request
    def resize(self, width: int, height: int) -> None:
        """Rows and columns come and go at the bottom and on the right."""
        largest, blank = accessories.map_class(self._draft.current).largest, self._blank()
        if not (1 <= width <= largest and 1 <= height <= largest):
            raise InputError(f"A map cannot be {width} by {height}. Use from 1 to {largest} tiles each way.")
        rows = [*self._rows(self._draft.current), *[""] * height][:height]
        self.set_column("tiles", "\n".join(row[:width].ljust(width, blank) for row in rows), None)

    @request
    def upload(self, name: str, data: bytes) -> list[str]:
        """Returns the warnings about its colours."""
        warnings: list[str] = []

        def add(blueprint: Blueprint, free: str) -> Blueprint:
            added, warnings[:] = accessories.add_png(blueprint, free, data, name[:100])
            return added

        if len(data) > maps.LARGEST_FILE:
            raise InputError(
                f"{name[:100]} is over {maps.LARGEST_FILE >> 20} MB. Draw one pixel for each tile."
            )
        self._add(PurePosixPath(name).stem[:70], add)
        return warnings

    @request
    def png(self) -> bytes:
        return accessories.png_of(self._draft.current, self._name)

    def details(self, blueprint: Blueprint) -> dict[str, Any]:
        drawn = blueprint.by_name[self._name]
        assert isinstance(drawn, Map)
        preview = drawn.preview()
        return {
            "rows": self._rows(blueprint),
            "largest": drawn.largest,
            "palette": [
                {"name": words(tile).capitalize(), **paint._asdict()} for tile, paint in drawn.palette.items()
            ],
            "problems": list(drawn.problems()),
            "preview": "" if preview is None else board_svg(Scene(preview), f"{self._name} in play", 560),
        }

    def _rows(self, blueprint: Blueprint) -> list[str]:
        return str(edits.get(blueprint, f"{self._name}.tiles")).split()

    def _blank(self) -> str:
        return next(iter(accessories.map_class(self._draft.current).palette.values())).letter
