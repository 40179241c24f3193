"""The deck lists of a rulebook in which each player brings a deck."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from workbench.kit import Deck, Limit
from workbench.kit.decks import UNLIMITED
from workbench.kit.declarations import Spec
from workbench.kit.rulebook.program import Literal, Number, RulebookCard, RulebookSettings
from workbench.kit.rulebook.table import MOST_CARDS
from workbench.kit.rulebook.values import Slider

SHEET = "decks"
_ONE = Literal(1)


class DeckLimits(NamedTuple):
    """Each is a number as written, or a slider."""

    fewest_cards: Number = _ONE
    most_cards: Number | None = None
    most_copies: Number | None = None

    @classmethod
    def among(cls, parts: Mapping[str, Any]) -> "DeckLimits":
        """`parts` are those of the sentence that declares the pile."""
        given = {key: parts[key] for key in cls._fields if key in parts}
        return cls(most_cards=given.get("fewest_cards"))._replace(**given)

    def with_sliders(self, sliders: Sequence[int]) -> tuple[int, int | None, int]:
        fewest, most, copies = (
            sliders[each.place]
            if isinstance(each, Slider)
            else each.number
            if isinstance(each, Literal)
            else None
            for each in self
        )
        return max(fewest or 0, 1), most, UNLIMITED if copies is None else copies


class RulebookDeck(Deck):
    cards: Sequence[RulebookCard]
    allowed: ClassVar[DeckLimits]

    def limits(self, settings: RulebookSettings) -> Iterable[Limit]:
        yield Limit("cards", len(self.cards), *self.allowed.with_sliders(settings.sliders)[:2])

    def most_copies(self, card: RulebookCard, settings: RulebookSettings) -> int:
        """A card with a count of 0 is one that only the rules make."""
        return self.allowed.with_sliders(settings.sliders)[2] if card.count else 0


def first_list(counts: Mapping[str, int], limits: DeckLimits, sliders: Sequence[int]) -> dict[str, int]:
    """The legal list that is nearest to the sheet's own counts."""
    fewest, most, copies = limits.with_sliders(sliders)
    size = min(
        max(sum(min(count, copies) for count in counts.values()), fewest), most or MOST_CARDS, MOST_CARDS
    )
    even_share = size // max(sum(map(bool, counts.values())), 1) + 1
    offered = [
        (copy >= count, copy, name)
        for name, count in counts.items()
        if count
        for copy in range(min(copies, max(count, even_share)))
    ]
    return dict(Counter(name for *_, name in sorted(offered, key=lambda each: each[:2])[:size]))


def settings_for(seats: int) -> dict[str, Spec]:
    help = "The deck list of seat {}. With none, it has every card, by `count`."
    return {f"deck_list_{seat}": Spec(help.format(seat), "", seat=seat) for seat in range(seats)}
