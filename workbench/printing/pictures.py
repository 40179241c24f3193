"""A PNG for each card, as print shops take them."""

import re
import struct
import zlib

from workbench.printing.print_runs import PrintRun
from workbench.printing.typeset import Typesetter, page

DPI = 300
_HEADER_END = 33
_AT_ONCE = 100


def pngs_of(run: PrintRun, backs: bool) -> dict[str, bytes]:
    """Each name ends with the number of copies, as in `007-wolf[face,3].png`."""
    sides, has_one_back = {}, len({card.back for card in run.cards}) == 1
    for number, card in enumerate(run.cards, 1):
        stem = "-".join([f"{number:03}", *re.findall(r"[^\W_]+", card.name.casefold())])[:60]
        sides[f"{stem}[face,{card.copies}].png"] = card.front
        if backs:
            sides["back.png" if has_one_back else f"{stem}[back,{card.copies}].png"] = card.back
    size, listed, images = run.stock.whole, list(sides.values()), []
    for first in range(0, len(listed), _AT_ONCE):
        setter = Typesetter(run.font_folders)
        pages = [page(*size, [setter.placed(side, 0, 0, size)]) for side in listed[first : first + _AT_ONCE]]
        images += setter.pngs(pages, DPI)
    return dict(zip(sides, map(_with_resolution, images), strict=True))


def _with_resolution(png: bytes) -> bytes:
    """Added as a chunk, since decoding and encoding each picture again would double the time."""
    dots_a_metre = round(DPI / 0.0254)
    chunk = b"pHYs" + struct.pack(">IIB", dots_a_metre, dots_a_metre, 1)
    return (
        png[:_HEADER_END]
        + struct.pack(">I", 9)
        + chunk
        + struct.pack(">I", zlib.crc32(chunk))
        + png[_HEADER_END:]
    )
