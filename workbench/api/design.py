"""A design, and all that can be done with one."""

import secrets
import sys
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.analysis import panels, saves
from workbench.analysis.branches import Branches, natural_viewer
from workbench.analysis.results import Results
from workbench.analysis.simulation import plan_of, simulate, whole_number
from workbench.api.match import Match
from workbench.api.questions import Questions
from workbench.bots import Lineup, bot_names, seat_bots, seat_players
from workbench.designs import accessories, edits, files, maps, rereading, restoring, versions
from workbench.designs.blueprint import Blueprint
from workbench.designs.draft import Draft
from workbench.designs.unsaved import keep_edits
from workbench.engine.batch import Job
from workbench.engine.recording import replayed
from workbench.kit import Deck
from workbench.kit.declarations import Value
from workbench.kit.dice import LARGEST_SEED
from workbench.kit.errors import pick

if TYPE_CHECKING:
    import pandas as pd

    from workbench.analysis.checkup import Verdict
    from workbench.api.inbox import Inbox
    from workbench.widgets.deck_builder import DeckBuilder
    from workbench.widgets.editor import Editor
    from workbench.widgets.map_painter import MapPainter
    from workbench.widgets.tool import ToolPanel
    from workbench.widgets.version_panel import VersionPanel


class Design(Questions):
    """Rules, cards and settings. `design["G.cost"]` and `design["starting_health"]` read and set values,
    and open widgets follow."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._told: object = (None, [])

    @property
    def _blueprint(self) -> Blueprint:
        """As its files now have it."""
        self._catch_up()
        return self._draft.current

    def _catch_up(self) -> None:
        """A change that did not load is reported once."""
        draft = self._draft
        draft.catch_up()
        if (news := (draft.trouble, draft.clashes)) != self._told:
            self._told = news
            if draft.trouble:
                print(f"{draft.trouble}\nThe design before that change is still in use.", file=sys.stderr)
            if draft.clashes:
                cure = 'Yours stand for now. Call settle("mine") or settle("files").'
                print(
                    "The files changed where you have unsaved edits:",
                    *draft.clashes[:20],
                    cure,
                    sep="\n  ",
                    file=sys.stderr,
                )

    def _edited(self) -> Draft:
        """Edits made in a widget are in no cell, so they are kept for after a restart."""
        keep_edits(self._draft)
        return self._draft

    @property
    def name(self) -> str:
        return self._blueprint.name

    @property
    def folder(self) -> Path | None:
        """Where the saved design lies."""
        return self._draft.source

    @property
    def bots(self) -> list[str]:
        """The bots that can play it, the default first."""
        return bot_names(self._blueprint)

    @property
    def settings(self) -> dict[str, Value]:
        """A copy of the settings."""
        return dict(self._blueprint.settings)

    @property
    def cards(self) -> "pd.DataFrame":
        """A copy of the first sheet."""
        return self.sheet(next(iter(self._blueprint.sheets), "cards"))

    def sheet(self, name: str) -> "pd.DataFrame":
        import pandas as pd

        blueprint = self._blueprint
        name = pick("sheet", name, blueprint.sheets)
        rows = list(map(dict, blueprint.sheets[name].rows))
        return pd.DataFrame(rows, columns=list(blueprint.columns(name))).set_index("name")

    def __getitem__(self, key: str) -> Value:
        return edits.get(self._blueprint, key)

    def __setitem__(self, key: str, value: object) -> None:
        self.update({key: value})

    def update(self, changes: Mapping[str, object]) -> None:
        """Make several changes as one step of undo. If any is bad, none is made."""
        self._draft.edit(lambda blueprint: edits.change(blueprint, changes))

    def change(self, changes: Mapping[str, object]) -> "Design":
        """A separate design with these changes. This one stays as it is."""
        return Design(self._draft.branch(edits.change(self._blueprint, changes)))

    def add_card(
        self, name: str, values: Mapping[str, object] | None = None, *, sheet: str | None = None
    ) -> None:
        self._draft.edit(lambda blueprint: edits.add_card(blueprint, name, values or {}, sheet))

    def copy_card(self, card: str, name: str) -> None:
        self._draft.edit(lambda blueprint: edits.copy_card(blueprint, card, name))

    def remove_card(self, card: str) -> None:
        self._draft.edit(lambda blueprint: edits.remove_card(blueprint, card))

    def deck(self, name: str) -> dict[str, int]:
        """The copies of each card in a deck list. `design["Swarm.G"] = 3` sets one."""
        return self._blueprint.deck_list(pick("deck", name, accessories.names_of(self._blueprint, Deck)))

    def add_deck(
        self, name: str, cards: Mapping[str, int] | str = "", values: Mapping[str, object] | None = None
    ) -> None:
        """`cards` has each card's copies, or is a list as text. `values` are the deck's other columns."""
        self._draft.edit(lambda blueprint: accessories.add_deck(blueprint, name, cards, values or {}))

    def add_map(self, path: str | Path, name: str | None = None) -> None:
        """Add a PNG map, by default under its file's name."""
        path = Path(path).expanduser().resolve()
        data = files.read_bytes(path, maps.LARGEST_FILE)
        with self._draft.lock:
            added, warnings = accessories.add_png(self._blueprint, name or path.stem, data, files.shown(path))
            self._draft.edit(lambda _: added)
        for warning in warnings:
            print(warning, file=sys.stderr)

    def save_map(self, name: str, path: str | Path) -> Path:
        """Write one map as a PNG. `save` keeps them all with the design."""
        path = Path(path).expanduser().resolve()
        files.write_atomically({path: accessories.png_of(self._blueprint, name)})
        return path

    def set_encoding(self, encoding: str) -> None:
        """Read the sheets that are not in Unicode again, as "cp1250", say. Your edits stay, and saving remembers it."""
        self._draft.edit(lambda blueprint: rereading.with_encoding(blueprint, encoding))

    def undo(self) -> None:
        self._draft.undo()

    def redo(self) -> None:
        self._draft.redo()

    def changes(self) -> list[str]:
        """What differs from the saved design."""
        self._catch_up()
        return self._draft.changes()

    def save(self, folder: str | Path | None = None) -> Path:
        """Save in place, or to a new folder. A bundled game is saved as your copy, under designs/."""
        return self._draft.save(None if folder is None else Path(folder))

    def revert(self) -> None:
        """Go back to the saved design. `undo` brings the edits back."""
        self._draft.revert()

    def settle(self, keep: str) -> None:
        """Where the files have changed under unsaved edits, keep "mine" or the "files"."""
        self._draft.settle_clashes(pick("side", keep, ["mine", "files"]) == "mine")

    @property
    def version(self) -> str:
        """The name of the version that it is now. With changes since, a plus and a hash follow."""
        return versions.label_of(self._blueprint)

    @property
    def versions(self) -> "pd.DataFrame":
        import pandas as pd

        known = versions.versions_in(self._draft.destination)
        rows = [(version.name, pd.Timestamp(version.saved), version.note) for version in known]
        return pd.DataFrame(rows, columns=["name", "saved", "note"]).set_index("name")

    def save_version(self, name: str, note: str = "") -> Path:
        """Save the design, and keep a copy of it under versions/."""
        return versions.add_version(self._draft, name, note)

    def open_version(self, name: str) -> "Design":
        """A version as a separate design, to play, simulate or compare."""
        return Design(Draft(versions.read_version(self._draft, name), None))

    def restore(self, name: str, *, keep_current: bool = False) -> None:
        """Go back to a version, as an edit. What saving it would lose is first kept as a version too."""
        restoring.restore(self._draft, name, keep_current)

    def patch_notes(self, old: str, new: str | None = None) -> list[str]:
        """What changed from one version to another, or to the design as it is now."""
        later = self._blueprint if new is None else versions.read_version(self._draft, new)
        return versions.patch_notes(versions.read_version(self._draft, old), later)

    def version_panel(self) -> "VersionPanel":
        from workbench.widgets.version_panel import VersionPanel

        return VersionPanel(self._edited())

    def check(self, *, progress: bool = True, workers: int | None = None) -> "list[Verdict]":
        """Look for crashes, endless games, unseeded chance, secrets that show and missed targets."""
        from workbench.analysis.checkup import checkup
        from workbench.studies.lab import Lab
        from workbench.studies.targets import verdicts_on

        blueprint, plan, verdicts = self._blueprint, plan_of(workers=workers), []
        for verdict in chain(checkup(blueprint, plan), verdicts_on(blueprint, Lab(plan=plan))):
            verdicts.append(verdict)
            if progress:
                print(verdict, flush=True)
        return verdicts

    def edit(self, bots: Lineup = None) -> "Editor":
        """The editor, with the balance updating as you drag."""
        from workbench.widgets.editor import Editor

        return Editor(self._edited(), bots)

    def deck_builder(self, deck: str | None = None) -> "DeckBuilder":
        from workbench.widgets.deck_builder import DeckBuilder

        return DeckBuilder(self._edited(), deck)

    def map_painter(self, map: str | None = None) -> "MapPainter":
        from workbench.widgets.map_painter import MapPainter

        return MapPainter(self._edited(), map)

    def tool(self, name: str | None = None, /, **inputs: object) -> "ToolPanel":
        """One of the game's own panels, by default its first. `inputs` are the values that it opens with."""
        from workbench.widgets.tool import ToolPanel

        return ToolPanel(self._draft, panels.tool_named(self._blueprint, name), inputs)

    def inbox(self) -> "Inbox":
        """The games, ratings, comments and suggestions from `workbench serve --share`."""
        from workbench.api.inbox import Inbox

        return Inbox(self._draft)

    def export(
        self,
        path: str | Path | None = None,
        *,
        format: str | None = None,
        paper: str = "a4",
        backs: bool = True,
        since: str | None = None,
        deck: str | None = None,
    ) -> Path:
        """Write the cards as a print-and-play .pdf, or as Tabletop Simulator's sheets in a .zip or a folder.

        `since` keeps to the cards that have changed since a version, and `deck` to one deck list.
        """
        from workbench.api.exporting import export
        from workbench.drawing.print_runs import run_of_design

        old = None if since is None else versions.read_version(self._draft, since)
        return export(run_of_design(self._blueprint, old, deck), path, format, paper, backs)

    def resume(self, path: str | Path, bots: Lineup = None) -> "Match":
        """Go on with a game from `Match.save_game`, with the cards and settings that it was saved with."""
        path = Path(path).expanduser().resolve()
        data = files.read_bytes(path, saves.LARGEST_FILE)
        recording = saves.resumed(data, files.shown(path), self._blueprint, bots)
        branches = Branches(recording, natural_viewer(recording.bot_names))
        branches.timeline.index = len(recording.frames) - 1
        return Match(branches, self._draft)

    def play(self, seed: int | None = None, bots: Lineup = None, *, moves: Sequence[int] = ()) -> "Match":
        """Start a game of the design as it is now. A bot named "human" leaves that seat to you.

        It opens after `moves`, each a place among the legal moves, as a report gives them.
        """
        seed = secrets.randbelow(10_000) if seed is None else whole_number("seed", seed, 0, LARGEST_SEED)
        blueprint, picks = self._blueprint, [whole_number("A move", each, 0, LARGEST_SEED) for each in moves]
        recording = replayed([(0, blueprint)], seed, seat_players(blueprint, bots), picks)
        branches = Branches(recording, natural_viewer(recording.bot_names))
        branches.timeline.index = len(recording.frames) - 1 if picks else 0
        return Match(branches, self._draft)

    def simulate(
        self,
        games: int = 2000,
        *,
        seed: int = 0,
        bots: Lineup = None,
        rotate: bool = False,
        engine: str = "auto",
        workers: int | None = None,
        scheduler: str | None = None,
        progress: bool = True,
        keep_games: bool = True,
    ) -> Results:
        """Play many games on all cores, or on a Dask `scheduler`. Interrupting it returns those played so far."""
        from tqdm.auto import tqdm

        seed = whole_number("seed", seed, 0, LARGEST_SEED)
        job = Job(self._blueprint, seat_bots(self._blueprint, bots), seed, rotate)
        plan = plan_of(engine, workers, scheduler)
        total = games if isinstance(games, int) else None
        with tqdm(
            total=total, unit=" games", leave=False, delay=0.2, disable=None if progress else True
        ) as bar:
            run = simulate(job, games, plan, keep_games=keep_games, on_progress=bar.update)
        if run.dispatch.note and progress:
            print(run.dispatch.note, file=sys.stderr)
        return Results(run)

    def __repr__(self) -> str:
        cards, changes = len(self._blueprint.names), len(self.changes())
        return f"<Design {self.name}: {cards} different cards, {changes} unsaved {'change' if changes == 1 else 'changes'}>"
