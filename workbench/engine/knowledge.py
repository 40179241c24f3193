"""What each seat remembers of pieces that it has seen. Both lanes run this code."""

from typing import Any

from workbench.engine.checkpoints import by_class
from workbench.kit import Game, Piece, Record, internals
from workbench.kit.game import EVERYONE
from workbench.kit.shuffles import LINK, record_shuffle
from workbench.kit.state import Visibility, fields_of


def note_what_is_seen(game: Game) -> None:
    """Call it after each move. It reads the piles of the game and of its players."""
    were_held = internals.held_pieces(game)
    holders = [internals.seen_now_by(piece) for piece in were_held]
    for piece in were_held:
        internals.note_seen(piece, 0)
    held: list[Piece] = []
    _look_at_piles(game, 0, held)
    for player in game.players:
        _look_at_piles(player, 1 << player.seat, held)
    internals.set_held_pieces(game, held)
    for player in game.players:
        holder = 1 << player.seat
        hand = [
            piece
            for at, piece in enumerate(were_held)
            if holders[at] == holder and internals.seen_now_by(piece) != EVERYONE
        ]
        if any(not internals.seen_now_by(piece) & holder for piece in hand):
            # One has left the hand face down, and the other seats cannot tell which.
            record_shuffle(game, hand, holder, True)
            for piece in hand:
                internals.note_seen(piece, internals.seen_now_by(piece))


def shuffle_groups(game: Game, seats: int) -> list[int]:
    """For each shuffle, the first of those whose pieces `seats` could mistake for its own."""
    groups, links = list(range(internals.shuffles_in(game) + 1)), internals.shuffle_links(game)
    for at in range(0, len(links), LINK):
        if links[at + 2] & seats == seats:
            one, other = _root(groups, links[at]), _root(groups, links[at + 1])
            groups[max(one, other)] = min(one, other)
    return [_root(groups, shuffle) for shuffle in range(len(groups))]


def _root(groups: list[int], shuffle: int) -> int:
    while groups[shuffle] != shuffle:
        shuffle = groups[shuffle]
    return shuffle


@by_class
def _look_at_piles(record: Record, owner: int, held: list[Piece]) -> None:
    for field in fields_of(type(record)):
        if field.is_pile and field.visibility is not Visibility.HIDDEN:
            seats = EVERYONE if field.visibility is Visibility.PUBLIC else owner
            _look_at(getattr(record, field.name), seats, held)


def _look_at(value: Any, seats: int, held: list[Piece]) -> None:
    if isinstance(value, list):
        for item in value:
            _look_at(item, seats, held)
    elif isinstance(value, Piece):
        seen = (seats | internals.revealed_to(value)) & ~internals.concealed_from(value)
        internals.note_seen(value, seen)
        if seen > 0 and seen & seen - 1 == 0:
            held.append(value)
