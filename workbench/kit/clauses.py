"""An ability as data, which is how both lanes get it. Editing one never recompiles."""

from collections.abc import Sequence
from enum import Enum

from workbench.kit.declarations import Card, Declared, Readable


class Pick(Enum):
    """Which of a step's possible targets it acts on."""

    NOBODY = ""
    EACH = "each"
    CHOSEN = "a chosen"
    RANDOM = "a random"


class Phrase(Declared):
    """One of a game's phrases, with its holes filled. An enum's member is its place among `numbers`."""

    wording: str
    numbers: Sequence[int]
    cards: Sequence[Card]


class Step(Declared):
    text: str
    effect: Phrase
    pick: Pick
    target: Phrase | None
    amount: int
    kind: int
    """For a stat: the place of its enum's member, its card's index, or -1."""
    rounds: int
    """How long a change to a stat lasts, or 0 for good."""
    optional: bool
    """Whether it comes after "you may". To decline it is to end the clause."""
    alternatives: int
    """How many of the next steps are joined to it by "or"."""
    by_opponent: bool
    """Whether its choice is an opponent's. Only a `StockGame` has this and what follows."""
    for_each: Phrase | None
    unless: Phrase | None
    price: "Step | None"
    """What the player that it acts on, or else with `is_own_price` its owner, may do to prevent it."""
    is_own_price: bool


class Clause(Declared):
    """With no trigger, it holds for as long as its card is in play."""

    text: str
    trigger: Phrase | None
    condition: Phrase | None
    unless: bool
    steps: Sequence[Step]
    limit: int
    """How often it may be used, or 0 for no limit."""
    each_round: bool

    def aimed_step(self) -> Step | None:
        """Its first with "a chosen" target."""
        return next((step for step in self.steps if step.pick is Pick.CHOSEN), None)

    def follows_aim(self, step: Step) -> bool:
        """Later steps that choose in the same words share the first one's aim."""
        first = self.aimed_step()
        if step.pick is not Pick.CHOSEN or first is None or first.target is None or step.target is None:
            return False
        return step.target.wording == first.target.wording


class Ability(Readable):
    """The type of an `ability` column. `text` is how it reads on the card."""

    text: str
    clauses: Sequence[Clause]

    def __str__(self) -> str:
        return self.text
