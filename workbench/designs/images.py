"""The pictures that a sheet's cells name. Only files inside the design's folders are ever opened."""

import base64
import io
import re
import warnings
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from workbench.designs.files import read_bytes
from workbench.kit import Image
from workbench.kit.errors import InputError

LARGEST_FILE = 20 << 20
ON_SCREEN, IN_PRINT = 320, 1000
"""The most pixels each way."""
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_SVG = re.compile(rb"(\xef\xbb\xbf)?\s*<")
_LINK_OUT = re.compile(rb"""\s(\w+:)?href\s*=\s*("(?!#|data:)[^"]*"|'(?!#|data:)[^']*')""")
_MOST_PIXELS = 50_000_000


def for_rules(name: str, folders: Sequence[Path]) -> Image:
    image = Image(name)
    image.read = partial(address_of, name, tuple(folders))
    return image


def path_of(name: str, folders: Sequence[Path]) -> Path | None:
    """A sheet from Windows may have backslashes."""
    for folder in folders if name else ():
        try:
            path = (folder / name.replace("\\", "/")).resolve()
            if path.is_relative_to(folder.resolve()) and path.is_file():
                return path
        except (OSError, ValueError):
            continue
    return None


def address_of(name: str, folders: Sequence[Path], pixels: int = ON_SCREEN) -> str:
    """Empty if it cannot be shown, which `problem_with` explains."""
    path = path_of(name, folders)
    return "" if path is None else _address(path, path.stat().st_mtime_ns, pixels)


def problem_with(name: str, folders: Sequence[Path]) -> str:
    if not name or address_of(name, folders):
        return ""
    if path_of(name, folders) is None:
        return f"there is no picture {name!r} in the design's folder. Put it there, or correct the name."
    return f"{name!r} cannot be read. Save it as a PNG or JPEG of at most {LARGEST_FILE >> 20} MB."


@lru_cache(maxsize=512)
def _address(path: Path, changed: int, pixels: int) -> str:
    try:
        return address_of_data(read_bytes(path, LARGEST_FILE), pixels)
    except InputError:
        return ""


def _as_png(drawing: bytes, pixels: int) -> bytes:
    """An SVG is only ever shown as its pixels, so that nothing in it can run or fetch."""
    import typst

    drawing = _LINK_OUT.sub(b"", drawing)
    main = b"""#set page(width: auto, height: auto, margin: 0pt, fill: none)
#context {
  let (width, height) = measure(image("a.svg"))
  if width > height { image("a.svg", width: 1in) } else { image("a.svg", height: 1in) }
}"""
    with TemporaryDirectory() as empty:
        sources: Any = {"main.typ": main, "a.svg": drawing}
        made: bytes = typst.compile(sources, root=empty, format="png", ppi=float(pixels))
    return made


def address_of_data(content: bytes, pixels: int) -> str:
    from PIL import Image as Pillow
    from PIL import ImageOps

    file = io.BytesIO()
    try:
        data = io.BytesIO(_as_png(content, pixels) if _SVG.match(content) else content)
        with warnings.catch_warnings(action="ignore"), Pillow.open(data, formats=_FORMATS) as opened:
            if opened.width * opened.height > _MOST_PIXELS:
                return ""
            opened.draft("RGB", (pixels, pixels))
            image = ImageOps.exif_transpose(opened).convert("RGBA")
    except Exception:  # Pillow lets many kinds out of a damaged file
        return ""
    image.thumbnail((pixels, pixels))
    kind = "jpeg" if image.getchannel("A").getextrema() == (255, 255) else "png"
    (image.convert("RGB") if kind == "jpeg" else image).save(file, kind, quality=85)
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"
