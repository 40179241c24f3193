"""A game as a seat might imagine it: all that it sees stays, and the rest is dealt again."""

from collections import defaultdict
from typing import Any

from workbench.engine.sight import Sights
from workbench.engine.snapshots import Copier, records_in
from workbench.engine.views import back_of
from workbench.kit import Card, Game, Piece
from workbench.kit.dice import Dice
from workbench.kit.state import Sight, fields_of


def guess(game: Game, seat: int, dice: Dice) -> Copier:
    """A copy in which the pieces hidden from `seat` have swapped cards at random, and that rolls `dice`."""
    copier = Copier(game)
    copier.game._dice = dice
    sights = Sights(copier.game)
    unseen_backs = {
        id(piece)
        for record in sights.records
        for field in fields_of(type(record))
        if field.sight in (Sight.HIDDEN, Sight.SECRET)
        for piece in records_in(getattr(record, field.name))
    }
    groups: dict[object, list[Piece]] = defaultdict(list)
    for piece in sights.records:
        if isinstance(piece, Piece) and not sights.of(piece) >> seat & 1:
            back = () if id(piece) in unseen_backs else back_of(piece)
            groups[type(piece), piece._origin, back].append(piece)
    for pieces in groups.values():
        names = [field.name for field in fields_of(type(pieces[0])) if not field.links]
        faces: list[Any] = [[getattr(piece, name) for name in names] for piece in pieces]
        faces.sort(
            key=lambda values: [value.index if isinstance(value, Card) else str(value) for value in values]
        )
        dice.shuffle(faces)
        for piece, values in zip(pieces, faces, strict=True):
            for name, value in zip(names, values, strict=True):
                setattr(piece, name, value)
    return copier
