"""Pages of SVG pictures, as PDF or PNG.

Typst lays them out. Its source holds only numbers and file names: every text of a card is inside an SVG.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any


class Typesetter:
    """Each different side is stored once, however many copies there are. Lengths are in millimetres."""

    def __init__(self, font_folders: Sequence[Path]) -> None:
        self._files: dict[str, str] = {}
        self._font_folders = list(font_folders)

    def placed(self, side: str, x: float, y: float, size: tuple[float, float], turn: int = 0) -> str:
        name = self._files.setdefault(side, f"{len(self._files)}.svg")
        image = f'image("{name}", width: {size[0]:.4f}mm, height: {size[1]:.4f}mm, fit: "stretch")'
        return f"#place(dx: {x:.3f}mm, dy: {y:.3f}mm, {f'rotate({turn}deg, reflow: true, {image})' if turn else image})"

    def pdf(self, pages: Sequence[str]) -> bytes:
        made: bytes = self._compiled(pages, format="pdf")
        return made

    def pngs(self, pages: Sequence[str], dpi: float) -> list[bytes]:
        made = self._compiled(pages, format="png", ppi=dpi)
        return made if isinstance(made, list) else [made]

    def _compiled(self, pages: Sequence[str], **options: Any) -> Any:
        import typst

        sources: Any = {name: side.encode() for side, name in self._files.items()}
        sources["main.typ"] = "\n".join(pages).encode()
        return typst.compile(sources, font_paths=[*self._font_folders], **options)


def page(width: float, height: float, parts: Sequence[str]) -> str:
    return f"#page(width: {width:.4f}mm, height: {height:.4f}mm, margin: 0mm)[{''.join(parts)}]"


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'#place(dx: {x:.3f}mm, dy: {y:.3f}mm, rect(width: {width:.3f}mm, height: {height:.3f}mm, fill: rgb("{colour}")))'
