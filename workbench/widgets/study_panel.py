"""Ask a design questions from a page. Every bar, point and row of an answer opens a game behind it."""

import json
import threading
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict
from typing import Any

import traitlets

from workbench.bots import question_bots, seat_bots
from workbench.bundles import script, styles
from workbench.designs.history import DesignHistory
from workbench.kit.errors import InputError, pick
from workbench.simulation.dispatch import Plan
from workbench.simulation.run import whole_number
from workbench.solving.preparing import needs_solving
from workbench.studies.core.result import StudyResult, table_text
from workbench.studies.core.runner import Runner
from workbench.studies.core.study import Field, Study, carry_out
from workbench.studies.tuning.targets import target_rows
from workbench.widgets.design_panel import DesignPanel, SavesVersions
from workbench.widgets.findings_state import findings_state
from workbench.widgets.requests import request
from workbench.widgets.simulator import MOST_GAMES
from workbench.widgets.watching import Watch, WithStepper

_PROGRESS_SECONDS = 0.15
_PREVIEW_SECONDS = 3.0


class StudyPanel(DesignPanel, SavesVersions):
    """With no `studies`, it only shows the conclusions that it is given."""

    _esm = script("studies/studies.js")
    _css = styles("simulator/simulator.css", "common/findings.css", "studies/studies.css")

    progress = traitlets.Dict().tag(sync=True)
    answer = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        history: DesignHistory,
        watch: Watch,
        studies: Callable[[], Sequence[type[Study]]] | None = None,
        shown: StudyResult | None = None,
        for_visitors: bool = False,
    ) -> None:
        self._watch, self._studies = watch, studies
        self._title = "" if shown is None else shown.title
        self._found = {} if shown is None else {shown.title: shown}
        self._stops: dict[str, threading.Event] = {}
        """By title, for the latest run of each question. Asking one leaves the others running."""
        self._progress: dict[str, dict[str, Any]] = {}
        super().__init__(history, for_visitors)
        self._on_close.append(self._stop_all)
        self._show_answer()

    @request
    def open_study(self, title: str) -> None:
        with self._history.lock:
            self._title = pick("question", title, self._offered())
            self.progress = self._progress.get(self._title, {})
            self._refresh()
            self._show_answer()

    @request
    def run(self, values: dict[str, Any], games: str, seed: str, bots: list[str], rotate: bool) -> None:
        with self._history.lock:
            kind = self._offered()[self._title]
            count = (
                whole_number("The number of games", _number(games), 1, MOST_GAMES) if games.strip() else None
            )
            study = kind.from_form(self._history, _checked(kind.form(self._history), values), count)
            stop = threading.Event()
            if kind.uses_bots and not needs_solving(self._history.current, bots):
                seat_bots(self._history.current, bots)  # so that a wrong name is refused at once
            lineup = bots[0] if len(set(bots)) == 1 else bots
            runner = Runner(
                whole_number("The seed", _number(seed or "0"), 0, 10**9),
                lineup,
                rotate,
                Plan(apart=True),
                stop.is_set,
            )
            self.stop()
            self._stops[self._title] = stop
            self._found.pop(self._title, None)
            self._tell(self._title, {"stage": "Starting", "played": 0, "expected": 0})
            self._refresh()
            self._show_answer()
            threading.Thread(
                target=self._carry_out, args=(study, runner, stop), name="study", daemon=True
            ).start()

    @request
    def stop(self) -> None:
        if self._title in self._stops:
            self._stops[self._title].set()

    @request
    def replay(self, key: str) -> None:
        replays = self._study_result().replays
        self._watch(*replays[pick("replay", key, replays)].opened(), key[:60])

    @request
    def apply(self, key: str) -> None:
        found = self._study_result()
        self._history.edit(lambda snapshot: found.patched(snapshot, pick("patch", key, found.patches)))

    @request
    def save_deck(self, key: str) -> None:
        """Other edits that are unsaved stay so, and then the deck waits with them."""
        with self._history.lock:
            found, was_edited = self._study_result(), self._history.is_edited
            label = pick("deck", key, found.decks)
            self._history.edit(lambda snapshot: found.with_deck(snapshot, label, label))
            if not was_edited:
                self._history.save()

    @request
    def report(self) -> bytes:
        from workbench.studies.reporting.report_page import page_of

        return page_of(self._study_result()).encode()

    @request
    def plotly(self) -> bytes:
        """The page asks for the library once, however many figures it draws."""
        from plotly.offline import get_plotlyjs

        return str(get_plotlyjs()).encode()

    def _stop_all(self) -> None:
        for stop in self._stops.values():
            stop.set()

    def _tell(self, title: str, progress: dict[str, Any]) -> None:
        self._progress[title] = progress
        if title == self._title:
            self.progress = progress

    def _offered(self) -> dict[str, type[Study]]:
        return {
            study.title: study
            for study in (self._studies() if self._studies else ())
            if study.suits(self._history.current)
        }

    def _study_result(self) -> StudyResult:
        if self._title not in self._found:
            raise InputError("There is no answer yet. Press Run.")
        return self._found[self._title]

    def _carry_out(self, study: Study, runner: Runner, stop: threading.Event) -> None:
        title = study.title
        told = previewed = time.monotonic()

        def tell(progress: dict[str, Any]) -> None:
            with self._history.lock:
                if self._stops[title] is stop:
                    self._tell(title, progress)

        def keep(found: StudyResult | None) -> None:
            with self._history.lock:
                if found is not None and self._stops[title] is stop:
                    self._found[title] = found
                    if title == self._title:
                        self._show_answer()

        def advance(runner: Runner) -> None:
            nonlocal told, previewed
            if time.monotonic() > told + _PROGRESS_SECONDS or runner.stage != self._progress[title].get(
                "stage"
            ):
                told = time.monotonic()
                tell({"stage": runner.stage, "played": runner.played, "expected": runner.expected})
            if told > previewed + _PREVIEW_SECONDS:
                keep(study.study_result())
                previewed = time.monotonic()

        runner.on_progress, ending = advance, {}
        try:
            keep(carry_out(study, runner, keep))
        except Exception as error:
            ending = {"error": self.explain(error)}
        tell(ending)
        self._refresh()

    def _show(self) -> None:
        with self._history.lock:
            snapshot, offered = self._history.current, self._offered()
            if offered and self._title not in offered:
                self._title = next(iter(offered))
            found, study = self._found.get(self._title), offered.get(self._title)
            self.state = {
                "titles": list(offered),
                "steps": _steps_of(offered) if offered else [],
                "targets": target_rows(snapshot) if offered else [],
                "edited": self._history.is_edited,
                "title": self._title,
                "question": study.question if study else "",
                "form": list(map(asdict, study.form(self._history))) if study else [],
                "uses_bots": bool(study and study.uses_bots),
                "seats": snapshot.seat_names,
                "bot_choices": question_bots(snapshot),
                "stale": found is not None and not found.describes(snapshot),
                "applied": found.applied_in(snapshot) if found else [],
                "kept_decks": [name for name in found.decks if found.has_deck(snapshot, name, name)]
                if found
                else [],
                "running": [title for title, told in self._progress.items() if told.get("stage")],
            }

    def _show_answer(self) -> None:
        found = self._found.get(self._title)
        self.answer = {} if found is None else answer_state(found)


def _steps_of(offered: Collection[str]) -> list[tuple[str, list[str]]]:
    from workbench.studies.catalogue import STEPS

    steps = (
        (step, [each.title for each in studies if each.title in offered]) for step, studies in STEPS.items()
    )
    return [(step, titles) for step, titles in steps if titles]


def answer_state(found: StudyResult) -> dict[str, Any]:
    return findings_state(found) | {
        "title": found.title,
        "decks": [[name, deck.summary, list(deck.copies.items())] for name, deck in found.decks.items()],
        "figures": [json.loads(figure.to_json()) for figure in found.figures.values()],
        "tables": [
            [name, *table_text(table), len(table), bool(table.attrs.get("is_prose"))]
            for name, table in found.tables.items()
            if len(table)
        ],
    }


class StudyView(WithStepper):
    def __init__(
        self, history: DesignHistory, studies: Sequence[type[Study]] = (), shown: StudyResult | None = None
    ) -> None:
        super().__init__(StudyPanel(history, self.watch, lambda: studies, shown))


def _number(text: str) -> object:
    digits = text.strip().replace(",", "")
    return int(digits) if digits.isdecimal() and len(digits) < 20 else text


def _checked(form: Sequence[Field], values: Any) -> dict[str, Any]:
    """What a page sent, in the types that the form promises."""
    checked: dict[str, Any] = {}
    for field in form:
        value = values.get(field.name, field.default) if isinstance(values, dict) else field.default
        if field.kind == "rows":
            checked[field.name] = (
                [_checked(field.parts, row) for row in value[: field.most]] if isinstance(value, list) else []
            )
        elif field.kind == "menu":
            checked[field.name] = pick(field.label.lower(), value, [option for option, _ in field.options])
        else:
            checked[field.name] = bool(value) if field.kind == "switch" else str(value).strip()[:500]
    return checked
