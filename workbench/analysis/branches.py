"""A match and its forks, with one place in each. The stepper and `Match` share this."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from workbench.analysis.saves import saved_bytes
from workbench.bots import Lineup, bot_names, seat_players
from workbench.designs.blueprint import Blueprint
from workbench.engine.contestants import Contestant
from workbench.engine.recording import PERSON, Choice, Recording
from workbench.engine.replays import Replay
from workbench.engine.timeline import Timeline
from workbench.engine.views import Viewer
from workbench.kit.errors import InputError
from workbench.kit.state import has_private_fields

_MOST_BRANCHES = 20


@dataclass(eq=False)
class Branch:
    name: str
    story: Recording | Replay
    timeline: Timeline


class Branches:
    def __init__(self, story: Recording | Replay, viewer: Viewer) -> None:
        self.all: list[Branch] = []
        self.lock = threading.RLock()
        self.watchers: list[Callable[[], None]] = []
        self.add(story, viewer, "Replay" if isinstance(story, Replay) else f"Seed {story.seed}")

    @property
    def story(self) -> Recording | Replay:
        return self.current.story

    @property
    def timeline(self) -> Timeline:
        return self.current.timeline

    @property
    def guests(self) -> list[Contestant]:
        """The bots of these games, among which may be a designer's own functions."""
        return [
            bot
            for branch in self.all
            if isinstance(branch.story, Recording)
            for bot in branch.story.bots
            if bot
        ]

    def add(self, story: Recording | Replay, viewer: Viewer, name: str, index: int = 0) -> None:
        self.current = Branch(name, story, Timeline(story, viewer))
        self.timeline.index = index
        self.all = [*self.all[-_MOST_BRANCHES + 1 :], self.current]

    def blueprint(self) -> Blueprint:
        """The design of the current game. A replay borrows its rules from a live game of the same title."""
        story = self.story
        if isinstance(story, Recording):
            return story.blueprint
        live = [branch.story for branch in self.all if isinstance(branch.story, Recording)]
        rules = next((other.blueprint.rules for other in live if other.title == story.title), None)
        return story.blueprint(rules, story.stored.designs[-1])

    def changed(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def view_as(self, viewer: Viewer) -> None:
        seats = range(len(self.story.seat_names))
        if viewer is not None and viewer not in seats:
            raise InputError(
                f"There is no seat {viewer!r}. Choose from {', '.join(map(str, seats))}, or None for all."
            )
        self.timeline.viewer = viewer

    def choices(self) -> list[Choice]:
        """What the viewer may do here: nothing unless a person holds a seat that may decide."""
        story, index, viewer = self.story, self.timeline.latest, self.timeline.viewer
        people = [] if isinstance(story, Replay) else story.people_to_move(index)
        if isinstance(story, Replay) or not (people if viewer is None else viewer in people):
            return []
        return story.choices(index, viewer)

    def choose(self, pick: int) -> None:
        """Make a person's move here. If the game has already gone on, it forks, so nothing is lost."""
        if not 0 <= pick < len(self.choices()):
            raise InputError("That move is not open to you now. Choose one of those on offer.")
        if self.timeline.latest < len(self.story.frames) - 1:
            self.fork()
        assert isinstance(self.story, Recording)
        self.story.choose(pick, self.timeline.viewer)

    def saved_game(self) -> bytes:
        """The current game up to here. A move that is under way counts as made."""
        with self.lock:
            if isinstance(self.story, Replay):
                raise InputError("A replay is not a game in progress. Fork it, and save that.")
            return saved_bytes(self.story, self.story.frames[self.timeline.latest].moves)

    def replay_with(self, blueprint: Blueprint) -> None:
        """The same deal under new rules, up to the same move. People's moves are made again while they can be."""
        old, viewer = self.story, self.timeline.viewer
        assert isinstance(old, Recording)
        known = [PERSON, *bot_names(blueprint), *(bot.name for bot in self.guests if bot.effort)]
        names = [name if name in known else known[1] for name in old.bot_names * blueprint.seats]
        story = Recording(blueprint, old.seed, seat_players(blueprint, names[: blueprint.seats]))
        made = old.frames[self.timeline.latest].moves
        labels = [
            label
            for label, seat in zip(old.labels[:made], old.movers, strict=False)
            if old.bots[seat] is None
        ]
        while len(story.picks) < made and not story.stopped:
            if not story.extend():
                offered = [choice.label for choice in story.choices(-1, None)]
                if not labels or labels[0] not in offered:
                    break
                story.choose(offered.index(labels.pop(0)))
        index = len(story.frames) - 1 if self.timeline.index else 0
        self.add(
            story, viewer if viewer in range(blueprint.seats) else None, f"Seed {old.seed}, new rules", index
        )

    def forked(self, bots: Lineup = None, blueprint: Blueprint | None = None) -> tuple[Recording, int]:
        """A new game with this one's past, and the frame in it that matches the current one."""
        story, index = self.story, self.timeline.latest
        if isinstance(story, Replay):
            story = story.revive((blueprint or self.blueprint()).rules, [None] * len(story.seat_names))
        players = seat_players(
            blueprint or story.blueprint, self.story.bot_names if bots is None else bots, self.guests
        )
        fork = story.fork(index, players, blueprint)
        notes = len(fork.designs) - sum(made <= story.frames[index].moves for made, _ in story.designs)
        return fork, min(index + max(notes, 0), len(fork.frames) - 1)

    def fork(self, bots: Lineup = None, blueprint: Blueprint | None = None) -> None:
        fork, index = self.forked(bots, blueprint)
        edited = ", edited design" if blueprint is not None else ""
        name = f"Seed {fork.seed}, fork at round {fork.frames[index].round}{edited}"
        self.add(fork, self.timeline.viewer, name, index)

    def fork_to_play(self, bots: list[str], blueprint: Blueprint | None) -> None:
        """Fork, and go on to where a person decides. From a game's end, that is their last decision."""
        story, reseated = self.story, tuple(bots) != self.story.bot_names
        old, place = self.timeline, self.timeline.index
        if story.frames[old.latest].kind == "end":
            movers = self.forked()[0].movers
            made = [number for number, seat in enumerate(movers) if bots[seat : seat + 1] == [PERSON]]
            if made:
                old.index = max(at for at, frame in enumerate(story.frames) if frame.moves <= made[-1])
            elif not reseated:
                raise InputError(
                    "The game is over here. Step back to where it should go another way, and fork there."
                )
        try:
            self.fork(bots, blueprint)
        finally:
            old.index = place
        assert isinstance(self.story, Recording)
        if PERSON in bots:
            self.timeline.to_end()
        if reseated:
            self.view_as(hot_seat_viewer(self.story))


def natural_viewer(names: tuple[str, ...]) -> Viewer:
    """A lone person sees their own seat's view; anyone else sees everything."""
    return names.index(PERSON) if names.count(PERSON) == 1 else None


def hot_seat_viewer(recording: Recording) -> Viewer:
    """People who share a screen take turns to look at it, if the game keeps anything from them."""
    people = [seat for seat, bot in enumerate(recording.bots) if bot is None]
    if len(people) > 1 and has_private_fields(recording.blueprint.rules):
        return [*recording.people_to_move(), *people][0]
    return natural_viewer(recording.bot_names)
