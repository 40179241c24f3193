"""Download the cards: to print at home, for a print shop, or to take into Tabletop Simulator."""

from dataclasses import replace
from typing import Any

from workbench.bundles import script, styles
from workbench.designs import decks_and_maps, files, folders, versions
from workbench.designs.history import DesignHistory
from workbench.designs.layouts import sizes
from workbench.kit import Deck
from workbench.kit.errors import WorkbenchError, pick
from workbench.printing import exports, pages, pictures, tabletop
from workbench.printing.card_stock import CardStock
from workbench.printing.print_runs import PrintRun, run_of_design, size_of_design
from workbench.widgets.design_panel import DesignPanel
from workbench.widgets.requests import request

_MOST_SHOWN = 18
_TABLETOP_FOLDER = "tabletop"


class PrintPanel(DesignPanel):
    _esm = script("print/print.js")
    _css = styles("simulator/simulator.css", "print/print.css")

    def __init__(self, history: DesignHistory, for_visitors: bool = False) -> None:
        self._since = self._deck = self._size = ""
        self._bleed, self._saves_ink = 0.0, False
        super().__init__(history, for_visitors)

    @request
    def choose(self, since: str, deck: str) -> None:
        self._since, self._deck = since, deck
        self._refresh()

    @request
    def set_stock(self, size: str, bleed: float, save_ink: bool) -> None:
        """With no size, it is the layout's."""
        CardStock.of(size or sizes.USUAL, bleed, None, save_ink)
        self._size, self._bleed, self._saves_ink = size, bleed, save_ink
        self._refresh()

    @request
    def pdf(self, paper: str, backs: bool) -> bytes:
        return pages.pdf_of(self._run(self._stock()), pick("paper", paper, pages.PAPERS), backs)

    @request
    def pngs(self, backs: bool) -> bytes:
        return files.zipped(pictures.pngs_of(self._run(self._stock()), backs))

    @request
    def deck_sheets(self) -> bytes:
        """They are also written beside the design, as the deck must know where its pictures are."""
        folder = folders.own_folder(self._history.current) / _TABLETOP_FOLDER
        made = tabletop.deck_of(
            self._run(replace(self._stock(), bleed=0, safe=0)), exports.address_of(folder)
        )
        files.write_atomically({folder / name: data for name, data in made.items()})
        return files.zipped(made)

    def _stock(self) -> CardStock:
        return CardStock.of(
            self._size or size_of_design(self._history.current), self._bleed, None, self._saves_ink
        )

    def _run(self, stock: CardStock) -> PrintRun:
        old = versions.read_version(self._history, self._since) if self._since else None
        return run_of_design(self._history.current, stock, old, self._deck or None)

    def _show(self) -> None:
        snapshot = self._history.current
        decks = decks_and_maps.names_of(snapshot, Deck) if snapshot.schema.sheets_of(Deck) else []
        self._deck *= self._deck in decks
        state: dict[str, Any] = {
            "decks": decks,
            "deck": self._deck,
            "since": self._since,
            "versions": [],
            "cards": [],
        }
        state |= {
            "sizes": list(sizes.SIZES),
            "size": self._size,
            "bleed": self._bleed,
            "save_ink": self._saves_ink,
        }
        try:
            state["versions"] = [
                version.name for version in versions.readable_in(self._history.destination)[0][::-1]
            ]
            run = self._run(self._stock())
            state |= {
                "names": [exports.file_name(run.title, format) for format in exports.FORMATS],
                "cards": [[card.front, card.copies] for card in run.cards[:_MOST_SHOWN]],
                "different": len(run.cards),
                "copies": sum(card.copies for card in run.cards),
                "millimetres": run.stock.size,
                "a_page": {paper: pages.cards_a_page(run.stock, paper) for paper in pages.PAPERS},
                "notes": run.notes,
            }
        except WorkbenchError as error:
            state["notes"] = [self.explain(error)]
        self.state = state
