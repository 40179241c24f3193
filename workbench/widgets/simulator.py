"""Run a simulation from a page, and show its figures and tables."""

import json
import math
import threading
import time
from collections.abc import Callable
from typing import Any

import traitlets

from workbench.bots import bot_names, seat_bots
from workbench.bots.learned import agents
from workbench.bundles import script, styles
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.simulation.batch import Job
from workbench.simulation.dispatch import Plan
from workbench.simulation.results import Results
from workbench.simulation.run import simulate, whole_number
from workbench.widgets.base import Widget
from workbench.widgets.requests import request

MOST_GAMES = 1_000_000
_MOST_CARDS_LISTED = 200


class Simulator(Widget):
    """`watch(bots, seed)` opens one of the simulated games."""

    _esm = script("simulator/simulator.js")
    _css = styles("simulator/simulator.css")

    report = traitlets.Dict().tag(sync=True)

    def __init__(
        self, history: DesignHistory, watch: Callable[[list[str], str], None], for_visitors: bool = False
    ) -> None:
        super().__init__(for_visitors)
        self._history = history
        self._watch = watch
        self._job: Job | None = None
        self._stop = threading.Event()
        self.follow(history, self._design_changed)
        self._on_close.append(self.stop)
        self._show("")

    @request
    def run(self, games: int, seed: int, bots: list[str], rotate: bool) -> None:
        games = whole_number("The number of games", games, 1, MOST_GAMES)
        seed = whole_number("The seed", seed, 0, 10**9)
        with self._history.lock:
            job = Job(self._history.current, seat_bots(self._history.current, bots), seed, rotate)
            self._stop.set()
            self._job, self._stop, self.report = job, threading.Event(), {}
            self._show("", (0, games))
            threading.Thread(target=self._play, args=(job, games, self._stop), daemon=True).start()

    @request
    def stop(self) -> None:
        self._stop.set()

    @request
    def shown(self, visible: bool) -> None:
        """A bot may have finished training meanwhile."""
        with self._history.lock:
            self.state = self.state | {"bot_choices": _bots_for(self._history.current)}

    @request
    def watch(self, bots: list[str], seed: str) -> None:
        self._watch(bots, seed)

    @request
    def plotly(self) -> bytes:
        """The page asks for the library once, however many figures it draws."""
        from plotly.offline import get_plotlyjs

        return str(get_plotlyjs()).encode()

    def _design_changed(self) -> None:
        note = ""
        if self._job is not None:
            if self._job.snapshot == self._history.current:
                return
            self._stop.set()
            self._job, self.report = None, {}
            note = "The design has changed since the last run. Run again to see its figures."
        self._show(note or self.state["note"])

    def _play(self, job: Job, games: int, stop: threading.Event) -> None:
        played, told = 0, 0.0

        def advance(more: int) -> None:
            nonlocal played, told
            played += more
            with self._history.lock:
                if self._job is job and time.monotonic() - told > 0.1:
                    told = time.monotonic()
                    self._show("", (played, games))

        report, failure = {}, ""
        try:
            report = _report(
                Results(simulate(job, games, Plan(apart=True), on_progress=advance, cancelled=stop.is_set))
            )
        except Exception as error:
            failure = self.explain(error)
        with self._history.lock:
            if self._job is job:
                self.report = report
                self._show("", failure=failure)

    def _show(self, note: str, progress: tuple[int, int] | None = None, failure: str = "") -> None:
        snapshot = self._history.current
        self.state = {
            "seats": snapshot.seat_names,
            "bot_choices": _bots_for(snapshot),
            "most_games": MOST_GAMES,
            "note": note,
            "error": failure,
            "progress": progress,
        }


def _bots_for(snapshot: DesignSnapshot) -> list[str]:
    return list(dict.fromkeys([agents.LEARNED] * agents.is_best(snapshot) + bot_names(snapshot)))


def _report(results: Results) -> dict[str, Any]:
    cards, games = results.cards, results.games
    solo = results._totals.solo
    figures = [results.plot_outcomes(), results.plot_progress() if solo else results.plot_lengths()]
    per_game = [column for column in cards if str(column).endswith("_per_game")]
    rated = "win_rate_when_played" in cards
    if rated:
        figures += [results.plot_cards(), results.plot_cards("played_per_game")]

    figures += [results.plot_cards(rate.name) for rate in results._job.snapshot.rules.rates]

    notable = {"Shortest game": games.nsmallest(1, "rounds"), "Longest game": games.nlargest(1, "rounds")}
    notable |= {
        "A victory": games[games["result"] == "victory"],
        "A defeat": games[games["result"] == "defeat"],
        "A draw": games[games["result"] == "draw"],
        "An unfinished game": games[games["result"] == "unfinished"],
    }
    return {
        "caption": results._caption,
        "headline": results._headline(),
        "figures": [json.loads(figure.to_json()) for figure in figures],
        "events": [
            [
                str(name).replace("_", " ").capitalize(),
                f"{times:.2f}",
                "" if math.isnan(total) else f"{total:.2f}",
            ]
            for name, (times, total) in results.events.iterrows()
        ],
        "columns": [
            "Card",
            *(str(column).removesuffix("_per_game").replace("_", " ").capitalize() for column in per_game),
        ],
        "rows": [
            [name, *(f"{value:.2f}" for value in row)]
            for name, row in cards[per_game].head(_MOST_CARDS_LISTED).iterrows()
        ],
        "games": [
            {
                "label": label,
                "seed": str(game["seed"]),
                "bots": game["bots"].split(","),
                "rounds": game["rounds"],
            }
            for label, found in notable.items()
            for game in found.head(1).to_dict("records")
        ],
    }
