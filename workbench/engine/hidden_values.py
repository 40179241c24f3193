"""Sampling hidden numbers, texts and the like from those that the rules have really dealt. Both lanes run this code.

A `ValueTable` holds rows of such values from random games, each filed under what a seat could see at the time.
"""

from enum import Enum
from typing import Any

from workbench.engine.checkpoints import Scratch, by_class, text_code
from workbench.engine.field_types import FieldType, field_type_of
from workbench.engine.hashing import code_of, kind_code
from workbench.kit import Card, Game, Record, internals
from workbench.kit.dice import blend
from workbench.kit.state import Visibility, fields_of

NO_VALUE = -(1 << 62)
"""Stands for None in a row."""


class ValueTable(Scratch):
    keys: list[int]
    """Sorted."""
    starts: list[int]
    """Where each key's entries begin in `entries`, and where the last one's end."""
    entries: list[int]
    """Indexes into `numbers`, at each of which a row begins."""
    numbers: list[int]
    """A list is its length and then its items. A text, a float or an enum is an index, and so is a card."""
    texts: list[str]
    fractions: list[float]

    def find(self, key: int) -> int:
        """The index of a key, or -1."""
        low, high = 0, len(self.keys)
        while low < high:
            middle = (low + high) // 2
            if self.keys[middle] < key:
                low = middle + 1
            else:
                high = middle
        return low if low < len(self.keys) and self.keys[low] == key else -1

    def random_row(self, index: int, game: Game) -> int:
        start = self.starts[index]
        return self.entries[start + internals.dice_of(game).below(self.starts[index + 1] - start)]


def context_keys(game: Game, seat: int) -> list[int]:
    """Hashes of what a seat sees of the plain values of the game and its players, the most detailed first."""
    parts = [seat, 0, 0, 0]
    _add_context(game, False, parts)
    for player in game.players:
        _add_context(player, player.seat == seat, parts)
    lengths, own, public, role = parts
    lengths = blend(lengths, int(internals.planners_of(game) != 0))
    turn = blend(text_code(game.phase), game.player.seat)
    own, role = blend(blend(lengths, turn), own), blend(lengths, role, 2)
    return [blend(own, public), own, blend(role, turn), role, lengths]


@by_class
def _add_context(record: Record, is_own: bool, parts: list[int]) -> None:
    for field in fields_of(type(record)):
        if field_type_of(type(record), field.name).holds_plain_values and not field.is_sheet:
            value = getattr(record, field.name)
            if field.visibility is Visibility.PUBLIC:
                parts[2] = blend(parts[2], code_of(value))
            elif is_own and field.visibility is not Visibility.HIDDEN:
                parts[1] = blend(parts[1], code_of(value))
                if isinstance(value, Enum | bool | str | Card):  # such as a role, which rules others out
                    parts[3] = blend(parts[3], code_of(value))
            elif isinstance(value, list) and field.visibility is not Visibility.SECRET:
                parts[0] = blend(parts[0], len(value))


def is_sampled(visibility: Visibility, is_own: bool, is_planning: bool) -> bool:
    """Whether a row has this field. A plan is not sampled, as the other seats make theirs again."""
    if visibility is Visibility.SECRET and is_planning:
        return False
    return visibility is Visibility.HIDDEN or (visibility is not Visibility.PUBLIC and not is_own)


def field_key(record: Record, name: str) -> int:
    """The key of every single value that a field has held."""
    return blend(kind_code(record), text_code(name))


def best_context(game: Game, seat: int) -> int:
    """The index of the most detailed key that the game's table has for this position, or -1."""
    table = internals.value_table_of(game)
    if table is not None and seat >= 0:
        for key in context_keys(game, seat):
            if table.find(key) >= 0:
                return int(table.find(key))
    return -1


def deal_row(game: Game, seat: int, context: int) -> None:
    """Set the hidden values of the game and its players together, so that they fit one another."""
    table = internals.value_table_of(game)
    if table is not None and context >= 0:
        at = _read_row(game, False, game, table, table.random_row(context, game))
        for player in game.players:
            at = _read_row(player, player.seat == seat, game, table, at)


@by_class
def _read_row(record: Record, is_own: bool, game: Game, table: ValueTable, at: int) -> int:
    for field in fields_of(type(record)):
        if (
            field.visibility is not Visibility.PUBLIC
            and field_type_of(type(record), field.name).holds_plain_values
        ) and is_sampled(field.visibility, is_own, internals.planners_of(game) != 0):
            declared = field_type_of(type(record), field.name)
            if declared.is_list:
                items = table.numbers[at + 1 : at + 1 + table.numbers[at]]
                setattr(record, field.name, [decoded(item, declared.item, game, table) for item in items])
                at += len(items)
            else:
                setattr(record, field.name, decoded(table.numbers[at], declared, game, table))
            at += 1
    return at


def encoded(value: Any, declared: FieldType, table: ValueTable) -> int:
    """Only Python calls this, as it fills a table."""
    if value is None:
        return NO_VALUE
    if isinstance(value, Card):
        return value.index
    if isinstance(value, Enum):
        return declared.stand_ins.index(value)
    if declared.kind in (str, float):
        pool: list[Any] = table.texts if declared.kind is str else table.fractions
        if value not in pool:
            pool.append(value if declared.kind is str else float(value))
        return pool.index(value)
    return int(value)


def decoded(number: int, declared: FieldType, game: Game, table: ValueTable) -> Any:
    if declared.is_optional and number == NO_VALUE:
        return None
    if declared.is_card:
        return next(
            card for card in cards_of(game) if isinstance(card, declared.classes) and card.index == number
        )
    if declared.is_text:
        return table.texts[number]
    if declared.is_fraction:
        return table.fractions[number]
    if declared.is_number:
        return number
    return declared.stand_ins[number]


def cards_of(game: Game) -> list[Card]:
    return [card for field in fields_of(type(game)) if field.is_sheet for card in getattr(game, field.name)]
