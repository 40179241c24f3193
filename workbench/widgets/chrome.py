"""The frame of a dashboard: its header with tabs, and notices."""

from typing import Any

import ipywidgets

from workbench.bundles import script, styles
from workbench.designs.snapshot import DesignSnapshot
from workbench.drawing.faces import card_svg
from workbench.kit.layout import colour_of, emblem
from workbench.kit.shapes import Face
from workbench.widgets.base import Widget
from workbench.widgets.failures import face_or_name


class Header(Widget):
    """The top of a page, over its `tabs`. `notice` fills the page under it."""

    _esm = script("chrome/chrome.js")
    _css = styles("chrome/chrome.css")

    def __init__(self, title: str, notice: str = "") -> None:
        super().__init__(for_visitors=True)
        self.tabs: dict[str, Widget] = {}
        self.state = {"title": title, "activities": [], "tab": "", "notice": notice}

    def _display(self, name: str) -> None:
        for tab, widget in self.tabs.items():
            widget.layout.display = None if tab == name else "none"

    def page(self) -> ipywidgets.VBox:
        page = ipywidgets.VBox([self, *self.tabs.values()])
        page.add_class("wb-page")
        return page


def game_entry(snapshot: DesignSnapshot, link: str, with_cards: bool = True) -> dict[str, Any]:
    cards = snapshot.cards if with_cards else ()
    shown = [cards[at] for at in sorted({0, len(cards) // 2, len(cards) - 1})] if cards else []
    title_card = Face(snapshot.title, picture=emblem(snapshot.title), colour=colour_of(snapshot.title))
    facts = [f"{snapshot.seats} {'player' if snapshot.seats == 1 else 'players'}"]
    if cards:
        facts.append(f"{sum(card.count for card in cards):,} cards")
    return {
        "title": snapshot.title,
        "blurb": snapshot.blurb,
        "facts": " · ".join(facts),
        "faces": [face_or_name(snapshot, card)[0] for card in shown] or [card_svg(title_card)],
        "link": link,
    }
