"""The legal lists of one kind of deck, such as one class's: making them at random, and varying them."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from workbench.designs import references
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.watchdog import running_rules
from workbench.kit import Deck
from workbench.kit.decks import Limit
from workbench.studies.core.measures import Values

Counts = tuple[int, ...]
"""The copies of each card of the design, by its index."""

_REPAIR_STEPS, _TRIES_A_STEP = 60, 6
_THEME_WEIGHT = 30.0


def counts_of(snapshot: DesignSnapshot, deck: str) -> Counts:
    listed = snapshot.deck_list(deck)
    return tuple(listed.get(name, 0) for name in snapshot.names)


class DeckRules:
    def __init__(self, snapshot: DesignSnapshot, examples: Sequence[str]) -> None:
        """`examples` are saved lists that differ only in their cards."""
        deck, sheet = snapshot.by_name[examples[0]], snapshot.places[examples[0]][0]
        assert isinstance(deck, Deck)
        self._deck, self._cards, self._settings = deck, snapshot.cards, snapshot.settings_for_rules
        offered = {*references.cards_for(snapshot, snapshot.columns(sheet)["cards"])}
        self._sizes = [sum(counts_of(snapshot, name)) for name in examples]
        with running_rules():
            most = [
                deck.most_copies(card, self._settings) if card.name in offered else 0 for card in self._cards
            ]
        self.is_unbounded = all(limit.most is None for limit in self._limits(np.zeros(len(most), int)))
        """If so, lists keep to the sizes of the examples."""
        self.most = np.minimum(most, max(self._sizes) * (1 if self.is_unbounded else 2))
        self._themes = _themes_of(snapshot, self.most > 0)

    def is_legal(self, counts: Values) -> bool:
        return bool((counts <= self.most).all()) and not self._fault(counts)

    def random(self, dice: np.random.Generator) -> Counts | None:
        """Most have a theme, or many copies of few cards, as a combination needs."""
        weights = dice.gamma(dice.choice([0.2, 1.0]), size=len(self.most)) + 1e-6
        if self._themes and dice.random() < 0.5:
            weights = np.where(self._themes[dice.integers(len(self._themes))], _THEME_WEIGHT, weights)
        counts, size = np.zeros(len(self.most), int), self._sizes[dice.integers(len(self._sizes))]
        at_once = dice.choice([1, size])
        while counts.sum() < size and (card := _drawn(dice, weights * (counts < self.most))) is not None:
            counts[card] += min(
                at_once, self.most[card] - counts[card], size - counts.sum(), max(size // 3, 1)
            )
        return self._repaired(counts, dice)

    def varied(self, parent: Counts, mate: Counts, dice: np.random.Generator) -> Counts | None:
        """It swaps a few copies, half of the time for some of `mate`'s, or adds or cuts one."""
        counts = np.array(parent)
        for _ in range(dice.geometric(0.55)):
            wanted = np.maximum(np.array(mate) - counts, 0) if dice.random() < 0.5 else np.ones(len(counts))
            out, into = _drawn(dice, counts > 0), _drawn(dice, wanted * (counts < self.most))
            if out is not None and into is not None:
                copies = dice.integers(min(counts[out], self.most[into] - counts[into])) + 1
                resize = dice.integers(8)
                counts[out] -= copies * (resize != 0)
                counts[into] += copies * (resize != 1)
        return self._repaired(counts, dice)

    def _repaired(self, counts: Values, dice: np.random.Generator) -> Counts | None:
        """Only the rules know what their limits count, so it keeps the random steps that bring it nearer."""
        fault = self._fault(counts)
        for _ in range(_REPAIR_STEPS * _TRIES_A_STEP):
            if not fault:
                return tuple(counts.tolist())
            tried, step = counts.copy(), dice.integers(3)
            if step != 0 and (out := _drawn(dice, counts)) is not None:
                tried[out] -= 1
            if step != 1 and (into := _drawn(dice, (counts + 0.2) * (counts < self.most))) is not None:
                tried[into] += 1
            if (left := self._fault(tried)) < fault:
                counts, fault = tried, left
        return None

    def _fault(self, counts: Values) -> int:
        """By how much it misses its limits."""
        limits = self._limits(counts)
        if self.is_unbounded:
            limits.append(Limit("cards", int(counts.sum()), min(self._sizes), max(self._sizes)))
        return sum(
            max(limit.least - limit.found, 0 if limit.most is None else limit.found - limit.most, 0)
            for limit in limits
        ) + (not counts.any())

    def _limits(self, counts: Values) -> list[Limit]:
        cards = tuple(self._cards[index] for index in np.repeat(np.arange(len(counts)), counts).tolist())
        with running_rules():
            return list(
                type(self._deck)(vars(self._deck) | {"cards": cards or self._deck.cards}).limits(
                    self._settings
                )
            )


def _drawn(dice: np.random.Generator, weights: Values) -> int | None:
    totals = np.cumsum(weights, dtype=float)
    return int(np.searchsorted(totals, dice.random() * totals[-1], "right")) if totals[-1] > 0 else None


def _themes_of(snapshot: DesignSnapshot, allowed: Values) -> list[Values]:
    """Groups of cards that have the same value in a column, or the same word in a text."""
    groups = defaultdict(list)
    for index in np.flatnonzero(allowed).tolist():
        sheet, at = snapshot.places[snapshot.names[index]]
        for column, value in snapshot.sheets[sheet].rows[at].items():
            for word in dict.fromkeys(str(value).casefold().split()):
                groups[column, word].append(index)
    distinct = dict.fromkeys(tuple(group) for group in groups.values() if 1 < len(group) <= allowed.sum() / 2)
    return [np.isin(np.arange(len(allowed)), group) for group in distinct]
