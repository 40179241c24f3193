"""Which hidden pieces could be one another, as far as each seat can tell."""

from typing import Any

from workbench.kit.state import Piece

LINK = 3
"""A link is three numbers: a shuffle, an earlier one, and the seats for whom a piece passed unseen between them."""


def record_shuffle(game: Any, pile: list[Any], still_known_to: int, links_unshuffled: bool) -> None:
    """From now on, seats outside `still_known_to` cannot tell the pile's pieces apart.

    A seat that had seen them all still knows which pieces are there. Pieces that were never shuffled count as
    known to all, as a deck list is, unless `links_unshuffled`.
    """
    game._shuffles += 1
    links = list(game._shuffle_links)
    first = len(links)
    for piece in pile:
        if isinstance(piece, Piece):
            unaware = ~(piece._known | piece._shown)
            if unaware and (piece._shuffle or links_unshuffled):
                at = first
                while at < len(links) and links[at + 1] != piece._shuffle:
                    at += LINK
                if at == len(links):
                    links += [game._shuffles, piece._shuffle, 0]
                links[at + 2] |= unaware
            piece._shuffle = game._shuffles
            piece._known &= still_known_to
    game._shuffle_links = tuple(links)
