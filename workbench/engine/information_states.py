"""For each seat, a hash of all that it has seen, been told and done, in order. Both lanes run this code."""

from typing import Any

from workbench.engine import peeks
from workbench.engine.action_keys import action_keys
from workbench.engine.agents import Needs
from workbench.engine.checkpoints import by_class, inlined, may_need, told_code
from workbench.engine.hashing import code_of, kind_code
from workbench.engine.observation import features_seen
from workbench.engine.places import label_records
from workbench.engine.visibility import VisibilityMap, visibility_in
from workbench.kit import Game, Move, Piece, Player, Record, internals
from workbench.kit.dice import blend
from workbench.kit.state import Visibility, fields_of

# The words that are kept of each seat.
_KEY, _OBSERVATION, _LABEL, _WORDS = range(4)
_FACE_DOWN = 1


def start(game: Game) -> None:
    words = [word for player in game.players for word in (blend(0, player.seat), 0, 0)]
    internals.set_information_states(game, words)


@inlined
def are_kept(game: Game) -> bool:
    return may_need(Needs.INFORMATION_STATES) and bool(internals.information_states(game))


def key_of(game: Game, seat: int) -> int:
    return int(internals.information_states(game)[_WORDS * seat + _KEY])


def note_choice(game: Game, label: str, move: Move, shown: int) -> None:
    """The label is worked out now, as the move may change what its arguments look like."""
    _add(game, game.player.seat, action_keys(game, [move])[0])
    visible = _visibility_if_needed(game, move.args)
    for player in game.players:
        code = _line_code(game, visible, player.seat, told_code(label), move.args, shown)
        internals.information_states(game)[_WORDS * player.seat + _LABEL] = code


def label_code(game: Game, seat: int) -> int:
    """A hash of the last move's label, as this seat would read it."""
    return int(internals.information_states(game)[_WORDS * seat + _LABEL])


def note_label(game: Game, audience: int) -> None:
    for player in game.players:
        if audience >> player.seat & 1:
            _add(game, player.seat, label_code(game, player.seat))


def note_event(game: Game, template: str, values: Any, audience: int) -> None:
    visible = _visibility_if_needed(game, values)
    for player in game.players:
        if audience >> player.seat & 1:
            _add(game, player.seat, _line_code(game, visible, player.seat, told_code(template), values, -1))


def observe(game: Game) -> None:
    """A secret move that changes nothing in a seat's view leaves that seat's key as it was."""
    words, visible = internals.information_states(game), visibility_in(game)
    for player in game.players:
        code = peeks.peeked_code(game, visible, player.seat) >> 24
        for feature in features_seen(game, visible, player.seat):
            code += feature >> 16
            code &= (1 << 62) - 1
        if code != words[_WORDS * player.seat + _OBSERVATION]:
            words[_WORDS * player.seat + _OBSERVATION] = code
            _add(game, player.seat, code)


def sees(game: Game, seat: int, value: Any) -> bool:
    return not isinstance(value, Record) or bool(visibility_in(game).of(value) >> seat & 1)


def _add(game: Game, seat: int, code: int) -> None:
    internals.information_states(game)[_WORDS * seat + _KEY] = blend(key_of(game, seat), code)


def _visibility_if_needed(game: Game, values: Any) -> VisibilityMap:
    for value in values:
        if isinstance(value, Record | list | tuple | dict) and not isinstance(value, Player):
            return visibility_in(game)
    return VisibilityMap()


def _line_code(game: Game, visible: VisibilityMap, seat: int, code: int, values: Any, shown: int) -> int:
    for value in values:
        if shown & 1:
            code = blend(code, _code_as_seen(game, visible, seat, value))
        shown >>= 1
    return code


def _code_as_seen(game: Game, visible: VisibilityMap, seat: int, value: Any) -> int:
    if isinstance(value, Player):
        return blend(3, value.seat)
    if isinstance(value, Record):
        if not visible.of(value) >> seat & 1:
            return _FACE_DOWN
        if isinstance(value, Piece):
            return _public_face(value)
        label_records(game, visible, 1 << seat)
        return internals.place_of(value)
    if isinstance(value, str):
        return told_code(value)
    if isinstance(value, list | tuple):
        code = 0
        for item in value:
            code = blend(code, _code_as_seen(game, visible, seat, item))
        return code
    return code_of(value)


@by_class
def _public_face(piece: Record) -> int:
    code = kind_code(piece)
    for field in fields_of(type(piece)):
        if field.visibility is Visibility.PUBLIC:
            code = blend(code, code_of(getattr(piece, field.name)))
    return code
