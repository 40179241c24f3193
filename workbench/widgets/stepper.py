"""Move through a match, take a seat in it, and fork it."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import traitlets

from workbench.bots import bot_names, seat_bots, seat_players
from workbench.bundles import script, styles
from workbench.designs import decks_and_maps
from workbench.designs.files import UnreadableFile
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.drawing.boards import DESKTOP, board_svg
from workbench.drawing.moments import heading
from workbench.engine.agents import PERSON, Agent
from workbench.kit.dice import LARGEST_SEED
from workbench.kit.errors import InputError, WorkbenchError
from workbench.matches import saves
from workbench.matches.advice import Advice, Adviser
from workbench.matches.branches import Branches, hot_seat_viewer
from workbench.matches.recording import Recording
from workbench.matches.replays import decode_replay, replay_bytes
from workbench.simulation.run import whole_number
from workbench.widgets.advice_state import advice_state
from workbench.widgets.base import Widget
from workbench.widgets.open_piles import pile_state
from workbench.widgets.play_state import hand_keys, rules_state
from workbench.widgets.requests import request

_LOG_LINES = 250
_USUAL_ADVISER = "search:1000"
_PLAY_AHEAD_SECONDS = 0.5
_ADVICE_SECONDS = 0.15


class Stepper(Widget):
    _esm = script("stepper/stepper.js")
    _css = styles("stepper/stepper.css", "board/handover.css", "board/rules.css", "board/closer_look.css")

    advice = traitlets.Dict().tag(sync=True)
    summons = traitlets.Int().tag(sync=True)
    """Goes up when another widget has opened a game here, so that the page scrolls to it."""
    kept = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    """A person's latest game, for the browser to keep. Empty once that game is over."""

    def __init__(
        self, branches: Branches, history: DesignHistory | None, for_visitors: bool = False, keep_as: str = ""
    ) -> None:
        """With `keep_as`, the browser keeps a person's game under that name, and resumes it on return."""
        super().__init__(for_visitors)
        self._keep_as = keep_as
        self._played: Recording | None = None
        self._branches = branches
        self._history = history
        self._width = DESKTOP
        self._version = 0
        self._chosen: dict[str, str] = {}
        self._adviser = Adviser(self._show_advice)
        self._consulted: Agent | None = None
        self._advice_shown = 0.0
        self._on_close.append(self._adviser.cancel)
        branches.watchers.append(self._refresh)
        self._on_close.append(lambda: branches.watchers.remove(self._refresh))
        if history is not None:
            self._rules = (history.current.rules, history.current.revision)
            self.follow(history, self._design_changed)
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
                None if bot is None else seat_bots(branches.snapshot(), [bot], branches.guests)[0]
            )

    @request
    def choose(self, pick: int, version: int) -> None:
        with self._changing() as branches:
            if version != self._version:
                raise InputError("The game has moved on since you clicked. Choose again.")
            branches.choose(pick)
            assert isinstance(branches.playthrough, Recording)
            self._played = branches.playthrough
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
        snapshot = decks_and_maps.with_choices(self._design(), chosen or {})
        lineup = [bots[seat % len(bots)] for seat in range(snapshot.seats)] if bots else None
        recording = Recording(snapshot, number, seat_players(snapshot, lineup, self._branches.guests))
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
            return replay_bytes(branches.playthrough, branches.timeline.index)

    @request
    def upload(self, name: str, data: bytes) -> None:
        try:
            replay = decode_replay(data, name[:100])
        except UnreadableFile:
            raise InputError(
                f"{name[:100]} is not a replay, or not the whole of one. Choose a file that Save replay made. "
                "A file from Save game opens with Resume game."
            ) from None
        if self._history is not None and not replay.is_of_game(self._history.current):
            raise InputError(
                f"{name[:100]} is a replay of {replay.title[:80]}, and this is {self._history.current.title}. "
                "Load it on that game's Play tab."
            )
        with self._changing() as branches:
            branches.add(
                replay, None, f"Replay {name[:40]}, version {replay.stored.version[:70]}", replay.opening
            )

    @request
    def rules(self) -> dict[str, Any]:
        playthrough = self._branches.playthrough
        return rules_state(playthrough.snapshot if isinstance(playthrough, Recording) else self._design())

    @request
    def open_pile(self, names: list[str]) -> list[tuple[str, int]]:
        playthrough = self._branches.playthrough
        own = self._history.current if self._history else None
        return pile_state(playthrough.snapshot if isinstance(playthrough, Recording) else own, names)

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

    def show_game(self, playthrough: Recording, index: int, name: str) -> None:
        with self._changing() as branches:
            branches.all = [branch for branch in branches.all if branch.playthrough is not playthrough]
            branches.add(playthrough, None, name, index)
        self.summons += 1

    @contextmanager
    def _changing(self) -> Iterator[Branches]:
        with self._branches.lock:
            yield self._branches
            self._branches.timeline.play_ahead(_PLAY_AHEAD_SECONDS)
            self._branches.changed()

    def _design(self) -> DesignSnapshot:
        return self._branches.snapshot() if self._history is None else self._history.current

    def _design_as_chosen(self) -> DesignSnapshot:
        """With whatever was chosen for the last new game, as far as the design still offers it."""
        design = self._design()
        offered = decks_and_maps.choices_of(design)
        kept = {name: choice for name, choice in self._chosen.items() if choice in offered.get(name, ())}
        return decks_and_maps.with_choices(design, kept)

    def _choices(self) -> list[dict[str, Any]]:
        return [] if self._history is None else decks_and_maps.menus_of(self._design_as_chosen())

    def _design_changed(self) -> None:
        assert self._history is not None
        rules, self._rules = self._rules, (self._history.current.rules, self._history.current.revision)
        if rules != self._rules and isinstance(self._branches.playthrough, Recording):
            with (
                suppress(WorkbenchError),
                self._changing() as branches,
            ):  # an illegal design cannot start a game
                branches.replay_with(self._design_as_chosen())
        with self._branches.lock:
            self.state = self.state | {"design_edited": self._is_edited(), "choices": self._choices()}

    def _is_edited(self) -> bool:
        playthrough = self._branches.playthrough
        if self._history is None:
            return False
        if isinstance(playthrough, Recording):
            return playthrough.snapshot not in (self._history.current, self._design_as_chosen())
        return playthrough.title == self._history.current.title and not playthrough.is_of(
            self._history.current
        )

    def _refresh(self) -> None:
        branches = self._branches
        playthrough, timeline = branches.playthrough, branches.timeline
        known = timeline.known()
        position = known.index(timeline.shown)
        frames = [
            (at, playthrough.frames[known[at]]) for at in range(max(0, position - _LOG_LINES), position + 1)
        ]
        self._version += 1
        state: dict[str, Any] = {
            "version": self._version,
            "keep_as": self._keep_as,
            "title": playthrough.title,
            "seed": str(playthrough.seed),
            "heading": heading(frames[-1][1]),
            "position": position,
            "last": len(known) - 1,
            "log": [[at, frame.kind, frame.text(timeline.viewer)] for at, frame in frames],
            "seats": playthrough.seat_names,
            "viewer": timeline.viewer,
            "players": playthrough.bot_names,
            "player_choices": [PERSON, *self._bot_names()],
            "branches": [branch.name for branch in branches.all],
            "branch": branches.all.index(branches.current),
            "design_edited": self._is_edited(),
            "playing_ahead": isinstance(playthrough, Recording) and playthrough.bot_to_move is not None,
            "subject": f"{branches.all.index(branches.current)} {branches.current.name} {timeline.viewer}",
            "advisers": self._bot_names() if isinstance(playthrough, Recording) else [],
            "adviser": self._consulted.name if self._consulted else _USUAL_ADVISER,
            "choices": self._choices(),
            "hand_over": [],
            "board": "",
            "moves": [],
            "prompt": "",
            "error": "",
        }
        try:
            state["board"] = board_svg(
                playthrough.scene(timeline.shown, timeline.viewer), "The board", self._width
            )
            if isinstance(playthrough, Recording):
                if playthrough.error and position == state["last"]:
                    raise playthrough.error
                state |= self._decision(playthrough) | {
                    "hand": hand_keys(playthrough, timeline.shown, timeline.viewer)
                }
        except WorkbenchError as error:
            state["error"] = self.explain(
                error, playthrough.snapshot if isinstance(playthrough, Recording) else None
            )
        self._keep()
        self.state = state
        self._adviser.cancel()
        if self._consulted and isinstance(playthrough, Recording):
            self._adviser.request(
                self._version, playthrough, timeline.latest, timeline.viewer, self._consulted
            )

    def _keep(self) -> None:
        """Only a move or a resumption displaces the game that is kept: looking at others does not."""
        playthrough = self._played
        if self._keep_as and playthrough is self._branches.playthrough and playthrough is not None:
            self.kept = "" if playthrough.game.over else saves.saved_bytes(playthrough).decode()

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

    def _decision(self, playthrough: Recording) -> dict[str, Any]:
        timeline, names = self._branches.timeline, playthrough.seat_names
        people = playthrough.people_to_move(timeline.latest)
        others = [] if timeline.viewer is None else [seat for seat in people if seat != timeline.viewer]
        if not (choices := self._branches.choices()):
            return {"prompt": f"{names[others[0]]} must decide.", "hand_over": others} if others else {}
        with playthrough.blamed_on_rules():
            seen = playthrough.view(timeline.latest, timeline.viewer).game
            prompt = seen.prompt() or "Choose a move."
        return {
            "moves": [{"label": choice.label, "clicks": choice.clicks} for choice in choices],
            "prompt": prompt if len(names) == 1 else f"{seen.player}: {prompt}",
            "hand_over": others,
        }
