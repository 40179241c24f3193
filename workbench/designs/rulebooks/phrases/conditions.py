"""Words for what may or may not be so."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from workbench.designs.rulebooks.matching import Tree
from workbench.designs.rulebooks.phrases.common import STOCK, for_player, phrase, same
from workbench.designs.rulebooks.phrases.numbers import count_of
from workbench.designs.rulebooks.scope import Scope
from workbench.designs.rulebooks.selections import (
    How,
    Kind,
    Piles,
    Selection,
    Where,
    everyone,
    group_of,
    members,
    one_player,
    quantified,
    test_of,
)
from workbench.kit.rulebook import values
from workbench.kit.rulebook.program import Counter, Group, Literal, Number, Test, Word
from workbench.kit.rulebook.values import AtLeast, Equal, Exists, Not, Sign, Size, Sum

Comparison = Callable[[Number], Test]

_BOUNDS: dict[str, Callable[[Number, Number], Test]] = {
    "(at least {N}|no (less|fewer) than {N}|{N} or (more|higher|above|greater))": AtLeast,
    "((at most|up to|no more than) {N}|{N} or (less|fewer|lower|below))": lambda found, bound: AtLeast(
        bound, found
    ),
    "((more|greater|higher) than|above|over) {N}": lambda found, bound: Not(AtLeast(bound, found)),
    "((less|fewer|lower) than|below|under) {N}": lambda found, bound: Not(AtLeast(found, bound)),
    "(exactly|equal to|the same as) {N}": Equal,
}


def _bounded(test: Callable[[Number, Number], Test]) -> Callable[..., Comparison]:
    return lambda _, number: lambda found: test(found, number)


for _pattern, _test in _BOUNDS.items():
    STOCK.add("bound", _pattern.replace("{N}", "{number}"), _bounded(_test))

STOCK.add("comparison", "{bound}", same)
STOCK.add("comparison", "{number}", _bounded(Equal))
STOCK.add("how_many", "{bound}", same)
STOCK.constants(
    "how_many",
    {"no": lambda found: AtLeast(Literal(0), found), "(any|some)": lambda found: AtLeast(found, Literal(1))},
)
STOCK.constants(
    "comparison",
    {
        word: lambda found, left=left: Equal(Sum(Sign.REMAINDER, found, Literal(2)), Literal(left))
        for left, word in enumerate(["even", "odd"])
    },
)


@phrase("comparison", "(from {low:amount} to|between {low:amount} and) {high:amount}")
def _between(_: Scope, low: Number, high: Number) -> Comparison:
    return lambda found: values.Both(AtLeast(found, low), AtLeast(high, found))


@phrase("how_many", "{count}")
def _so_many(_: Scope, count: Number) -> Comparison:
    """To have 7 cards is to have at least 7, but to have 0 is to have none."""
    is_none = isinstance(count, Literal) and not count.number
    return lambda found: AtLeast(count, found) if is_none else AtLeast(found, count)


# What a player has. It is about the actor.


@phrase("holding", "{how_many} {counter} [left]")
def _has_counter(scope: Scope, how_many: Comparison, counter: Counter) -> Test:
    return how_many(count_of(scope, counter))


@phrase("holding", "a {kind}")
def _has_a(scope: Scope, kind: Kind) -> Test:
    return Exists(group_of(scope, Selection(How.EACH, kind), Where.OWN), scope.slot(), None)


@phrase("holding", "another {kind}")
def _has_another(scope: Scope, kind: Kind) -> Test:
    other = scope.now.this or scope.now.it
    if other is None:
        raise scope.error("No card has been named before this. Say `a` in place of `another`.")
    each = scope.held()
    return Exists(
        group_of(scope, Selection(How.EACH, kind), Where.OWN), each.slot, Not(values.Same(each, other))
    )


@phrase("holding", "{how_many} {kind} [left]")
def _has_cards(scope: Scope, how_many: Comparison, kind: Kind) -> Test:
    return how_many(Size(group_of(scope, Selection(How.EACH, kind), Where.OWN)))


@phrase("holding", "{how_many} {kind} (of|with) (the same|one) {any_column} [(in|on) {places}]")
def _has_alike(
    scope: Scope,
    how_many: Comparison,
    kind: Kind,
    any_column: tuple[bool, int],
    places: tuple[Piles, ...] = (),
) -> Test:
    cards = group_of(scope, Selection(How.EACH, kind + Kind(places)), Where.OWN)
    return how_many(values.Patterns(values.Pattern.MOST_ALIKE, cards, any_column[1], any_column[0]))


@phrase("holding", "a empty {pile}")
def _has_empty(scope: Scope, pile: int) -> Test:
    return _empty(scope, Piles(pile))


@phrase("holding", "the {extreme} {*number}")
def _has_most(scope: Scope, extreme: int, number: Tree) -> Test:
    other = scope.held()
    own, theirs = scope.build(number), for_player(scope, number, other)
    return Not(Exists(everyone(scope), other.slot, Not(AtLeast(*(own, theirs)[::extreme]))))


STOCK.constants("more", {"(more|a higher|higher)": 1, "(fewer|less|a lower|lower)": -1})


@phrase("holding", "{more} {*amount} than {players}")
def _has_more(scope: Scope, more: int, amount: Tree, players: Selection) -> Test:
    own = scope.build(amount)
    return quantified(
        scope, players, lambda other: Not(AtLeast(*(for_player(scope, amount, other), own)[::more]))
    )


STOCK.add("holding", "{one:holding} and {other:holding}", lambda _, one, other: values.Both(one, other))

# Conditions

STOCK.add(
    "condition", "{one:condition} or {other:conjunction}", lambda _, one, other: values.Either(one, other)
)
STOCK.add("condition", "{conjunction}", same)
STOCK.add(
    "conjunction", "{one:conjunction} (and|but) {other:fact}", lambda _, one, other: values.Both(one, other)
)
STOCK.add("conjunction", "{fact}", same)
STOCK.add("fact", "\\( {condition} \\)", same)
STOCK.add("fact", "not {fact}", lambda _, fact: Not(fact))
STOCK.constants("is", {"be": True, "(be not|isn't|aren't)": False})
STOCK.constants("has", {"(have|hold)": True, "(do not|don't) (have|hold)": False})


def _if(is_so: bool, test: Test) -> Test:
    return test if is_so else Not(test)


@phrase("fact", "{players} {has} {*holding}")
def _player_has(scope: Scope, players: Selection, has: bool, holding: Tree) -> Test:
    return quantified(scope, players, lambda player: _if(has, for_player(scope, holding, player)))


@phrase("fact", "{players} control {how_many} {kind}")
def _controls(scope: Scope, players: Selection, how_many: Comparison, kind: Kind) -> Test:
    def test(player: Group) -> Test:
        piles = tuple(
            Piles(at, one_player(player)) for at, pile in enumerate(scope.names.piles) if pile.is_in_play
        )
        return how_many(Size(group_of(scope, Selection(How.EACH, Kind(piles) + kind))))

    return quantified(scope, players, test)


@phrase("fact", "{place} {so:is} empty", "{place} run out")
def _empty(scope: Scope, place: Piles, so: bool = True) -> Test:
    return _pile_has(scope, place, so, lambda found: AtLeast(Literal(0), found), Kind())


@phrase("fact", "{place} {has} {how_many} {kind} [left]")
def _pile_has(scope: Scope, place: Piles, has: bool, how_many: Comparison, kind: Kind) -> Test:
    def test(holder: Group) -> Test:
        own = replace(kind, piles=(replace(place, holders=one_player(holder)),))
        return _if(has, how_many(Size(group_of(scope, Selection(How.EACH, own)))))

    if place.family and place.which is How.CHOSEN:
        tests = [_pile_has(scope, each, has, how_many, kind) for each in members(scope, place)]
        return reduce(values.Either, tests)
    holders = place.holders or one_player(scope.now.actor)
    if holders.how is How.EACH and scope.tree.part.keys[0] in ("a", "any"):
        holders = replace(holders, how=How.CHOSEN)
    with scope.apart() if place.holders is None else scope.meaning():
        return quantified(scope, holders, test)


@phrase("fact", "there be a {kind}")
def _there_is(scope: Scope, kind: Kind) -> Test:
    return quantified(scope, Selection(How.CHOSEN, kind), lambda card: values.Same(card, card))


@phrase(
    "fact",
    "there be {how_many} {people} [left]",
    "[only] {how_many:exactly} {people} (be left|remain|be [still] in)",
)
def _players_left(_: Scope, how_many: Comparison, people: Group) -> Test:
    return how_many(Size(people))


STOCK.add("exactly", "{bound}", same)
STOCK.add("exactly", "{number:plain}", _bounded(lambda found, bound: AtLeast(bound, found)))


@phrase("fact", "there be {how_many} {kind} [left]")
def _there_are(scope: Scope, how_many: Comparison, kind: Kind) -> Test:
    return how_many(Size(group_of(scope, Selection(How.EACH, kind))))


@phrase("fact", "it be round {comparison}")
def _round(_: Scope, comparison: Comparison) -> Test:
    return comparison(values.RoundNumber())


@phrase("fact", "{cards} {so:is} {kind:state}", "{cards} {so:has} {kind:quality}")
def _card_is(scope: Scope, cards: Selection, so: bool, kind: Kind) -> Test:
    return quantified(scope, cards, lambda card: _if(so, test_of(scope, kind, card)))


@phrase("fact", "{cards} {kind:likeness}")
def _card_matches(scope: Scope, cards: Selection, kind: Kind) -> Test:
    return _card_is(scope, cards, True, kind)


@phrase("fact", "{players} {so:is} out [of the (round|game)]")
def _is_out(scope: Scope, players: Selection, so: bool) -> Test:
    if players.how is not How.ONE and scope.tree.part.keys[1] in ("player", "be"):
        players = replace(players, source=everyone(scope, True))
    return quantified(scope, players, lambda player: _if(not so, values.IsIn(player)))


@phrase("fact", "{player} {so:is} [still] in [the (round|game)]")
def _is_in(scope: Scope, player: Selection, so: bool) -> Test:
    return _is_out(scope, player, not so)


@phrase("fact", "{players} {so:is} {other:players}")
def _is_player(scope: Scope, players: Selection, so: bool, other: Selection) -> Test:
    group = group_of(scope, other)
    return quantified(scope, players, lambda player: _if(so, values.Among(player, group)))


@phrase("fact", "{text} {so:is} [the same as] {other:text}")
def _same_word(_: Scope, text: Word, so: bool, other: Word) -> Test:
    return _if(so, values.SameWord(text, other))


@phrase("fact", "{number} {so:is} {comparison}", "{number} equal {comparison}")
def _compare(_: Scope, number: Number, comparison: Comparison, so: bool = True) -> Test:
    return _if(so, comparison(number))


@phrase("fact", "{number} reach {other:number}")
def _reaches(_: Scope, number: Number, other: Number) -> Test:
    return AtLeast(number, other)
