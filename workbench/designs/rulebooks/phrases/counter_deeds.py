"""What a player can do with counters, cards' numbers and dice."""

from workbench.designs.rulebooks.acting import all_at_once, one_by_one, single
from workbench.designs.rulebooks.matching import Tree
from workbench.designs.rulebooks.names import place_of
from workbench.designs.rulebooks.phrases.common import STOCK, phrase, same, usual_column
from workbench.designs.rulebooks.phrases.numbers import count_of, times_each
from workbench.designs.rulebooks.scope import Draft, Label, Scope
from workbench.designs.rulebooks.selections import Selection, everyone, group_of
from workbench.kit.rulebook import groups, number_steps, values
from workbench.kit.rulebook.decisions import Asking, Pick
from workbench.kit.rulebook.flow_steps import HoldNumber
from workbench.kit.rulebook.number_steps import Alter, Altering, Count, Counting
from workbench.kit.rulebook.program import NOBODY, Counter, Group, Literal, Number, Word
from workbench.kit.rulebook.table import Until
from workbench.kit.rulebook.values import AtLeast, HeldNumber, Sign, Sum

Amount = tuple[Number, Counter]


@phrase(
    "sum", "{number:count} [(more|extra)] {counter}", "{number} [in] {counter}", "{counter} equal to {number}"
)
def _sum(_: Scope, number: Number, counter: Counter) -> Amount:
    return number, counter


@phrase("sum", "{number:count} {counter} (for each|for every|per) {per}")
def _sum_for_each(scope: Scope, number: Number, counter: Counter, per: Number) -> Amount:
    return times_each(scope, number, per), counter


@phrase("sum", "all [of] [(your|their|the)] {counter}")
def _all(scope: Scope, counter: Counter) -> Amount:
    return count_of(scope, counter), counter


@phrase("sums", "{sum}", "{sums} (and|,) {sum}")
def _sums(_: Scope, sum: Amount, sums: tuple[Amount, ...] = ()) -> tuple[Amount, ...]:
    return (*sums, sum)


STOCK.constants(
    "counting",
    {"(gain|get|score|earn|take|receive|+|gain +|get +)": Counting.GAIN, "(lose|-)": Counting.LOSE},
)


@phrase("deed", "{counting} {sums}")
def _count(scope: Scope, counting: Counting, sums: tuple[Amount, ...]) -> None:
    for number, counter in sums:
        scope.emit(Count(scope.now.actor, counter, counting, number))


@phrase("deed", "(pay|spend) {sums}")
def _pay(scope: Scope, sums: tuple[Amount, ...]) -> None:
    for number, counter in sums:
        draft, due = scope.draft, number
        if draft is not None:
            due = Sum(Sign.PLUS, draft.paid[counter.name], number) if counter.name in draft.paid else number
        purse = count_of(scope, counter)
        if draft is not None and draft.is_offered:
            draft.paid[counter.name] = due
            draft.require(AtLeast(purse, due))
        else:
            scope.require(AtLeast(purse, number), is_cost=True)
        scope.emit(Count(scope.now.actor, counter, Counting.PAY, number), picks_may_follow=True)


@phrase("count_of", "[the] {counter}", "{whose} {counter}")
def _count_of(_: Scope, counter: Counter, whose: Selection | None = None) -> tuple[Counter, Selection | None]:
    return counter, whose


STOCK.constants("raising", {"(raise|increase)": Counting.GAIN, "(lower|reduce|decrease)": Counting.LOSE})


@phrase("deed", "(set|reset) {count_of} to {number}", "{counting:raising} {count_of} by {number}")
@phrase("step", "{count_of} become {number}")
def _set(
    scope: Scope,
    count_of: tuple[Counter, Selection | None],
    number: Number,
    counting: Counting = Counting.SET,
) -> None:
    counter, whose = count_of
    if whose is None or counter.is_shared:
        scope.emit(Count(scope.now.actor, counter, counting, number))
        return
    with one_by_one(scope, whose) as player:
        scope.emit(Count(player, counter, counting, number))


@phrase("deed", "add {number} to {count_of}")
def _add(scope: Scope, number: Number, count_of: tuple[Counter, Selection | None]) -> None:
    _set(scope, count_of, number, Counting.GAIN)


@phrase("deed", "(remove|subtract|take) {number} from {count_of}")
def _subtract(scope: Scope, number: Number, count_of: tuple[Counter, Selection | None]) -> None:
    _set(scope, count_of, number, Counting.LOSE)


def _transfer(scope: Scope, amount: Amount, giver: Group, taker: Group, into: Counter | None = None) -> None:
    """As much of it as the giver has."""
    (number, counter), slot = amount, scope.slot()
    scope.emit(HoldNumber(slot, Sum(Sign.LOWER, number, values.CountOf(counter, giver))))
    scope.emit(Count(giver, counter, Counting.LOSE, HeldNumber(slot)))
    scope.emit(Count(taker, into or counter, Counting.GAIN, HeldNumber(slot)))


@phrase("deed", "(give|pay) {sum} to {players}", "(give|pay) {players} {sum}")
def _give(scope: Scope, sum: Amount, players: Selection) -> None:
    with one_by_one(scope, players) as taker:
        _transfer(scope, sum, scope.now.actor, taker)


@phrase("deed", "(take|steal) {sum} from {players}")
def _steal(scope: Scope, sum: Amount, players: Selection) -> None:
    with one_by_one(scope, players) as giver:
        _transfer(scope, sum, giver, scope.now.actor)


@phrase("deed", "(move|put) {sum} (to|into|in) [(the|your|their)] {counter}")
def _bank(scope: Scope, sum: Amount, counter: Counter) -> None:
    _transfer(scope, sum, scope.now.actor, scope.now.actor, counter)


@phrase("deed", "(set|change) [the] {note} to {text}")
@phrase("step", "[the] {note} become {text}")
def _note(scope: Scope, note: int, text: Word) -> None:
    scope.emit(number_steps.Note(note, text))


# Cards' numbers

Changes = tuple[tuple[Number, int], ...]

STOCK.constants(
    "until",
    {
        "(this turn|until [the] end of [the] turn)": Until.TURN,
        "(this round|until [the] end of [the] round)": Until.ROUND,
    },
)
STOCK.add("signed", "[+] {count}", same)
STOCK.add("signed", "- {count}", lambda _, count: Sum(Sign.MINUS, Literal(0), count))


@phrase(
    "changes",
    "{number:signed} {column}",
    "{column} equal to {number}",
    "{changes} and {number:signed} {column}",
)
def _changes(_: Scope, number: Number, column: int, changes: Changes = ()) -> Changes:
    return (*changes, (number, column))


@phrase("changes", "{number:signed} {column} (for each|for every|per) {per}")
def _changes_for_each(scope: Scope, number: Number, column: int, per: Number) -> Changes:
    return ((times_each(scope, number, per), column),)


@phrase("changes", "{attack:signed} / {health:signed}")
def _both_stats(scope: Scope, attack: Number, health: Number) -> Changes:
    return (attack, usual_column(scope, "attack")), (health, usual_column(scope, "health"))


@phrase("deed", "give {cards} {changes} [{until}]", "(put|add|place) {changes} (on|to) {cards}")
@phrase("step", "{cards} (get|gain|have) {changes} [{until}]")
def _alter(scope: Scope, cards: Selection, changes: Changes, until: Until = Until.EVER) -> None:
    with all_at_once(scope, cards) as group:
        for number, column in changes:
            scope.emit(
                Alter(group, column, Altering.ADD, number, Until.RECOUNT if scope.is_lasting else until)
            )


@phrase("deed", "remove {changes} from {cards}")
@phrase("step", "{cards} lose {changes} [{until}]")
def _lower(scope: Scope, cards: Selection, changes: Changes, until: Until = Until.EVER) -> None:
    _alter(
        scope,
        cards,
        tuple((Sum(Sign.MINUS, Literal(0), number), column) for number, column in changes),
        until,
    )


@phrase("deed", "set ({cards:whose_card} {column}|the {column} of {cards}) to {*number} [{until}]")
def _set_number(scope: Scope, cards: Selection, column: int, number: Tree, until: Until = Until.EVER) -> None:
    with one_by_one(scope, cards) as card:
        scope.emit(
            Alter(
                card, column, Altering.SET, scope.build(number), Until.RECOUNT if scope.is_lasting else until
            )
        )


@phrase("step", "{cards} become {column}", "{cards} be no longer {column}")
def _become(scope: Scope, cards: Selection, column: int) -> None:
    with all_at_once(scope, cards) as group:
        scope.emit(
            Alter(group, column, Altering.SET, Literal(int("longer" not in scope.tree.part.keys)), Until.EVER)
        )


@phrase("deed", "heal {cards} [by {number}]", "(heal|restore) {number} [health] (to|on|from) {cards}")
def _heal(scope: Scope, cards: Selection, number: Number | None = None) -> None:
    with all_at_once(scope, cards) as group:
        scope.emit(
            Alter(
                group, usual_column(scope, "health"), Altering.RESTORE, number or Literal(10**9), Until.EVER
            )
        )


@phrase(
    "deed",
    "heal {number:plain} [health]",
    "heal {players} by {number}",
    "(heal|restore) {number} [health] to {players}",
)
def _heal_player(scope: Scope, number: Number, players: Selection | None = None) -> None:
    _set(scope, (_life(scope), players), number, Counting.GAIN)


def _life(scope: Scope) -> Counter:
    if (life := scope.names.counter_like("Life")) is None:
        raise scope.error(
            "This needs a counter called Life or Health. Declare one, or say which counter changes."
        )
    return life


def _damage(scope: Scope, source: Group | None, targets: Group, number: Number) -> None:
    health, life = place_of("health", scope.names.columns), scope.names.counter_like("Life")
    scope.emit(
        number_steps.Damage(scope.now.actor, source or groups.Together(()), targets, number, health, life)
    )


@phrase("deed", "deal {number} [damage] to {targets}", "deal damage equal to {number} to {targets}")
@phrase(
    "step",
    "{card} deal ({number} [damage]|damage equal to {number}) to {targets}",
    "{targets} take {number} damage",
)
def _deal_damage(scope: Scope, number: Number, targets: Selection, card: Selection | None = None) -> None:
    source = group_of(scope, card) if card else scope.now.this
    if targets.are_players:
        _life(scope)
    else:
        usual_column(scope, "health")
    with all_at_once(scope, targets) as group:
        _damage(scope, source, group, number)


@phrase("step", "{card} fight {cards}")
def _fight(scope: Scope, card: Selection, cards: Selection) -> None:
    one, attack = group_of(scope, card), usual_column(scope, "attack")
    usual_column(scope, "health")
    other = single(scope, cards)
    _damage(scope, one, other, values.NumberOn(attack, one))
    _damage(scope, other, one, values.NumberOn(attack, other))


# Dice and auctions


@phrase("deed", "roll {count} die [(with|of) {sides:count} side]", "roll {count} {sides:plain} [-] sided die")
def _roll(scope: Scope, count: Number, sides: Number | None = None) -> None:
    slot = scope.slot()
    scope.emit(number_steps.Roll(scope.now.actor, count, sides or Literal(6), slot))
    scope.mean(number=HeldNumber(slot), roll=HeldNumber(slot))


@phrase("step", "hold a auction (in|with|for) {counter} [among {players}]")
def _auction(scope: Scope, counter: Counter, players: Selection | None = None) -> None:
    """The winner pays, and is then `that player`."""
    bidder, bid, result, done, out = groups.Bidder(), scope.slot(), scope.held(), Label(), Label()
    scope.emit(number_steps.OpenAuction(group_of(scope, players) if players else everyone(scope)))
    again = scope.place(Label())
    scope.jump(done, values.Exists(bidder, result.slot, None))
    low = Sum(Sign.PLUS, values.HighBid(), Literal(1))
    high = Sum(Sign.LOWER, values.CountOf(counter, bidder), Sum(Sign.PLUS, values.HighBid(), Literal(20)))
    raised = Draft("Bid", bidder, True, picks=[Pick(bid, None, low, high, NOBODY, None)])
    with scope.meaning(actor=bidder):
        asking = Asking.ALWAYS if counter.is_secret else Asking.IF_ANY
        scope.menu([raised], lambda: asking, out, f"Bid {counter.name}, or pass", lambda: "Pass")
    for label, amount in ((raised.start, HeldNumber(bid)), (out, None)):
        scope.place(label)
        scope.emit(number_steps.Bid(amount))
        scope.jump(again)
    scope.place(done)
    scope.emit(number_steps.CloseAuction(result.slot))
    scope.emit(Count(result, counter, Counting.PAY, HeldNumber(result.slot)))
    scope.mean(they=result, number=HeldNumber(result.slot))
