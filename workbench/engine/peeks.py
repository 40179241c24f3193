"""Letting some seats see one hidden field, to measure what hiding it is worth. Both lanes run this code.

Only information states and the features of `learned` take it in. Boards and logs stay as they are.
"""

from typing import Any, NamedTuple

from workbench.engine.checkpoints import by_class, text_code
from workbench.engine.hashing import code_of, face_code
from workbench.engine.visibility import VisibilityMap
from workbench.kit import Game, Piece, Player, Record, internals
from workbench.kit.dice import blend
from workbench.kit.state import Visibility, fields_in_use, fields_of


class Peek(NamedTuple):
    field: str
    """Every hidden field of this name, in any record."""
    team: int


def hidden_fields(rules: type[Game]) -> dict[str, Visibility]:
    """Only Python calls this."""
    fields = [field for _, field in fields_in_use(rules)]
    return {field.name: field.visibility for field in fields if field.visibility is not Visibility.PUBLIC}


def allow(game: Game, field: int, team: int) -> None:
    """`field` is the `text_code` of a name, or 0 for none."""
    seats = 0
    for player in game.players:
        if field and game.team_of(player) == team:
            seats |= 1 << player.seat
    internals.set_peek(game, field, seats)


def let_others_plan_first(game: Game) -> None:
    """A seat can only see plans that have been made."""
    others = internals.planners_of(game) & ~internals.peeking_seats(game)
    if others and internals.peeking_seats(game) >> game.player.seat & 1:
        game.player = next(player for player in game.players if others >> player.seat & 1)


def peeked_code(game: Game, visible: VisibilityMap, seat: int) -> int:
    """A hash of all that the field holds, or 0 if the seat does not see it."""
    code = 0
    if internals.peeking_seats(game) >> seat & 1:
        for seen in visible.all:
            code = _add_field(seen.record, internals.peeked_field(game), code)
    return code


@by_class
def _add_field(record: Record, wanted: int, code: int) -> int:
    for field in fields_of(type(record)):
        if field.visibility is not Visibility.PUBLIC and text_code(field.name) == wanted:
            code = blend(code, _contents_code(getattr(record, field.name)))
    return code


def _contents_code(value: Any) -> int:
    if isinstance(value, Player):
        return blend(3, value.seat)
    if isinstance(value, Piece):
        return face_code(value)
    if isinstance(value, list | tuple):
        code = 0
        for item in value:
            code = blend(code, _contents_code(item))
        return code
    return code_of(value)
