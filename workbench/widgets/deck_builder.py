"""Build deck lists, with the game's limits checked at every click."""

import math
from collections import Counter
from typing import Any

from workbench.bundles import script, styles
from workbench.designs import decks, decks_and_maps, edits, references
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit import Deck
from workbench.kit.errors import pick
from workbench.widgets.editor_state import _control, _menus
from workbench.widgets.failures import face_or_name
from workbench.widgets.requests import request
from workbench.widgets.rows import RowEditor

_PAGE = 48
_DEAREST_BAR = 12


class DeckBuilder(RowEditor):
    _esm = script("decks_and_maps/deck_builder.js")
    _css = styles("editor/editor.css", "decks_and_maps/rows.css")
    kind = Deck

    _search = ""
    _page = 0
    _show_barred = False

    @request
    def add_copies(self, card: str, copies: int) -> None:
        """Relative, so that quick clicks all count."""

        def edit(snapshot: DesignSnapshot) -> DesignSnapshot:
            listed = snapshot.deck_list(self._name)
            name = pick("card", card, [*listed, *self._offered(snapshot)])
            return edits.set_copies(snapshot, self._name, name, max(0, listed.get(name, 0) + copies))

        self._history.edit(edit)

    @request
    def set_list(self, text: str) -> None:
        self._history.edit(lambda snapshot: decks_and_maps.with_list(snapshot, self._name, text))

    @request
    def new_row(self) -> None:
        """An empty deck for the same side or class as the open one."""
        self._add(
            "New deck",
            lambda snapshot, name: edits.set_cell(
                edits.copy_card(snapshot, self._name, name), name, "cards", ""
            ),
        )

    @request
    def browse(self, search: str, page: int, barred: bool) -> None:
        self._search, self._page, self._show_barred = search[:200], page, barred
        self._refresh()

    def details(self, snapshot: DesignSnapshot) -> dict[str, Any]:
        deck, settings = snapshot.by_name[self._name], snapshot.settings_for_rules
        assert isinstance(deck, Deck)
        listed, (sheet, number) = snapshot.deck_list(self._name), snapshot.places[self._name]
        most = {name: deck.most_copies(snapshot.by_name[name], settings) for name in self._offered(snapshot)}
        found = [
            name
            for name in most
            if (most[name] or self._show_barred or name in listed) and self._matches(snapshot, name)
        ]
        pages = max(1, math.ceil(len(found) / _PAGE))
        self._page = min(max(self._page, 0), pages - 1)
        return {
            "columns": [
                _control(spec, [])
                | _menus(snapshot, spec, [])
                | {"value": snapshot.sheets[sheet].rows[number][name]}
                for name, spec in snapshot.columns(sheet).items()
                if name not in ("name", "cards")
            ],
            "limits": [
                {"what": limit.what, "found": limit.found, "wanted": limit.wanted, "met": limit.is_met}
                for limit in deck.limits(settings)
            ],
            "problems": decks.problems_of(deck, listed, settings),
            "listed": [[name, count, count <= most.get(name, 0)] for name, count in listed.items()],
            "text": decks.list_text(listed),
            "curve": _cost_curve(deck),
            "pool": [
                {
                    "name": name,
                    "face": face_or_name(snapshot, snapshot.by_name[name])[0],
                    "copies": listed.get(name, 0),
                    "most": most[name],
                }
                for name in found[self._page * _PAGE : (self._page + 1) * _PAGE]
            ],
            "barred": sum(not copies for copies in most.values()),
            "page": self._page,
            "pages": pages,
        }

    def _offered(self, snapshot: DesignSnapshot) -> list[str]:
        return references.cards_for(snapshot, snapshot.columns(snapshot.places[self._name][0])["cards"])

    def _matches(self, snapshot: DesignSnapshot, card: str) -> bool:
        (sheet, number), wanted = snapshot.places[card], self._search.strip().casefold()
        cells = snapshot.sheets[sheet].rows[number].values()
        return any(isinstance(cell, str) and wanted in cell.casefold() for cell in cells)


def _cost_curve(deck: Deck) -> list[tuple[str, int]]:
    costs = Counter(
        min(cost, _DEAREST_BAR) for card in deck.cards if type(cost := getattr(card, "cost", None)) is int
    )
    bars = range(min([1, *costs]), max(costs, default=0) + 1)
    return [(f"{cost}{'+' * (cost == _DEAREST_BAR)}", costs[cost]) for cost in bars if cost >= 0]
