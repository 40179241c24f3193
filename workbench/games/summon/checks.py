"""What makes a design illegal, beyond its deck lists' limits and its map, and which triggers suit a card."""

from collections.abc import Iterable

from workbench.games.summon import rules
from workbench.games.summon.cards import Class, DeckCard, EffectCard, Type
from workbench.games.summon.rules import ACTION, ON_CAST, PAID_ACTION, Rules
from workbench.kit import Card, Trigger

_CHOSEN_BY_A_PLAYER = (ACTION.wording, PAID_ACTION.wording, ON_CAST.wording)


def triggers_for(card: Card) -> tuple[Trigger | None, ...]:
    if isinstance(card, EffectCard):
        return rules.UNIT_STARTS, rules.FRIEND_STARTS, rules.ENEMY_STOPS, rules.ON_EXPIRY
    if isinstance(card, DeckCard) and card.type is Type.SPELL:
        return (ON_CAST,)
    on_the_map = (ACTION, PAID_ACTION, rules.ON_TURN, rules.ON_MOVE, rules.ON_ATTACK, None)
    # A summoner is there from the start, and its death ends the game.
    return on_the_map if isinstance(card, Class) else (*on_the_map, rules.ON_SUMMON, rules.ON_DEATH)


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
