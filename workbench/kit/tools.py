"""Panels for the designer: a few typed inputs, and a function that answers with shapes."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from workbench.kit.shapes import Shape

__all__ = ["CardMenu", "CardSet", "Number", "Switch", "Tool", "tool"]

CardTest = Callable[[Any], bool]


@dataclass(frozen=True)
class CardMenu:
    """One card of a sheet, among those that pass `where`; or None, if it is `optional`.

    It opens on the earliest card that passes `first`.
    """

    sheet: str
    where: CardTest | None = None
    first: CardTest | None = None
    optional: bool = False


@dataclass(frozen=True)
class CardSet:
    """A list of up to `most` cards of a sheet, in which one may come several times. It opens empty."""

    sheet: str
    where: CardTest | None = None
    most: int = 60


@dataclass(frozen=True)
class Number:
    """A whole number."""

    default: int = 0
    low: int = 0
    high: int = 100


@dataclass(frozen=True)
class Switch:
    default: bool = False


Input = CardMenu | CardSet | Number | Switch


@dataclass(frozen=True)
class Tool:
    name: str
    help: str
    inputs: Mapping[str, Input]
    show: Callable[..., Shape]


def tool(name: str, /, **inputs: Input) -> Callable[[Callable[..., Shape]], Tool]:
    """Make `function(game, **inputs)` into a panel, to be listed in a game's `tools`.

    `game` has the design's cards and settings and its players, but is not set up. It is new for each call,
    so the function may arrange it as it likes. The docstring is the panel's line of help.
    """

    def make(show: Callable[..., Shape]) -> Tool:
        for key, given in inputs.items():
            if not isinstance(given, Input):
                raise TypeError(f"the input {key} of {name!r} must be a CardMenu, CardSet, Number or Switch")
        try:
            inspect.signature(show).bind(None, **inputs)
        except TypeError as error:
            raise TypeError(
                f"{show.__name__}() must take the game and each input of {name!r}: {error}"
            ) from None
        return Tool(name, inspect.getdoc(show) or "", inputs, show)

    return make
