"""One game, and a place in it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from workbench.api.training import prepare
from workbench.bots import Lineup, Player, seat_bots
from workbench.designs import files
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.designs.versions import label_of
from workbench.drawing.moments import Moment, heading
from workbench.kit.errors import InputError, pick
from workbench.matches import advice, replays
from workbench.matches.branches import Branches, natural_viewer
from workbench.matches.recording import Recording
from workbench.simulation.run import whole_number

if TYPE_CHECKING:
    import pandas as pd

    from workbench.widgets.stepper import Stepper


class _Design(Protocol):
    """What a match needs of a Design, which imports this module."""

    _history: DesignHistory

    @property
    def _snapshot(self) -> DesignSnapshot: ...


def load_replay(path: str | Path) -> "Match":
    """Open a saved replay. It shows without running any rules."""
    return Match(Branches(replays.load_replay(Path(path).expanduser().resolve()), None), None)


class Match:
    """One game, and a place in it. Each step returns a picture of the board that never changes."""

    def __init__(self, branches: Branches, history: DesignHistory | None) -> None:
        self._branches = branches
        self._history = history

    @property
    def seed(self) -> int:
        return self._branches.playthrough.seed

    @property
    def version(self) -> str:
        """That of the design that it was played with."""
        playthrough = self._branches.playthrough
        return (
            label_of(playthrough.snapshot)
            if isinstance(playthrough, Recording)
            else playthrough.stored.version
        )

    @property
    def round(self) -> int:
        return self._branches.playthrough.frames[self._branches.timeline.shown].round

    @property
    def over(self) -> bool:
        """Whether the current place is the end of the game."""
        return self._branches.playthrough.frames[self._branches.timeline.index].kind == "end"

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
            playthrough, timeline = self._recording(), self._branches.timeline
            prepare(playthrough.snapshot, [bot])
            adviser = seat_bots(playthrough.snapshot, [bot], self._branches.guests)[0]
            ranked = advice.ranking(playthrough, timeline.latest, timeline.viewer, adviser)
        return pd.DataFrame(ranked, columns=list(advice.Ranked._fields)).set_index("move")

    def chances(self, games: int = advice.PLAYOUTS, bots: Lineup = None) -> "pd.DataFrame":
        """Each seat's chance of winning through the game, as the share of `games` that `bots` win from there."""
        import pandas as pd

        with self._branches.lock:
            playthrough, timeline = self._recording(), self._branches.timeline
            timeline.play_ahead()
            points = advice.turning_points(playthrough, timeline.viewer)
            prepare(playthrough.snapshot, bots)
            players = seat_bots(playthrough.snapshot, bots, self._branches.guests)
            found = list(
                advice.chances(
                    playthrough, points, timeline.viewer, players, whole_number("games", games, 1, 10**6)
                )
            )
        frames = [playthrough.frames[point] for point in points]
        shares = {name: [point[seat] for point in found] for seat, name in enumerate(playthrough.seat_names)}
        told = {
            "round": [frame.round for frame in frames],
            "after": [frame.text(timeline.viewer) for frame in frames],
        }
        return pd.DataFrame(told | shares).rename_axis("point")

    def fork(self, design: _Design | None = None, bots: Lineup = None) -> "Match":
        """A separate match that goes on from here, with another design or other players if given."""
        with self._branches.lock:
            if bots is not None:
                prepare(self._branches.snapshot() if design is None else design._snapshot, bots)
            recording, index = self._branches.forked(bots, None if design is None else design._snapshot)
            viewer = self._branches.timeline.viewer if bots is None else natural_viewer(recording.bot_names)
        branches = Branches(recording, viewer)
        branches.timeline.index = index
        return Match(branches, self._history if design is None else design._history)

    def save_replay(self, path: str | Path) -> Path:
        """Save the whole game as a replay: to its end, or to where a person must decide."""
        path = Path(path).expanduser().resolve()
        with self._branches.lock:
            self._branches.timeline.play_ahead()
            replays.save_replay(self._branches.playthrough, path, self._branches.timeline.index)
        return path

    def save_game(self, path: str | Path) -> Path:
        """Save the moves made up to here, for `Design.resume`."""
        path = Path(path).expanduser().resolve()
        files.write_atomically({path: self._branches.saved_game()})
        return path

    def stepper(self) -> "Stepper":
        """A widget that moves through this match."""
        from workbench.widgets.stepper import Stepper

        return Stepper(self._branches, self._history)

    def _recording(self) -> Recording:
        if not isinstance(self._branches.playthrough, Recording):
            raise InputError("A replay holds boards, not state. Call fork() on it first.")
        return self._branches.playthrough

    def _arrive(self, start: int) -> Moment:
        self._branches.changed()
        playthrough, timeline = self._branches.playthrough, self._branches.timeline
        if (
            isinstance(playthrough, Recording)
            and playthrough.error
            and timeline.index == len(playthrough.frames) - 1
        ):
            raise playthrough.error
        return self._moment(start)

    def _moment(self, start: int) -> Moment:
        playthrough, timeline = self._branches.playthrough, self._branches.timeline
        lines = self._lines(min(start, timeline.shown), timeline.index)
        if moves := self.moves:
            lines.append(f"Your moves: {'; '.join(moves)}")
        return Moment(
            heading(playthrough.frames[timeline.shown]),
            lines,
            playthrough.scene(timeline.shown, timeline.viewer),
        )

    def _lines(self, first: int, last: int) -> list[str]:
        viewer = self._branches.timeline.viewer
        return [
            frame.text(viewer) + " phase" * (frame.kind == "phase")
            for frame in self._branches.playthrough.frames[first : last + 1]
            if frame.known_to(viewer)
        ]

    def __repr__(self) -> str:
        playthrough = self._branches.playthrough
        place = heading(playthrough.frames[self._branches.timeline.shown])
        return f"<Match of {playthrough.title}, seed {playthrough.seed}: {place}>"

    def _repr_html_(self) -> str:
        return self._moment(self._branches.timeline.shown)._repr_html_()
