"""A table with no rules: actions that are made from whatever piles and counters a rulebook declares."""

from collections.abc import Iterator

from workbench.designs.rulebooks.names import Action, Names
from workbench.designs.rulebooks.phrases.common import phrase
from workbench.designs.rulebooks.phrases.turns import take_actions
from workbench.designs.rulebooks.scope import Scope
from workbench.designs.rulebooks.tokens import Passage, tokens_in
from workbench.kit.rulebook.program import NOBODY, Facing, PileKind


@phrase("deed", "do as (you|they) like")
def _free_play(scope: Scope) -> None:
    line, grammar = scope.tree.part.tokens[0].line, scope.names.grammar
    scope.names.is_free_play = True
    made = [
        Action(name, grammar.parse("steps", Passage(text, tokens_in(text, line=line), len(text))))
        for name, text in _actions(scope.names)
    ]
    take_actions(scope, [*scope.names.actions, *made], None, True)


def _actions(names: Names) -> Iterator[tuple[str, str]]:
    """Each one's name and steps."""
    piles, hand = names.piles[:-1], names.pile_like("Hand")
    seen = [pile for pile in piles if pile.facing is not Facing.DOWN]

    def cards_in(sources: list[PileKind]) -> str:
        return "a card from " + " or ".join(
            f"{'any' if pile.facing is Facing.UP else 'your'} {pile.name}" for pile in sources
        )

    for deck in (pile for pile in piles if pile.facing is Facing.DOWN):
        for pile in seen:
            is_hand = hand != NOBODY and pile is piles[hand]
            name = f"Draw from {deck.name}" if is_hand else f"Top of {deck.name} to {pile.name}"
            yield name, f"draw a card from the {deck.name} into the {pile.name}"
        yield f"Shuffle {deck.name}", f"shuffle the {deck.name}"
        if deck.refills_from != NOBODY:
            discards = piles[deck.refills_from].name
            yield f"Shuffle {discards} into {deck.name}", f"shuffle the {discards} into the {deck.name}"
    for pile in piles:
        if sources := [
            each for each in seen if each is not pile or (pile.facing is Facing.UP and not pile.is_shared)
        ]:
            verb = "play" if pile.is_in_play else "move"
            yield f"To {pile.name}", f"{verb} {cards_in(sources)} to the {pile.name}"
    if hand != NOBODY and not piles[hand].is_shared:
        yield "Give", "choose a card; choose another player; give it to them"
        yield "Take a card from", "take a random card from another player"
        yield "Reveal", "reveal a card"
    for counter in names.counters:
        for amount in (1, 5):
            yield f"+{amount} {counter.name}", f"gain {amount} {counter.name}"
            yield f"−{amount} {counter.name}", f"lose {amount} {counter.name}"
    if in_play := [pile for pile in seen if pile.is_in_play]:
        for name in names.columns[names.printed_columns :]:
            yield f"+1 {name}", f"put 1 {name} on {cards_in(in_play)}"
            yield f"−1 {name}", f"remove 1 {name} from {cards_in(in_play)}"
    yield "Roll a die", "roll a die"
    yield "End the game…", "you may choose a player; if you do, they win"
