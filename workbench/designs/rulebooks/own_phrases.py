"""The phrases that a rulebook adds: with `Define`, with `To`, and in Python."""

from contextlib import ExitStack
from typing import Any

from workbench.designs.rulebooks.acting import all_at_once, one_by_one
from workbench.designs.rulebooks.matching import Builder, Tree, pattern_of
from workbench.designs.rulebooks.names import Names
from workbench.designs.rulebooks.phrases import STOCK
from workbench.designs.rulebooks.phrases.common import for_player, same
from workbench.designs.rulebooks.phrases.players import others
from workbench.designs.rulebooks.scope import Label, Scope
from workbench.designs.rulebooks.selections import How, Kind, Selection, Where, group_of
from workbench.designs.rulebooks.tokens import Passage, Sentence
from workbench.kit.errors import InputError
from workbench.kit.rulebook import Seat, program, python_phrases, values
from workbench.kit.rulebook.flow_steps import HoldNumber, HoldWord
from workbench.kit.rulebook.program import Literal, Number
from workbench.kit.state import Player, Record
from workbench.kit.vocabulary import HOLE, Word, vocabulary_of

DEFINABLE = ("a_kind", "some_people", "number", "condition", "targets")
STOCK.add("a_kind", "[a|any] {kind}", same)
STOCK.add("some_people", "[a|any] {people}", same)
STOCK.add("some_people", "another {people}", others)


def name_in(heading: Passage) -> str:
    """A heading less its first word."""
    if len(heading.tokens) < 2 or not pattern_of(heading.text[heading.tokens[1].start : heading.end]):
        raise heading.error(f"Put a name after {heading.tokens[0].text!r}.")
    return " ".join(heading.text[heading.tokens[1].start : heading.end].split())


def define(sentence: Sentence, names: Names) -> Tree:
    """A name for a kind of card or player, a number or a condition. It means what its words would mean there."""
    symbol, tree = names.grammar.parse_any(DEFINABLE, sentence.body)
    name = pattern_of(name_in(sentence.heading))

    def built(scope: Scope) -> Any:
        return scope.build(tree)

    def of_player(scope: Scope, whose: Selection | None = None) -> Any:
        player = group_of(scope, whose) if whose else scope.now.actor
        with scope.meaning(you=player):
            return for_player(scope, tree, player)

    def of_card(scope: Scope, card: Selection) -> Any:
        with scope.apart(it=group_of(scope, card, Where.HAND)):
            return scope.build(tree)

    def held(scope: Scope, how_many: Any) -> Any:
        return how_many(of_player(scope))

    add = names.grammar.add
    if symbol == "a_kind":
        add("adjective", name, built)
    elif symbol == "some_people":
        add("people", name, built)
    elif symbol == "number" and {"it", "its"} & set(sentence.body.keys):
        add("amount", f"({{card:whose_card}} {name}|the {name} of {{card}})", of_card)
    elif symbol == "number":
        add("amount", f"[the|{{whose}}] {name}", of_player)
        add("holding", f"{{how_many}} {name}", held)
    else:
        add(*(("fact", name) if symbol == "condition" else ("targets", f"[a|any] {name}")), built)
    return tree


class Procedure:
    """`To destroy a card: …` makes `destroy` a deed. In it, `it`, `that player` and `N` are what it is given."""

    def __init__(self, sentence: Sentence, names: Names) -> None:
        self.sentence = sentence
        self.steps: Tree | None = None
        pattern = pattern_of(name_in(sentence.heading))
        words = f" {pattern} "
        self._column = next((at for at, name in enumerate(names.word_columns) if f" a {name} " in words), 0)
        word = (f" a {names.word_columns[self._column]} ", " {text} ")
        for said, hole in (
            (" a card ", " {cards} "),
            (" a player ", " {players} "),
            (" N ", " {count} "),
            word,
        ):
            if words.count(said) > 1:
                raise sentence.heading.error(f"A heading may have{said}only once. Split it into two.")
            words = words.replace(said, hole)
        if words.split()[0].startswith("{"):
            raise sentence.heading.error("Start with a verb, as in `To destroy a card`.")
        self._build: Builder = self._built
        names.grammar.add("deed", words, self._build)

    def read(self, names: Names) -> None:
        """In its own steps, its words mean what they would without it."""
        self.steps = names.grammar.parse("steps", self.sentence.body, without=self._build)

    def _built(
        self,
        scope: Scope,
        cards: Selection | None = None,
        players: Selection | None = None,
        count: Number | None = None,
        text: program.Word | None = None,
    ) -> None:
        assert self.steps is not None
        if self.steps in scope.now.inside:
            raise scope.error("This would be a part of itself, without end. Use `repeat` instead.")
        if count is not None and not isinstance(count, Literal | values.Slider):
            scope.emit(HoldNumber(slot := scope.slot(), count))
            count = values.HeldNumber(slot)
        words, end = dict(scope.now.words), Label()
        if text is not None and not isinstance(text, values.Quoted):
            scope.emit(HoldWord(slot := scope.slot(), text))
            text = values.HeldWord(slot)
        words |= {self._column: text} if text else {}
        with ExitStack() as stack:
            where = Where.IN_PLAY if any(pile.is_in_play for pile in scope.names.piles) else Where.HAND
            card = cards and stack.enter_context(one_by_one(scope, cards, where))
            player = players and stack.enter_context(one_by_one(scope, players))
            meanings = {
                "it": card or scope.now.it,
                "they": player or scope.now.they,
                "inside": (*scope.now.inside, self.steps),
            }
            with scope.apart(
                you=scope.now.actor, given=count, given_card=card, words=words, stop=end, **meanings
            ):
                scope.build(self.steps)
            if end.is_used:
                scope.place(end)


def add_python_phrases(rules: type, names: Names) -> None:
    for word in (word for role, words in vocabulary_of(rules).items() if role != "trigger" for word in words):
        if not word.method or any(hole.cls not in (int, Record) for hole in word.holes):
            raise InputError(
                f"{word.wording!r} cannot be used in a rulebook, where a hole is a whole number or {{target}}."
            )
        parts = HOLE.split(word.wording.replace("(s)", ""))
        holes = ["{targets}" if name == "target" else f"{{{name}:count}}" for name in parts[1::3]]
        pattern = " ".join(
            f"{pattern_of(text)} {hole}" for text, hole in zip(parts[::3], [*holes, ""], strict=True)
        )
        gives_players = isinstance(word.classes, type) and issubclass(word.classes, Player | Seat)
        symbol = {"effect": "deed", "condition": "fact", "target": "people" if gives_players else "noun"}[
            word.role
        ]
        names.grammar.add(symbol, pattern, _python_builder(word, symbol))


def _python_builder(word: Word, symbol: str) -> Builder:
    def built(scope: Scope, targets: Selection | None = None, **numbers: Number) -> Any:
        in_order = sorted((hole for hole in word.holes if hole.cls is int), key=lambda hole: hole.at)
        spoken = python_phrases.Spoken(
            word.wording, scope.now.actor, tuple(numbers[hole.name.lower()] for hole in in_order)
        )
        if symbol == "fact":
            return python_phrases.PythonCondition(spoken)
        if symbol != "deed":
            group = python_phrases.PythonTarget(spoken)
            return group if symbol == "people" else Kind(among=group)
        with all_at_once(scope, targets or Selection(How.ONE, scope.now.actor, are_players=True)) as things:
            scope.emit(python_phrases.PythonEffect(spoken, things))
        return None

    return built
