"""An action's key: a number that is the same wherever the same move is offered. Both lanes run this code."""

from typing import Any

from workbench.engine.checkpoints import text_code
from workbench.engine.hashing import code_of
from workbench.engine.places import IN_A_HIDDEN_FIELD, label_records
from workbench.engine.visibility import visibility_in
from workbench.kit import Game, Move, Piece, Record, internals
from workbench.kit.dice import blend

_NEW_RECORD = 3


def action_keys(game: Game, moves: list[Move]) -> list[int]:
    """For the seat to move. Like cards in its hand share a key, and a card that it cannot see goes by its place."""
    seats, visible = 1 << game.player.seat, visibility_in(game)
    label_records(game, visible, seats)
    for seen in visible.all:
        record = seen.record
        if isinstance(record, Piece) and not visible.of(record) & seats:
            internals.set_home(record, IN_A_HIDDEN_FIELD)
    return [action_key(game, move) for move in moves]


def action_key(game: Game, move: Move) -> int:
    """It reads the labels that `label_records` last gave, so a search can call it cheaply at every step."""
    action: Any = move.action
    key = text_code(action.__name__)
    if not isinstance(getattr(action, "__self__", game), Game):
        key = blend(key, _key_of(game, getattr(action, "__self__", None)))
    for value in move.args:
        key = blend(key, _key_of(game, value))
    return key


def _key_of(game: Game, value: Any) -> int:
    if isinstance(value, list | tuple):
        key = 0
        for item in value:
            key = blend(key, _key_of(game, item))
        return key
    if not isinstance(value, Record):
        return code_of(value)
    if isinstance(value, Piece) and internals.home_of(value) > IN_A_HIDDEN_FIELD:
        return internals.home_of(value) ^ internals.face_of(value)
    if not internals.place_of(value):  # it was made after the labelling, or only for this move
        internals.set_place(value, blend(_NEW_RECORD, internals.count_new_record(game)))
    return internals.place_of(value)
