"""A PNG for each card, as print shops take them."""

import os
import re
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor

from workbench.printing.print_runs import PrintRun
from workbench.printing.typeset import Typesetter, page

DPI = 300
_HEADER_END = 33
_AT_ONCE = 32


def pngs_of(run: PrintRun, backs: bool) -> dict[str, bytes]:
    """Each name ends with the number of copies, as in `007-wolf[face,3].png`."""
    sides, has_one_back = {}, len({card.back for card in run.cards}) == 1
    for number, card in enumerate(run.cards, 1):
        stem = "-".join([f"{number:03}", *re.findall(r"[^\W_]+", card.name.casefold())])[:60]
        sides[f"{stem}[face,{card.copies}].png"] = card.front
        if backs:
            sides["back.png" if has_one_back else f"{stem}[back,{card.copies}].png"] = card.back
    size, listed = run.stock.whole, list(sides.values())

    def drawn(first: int) -> list[bytes]:
        setter, these = Typesetter(run.font_folders), listed[first : first + _AT_ONCE]
        return setter.pngs([page(*size, [setter.placed(side, 0, 0, size)]) for side in these], DPI)

    with ThreadPoolExecutor(os.cpu_count()) as threads:  # Typst draws outside Python's lock
        images = [image for batch in threads.map(drawn, range(0, len(listed), _AT_ONCE)) for image in batch]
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
