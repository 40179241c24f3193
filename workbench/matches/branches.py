"""A match and its forks, with one place in each. The stepper and `Match` share this."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from workbench.bots import Lineup, bot_names, seat_players
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import PERSON, Agent
from workbench.engine.views import Viewer
from workbench.kit.errors import InputError
from workbench.kit.state import has_private_fields
from workbench.matches.forks import fork_at
from workbench.matches.recording import Choice, Recording
from workbench.matches.replays import Replay
from workbench.matches.saves import saved_bytes
from workbench.matches.timeline import Timeline

_MOST_BRANCHES = 20


@dataclass(eq=False)
class Branch:
    name: str
    playthrough: Recording | Replay
    timeline: Timeline


class Branches:
    def __init__(self, playthrough: Recording | Replay, viewer: Viewer) -> None:
        self.all: list[Branch] = []
        self.lock = threading.RLock()
        self.watchers: list[Callable[[], None]] = []
        self.add(
            playthrough, viewer, "Replay" if isinstance(playthrough, Replay) else f"Seed {playthrough.seed}"
        )

    @property
    def playthrough(self) -> Recording | Replay:
        return self.current.playthrough

    @property
    def timeline(self) -> Timeline:
        return self.current.timeline

    @property
    def guests(self) -> list[Agent]:
        """The bots seated in any branch, including a designer's own functions."""
        return [
            bot
            for branch in self.all
            if isinstance(branch.playthrough, Recording)
            for bot in branch.playthrough.bots
            if bot
        ]

    def add(self, playthrough: Recording | Replay, viewer: Viewer, name: str, index: int = 0) -> None:
        self.current = Branch(name, playthrough, Timeline(playthrough, viewer))
        self.timeline.index = index
        self.all = [*self.all[-_MOST_BRANCHES + 1 :], self.current]

    def snapshot(self) -> DesignSnapshot:
        """The design of the current game. A replay borrows its rules from a live game of the same title."""
        playthrough = self.playthrough
        if isinstance(playthrough, Recording):
            return playthrough.snapshot
        live = [branch.playthrough for branch in self.all if isinstance(branch.playthrough, Recording)]
        rules = next((other.snapshot.rules for other in live if other.title == playthrough.title), None)
        return playthrough.snapshot(rules, playthrough.stored.designs[-1])

    def changed(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def view_as(self, viewer: Viewer) -> None:
        seats = range(len(self.playthrough.seat_names))
        if viewer is not None and viewer not in seats:
            raise InputError(
                f"There is no seat {viewer!r}. Choose from {', '.join(map(str, seats))}, or None for all."
            )
        self.timeline.viewer = viewer

    def choices(self) -> list[Choice]:
        """What the viewer may do here: nothing unless a person holds a seat that may decide."""
        playthrough, index, viewer = self.playthrough, self.timeline.latest, self.timeline.viewer
        people = [] if isinstance(playthrough, Replay) else playthrough.people_to_move(index)
        if isinstance(playthrough, Replay) or not (people if viewer is None else viewer in people):
            return []
        return playthrough.choices(index, viewer)

    def choose(self, pick: int) -> None:
        """Make a person's move here. If the game has already gone on, it forks, so nothing is lost."""
        if not 0 <= pick < len(self.choices()):
            raise InputError("That move is not open to you now. Choose one of those on offer.")
        if self.timeline.latest < len(self.playthrough.frames) - 1:
            self.fork()
        assert isinstance(self.playthrough, Recording)
        self.playthrough.choose(pick, self.timeline.viewer)

    def saved_game(self) -> bytes:
        """The current game up to here. A move that is under way counts as made."""
        with self.lock:
            if isinstance(self.playthrough, Replay):
                raise InputError("A replay is not a game in progress. Fork it, and save that.")
            return saved_bytes(self.playthrough, self.playthrough.frames[self.timeline.latest].moves)

    def replay_with(self, snapshot: DesignSnapshot) -> None:
        """Replay this deal under `snapshot` up to the same move, repeating people's moves while they stay legal."""
        old, viewer = self.playthrough, self.timeline.viewer
        assert isinstance(old, Recording)
        known = [PERSON, *bot_names(snapshot), *(bot.name for bot in self.guests if bot.effort or bot.model)]
        names = [name if name in known else known[1] for name in old.bot_names * snapshot.seats]
        playthrough = Recording(snapshot, old.seed, seat_players(snapshot, names[: snapshot.seats]))
        made = old.frames[self.timeline.latest].moves
        labels = [
            label
            for label, seat in zip(old.labels[:made], old.movers, strict=False)
            if old.bots[seat] is None
        ]
        while len(playthrough.picks) < made and not playthrough.stopped:
            if not playthrough.extend():
                offered = [choice.label for choice in playthrough.choices(-1, None)]
                if not labels or labels[0] not in offered:
                    break
                playthrough.choose(offered.index(labels.pop(0)))
        index = len(playthrough.frames) - 1 if self.timeline.index else 0
        self.add(
            playthrough,
            viewer if viewer in range(snapshot.seats) else None,
            f"Seed {old.seed}, new rules",
            index,
        )

    def forked(self, bots: Lineup = None, snapshot: DesignSnapshot | None = None) -> tuple[Recording, int]:
        """A new game with this one's past, and the frame in it that matches the current one."""
        playthrough, index = self.playthrough, self.timeline.latest
        if isinstance(playthrough, Replay):
            playthrough = playthrough.revive(
                (snapshot or self.snapshot()).rules, [None] * len(playthrough.seat_names)
            )
        players = seat_players(
            snapshot or playthrough.snapshot,
            self.playthrough.bot_names if bots is None else bots,
            self.guests,
        )
        fork = fork_at(playthrough, index, players, snapshot)
        notes = len(fork.designs) - sum(
            made <= playthrough.frames[index].moves for made, _ in playthrough.designs
        )
        return fork, min(index + max(notes, 0), len(fork.frames) - 1)

    def fork(self, bots: Lineup = None, snapshot: DesignSnapshot | None = None) -> None:
        fork, index = self.forked(bots, snapshot)
        edited = ", edited design" if snapshot is not None else ""
        name = f"Seed {fork.seed}, fork at round {fork.frames[index].round}{edited}"
        self.add(fork, self.timeline.viewer, name, index)

    def fork_to_play(self, bots: list[str], snapshot: DesignSnapshot | None) -> None:
        """Fork and advance to a person's next decision. If the game is over, fork at a person's last decision."""
        playthrough, reseated = self.playthrough, tuple(bots) != self.playthrough.bot_names
        old, place = self.timeline, self.timeline.index
        if playthrough.frames[old.latest].kind == "end":
            movers = self.forked()[0].movers
            made = [number for number, seat in enumerate(movers) if bots[seat : seat + 1] == [PERSON]]
            if made:
                old.index = max(at for at, frame in enumerate(playthrough.frames) if frame.moves <= made[-1])
            elif not reseated:
                raise InputError(
                    "The game is over here. Step back to where it should go another way, and fork there."
                )
        try:
            self.fork(bots, snapshot)
        finally:
            old.index = place
        assert isinstance(self.playthrough, Recording)
        if PERSON in bots:
            self.timeline.to_end()
        if reseated:
            self.view_as(hot_seat_viewer(self.playthrough))


def natural_viewer(names: tuple[str, ...]) -> Viewer:
    """A lone person sees their own seat's view; anyone else sees everything."""
    return names.index(PERSON) if names.count(PERSON) == 1 else None


def hot_seat_viewer(recording: Recording) -> Viewer:
    """The seat of the person to move, if several share a screen and the game has private fields; else the default."""
    people = [seat for seat, bot in enumerate(recording.bots) if bot is None]
    if len(people) > 1 and has_private_fields(recording.snapshot.rules):
        return [*recording.people_to_move(), *people][0]
    return natural_viewer(recording.bot_names)
