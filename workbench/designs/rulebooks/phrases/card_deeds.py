"""What a player can do with cards."""

from dataclasses import replace

from workbench.designs.rulebooks.acting import all_at_once, each_place, one_by_one, single
from workbench.designs.rulebooks.matching import Tree
from workbench.designs.rulebooks.phrases.common import STOCK, card_name, known, phrase
from workbench.designs.rulebooks.scope import Scope
from workbench.designs.rulebooks.selections import (
    How,
    Kind,
    Piles,
    Selection,
    Where,
    everyone,
    group_of,
    in_play,
    one_player,
    usual_pile,
)
from workbench.designs.rulebooks.tokens import Token, keys_of
from workbench.kit.rulebook import card_steps, groups, values
from workbench.kit.rulebook.card_steps import Deed, Showing
from workbench.kit.rulebook.flow_steps import ON_PLAY, Use
from workbench.kit.rulebook.program import NOBODY, Group, Literal, Number
from workbench.kit.rulebook.values import Sign, Size, Sum

_INTO = "(to|into|in|on|onto|on top of|to the top of)"
STOCK.constants("down", {"face down": True, "face up": False})
STOCK.constants("under", {"(under|(to|on|at) the bottom of)": True})


def _hand_size(scope: Scope) -> Number:
    return Size(group_of(scope, Selection(How.EACH, Kind()), Where.HAND))


@phrase("deed", "draw [back] (up to|until (you|they) have) {count} [card] [in hand] [from {source:place}]")
def _draw_up_to(scope: Scope, count: Number, source: Piles | None = None) -> None:
    _draw(scope, Sum(Sign.MINUS, count, _hand_size(scope)), source)


@phrase(
    "deed",
    "draw {count} [(more|extra)] card [from {source:place}] [(to|into|onto) {place}]",
    "draw {count:plain}",
    "draw card equal to {count:number}",
    "+ {count:plain} card",
)
def _draw(scope: Scope, count: Number, source: Piles | None = None, place: Piles | None = None) -> None:
    slot = scope.slot()
    with (
        each_place(scope, source or usual_pile(scope, "Deck")) as deck,
        each_place(scope, place or usual_pile(scope, "Hand")) as hand,
    ):
        scope.emit(card_steps.Draw(scope.now.actor, count, deck, hand, slot))
    scope.mean(it=groups.Remembered(slot), drawn=groups.Remembered(slot))


@phrase(
    "deed",
    "deal [out] ({count} card|all [the] card|the {source:deck}) [from {source:place}] [to {players}]",
    "deal [out] ({count} card|all [the] card) [from {source:place}] (to|into) {place}",
    "deal {players} {count} card [from {source:place}]",
)
def _deal(
    scope: Scope,
    count: Number | None = None,
    source: Piles | None = None,
    players: Selection | None = None,
    place: Piles | None = None,
) -> None:
    place = place or replace(
        usual_pile(scope, "Hand"), holders=players or Selection(How.EACH, everyone(scope), are_players=True)
    )
    is_shared = scope.names.piles[place.kind].is_shared
    holders = one_player(scope.now.actor) if is_shared or place.holders is None else place.holders
    with (
        all_at_once(scope, holders) as receivers,
        each_place(scope, source or usual_pile(scope, "Deck")) as deck,
        each_place(scope, replace(place, holders=None)) as hand,
    ):
        scope.emit(card_steps.Deal(receivers, count, deck, hand))


STOCK.add("deck", "{pile}", lambda _, pile: Piles(pile))


def put(
    scope: Scope,
    cards: Selection,
    place: Tree | Piles,
    deed: Deed = Deed.MOVE,
    down: bool = False,
    under: bool = False,
    where: Where = Where.HAND,
) -> None:
    """A place that depends on the card, as "its owner's Hand" does, is found for each card."""
    families = [family for family in scope.names.families.values() if family.words]
    if isinstance(place, Tree):
        by_card = "its" in place.part.keys or any(
            keys_of(family.name)[-1] in place.part.keys for family in families
        )
    else:
        by_card = place.family in families
    with (one_by_one if by_card else all_at_once)(scope, cards, where) as group:
        piles = scope.build(place) if isinstance(place, Tree) else place
        if isinstance(piles, Selection):
            piles = replace(usual_pile(scope, "Hand"), holders=piles)
        with each_place(scope, piles, group) as target:
            scope.emit(
                card_steps.Put(scope.now.actor, group, target, deed, down, under), costs_may_follow=True
            )


@phrase("deed", "discard down to {count} [card]")
def _discard_down(scope: Scope, count: Number) -> None:
    extra = Sum(Sign.MINUS, _hand_size(scope), count)
    put(scope, Selection(How.CHOSEN, Kind(), extra), usual_pile(scope, "Discard"), Deed.DISCARD)


@phrase("deed", "discard {cards} [{down}]", "(destroy|sacrifice) {cards}")
def _discard(scope: Scope, cards: Selection, down: bool = False) -> None:
    """Each goes to its owner's pile."""
    pile, verb = usual_pile(scope, "Discard"), scope.tree.part.keys[0]
    where = Where.HAND if verb == "discard" else Where.IN_PLAY
    if verb == "sacrifice" and isinstance(cards.source, Kind) and not cards.source.piles:
        cards = replace(cards, source=replace(cards.source, piles=in_play(scope, None)))
    is_by_card = pile.family is not None or (verb != "discard" and not scope.names.piles[pile.kind].is_shared)
    with (one_by_one if is_by_card else all_at_once)(scope, cards, where) as group:
        owner = one_player(groups.FirstOf(groups.Together((groups.Owner(group), scope.now.actor))))
        with each_place(scope, replace(pile, holders=owner), group) as target:
            scope.emit(
                card_steps.Put(scope.now.actor, group, target, Deed.DISCARD, down, False),
                costs_may_follow=True,
            )


@phrase("deed", "play {cards} [{down}] (to|into|on|onto) {*place} [{down}]", "play {cards} [{down}]")
def _play(scope: Scope, cards: Selection, place: Tree | None = None, down: bool = False) -> None:
    put(
        scope,
        cards,
        place or next(iter(in_play(scope, None)), None) or usual_pile(scope, "Discard"),
        Deed.PLAY,
        down,
    )


@phrase(
    "deed", "(buy|gain|recruit|draft) {cards} (to|into|onto) {*place} [{down}]", "(buy|gain|recruit) {cards}"
)
def _gain(scope: Scope, cards: Selection, place: Tree | None = None, down: bool = False) -> None:
    if isinstance(cards.source, Kind) and not (cards.source.piles or cards.source.among or place):
        raise scope.error("Say where the card comes from, as with `from the Market`.")
    if place is None:
        discards = scope.names.pile_like("Discard")
        is_own = discards != NOBODY and not scope.names.piles[discards].is_shared
        put(scope, cards, Piles(discards) if is_own else usual_pile(scope, "Hand"), Deed.GAIN)
    else:
        put(scope, cards, place, Deed.GAIN, down)


@phrase(
    "deed",
    f"(move|put|place|return|add|take|send) {{cards}} [back] [{{down}}] ({_INTO}|{{under}}) {{*place}} [{{down}}]",
    "(give|pass) {cards} to ({*place:players}|{*place})",
    "give {*place:players} {cards}",
)
def _move(scope: Scope, cards: Selection, place: Tree, down: bool = False, under: bool = False) -> None:
    where = Where.IN_PLAY if scope.tree.part.keys[0] == "return" and in_play(scope, None) else Where.HAND
    put(
        scope,
        cards,
        place,
        Deed.MOVE,
        down,
        under,
        Where.ANYWHERE if scope.tree.part.keys[1] == "every" else where,
    )


@phrase("deed", "(take|steal) {cards} [from {players}]", "take back {cards}")
def _take(scope: Scope, cards: Selection, players: Selection | None = None) -> None:
    hand = usual_pile(scope, "Hand")
    if players is not None and isinstance(cards.source, Kind):
        cards = replace(
            cards, source=replace(cards.source, piles=(Piles(hand.kind, one_player(single(scope, players))),))
        )
    put(scope, cards, hand)


@phrase("deed", "remove {cards} from the game", "(trash|exile|banish|burn) {cards}")
def _remove(scope: Scope, cards: Selection) -> None:
    put(scope, cards, Piles(len(scope.names.piles) - 1), Deed.REMOVE)


@phrase("deed", f"(create|summon) {{count}} {{QUOTED}} [(card|token)] [{_INTO} {{place}}]")
def _create(scope: Scope, count: Number, quoted: Token, place: Piles | None = None) -> None:
    each = scope.held()
    test = values.HasWord(each, values.Quoted(card_name(scope, quoted)))
    with each_place(
        scope, place or next(iter(in_play(scope, None)), None) or usual_pile(scope, "Hand")
    ) as target:
        scope.emit(card_steps.Create(scope.now.actor, each.slot, test, count, target))
    scope.mean(it=groups.Remembered(each.slot))


@phrase("deed", "(shuffle|reshuffle) {place}", "(shuffle|reshuffle|gather) {cards} [back] into {place}")
def _shuffle(scope: Scope, place: Piles, cards: Selection | None = None) -> None:
    if cards is not None:
        put(scope, cards, place, where=Where.ANYWHERE if cards.how is How.EACH else Where.HAND)
    with each_place(scope, place) as pile:
        scope.emit(card_steps.Shuffle(pile))


@phrase("deed", "(refill|fill) {place} [up] to {count} [card] [from {source:place}]")
def _refill(scope: Scope, place: Piles, count: Number, source: Piles | None = None) -> None:
    with each_place(scope, place) as pile, each_place(scope, source or usual_pile(scope, "Deck")) as deck:
        lacking = Sum(Sign.MINUS, count, Size(groups.InPile(pile.kind, pile.holder, pile.which)))
        scope.emit(card_steps.Deal(pile.holder or scope.now.actor, lacking, deck, pile))


@phrase("deed", "(swap|trade|exchange) {place} (with|and|for) {other:place}")
def _swap_piles(scope: Scope, place: Piles, other: Piles) -> None:
    with each_place(scope, place) as one, each_place(scope, other) as another:
        scope.emit(card_steps.SwapPiles(scope.now.actor, one, another))


@phrase("deed", "(swap|trade|exchange) {pile} with {players}")
def _swap_with(scope: Scope, pile: int, players: Selection) -> None:
    _swap_piles(scope, Piles(pile), Piles(pile, players))


@phrase("deed", "(swap|trade|exchange) {cards} (with|and|for) {*other:cards}")
def _swap(scope: Scope, cards: Selection, other: Tree) -> None:
    one = single(scope, cards, Where.HAND)
    scope.emit(card_steps.Swap(scope.now.actor, one, single(scope, scope.build(other), Where.HAND)))


@phrase(
    "whole_step",
    "pass [(each|every|all|the|all the)] {pile} [to the] {side}",
    "(each player|everyone) pass their {pile} [to the] {side}",
)
def _pass_piles(scope: Scope, pile: int, side: int) -> None:
    if scope.names.piles[pile].is_shared:
        raise scope.error("A shared pile cannot be passed. Declare it `for each player`.")
    scope.emit(card_steps.PassPiles(everyone(scope), pile, side))


STOCK.constants(
    "showing", {"(reveal|turn up|turn over|flip)": Showing.REVEAL, "(look|peek) at": Showing.LOOK}
)


@phrase("deed", "{showing} {cards}")
def _show(scope: Scope, showing: Showing, cards: Selection, viewer: Group | None = None) -> None:
    with all_at_once(scope, cards, Where.HAND) as group:
        scope.emit(card_steps.Show(viewer or scope.now.actor, group, showing))
    scope.mean(drawn=scope.now.it)


@phrase("deed", "(show|reveal) {cards} to {players}")
def _show_to(scope: Scope, cards: Selection, players: Selection) -> None:
    with one_by_one(scope, players) as viewer:
        _show(scope, Showing.LOOK, cards, viewer)


@phrase("deed", "tell {players} which (of their card|card [in their {pile}]) (have|be) that {any_column}")
def _tell_which(
    scope: Scope, players: Selection, any_column: tuple[bool, int], pile: int | None = None
) -> None:
    (is_words, column), each = any_column, scope.held()
    word = known(scope, scope.now.words.get(column), "word") if is_words else None
    number = None if is_words else known(scope, scope.now.numbers.get(column), "number")
    test = (
        values.HasWord(each, word)
        if word
        else values.Equal(values.NumberOn(column, each), number or Literal(0))
    )
    with each_place(
        scope, replace(usual_pile(scope, "Hand") if pile is None else Piles(pile), holders=players)
    ) as hand:
        fitting = groups.Matching(groups.InPile(hand.kind, hand.holder, hand.which), each.slot, test)
        scope.emit(card_steps.TellWhich(scope.now.actor, hand, fitting, number, word))


@phrase("deed", "turn {cards} {down}")
def _turn(scope: Scope, cards: Selection, down: bool) -> None:
    _show(scope, Showing.CONCEAL if down else Showing.REVEAL, cards)


@phrase("trigger", "ability", "{QUOTED} [ability]")
def _trigger(scope: Scope, quoted: Token | None = None) -> str:
    trigger = ON_PLAY if quoted is None else " ".join(quoted.text[1:-1].casefold().split())
    if scope.routine is not None:
        if not any(map(str.isalpha, trigger)) or trigger == "always":
            raise scope.error('Name a moment at which abilities are used, such as "on death".')
        scope.names.triggers[trigger] = None
    elif trigger not in scope.names.triggers:
        raise scope.error(
            f"The rulebook has no such moment. It has: {', '.join(scope.names.triggers) or 'none'}."
        )
    return trigger


@phrase("deed", "use {cards:whose_card} {trigger}", "use the {trigger} of {cards}")
def _use(scope: Scope, cards: Selection, trigger: str, by_owner: bool = False) -> None:
    """To the ability, `it` and `that player` are those that were last named here."""
    other, they = scope.now.it, scope.now.they
    with one_by_one(scope, cards) as card:
        player = (
            groups.FirstOf(groups.Together((groups.Owner(card), scope.now.actor)))
            if by_owner
            else scope.now.actor
        )
        scope.emit(Use(player, card, trigger, other, they))
    if cards.how is How.EACH:
        scope.mean(it=other)


@phrase("step", "{cards} use (its|their) {trigger}")
def _uses(scope: Scope, cards: Selection, trigger: str) -> None:
    _use(scope, cards, trigger, True)
