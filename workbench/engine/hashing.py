"""What is on a piece, as a hash that both lanes agree on."""

from enum import Enum
from typing import Any

from workbench.engine.checkpoints import by_class, text_code
from workbench.engine.field_types import field_type_of
from workbench.kit import Card, Piece, Record, internals
from workbench.kit.declarations import specs_of
from workbench.kit.dice import blend
from workbench.kit.moves import Verb
from workbench.kit.state import fields_of

_STEPS_IN_ONE = 1024
_LARGEST = 1e12


def code_of(value: Any) -> int:
    """A hash of a plain value. Which record a field points at makes no difference."""
    if isinstance(value, int):
        return blend(1, int(value), _STEPS_IN_ONE)
    if isinstance(value, float):  # like the int that a float field may hold on the plain lane
        return blend(1, int(value * _STEPS_IN_ONE) if abs(value) < _LARGEST else 0)
    if isinstance(value, str):
        return text_code(value)
    if isinstance(value, Enum):
        return text_code(value.name)
    if isinstance(value, Card):
        return blend(2, value.index)
    if isinstance(value, Verb):
        return text_code(value.name)
    code = 0
    if isinstance(value, list | tuple | dict):
        for item in value.items() if isinstance(value, dict) else value:
            code = blend(code, code_of(item))
    return code


@by_class
def face_code(piece: Record) -> int:
    code = kind_code(piece)
    for field in fields_of(type(piece)):
        code = blend(code, code_of(getattr(piece, field.name)))
    return code


@by_class
def kind_code(record: Record) -> int:
    return text_code(type(record).__qualname__)


def back_code(piece: Piece) -> int:
    """0 for a plain back."""
    card = getattr(piece, "card", None)
    return _back_code(card) if isinstance(card, Card) else 0


@by_class
def _back_code(card: Card) -> int:
    code = 0
    for spec in back_columns(type(card)):
        code = blend(code, code_of(getattr(card, spec.name)))
    return code


def back_columns(card: type[Card]) -> tuple[Any, ...]:
    return tuple(spec for spec in specs_of(card).values() if spec.on_back)


@by_class
def swap_faces(piece: Piece, other: Piece) -> None:
    """Make each of two pieces of one class into the other, but for where it lies and whose it is."""
    cls = type(piece)
    assert isinstance(other, cls)  # the compiler then knows the types of its fields
    for field in fields_of(cls):
        if not field_type_of(type(piece), field.name).is_player:
            mine, theirs = getattr(piece, field.name), getattr(other, field.name)
            setattr(piece, field.name, theirs)
            setattr(other, field.name, mine)
    face = internals.face_of(piece)
    internals.set_face(piece, internals.face_of(other))
    internals.set_face(other, face)
