"""Words for numbers, and for the words that cards have."""

from difflib import get_close_matches

from workbench.designs.rulebooks import sliders
from workbench.designs.rulebooks.matching import Tree
from workbench.designs.rulebooks.phrases.common import STOCK, card_name, for_player, known, phrase, same
from workbench.designs.rulebooks.scope import Scope
from workbench.designs.rulebooks.selections import How, Kind, Piles, Selection, Where, everyone, group_of
from workbench.designs.rulebooks.tokens import Token
from workbench.kit.rulebook import groups, values
from workbench.kit.rulebook.program import NAME, Counter, Group, Literal, Number, Word
from workbench.kit.rulebook.values import NumberOn, Pattern, Sign, Size, Sum, Total

_SPELT = "zero one two three four five six seven eight nine ten eleven twelve"


@phrase("plain", "{NUMBER}")
def _digits(scope: Scope, number: Token) -> Number:
    if len(number.text) > 12 or int(number.text) > sliders.LARGEST:
        raise scope.error(f"Use a number of up to {sliders.LARGEST:,}.")
    return Literal(int(number.text))


@phrase("plain", "{SLIDER}")
def _slider(scope: Scope, slider: Token) -> Number:
    keys, key = list(scope.names.sliders), sliders.key_in(slider)
    if key not in keys:
        close = "".join(f"{{{each.replace('_', ' ')}}}" for each in get_close_matches(key, keys, 1))
        cure = (
            f"Did you mean {close}?" if close else "Give it its number in the rulebook, as in {hand size: 5}."
        )
        raise scope.tree.passage.error(
            f"There is no such slider. {cure}", scope.tree.first, scope.tree.last, close
        )
    return values.Slider(keys.index(key))


STOCK.constants("plain", {word: Literal(number) for number, word in enumerate(_SPELT.split())})
STOCK.constants("count", {"a": Literal(1)})
STOCK.add("count", "({plain}|{plain:quantity})", same)
STOCK.add("count", "\\( {number} \\)", same)

STOCK.constants("sum_sign", {"(plus|+)": Sign.PLUS, "(minus|-)": Sign.MINUS})
STOCK.constants(
    "product_sign", {"(times|*)": Sign.TIMES, "(divided by|/)": Sign.OVER, "(modulo|mod)": Sign.REMAINDER}
)
STOCK.constants("pick_sign", {"(higher|greater|larger)": Sign.HIGHER, "(lower|lesser|smaller)": Sign.LOWER})


@phrase("number", "{left:number} {sign:sum_sign} {right:product}")
@phrase("product", "{left:product} {sign:product_sign} {right:amount}")
@phrase("amount", "the {sign:pick_sign} of {left:number} and {right:amount}")
def _sum(_: Scope, left: Number, sign: Sign, right: Number) -> Number:
    return Sum(sign, left, right)


STOCK.add("number", "{product}", same)
STOCK.add("product", "{amount}", same)
STOCK.add("amount", "({plain}|{plain:quantity})", same)
STOCK.add("amount", "\\( {number} \\)", same)
STOCK.add("amount", "(-|minus) {plain}", lambda _, plain: Sum(Sign.MINUS, Literal(0), plain))
STOCK.add("amount", "half [of] {amount}", lambda _, amount: Sum(Sign.OVER, amount, Literal(2)))
STOCK.add("amount", "(twice|double) {amount}", lambda _, amount: Sum(Sign.TIMES, amount, Literal(2)))


@phrase("quantity", "that (number|many|much|amount)", "the (chosen number|price)")
def _that_number(scope: Scope) -> Number:
    return known(scope, scope.now.number, "number")


@phrase("quantity", "(that|the chosen|the named) {column}")
def _that_column(scope: Scope, column: int) -> Number:
    return known(scope, scope.now.numbers.get(column), scope.names.columns[column])


@phrase("quantity", "N")
def _given(scope: Scope) -> Number:
    if scope.now.given is None:
        raise scope.error(
            "N can only be used under a heading that has it, as in `To score N:`. Write a number."
        )
    return scope.now.given


@phrase("quantity", "the (roll|result)")
def _roll(scope: Scope) -> Number:
    return known(scope, scope.now.roll, "roll")


STOCK.constants("amount", {"the round [number]": values.RoundNumber()})


@phrase("amount", "[the] {counter}", "{whose} {counter}")
def count_of(scope: Scope, counter: Counter, whose: Selection | None = None) -> Number:
    if whose is None or counter.is_shared:
        return values.CountOf(counter, None if counter.is_shared else scope.now.actor)
    return values.CountOf(counter, group_of(scope, whose))


@phrase("amount", "{whose} team 's {*amount}", "[the] team 's {*amount}")
def _of_team(scope: Scope, amount: Tree, whose: Selection | None = None) -> Number:
    player = group_of(scope, whose) if whose else scope.now.actor
    return _over_players(scope, amount, groups.Together((player, groups.Side(player, False))))


@phrase("amount", "[the] total {*amount} of {people:players_group}")
def _over_players(scope: Scope, amount: Tree, people: Group) -> Number:
    each = scope.held()
    return Total(people, each.slot, for_player(scope, amount, each))


STOCK.add("players_group", "{players}", lambda scope, players: group_of(scope, players))


@phrase("amount", "{whose} seat number", "the number of players before {whose:player}")
def _seat(scope: Scope, whose: Selection) -> Number:
    return values.SeatNumber(group_of(scope, whose))


@phrase("amount", "{card:whose_card} {column}", "the {column} (of|on) {card}")
def _number_on(scope: Scope, card: Selection, column: int) -> Number:
    group = group_of(scope, card, Where.HAND)
    if card.how is How.EACH:
        return _total(scope, column, group)
    return NumberOn(column, group)


@phrase("some_cards", "(in|on|of) {places}", "(of|among) {cards}")
def _some_cards(scope: Scope, places: tuple[Piles, ...] = (), cards: Selection | None = None) -> Group:
    return group_of(scope, cards or Selection(How.EACH, Kind(places)))


STOCK.add("some_cards", "of {kind}", lambda scope, kind: group_of(scope, Selection(How.EACH, kind)))


@phrase("amount", "[the] [total] {column} {some_cards}")
def _total(scope: Scope, column: int, some_cards: Group) -> Number:
    each = scope.held()
    return Total(some_cards, each.slot, NumberOn(column, each))


@phrase("amount", "[the] {extreme} {column} {some_cards}")
def _extreme_on(scope: Scope, extreme: int, column: int, some_cards: Group) -> Number:
    each = scope.held()
    score = Sum(Sign.TIMES, Literal(extreme), NumberOn(column, each))
    return NumberOn(column, groups.Leaders(some_cards, each.slot, score))


@phrase("amount", "the {extreme} {counter} [(of|among) {players}]")
def _extreme_count(scope: Scope, extreme: int, counter: Counter, players: Selection | None = None) -> Number:
    each, among = scope.held(), group_of(scope, players) if players else everyone(scope)
    score = Sum(Sign.TIMES, Literal(extreme), values.CountOf(counter, each))
    return values.CountOf(counter, groups.Leaders(among, each.slot, score))


@phrase("amount", "[the] number of {people}")
def _number_of_players(_: Scope, people: Group) -> Number:
    return Size(people)


@phrase("amount", "[the] number of {kind}", "{kind}")
def number_of_cards(scope: Scope, kind: Kind) -> Number:
    return Size(group_of(scope, Selection(How.EACH, kind), Where.OWN))


@phrase("amount", "[the] size of {place}", "{place} size")
def _size(scope: Scope, place: Piles) -> Number:
    return number_of_cards(scope, Kind((place,)))


@phrase("amount", "[the] [number of] different {any_column} {some_cards}")
def _different(_: Scope, any_column: tuple[bool, int], some_cards: Group) -> Number:
    return values.Patterns(Pattern.DIFFERENT, some_cards, any_column[1], any_column[0])


@phrase("amount", "[the] (largest|biggest) set of one {any_column} {some_cards}")
def _alike(_: Scope, any_column: tuple[bool, int], some_cards: Group) -> Number:
    return values.Patterns(Pattern.MOST_ALIKE, some_cards, any_column[1], any_column[0])


@phrase("amount", "[the] longest run of {column} {some_cards}")
def _run(_: Scope, column: int, some_cards: Group) -> Number:
    return values.Patterns(Pattern.LONGEST_RUN, some_cards, column, False)


@phrase("amount", "[the] total of the lowest {column} (of|in) each run {some_cards}")
def _run_starts(_: Scope, column: int, some_cards: Group) -> Number:
    return values.Patterns(Pattern.RUN_STARTS, some_cards, column, False)


@phrase("table", "{plain}", "{table} (,|/|or) {plain}")
def _table(_: Scope, plain: Number, table: tuple[Number, ...] = ()) -> tuple[Number, ...]:
    return (*table, plain)


@phrase("amount", "{table} by {amount}")
def _lookup(_: Scope, table: tuple[Number, ...], amount: Number) -> Number:
    return values.Lookup(table, amount)


@phrase("product", "{amount} (for each|for every|per) {per}")
def times_each(_: Scope, amount: Number, per: Number) -> Number:
    return Sum(Sign.TIMES, amount, per)


@phrase("per", "[{plain}] {people}", "[{plain}] {kind}", "[{plain}] {counter} [(you|they) have]")
def _per(
    scope: Scope,
    plain: Number | None = None,
    people: Group | None = None,
    kind: Kind | None = None,
    counter: Counter | None = None,
) -> Number:
    if kind is not None:
        number: Number = Size(group_of(scope, Selection(How.EACH, kind)))
    else:
        number = Size(people) if people else count_of(scope, known(scope, counter, "counter"))
    return number if plain is None else Sum(Sign.OVER, number, plain)


STOCK.add("per", "different {any_column} {some_cards}", _different)

# Words

STOCK.add("text", "{word}", lambda _, word: values.Quoted(word))
STOCK.add("text", "[the] {note}", lambda _, note: values.Noted(note))
STOCK.constants("text", {"nothing": values.Quoted("")})


@phrase("text", "{QUOTED}")
def _quoted(scope: Scope, quoted: Token) -> Word:
    return values.Quoted(card_name(scope, quoted))


@phrase("text", "{card:whose_card} {word_column}", "the {word_column} of {card}")
def _word_on(scope: Scope, card: Selection, word_column: int) -> Word:
    return values.WordOn(word_column, group_of(scope, card, Where.HAND))


@phrase("text", "(that|the chosen|the named) {word_column}", "the named card")
def _that_word(scope: Scope, word_column: int = NAME) -> Word:
    return known(scope, scope.now.words.get(word_column), scope.names.word_columns[word_column])
