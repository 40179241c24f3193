"""Describe a hidden field that a seat is allowed to see. Both lanes run this code."""

from typing import Any

from workbench.bots.learned.description import Description
from workbench.bots.learned.network import ONES
from workbench.engine.checkpoints import by_class, text_code
from workbench.engine.hashing import code_of
from workbench.kit import Card, Game, Player, Record, internals
from workbench.kit.dice import blend
from workbench.kit.state import Visibility, fields_of

_PEEK, _ANYWHERE = -23, -1
_NEAR_AN_END, _MOST_LISTED = 3, 12
"""A long list, such as a deck, is described only by the items near its ends."""


def describe_peek(game: Game, described: Description) -> None:
    """The other seats know which field is seen, and by whom."""
    survey, field = described.survey, internals.peeked_field(game)
    for player in game.players:
        if internals.peeking_seats(game) >> player.seat & 1:
            described.token(blend(blend(_PEEK, field), survey.relative(player.seat)))
    if internals.peeking_seats(game) >> survey.seat & 1:
        _describe_field(game, described, field, 0, -1)
        for player in game.players:
            _describe_field(player, described, field, survey.zone_of(player), player.seat)
        for at, record in enumerate(survey.records):
            zone = survey.slot_zone(internals.home_of(record), survey.indexes[at])
            _describe_field(record, described, field, zone, survey.owners[at])


@by_class
def _describe_field(record: Record, described: Description, wanted: int, zone: int, owner: int) -> None:
    for field in fields_of(type(record)):
        if field.visibility is not Visibility.PUBLIC and text_code(field.name) == wanted:  # noqa: SIM102
            if not described.survey.may_read(field.visibility, owner):
                _describe(getattr(record, field.name), described, blend(blend(_PEEK, zone), wanted))


def _describe(value: Any, described: Description, key: int) -> None:
    card = getattr(value, "card", value)
    if isinstance(card, Card):
        described.card(key, card)
    elif isinstance(value, Player):
        described.token(blend(key, described.survey.relative(value.seat)))
    elif isinstance(value, list):
        for at, item in enumerate(value):
            if len(value) <= _MOST_LISTED:
                _describe(item, described, blend(key, _ANYWHERE))
            if at < _NEAR_AN_END:
                _describe(item, described, blend(key, at))
            if len(value) - at <= _NEAR_AN_END:
                _describe(item, described, blend(key, at - len(value) - 1))
    elif isinstance(value, int) and not isinstance(value, bool):
        described.number(key, value, ONES)
    elif not isinstance(value, Record):
        described.token(blend(key, code_of(value)))
