"""What makes a design illegal. Each problem comes with the card at fault, if there is one."""

from collections.abc import Iterator, Sequence

from workbench.games.auto_battler import events
from workbench.games.auto_battler.cards import BattlerSettings, MinionCard, Type
from workbench.kit import Card

Problems = Iterator[tuple[Card | None, str]]


def deck_problems(cards: Sequence[MinionCard], settings: BattlerSettings) -> Problems:
    """Apply the deck limits to the sheet's own deck, if anyone plays it. The kit checks deck lists."""
    if settings.list_0 is not None and settings.list_1 is not None:
        return
    size = sum(card.count for card in cards)
    if size < (least := settings.smallest_deck):
        yield None, f"The count column adds up to {size} cards, short of {least}. Add some."
    if size > (most := settings.largest_deck) > 0:
        yield None, f"The count column adds up to {size} cards, and largest_deck is {most}. Cut some."
    for card in cards:
        if card.count > (most := settings.most_copies) > 0:
            yield card, f"count is {card.count}, and most_copies is {most}. Lower one, or raise the other."


def spell_problems(cards: Sequence[MinionCard]) -> Problems:
    for card in cards:
        triggers = {clause.trigger and clause.trigger.wording for clause in card.ability.clauses}
        if card.type is Type.SPELL and triggers - {events.ON_PLAY.wording}:
            yield card, "a spell is never on the board, so start each of its clauses with `on play`."
        steps = [step for clause in card.ability.clauses for step in clause.steps]
        for summoned in [named for step in steps for named in step.effect.cards]:
            if cards[summoned.index].type is Type.SPELL:
                yield card, f"it summons {summoned}, which is a spell. Name a minion."
