"""Choices: between steps, whether to take one, and of cards, players, numbers and words."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from workbench.designs.rulebooks.acting import all_at_once
from workbench.designs.rulebooks.matching import Tree
from workbench.designs.rulebooks.names import Family
from workbench.designs.rulebooks.phrases.common import STOCK, phrase
from workbench.designs.rulebooks.phrases.control import (
    LOWEST,
    acting,
    clauses_in,
    nothing,
    printed,
)
from workbench.designs.rulebooks.scope import Draft, Label, Scope
from workbench.designs.rulebooks.selections import How, Selection, Where, choose_pile
from workbench.designs.rulebooks.tokens import CLOSE, END, OPEN
from workbench.kit.moves import Verb
from workbench.kit.rulebook import card_steps, number_steps, values
from workbench.kit.rulebook.decisions import Asking, Choice, Pick, TellAction, TellChoice
from workbench.kit.rulebook.program import NAME, NOBODY, Group, Held, Literal, Number, Word
from workbench.kit.rulebook.values import Not

_SPEAK_FOR_THEMSELVES = (
    card_steps.Put,
    card_steps.Draw,
    card_steps.Show,
    number_steps.Damage,
    number_steps.Roll,
    TellAction,
)


@contextmanager
def taken(scope: Scope, draft: Draft) -> Iterator[None]:
    """An option's steps go inside. The log says that it was taken, unless one of the first of them does."""
    scope.begin(draft)
    told = scope.emit(TellAction(draft.player, Verb(draft.plain_name, "")), picks_may_follow=True)
    yield
    if any(isinstance(step, _SPEAK_FOR_THEMSELVES) for step in scope.steps_since(told)[:3]):
        scope.drop(told)


def offer(scope: Scope, choices: Sequence[Tree], no: Label | None = None, prompt: str = "Choose one") -> None:
    """The actor takes one of several steps. With `no`, they may decline, and play goes on there."""
    drafts, end = [Draft(scope.said(choice), scope.now.actor, True) for choice in choices], Label()

    def asking() -> Asking:
        return Asking.ALWAYS if no and any(draft.is_hidden for draft in drafts) else Asking.IF_ANY

    scope.menu(
        drafts, asking, no or end, prompt, (lambda: "Decline") if no else None, by_verb=len(choices) == 1
    )
    for draft, choice in zip(drafts, choices, strict=True):
        with (
            taken(scope, draft),
            scope.meaning(skip=no or end) if len(choices) == 1 else scope.apart(skip=no or end),
        ):
            scope.build(choice)
        if len(choices) > 1:
            scope.jump(end)
    scope.place(end)


def alternatives(tree: Tree) -> list[Tree]:
    """Those of "A or B or C", if that is all that a tree says."""
    while (
        tree.rule.build is not _or and len(tree.children) == 1 and isinstance(child := tree.children[0], Tree)
    ):
        if (child.first, child.last) != (tree.first, tree.last):
            break
        tree = child
    if tree.rule.build is not _or:
        return [tree]
    return [each for child in tree.children if isinstance(child, Tree) for each in alternatives(child)]


_IF_DONE = f"[[{END}|,] [and] if (you|they) (do|did) [,|:] {{*body}}]"
_IF_NOT = f"[[{END}|,] (otherwise|if not|if (you|they) (don't|do not)) [,|:] {{*otherwise:body}}]"


@phrase("may", f"may {{*deeds}} {_IF_DONE} {_IF_NOT}")
def _may(scope: Scope, deeds: Tree, body: Tree | None = None, otherwise: Tree | None = None) -> None:
    no, end, before = Label(), Label(), scope.now
    said = scope.said(deeds)
    offer(scope, alternatives(deeds), no, f"You may {said[0].lower()}{said[1:]}")
    if body is not None:
        with scope.meaning(actor=scope.now.you):
            scope.build(body)
    scope.jump(end)
    scope.place(no)
    scope.now = before
    if otherwise is not None:
        with scope.apart(actor=scope.now.you):
            scope.build(otherwise)
    scope.place(end)


@phrase(
    "whole_step", f"(one|any|the first) {{people}} [who (wish|want) [to]] may {{*deeds}} {_IF_DONE} {_IF_NOT}"
)
def _first_may(
    scope: Scope, people: Group, deeds: Tree, body: Tree | None = None, otherwise: Tree | None = None
) -> None:
    """They are asked in turn, until one does."""
    end, said = Label(), scope.said(deeds)
    with scope.apart(), acting(scope, Selection(How.EACH, people, are_players=True)):
        no = Label()
        offer(scope, alternatives(deeds), no, f"You may {said[0].lower()}{said[1:]}")
        if body is not None:
            with scope.meaning(actor=scope.now.you):
                scope.build(body)
        scope.jump(end)
        scope.place(no)
    if otherwise is not None:
        with scope.apart():
            scope.build(otherwise)
    scope.place(end)


@phrase("choice", "[either] {*one:choice} [,] or {*other:single_deed}")
def _or(scope: Scope, one: Tree, other: Tree) -> None:
    offer(scope, alternatives(scope.tree))


@phrase("single_deed", "{*deed}")
def _deed(scope: Scope, deed: Tree) -> None:
    with scope.meaning(deed=deed):
        scope.build(deed)


STOCK.add("choice", "{single_deed}", nothing)
STOCK.add("choice", "must {single_deed}", nothing)


@phrase("single_deed", "secretly {*deed}")
def _secretly(scope: Scope, deed: Tree) -> None:
    with scope.meaning(is_secret=True):
        _deed(scope, deed)


@phrase("deed", f"choose [one] : {OPEN} {{*steps}} {CLOSE}")
def _choose_one(scope: Scope, steps: Tree) -> None:
    lines = groupby(clauses_in(steps), lambda clause: clause.part.tokens[0].line)
    _offer_as_written(scope, [list(clauses) for _, clauses in lines])


@phrase("deed", "choose [one] (:|-) {*one:chain} [,] or {*other:chain}")
def _choose_between(scope: Scope, one: Tree, other: Tree) -> None:
    _offer_as_written(scope, [[each] for each in (*alternatives(one), *alternatives(other))])


def _offer_as_written(scope: Scope, choices: list[list[Tree]]) -> None:
    """Whoever chooses, the steps are the reader's, as in "an opponent chooses one: draw a card or gain 2 Gold"."""
    names = [next((each for each in choice if each.part.keys[0] != "only"), choice[0]) for choice in choices]
    drafts, end = [Draft(scope.said(name), scope.now.actor, True) for name in names], Label()
    scope.menu(drafts, lambda: Asking.IF_ANY, end, "Choose one")
    for draft, choice in zip(drafts, choices, strict=True):
        with taken(scope, draft), scope.apart(skip=end, actor=scope.now.you):
            for clause in choice:
                scope.build(clause)
        scope.jump(end)
    scope.place(end)


# Picks


def _tell(scope: Scope, slot: int, choice: Choice) -> None:
    scope.emit(TellChoice(scope.now.actor, slot, choice, scope.now.is_secret), picks_may_follow=True)


@phrase("deed", "(choose|pick|select) {targets}")
def _choose(scope: Scope, targets: Selection) -> None:
    with all_at_once(scope, targets, Where.HAND) as group:
        if targets.are_players and isinstance(group, Held):
            _tell(scope, group.slot, Choice.THING)


@phrase("deed", "(choose|pick) a {family}")
def _choose_pile(scope: Scope, family: Family) -> None:
    choose_pile(scope, family)


@phrase("deed", "(choose|pick|name|guess) a {column}")
def _choose_printed(scope: Scope, column: int) -> None:
    """One of the numbers that the cards have there."""
    slot = scope.slot()
    number, low = values.HeldNumber(slot), values.PrintedAbove(printed(scope, column), LOWEST)
    is_printed = values.Equal(
        number, values.PrintedAbove(column, values.Sum(values.Sign.MINUS, number, Literal(1)))
    )
    scope.pick(Pick(slot, None, low, values.HighestPrinted(column), NOBODY, is_printed))
    _tell(scope, slot, Choice.NUMBER)
    scope.mean(number=number, numbers={**scope.now.numbers, column: number})


@phrase(
    "deed",
    "(choose|pick|name|bid) a number (from {low:number} to|between {low:number} and|up to) {high:number}",
)
def _choose_number(scope: Scope, high: Number, low: Number | None = None) -> None:
    slot = scope.slot()
    scope.pick(Pick(slot, None, low or Literal(0), high, NOBODY, None))
    _tell(scope, slot, Choice.NUMBER)
    scope.mean(number=values.HeldNumber(slot))


@phrase(
    "deed",
    "(choose|pick|name|guess) a {word_column} [other than {text}]",
    "(name|guess) a card [other than {text}]",
)
def _choose_word(scope: Scope, word_column: int = NAME, text: Word | None = None) -> None:
    slot = scope.slot()
    word = values.HeldWord(slot)
    scope.pick(Pick(slot, None, None, None, word_column, Not(values.SameWord(word, text)) if text else None))
    _tell(scope, slot, Choice.WORD)
    scope.mean(words={**scope.now.words, word_column: word})
