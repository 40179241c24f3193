"""Download the cards, to print or to take into Tabletop Simulator."""

from typing import Any

from workbench.designs import decks_and_maps, versions
from workbench.designs.history import DesignHistory
from workbench.drawing import faces, svg
from workbench.kit import Deck
from workbench.kit.errors import WorkbenchError, pick
from workbench.printing import pages
from workbench.printing.print_runs import PrintRun, run_of_design
from workbench.widgets.base import request, script, styles
from workbench.widgets.design_panel import DesignPanel

_MOST_SHOWN = 18


class PrintPanel(DesignPanel):
    _esm = script("print/print.js")
    _css = styles("simulator/simulator.css", "print/print.css")

    def __init__(self, history: DesignHistory, for_visitors: bool = False) -> None:
        self._since = self._deck = ""
        super().__init__(history, for_visitors)

    @request
    def choose(self, since: str, deck: str) -> None:
        self._since, self._deck = since, deck
        self._refresh()

    @request
    def pdf(self, paper: str, backs: bool) -> bytes:
        return pages.pdf_of(self._run(), pick("paper", paper, pages.PAPERS), backs)

    @request
    def deck_sheets(self) -> bytes:
        return pages.zipped(pages.deck_sheets_of(self._run()))

    def _run(self) -> PrintRun:
        old = versions.read_version(self._history, self._since) if self._since else None
        return run_of_design(self._history.current, old, self._deck or None)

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
        try:
            state["versions"] = [
                version.name for version in versions.readable_in(self._history.destination)[0][::-1]
            ]
            run = self._run()
            state["names"] = [pages.file_name(run, format) for format in pages.FORMATS]
            state["cards"] = [
                [svg.document(card.front, faces.WIDTH, faces.HEIGHT, card.name), card.copies]
                for card in run.cards[:_MOST_SHOWN]
            ]
            state |= {
                "different": len(run.cards),
                "copies": sum(card.copies for card in run.cards),
                "notes": run.notes,
            }
        except WorkbenchError as error:
            state["notes"] = [self.explain(error)]
        self.state = state
