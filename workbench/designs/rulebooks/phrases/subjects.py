"""Whole steps: a deed with whoever does it, and any condition or count that follows it."""

from workbench.designs.rulebooks.matching import Tree
from workbench.designs.rulebooks.phrases.choices import alternatives, offer
from workbench.designs.rulebooks.phrases.common import STOCK, phrase
from workbench.designs.rulebooks.phrases.control import (
    THEN,
    acting,
    conditional,
    for_each,
    nothing,
    repeat,
)
from workbench.designs.rulebooks.scope import Label, Scope
from workbench.designs.rulebooks.selections import How, Selection
from workbench.designs.rulebooks.tokens import Token
from workbench.kit.moves import Verb
from workbench.kit.rulebook.decisions import TellAction
from workbench.kit.rulebook.flow_steps import BeginPhase
from workbench.kit.rulebook.program import Test

STOCK.add("deeds", f"({{may}}|{{choice}}|{{choice}} {THEN} {{deeds}})", nothing)
STOCK.add("their_deeds", f"({{may}}|{{choice}}|{{choice}} {THEN} {{INFLECTED}} {{their_deeds}})", nothing)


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


@phrase("qualified", "{subject} {*deeds:their_deeds} [,] (if|unless) {*condition}")
def _each_if(scope: Scope, subject: Selection, deeds: Tree, condition: Tree) -> None:
    """It is tested for each of them, when their turn comes."""
    with acting(scope, subject):
        _step_if(scope, deeds, condition)


@phrase(
    "qualified", "{*step} [,] unless (you|they) {*deeds}", "{*step} [,] unless {players} {*deeds:their_deeds}"
)
def _unless_deed(scope: Scope, step: Tree, deeds: Tree, players: Selection | None = None) -> None:
    """In "each opponent loses 1 Life unless they discard a card", each decides for themselves."""
    said, word = scope.said(deeds), scope.tree.passage.tokens[deeds.first - 1].key

    def unless(payer: Selection, body: Tree) -> None:
        no, end = Label(), Label()
        with scope.apart(), acting(scope, payer):
            offer(scope, alternatives(deeds), no, f"{said}, or else: {scope.said(body).lower()}")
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
    conditional(scope, condition, step, is_so=scope.tree.passage.tokens[condition.first - 1].key == "if")


@phrase("qualified", "{*step} until {*condition}")
def _step_until(scope: Scope, step: Tree, condition: Tree) -> None:
    """It is done at least once."""
    again = scope.place(Label())
    scope.build(step)
    with scope.apart():
        test: Test = scope.build(condition)
    scope.jump(again, test)


STOCK.add("qualified", "{*body:step} [,] {count:times}", repeat)
STOCK.add("qualified", "{*body:step} for {selection:each_of}", for_each)
STOCK.add("chain", f"({{qualified}}|{{qualified}} {THEN} {{chain}})", nothing)
STOCK.add("clause", f"({{qualified}}|{{qualified}} {THEN} {{clause}})", nothing)


@phrase("step", "stop")
def _stop(scope: Scope) -> None:
    scope.jump(scope.now.stop)


@phrase("step", "cancel (it|the (action|ability|play))", "the (action|ability) (fail|be (cancelled|blocked))")
def _cancel(scope: Scope) -> None:
    scope.jump(scope.now.cancel)


@phrase("deed", "say {QUOTED}")
def _say(scope: Scope, quoted: Token) -> None:
    scope.emit(TellAction(scope.now.actor, Verb(quoted.text[1:-1], "")), picks_may_follow=True)


@phrase("step", "begin [the] {QUOTED} [phase]")
def _phase(scope: Scope, quoted: Token) -> None:
    scope.emit(BeginPhase(quoted.text[1:-1]))
