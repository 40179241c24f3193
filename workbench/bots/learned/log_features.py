"""Describe what a seat has been told, from which it can draw conclusions. Both lanes run this code."""

from workbench.bots.learned.description import Description
from workbench.bots.learned.network import FIRST_CARD
from workbench.bots.learned.terms import UNIT
from workbench.engine import recent_lines
from workbench.engine.recent_lines import KEPT, Line
from workbench.kit import Game
from workbench.kit.dice import blend

_PUBLIC, _PRIVATE, _ANY_AGE = -21, -22, -1


def describe_recent_lines(game: Game, described: Description) -> None:
    survey = described.survey
    for age in range(KEPT):
        for player in game.players:
            key = blend(_PUBLIC, survey.relative(player.seat))
            _describe_line(recent_lines.public_line(game, player.seat, age), described, key, age)
        _describe_line(recent_lines.private_line(game, survey.seat, age), described, _PRIVATE, age)


def _describe_line(line: Line, described: Description, key: int, age: int) -> None:
    if line.code:
        key = blend(key, line.code)
        described.token(blend(key, age))
        if 0 <= line.card < described.network.cards:
            described.network.add(blend(blend(key, _ANY_AGE), min(age, 1)), FIRST_CARD + line.card, UNIT)
