"""Describe a move as terms of the network: its method, its arguments, and what lies at them. Both lanes run this."""

from typing import Any

from workbench.bots.learned.description import ANY, GROUP, NEAR, NODE, PAIR, SEAT, Description
from workbench.bots.learned.features import describe_value, identity_of
from workbench.bots.learned.network import CONTEXT, FIRST_RECORD, ONES, POSITION
from workbench.bots.learned.terms import UNIT
from workbench.engine.checkpoints import text_code
from workbench.kit import Card, Game, Move, Piece, Record, Square
from workbench.kit.dice import blend
from workbench.kit.moves import Verb, name_of

_VALUE, _ANY_MOVE, _OWN_METHOD = 1, 2, -1


def describe_value_node(described: Description) -> None:
    _begin(described, blend(_VALUE, 0))
    described.network.add(blend(_VALUE, 1), CONTEXT, UNIT)
    described.token(blend(_VALUE, 2 + described.network.rival))


def describe_move(move: Move, described: Description) -> None:
    action: Any = move.action
    key = text_code(name_of(move))
    _begin(described, key)
    described.network.add(blend(_ANY_MOVE, 0), CONTEXT, UNIT)
    receiver = getattr(action, "__self__", None)
    if isinstance(receiver, Record) and not isinstance(receiver, Game):
        _describe_argument(receiver, described, blend(key, _OWN_METHOD))
    at, together, is_spatial = 0, blend(key, PAIR), False
    for value in move.args:
        if isinstance(value, Verb):
            continue
        _describe_argument(value, described, blend(key, at))
        at, together = at + 1, blend(together, identity_of(value, described))
        is_spatial = is_spatial or isinstance(value, Square)
    if at and not is_spatial:  # each square with each piece would be too many to learn
        described.network.add(together, POSITION, UNIT)
        described.token(blend(together, SEAT))
        for code in described.salient if described.network.pairs_cards and not described.located else []:
            described.network.add(blend(together, code), ONES, UNIT // 2)


def _begin(described: Description, key: int) -> None:
    described.token(key)
    described.network.add(blend(key, ANY), POSITION, UNIT)


def _describe_argument(value: Any, described: Description, key: int) -> None:
    if isinstance(value, Record):
        _describe_record(value, described, key)
    elif isinstance(value, Square):
        _describe_square(value, described, key)
    elif isinstance(value, list | tuple):
        at = 0
        for item in value:
            _describe_argument(item, described, blend(key, ANY if isinstance(item, Piece) else at))
            at += 1  # noqa: SIM113 (compiled, `enumerate` needs items of one type)
    else:
        describe_value(value, described, key)
        if isinstance(value, int) and not isinstance(value, bool):
            described.token(described.survey.slot_zone(key, value % (1 << 40)))
            _describe_cells(described, key, int(value), 0)


def _describe_record(record: Record, described: Description, key: int) -> None:
    survey, network = described.survey, described.network
    zone, node, card = survey.zone_of(record), survey.node_of(record), getattr(record, "card", None)
    described.token(blend(key, zone))
    if zone and isinstance(card, Card):
        described.card(blend(key, ANY), card)
    if node != ONES:
        network.add(blend(key, NODE), node, UNIT)
        described.token(survey.slot_zone(key, survey.indexes[node - FIRST_RECORD]))
        if node in described.pointed_at:
            network.add(
                blend(key, GROUP), FIRST_RECORD + len(survey.records) + described.pointed_at.index(node), UNIT
            )
        for target, source, link in described.links:
            if target == node:
                network.add(blend(key, link), source, UNIT)


def _describe_square(square: Square, described: Description, key: int) -> None:
    described.token(described.survey.slot_zone(key, square.y * 1024 + square.x))
    described.surroundings(blend(key, NEAR), square, ONES)
    for other, group, node in described.located:
        if other == square and node > 0:
            described.network.add(blend(key, described.groups[group]), node, UNIT)
    if described.area.holds(square):
        _describe_cells(
            described, key, described.area.place(square), described.area.width * described.area.height
        )


def _describe_cells(described: Description, key: int, index: int, wanted_length: int) -> None:
    """What each list holds at an index, since that may be what the move means by it."""
    for name, start, length, are_numbers in described.lists:
        if 0 <= index < length and wanted_length in (0, length):
            cell = described.cells[start + index]
            if are_numbers:
                described.number(described.survey.slot_zone(key, name >> 8), cell, ONES)
            elif cell < 0:
                described.network.add(blend(key, name), -cell, UNIT)
            else:
                described.token(blend(blend(key, name), cell))
