"""A picture of a widget in its notebook, for whoever opens that without the kernel."""

import base64
from html import escape
from typing import Any

from IPython.display import DisplayHandle, display

from workbench.kit.errors import InputError

_PNG = b"\x89PNG\r\n\x1a\n"
# Hide the widget's output, which follows the picture, while it shows only JupyterLab's "model not found".
_STYLE = ".jp-OutputArea-child:has(.wb-still) + .jp-OutputArea-child:not(:has(.wb-root)) { display: none }"


class Still:
    """Displayed just above its widget, which hides it and keeps it up to date."""

    def __init__(self, name: str, text: str) -> None:
        """`text` stands in until a page has sent a picture."""
        self._name, self._text = name, text
        self._handle = DisplayHandle()  # type: ignore[no-untyped-call]
        self._handle.display(self._bundle(f"<pre>{escape(text)}</pre>"), raw=True)  # type: ignore[no-untyped-call]

    def show(self, png: bytes) -> None:
        if not png.startswith(_PNG):
            raise InputError("The page's picture of this widget is not a PNG.")
        picture = (
            "<p><b>This is a picture. Run the cell to use it.</b></p>"
            f'<img src="data:image/png;base64,{base64.b64encode(png).decode()}" alt="{escape(self._text[:500])}" '
            'style="max-width: 100%">'
        )
        self._handle.update(self._bundle(picture), raw=True)  # type: ignore[no-untyped-call]

    def _bundle(self, html: str) -> dict[str, str]:
        marked = f'<div class="wb-still {self._name}"><style>{_STYLE}</style>{html}</div>'
        return {"text/html": marked, "text/plain": self._text}


def display_live(widget: Any) -> None:
    """As IPython would, were it not for `_ipython_display_`."""
    bundle = widget._repr_mimebundle_()
    data, metadata = bundle if isinstance(bundle, tuple) else (bundle, {})
    display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
