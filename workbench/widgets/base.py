"""What every widget shares: its scripts, its style, and checked requests from the page."""

import re
import secrets
from collections import deque
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import anywidget
import msgspec
import traitlets

from workbench.designs.abilities.parsing import AbilityError
from workbench.designs.errors import RuleError
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.designs.unsaved import Offer, unsaved_edits
from workbench.kit.errors import WorkbenchError
from workbench.widgets.failures import explain, replay_from_saved
from workbench.widgets.stills import Still, display_live

STATIC = Path(__file__).parent / "static"
_IMPORT = re.compile(r'^import \{[^}]*\} from "([\w./]+)";\n', re.MULTILINE)
_MOST_OFFERS = 3
_REPLIES_KEPT = 4

Handler = TypeVar("Handler", bound=Callable[..., Any])


@cache
def script(name: str) -> str:
    """A module with those it imports put in front: anywidget loads one text, which cannot import files."""
    sources: dict[Path, str] = {}

    def include(module: Path) -> None:
        source = module.read_text(encoding="utf-8")
        for imported in _IMPORT.findall(source):
            include((module.parent / imported).resolve())
        sources[module] = _IMPORT.sub("", source)

    include(STATIC / name)
    return "\n".join(sources.values())


def styles(*names: str) -> str:
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in ("common/theme.css", *names))


def request(handler: Handler) -> Handler:
    """Let the page call this method. Its arguments are checked against its annotations first."""
    setattr(handler, "is_request", True)  # noqa: B010
    return handler


def _notice_of(offer: Offer) -> dict[str, Any]:
    buttons = {"Restore them": "restore_unsaved"} if offer.time else {}
    buttons["Discard them"] = "discard_unsaved"
    return {
        "title": "Unsaved edits were kept from another visit",
        "time": offer.time and offer.time.isoformat(),
        "lines": offer.lines,
        "buttons": [
            {"label": label, "request": name, "args": {"key": offer.key}} for label, name in buttons.items()
        ],
    }


class Widget(anywidget.AnyWidget):
    """Python sends `state` and never reads it back. The page only makes requests."""

    state = traitlets.Dict().tag(sync=True)
    news = traitlets.Dict().tag(sync=True)
    """What became of the last change to the design's files."""
    still = traitlets.Unicode().tag(sync=True)
    """The CSS class of the widget's static picture in a notebook, if it has one."""

    only_requests: tuple[str, ...] | None = None
    """If given, a page may make no others, whatever the class inherits."""

    def __init__(self, for_visitors: bool = False) -> None:
        super().__init__()
        self.for_visitors = for_visitors
        self._followed: DesignHistory | None = None
        self._on_close: list[Callable[[], None]] = []
        self._replies: deque[tuple[dict[str, Any], list[bytes]]] = deque(maxlen=_REPLIES_KEPT)
        self._stills: list[Still] = []
        self.on_msg(self._receive)

    def follow(self, history: DesignHistory, changed: Callable[[], None]) -> None:
        """Call `changed` after every change to a design, until this widget is closed."""

        def show_news() -> None:
            trouble = history.trouble
            told = (
                trouble.in_brief
                if isinstance(trouble, RuleError) and self.for_visitors
                else str(trouble or "")
            )
            offers = unsaved.offers[:_MOST_OFFERS] if (unsaved := unsaved_edits(history)) else []
            self.news = {
                "trouble": told,
                "clashes": history.clashes[:20],
                "notes": history.notes[:20],
                "notices": [*map(_notice_of, offers)],
            }

        self._followed = history
        self._on_close += [history.watch(show_news), history.watch(changed)]
        show_news()

    @request
    def settle_clashes(self, keep_mine: bool) -> None:
        if self._followed is not None:
            self._followed.settle_clashes(keep_mine)

    @request
    def dismiss_notes(self) -> None:
        if self._followed is not None:
            self._followed.tell(self._followed.trouble)

    @request
    def restore_unsaved(self, key: str) -> None:
        if self._followed is not None and (unsaved := unsaved_edits(self._followed)):
            unsaved.restore(key)

    @request
    def discard_unsaved(self, key: str) -> None:
        if self._followed is not None and (unsaved := unsaved_edits(self._followed)):
            unsaved.discard(key)

    @request
    def keep_still(self, data: bytes) -> None:
        for still in self._stills:
            still.show(data)

    def display_still(self, text: str) -> None:
        """Display the widget's static picture. Call this just before displaying the widget or a box that holds it."""
        self.still = self.still or f"wb-still-{secrets.token_hex(8)}"
        self._stills.append(Still(self.still, text))

    def _ipython_display_(self) -> None:
        self.display_still(repr(self))
        display_live(self)

    def close(self) -> None:
        while getattr(self, "_on_close", None):
            self._on_close.pop()()
        super().close()

    def explain(self, error: Exception, played: DesignSnapshot | None = None) -> str:
        """`played` is the design that failed, if it is not the followed one as it stands."""
        return explain(error, self.for_visitors, self._replay_of(error, played))

    def _replay_of(self, error: Exception, played: DesignSnapshot | None) -> str:
        history = self._followed
        return "" if history is None else replay_from_saved(error, history.saved, played or history.current)

    def set_state(self, sync_data: Any) -> None:
        """Ignore whatever the page tries to set."""

    def _receive(self, _: object, message: Any, buffers: list[memoryview]) -> None:
        if not isinstance(message, dict):
            return
        for sent in self._replies if message.get("again") else ():
            if sent[0]["reply_to"] == message.get("id"):
                self.send_state(["state", "news"])  # these may have been lost with the first reply
                self.send(*sent)
                return
        reply: dict[str, Any] = {"reply_to": message.get("id")}
        attachments = []
        try:
            result = self._dispatch(message, buffers)
            if isinstance(result, bytes):
                attachments.append(result)
            else:
                reply["result"] = result
        except Exception as error:
            reply["error"] = self.explain(error)
            if isinstance(error.__cause__, AbilityError):
                reply["mark"] = error.__cause__.mark()
        if "id" in message:
            self._replies.append((reply, attachments))
        self.send(reply, attachments)

    def _dispatch(self, message: dict[str, Any], buffers: list[memoryview]) -> object:
        name = str(message.get("request"))
        handler = (
            getattr(type(self), name, None)
            if self.only_requests is None or name in self.only_requests
            else None
        )
        if handler is None or not getattr(handler, "is_request", False):
            raise WorkbenchError("The page asked for something that this widget does not do. Reload it.")
        hints = get_type_hints(handler)
        del hints["return"]
        try:
            given = {**message.get("args", {}), **({"data": bytes(buffers[0])} if buffers else {})}
            arguments = {name: msgspec.convert(given.get(name), hint) for name, hint in hints.items()}
        except (msgspec.ValidationError, TypeError):
            raise WorkbenchError("The page sent a value of the wrong kind. Check what you typed.") from None
        return handler(self, **arguments)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: run this cell in JupyterLab to use it>"
