"""How steps are put together: in order, by conditions, in loops, and by players' choices."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from workbench.designs.rulebooks.matching import Tree
from workbench.designs.rulebooks.phrases.common import STOCK, phrase, same
from workbench.designs.rulebooks.scope import Draft, Label, Scope
from workbench.designs.rulebooks.selections import (
    How,
    Selection,
    Where,
    all_at_once,
    group_of,
    one_by_one,
)
from workbench.designs.rulebooks.tokens import CLOSE, END, OPEN, Token
from workbench.kit.rulebook import groups, values
from workbench.kit.rulebook.decisions import Asking, Choice, Pick, TellChoice
from workbench.kit.rulebook.flow_steps import BeginPhase, CountDown, HoldNumber, NextWord
from workbench.kit.rulebook.program import NAME, NOBODY, Group, Number, Test, Word
from workbench.kit.rulebook.values import Literal, Not

_THEN = "(and|then|,|, and|, then|and then)"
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
def _if(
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


@phrase("clause", "only if {*condition}")
def _only_if(scope: Scope, condition: Tree) -> None:
    with scope.apart():
        scope.require(scope.build(condition))
    if scope.draft is not None:
        scope.draft.is_hidden = True


@phrase("clause", f"(repeat|do) [this] {{count:times}} {_BODY}", "{count:times} : {*body}")
def _repeat(scope: Scope, count: Number, body: Tree) -> None:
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
def _for_each(scope: Scope, selection: Selection, body: Tree) -> None:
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


# Choices


def offer(scope: Scope, choices: Sequence[Tree], no: Label | None = None, prompt: str = "Choose one") -> None:
    """The actor takes one of several steps. With `no`, they may decline, and play goes on there."""
    drafts, end = [Draft(scope.said(choice), scope.now.actor, True) for choice in choices], Label()

    def asking() -> Asking:
        return Asking.ALWAYS if no and any(draft.is_hidden for draft in drafts) else Asking.IF_ANY

    scope.menu(
        drafts, asking, no or end, prompt, (lambda: "Decline") if no else None, by_verb=len(choices) == 1
    )
    for draft, choice in zip(drafts, choices, strict=True):
        scope.begin(draft)
        with scope.meaning(skip=no or end) if len(choices) == 1 else scope.apart(skip=no or end):
            scope.build(choice)
        if len(choices) > 1:
            scope.jump(end)
    scope.place(end)


def _alternatives(tree: Tree) -> list[Tree]:
    """Those of "A or B or C", if that is all that a tree says."""
    while (
        tree.rule.build is not _or and len(tree.children) == 1 and isinstance(child := tree.children[0], Tree)
    ):
        if (child.first, child.last) != (tree.first, tree.last):
            break
        tree = child
    if tree.rule.build is not _or:
        return [tree]
    return [each for child in tree.children if isinstance(child, Tree) for each in _alternatives(child)]


_IF_DONE = f"[[{END}|,] [and] if (you|they) (do|did) [,|:] {{*body}}]"
_IF_NOT = f"[[{END}|,] (otherwise|if not|if (you|they) (don't|do not)) [,|:] {{*otherwise:body}}]"


@phrase("may", f"may {{*deeds}} {_IF_DONE} {_IF_NOT}")
def _may(scope: Scope, deeds: Tree, body: Tree | None = None, otherwise: Tree | None = None) -> None:
    no, end, before = Label(), Label(), scope.now
    said = scope.said(deeds)
    offer(scope, _alternatives(deeds), no, f"You may {said[0].lower()}{said[1:]}")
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


@phrase("choice", "[either] {*one:choice} [,] or {*other:single_deed}")
def _or(scope: Scope, one: Tree, other: Tree) -> None:
    offer(scope, _alternatives(scope.tree))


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
    _offer_as_written(scope, clauses_in(steps))


@phrase("deed", "choose [one] (:|-) {*one:chain} [,] or {*other:chain}")
def _choose_between(scope: Scope, one: Tree, other: Tree) -> None:
    _offer_as_written(scope, [*_alternatives(one), *_alternatives(other)])


def _offer_as_written(scope: Scope, choices: list[Tree]) -> None:
    """Whoever chooses, the steps are the reader's, as in "an opponent chooses one: draw a card or gain 2 Gold"."""
    drafts, end = [Draft(scope.said(choice), scope.now.actor, True) for choice in choices], Label()
    scope.menu(drafts, lambda: Asking.IF_ANY, end, "Choose one")
    for draft, choice in zip(drafts, choices, strict=True):
        scope.begin(draft)
        with scope.apart(skip=end, actor=scope.now.you):
            scope.build(choice)
        scope.jump(end)
    scope.place(end)


STOCK.add("deeds", f"({{may}}|{{choice}}|{{choice}} {_THEN} {{deeds}})", nothing)
STOCK.add("their_deeds", f"({{may}}|{{choice}}|{{choice}} {_THEN} {{INFLECTED}} {{their_deeds}})", nothing)


@phrase("step", "(you|they) {*deeds}", "{subject} {*deeds:their_deeds}")
def _does(scope: Scope, deeds: Tree, subject: Selection | None = None) -> None:
    if subject is None:
        who = scope.now.you if scope.tree.part.keys[0] == "you" else scope.now.they
        if who is None:
            raise scope.error("No player has been named before this. Say who is meant.")
        subject = Selection(How.ONE, who, are_players=True)
    with acting(scope, subject):
        scope.build(deeds)


STOCK.add("step", "{choice}", nothing)
STOCK.add("step", "do nothing", nothing)


STOCK.add("qualified", "{whole_step}", nothing)


@phrase(
    "qualified", "{*step} [,] unless (you|they) {*deeds}", "{*step} [,] unless {players} {*deeds:their_deeds}"
)
def _unless_deed(scope: Scope, step: Tree, deeds: Tree, players: Selection | None = None) -> None:
    """In "each opponent loses 1 Life unless they discard a card", each decides for themselves."""
    said, word = scope.said(deeds), scope.tree.passage.tokens[deeds.first - 1].key

    def unless(payer: Selection, body: Tree) -> None:
        no, end = Label(), Label()
        with scope.apart(), acting(scope, payer):
            offer(scope, _alternatives(deeds), no, f"{said}, or else: {scope.said(body).lower()}")
        scope.jump(end)
        scope.place(no)
        scope.build(body)
        scope.place(end)

    first, last = step.children[0], step.children[-1]
    if (
        players is None
        and word == "they"
        and step.rule.build is _does
        and isinstance(first, Tree)
        and first is not last
    ):
        assert isinstance(last, Tree)
        with acting(scope, scope.build(first)) as player:
            unless(Selection(How.ONE, player, are_players=True), last)
    elif players is None:
        who = scope.now.you if word == "you" else scope.now.they
        if who is None:
            raise scope.error("No player has been named before this. Say who is meant.")
        unless(Selection(How.ONE, who, are_players=True), step)
    else:
        unless(players, step)


STOCK.add("qualified", "{step}", nothing)


@phrase("qualified", "({*step:whole_step}|{*step}) [,] (if|unless) {*condition}")
def _step_if(scope: Scope, step: Tree, condition: Tree) -> None:
    _if(scope, condition, step, is_so=scope.tree.passage.tokens[condition.first - 1].key == "if")


@phrase("qualified", "{*step} until {*condition}")
def _step_until(scope: Scope, step: Tree, condition: Tree) -> None:
    """It is done at least once."""
    again = scope.place(Label())
    scope.build(step)
    with scope.apart():
        test: Test = scope.build(condition)
    scope.jump(again, test)


STOCK.add("qualified", "{*body:step} [,] {count:times}", _repeat)
STOCK.add("qualified", "{*body:step} for {selection:each_of}", _for_each)
STOCK.add("chain", f"({{qualified}}|{{qualified}} {_THEN} {{chain}})", nothing)
STOCK.add("clause", f"({{qualified}}|{{qualified}} {_THEN} {{clause}})", nothing)


@phrase("step", "stop")
def _stop(scope: Scope) -> None:
    scope.jump(scope.now.stop)


@phrase("step", "begin [the] {QUOTED} [phase]")
def _phase(scope: Scope, quoted: Token) -> None:
    scope.emit(BeginPhase(quoted.text[1:-1]))


# Picks


def _tell(scope: Scope, slot: int, choice: Choice) -> None:
    scope.emit(TellChoice(scope.now.actor, slot, choice, scope.now.is_secret), picks_may_follow=True)


@phrase("deed", "(choose|pick|select) {targets}")
def _choose(scope: Scope, targets: Selection) -> None:
    with all_at_once(scope, targets, Where.HAND) as group:
        if targets.are_players and isinstance(group, groups.Held):
            _tell(scope, group.slot, Choice.THING)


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
    scope.pick(Pick(slot, None, None, None, word_column, text and Not(values.SameWord(word, text))))
    _tell(scope, slot, Choice.WORD)
    scope.mean(words={**scope.now.words, word_column: word})
