"""What every widget shares: its scripts, its style, and checked requests from the page."""

import secrets
from collections import deque
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from workbench.designs.abilities.parsing import AbilityError
from workbench.designs.errors import RuleError
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.designs.unsaved import Offer, unsaved_edits
from workbench.widgets.failures import explain, replay_from_saved
from workbench.widgets.requests import dispatch, request
from workbench.widgets.stills import Still, display_live

_MOST_OFFERS = 3
_REPLIES_KEPT = 4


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
            result = dispatch(self, message, buffers)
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

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: run this cell in JupyterLab to use it>"
