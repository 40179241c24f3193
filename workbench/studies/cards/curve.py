"""Each card's value for its cost, and the cards that another beats on every stat."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from workbench import stats
from workbench.compiler.fingerprint import Fingerprint
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit.declarations import Image, Spec, specs_of
from workbench.printing.copies import lists_in_use
from workbench.studies.cards.values import is_cost, less_is_better
from workbench.studies.core.measures import Values

_FEWEST_CARDS = 4
_SHORTEST_LADDER = 12
_MOST_OUTLIERS = 20
_WORTH_SAYING = 0.5
"""An outlier is off the curve by at least this share of the typical card's value."""


@dataclass(frozen=True)
class Curve:
    """One sheet's cards. Without a cost column, every cost is 0 and the curve is flat."""

    sheet: str
    cost: str
    costs: Mapping[str, float]
    values: Mapping[str, float]
    """The value of one copy of each card."""
    expected: Mapping[str, float]
    outliers: list[str]


def copies_of(snapshot: DesignSnapshot) -> dict[str, int]:
    """The most that a deck in use lists, or else the card's count."""
    lists = lists_in_use(snapshot)
    return {
        card.name: max((each[card.name] for each in lists), default=0) or card.count
        for card in snapshot.cards
    }


def curves_of(
    snapshot: DesignSnapshot, points: Mapping[str, Values], copies: Mapping[str, int], alpha: float
) -> Iterator[Curve]:
    """Fit value against cost for each sheet. `points` has each card's value in each deal.

    `alpha` is the chance of flagging any outlier when there is none.
    """
    for sheet in snapshot.schema.card_sheets:
        cards = [
            card for card in snapshot.cards_for_rules[sheet] if card.name in points and copies[card.name]
        ]
        if len(cards) < _FEWEST_CARDS or _is_ladder(snapshot, sheet):
            continue
        cost = next((spec.name for spec in specs_of(type(cards[0])).values() if is_cost(spec)), "")
        names, games = [card.name for card in cards], min(len(points[card.name]) for card in cards)
        costs = np.array([float(getattr(card, cost, 0)) for card in cards])
        deals = np.array([points[name][:games] / copies[name] for name in names])
        expected, outliers = _fitted(costs, deals, alpha / len(points))
        by_name = (
            dict(zip(names, each.tolist(), strict=True)) for each in (costs, deals.mean(axis=1), expected)
        )
        yield Curve(sheet, cost, *by_name, [names[at] for at in outliers])  # type: ignore[call-arg,arg-type]


def _fitted(costs: Values, deals: Values, alpha: float) -> tuple[Values, list[int]]:
    """A straight line. The furthest card is set aside and the line fitted again, so that it drags no other off."""
    terms, outliers = np.column_stack([np.ones(len(costs)), costs]), list[int]()
    least = _WORTH_SAYING * float(np.median(np.abs(deals.mean(axis=1))))
    while True:
        kept = np.array([at for at in range(len(costs)) if at not in outliers])
        inverse = np.linalg.pinv(terms[kept])
        lines = terms @ (inverse @ deals[kept])
        # Dividing by this gives each card's distance from the line through the others.
        freedom = 1 - np.einsum("ij,ji->i", terms[kept], inverse)
        gaps = {
            int(at): stats.contrast((deals[at] - lines[at]) / free)
            for at, free in zip(kept, freedom, strict=True)
            if free > 0.05
        }
        ps = stats.wary_ps(list(gaps.values()))
        far = [at for at, p in zip(gaps, ps, strict=True) if p <= alpha and abs(gaps[at].value) >= least]
        if not far or len(outliers) >= min(max(1, len(costs) // 3), _MOST_OUTLIERS):
            return lines.mean(axis=1), outliers
        outliers.append(max(far, key=lambda at: abs(gaps[at].value) / gaps[at].error))


def beaten_cards(snapshot: DesignSnapshot) -> dict[str, str]:
    """Map each dominated card to one that matches or beats it in every number and is otherwise the same."""
    sheets = [sheet for sheet in snapshot.schema.card_sheets if not _is_ladder(snapshot, sheet)]
    return {name: other for sheet in sheets for name, other in _beaten_in(snapshot, sheet).items()}


def _is_ladder(snapshot: DesignSnapshot, sheet: str) -> bool:
    """Whether its cards are meant to be unequal, as in a pack of playing cards: they are free, and most are beaten."""
    cards = len(snapshot.sheets[sheet].rows)
    is_free = not any(map(is_cost, snapshot.columns(sheet).values()))
    return is_free and cards >= _SHORTEST_LADDER and 2 * len(_beaten_in(snapshot, sheet)) > cards


def _beaten_in(snapshot: DesignSnapshot, sheet: str) -> dict[str, str]:
    specs = [
        spec
        for name, spec in specs_of(snapshot.schema.sheets[sheet]).items()
        if name not in ("name", "count")
    ]
    numbers = [spec for spec in specs if spec.kind in ("int", "float")]
    read = Fingerprint([snapshot.rules]).names
    others = [spec.name for spec in specs if spec not in numbers and not _is_flavour(spec, read)]
    alike: dict[object, list[str]] = {}
    stats, beaten = {}, {}
    for row in (row for row in snapshot.sheets[sheet].rows if row["count"] and numbers):
        alike.setdefault(tuple(str(row[name]).casefold() for name in others), []).append(str(row["name"]))
        stats[row["name"]] = [float(row[spec.name]) * _better_way(spec) for spec in numbers]
    for names in alike.values():
        table = np.array([stats[name] for name in names])
        for name, own in zip(names, table, strict=True):
            better = (table >= own).all(axis=1) & (table > own).any(axis=1)
            if better.any():
                beaten[name] = names[int(better.argmax())]
    return beaten


def _is_flavour(spec: Spec, read: Container[str]) -> bool:
    """A picture, or optional text that the rules never `read`. Text that they read may hold keywords."""
    is_unread = spec.default is not None and spec.name not in read
    return spec.kind == "text" and (is_unread or spec.names_a is Image)


def _better_way(spec: Spec) -> int:
    return -1 if less_is_better(spec, usually=is_cost(spec)) else 1
