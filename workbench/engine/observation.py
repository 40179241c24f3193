"""What a seat sees now, as a bag of features derived from the declared visibility. Both lanes run this code."""

from typing import Any, NamedTuple

from workbench.engine.checkpoints import by_class, in_any_order, text_code
from workbench.engine.hashing import back_code, code_of, kind_code
from workbench.engine.places import label_records
from workbench.engine.visibility import VisibilityMap, visibility_in
from workbench.kit import Game, Move, Piece, Record, internals
from workbench.kit.dice import blend
from workbench.kit.state import Visibility, fields_of

_OWN_SEAT, _SEAT_TO_MOVE, _PLANNERS, _LENGTH, _KIND, _FACE_DOWN = range(-6, 0)


class _Observer(NamedTuple):
    visible: VisibilityMap
    seats: int
    features: list[int]


def observation(game: Game, seat: int) -> list[int]:
    """Sorted hashes, each of a place and of what is there. Nothing hidden from `seat` affects them."""
    return sorted(features_seen(game, visibility_in(game), seat))


def features_seen(game: Game, visible: VisibilityMap, seat: int) -> list[int]:
    """The same, in no fixed order."""
    seats = 1 << seat
    label_records(game, visible, seats)
    to_move = seat if game.is_planning(game.players[seat]) else game.player.seat
    features = [
        blend(_OWN_SEAT, seat),
        blend(_SEAT_TO_MOVE, to_move),
        blend(_PLANNERS, internals.planners_of(game)),
    ]
    for seen in visible.all:
        if seen.reached and seen.seats & seats:
            _add_fields(seen.record, _Observer(visible, seats, features))
    return features


@by_class
def _add_fields(record: Record, observer: _Observer) -> None:
    place = internals.place_of(record)
    observer.features.append(blend(blend(place, _KIND), kind_code(record)))
    for field in fields_of(type(record)):
        if not field.is_sheet and not (
            issubclass(type(record), Game) and field.name in ("player", "settings")
        ):
            path, value = blend(place, text_code(field.name)), getattr(record, field.name)
            if observer.visible.of_field(record, field.visibility) & observer.seats:
                _add_known(value, path, field.is_pile, observer)
            elif field.visibility is not Visibility.SECRET:
                _add_outside(value, path, field.is_pile, field.visibility is Visibility.PRIVATE, observer)


def _add_known(value: Any, path: int, is_pile: bool, observer: _Observer) -> None:
    if isinstance(value, list | tuple):
        observer.features.append(blend(blend(path, _LENGTH), len(value)))
        at = 0
        for item in value:
            _add_known(item, blend(path, at), is_pile, observer)
            at += 1  # noqa: SIM113 (compiled, `enumerate` needs items of one type)
    elif isinstance(value, dict):
        for key, item in value.items():
            _add_known(item, blend(path, _code_of_seen(key, observer)), is_pile, observer)
    elif isinstance(value, set):
        observer.features.extend(
            sorted(blend(path, _code_of_seen(item, observer)) for item in in_any_order(value))
        )
    elif isinstance(value, Move):
        _add_known(value.args, blend(path, text_code(value.action.__name__)), is_pile, observer)
    elif isinstance(value, Piece) and (is_pile or not observer.visible.is_piled(value)):
        _add_piece(value, path, True, observer)
    else:
        observer.features.append(blend(path, _code_of_seen(value, observer)))


def _add_outside(value: Any, path: int, is_pile: bool, shows_backs: bool, observer: _Observer) -> None:
    """Of a field that it may not read, a seat sees how long its lists are and which places hold a piece."""
    if isinstance(value, list):
        observer.features.append(blend(blend(path, _LENGTH), len(value)))
        for at, item in enumerate(value):
            _add_outside(item, blend(path, at), is_pile, shows_backs, observer)
    elif isinstance(value, Piece) and (is_pile or not observer.visible.is_piled(value)):
        _add_piece(value, path, shows_backs, observer)


def _add_piece(piece: Piece, path: int, shows_back: bool, observer: _Observer) -> None:
    if observer.visible.of(piece) & observer.seats:
        observer.features.append(blend(path, internals.place_of(piece)))
    else:
        observer.features.append(blend(blend(path, _FACE_DOWN), back_code(piece) if shows_back else 0))


def _code_of_seen(value: Any, observer: _Observer) -> int:
    if isinstance(value, Record):
        return internals.place_of(value) if observer.visible.of(value) & observer.seats else _FACE_DOWN
    return code_of(value)
