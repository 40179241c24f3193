"""Describe what a seat sees as terms of the network, from the declared fields alone. Both lanes run this code."""

import math
from collections import deque
from enum import Enum
from typing import Any, NamedTuple

from workbench.bots.learned.network import FIRST_CARD, FIRST_RECORD, MOST_RECORDS, ONES, Network
from workbench.bots.learned.own_deck import own_unseen_cards
from workbench.bots.learned.survey import GAME_ZONE, Survey, has_state, is_default, survey_of
from workbench.bots.learned.vectors import UNIT
from workbench.engine.checkpoints import Scratch, by_class, in_any_order, text_code
from workbench.engine.field_types import field_type_of
from workbench.engine.hashing import back_code, code_of, kind_code
from workbench.kit import Area, Card, Game, Move, Piece, Player, Record, Square, internals
from workbench.kit.clauses import Clause
from workbench.kit.dice import blend
from workbench.kit.state import Visibility, fields_of

GROUP, SIZE, LENGTH, TOP, BACK, PAIR, NEAR, SEAT, OWN_DECK, ANY, NODE = range(-11, 0)
"""What a key is blended with, to name the features that derive from it."""
_SHORT = 5
"""In a public pile of up to so many pieces, such as a trick, the order is described."""
_MANY_NUMBERS = 12
_MOST_SALIENT = 8
_NOT_FEATURES = ("player", "players", "settings", "winner", "over", "unfinished")


class Link(NamedTuple):
    """One node's record points at another's."""

    target: int
    source: int
    key: int


class Located(NamedTuple):
    square: Square
    group: int
    """An index into the description's `groups`."""
    node: int


class Cells(NamedTuple):
    """A list of the game's or the observer's, which a number or a square in a move may index."""

    key: int
    start: int
    length: int
    are_numbers: bool


class Description(Scratch):
    """A decision's features so far, with what the features of its moves will need."""

    network: Network
    survey: Survey
    node: int
    """The row of the node that is being described, or ONES for the position."""
    contents: int
    """A hash of the cards in it."""
    contents_by_node: list[int]
    links: list[Link]
    pointed_at: list[int]
    """The targets of links. The nodes of their groups follow those of the records."""
    located: list[Located]
    groups: list[int]
    """The zones of the records that have a square."""
    distances: list[int]
    lists: list[Cells]
    cells: list[int]
    """For each item of `lists`, a number, a hash, or the row of a card or a node negated."""
    salient: list[int]
    """A few things that every move is paired with, such as the trump suit and the cards in a trick."""
    area: Area = Area(0, 0)

    def token(self, key: int) -> None:
        self.network.add(key, ONES, UNIT)

    def number(self, key: int, value: float, source: int) -> None:
        """Its rough value as a feature of its own, and its size as an amount."""
        self.network.add(blend(key, bucket(value)), ONES, UNIT)
        if value:
            self.network.add(blend(key, SIZE), source, amount_of(value))

    def card(self, key: int, card: Card) -> None:
        if card.index >= 0:
            self.network.add(key, FIRST_CARD + self.network.number_of(card), UNIT)
        else:
            self.token(blend(key, text_code(card.name)))

    def note_salient(self, code: int) -> None:
        if len(self.salient) < _MOST_SALIENT:
            self.salient.append(code)

    def locate(self, square: Square, zone: int, node: int) -> None:
        if zone not in self.groups:
            self.groups.append(zone)
            self.distances.append(0)
        self.located.append(Located(square, self.groups.index(zone), node))

    def surroundings(self, key: int, square: Square, own_node: int) -> None:
        """How far it is to the nearest record of each zone."""
        for group in range(len(self.groups)):
            self.distances[group] = -1
        for other, group, node in self.located:
            distance = square.distance(other)
            if node != own_node and not 0 <= self.distances[group] <= distance:
                self.distances[group] = distance
        for group, distance in enumerate(self.distances):
            if distance >= 0:
                self.number(blend(key, self.groups[group]), distance, ONES)


def bucket(value: float) -> int:
    """Whole numbers up to 16 each have their own, and beyond that the buckets widen."""
    size = min(abs(value), 1e9) if value == value else 0
    step = int(size) if size <= 16 else 4 + int(6 * math.sqrt(math.sqrt(size)))
    return step if value >= 0 else -20 - step


def amount_of(value: float) -> int:
    """It grows ever more slowly, so that no number swamps the rest."""
    root = math.sqrt(min(abs(value), 1e6) + 1) if value == value else 1.0
    size = int(UNIT * (root - 1 if root <= 4 else 2 * math.sqrt(root) - 1) / 2)
    return min(size, 8 * UNIT) if value >= 0 else -min(size, 8 * UNIT)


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
