"""The objects that users hold. They tie the layers together, and import the heavy ones only when used."""

import secrets
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.analysis import advice, panels, saves
from workbench.analysis.branches import Branches, natural_viewer
from workbench.analysis.results import Results
from workbench.analysis.simulation import plan_of, simulate, whole_number
from workbench.bots import Lineup, Player, bot_names, seat_bots, seat_players
from workbench.designs import edits, files, folders
from workbench.designs.blueprint import Blueprint
from workbench.designs.differences import differences
from workbench.designs.draft import Draft
from workbench.designs.faults import RuleError
from workbench.designs.rules import bundled_games
from workbench.drawing.moments import Moment, heading
from workbench.engine import replays
from workbench.engine.batch import Job
from workbench.engine.recording import Recording
from workbench.kit import Game
from workbench.kit.declarations import Value
from workbench.kit.dice import LARGEST_SEED
from workbench.kit.errors import InputError, WorkbenchError, pick

__all__ = [
    "Design",
    "InputError",
    "Match",
    "Results",
    "RuleError",
    "WorkbenchError",
    "bundled_games",
    "load",
    "load_replay",
]

if TYPE_CHECKING:
    import pandas as pd

    from workbench.widgets.editor import Editor
    from workbench.widgets.stepper import Stepper
    from workbench.widgets.tool import ToolPanel


def load(
    design: str | Path | type[Game], *, cards: str | Path | None = None, original: bool = False
) -> "Design":
    """Open a bundled game by name, a design's folder, or a Game class, such as one from a notebook cell.

    A bundled game opens as you last saved it, unless `original` is set. `cards` swaps in another sheet.
    """
    sheet = None if cards is None else Path(cards).expanduser().resolve()
    if isinstance(design, type):
        return Design(Draft(folders.design_of_class(design, sheet), None))
    folder = folders.locate(design, original=original)
    draft = Draft(folders.read_design(folder), folder)
    if sheet is not None:
        draft.edit(lambda blueprint: folders.with_sheet(blueprint, sheet))
    return Design(draft)


def load_replay(path: str | Path) -> "Match":
    """Open a saved replay. It shows without running any rules."""
    return Match(Branches(replays.load_replay(Path(path).expanduser().resolve()), None), None)


class Design:
    """Rules, cards and settings. `design["G.cost"]` and `design["starting_health"]` read and set values,
    and open widgets follow."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    @property
    def _blueprint(self) -> Blueprint:
        return self._draft.current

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

    def undo(self) -> None:
        self._draft.undo()

    def redo(self) -> None:
        self._draft.redo()

    def changes(self) -> list[str]:
        """What differs from the saved design."""
        return list(map(str, differences(self._draft.saved, self._blueprint)))

    def save(self, folder: str | Path | None = None) -> Path:
        """Save in place, or to a new folder. A bundled game is saved as your copy, under designs/."""
        return self._draft.save(None if folder is None else Path(folder))

    def revert(self) -> None:
        """Go back to the saved design. `undo` brings the edits back."""
        self._draft.revert()

    def edit(self, bots: Lineup = None) -> "Editor":
        """The editor, with the balance updating as you drag."""
        from workbench.widgets.editor import Editor

        return Editor(self._draft, bots)

    def tool(self, name: str | None = None, /, **inputs: object) -> "ToolPanel":
        """One of the game's own panels, by default its first. `inputs` are the values that it opens with."""
        from workbench.widgets.tool import ToolPanel

        return ToolPanel(self._draft, panels.tool_named(self._blueprint, name), inputs)

    def resume(self, path: str | Path, bots: Lineup = None) -> "Match":
        """Go on with a game from `Match.save_game`, with the cards and settings that it was saved with."""
        path = Path(path).expanduser().resolve()
        data = files.read_bytes(path, saves.LARGEST_FILE)
        recording = saves.resumed(data, files.shown(path), self._blueprint, bots)
        branches = Branches(recording, natural_viewer(recording.bot_names))
        branches.timeline.index = len(recording.frames) - 1
        return Match(branches, self._draft)

    def play(self, seed: int | None = None, bots: Lineup = None) -> "Match":
        """Start a game of the design as it is now. A bot named "human" leaves that seat to you."""
        seed = secrets.randbelow(10_000) if seed is None else whole_number("seed", seed, 0, LARGEST_SEED)
        recording = Recording(self._blueprint, seed, seat_players(self._blueprint, bots))
        return Match(Branches(recording, natural_viewer(recording.bot_names)), self._draft)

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
        cards, changes = len(self._blueprint.places), len(self.changes())
        return f"<Design {self.name}: {cards} different cards, {changes} unsaved {'change' if changes == 1 else 'changes'}>"


class Match:
    """One game, and a place in it. Each step returns a picture of the board that never changes."""

    def __init__(self, branches: Branches, draft: Draft | None) -> None:
        self._branches = branches
        self._draft = draft

    @property
    def seed(self) -> int:
        return self._branches.story.seed

    @property
    def round(self) -> int:
        return self._branches.story.frames[self._branches.timeline.shown].round

    @property
    def over(self) -> bool:
        """Whether the current place is the end of the game."""
        return self._branches.story.frames[self._branches.timeline.index].kind == "end"

    @property
    def log(self) -> list[str]:
        """What has happened up to here, as the viewer knows it."""
        return self._lines(0, self._branches.timeline.index)

    @property
    def state(self) -> Any:
        """A copy of the rules' own state here, holding only what the viewer may see."""
        timeline = self._branches.timeline
        return self._recording().view(timeline.shown, timeline.viewer).game

    @property
    def moves(self) -> list[str]:
        """The labels of the moves open to a person here."""
        return list(dict.fromkeys(choice.label for choice in self._branches.choices()))

    def step(self, by: str = "move", times: int = 1) -> Moment:
        """Go forward by "event", "move", "phase" or "round". It stops where a person must decide."""
        with self._branches.lock:
            timeline = self._branches.timeline
            start = timeline.index + 1
            for _ in range(whole_number("times", times, 1, 10**9)):
                if not timeline.forward(by):
                    break
            return self._arrive(start)

    def back(self, by: str = "move", times: int = 1) -> Moment:
        with self._branches.lock:
            for _ in range(whole_number("times", times, 1, 10**9)):
                if not self._branches.timeline.backward(by):
                    break
            return self._arrive(self._branches.timeline.shown)

    def finish(self) -> Moment:
        """Go to the end of the game, or to where a person must decide."""
        with self._branches.lock:
            self._branches.timeline.to_end()
            return self._arrive(self._branches.timeline.shown)

    def choose(self, move: str) -> Moment:
        """Make one of `moves`, and let the bots answer."""
        with self._branches.lock:
            labels = [choice.label for choice in self._branches.choices()]
            start = self._branches.timeline.index + 1
            self._branches.choose(labels.index(pick("move open to you", move, dict.fromkeys(labels))))
            self._branches.timeline.to_end()
            return self._arrive(start)

    def view(self, seat: int | None = None) -> Moment:
        """From now on show what this seat sees, or everything if None."""
        with self._branches.lock:
            self._branches.view_as(seat)
            return self._arrive(self._branches.timeline.shown)

    def ranking(self, bot: Player = "search:1000") -> "pd.DataFrame":
        """A bot's ranking of the moves here, best first. It knows only what the deciding seat can see."""
        import pandas as pd

        with self._branches.lock:
            story, timeline = self._recording(), self._branches.timeline
            adviser = seat_bots(story.blueprint, [bot], self._branches.guests)[0]
            ranked = advice.ranking(story, timeline.latest, timeline.viewer, adviser)
        return pd.DataFrame(ranked, columns=list(advice.Ranked._fields)).set_index("move")

    def chances(self, games: int = advice.PLAYOUTS, bots: Lineup = None) -> "pd.DataFrame":
        """Each seat's chance of winning through the game, as the share of `games` that `bots` win from there."""
        import pandas as pd

        with self._branches.lock:
            story, timeline = self._recording(), self._branches.timeline
            timeline.play_ahead()
            points = advice.turning_points(story, timeline.viewer)
            players = seat_bots(story.blueprint, bots, self._branches.guests)
            found = list(
                advice.chances(
                    story, points, timeline.viewer, players, whole_number("games", games, 1, 10**6)
                )
            )
        frames = [story.frames[point] for point in points]
        shares = {name: [point[seat] for point in found] for seat, name in enumerate(story.seat_names)}
        told = {
            "round": [frame.round for frame in frames],
            "after": [frame.text(timeline.viewer) for frame in frames],
        }
        return pd.DataFrame(told | shares).rename_axis("point")

    def fork(self, design: Design | None = None, bots: Lineup = None) -> "Match":
        """A separate match that goes on from here, with another design or other players if given."""
        with self._branches.lock:
            recording, index = self._branches.forked(bots, None if design is None else design._blueprint)
            viewer = self._branches.timeline.viewer if bots is None else natural_viewer(recording.bot_names)
        branches = Branches(recording, viewer)
        branches.timeline.index = index
        return Match(branches, self._draft if design is None else design._draft)

    def save(self, path: str | Path) -> Path:
        """Save the whole game as a replay: to its end, or to where a person must decide."""
        path = Path(path).expanduser().resolve()
        with self._branches.lock:
            self._branches.timeline.play_ahead()
            replays.save_replay(self._branches.story, path)
        return path

    def save_game(self, path: str | Path) -> Path:
        """Save the moves made up to here, for `Design.resume`."""
        path = Path(path).expanduser().resolve()
        files.write_atomically({path: self._branches.saved_game()})
        return path

    def stepper(self) -> "Stepper":
        """A widget that moves through this match."""
        from workbench.widgets.stepper import Stepper

        return Stepper(self._branches, self._draft)

    def _recording(self) -> Recording:
        if not isinstance(self._branches.story, Recording):
            raise InputError("A replay holds boards, not state. Call fork() on it first.")
        return self._branches.story

    def _arrive(self, start: int) -> Moment:
        self._branches.changed()
        story, timeline = self._branches.story, self._branches.timeline
        if isinstance(story, Recording) and story.error and timeline.index == len(story.frames) - 1:
            raise story.error
        return self._moment(start)

    def _moment(self, start: int) -> Moment:
        story, timeline = self._branches.story, self._branches.timeline
        lines = self._lines(min(start, timeline.shown), timeline.index)
        if moves := self.moves:
            lines.append(f"Your moves: {'; '.join(moves)}")
        return Moment(
            heading(story.frames[timeline.shown]), lines, story.scene(timeline.shown, timeline.viewer)
        )

    def _lines(self, first: int, last: int) -> list[str]:
        viewer = self._branches.timeline.viewer
        return [
            frame.text(viewer) + " phase" * (frame.kind == "phase")
            for frame in self._branches.story.frames[first : last + 1]
            if frame.known_to(viewer)
        ]

    def __repr__(self) -> str:
        story = self._branches.story
        return f"<Match of {story.title}, seed {story.seed}: {heading(story.frames[self._branches.timeline.shown])}>"

    def _repr_html_(self) -> str:
        return self._moment(self._branches.timeline.shown)._repr_html_()
