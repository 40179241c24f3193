"""The cards that a seat knows to be in its own face-down piles, as in a deck-building game. Both lanes run this."""

from workbench.bots.learned.survey import Survey
from workbench.engine.knowledge import shuffle_groups
from workbench.kit import Card, Game, internals

_NOBODY, _SHARED = -2, -1


def own_unseen_cards(game: Game, survey: Survey) -> list[int]:
    """Their indexes, sorted. A piece counts if the seat remembers it, or owns every piece that it could be."""
    if survey.seat not in survey.unseen_owners:
        return []
    groups = shuffle_groups(game, 1 << survey.seat)
    owners = [_NOBODY] * len(groups)
    for piece, owner in zip(survey.unseen, survey.unseen_owners, strict=True):
        if not internals.known_to(piece) >> survey.seat & 1:
            group = groups[internals.last_shuffle_of(piece)]
            owners[group] = owner if owners[group] in (_NOBODY, owner) else _SHARED
    indexes = []
    for piece, owner in zip(survey.unseen, survey.unseen_owners, strict=True):
        card, group = getattr(piece, "card", None), groups[internals.last_shuffle_of(piece)]
        is_known = internals.known_to(piece) >> survey.seat & 1 or (group and owners[group] == survey.seat)
        if owner == survey.seat and is_known and isinstance(card, Card) and card.index >= 0:
            indexes.append(card.index)
    indexes.sort()
    return indexes
