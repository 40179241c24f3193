"""The board of a game that has no drawing code, made from its fields."""

import math
import re
from contextlib import suppress
from enum import Enum
from typing import Any

from workbench.kit import shape_makers
from workbench.kit.declarations import Card
from workbench.kit.shapes import Face, Grid, Heap, Meter, Panel, Shape, Spread, Tile
from workbench.kit.state import FaceDown, Field, Piece, Player, Record, Visibility

_LONGEST_SPREAD = 12
_DISCARDS = re.compile(r"discard|grave|trash|fallen|spent|exile")
_DICE = re.compile(r"(^|_)(die|dice|rolls?|rolled)$")


class AutomaticBoard:
    def __init__(self, game: Any) -> None:
        self._game = game

    def seen_by(self, viewer: Player | None) -> Shape:
        game, rows = self._game, dict[Player, Shape]()
        for player in game.players:
            meters, shapes = self._contents(player)
            rows[player] = shape_makers.row(shape_makers.panel(game, player, *meters), *shapes)
        meters, shapes = self._contents(game)
        middle = [Panel("Table", tuple(meters)), *shapes] if meters else shapes
        near = viewer or game.players[0]
        far = [shape for player, shape in rows.items() if player is not near]
        return shape_makers.stack(*far, *([shape_makers.row(*middle)] if middle else []), rows[near])

    def _contents(self, record: Record) -> tuple[list[Meter], list[Shape]]:
        meters: list[Meter] = []
        shapes: list[Shape] = []
        for field in shape_makers.own_fields(record):
            value = getattr(record, field.name)
            if (found := self._shapes_of(field, value)) is not None:
                shapes += found
            elif value is not None or field.visibility is not Visibility.PUBLIC:
                is_number = isinstance(value, int | float) and not isinstance(value, bool | Enum)
                shown = value if is_number else shape_makers.words(value)
                meters.append(
                    Meter(
                        shape_makers.heading(field.name),
                        shown,
                        icon=shape_makers.USUAL_ICONS.get(field.name, ""),
                    )
                )
        return meters, shapes

    def _shapes_of(self, field: Field, value: Any) -> list[Shape] | None:
        """None for a value that reads better as a meter."""
        label, listed = shape_makers.heading(field.name), value if isinstance(value, list) else [value]
        first = next(iter(listed), None)
        if field.is_pile and isinstance(first, list):
            return [self._spread(f"{label} {number}", pile) for number, pile in enumerate(value, 1)]
        if field.is_pile or isinstance(value, Piece):
            is_hidden = field.is_pile and field.visibility is Visibility.HIDDEN
            if is_hidden or len(listed) > _LONGEST_SPREAD or _DISCARDS.search(field.name):
                return [shape_makers.heap(label, listed, self._face)]
            return [self._spread(label, listed)]
        if isinstance(first, Card) and first.index >= 0:
            return [self._cards(field.name, listed)]
        if _DICE.search(field.name) and listed and all(type(each) is int and each > 0 for each in listed):
            return [
                Spread(
                    label,
                    tuple(Tile(die=each, key=shape_makers.key_of(at)) for at, each in enumerate(listed)),
                    counted=False,
                )
            ]
        if not isinstance(value, list) or not value or isinstance(first, Piece | Player):
            return None
        return [self._box(part) for part in value] if isinstance(first, Record) else [_squares(value)]

    def _spread(self, label: str, pile: list[Any]) -> Spread:
        return Spread(label, tuple(_die(piece) or shape_makers.tile(piece, self._face) for piece in pile))

    def _cards(self, name: str, cards: list[Any]) -> Shape:
        def tile(card: Card | None) -> Tile:
            return Tile(self._game.card_face(card), key=shape_makers.key_of(card)) if card else Tile()

        if len(cards) > _LONGEST_SPREAD or _DISCARDS.search(name):
            names = tuple(card.name for card in reversed(cards) if card)
            return Heap(shape_makers.heading(name), len(cards), tile(cards[-1]), names)
        return Spread(shape_makers.heading(name), tuple(map(tile, cards)))

    def _face(self, piece: Piece) -> Face:
        bonuses = {}
        for stat in getattr(self._game, "stats", ()) if hasattr(self._game, "ability_modifiers") else ():
            if "{amount" in stat.wording and stat.kinds is None:
                with suppress(Exception):  # a game's own conditions may ask for what this viewer cannot see
                    bonuses[stat.wording.split()[-1]] = self._game.bonus(stat, piece)
        return shape_makers.face_now(piece, self._game.card_face, bonuses)

    def _box(self, record: Record) -> Shape:
        meters, shapes = self._contents(record)
        return shape_makers.stack(Panel(str(record).capitalize(), tuple(meters), key=record._key), *shapes)


def _die(piece: Piece | None) -> Tile | None:
    """A piece whose class is called Die shows its first number."""
    if piece is None or isinstance(piece, FaceDown) or not type(piece).__name__.endswith(("Die", "Dice")):
        return None
    values = {field.name: getattr(piece, field.name) for field in shape_makers.own_fields(piece)}
    shown = next((value for name, value in values.items() if type(value) is int and name != "sides"), 0)
    marks = ", ".join(name for name, value in values.items() if value is True)
    return Tile(die=shown, text=marks, key=piece._key) if shown > 0 else None


def _squares(values: list[Any]) -> Grid:
    """A list of plain values as a grid, square if it can be. Clicking a square picks its index."""
    side = math.isqrt(len(values))
    width = side if side * side == len(values) else len(values)
    tiles = [shape_makers.place(index, shape_makers.words(value)) for index, value in enumerate(values)]
    return shape_makers.grid(
        (tiles[start : start + width] for start in range(0, len(tiles), width)), square=True
    )
