"""Follow what each seat is told as a game goes on, as its log does. Both lanes run this code.

It feeds two records in the game, each kept only if it is wanted: `recent_lines` and `information_states`.
"""

from typing import Any

from workbench.engine import information_states, recent_lines
from workbench.engine.agents import Needs
from workbench.engine.checkpoints import inlined, may_need
from workbench.kit import Game, Move, internals
from workbench.kit.events import PHASE, ROUND
from workbench.kit.game import EVERYONE
from workbench.kit.moves import labels_of

_MOVER, _LABEL_AUDIENCE, _LAST_AUDIENCE, _IS_UNANNOUNCED = range(4)


def follow(game: Game, *, exactly: bool = False) -> None:
    """Call it before the set-up. Information states are only kept `exactly`, as they slow every move."""
    internals.set_move_in_progress(game, [-1, EVERYONE, EVERYONE, 0])
    internals.set_event_hook(game, hear_event)
    recent_lines.start(game)
    if exactly:
        information_states.start(game)


def stop_following(game: Game) -> None:
    internals.set_move_in_progress(game, None)


@inlined
def is_followed(game: Game) -> bool:
    return may_need(Needs.RECENT_LINES) and bool(internals.move_in_progress(game))


def begin_move(game: Game, move: Move) -> None:
    action: Any = move.action
    label, shown, audience = action.__name__, -1, EVERYONE
    for name, text, holes, is_secret in labels_of(type(game)):
        if name == action.__name__:
            label, shown, audience = text, holes, 1 << game.player.seat if is_secret else EVERYONE
    progress = internals.move_in_progress(game)
    progress[_MOVER], progress[_IS_UNANNOUNCED] = game.player.seat, 1
    progress[_LABEL_AUDIENCE] = progress[_LAST_AUDIENCE] = audience
    internals.set_move_audience(game, audience)
    recent_lines.prepare_label(game, label, move, shown)
    if information_states.are_kept(game):
        information_states.note_choice(game, label, move, shown)


def hear_event(game: Game, event: Any, values: Any, audience: int) -> None:
    """A move's label is told only if the move announces nothing before a new round or phase."""
    if not is_followed(game):
        return
    if isinstance(event, str):
        _hear_line(game, event, values, audience, False)
    else:
        _hear_line(game, event.text, values, audience, event is ROUND or event is PHASE)


def _hear_line(game: Game, template: str, values: Any, audience: int, is_heading: bool) -> None:
    progress, heard = internals.move_in_progress(game), audience & internals.move_audience(game)
    if is_heading and progress[_IS_UNANNOUNCED]:
        _tell_label(game)
    progress[_IS_UNANNOUNCED], progress[_LAST_AUDIENCE] = 0, audience & progress[_LABEL_AUDIENCE]
    if not is_heading:
        recent_lines.note_event(game, progress[_MOVER], template, values, heard)
    if information_states.are_kept(game):
        information_states.note_event(game, template, values, heard)


def end_step(game: Game) -> None:
    """After a move or the set-up. A move whose last event was for one seat alone also has its label told."""
    progress = internals.move_in_progress(game)
    if progress[_MOVER] >= 0 and (
        progress[_IS_UNANNOUNCED] or progress[_LAST_AUDIENCE] != progress[_LABEL_AUDIENCE]
    ):
        _tell_label(game)
    if information_states.are_kept(game):
        information_states.observe(game)


def _tell_label(game: Game) -> None:
    progress = internals.move_in_progress(game)
    recent_lines.note_label(game, progress[_MOVER], progress[_LABEL_AUDIENCE])
    if information_states.are_kept(game):
        information_states.note_label(game, progress[_LABEL_AUDIENCE])
