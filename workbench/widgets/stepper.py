"""Move through a match, take a seat in it, and fork it."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import traitlets

from workbench.analysis import saves
from workbench.analysis.advice import Advice, Adviser
from workbench.analysis.branches import Branches, hot_seat_viewer
from workbench.analysis.simulation import whole_number
from workbench.bots import bot_names, seat_bots, seat_players
from workbench.designs import accessories
from workbench.designs.blueprint import Blueprint
from workbench.designs.draft import Draft
from workbench.designs.files import UnreadableFile
from workbench.drawing.boards import DESKTOP, board_svg
from workbench.drawing.moments import heading
from workbench.engine.contestants import Contestant
from workbench.engine.recording import PERSON, Recording
from workbench.engine.replays import decode_replay, replay_bytes
from workbench.kit.dice import LARGEST_SEED
from workbench.kit.errors import InputError, WorkbenchError
from workbench.widgets.advice_state import advice_state
from workbench.widgets.base import Widget, request, script, styles
from workbench.widgets.play_state import hand_keys, rules_state

_LOG_LINES = 250
_USUAL_ADVISER = "search:1000"
_PLAY_AHEAD_SECONDS = 0.5
_ADVICE_SECONDS = 0.15


class Stepper(Widget):
    _esm = script("stepper.js")
    _css = styles("stepper.css", "handover.css", "rules.css")

    advice = traitlets.Dict().tag(sync=True)
    summons = traitlets.Int().tag(sync=True)
    """Goes up when another widget has opened a game here, so that the page scrolls to it."""
    kept = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    """A person's latest game, for the browser to keep. Empty once that game is over."""

    def __init__(
        self, branches: Branches, draft: Draft | None, for_visitors: bool = False, keep_as: str = ""
    ) -> None:
        """With `keep_as`, the browser keeps a person's game under that name, and resumes it on return."""
        super().__init__(for_visitors)
        self._keep_as = keep_as
        self._played: Recording | None = None
        self._branches = branches
        self._draft = draft
        self._width = DESKTOP
        self._version = 0
        self._chosen: dict[str, str] = {}
        self._adviser = Adviser(self._show_advice)
        self._consulted: Contestant | None = None
        self._advice_shown = 0.0
        self._on_close.append(self._adviser.cancel)
        branches.watchers.append(self._refresh)
        self._on_close.append(lambda: branches.watchers.remove(self._refresh))
        if draft is not None:
            self._rules = (draft.current.rules, draft.current.revision)
            self.follow(draft, self._design_changed)
        self._refresh()

    @request
    def shown(self, width: int) -> None:
        """Bots play ahead only once the page shows the board, so that it appears at once."""
        self._width = min(max(width, 280), 1000)
        with self._changing():
            pass

    @request
    def step(self, by: str, forward: bool) -> bool:
        with self._changing() as branches:
            return branches.timeline.forward(by) if forward else branches.timeline.backward(by)

    @request
    def seek(self, position: int) -> None:
        with self._changing() as branches:
            known = branches.timeline.known()
            branches.timeline.index = known[min(max(position, 0), len(known) - 1)]

    @request
    def view_as(self, seat: int | None) -> None:
        with self._changing() as branches:
            branches.view_as(seat)

    @request
    def consult(self, bot: str | None) -> None:
        """Bots think about the game only while the page shows what they think."""
        with self._changing() as branches:
            self._consulted = (
                None if bot is None else seat_bots(branches.blueprint(), [bot], branches.guests)[0]
            )

    @request
    def choose(self, pick: int, version: int) -> None:
        with self._changing() as branches:
            if version != self._version:
                raise InputError("The game has moved on since you clicked. Choose again.")
            branches.choose(pick)
            assert isinstance(branches.story, Recording)
            self._played = branches.story
            branches.timeline.forward("event")

    @request
    def fork(self, bots: list[str], edited: bool) -> None:
        """Go on from here with these players, and with the design as it is now if `edited`."""
        with self._changing() as branches:
            branches.fork_to_play(bots, self._design_as_chosen() if edited else None)

    @request
    def new_game(self, bots: list[str], seed: str, chosen: dict[str, str] | None = None) -> None:
        """`chosen` has the classes, decks and maps for this game. The design stays as it is."""
        typed = int(seed) if seed.strip().isdecimal() and len(seed) < 30 else seed
        number = (
            whole_number("The seed", typed, 0, LARGEST_SEED) if seed.strip() else secrets.randbelow(10_000)
        )
        blueprint = accessories.with_choices(self._design(), chosen or {})
        lineup = [bots[seat % len(bots)] for seat in range(blueprint.seats)] if bots else None
        recording = Recording(blueprint, number, seat_players(blueprint, lineup, self._branches.guests))
        with self._changing() as branches:
            self._chosen = {
                name: choice
                for name, choice in (chosen or {}).items()
                if choice != self._design().settings[name]
            }
            branches.add(recording, hot_seat_viewer(recording), f"Seed {number}")
            if PERSON in recording.bot_names:
                branches.timeline.to_end()

    @request
    def open_branch(self, number: int) -> None:
        with self._changing() as branches:
            branches.current = branches.all[whole_number("The game", number, 0, len(branches.all) - 1)]

    @request
    def download(self) -> bytes:
        with self._changing() as branches:
            return replay_bytes(branches.story, branches.timeline.index)

    @request
    def upload(self, name: str, data: bytes) -> None:
        try:
            replay = decode_replay(data, name[:100])
        except UnreadableFile:
            raise InputError(
                f"{name[:100]} is not a replay, or not the whole of one. Choose a file that Save replay made. "
                "A file from Save game opens with Resume game."
            ) from None
        if self._draft is not None and not replay.is_of_game(self._draft.current):
            raise InputError(
                f"{name[:100]} is a replay of {replay.title[:80]}, and this is {self._draft.current.title}. "
                "Load it on that game's Play tab."
            )
        with self._changing() as branches:
            branches.add(
                replay, None, f"Replay {name[:40]}, version {replay.stored.version[:70]}", replay.opening
            )

    @request
    def rules(self) -> dict[str, Any]:
        story = self._branches.story
        return rules_state(story.blueprint if isinstance(story, Recording) else self._design())

    @request
    def save_game(self) -> bytes:
        return self._branches.saved_game()

    @request
    def resume(self, name: str, data: bytes) -> None:
        try:
            recording = saves.resumed(data, name[:100], self._design())
        except UnreadableFile:
            raise InputError(
                f"{name[:100]} is not a saved game, or not the whole of one. Choose a file that Save game made. "
                "A file from Save replay opens with Load replay."
            ) from None
        with self._changing() as branches:
            viewer, last = hot_seat_viewer(recording), len(recording.frames) - 1
            branches.add(recording, viewer, f"Seed {recording.seed}, resumed", last)
            if PERSON in recording.bot_names:
                self._played = recording
                branches.timeline.to_end()

    def show_game(self, story: Recording, index: int, name: str) -> None:
        with self._changing() as branches:
            branches.all = [branch for branch in branches.all if branch.story is not story]
            branches.add(story, None, name, index)
        self.summons += 1

    @contextmanager
    def _changing(self) -> Iterator[Branches]:
        with self._branches.lock:
            yield self._branches
            self._branches.timeline.play_ahead(_PLAY_AHEAD_SECONDS)
            self._branches.changed()

    def _design(self) -> Blueprint:
        return self._branches.blueprint() if self._draft is None else self._draft.current

    def _design_as_chosen(self) -> Blueprint:
        """With whatever was chosen for the last new game, as far as the design still offers it."""
        design = self._design()
        offered = accessories.choices_of(design)
        kept = {name: choice for name, choice in self._chosen.items() if choice in offered.get(name, ())}
        return accessories.with_choices(design, kept)

    def _choices(self) -> list[dict[str, Any]]:
        return [] if self._draft is None else accessories.menus_of(self._design_as_chosen())

    def _design_changed(self) -> None:
        assert self._draft is not None
        rules, self._rules = self._rules, (self._draft.current.rules, self._draft.current.revision)
        if rules != self._rules and isinstance(self._branches.story, Recording):
            with (
                suppress(WorkbenchError),
                self._changing() as branches,
            ):  # an illegal design cannot start a game
                branches.replay_with(self._design_as_chosen())
        with self._branches.lock:
            self.state = self.state | {"design_edited": self._is_edited(), "choices": self._choices()}

    def _is_edited(self) -> bool:
        story = self._branches.story
        if self._draft is None:
            return False
        if isinstance(story, Recording):
            return story.blueprint not in (self._draft.current, self._design_as_chosen())
        return story.title == self._draft.current.title and not story.is_of(self._draft.current)

    def _refresh(self) -> None:
        branches = self._branches
        story, timeline = branches.story, branches.timeline
        known = timeline.known()
        position = known.index(timeline.shown)
        frames = [(at, story.frames[known[at]]) for at in range(max(0, position - _LOG_LINES), position + 1)]
        self._version += 1
        state: dict[str, Any] = {
            "version": self._version,
            "keep_as": self._keep_as,
            "title": story.title,
            "seed": str(story.seed),
            "heading": heading(frames[-1][1]),
            "position": position,
            "last": len(known) - 1,
            "log": [[at, frame.kind, frame.text(timeline.viewer)] for at, frame in frames],
            "seats": story.seat_names,
            "viewer": timeline.viewer,
            "players": story.bot_names,
            "player_choices": [PERSON, *self._bot_names()],
            "branches": [branch.name for branch in branches.all],
            "branch": branches.all.index(branches.current),
            "design_edited": self._is_edited(),
            "playing_ahead": isinstance(story, Recording) and story.bot_to_move is not None,
            "subject": f"{branches.all.index(branches.current)} {branches.current.name} {timeline.viewer}",
            "advisers": self._bot_names() if isinstance(story, Recording) else [],
            "adviser": self._consulted.name if self._consulted else _USUAL_ADVISER,
            "choices": self._choices(),
            "hand_over": [],
            "board": "",
            "moves": [],
            "prompt": "",
            "error": "",
        }
        try:
            state["board"] = board_svg(story.scene(timeline.shown, timeline.viewer), "The board", self._width)
            if isinstance(story, Recording):
                if story.error and position == state["last"]:
                    raise story.error
                state |= self._decision(story) | {"hand": hand_keys(story, timeline.shown, timeline.viewer)}
        except WorkbenchError as error:
            state["error"] = self.explain(error, story.blueprint if isinstance(story, Recording) else None)
        self._keep()
        self.state = state
        self._adviser.cancel()
        if self._consulted and isinstance(story, Recording):
            self._adviser.request(self._version, story, timeline.latest, timeline.viewer, self._consulted)

    def _keep(self) -> None:
        """Only a move or a resumption displaces the game that is kept: looking at others does not."""
        story = self._played
        if self._keep_as and story is self._branches.story and story is not None:
            self.kept = "" if story.game.over else saves.saved_bytes(story).decode()

    def _show_advice(self, advice: Advice) -> None:
        with self._branches.lock:
            due = (
                advice.done
                or self.advice.get("ticket") != advice.ticket
                or time.monotonic() > self._advice_shown + _ADVICE_SECONDS
            )
            if due and advice.ticket == self._version and self._consulted:
                self._advice_shown = time.monotonic()
                state = advice_state(advice, self._consulted, self._branches.timeline.known())
                problem = {"ranking_note": self.explain(advice.error)} if advice.error else {}
                self.advice = state | problem | {"subject": self.state["subject"]}

    def _bot_names(self) -> list[str]:
        try:
            return list(
                dict.fromkeys([*bot_names(self._design()), *(bot.name for bot in self._branches.guests)])
            )
        except InputError:
            return []  # a replay whose rules are not at hand

    def _decision(self, story: Recording) -> dict[str, Any]:
        timeline, names = self._branches.timeline, story.seat_names
        people = story.people_to_move(timeline.latest)
        others = [] if timeline.viewer is None else [seat for seat in people if seat != timeline.viewer]
        if not (choices := self._branches.choices()):
            return {"prompt": f"{names[others[0]]} must decide.", "hand_over": others} if others else {}
        with story.blamed_on_rules():
            seen = story.view(timeline.latest, timeline.viewer).game
            prompt = seen.prompt() or "Choose a move."
        return {
            "moves": [{"label": choice.label, "clicks": choice.clicks} for choice in choices],
            "prompt": prompt if len(names) == 1 else f"{seen.player}: {prompt}",
            "hand_over": others,
        }
