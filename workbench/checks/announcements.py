"""Find events that name a card which their hearers cannot see."""

from collections.abc import Iterator
from typing import Any

from workbench.engine import referee
from workbench.engine.determinization import with_hidden_redealt
from workbench.engine.visibility import visibility_in
from workbench.kit import Card, Game, Piece, internals
from workbench.kit.dice import Dice
from workbench.matches.narration import Moment
from workbench.matches.recording import Recording

_REDEALS = 12


def leaked_names(recording: Recording) -> Iterator[tuple[int, int, str]]:
    """For a game between bots: the frame, the seat that is told, and the name."""
    settled = {frame.moves: at for at, frame in enumerate(recording.frames) if frame.settled}
    for index, (frame, moment) in enumerate(zip(recording.frames, recording.moments, strict=True)):
        for seat in range(recording.snapshot.seats) if frame.kind == "event" else ():
            for name in _hidden_names(moment, seat) if frame.known_to(seat) else ():
                before = recording.moments[settled[frame.moves - 1]].game if frame.moves else None
                with recording.blamed_on_rules():
                    if not (before and _is_a_guess(before, recording.picks[frame.moves - 1], seat, name)):
                        yield index, seat, name


def _hidden_names(moment: Moment, seat: int) -> list[str]:
    said = _names_in(moment.values)
    if not said:
        return []
    visible = visibility_in(moment.game)
    pieces = [seen.record for seen in visible.all if isinstance(seen.record, Piece)]
    names = [(str(getattr(piece, "card", piece)), visible.of(piece) >> seat & 1) for piece in pieces]
    return sorted(said & {name for name, seen in names if not seen} - {name for name, seen in names if seen})


def _is_a_guess(before: Game, pick: int, seat: int, name: str) -> bool:
    """Whether the mover chose to say the name, or the move would say it wherever the hidden cards lay."""
    if name in _names_in(referee.legal_moves(before)[pick].args):
        return True
    return all(
        name in _names_announced(with_hidden_redealt(before, seat, Dice(number)).game, pick)
        for number in range(_REDEALS)
    )


def _names_announced(game: Game, pick: int) -> set[str]:
    said: set[str] = set()
    internals.set_listener(game, lambda event, values, audience: said.update(_names_in(values)))
    moves = referee.legal_moves(game)
    referee.apply(game, moves[pick % len(moves)])
    return said


def _names_in(values: tuple[Any, ...]) -> set[str]:
    return {str(value) for value in values if isinstance(value, Card | str)}
