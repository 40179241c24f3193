"""Words for players."""

from workbench.designs.rulebooks.matching import Tree
from workbench.designs.rulebooks.phrases.cards import winning_card
from workbench.designs.rulebooks.phrases.common import STOCK, as_count, for_player, known, phrase, same
from workbench.designs.rulebooks.scope import Scope
from workbench.designs.rulebooks.selections import How, Piles, Selection, everyone, group_of, one_player
from workbench.kit.rulebook import groups, values
from workbench.kit.rulebook.program import Group, Literal, Number, Word
from workbench.kit.rulebook.values import Sign, Sum


@phrase("people", "player")
def _players(scope: Scope) -> Group:
    return everyone(scope)


@phrase("people", "(opponent|rival|enemy player)")
def _opponents(scope: Scope) -> Group:
    return groups.Side(scope.now.actor, True)


@phrase("people", "(partner|teammate)")
def _partners(scope: Scope) -> Group:
    return groups.Side(scope.now.actor, False)


@phrase("people", "other {people}")
def others(scope: Scope, people: Group) -> Group:
    return _except(scope, people, one_player(scope.now.actor))


@phrase("people", "{people} (other than|except) {player}")
def _except(scope: Scope, people: Group, player: Selection) -> Group:
    each = scope.held()
    return groups.Matching(people, each.slot, values.Not(values.Same(each, group_of(scope, player))))


STOCK.add("people", "{people} (still in|who be [still] in) [the (round|game)]", same)


@phrase("people", "player [,] in or out [,]")
def _in_or_out(scope: Scope) -> Group:
    return everyone(scope, True)


@phrase("people", "player [who be] out [of the (round|game)]")
def _out(scope: Scope) -> Group:
    each = scope.held()
    return groups.Matching(everyone(scope, True), each.slot, values.Not(values.IsIn(each)))


@phrase("people", "{people} (with|who have) the {extreme} {*number}")
def leading(scope: Scope, people: Group, extreme: int, number: Tree) -> Group:
    each = scope.held()
    score = for_player(scope, number, each)
    return groups.Leaders(people, each.slot, score if extreme > 0 else Sum(Sign.MINUS, Literal(0), score))


@phrase("people", "{people} (with|who have) {*holding}", "{people} (where|for whom) {*holding:condition}")
def _holding(scope: Scope, people: Group, holding: Tree) -> Group:
    each = scope.held()
    return groups.Matching(people, each.slot, for_player(scope, holding, each))


# One player


@phrase("player", "(you|yourself)")
def _you(scope: Scope) -> Selection:
    return one_player(scope.now.you)


@phrase("player", "(they|them|themself|themselves)", "that (player|opponent)", "the chosen (player|opponent)")
def _they(scope: Scope) -> Selection:
    is_that = scope.tree.part.keys[0] == "that"
    return one_player(known(scope, (is_that and scope.now.found_player) or scope.now.they, "player"))


@phrase("player", "[the] {marker}")
def _marked(_: Scope, marker: int) -> Selection:
    return one_player(groups.Marked(marker))


STOCK.constants("order", {"next": 1, "previous": -1})
STOCK.constants("after", {"after": 1, "before": -1})
STOCK.constants("side", {"left": 1, "right": -1})


@phrase("player", "the {order} player", "the player {order:after} {player}")
def _next(scope: Scope, order: int, player: Selection | None = None) -> Selection:
    return one_player(groups.Neighbour(group_of(scope, player) if player else scope.now.actor, order, True))


@phrase("player", "the player (on|to) {whose} {side}", "the player (on|to) the {side} [of {whose:player}]")
def _beside(scope: Scope, side: int, whose: Selection | None = None) -> Selection:
    return one_player(groups.Neighbour(group_of(scope, whose) if whose else scope.now.actor, side, False))


@phrase("player", "{card:whose_card} (owner|controller)", "the owner of {card}")
def _owner(scope: Scope, card: Selection) -> Selection:
    return one_player(groups.Owner(group_of(scope, card)))


@phrase("player", "the winner of {place} [[,] with {text} as trump [,]]")
def _trick_winner(scope: Scope, place: Piles, text: Word | None = None) -> Selection:
    return _owner(scope, winning_card(scope, place, text))


@phrase("player", "the only {people}")
def _only(scope: Scope, people: Group) -> Selection:
    return _the(scope, groups.Matching(people, scope.slot(), values.Equal(values.Size(people), Literal(1))))


@phrase("player", "the last player (left|in|standing)")
def _last(scope: Scope) -> Selection:
    return _only(scope, everyone(scope))


@phrase("player", "the {people}")
def _the(_: Scope, people: Group) -> Selection:
    return one_player(groups.FirstOf(people))


@phrase("player", "(your|their) (partner|teammate)")
def _partner(scope: Scope) -> Selection:
    whose = scope.now.you if scope.tree.part.keys[0] == "your" else known(scope, scope.now.they, "player")
    return _the(scope, groups.Side(whose, False))


# Any number of players

STOCK.add("players", "{player}", same)


@phrase("players", "(each|every|all|all the) {people}", "(everyone|everybody)")
def _each(scope: Scope, people: Group | None = None) -> Selection:
    return Selection(How.EACH, people or everyone(scope), are_players=True)


@phrase("players", "(everyone|everybody) else")
def _everyone_else(scope: Scope) -> Selection:
    return _each(scope, others(scope, everyone(scope)))


@phrase("players", "{count} random {people}")
def _random(_: Scope, count: Number, people: Group) -> Selection:
    return Selection(How.RANDOM, people, as_count(count), are_players=True)


@phrase("players", "{count} [chosen] {people}", "(any|target) {people}")
def _some(_: Scope, people: Group, count: Number | None = None) -> Selection:
    return Selection(How.CHOSEN, people, count and as_count(count), are_players=True)


@phrase("players", "another {people}")
def _another(scope: Scope, people: Group) -> Selection:
    return _some(scope, others(scope, people))


@phrase("players", "your (opponent|rival)")
def _your_opponent(scope: Scope) -> Selection:
    return _some(scope, groups.Side(scope.now.you, True))


@phrase("players", "no {people}", "(nobody|no one)")
def _no(scope: Scope, people: Group | None = None) -> Selection:
    return Selection(How.NONE, people or everyone(scope), are_players=True)


STOCK.add("whose", "your", _you)
STOCK.add("whose", "(their|his or her)", _they)
STOCK.add("whose", "{players} 's", same)
STOCK.add("whose_card", "{card} 's", same)


@phrase("whose_card", "its")
def _its(scope: Scope) -> Selection:
    return Selection(How.ONE, known(scope, scope.now.it, "card"))
