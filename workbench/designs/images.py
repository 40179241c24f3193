"""The pictures that a sheet's cells name. Only files inside the design's folders are ever opened."""

from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path

from workbench.designs.files import read_bytes
from workbench.designs.pixels import address_of_data
from workbench.kit import Image
from workbench.kit.errors import InputError

LARGEST_FILE = 20 << 20
AS_ICON, ON_SCREEN, IN_PRINT = 96, 320, 1000
"""The most pixels each way."""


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
