"""The pictures that a sheet's cells name. Only files inside the design's folders are ever opened."""

import base64
import io
import warnings
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path

from workbench.designs.files import read_bytes
from workbench.kit import Image

LARGEST_FILE = 20 << 20
ON_SCREEN, IN_PRINT = 320, 1000
"""The most pixels each way."""
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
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
    from PIL import Image as Pillow
    from PIL import ImageOps

    file = io.BytesIO()
    try:
        data = io.BytesIO(read_bytes(path, LARGEST_FILE))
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
