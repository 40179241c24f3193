"""The last few lines of the log, as hashes that are cheap to keep. Both lanes run this code.

Each seat has two lists: the first public line of each of its last moves, and the last lines that it alone was told.
If a move's second line names no piece, as with a claim or a guess, it counts as a part of the first.
Text made in play is left out, as compiled rules do not build it, and so is any piece that might be hidden.
"""

from typing import Any, NamedTuple

from workbench.engine.checkpoints import by_class, told_code
from workbench.engine.hashing import code_of
from workbench.kit import Card, Game, Move, Piece, Player, Record, internals
from workbench.kit.dice import blend
from workbench.kit.game import EVERYONE
from workbench.kit.state import Visibility, fields_of

KEPT = 4
"""Lines in each list."""
_LABEL_CODE, _LABEL_CARD, _PUBLIC_LINES, _FIRST_LINE = range(4)
_ENOUGH = 2
"""Of a move's public lines, so many are looked at."""


class Line(NamedTuple):
    code: int
    """0 if there is no such line yet. Seats in it are counted from the mover's."""
    card: int
    """The index of the first card that it names, or -1."""


def start(game: Game) -> None:
    internals.set_recent_lines(game, [0, -1, _ENOUGH] + [0, -1] * (2 * KEPT * len(game.players)))


def public_line(game: Game, seat: int, age: int) -> Line:
    """Of the seat's last move if `age` is 0, and so on back."""
    return _line_at(game, _start_of(seat, False) + 2 * age)


def private_line(game: Game, seat: int, age: int) -> Line:
    return _line_at(game, _start_of(seat, True) + 2 * age)


def forget_private_lines(game: Game, kept_seats: int) -> None:
    lines = internals.recent_lines(game)
    for player in game.players:
        if not kept_seats >> player.seat & 1:
            for age in range(KEPT):
                at = _start_of(player.seat, True) + 2 * age
                lines[at], lines[at + 1] = 0, -1


def prepare_label(game: Game, label: str, move: Move, shown: int) -> None:
    """`shown` has a bit for each argument that the label names."""
    lines = internals.recent_lines(game)
    line = _line_of(game, game.player.seat, told_code(label), move.args, shown, EVERYONE)
    lines[_LABEL_CODE], lines[_LABEL_CARD], lines[_PUBLIC_LINES] = line.code, line.card, 0


def note_label(game: Game, mover: int, audience: int) -> None:
    _note(game, mover, _line_at(game, _LABEL_CODE), audience)


def note_event(game: Game, mover: int, template: str, values: Any, audience: int) -> None:
    lines = internals.recent_lines(game)
    if not len(values) or (audience == EVERYONE and lines[_PUBLIC_LINES] == _ENOUGH):
        return
    line = _line_of(game, max(mover, 0), told_code(template), values, -1, audience)
    if audience != EVERYONE or not lines[_PUBLIC_LINES]:
        _note(game, mover, line, audience)
        return
    lines[_PUBLIC_LINES] = _ENOUGH
    for value in values:
        if isinstance(value, Piece):
            return
    at = _start_of(mover, False)
    lines[at] = blend(blend(lines[at], line.code), line.card)


def _note(game: Game, mover: int, line: Line, audience: int) -> None:
    lines = internals.recent_lines(game)
    if audience != EVERYONE:
        for player in game.players:
            if audience >> player.seat & 1:
                _push(lines, _start_of(player.seat, True), line)
    elif not lines[_PUBLIC_LINES]:
        lines[_PUBLIC_LINES] = 1
        _push(lines, _start_of(mover, False), line)


def _push(lines: list[int], start: int, line: Line) -> None:
    for at in range(start + 2 * KEPT - 1, start + 1, -1):
        lines[at] = lines[at - 2]
    lines[start], lines[start + 1] = line


def _start_of(seat: int, is_private: bool) -> int:
    return _FIRST_LINE + 2 * KEPT * (2 * seat + is_private)


def _line_at(game: Game, at: int) -> Line:
    lines = internals.recent_lines(game)
    return Line(lines[at], lines[at + 1])


def _line_of(game: Game, mover: int, code: int, values: Any, shown: int, audience: int) -> Line:
    card = -1
    for value in values:
        if shown & 1:
            if isinstance(value, Player):
                code = blend(code, (value.seat - mover) % len(game.players))
            elif isinstance(value, Card):
                card = value.index if card < 0 else card
            elif isinstance(value, Piece):
                card = _card_if_shown(game, value, audience) if card < 0 else card
            elif not isinstance(value, Record | str | list | dict | tuple):
                code = blend(code, code_of(value))
        shown >>= 1
    return Line(blend(code, 0), card)


def _card_if_shown(game: Game, piece: Piece, audience: int) -> int:
    card = getattr(piece, "card", None)
    if not isinstance(card, Card) or internals.concealed_from(piece) & audience:
        return -1
    if internals.revealed_to(piece) & audience == audience or _lies_face_up(game, piece):
        return card.index
    for player in game.players:
        if _lies_face_up(player, piece):
            return card.index
    return -1


@by_class
def _lies_face_up(record: Record, piece: Piece) -> bool:
    for field in fields_of(type(record)):
        if field.is_pile and field.visibility is Visibility.PUBLIC:
            for item in getattr(record, field.name):
                if item is piece:
                    return True
    return False
