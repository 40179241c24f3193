"""Words that say which kind of card is meant."""

from collections.abc import Callable

from workbench.designs.rulebooks.matching import Tree
from workbench.designs.rulebooks.phrases.common import (
    STOCK,
    candidate,
    card_name,
    known,
    phrase,
    same,
    usual_column,
)
from workbench.designs.rulebooks.scope import Scope
from workbench.designs.rulebooks.selections import (
    How,
    Kind,
    Piles,
    Selection,
    Trait,
    everyone,
    group_of,
    in_play,
    members,
    one_card,
    test_of,
    usual_pile,
)
from workbench.designs.rulebooks.tokens import Token
from workbench.kit.rulebook import groups, values
from workbench.kit.rulebook.program import Counter, Number, Test, Word
from workbench.kit.rulebook.values import NumberOn

Comparison = Callable[[Number], Test]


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
def other_card(scope: Scope) -> Kind:
    return other_than(scope, one_card(known(scope, scope.now.this or scope.now.it, "card")))


@phrase("adjective", "(enemy|opposing)")
def _enemy(scope: Scope) -> Kind:
    return controlled(scope, Selection(How.EACH, groups.Side(scope.now.you, True), are_players=True))


@phrase("adjective", "(friend|friendly|ally|allied)")
def _friendly(scope: Scope) -> Kind:
    return controlled(scope, Selection(How.ONE, scope.now.you, are_players=True))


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
def controlled(scope: Scope, players: Selection | None = None) -> Kind:
    piles = in_play(scope, players or Selection(How.EACH, everyone(scope, True), are_players=True))
    if not piles:
        raise scope.error("No pile is declared to be `in play`. Add that to one, or name the pile here.")
    return Kind(piles)


@phrase("detail", "on top of {places}")
def on_top(scope: Scope, places: tuple[Piles, ...]) -> Kind:
    piles = [each for place in places for each in members(scope, place)]
    return Kind(
        among=groups.Together(
            tuple(groups.Top(group_of(scope, Selection(How.EACH, Kind((each,))))) for each in piles)
        )
    )


@phrase("detail", "(among|from|of) (them|those card)")
def among(scope: Scope) -> Kind:
    return Kind(among=known(scope, scope.now.it, "card"))


STOCK.add("detail", "(with|of|that have) {quality}", same)
STOCK.add("detail", "that be {state}", same)
STOCK.add("detail", "(that be not|without) {adjective}", _non)


@phrase("detail", "(named|called) {QUOTED}")
def _called(scope: Scope, quoted: Token) -> Kind:
    return _named(scope, quoted)


@phrase("detail", "(other than|except) {card}")
def other_than(scope: Scope, card: Selection) -> Kind:
    other = group_of(scope, card)
    return _with(lambda scope: values.Not(values.Same(candidate(scope), other)))


@phrase("detail", "(costing|that cost) {comparison}")
def _costing(scope: Scope, comparison: Comparison) -> Kind:
    return with_number(scope, usual_column(scope, "cost"), comparison)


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
def with_number(_: Scope, column: int, comparison: Comparison) -> Kind:
    return _with(lambda scope: comparison(NumberOn(column, candidate(scope))))


@phrase("quality", "that {column}")
def _that_number(scope: Scope, column: int) -> Kind:
    number = known(scope, scope.now.numbers.get(column), scope.names.columns[column])
    return with_number(scope, column, lambda found: values.Equal(found, number))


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
