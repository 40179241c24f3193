"""What makes a design of Summon illegal, beyond its deck lists' limits and its map."""

from collections.abc import Iterable

from workbench.games.summon.cards import DeckCard, Type
from workbench.games.summon.rules import ACTION, ON_CAST, PAID_ACTION, Rules
from workbench.kit import Card

_CHOSEN_BY_A_PLAYER = (ACTION.wording, PAID_ACTION.wording, ON_CAST.wording)


def problems(game: Rules) -> Iterable[tuple[Card | None, str]]:
    for setting, (chosen, deck) in zip(("first_deck", "second_deck"), game.classes_and_decks(), strict=True):
        if deck is None:
            yield chosen, "No deck is for this class. Add one, with this class as its summoner."
        elif deck.summoner is not chosen:
            cure = f"Leave {setting} blank, or choose a deck for the {chosen}."
            yield deck, f"It is for the {deck.summoner}, but its seat plays the {chosen}. {cure}"
    for card in (*game.cards, *game.classes, *game.tokens, *game.effects):
        for step in (step for clause in card.ability.clauses for step in clause.steps):
            for named in step.effect.cards:
                if isinstance(named, DeckCard) and named.type is Type.SPELL:
                    yield card, f"It summons {named}, which is a spell. Name a unit."
        triggers = [clause.trigger.wording for clause in card.ability.clauses if clause.trigger]
        if sum(trigger in _CHOSEN_BY_A_PLAYER for trigger in triggers) > 1:
            yield card, "It has more than one `action` or `on cast` clause. Join their effects with `and`."
