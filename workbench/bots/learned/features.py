"""Describe what a seat sees as terms of the network, from the declared fields alone. Both lanes run this code."""

from collections import deque
from enum import Enum
from typing import Any

from workbench.bots.learned.description import (
    ANY,
    BACK,
    GROUP,
    LENGTH,
    NEAR,
    NODE,
    OWN_DECK,
    SEAT,
    TOP,
    Cells,
    Description,
    Link,
)
from workbench.bots.learned.log_features import describe_recent_lines
from workbench.bots.learned.network import FIRST_CARD, FIRST_RECORD, MOST_RECORDS, ONES, Network
from workbench.bots.learned.own_deck import own_unseen_cards
from workbench.bots.learned.peek_features import describe_peek
from workbench.bots.learned.survey import GAME_ZONE, has_state, is_default, survey_of
from workbench.bots.learned.terms import UNIT
from workbench.engine import histories
from workbench.engine.checkpoints import by_class, in_any_order, text_code
from workbench.engine.field_types import field_type_of
from workbench.engine.hashing import back_code, code_of, kind_code
from workbench.kit import Area, Card, Game, Move, Piece, Player, Record, Square, internals
from workbench.kit.clauses import Clause
from workbench.kit.dice import blend
from workbench.kit.state import Visibility, fields_of

_SHORT = 5
"""In a public pile of up to so many pieces, such as a trick, the order is described."""
_MANY_NUMBERS = 12
_NOT_FEATURES = ("player", "players", "settings", "winner", "over", "unfinished")


def describe_position(game: Game, seat: int, network: Network) -> Description:
    """Add a node for each record that needs one, and then the position's."""
    survey = survey_of(game, seat, network.counts_own_deck)
    described = Description(network, survey)
    for at, record in enumerate(survey.records):
        _locate(record, described, internals.home_of(record), FIRST_RECORD + at)
    for step in range(survey.seats):
        _locate_pointed_at(game.players[seat + step - survey.seats], described)
    for at, record in enumerate(survey.records):
        zone = internals.home_of(record)
        described.node, described.contents = FIRST_RECORD + at, 0
        described.token(blend(zone, kind_code(record)))
        if not isinstance(record, Piece):
            described.token(survey.slot_zone(zone, survey.indexes[at]))
        _describe_fields(record, described, zone, survey.owners[at])
        described.contents_by_node.append(described.contents)
        network.end_node()
    _describe_groups(described)
    described.node = ONES
    described.token(blend(SEAT, seat))
    _describe_fields(game, described, GAME_ZONE, -1)
    for step in range(survey.seats):
        player = game.players[seat + step - survey.seats]
        _describe_fields(player, described, survey.zone_of(player), player.seat)
    for at, record in enumerate(survey.records):
        network.add(blend(internals.home_of(record), NODE), FIRST_RECORD + at, UNIT)
        if network.pairs_cards and described.contents_by_node[at]:
            described.token(blend(internals.home_of(record), described.contents_by_node[at]))
    for at, target in enumerate(described.pointed_at):
        zone = internals.home_of(survey.records[target - FIRST_RECORD])
        network.add(blend(zone, GROUP), FIRST_RECORD + len(survey.records) + at, UNIT)
    if network.counts_own_deck:
        for index in own_unseen_cards(game, survey):
            network.add(blend(OWN_DECK, 0), FIRST_CARD + index, UNIT // 2)
    if network.reads_log and histories.is_followed(game):
        describe_recent_lines(game, described)
    if internals.peeking_seats(game):
        describe_peek(game, described)
    network.end_node()
    return described


def _describe_groups(described: Description) -> None:
    """Add a node for each record that others point at, such as a lane, which joins it with them."""
    network, records = described.network, described.survey.records
    for link in described.links:
        if (
            link.target not in described.pointed_at
            and len(records) + len(described.pointed_at) < MOST_RECORDS
        ):
            described.pointed_at.append(link.target)
    for node in described.pointed_at:
        network.add(blend(blend(internals.home_of(records[node - FIRST_RECORD]), GROUP), NODE), node, UNIT)
        for target, source, key in described.links:
            if target == node:
                network.add(blend(key, GROUP), source, UNIT)
        network.end_node()


@by_class
def _locate(record: Record, described: Description, zone: int, node: int) -> None:
    for field in fields_of(type(record)):
        value = getattr(record, field.name)
        if field.visibility is Visibility.PUBLIC and isinstance(value, Square):
            described.locate(value, zone, node)


@by_class
def _locate_pointed_at(player: Record, described: Description) -> None:
    """A player's square, and the pieces that it singles out, such as a king, are each a zone of their own."""
    survey = described.survey
    _locate(player, described, survey.zone_of(player), -1)
    for field in fields_of(type(player)):
        value = getattr(player, field.name)
        if (
            field.visibility is Visibility.PUBLIC
            and isinstance(value, Record)
            and survey.node_of(value) != ONES
        ):
            _locate(
                value, described, blend(survey.zone_of(player), text_code(field.name)), survey.node_of(value)
            )


@by_class
def _describe_fields(record: Record, described: Description, zone: int, owner: int) -> None:
    survey, is_piece = described.survey, isinstance(record, Piece)
    for field in fields_of(type(record)):
        if field.is_sheet or (issubclass(type(record), Game) and field.name in _NOT_FEATURES):
            continue
        if (is_piece and field.name == "owner") or (
            issubclass(type(record), Player) and field.name == "seat"
        ):
            continue
        key, value = blend(zone, text_code(field.name)), getattr(record, field.name)
        declared = field_type_of(type(record), field.name)
        may_read = survey.may_read(field.visibility, owner)
        if field.is_pile:
            if may_read or field.visibility is not Visibility.SECRET:
                is_public, shows_backs = (
                    field.visibility is Visibility.PUBLIC,
                    field.visibility is not Visibility.HIDDEN,
                )
                _describe_pile(
                    value, described, key, owner, is_public, shows_backs, declared.item.is_optional
                )
        elif not may_read:
            if isinstance(value, list) and field.visibility is not Visibility.SECRET:
                described.number(blend(key, LENGTH), len(value), ONES)
        elif field.name == "card" or not (is_piece and field.is_flat and is_default(value, declared)):
            describe_value(value, described, key)
            if isinstance(record, Game) and isinstance(value, Enum):
                described.note_salient(blend(key, code_of(value)))
        if (
            may_read
            and isinstance(value, list)
            and isinstance(record, Game | Player)
            and owner in (-1, survey.seat)
        ):
            _list_cells(value, described, key)


def _describe_pile(
    pile: Any,
    described: Description,
    zone: int,
    owner: int,
    is_public: bool,
    shows_backs: bool,
    has_slots: bool,
) -> None:
    if not isinstance(pile, list) or not pile:
        return
    network, survey = described.network, described.survey
    if not has_slots:
        described.number(blend(zone, LENGTH), len(pile), ONES)
    is_ordered = is_public and len(pile) <= _SHORT and described.node == ONES
    amount = UNIT if len(pile) <= _SHORT or not is_public else UNIT // 2
    first = network.used
    for at, item in enumerate(pile):
        if isinstance(item, list):
            _describe_pile(
                item, described, survey.slot_zone(zone, at), owner, is_public, shows_backs, has_slots
            )
        elif isinstance(item, Record):
            home, card = survey.zone_of(item), getattr(item, "card", None)
            if not home:
                if shows_backs and isinstance(item, Piece):
                    key = survey.slot_zone(zone, at) if has_slots else zone
                    if is_public or back_code(item):
                        described.token(blend(blend(key, BACK), back_code(item)))
            elif isinstance(card, Card) and card.index >= 0:
                network.add_or_increase(home, FIRST_CARD + network.number_of(card), amount, first)
                described.contents += blend(home, identity_of(card, described)) >> 16
                if (
                    network.pairs_cards
                    and described.node == ONES
                    and ((is_ordered and owner < 0) or len(pile) == 1)
                ):
                    described.note_salient(blend(zone + at, identity_of(card, described)))
                if is_ordered:
                    described.card(blend(zone, at), card)
                elif is_public and at == len(pile) - 1 and not has_slots:
                    described.card(blend(zone, TOP), card)
            else:
                described.token(blend(home, kind_code(item)))
            if home and described.node != ONES and survey.node_of(item) == described.node and has_state(item):
                _describe_fields(item, described, blend(home, NODE), owner)


def describe_value(value: Any, described: Description, key: int) -> None:
    if isinstance(value, bool | Enum | str):
        described.token(blend(key, code_of(value)))
    elif isinstance(value, int | float):
        described.number(key, value, ONES)
    elif isinstance(value, Card):
        described.card(key, value)
    elif isinstance(value, Record):
        _describe_pointer(value, described, key)
    elif isinstance(value, Square):
        described.token(described.survey.slot_zone(key, value.y * 1024 + value.x))
        described.surroundings(blend(key, NEAR), value, described.node)
    elif isinstance(value, Area):
        described.area = value
    elif isinstance(value, Clause):
        described.token(blend(key, text_code(value.text)))
    elif isinstance(value, Move):
        describe_value(value.args, described, blend(key, text_code(value.action.__name__)))
    elif isinstance(value, list | deque):
        _describe_list(value, described, key)
    elif isinstance(value, tuple) and len(value) <= _MANY_NUMBERS:  # a longer one is a table, not a state
        at = 0
        for item in value:
            describe_value(item, described, blend(key, at))
            at += 1  # noqa: SIM113 (compiled, `enumerate` needs items of one type)
    elif isinstance(value, dict):
        for name, item in value.items():
            describe_value(item, described, blend(key, identity_of(name, described)))
    elif isinstance(value, set | frozenset):
        for code in sorted(identity_of(item, described) for item in in_any_order(value)):
            described.token(blend(key, code))


def _describe_list(items: Any, described: Description, key: int) -> None:
    if items:
        described.number(blend(key, LENGTH), len(items), ONES)
    for at, item in enumerate(items):
        slot = described.survey.slot_zone(key, at)
        if isinstance(item, Card | Piece):
            describe_value(item, described, blend(key, ANY))
        elif isinstance(item, Record) and not isinstance(item, Player):
            pass  # its node describes it
        elif isinstance(item, list) or len(items) <= _MANY_NUMBERS:
            describe_value(item, described, slot)
            if isinstance(item, int | str | Enum):
                described.token(blend(blend(key, ANY), code_of(item)))
        elif not isinstance(item, tuple) and not _is_blank(item):
            described.network.add(blend(slot, identity_of(item, described)), ONES, UNIT // 2)


def _is_blank(item: Any) -> bool:
    """An empty cell of a board, which is taken to be 0, None or the first member of an enum."""
    return item is next(iter(type(item))) if isinstance(item, Enum) else not item


def _describe_pointer(record: Record, described: Description, key: int) -> None:
    survey = described.survey
    zone, node, card = survey.zone_of(record), survey.node_of(record), getattr(record, "card", None)
    described.token(blend(key, zone))
    if zone and isinstance(card, Card):
        described.card(blend(key, ANY), card)
    if node != ONES and described.node == ONES:
        described.network.add(blend(key, NODE), node, UNIT)
    elif node not in (ONES, described.node):
        described.links.append(Link(node, described.node, key))
        described.token(survey.slot_zone(key, survey.indexes[node - FIRST_RECORD]))


def identity_of(value: Any, described: Description) -> int:
    """A hash that is the same for things that look alike to the observer."""
    survey, network = described.survey, described.network
    if isinstance(value, Record):
        zone, node, card = survey.zone_of(value), survey.node_of(value), getattr(value, "card", None)
        if zone and isinstance(card, Card):
            return identity_of(card, described) if network.pairs_cards else zone
        if network.pairs_cards and 0 <= node - FIRST_RECORD < len(described.contents_by_node):
            return blend(zone, described.contents_by_node[node - FIRST_RECORD])
        return zone
    if isinstance(value, Card):
        return network.card_keys[network.number_of(value)] if value.index >= 0 else text_code(value.name)
    return code_of(value)


def _list_cells(items: Any, described: Description, key: int) -> None:
    survey, start, are_numbers = described.survey, len(described.cells), False
    for item in items:
        card = getattr(item, "card", None) if isinstance(item, Record) and survey.zone_of(item) else item
        if isinstance(card, Card) and card.index >= 0:
            described.cells.append(-FIRST_CARD - described.network.number_of(card))
        elif isinstance(item, Record) and survey.node_of(item) != ONES:
            described.cells.append(-survey.node_of(item))
        elif isinstance(item, list | tuple):
            described.cells.append(len(item))
            are_numbers = True
        elif isinstance(item, int) and not isinstance(item, Enum):
            described.cells.append(int(item))
            are_numbers = True
        else:
            described.cells.append(identity_of(item, described))
    described.lists.append(Cells(key, start, len(items), are_numbers))
    for at, layer in enumerate(items):
        if isinstance(layer, list | tuple) and len(layer) == described.area.width * described.area.height > 0:
            _list_cells(
                layer, described, blend(key, survey.relative(at) if len(items) == survey.seats else at)
            )
