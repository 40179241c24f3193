"""Turning what the rules announce into frames: a log line for each viewer, and a copy of the game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from workbench.engine import referee
from workbench.engine.cloning import Cloner
from workbench.engine.event_counts import wrong_values
from workbench.engine.frames import Frame, FrameKind
from workbench.engine.views import View, hears
from workbench.engine.visibility import visibility_in
from workbench.kit import Event, Game, Move, internals
from workbench.kit.events import PHASE, ROUND
from workbench.kit.game import EVERYONE, team_count
from workbench.kit.moves import wording_of

_NOTE = Event("", "{text}")
_MOST_FRAMES = 100_000


@dataclass(frozen=True)
class Moment:
    """The game as it stood at a frame, with the event that it announced there."""

    game: Game
    event: Event
    values: tuple[Any, ...]


class Narrator:
    """Records a game's events as frames. Call `begin_move` before each move, and `end_step` after a move or set-up."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.frames: list[Frame] = []
        self.moments: list[Moment] = []
        self._moves = 0
        self._audience = EVERYONE
        """Of the move's own line. Once the last seat has locked its plan in, every seat hears its events."""
        self._last_audience = EVERYONE
        """Of the last frame, had it been no wider than the move's."""
        self._summary = ("Play begins",) * (len(game.players) + 1)
        """The step's line in the log, if it announces nothing."""
        self._is_unannounced = False
        internals.set_listener(game, self._hear)
        self.note("note", "The game is set up")
        self._frames_before = len(self.frames)

    @property
    def is_full(self) -> bool:
        return len(self.frames) > _MOST_FRAMES

    def begin_move(self, move: Move) -> str:
        """Start recording `move`. Returns its label with nothing hidden."""
        mover, labels = self.game.player, self._for_each_viewer(lambda view: view.label(move))
        self._moves, self._frames_before = self._moves + 1, len(self.frames)
        self._audience = 1 << mover.seat if wording_of(move).secret else EVERYONE
        self._summary, self._is_unannounced = tuple(f"{mover}: {label}" for label in labels), True
        return labels[-1]

    def end_step(self) -> None:
        if len(self.frames) == self._frames_before or self._last_audience != self._audience:
            self._add("event", _NOTE, ("",), self._summary, self._audience)
        is_carried_out = self._audience != internals.move_audience(self.game) == EVERYONE
        self._audience = EVERYONE
        if self.game.over:
            self.note("end", _verdict(self.game), True)
            return
        if is_carried_out and self.frames[-1].audience != EVERYONE:
            self._show_last_frame_to_all("The plans are carried out")
        self._settle_last_frame()

    def _show_last_frame_to_all(self, text: str) -> None:
        """It adds no frame, as stored comments and replays count them."""
        last = self.frames[-1]
        self.frames[-1] = replace(last, audience=EVERYONE, texts=tuple(own or text for own in last.texts))
        self._last_event, self._last_values = _NOTE, ("",)

    def _settle_last_frame(self) -> None:
        """Whatever a move did after its last event shows in that event's frame."""
        cloner = Cloner(self.game)
        self.moments[-1] = Moment(cloner.game, self._last_event, cloner.copy(self._last_values))
        self.frames[-1] = replace(self.frames[-1], settled=True)

    def _hear(self, event: Event | str, values: tuple[Any, ...], audience: int) -> None:
        told = Event("", event) if isinstance(event, str) else event
        if len(values) != len(told.holes):
            raise wrong_values(told, values)
        if len(self.frames) > 2 * _MOST_FRAMES:
            raise RuntimeError("one move announces events without end")
        kind: FrameKind = "round" if told is ROUND else "phase" if told is PHASE else "event"
        if kind != "event" and self._is_unannounced:  # the move's own line comes before the next round's
            self._add("event", _NOTE, ("",), self._summary, self._audience)
        self._is_unannounced = False
        texts = self._for_each_viewer(lambda view: view.say(told.text, told.holes, values))
        self._add(kind, told, values, texts, audience & internals.move_audience(self.game))
        self._last_audience = audience & self._audience

    def note(self, kind: FrameKind, text: str, settled: bool = False) -> None:
        self._add(kind, _NOTE, (text,), (text,) * (len(self.game.players) + 1), EVERYONE, settled)

    def _add(
        self,
        kind: FrameKind,
        event: Event,
        values: tuple[Any, ...],
        texts: tuple[str, ...],
        audience: int,
        settled: bool = False,
    ) -> None:
        game, cloner = self.game, Cloner(self.game)
        viewers = [*range(len(game.players)), None]
        texts = tuple(
            text if hears(viewer, audience) else "" for viewer, text in zip(viewers, texts, strict=True)
        )
        phase = "" if kind == "round" else game.phase
        self._last_event, self._last_values = event, values
        self.moments.append(Moment(cloner.game, event, cloner.copy(values)))
        self.frames.append(Frame(kind, event.name, texts, audience, game.round, phase, self._moves, settled))

    def _for_each_viewer(self, say: Callable[[View], str]) -> tuple[str, ...]:
        visible = visibility_in(self.game)
        return tuple(
            say(View(self.game, viewer, visible)) for viewer in [*range(len(self.game.players)), None]
        )


def _verdict(game: Game) -> str:
    if game.unfinished:
        return f"The game is unfinished after round {game.round}"
    if game.winner is not None:
        return f"{game.team_names[referee.outcome(game)] if game.team_names else game.winner} wins"
    return "The game is a draw" if team_count(game) > 1 else "The game is lost"
