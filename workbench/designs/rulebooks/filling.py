"""What piles and counters start with, and the steps that put it there."""

from typing import Any

from workbench.designs.rulebooks.acting import each_place, one_by_one
from workbench.designs.rulebooks.matching import Tree
from workbench.designs.rulebooks.phrases import STOCK
from workbench.designs.rulebooks.phrases.common import candidate
from workbench.designs.rulebooks.scope import Scope
from workbench.designs.rulebooks.selections import How, Kind, Piles, Selection, everyone, test_of
from workbench.kit.rulebook import card_steps
from workbench.kit.rulebook.number_steps import Count, Counting
from workbench.kit.rulebook.program import (
    COUNT,
    Counter,
    Number,
)
from workbench.kit.rulebook.values import HasWord, ListedCopies, NumberOn, Quoted

Parts = dict[str, Any]
"""What the parts of one declaration say."""
Contents = tuple[tuple[Kind, Number | int], ...]
"""Kinds of card, each with its copies, or with the column that gives them."""


@STOCK.phrase("content", "(every|all|all the|each) {kind}", "{copies:count} [copy of (each|every)] {kind}")
def _content(_: Scope, kind: Kind, copies: Number | int = COUNT) -> Contents:
    return ((kind, copies),)


STOCK.add("content", "{copies:column} copy of (each|every) {kind}", _content)
STOCK.add(
    "contents", "[{earlier:contents} (and|,)] {content}", lambda _, content, earlier=(): earlier + content
)


def _of_word(word: str) -> Kind:
    return Kind(traits=(lambda scope: HasWord(candidate(scope), Quoted(word)),))


def fill(scope: Scope, piles: list[Parts], starts: list[tuple[Counter, Tree]]) -> None:
    players = Selection(How.EACH, everyone(scope), are_players=True)
    for counter, start in starts:
        holders = Selection(How.ONE, scope.now.you, are_players=True) if counter.is_shared else players
        with scope.apart(), one_by_one(scope, holders) as player, scope.meaning(you=player, actor=player):
            scope.emit(Count(player, counter, Counting.START, scope.build(start)))
    for at, parts in enumerate(piles):
        if "is_listed" in parts:
            each = scope.held()
            with scope.apart(), each_place(scope, Piles(at, players)) as place:
                assert place.holder is not None
                scope.emit(card_steps.Create(None, each.slot, None, ListedCopies(each, place.holder), place))
        for kind, copies in scope.build(parts["contents"]) if "contents" in parts else ():
            each = scope.held()
            kind += _of_word(parts["word"]) if "word" in parts else Kind()
            number = NumberOn(copies, each) if isinstance(copies, int) else copies
            with scope.apart(), each_place(scope, Piles(at, players)) as place:
                scope.emit(card_steps.Create(None, each.slot, test_of(scope, kind, each), number, place))
    for step, wanted in ((card_steps.Shuffle, "is_shuffled"), (card_steps.Restock, "size")):
        for at in (at for at, parts in enumerate(piles) if wanted in parts):
            with scope.apart(), each_place(scope, Piles(at, players)) as place:
                scope.emit(step(place))
