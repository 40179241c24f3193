"""A design, and all that can be done with one."""

import secrets
import sys
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.api.bots import Bots
from workbench.api.match import Match
from workbench.api.questions import Questions
from workbench.api.sharing import Sharing
from workbench.api.training import prepare
from workbench.bots import Lineup, seat_bots, seat_players
from workbench.bots.learned import store
from workbench.designs import (
    decks_and_maps,
    edits,
    files,
    maps,
    rereading,
    restoring,
    rulebook_edits,
    versions,
)
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.designs.unsaved import keep_edits
from workbench.engine import tool_panels
from workbench.kit import Deck
from workbench.kit.declarations import Value
from workbench.kit.dice import LARGEST_SEED
from workbench.kit.errors import InputError, pick
from workbench.matches import saves
from workbench.matches.branches import Branches, natural_viewer
from workbench.matches.recording import replayed
from workbench.reloading.from_files import with_working_rulebook
from workbench.simulation.batch import Job
from workbench.simulation.results import Results
from workbench.simulation.run import plan_of, simulate, whole_number

if TYPE_CHECKING:
    import pandas as pd

    from workbench.api.environment import Environment
    from workbench.checks.checkup import Verdict
    from workbench.widgets.deck_builder import DeckBuilder
    from workbench.widgets.editor import Editor
    from workbench.widgets.map_painter import MapPainter
    from workbench.widgets.tool import ToolPanel
    from workbench.widgets.version_panel import VersionPanel


class Design(Questions, Bots, Sharing):
    """Rules, cards and settings. `design["G.cost"]` and `design["starting_health"]` read and set values,
    and open widgets follow."""

    def __init__(self, history: DesignHistory) -> None:
        self._history = history
        self._told: object = (None, [])

    @property
    def _snapshot(self) -> DesignSnapshot:
        """As its files now have it."""
        self._catch_up()
        return self._history.current

    def _catch_up(self) -> None:
        """A change that did not load is reported once."""
        history = self._history
        history.catch_up()
        if (news := (history.trouble, history.clashes)) != self._told:
            self._told = news
            if history.trouble:
                print(f"{history.trouble}\nThe design before that change is still in use.", file=sys.stderr)
            if history.clashes:
                cure = 'Yours stand for now. Call settle("mine") or settle("files").'
                print(
                    "The files changed where you have unsaved edits:",
                    *history.clashes[:20],
                    cure,
                    sep="\n  ",
                    file=sys.stderr,
                )

    def _edited(self) -> DesignHistory:
        """Edits made in a widget are in no cell, so they are kept for after a restart."""
        keep_edits(self._history)
        return self._history

    @property
    def name(self) -> str:
        return self._snapshot.name

    @property
    def folder(self) -> Path | None:
        """Where the saved design lies."""
        return self._history.source

    @property
    def settings(self) -> dict[str, Value]:
        """A copy of the settings."""
        return dict(self._snapshot.settings)

    @property
    def rulebook(self) -> str | None:
        """Its rulebook's text, which can be set too. None if its rules are in Python."""
        return rulebook_edits.text_of(self._snapshot)

    @rulebook.setter
    def rulebook(self, text: str) -> None:
        self._history.edit(lambda snapshot: with_working_rulebook(snapshot, text))

    @property
    def cards(self) -> "pd.DataFrame":
        """A copy of the first sheet."""
        return self.sheet(next(iter(self._snapshot.sheets), "cards"))

    def sheet(self, name: str) -> "pd.DataFrame":
        import pandas as pd

        snapshot = self._snapshot
        name = pick("sheet", name, snapshot.sheets)
        rows = list(map(dict, snapshot.sheets[name].rows))
        return pd.DataFrame(rows, columns=list(snapshot.columns(name))).set_index("name")

    def __getitem__(self, key: str) -> Value:
        return edits.get(self._snapshot, key)

    def __setitem__(self, key: str, value: object) -> None:
        self.update({key: value})

    def update(self, changes: Mapping[str, object]) -> None:
        """Make several changes as one step of undo. If any is bad, none is made."""
        self._history.edit(lambda snapshot: edits.change(snapshot, changes))

    def change(self, changes: Mapping[str, object]) -> "Design":
        """A separate design with these changes. This one stays as it is."""
        return Design(self._history.branch(edits.change(self._snapshot, changes)))

    def add_card(
        self, name: str, values: Mapping[str, object] | None = None, *, sheet: str | None = None
    ) -> None:
        self._history.edit(lambda snapshot: edits.add_card(snapshot, name, values or {}, sheet))

    def copy_card(self, card: str, name: str) -> None:
        self._history.edit(lambda snapshot: edits.copy_card(snapshot, card, name))

    def remove_card(self, card: str) -> None:
        self._history.edit(lambda snapshot: edits.remove_card(snapshot, card))

    def deck(self, name: str) -> dict[str, int]:
        """The copies of each card in a deck list. `design["Swarm.G"] = 3` sets one."""
        return self._snapshot.deck_list(pick("deck", name, decks_and_maps.names_of(self._snapshot, Deck)))

    def add_deck(
        self, name: str, cards: Mapping[str, int] | str = "", values: Mapping[str, object] | None = None
    ) -> None:
        """`cards` has each card's copies, or is a list as text. `values` are the deck's other columns."""
        self._history.edit(lambda snapshot: decks_and_maps.add_deck(snapshot, name, cards, values or {}))

    def add_map(self, path: str | Path, name: str | None = None) -> None:
        """Add a PNG map, by default under its file's name."""
        path = Path(path).expanduser().resolve()
        data = files.read_bytes(path, maps.LARGEST_FILE)
        with self._history.lock:
            added, warnings = decks_and_maps.add_png(
                self._snapshot, name or path.stem, data, files.shown(path)
            )
            self._history.edit(lambda _: added)
        for warning in warnings:
            print(warning, file=sys.stderr)

    def save_map(self, name: str, path: str | Path) -> Path:
        """Write one map as a PNG. `save` keeps them all with the design."""
        path = Path(path).expanduser().resolve()
        files.write_atomically({path: decks_and_maps.png_of(self._snapshot, name)})
        return path

    def set_encoding(self, encoding: str) -> None:
        """Read the sheets that are not in Unicode again, as "cp1250", say. Your edits stay, and saving remembers it."""
        self._history.edit(lambda snapshot: rereading.with_encoding(snapshot, encoding))

    def undo(self) -> None:
        self._history.undo()

    def redo(self) -> None:
        self._history.redo()

    def changes(self) -> list[str]:
        """What differs from the saved design."""
        self._catch_up()
        return self._history.changes()

    def save(self, folder: str | Path | None = None) -> Path:
        """Save in place, or to a new folder. A bundled game is saved as your copy, under designs/."""
        before = self._history.current
        saved = self._history.save(None if folder is None else Path(folder))
        store.move_unsaved(before, self._history.current)
        return saved

    def revert(self) -> None:
        """Go back to the saved design. `undo` brings the edits back."""
        self._history.revert()

    def settle(self, keep: str) -> None:
        """Where the files have changed under unsaved edits, keep "mine" or the "files"."""
        self._history.settle_clashes(pick("side", keep, ["mine", "files"]) == "mine")

    @property
    def version(self) -> str:
        """The name of the version that it is now. With changes since, a plus and a hash follow."""
        return versions.label_of(self._snapshot)

    @property
    def versions(self) -> "pd.DataFrame":
        import pandas as pd

        known = versions.versions_in(self._history.destination)
        rows = [(version.name, pd.Timestamp(version.saved), version.note) for version in known]
        return pd.DataFrame(rows, columns=["name", "saved", "note"]).set_index("name")

    def save_version(self, name: str, note: str = "") -> Path:
        """Save the design, and keep a copy of it under versions/."""
        return versions.add_version(self._history, name, note)

    def open_version(self, name: str) -> "Design":
        """A version as a separate design, to play, simulate or compare."""
        return Design(DesignHistory(versions.read_version(self._history, name), None))

    def restore(self, name: str, *, keep_current: bool = False) -> None:
        """Go back to a version, as an edit. What saving it would lose is first kept as a version too."""
        restoring.restore(self._history, name, keep_current)

    def patch_notes(self, old: str, new: str | None = None) -> list[str]:
        """What changed from one version to another, or to the design as it is now."""
        later = self._snapshot if new is None else versions.read_version(self._history, new)
        return versions.patch_notes(versions.read_version(self._history, old), later)

    def version_panel(self) -> "VersionPanel":
        from workbench.widgets.version_panel import VersionPanel

        return VersionPanel(self._edited())

    def check(self, *, progress: bool = True, workers: int | None = None) -> "list[Verdict]":
        """Look for crashes, endless games, unseeded chance, secrets that show and missed targets."""
        from workbench.checks.checkup import checkup
        from workbench.studies.core.runner import Runner
        from workbench.studies.tuning.targets import verdicts_on

        snapshot, plan, verdicts = self._snapshot, plan_of(workers=workers), []
        for verdict in chain(checkup(snapshot, plan), verdicts_on(snapshot, Runner(plan=plan))):
            verdicts.append(verdict)
            if progress:
                print(verdict, flush=True)
        return verdicts

    def edit(self, bots: Lineup = None) -> "Editor":
        """The editor, with the balance and a diagnosis updating as you drag."""
        from workbench.widgets.editor import Editor

        prepare(self._snapshot, bots)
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

        return ToolPanel(self._history, tool_panels.tool_named(self._snapshot, name), inputs)

    def pettingzoo(self, *, features: int = 1024, actions: int = 2048) -> "Environment":
        """The design as it is now, as a PettingZoo AEC environment with action masks.

        An observation is hashed into `features` counts, and each action into one of `actions` numbers.
        """
        try:
            from workbench.api.environment import Environment
        except ModuleNotFoundError:
            raise InputError('This needs PettingZoo. In a clone, run: pip install ".[pettingzoo]"') from None
        return Environment(
            self._snapshot,
            whole_number("features", features, 1, 1 << 24),
            whole_number("actions", actions, 1, 1 << 24),
        )

    def resume(self, path: str | Path, bots: Lineup = None) -> "Match":
        """Go on with a game from `Match.save_game`, with the cards and settings that it was saved with."""
        path = Path(path).expanduser().resolve()
        data = files.read_bytes(path, saves.LARGEST_FILE)
        prepare(self._snapshot, bots)
        recording = saves.resumed(data, files.shown(path), self._snapshot, bots)
        branches = Branches(recording, natural_viewer(recording.bot_names))
        branches.timeline.index = len(recording.frames) - 1
        return Match(branches, self._history)

    def play(self, seed: int | None = None, bots: Lineup = None, *, moves: Sequence[int] = ()) -> "Match":
        """Start a game of the design as it is now. A bot named "human" leaves that seat to you.

        It opens after `moves`, each a place among the legal moves, as a report gives them.
        """
        seed = secrets.randbelow(10_000) if seed is None else whole_number("seed", seed, 0, LARGEST_SEED)
        snapshot, picks = self._snapshot, [whole_number("A move", each, 0, LARGEST_SEED) for each in moves]
        prepare(snapshot, bots)
        recording = replayed([(0, snapshot)], seed, seat_players(snapshot, bots), picks)
        branches = Branches(recording, natural_viewer(recording.bot_names))
        branches.timeline.index = len(recording.frames) - 1 if picks else 0
        return Match(branches, self._history)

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
        plan = plan_of(engine, workers, scheduler)
        prepare(self._snapshot, bots, plan, progress)
        job = Job(self._snapshot, seat_bots(self._snapshot, bots), seed, rotate)
        total = games if isinstance(games, int) else None
        with tqdm(
            total=total, unit=" games", leave=False, delay=0.2, disable=None if progress else True
        ) as bar:
            run = simulate(job, games, plan, keep_games=keep_games, on_progress=bar.update)
        if run.dispatch.note and progress:
            print(run.dispatch.note, file=sys.stderr)
        return Results(run)

    def __repr__(self) -> str:
        cards, changes = len(self._snapshot.names), len(self.changes())
        return f"<Design {self.name}: {cards} different cards, {changes} unsaved {'change' if changes == 1 else 'changes'}>"
