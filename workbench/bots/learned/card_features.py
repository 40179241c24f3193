"""A card's features: its name, columns and ability. They let the bot play an edited or new card at once."""

from collections.abc import Iterator
from enum import Enum
from itertools import pairwise

from workbench.bots.learned.description import SIZE, amount_of, bucket
from workbench.bots.learned.network import row_of
from workbench.bots.learned.terms import UNIT
from workbench.engine.checkpoints import text_code
from workbench.kit import Ability, Card, Image
from workbench.kit.clauses import Phrase
from workbench.kit.declarations import specs_of
from workbench.kit.dice import blend
from workbench.kit.rulebook.program import Script

Feature = tuple[int, int]
"""A key and an amount."""
_LONGEST_WORD_LIST = 40
"""A longer text is taken to be prose."""
_MOST_FEATURES = 64


def features_by_card(cards: list[Card], first_nameless: int) -> list[list[tuple[int, int]]]:
    """For each card, the rows of its features and their amounts.

    A blank has no name, or it would be taken for the card that it replaces.
    """
    return [
        [(row_of(key), amount) for key, amount in _features_of(card, at < first_nameless)][:_MOST_FEATURES]
        for at, card in enumerate(cards)
    ]


def _key(*parts: object) -> int:
    return text_code("\n".join(map(str, parts)))


def _number(key: int, value: float) -> Iterator[Feature]:
    yield blend(key, bucket(value)), UNIT // 2
    if value:
        yield blend(key, SIZE), 2 * amount_of(value)


def _features_of(card: Card, is_named: bool) -> Iterator[Feature]:
    yield _key("any card"), UNIT
    if is_named:
        yield _key("name", card.name), UNIT // 2
    for column in specs_of(type(card)):
        value = getattr(card, column)
        if column in ("name", "count") or isinstance(value, Image):
            continue
        if isinstance(value, Ability):
            yield from _ability(value)
        elif isinstance(value, Script):
            yield from _script(value)
        elif isinstance(value, bool | Enum | Card):
            yield _key(column, getattr(value, "name", value)), UNIT
        elif isinstance(value, int | float):
            yield from _number(_key(column), value)
        elif isinstance(value, str) and len(value) <= _LONGEST_WORD_LIST:
            yield from (
                (_key(column, word), UNIT // 2) for word in value.casefold().replace(",", " ").split()
            )


def _ability(ability: Ability) -> Iterator[Feature]:
    for clause in ability.clauses:
        when = clause.trigger.wording if clause.trigger else ""
        yield _key("trigger", when), UNIT // 2
        yield from _phrase(clause.condition, "condition")
        for step in clause.steps:
            yield from _phrase(step.effect, when)
            yield from _phrase(step.target, step.pick.name)
            if step.amount:
                yield from _number(_key(when, step.effect.wording, step.kind), step.amount)


def _script(script: Script) -> Iterator[Feature]:
    """Each word, and each number with the word after it, as in "2 gold"."""
    for word, following in pairwise([*script.words, ""]):
        if word.isdecimal():
            yield from _number(_key("script", following), int(word))
        else:
            yield _key("script word", word), UNIT // 4


def _phrase(phrase: Phrase | None, role: str) -> Iterator[Feature]:
    if phrase is not None:
        yield _key(role, phrase.wording), UNIT // 2
        for at, number in enumerate(phrase.numbers):
            yield from _number(_key(role, phrase.wording, at), number)
