"""Names for records that depend only on where they lie, as a seat sees it. Both lanes run this code."""

from workbench.engine.hashing import face_code
from workbench.engine.visibility import VisibilityMap
from workbench.kit import Game, Piece, Record, internals
from workbench.kit.dice import blend
from workbench.kit.state import Visibility

# The values of `internals.home_of`. A piece in a hand or a deck has a hash of that pile instead.
ON_SHOW = 0
IN_A_HIDDEN_FIELD = 2

_GAME = 1


def label_records(game: Game, visible: VisibilityMap, seats: int) -> None:
    """Give each record its place and home, and each piece its face."""
    for seen in visible.all:
        record = seen.record
        is_in_a_field = not seen.piles and (isinstance(record, Piece) or not visible.of(record) & seats)
        internals.set_home(record, IN_A_HIDDEN_FIELD if is_in_a_field else ON_SHOW)
        internals.set_place(record, 0)
        if isinstance(record, Piece):
            internals.set_face(record, face_code(record))
    internals.set_place(game, _GAME)
    placed: list[Record] = [game]
    for player in game.players:
        internals.set_place(player, blend(_GAME, player.seat))
        placed.append(player)
    # Paths that the seat can follow come first, so that a hidden pointer never names a record in view.
    _follow_links(placed, visible, seats, True)
    _follow_links(placed, visible, seats, False)


def _follow_links(placed: list[Record], visible: VisibilityMap, seats: int, only_in_view: bool) -> None:
    for record in placed:
        if only_in_view and not visible.of(record) & seats:
            continue
        for link in visible.all[internals.serial_of(record)].links:
            if internals.place_of(link.part) or (not link.is_pile and visible.is_piled(link.part)):
                continue
            if only_in_view and not link.is_pile and not visible.of_field(record, link.visibility) & seats:
                continue
            internals.set_place(link.part, blend(internals.place_of(record), link.path))
            if link.is_pile and link.visibility is not Visibility.PUBLIC:
                internals.set_home(link.part, blend(internals.place_of(record), link.field))
            placed.append(link.part)
