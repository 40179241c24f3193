"""Words for piles and cards."""

from collections.abc import Callable
from dataclasses import replace

from workbench.designs.rulebooks.matching import Tree
from workbench.designs.rulebooks.phrases.common import (
    STOCK,
    as_count,
    candidate,
    card_name,
    known,
    phrase,
    same,
    usual_column,
)
from workbench.designs.rulebooks.scope import Scope
from workbench.designs.rulebooks.selections import (
    MANY,
    How,
    Kind,
    Piles,
    Selection,
    Trait,
    Where,
    everyone,
    group_of,
    in_play,
    one_card,
    test_of,
    usual_pile,
)
from workbench.designs.rulebooks.tokens import Token
from workbench.kit.rulebook import groups, values
from workbench.kit.rulebook.program import Counter, Group, Number, Test, Word
from workbench.kit.rulebook.values import Literal, NumberOn, Sign, Sum

Comparison = Callable[[Number], Test]

# Piles


@phrase("place", "[the] {pile} [pile]", "{whose} [own] {pile} [pile]")
def _place(_: Scope, pile: int, whose: Selection | None = None) -> Piles:
    return Piles(pile, whose)


@phrase("place", "(each|every|all|all the|any|a) {pile} [pile]")
def _every_place(scope: Scope, pile: int) -> Piles:
    return Piles(pile, Selection(How.EACH, everyone(scope, True), are_players=True))


@phrase("places", "{place}", "{places} (or|and|,) {place}")
def _places(_: Scope, place: Piles, places: tuple[Piles, ...] = ()) -> tuple[Piles, ...]:
    return (*places, place)


# Kinds of card


def _with(trait: Trait) -> Kind:
    return Kind(traits=(trait,))


STOCK.constants("noun", {"card": Kind()})
STOCK.add("noun", "{adjective}", same)


@phrase("adjective", "{word}")
def _word(_: Scope, word: str) -> Kind:
    return _with(lambda scope: values.HasWord(candidate(scope), values.Quoted(word)))


@phrase("adjective", "{QUOTED}")
def _named(scope: Scope, quoted: Token) -> Kind:
    return _word(scope, card_name(scope, quoted))


@phrase("adjective", "non {adjective}")
def _non(_: Scope, adjective: Kind) -> Kind:
    return _with(lambda scope: values.Not(test_of(scope, adjective, candidate(scope))))


@phrase("adjective", "other")
def _other(scope: Scope) -> Kind:
    return _other_than(scope, one_card(known(scope, scope.now.this or scope.now.it, "card")))


@phrase("adjective", "(enemy|opposing)")
def _enemy(scope: Scope) -> Kind:
    return _controlled(scope, Selection(How.EACH, groups.Side(scope.now.you, True), are_players=True))


@phrase("adjective", "(friend|friendly|ally|allied)")
def _friendly(scope: Scope) -> Kind:
    return _controlled(scope, Selection(How.ONE, scope.now.you, are_players=True))


@phrase("adjective", "damaged")
def _damaged(scope: Scope) -> Kind:
    column = usual_column(scope, "health")
    return _with(lambda scope: values.IsLowered(column, candidate(scope)))


@phrase("described", "{noun}", "{adjective} {described}")
def _described(_: Scope, noun: Kind = Kind(), adjective: Kind = Kind(), described: Kind = Kind()) -> Kind:  # noqa: B008
    return adjective + noun + described


@phrase("described", "{adjective} or {other:adjective} [card]")
def _either(_: Scope, adjective: Kind, other: Kind) -> Kind:
    return _with(
        lambda scope: values.Either(*(test_of(scope, each, candidate(scope)) for each in (adjective, other)))
    )


STOCK.add("kind", "{described}", same)


@phrase("kind", "{kind} {detail}", "{kind} and {detail}")
def _detailed(_: Scope, kind: Kind, detail: Kind) -> Kind:
    return kind + detail


@phrase("detail", "(in|on|from|of) {places}")
def _in(_: Scope, places: tuple[Piles, ...]) -> Kind:
    return Kind(places)


@phrase("detail", "in play", "[that] {players} (control|have in play)")
def _controlled(scope: Scope, players: Selection | None = None) -> Kind:
    piles = in_play(scope, players or Selection(How.EACH, everyone(scope, True), are_players=True))
    if not piles:
        raise scope.error("No pile is declared to be `in play`. Add that to one, or name the pile here.")
    return Kind(piles)


@phrase("detail", "(among|from|of) (them|those card)")
def _among(scope: Scope) -> Kind:
    return Kind(among=known(scope, scope.now.it, "card"))


STOCK.add("detail", "(with|of|that have) {quality}", same)
STOCK.add("detail", "that be {state}", same)
STOCK.add("detail", "(that be not|without) {adjective}", _non)


@phrase("detail", "(named|called) {QUOTED}")
def _called(scope: Scope, quoted: Token) -> Kind:
    return _named(scope, quoted)


@phrase("detail", "(other than|except) {card}")
def _other_than(scope: Scope, card: Selection) -> Kind:
    other = group_of(scope, card)
    return _with(lambda scope: values.Not(values.Same(candidate(scope), other)))


@phrase("detail", "(costing|that cost) {comparison}")
def _costing(scope: Scope, comparison: Comparison) -> Kind:
    return _quality(scope, usual_column(scope, "cost"), comparison)


@phrase("detail", "where {*condition}")
def _where(_: Scope, condition: Tree) -> Kind:
    def trait(scope: Scope) -> Test:
        with scope.apart(it=candidate(scope)):
            built: Test = scope.build(condition)
        return built

    return _with(trait)


@phrase("detail", "[that] (you|they) can (afford|pay for) (in|with) {counter}")
def _affordable(scope: Scope, counter: Counter) -> Kind:
    purse = values.CountOf(counter, scope.now.actor)
    return _costing(scope, lambda cost: values.AtLeast(purse, cost))


@phrase("detail", "(that follow|following) suit [in {place}]")
def _following(scope: Scope, place: Piles | None = None) -> Kind:
    trick = group_of(scope, Selection(How.EACH, Kind((place or usual_pile(scope, "Trick"),))))
    suit = usual_column(scope, "suit")
    return Kind(narrowed=lambda hand: groups.Following(hand, trick, suit))


@phrase("detail", "(that match|matching) {card} in {any_columns}")
@phrase("likeness", "match {card} in {any_columns}")
def _matching(scope: Scope, card: Selection, any_columns: tuple[tuple[bool, int], ...]) -> Kind:
    other = group_of(scope, card)

    def trait(scope: Scope) -> Test:
        tests: list[Test] = [
            values.SameWord(values.WordOn(column, candidate(scope)), values.WordOn(column, other))
            if is_words
            else values.Equal(NumberOn(column, candidate(scope)), NumberOn(column, other))
            for is_words, column in any_columns
        ]
        while len(tests) > 1:
            tests[-2:] = [values.Either(*tests[-2:])]
        return tests[0]

    return _with(trait)


@phrase("any_column", "{column}", "{word_column}")
def _any_column(_: Scope, column: int | None = None, word_column: int = 0) -> tuple[bool, int]:
    return (True, word_column) if column is None else (False, column)


@phrase("any_columns", "{any_column}", "{any_columns} (or|,) {any_column}")
def _any_columns(
    _: Scope, any_column: tuple[bool, int], any_columns: tuple[tuple[bool, int], ...] = ()
) -> object:
    return (*any_columns, any_column)


@phrase("quality", "[a] {column} [of] {comparison}", "{comparison:how_many} {column}")
def _quality(_: Scope, column: int, comparison: Comparison) -> Kind:
    return _with(lambda scope: comparison(NumberOn(column, candidate(scope))))


@phrase("quality", "the same {any_columns} as {card}")
def _same_as(scope: Scope, any_columns: tuple[tuple[bool, int], ...], card: Selection) -> Kind:
    return _matching(scope, card, any_columns)


@phrase("quality", "{text}", "[the] {word_column} {text}")
def _with_word(_: Scope, text: Word, word_column: int = 0) -> Kind:
    return _with(lambda scope: values.HasWord(candidate(scope), text))


STOCK.add("state", "[a] {described}", same)
STOCK.add("state", "[of] {text}", _with_word)


@phrase("state", "(in|on) {places}")
def _lies_in(scope: Scope, places: tuple[Piles, ...]) -> Kind:
    group = group_of(scope, Selection(How.EACH, Kind(places)))
    return _with(lambda scope: values.Among(candidate(scope), group))


# One card


@phrase("card", "it", "that card", "that {adjective}")
def _it(scope: Scope, adjective: Kind | None = None) -> Selection:
    return one_card(known(scope, scope.now.it, "card"))


@phrase("card", "this [card]", "self", "this {adjective}")
def _this(scope: Scope, adjective: Kind | None = None) -> Selection:
    if scope.now.this is None:
        raise scope.error("Only a card's own text can speak of `this card`. Use `it`.")
    return one_card(scope.now.this)


STOCK.constants("ordinal", {"first": 0, "second": 1, "third": 2, "(chosen|played|last)": -1})


@phrase("card", "the {ordinal} [chosen] card")
def _chosen(scope: Scope, ordinal: int) -> Selection:
    if len(scope.now.chosen) <= max(ordinal, 0):
        raise scope.error("Not so many cards have been chosen before this. Choose it first.")
    return one_card(scope.now.chosen[ordinal])


@phrase("card", "the drawn card")
def _drawn(scope: Scope) -> Selection:
    return Selection(How.ONE, known(scope, scope.now.drawn, "drawn card"))


@phrase("card", "the (top|last) card [(of|in|on|from) {place}]", "the top of {place}")
def _top(scope: Scope, place: Piles | None = None) -> Selection:
    return Selection(How.ONE, Kind((place or usual_pile(scope, "Deck"),)), is_top=True)


@phrase("card", "the (bottom|first) card (of|in|on|from) {place}")
def _bottom(_: Scope, place: Piles) -> Selection:
    return Selection(How.ONE, Kind((place,)))


def _best(scope: Scope, extreme: int, column: int) -> Kind:
    each = scope.held()
    score = Sum(Sign.TIMES, Literal(extreme), NumberOn(column, each))
    return Kind(narrowed=lambda group: groups.Leaders(group, each.slot, score))


STOCK.add("detail", "with the {extreme} {column}", _best)


@phrase("card", "the (winning card|best card) (of|in) {place} [[,] with {text} as trump]")
def winning_card(scope: Scope, place: Piles, text: Word | None = None) -> Selection:
    trick = group_of(scope, Selection(How.EACH, Kind((place,))))
    return one_card(values.BestOfTrick(trick, usual_column(scope, "suit"), usual_column(scope, "rank"), text))


@phrase("card", "the {kind}")
def _the(scope: Scope, kind: Kind) -> Selection:
    """In the plural it is all of them."""
    is_plural = any(
        token.text.casefold() != token.key for token in scope.tree.part.tokens[1:2] if token.text.isalpha()
    )
    return Selection(How.EACH if is_plural else How.ONE, kind)


# Any number of cards


@phrase("cards", "(them|those card)")
def _them(scope: Scope) -> Selection:
    return Selection(How.EACH, known(scope, scope.now.it, "card"))


@phrase("cards", "the (rest|other)")
def _rest(scope: Scope) -> Selection:
    """Of the cards that were last drawn or looked at, those not since chosen."""
    group, picked = known(scope, scope.now.drawn, "group of cards"), known(scope, scope.now.it, "card")
    return Selection(
        How.EACH,
        Kind(traits=(lambda scope: values.Not(values.Among(candidate(scope), picked)),), among=group),
    )


@phrase("cards", "the top {count} card [(of|in|on|from) {place}]")
def _tops(scope: Scope, count: Number, place: Piles | None = None) -> Selection:
    return replace(_top(scope, place), how=How.EACH, count=count)


@phrase("cards", "{place}", "{whose} whole {pile}")
def _whole(_: Scope, place: Piles | None = None, whose: Selection | None = None, pile: int = 0) -> Selection:
    return Selection(How.EACH, Kind((place or Piles(pile, whose),)))


@phrase("cards", "{card}")
def _card(scope: Scope, card: Selection) -> Selection:
    is_several = scope.tree.part.tokens[-1].text.casefold() == "cards" and card.source is scope.now.drawn
    return replace(card, how=How.EACH) if is_several else card


@phrase("cards", "(each|every|all|all the) {kind}")
def _each(_: Scope, kind: Kind) -> Selection:
    return Selection(How.EACH, kind)


@phrase("cards", "[(all|each of)] {whose} {kind}")
def _of_player(scope: Scope, whose: Selection, kind: Kind) -> Selection:
    return Selection(How.EACH, _controlled(scope, whose) + kind)


@phrase("cards", "{count} random {kind}", "{count} {kind} at random", "{count} {kind} at random {detail}")
def _random(_: Scope, count: Number, kind: Kind, detail: Kind = Kind()) -> Selection:  # noqa: B008
    return Selection(How.RANDOM, kind + detail, as_count(count))


@phrase("cards", "{count} [(chosen|target)] {kind}", "(any|target) {kind}")
def _some(_: Scope, kind: Kind, count: Number | None = None) -> Selection:
    return Selection(How.CHOSEN, kind, count and as_count(count))


@phrase("cards", "{count} of (them|those card)")
def _some_of(scope: Scope, count: Number) -> Selection:
    return _some(scope, _among(scope), count)


@phrase("cards", "{count} of {whose} {kind}")
def _some_own(scope: Scope, count: Number, whose: Selection, kind: Kind) -> Selection:
    return _some(scope, _controlled(scope, whose) + kind, count)


@phrase("cards", "another {kind}")
def _another(scope: Scope, kind: Kind) -> Selection:
    return Selection(How.CHOSEN, _other(scope) + kind)


@phrase("cards", "up to {count} {kind}", "any number of {kind}")
def _up_to(_: Scope, kind: Kind, count: Number = MANY) -> Selection:
    return Selection(How.CHOSEN, kind, count, is_optional=True)


@phrase("cards", "no {kind}")
def _no(_: Scope, kind: Kind) -> Selection:
    return Selection(How.NONE, kind)


STOCK.add("targets", "{cards}", same)
STOCK.add("targets", "{players}", same)


@phrase("targets", "{cards} (or|and) {players}", "{players} (or|and) {cards}")
def _cards_or_players(scope: Scope, cards: Selection, players: Selection) -> Selection:
    both: Group = groups.Together((group_of(scope, cards, Where.IN_PLAY), group_of(scope, players)))
    return Selection(How.EACH if "and" in scope.tree.part.keys else How.CHOSEN, both)


@phrase("targets", "any target")
def _any_target(scope: Scope) -> Selection:
    cards = group_of(scope, Selection(How.EACH, _controlled(scope)))
    return Selection(How.CHOSEN, groups.Together((cards, everyone(scope))))
