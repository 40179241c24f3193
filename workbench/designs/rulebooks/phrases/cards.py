"""Words for one card, and for any number of them."""

from dataclasses import replace

from workbench.designs.rulebooks.names import Family
from workbench.designs.rulebooks.phrases.common import (
    STOCK,
    as_count,
    candidate,
    known,
    phrase,
    same,
    usual_column,
)
from workbench.designs.rulebooks.phrases.kinds import (
    Comparison,
    among,
    controlled,
    on_top,
    other_card,
    with_number,
)
from workbench.designs.rulebooks.scope import Scope
from workbench.designs.rulebooks.selections import (
    MANY,
    How,
    Kind,
    Piles,
    Selection,
    Where,
    everyone,
    group_of,
    one_card,
    usual_pile,
)
from workbench.kit.rulebook import groups, values
from workbench.kit.rulebook.program import Group, Literal, Number, Word
from workbench.kit.rulebook.values import NumberOn, Sign, Sum

# One card


@phrase("card", "it", "that card", "that {adjective}")
def _it(scope: Scope, adjective: Kind | None = None) -> Selection:
    is_that = scope.tree.part.keys[0] == "that"
    return one_card(known(scope, (is_that and scope.now.found_card) or scope.now.it, "card"))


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


@phrase("card", "the given card")
def _given(scope: Scope) -> Selection:
    return one_card(known(scope, scope.now.given_card, "card in a heading"))


@phrase("card", "the drawn card")
def _drawn(scope: Scope) -> Selection:
    return Selection(How.ONE, known(scope, scope.now.drawn, "drawn card"))


@phrase("card", "the (top|last) card [(of|in|on|from) {place}]", "the top of {place}")
def _top(scope: Scope, place: Piles | None = None) -> Selection:
    return Selection(How.ONE, Kind((place or usual_pile(scope, "Deck"),)), is_top=True)


@phrase("card", "the (bottom|first) card (of|in|on|from) {place}")
def _bottom(_: Scope, place: Piles) -> Selection:
    return Selection(How.ONE, Kind((place,)))


def _best(scope: Scope, extreme: int, column: int, bound: Comparison | None = None) -> Kind:
    each = scope.held()
    score = Sum(Sign.TIMES, Literal(extreme), NumberOn(column, each))
    best = Kind(narrowed=lambda group: groups.Leaders(group, each.slot, score))
    return best if bound is None else best + with_number(scope, column, bound)


STOCK.add("detail", "with the {extreme} {column} [{bound}]", _best)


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


@phrase("cards", "the top card (of|in|on|from) (each|every) {family}")
def _each_top(scope: Scope, family: Family) -> Selection:
    return Selection(How.EACH, on_top(scope, (Piles(family.first, None, family, How.EACH),)))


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
    return Selection(How.EACH, controlled(scope, whose) + kind)


@phrase("cards", "{count} random {kind}", "{count} {kind} at random", "{count} {kind} at random {detail}")
def _random(_: Scope, count: Number, kind: Kind, detail: Kind = Kind()) -> Selection:  # noqa: B008
    return Selection(How.RANDOM, kind + detail, as_count(count))


@phrase("cards", "{count} [(chosen|target)] {kind}", "(any|target) {kind}")
def _some(_: Scope, kind: Kind, count: Number | None = None) -> Selection:
    return Selection(How.CHOSEN, kind, count and as_count(count))


@phrase("cards", "{count} of (them|those card)")
def _some_of(scope: Scope, count: Number) -> Selection:
    return _some(scope, among(scope), count)


@phrase("cards", "{count} of {whose} {kind}")
def _some_own(scope: Scope, count: Number, whose: Selection, kind: Kind) -> Selection:
    return _some(scope, controlled(scope, whose) + kind, count)


@phrase("cards", "another {kind}")
def _another(scope: Scope, kind: Kind) -> Selection:
    return Selection(How.CHOSEN, other_card(scope) + kind)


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
    cards = group_of(scope, Selection(How.EACH, controlled(scope)))
    return Selection(How.CHOSEN, groups.Together((cards, everyone(scope))))
