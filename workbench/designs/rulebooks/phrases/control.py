"""How steps are put together: in order, by conditions, in loops, and by whom."""

from collections.abc import Iterator
from contextlib import contextmanager

from workbench.designs.rulebooks.acting import each_of, one_by_one
from workbench.designs.rulebooks.matching import Tree
from workbench.designs.rulebooks.names import Family
from workbench.designs.rulebooks.phrases.common import STOCK, phrase, same
from workbench.designs.rulebooks.scope import Label, Scope
from workbench.designs.rulebooks.selections import How, Selection, group_of
from workbench.designs.rulebooks.tokens import CLOSE, END, OPEN
from workbench.kit.rulebook import groups, values
from workbench.kit.rulebook.flow_steps import CountDown, HoldNumber, NextWord
from workbench.kit.rulebook.program import Group, Literal, Number
from workbench.kit.rulebook.values import Not

LOWEST = Literal(-(10**9))
THEN = "(and|then|,|, and|, then|and then)"
_BODY = "[,|:|then|, then] {*body}"
_OTHERWISE = f"[[{END}|,] (otherwise|else|if not) [,|:] {{*otherwise:body}}]"


def nothing(_: Scope, **built: object) -> None:
    """For a phrase whose parts are steps, which have added themselves."""


@phrase("steps", "{*first:clause}", f"{{*steps}} {END} [then] {{*first:clause}}")
def _steps(scope: Scope, first: Tree, steps: Tree | None = None) -> None:
    for clause in clauses_in(scope.tree):
        scope.build(clause)


def clauses_in(steps: Tree) -> list[Tree]:
    found: list[Tree] = []
    while True:
        *earlier, last = (child for child in steps.children if isinstance(child, Tree))
        found.append(last)
        if not earlier:
            return found[::-1]
        steps = earlier[0]


STOCK.add("body", f"({{clause}}|{OPEN} {{steps}} {CLOSE})", nothing)


@phrase("clause", f"(if|unless) {{*condition}} {_BODY} {_OTHERWISE}")
def conditional(
    scope: Scope, condition: Tree, body: Tree, otherwise: Tree | None = None, is_so: bool | None = None
) -> None:
    no, end = Label(), Label()
    with scope.apart():
        test = scope.build(condition)
        scope.jump(no, test if (scope.tree.part.keys[0] == "if" if is_so is None else is_so) else Not(test))
        scope.build(body)
    if otherwise is not None:
        scope.jump(end)
    scope.place(no)
    if otherwise is not None:
        with scope.apart():
            scope.build(otherwise)
        scope.place(end)


@phrase("clause", "only if {*condition} [(,|and|then|:) {*clause}]")
def _only_if(scope: Scope, condition: Tree, clause: Tree | None = None) -> None:
    with scope.apart():
        scope.require(scope.build(condition))
    if scope.draft is not None:
        scope.draft.is_hidden = True
    if clause is not None:
        scope.build(clause)


@phrase("clause", f"(repeat|do) [this] {{count:times}} {_BODY}", "{count:times} : {*body}")
def repeat(scope: Scope, count: Number, body: Tree) -> None:
    slot, done = scope.slot(), Label()
    scope.emit(HoldNumber(slot, count))
    again = scope.place(Label())
    scope.emit(lambda: CountDown(slot, done.at))
    with scope.apart():
        scope.build(body)
    scope.jump(again)
    scope.place(done)


STOCK.add("times", "{number} time", same)
STOCK.constants("times", {"once": Literal(1), "twice": Literal(2)})


@phrase("clause", f"[repeat] (while|until) {{*condition}} {_BODY}")
def _while(scope: Scope, condition: Tree, body: Tree) -> None:
    again, done = scope.place(Label()), Label()
    with scope.apart():
        test = scope.build(condition)
        scope.jump(done, test if "while" in scope.tree.part.keys[:2] else Not(test))
        scope.build(body)
    scope.jump(again)
    scope.place(done)


@phrase("clause", f"for {{selection:each_of}} {_BODY}")
def for_each(scope: Scope, selection: Selection, body: Tree) -> None:
    with scope.apart(), one_by_one(scope, selection):
        scope.build(body)


STOCK.add("each_of", "(each|every) {people}", lambda _, people: Selection(How.EACH, people, are_players=True))
STOCK.add("each_of", "(each|every) {kind}", lambda _, kind: Selection(How.EACH, kind))
STOCK.add("each_of", "each of {cards}", same)


@phrase("clause", f"for (each|every) {{word_column}} {_BODY}")
def _for_each_word(scope: Scope, word_column: int, body: Tree) -> None:
    slot, done = scope.slot(), Label()
    scope.emit(HoldNumber(slot, Literal(0)))
    again = scope.place(Label())
    scope.emit(lambda: NextWord(slot, word_column, done.at))
    with scope.apart(words={**scope.now.words, word_column: values.HeldWord(slot)}):
        scope.build(body)
    scope.jump(again)
    scope.place(done)


@phrase("each_of", "{each_of} [,] from [the] {extreme} {column} [to [the] {to:extreme}] [,]")
def _in_order(scope: Scope, each_of: Selection, extreme: int, column: int, to: int = 0) -> Selection:
    each = scope.held()
    score = values.Sum(values.Sign.TIMES, Literal(-extreme), values.NumberOn(column, each))
    return Selection(How.EACH, groups.Sorted(group_of(scope, each_of), each.slot, score))


@phrase("clause", f"for (each|every) {{family}} {_BODY}")
def _for_each_pile(scope: Scope, family: Family, body: Tree) -> None:
    with scope.apart(), each_of(scope, family):
        scope.build(body)


@phrase("clause", f"for (each|every) {{column}} {_BODY}")
def _for_each_number(scope: Scope, column: int, body: Tree) -> None:
    slot, done = scope.slot(), Label()
    number, following = (
        values.HeldNumber(slot),
        values.PrintedAbove(printed(scope, column), values.HeldNumber(slot)),
    )
    scope.emit(HoldNumber(slot, LOWEST))
    again = scope.place(Label())
    scope.jump(done, Not(values.Equal(number, following)))
    scope.emit(HoldNumber(slot, following))
    with scope.apart(numbers={**scope.now.numbers, column: number}, number=number):
        scope.build(body)
    scope.jump(again)
    scope.place(done)


def printed(scope: Scope, column: int) -> int:
    if column >= scope.names.printed_columns:
        raise scope.error("This needs a column of the sheet, not a counter. Name one.")
    return column


@phrase("subject", "{players} [[,] in turn] [[,] (starting|beginning) with {player} [,]]")
def _subject(scope: Scope, players: Selection, player: Selection | None = None) -> Selection:
    if player is None:
        return players
    each = scope.held()
    in_order = groups.Seats(group_of(scope, player), True)
    group = groups.Matching(in_order, each.slot, values.Among(each, group_of(scope, players)))
    return Selection(How.EACH, group, are_players=True)


@contextmanager
def acting(scope: Scope, subject: Selection) -> Iterator[Group]:
    with one_by_one(scope, subject) as player, scope.meaning(actor=player):
        if player is not scope.now.you:
            scope.mean(they=player)
        yield player


@phrase("clause", "{subject} : {*body}")
def _as_player(scope: Scope, subject: Selection, body: Tree) -> None:
    """Under it, `you` is that player."""
    with acting(scope, subject) as player, scope.meaning(you=player):
        scope.mean(they=player)
        scope.build(body)
