"""The answer to a question about a design."""

import json
import sys
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from workbench.api.match import Match
from workbench.bots import Lineup
from workbench.designs import files
from workbench.designs.history import DesignHistory
from workbench.engine.referee import GAMES_PER_RUN
from workbench.kit.declarations import Value
from workbench.kit.errors import InputError, pick
from workbench.matches.branches import Branches
from workbench.simulation.run import plan_of, whole_number

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

    from workbench.studies.core.result import StudyResult
    from workbench.studies.core.study import Study
    from workbench.widgets.study_panel import StudyView

_MOST_ROWS_PRINTED = 60


class Play(TypedDict, total=False):
    """The options that every question takes, as `Design.simulate` does."""

    seed: int
    bots: Lineup
    rotate: bool
    engine: str
    workers: int | None
    progress: bool
    trust: bool


def games_wanted(games: int | None) -> int | None:
    return None if games is None else whole_number("games", games, 1, GAMES_PER_RUN)


def ask(history: DesignHistory, study: "Study", play: Play) -> "Answer":
    from tqdm.auto import tqdm

    from workbench.studies.core.runner import Runner
    from workbench.studies.core.study import carry_out

    for name in play:
        pick("option", name, Play.__annotations__)
    seed = whole_number("seed", play.get("seed", 0), 0, GAMES_PER_RUN)
    plan, progress = plan_of(play.get("engine", "auto"), play.get("workers")), play.get("progress", True)
    with tqdm(unit=" games", leave=False, delay=0.5, disable=None if progress else True) as bar:

        def advance(runner: Runner) -> None:
            bar.total = max(runner.expected, runner.played) or None
            bar.set_description(runner.stage, refresh=False)
            bar.update(runner.played - bar.n)

        runner = Runner(seed, play.get("bots"), play.get("rotate", False), plan, on_progress=advance)
        runner.measures_trust = play.get("trust", True)
        found = carry_out(study, runner)
    if runner.note and progress:
        print(runner.note, file=sys.stderr)
    if found is None:
        raise InputError("Too few games were played to say anything. Ask for more.")
    return Answer(found, history)


class Answer:
    """Findings in plain words, with their tables and figures. In a notebook, a click on any bar opens a replay."""

    def __init__(self, found: "StudyResult", history: DesignHistory) -> None:
        self._found, self._history = found, history

    @property
    def verdict(self) -> str:
        return self._found.findings[0].text

    @property
    def findings(self) -> "pd.DataFrame":
        import pandas as pd

        rows = [
            (finding.level.name.lower(), finding.text, finding.replay, finding.basis or self._found.basis)
            for finding in self._found.findings
        ]
        table = pd.DataFrame(rows, columns=["level", "text", "replay", "basis"])
        if self._found.blames:
            table["cards"] = [list(finding.cards) for finding in self._found.findings]
            table["why"] = [list(finding.why) for finding in self._found.findings]
        return table

    @property
    def interrupted(self) -> bool:
        """Whether it was stopped early, and rests on the games played until then."""
        return self._found.interrupted

    @property
    def stale(self) -> bool:
        """Whether the design has changed since, other than by one of `patches`."""
        return not self._found.describes(self._history.current)

    @property
    def tables(self) -> "dict[str, pd.DataFrame]":
        return dict(self._found.tables)

    @property
    def table(self) -> "pd.DataFrame":
        """The main one."""
        return next(iter(self._found.tables.values()))

    @property
    def figures(self) -> "dict[str, go.Figure]":
        return dict(self._found.figures)

    @property
    def figure(self) -> "go.Figure":
        """The main one."""
        if not self._found.figures:
            raise InputError("This answer has no figure. See its table.")
        return next(iter(self._found.figures.values()))

    def show(self, *names: str) -> "StudyView":
        """Only these figures and tables, as a widget whose points open their replays."""
        from workbench.widgets.study_panel import StudyView

        found = self._found
        names = tuple(pick("figure or table", name, [*found.figures, *found.tables]) for name in names)
        figures = {name: found.figures[name] for name in names if name in found.figures}
        tables = {name: found.tables[name] for name in names if name in found.tables}
        return StudyView(self._history, shown=replace(found, findings=[], figures=figures, tables=tables))

    @property
    def replays(self) -> list[str]:
        return list(self._found.replays)

    def replay(self, label: str | None = None) -> Match:
        """The game behind a row or a finding, at the moment that matters. By default, the first finding's."""
        replays = self._found.replays
        usual = [*(finding.replay for finding in self._found.findings if finding.replay), *replays, ""][0]
        playthrough, index = replays[pick("replay", usual if label is None else label, replays)].opened()
        branches = Branches(playthrough, None)
        branches.timeline.index = index
        return Match(branches, self._history if playthrough.snapshot == self._history.current else None)

    @property
    def patches(self) -> dict[str, dict[str, Value]]:
        """The changes that it suggests, the best first, each as `Design.update` takes them."""
        return {label: dict(patch) for label, patch in self._found.patches.items()}

    def apply(self, label: str | None = None) -> None:
        """Make one of `patches`, by default the best, as one step of undo. It replaces any other of them."""
        patches = self._found.patches
        if not patches:
            raise InputError(f"There is no patch to apply. {self.verdict}")
        chosen = pick("patch", next(iter(patches)) if label is None else label, patches)
        self._history.edit(lambda snapshot: self._found.patched(snapshot, chosen))

    @property
    def decks(self) -> dict[str, dict[str, int]]:
        """Those that it found, the best first, each with its copies of each card."""
        return {name: dict(deck.copies) for name, deck in self._found.decks.items()}

    def add_deck(self, label: str | None = None, name: str | None = None) -> str:
        """Add one of `decks`, by default the best, to the design's lists. Returns its name there."""
        decks = self._found.decks
        if not decks:
            raise InputError("This answer has no decks. `design.find_decks()` finds some.")
        chosen = pick("deck", next(iter(decks)) if label is None else label, decks)
        self._history.edit(lambda snapshot: self._found.with_deck(snapshot, chosen, name or chosen))
        return name or chosen

    def save(self, path: str | Path) -> Path:
        """Write it as one HTML page that needs nothing else."""
        from workbench.studies.reporting.report_page import page_of

        path = Path(path).expanduser().resolve()
        files.write_atomically({path: page_of(self._found).encode()})
        return path

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        from workbench.designs.versions import label_of

        found = self._found
        return {
            "design": found.snapshot.name,
            "version": label_of(found.snapshot),
            "verdict": self.verdict,
            "basis": found.basis,
            "interrupted": found.interrupted,
            "findings": self.findings.to_dict("records"),
            "tables": {
                name: json.loads(table.reset_index().to_json(orient="records"))
                for name, table in found.tables.items()
            },
            "patches": self.patches,
            **found.data,
        }

    def widget(self) -> "StudyView":
        from workbench.widgets.study_panel import StudyView

        return StudyView(self._history, shown=self._found)

    def __repr__(self) -> str:
        from workbench.studies.core.result import table_text

        found = self._found
        lines = [
            f"{finding.level.name.capitalize():<8}{finding.text} {finding.basis and f'[{finding.basis}]'}".rstrip()
            + f"\n{'':<8}Why: {'; then '.join(finding.why)}." * bool(finding.why)
            for finding in found.findings
        ]
        for table in list(found.tables.values())[:1]:
            headings, rows = table_text(table, _MOST_ROWS_PRINTED)
            widths = [max(len(row[at]) for row in [headings, *rows]) for at in range(len(headings))]
            lines.append("")
            for label, *cells in [headings, *rows]:
                align = str.ljust if table.attrs.get("is_prose") else str.rjust
                lines.append("  ".join([label.ljust(widths[0]), *map(align, cells, widths[1:])]).rstrip())
            lines += [f"and {len(table) - len(rows):,} more rows"] * (len(table) > len(rows))
        return "\n".join([*lines, "", found.caption])

    def _ipython_display_(self) -> None:
        self.widget().display(repr(self))

    def _repr_mimebundle_(self, **options: object) -> dict[str, Any]:
        bundle: dict[str, Any] = self.widget()._repr_mimebundle_(**options)
        return bundle | {"text/plain": repr(self), "text/html": f"<pre>{escape(repr(self))}</pre>"}
