"""The art, icons and fonts in a design's folder."""

import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from workbench.designs import files, images, pixels
from workbench.designs.layouts import fonts, model
from workbench.kit.errors import InputError, pick

_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".svg")
KINDS = {"art": _PICTURES, "icons": _PICTURES, "fonts": (".ttf", ".otf")}


def key_of(name: str) -> str:
    """A card finds the picture that has its name, whatever the case and punctuation."""
    return re.sub(r"[\W_]", "", files.folded(name))


def listed(folders: Sequence[Path], kind: str) -> dict[str, Path]:
    """By name, in lower case and without the ending."""
    paths = (path for folder in reversed(folders) for path in sorted(folder.glob(f"{kind}/[!.]*")))
    return {
        files.folded(path.stem): path
        for path in paths
        if path.suffix.lower() in KINDS[kind] and not path.is_symlink()
    }


def add(folder: Path, kind: str, name: str, data: bytes) -> None:
    """It replaces any file of its name and kind."""
    given = PurePosixPath(name.replace("\\", "/"))
    stem, suffix = re.sub(r"[^\w -]", "", given.stem).strip()[:80], given.suffix.lower()
    if suffix not in KINDS[pick("kind of file", kind, KINDS)]:
        raise InputError(
            f"{given.name[:80]} cannot go in {kind}. Use a file that ends in {', '.join(KINDS[kind])}."
        )
    if not stem or files.is_reserved(stem):
        raise InputError(f"A file cannot be called {given.name[:80]!r} here. Rename it.")
    if not (fonts.font_of(data) if kind == "fonts" else pixels.address_of_data(data, images.ON_SCREEN)):
        raise InputError(
            f"{given.name} cannot be read. Save it again, as {'a TTF or OTF' if kind == 'fonts' else 'a PNG'}."
        )
    old = listed([folder], kind).get(files.folded(stem))
    path = old if old and old.suffix.lower() == suffix else folder / kind / f"{stem}{suffix}"
    contents: dict[Path, bytes | None] = {old: None} if old else {}
    files.write_atomically(contents | {path: data})


def to_copy(source: Path, target: Path) -> dict[Path, bytes]:
    """A layout and its files, as far as another folder lacks them."""
    paths = [source / model.FILE, *(path for kind in KINDS for path in listed([source], kind).values())]
    places = {target / path.relative_to(source): path for path in paths if path.is_file()}
    return {
        place: files.read_bytes(path, fonts.LARGEST_FONT)
        for place, path in places.items()
        if not place.exists()
    }
