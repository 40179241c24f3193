"""What a field's declaration says about the values that it could have."""

from dataclasses import MISSING
from enum import Enum
from functools import cached_property, lru_cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from workbench.kit import Card, Player, Record
from workbench.kit.state import bare, fields_of, zero_of


class FieldType:
    def __init__(self, hint: Any, default: object = MISSING) -> None:
        self._hint = hint = bare(hint)
        options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
        self.classes = tuple(option for option in options if isinstance(option, type))
        self.is_card = any(issubclass(cls, Card) for cls in self.classes)
        self.is_player = any(issubclass(cls, Player) for cls in self.classes)
        self.is_optional = NoneType in options
        kinds = [option for option in options if option is not NoneType]
        self.kind = kinds[0] if len(kinds) == 1 else None
        self.is_list = get_origin(hint) is list
        self.is_number, self.is_fraction, self.is_text = (self.kind is kind for kind in (int, float, str))
        self.is_plain = self.kind in (int, float, str, bool) or (
            isinstance(self.kind, type) and not get_args(self.kind) and issubclass(self.kind, Enum | Card)
        )
        self.holds_plain_values: bool = self.item.is_plain if self.is_list else self.is_plain
        """Whether it is one number, text, enum or card, or a list of them."""
        few = [value for cls in self.classes for value in _values_of(cls)]
        fallback = zero_of(hint) if default is MISSING or isinstance(default, list | Record) else default
        self.first_value = fallback
        self.stand_ins = tuple(few) or (fallback,)
        """Every member of an enum, both bools, or else the value that the field starts with."""

    @cached_property
    def item(self) -> "FieldType":
        """That of a list's items."""
        options = get_args(self._hint) if get_origin(self._hint) in (Union, UnionType) else (self._hint,)
        return FieldType(next((get_args(option)[0] for option in options if get_args(option)), Any))


def _values_of(cls: type) -> list[object]:
    return list(cls) if issubclass(cls, Enum) else [False, True] if cls is bool else []


def field_type_of(record: type, name: str) -> FieldType:
    return _field_type_of(record, name)


@lru_cache(maxsize=4096)
def _field_type_of(record: type[Record], name: str) -> FieldType:
    field = next(field for field in fields_of(record) if field.name == name)
    return FieldType(field.hint, getattr(record, name, MISSING))
