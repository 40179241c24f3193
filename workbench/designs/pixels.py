"""A picture file, shrunk and turned into a data address."""

import base64
import io
import re
import warnings
from tempfile import TemporaryDirectory
from typing import Any

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_SVG = re.compile(rb"(\xef\xbb\xbf)?\s*<")
_LINK_OUT = re.compile(rb"""\s(\w+:)?href\s*=\s*("(?!#|data:)[^"]*"|'(?!#|data:)[^']*')""")
_MOST_PIXELS = 50_000_000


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
