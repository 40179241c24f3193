"""Filling a design's `ValueTable` from random games. It depends on the design alone."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

from workbench.designs.errors import Stuck
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import referee
from workbench.engine.field_types import field_type_of
from workbench.engine.hidden_values import NO_VALUE, ValueTable, context_keys, encoded, field_key, is_sampled
from workbench.engine.visibility import visibility_in
from workbench.engine.watchdog import watching_python
from workbench.kit import Game, Record, internals
from workbench.kit.dice import Dice
from workbench.kit.state import Field, Visibility, fields_in_use, fields_of

_GAMES = 1500
_MOVES = 12_000
_MOVES_A_GAME = 300
_FIRST_SEED = 1 << 62
"""Far from the deals that anyone plays."""
_FEWEST_ROWS = 60
"""With fewer games than this behind a key, a less detailed one gives better odds."""
_MOST_ROWS = 1500

Row = tuple[int, ...]
_tables: WeakKeyDictionary[object, ValueTable] = WeakKeyDictionary()


def add_value_table(game: Game, design: DesignSnapshot) -> None:
    """A game needs none if it hides only pieces, or has an `imagine` of its own."""
    rules = design.rules
    if rules.imagine is Game.imagine and any(
        field in _hidden_fields(cls) for cls, field in fields_in_use(rules)
    ):
        owner = design.settings_for_rules  # made once for each design, and gone with it
        if owner not in _tables:
            _tables[owner] = _table_for(design)
        internals.set_value_table(game, _tables[owner])


def _hidden_fields(record: type[Record]) -> list[Field]:
    return [
        field
        for field in fields_of(record)
        if field.visibility is not Visibility.PUBLIC and field_type_of(record, field.name).holds_plain_values
    ]


def _table_for(design: DesignSnapshot) -> ValueTable:
    table = ValueTable()
    rows, values = (defaultdict[int, dict[tuple[int, Row], None]](dict) for _ in range(2))
    # A key counts each row once a game, however many moves it stood for.
    for number, game in _positions_until_stuck(design):
        for seat in range(design.seats):
            row = _row_for(game, seat, table)
            for key in context_keys(game, seat):
                rows[key][number, row] = None
        for seen in visibility_in(game).all:
            for field in _hidden_fields(type(seen.record)):
                for place, value in enumerate(_numbers_in(seen.record, field, table)):
                    if value != NO_VALUE:
                        serial = internals.serial_of(seen.record)
                        values[field_key(seen.record, field.name)][
                            hash((number, serial, place)), (value,)
                        ] = None
    filed = {
        key: found for key, found in rows.items() if len({game for game, _ in found}) >= _FEWEST_ROWS
    } | values
    starts: dict[Row, int] = {}
    for key in sorted(filed):
        table.keys.append(key)
        table.starts.append(len(table.entries))
        for _, row in list(filed[key])[:_MOST_ROWS]:
            if row not in starts:
                starts[row] = len(table.numbers)
                table.numbers += row
            table.entries.append(starts[row])
    table.starts.append(len(table.entries))
    return table


def _positions_until_stuck(design: DesignSnapshot) -> Iterator[tuple[int, Game]]:
    with suppress(Stuck):
        yield from _random_positions(design)


def _random_positions(design: DesignSnapshot) -> Iterator[tuple[int, Game]]:
    dice, moves_left = Dice(0), _MOVES
    for number in range(_GAMES):
        # A failure in the rules is left for the real games to report.
        with suppress(Exception), watching_python():
            game = referee.new_game(design, _FIRST_SEED + number)
            internals.track_knowledge(game, False)
            referee.start(game)
            for _ in range(_MOVES_A_GAME):
                if game.over:
                    break
                yield number, game
                moves, moves_left = referee.legal_moves(game), moves_left - 1
                referee.apply(game, moves[dice.below(len(moves))])
        if moves_left <= 0:
            return


def _row_for(game: Game, seat: int, table: ValueTable) -> Row:
    """In the order in which `hidden_values.deal_row` reads it."""
    row: list[int] = []
    for record in [game, *game.players]:
        for field in _hidden_fields(type(record)):
            if is_sampled(field.visibility, record is game.players[seat], internals.planners_of(game) != 0):
                numbers = _numbers_in(record, field, table)
                row += (
                    [len(numbers), *numbers] if field_type_of(type(record), field.name).is_list else numbers
                )
    return tuple(row)


def _numbers_in(record: Record, field: Field, table: ValueTable) -> list[int]:
    declared = field_type_of(type(record), field.name)
    value: Any = getattr(record, field.name)
    if declared.is_list:
        return [encoded(item, declared.item, table) for item in value]
    return [encoded(value, declared, table)]
