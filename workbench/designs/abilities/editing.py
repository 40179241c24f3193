"""Changing one part of an ability's text, and leaving the rest as it was typed."""

from typing import Protocol

from lark import Token

from workbench.designs.abilities.grammar import TOKEN
from workbench.designs.abilities.parsing import AbilityError, Parser, tokens_in
from workbench.designs.abilities.reading import LARGEST_NUMBER
from workbench.kit.declarations import Spec
from workbench.kit.errors import InputError


class HasNumbers(Protocol):
    """A reading of a cell, in the language of abilities or of a rulebook."""

    numbers: list[tuple[Token, int, str]]


def number_spec(reading: HasNumbers, position: int) -> Spec:
    """`position` counts the numbers in the text, from 1."""
    if not 1 <= position <= len(reading.numbers):
        raise InputError(f"it has no number {position}, as it has {len(reading.numbers)} in all.")
    _, lowest, label = reading.numbers[position - 1]
    return Spec(name=label, low=lowest, high=LARGEST_NUMBER)


def with_number(reading: HasNumbers, text: str, position: int, raw: object) -> str:
    spec = number_spec(reading, position)
    token, number = reading.numbers[position - 1][0], spec.parse(raw)
    return f"{text[: token.start_pos]}{number:{'+' * (spec.low < 0)}}{text[token.end_pos :]}"


def cards_named(parser: Parser, text: str) -> list[str]:
    return list(map(str, tokens_in(parser.parse(text), "CARD")))


def with_card_renamed(before: Parser, after: Parser, text: str, old: str, new: str) -> str:
    """Names go in quotes if they would otherwise be misread."""
    tokens = tokens_in(before.parse(text), "CARD")
    names = [new if token == old else str(token) for token in tokens]
    for quoted in (False, True):
        written = text
        for token, name in reversed(list(zip(tokens, names, strict=True))):
            if token == old or quoted:
                spelt = (
                    next((form for form in (f'"{name}"', f"“{name}”") if TOKEN.fullmatch(form)), name)
                    if quoted
                    else name
                )
                written = written[: token.start_pos] + spelt + written[token.end_pos :]
        try:
            if cards_named(after, written) == names:
                return written
        except AbilityError:
            pass
    raise InputError(f"An ability could not name a card called {new!r}. Choose a plainer name.")
