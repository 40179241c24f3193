"""Train the bot `learned`, and watch its strength grow."""

from typing import Any

from workbench.bots.learned import store
from workbench.bundles import script, styles
from workbench.designs.history import DesignHistory
from workbench.engine.referee import teams_of
from workbench.learning import reporting
from workbench.learning.background import background_of
from workbench.widgets.design_panel import DesignPanel
from workbench.widgets.requests import request


class BotsPanel(DesignPanel):
    _esm = script("bots/bots.js")
    _css = styles("simulator/simulator.css", "bots/bots.css")

    def __init__(self, history: DesignHistory, for_visitors: bool = False) -> None:
        self._background = background_of(history)
        super().__init__(history, for_visitors)
        self._background.watchers.append(self._refresh)
        self._on_close.append(lambda: self._background.watchers.remove(self._refresh))

    @request
    def train(self, fresh: bool) -> None:
        if self._background.training is None or self._background.is_adapting:
            self._background.train(self._history.current, fresh=fresh)
        self._refresh()

    @request
    def stop(self) -> None:
        self._background.stop()

    def _show(self) -> None:
        with self._history.lock:
            snapshot, background = self._history.current, self._background
            weights, problem = store.find(snapshot)
            training = None if background.is_adapting else background.training
            state: dict[str, Any] = {
                "running": training and {"stage": training.stage, "games": training.games},
                "notes": list(background.notes) or [problem] * bool(problem),
                "error": self.explain(background.error) if background.error else "",
                "solo": len(teams_of(snapshot)) == 1,
            }
            if weights := (training and training.weights) or weights:
                state |= {
                    "standing": reporting.standing(snapshot, weights.record),
                    "fits": store.fits(weights, snapshot),
                    "curve": reporting.curve_svg(snapshot, weights.record),
                    "beats": list(weights.record.beats.items()),
                }
            self.state = state
