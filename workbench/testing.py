"""For a designer's own tests: the checks of `workbench check`, and positions arranged by hand."""

from collections import deque
from pathlib import Path
from typing import Any

from workbench.api import Design, load
from workbench.engine import legality, referee
from workbench.engine.field_types import field_type_of
from workbench.engine.views import View
from workbench.engine.visibility import visibility_in
from workbench.kit import Card, Event, Game, Move, Piece, internals
from workbench.kit.errors import InputError, pick
from workbench.kit.state import classes_in, fields_of

__all__ = ["Table", "arrange", "check"]

AnyDesign = Design | str | Path | type[Game]


def check(design: AnyDesign) -> None:
    """Fail the test, with the reasons, if `workbench check` would."""
    __tracebackhide__ = True
    failures = [
        str(verdict) for verdict in _opened(design).check(progress=False) if verdict.status == "failed"
    ]
    if failures:
        raise AssertionError("\n".join(failures))


def arrange(design: AnyDesign, changes: dict[str, object] | None = None, *, seed: int = 0) -> "Table":
    """A game just after its set-up, to be changed at will."""
    return Table(_opened(design).change(changes or {}), seed)


class Table:
    """`game` is the rules' own state, with nothing hidden. `log` has what was announced since the set-up."""

    def __init__(self, design: Design, seed: int) -> None:
        self._snapshot = design._snapshot
        self._rolls: deque[int] = deque()
        self.log: list[str] = []
        legality.check_design(self._snapshot)
        self.game: Any = referee.new_game(self._snapshot, seed)
        referee.start(self.game)
        internals.set_listener(self.game, self._hear)
        vars(self.game).update(roll=self._roll)

    def card(self, name: str) -> Card:
        return self._snapshot.by_name[pick("card", name, self._snapshot.by_name)]

    def fill(self, pile: list[Any], *cards: str | None, **fields: object) -> list[Any]:
        """Replace what lies in a pile with new pieces of these cards, and return them. None is an empty place."""
        for seen in visibility_in(self.game).all:
            for field in fields_of(type(seen.record)):
                value, hint = (
                    getattr(seen.record, field.name),
                    field_type_of(type(seen.record), field.name).item,
                )
                if value is pile or (field.is_pile and any(inner is pile for inner in value)):
                    classes = (hint if value is pile else hint.item).classes
                    pile[:] = [name and self._piece(name, classes, seen.owner, fields) for name in cards]
                    return list(pile)
        raise InputError("That list is no part of the game. Pass a pile, as in table.game.players[0].hand.")

    def rolls(self, *numbers: int) -> None:
        """Fix the next rolls of the dice."""
        self._rolls += numbers

    @property
    def moves(self) -> list[str]:
        """The labels of the moves on offer."""
        return list(self._offered())

    def play(self, *labels: str) -> "Table":
        for label in labels:
            offered = self._offered()
            referee.apply(self.game, offered[pick("move on offer", label, offered)])
        return self

    def _offered(self) -> dict[str, Move]:
        view, offered = View(self.game, None), dict[str, Move]()
        for move in [] if self.game.over else referee.moves_for_people(self.game):
            offered.setdefault(view.label(move), move)
        return offered

    def _piece(self, name: str, classes: tuple[type, ...], owner: object, fields: dict[str, object]) -> Piece:
        card = self.card(name)
        for cls in [*classes, *classes_in(type(self.game))]:
            names = (
                [field.name for field in fields_of(cls)]
                if issubclass(cls, Piece) and issubclass(cls, classes)
                else []
            )
            if "card" in names and isinstance(card, field_type_of(cls, "card").classes):
                piece: Piece = cls(**{"card": card} | ({"owner": owner} if "owner" in names else {}) | fields)
                return piece
        raise InputError(
            f"That pile holds no piece whose `card` could be {name}. Check the pile and the name."
        )

    def _roll(self, sides: int) -> int:
        if not self._rolls:
            return Game.roll(self.game, sides)
        if not 1 <= self._rolls[0] <= sides:
            raise InputError(
                f"A die with {sides} sides cannot roll {self._rolls[0]}. Check the order of the rolls."
            )
        return self._rolls.popleft()

    def _hear(self, event: Event | str, values: tuple[Any, ...], audience: int) -> None:
        told = Event("", event) if isinstance(event, str) else event
        self.log.append(View(self.game, None).say(told.text, told.holes, values))


def _opened(design: AnyDesign) -> Design:
    return design if isinstance(design, Design) else load(design)
