"""A rulebook's commonest phrases as menus, for those who would rather click."""

import re
from functools import lru_cache
from typing import Any

from workbench.designs.rulebooks import names, scripts
from workbench.designs.rulebooks.reading import Rulebook
from workbench.kit.rulebook.program import Facing

_STEPS = {
    "Cards": (
        "draw {number} cards",
        "{player} draws {number} cards",
        "deal {number} cards to each player",
        "discard {number} cards",
        "{player} discards {number} cards",
        "discard down to {number} cards",
        "play {card} to {place}",
        "move {card} to {place}",
        "buy {card} to {place}",
        "take a random card from an opponent",
        "remove {card} from the game",
        "look at {card}",
        "reveal {card}",
        "shuffle {place}",
        "pass each Hand left",
        "use its ability",
    ),
    "Numbers": (
        "gain {number} {counter}",
        "lose {number} {counter}",
        "pay {number} {counter}",
        "pay its {column} in {counter}",
        "gain its {column} in {counter}",
        "{player} loses {number} {counter}",
        "steal {number} {counter} from {player}",
        "set {counter} to {number}",
        "gain {number} {counter} for each card in {place}",
        "deal {number} damage to {card}",
        "deal {number} damage to {player}",
        "give {card} +{number} {column}",
        "roll {number} dice",
    ),
    "Choices and conditions": (
        "choose {card}",
        "choose another player",
        "only if {condition}",
        "if {condition}, {step}",
        "you may {step}",
        "{step} or {step}",
        "repeat {number} times: {step}",
        "take up to {number} actions",
    ),
    "Turns and winning": (
        "the next player skips their turn",
        "take another turn",
        "reverse the order of play",
        "your turn ends",
        "you are out of the round",
        "if {condition}, you win",
    ),
}
_SENTENCES = (
    "Action {name}: {step}",
    "{name}: a {facing} pile for each player",
    "{name}: a shared pile, face up",
    "{name}: a shared pile, face up, kept at {number} cards from {supply}",
    "{name}: a counter for each player, starting at {number}",
    "{name}: a shared counter, starting at {number}",
    "{name}: a counter on each card",
    "When {condition}: {step}",
    "End: when a player has {number} {counter}; they win",
    "End: after {number} rounds; the most {counter} wins",
    "End: when {place} is empty; the most {counter} wins",
)
HOLE = re.compile(r"\{(\w+)\}")


@lru_cache(maxsize=8)
def menus_of(book: Rulebook) -> dict[str, Any]:
    """Only what suits its piles, counters and columns. A hole that is not among `holes` is typed in."""
    known: names.Names = book.names
    piles = known.piles[:-1]
    places = [f"{'the' if pile.is_shared else 'your'} {pile.name}" for pile in piles]
    rivals = [
        f"an opponent's {pile.name}" for pile in piles if not pile.is_shared and pile.facing is Facing.UP
    ]
    counters = [counter.name for counter in known.counters]
    cards = [
        f"the top card of {place}" if pile.facing is Facing.DOWN else f"a card in {place}"
        for pile, place in sorted(
            zip(piles, places, strict=True), key=lambda each: each[0].facing is not Facing.PRIVATE
        )
    ]
    holes = {
        "player": ["each opponent", "an opponent", "each player", "the next player"],
        "place": places,
        "supply": [f"the {pile.name}" for pile in piles if pile.is_shared],
        "card": [*cards, *(f"{how} card in {place}" for place in rivals for how in ("a", "each")), "it"],
        "counter": counters,
        "column": known.columns[1:],
        "facing": ["face-up", "private", "face-down"],
        "condition": [
            *(f"{place} is empty" for place in places),
            *(f"you have {how} {name}" for name in counters for how in ("at least 5", "no")),
        ],
        "step": [
            *(f"{verb} 1 {name}" for name in counters for verb in ("gain", "lose")),
            "draw a card",
            "discard a card",
            "your turn ends",
        ],
    }
    holes["step"] = [step for step in holes["step"] if scripts.is_step(book, step)]

    def suits(phrase: str) -> bool:
        return all(holes.get(hole, True) for hole in HOLE.findall(phrase))

    steps = {
        group: [
            phrase for phrase in phrases if suits(phrase) and scripts.is_step(book, filled(phrase, holes))
        ]
        for group, phrases in _STEPS.items()
    }
    return {
        "holes": holes,
        "steps": steps,
        "sentences": list(filter(suits, _SENTENCES)),
        "moments": book.triggers,
    }


def filled(phrase: str, holes: dict[str, list[str]]) -> str:
    """With the first choice in each hole."""
    return HOLE.sub(lambda found: holes.get(found[1], ["2" if found[1] == "number" else "Extra"])[0], phrase)
