"""A game as one seat sees it. A view is built from what may be seen, so it holds nothing else."""

from functools import cached_property
from string import Formatter
from typing import Any

from workbench.engine.visibility import VisibilityMap, visibility_in
from workbench.kit import FaceDown, Game, Move, Piece, Player, Record, internals
from workbench.kit.declarations import Card, specs_of
from workbench.kit.layout import key_of, words
from workbench.kit.moves import wording_of
from workbench.kit.shapes import Shape
from workbench.kit.state import Field, Visibility, fields_of

Viewer = int | None
"""A seat, or None for someone who sees everything."""


def hears(viewer: Viewer, seats: int) -> bool:
    return viewer is None or bool(seats >> viewer & 1)


class View:
    """`game` is a copy of the state in which hidden pieces are FaceDown and hidden values are None."""

    def __init__(self, game: Game, viewer: Viewer, visible: VisibilityMap | None = None) -> None:
        self.viewer = viewer
        self._visible = visible or visibility_in(game)
        self._twins: dict[int, Record] = {}
        self._backs: dict[int, FaceDown] = {}
        self._keys = 0
        self._real = game

    @cached_property
    def game(self) -> Game:
        # Keys follow the order of building, so it starts afresh from the top.
        self._twins, self._keys = {}, 0
        seen: Game = self.see(self._real)
        internals.set_planners(seen, internals.planners_of(self._real))
        if self.viewer is not None and seen.is_planning(seen.players[self.viewer]):
            seen.player = seen.players[self.viewer]
        return seen

    def see(self, value: Any) -> Any:
        """Anything from the real game, as this seat knows it."""
        if isinstance(value, Record):
            if not hears(self.viewer, self._visible.of(value)):
                return FaceDown() if isinstance(value, Piece) else None
            return self._twins[id(value)] if id(value) in self._twins else self._build(value)
        if type(value) in (list, tuple, set):
            return type(value)(map(self.see, value))
        if type(value) is dict:
            return {self.see(key): self.see(item) for key, item in value.items()}
        return value

    def board(self) -> Shape:
        return self.game.board(None if self.viewer is None else self.game.players[self.viewer])

    def say(self, template: str, holes: tuple[str, ...], values: tuple[Any, ...]) -> str:
        if not all(isinstance(value, Piece | Player | int | str) for value in values):
            _ = self.game  # other records are named by their place, as in "column 2"
        filled = dict(zip(holes, values, strict=False))
        return "".join(
            text + ("" if hole is None else words(self.see(filled.get(hole))))
            for text, hole, _, _ in Formatter().parse(template)
        )

    def label(self, move: Move) -> str:
        wording = wording_of(move)
        return self.say(wording.label, wording.parameters, move.args)

    def key(self, value: object) -> str:
        """The key of the shape that shows `value`, or nothing if this seat cannot tell which that is."""
        _ = self.game
        return key_of(self.see(value))

    def clicks(self, move: Move) -> list[str]:
        """The keys to click to make a move. Its chooser may point at the back of a card."""
        _ = self.game
        keys = (
            key_of(self._backs[id(arg)]) if id(arg) in self._backs else self.key(arg) for arg in move.args
        )
        return [key for key in keys if key]

    def _build(self, record: Record) -> Record:
        twin = self._twins[id(record)] = object.__new__(type(record))
        internals.set_key(twin, self._new_key())
        internals.set_label(twin, internals.label_of(record))
        for field in fields_of(type(record)):
            value = getattr(record, field.name)
            if not field.is_sheet:
                value = self._contents(
                    value, field, hears(self.viewer, self._visible.of_field(record, field.visibility))
                )
            setattr(twin, field.name, value)
        return twin

    def _contents(self, value: Any, field: Field, allowed: bool) -> Any:
        if not isinstance(value, list):
            return self._item(value, field, allowed)
        items = [self._contents(item, field, allowed) for item in value]
        if not allowed and field.visibility is Visibility.SECRET:
            return [item for item in items if isinstance(item, Piece)]
        for number, item in enumerate(items, 1):
            if (
                isinstance(item, Record)
                and not isinstance(item, Piece | Player)
                and not internals.label_of(item)
            ):
                internals.set_label(item, f"{item} {number}")
        return items

    def _item(self, value: Any, field: Field, allowed: bool) -> Any:
        if isinstance(value, Piece) and (field.is_pile or not self._visible.is_piled(value)):
            if hears(self.viewer, self._visible.of(value)):
                return self.see(value)
            return None if field.visibility is Visibility.SECRET and not allowed else self._back(value, field)
        return self.see(value) if allowed else None

    def _back(self, piece: Piece, field: Field) -> FaceDown:
        back = self._backs[id(piece)] = FaceDown(
            () if field.visibility is Visibility.HIDDEN else back_of(piece)
        )
        internals.set_key(back, self._new_key())
        return back

    def _new_key(self) -> str:
        # Keys count only what is seen, so they tell nothing of what is not.
        self._keys += 1
        return f"k{self._keys}"


def back_of(piece: Piece) -> tuple[tuple[str, object], ...]:
    """The columns printed on the back of a piece's card."""
    card = getattr(piece, "card", None)
    if not isinstance(card, Card):
        return ()
    return tuple((name, getattr(card, name)) for name, spec in specs_of(type(card)).items() if spec.on_back)
