"""Deck lists as text, and what is wrong with one."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from workbench.kit import Card, Deck, Settings
from workbench.kit.decks import UNLIMITED
from workbench.kit.errors import InputError

_COUNT_FIRST = re.compile(r"(?P<count>\d{1,9})(?:\s*[x×])?\s+(?P<name>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<name>.*?\S)\s+[x×]\s*(?P<count>\d{1,9})", re.IGNORECASE)


def folded(name: str) -> str:
    return " ".join(name.split()).casefold()


def spellings_of(names: Iterable[str]) -> dict[str, str]:
    """Each name, by its own spelling and by one that ignores case and spacing."""
    names = list(names)
    return {folded(name): name for name in names} | {name: name for name in names}


def read_list(text: str, spellings: Mapping[str, str]) -> dict[str, int]:
    """The copies of each card in `3 Zombie`, `3x Zombie`, `Zombie x3` or `Zombie`, split by lines, `;` or `,`.

    A name that is no card's is kept, so that swapping the cards for others loses no list.
    """
    copies: Counter[str] = Counter()
    for line in filter(None, map(str.strip, text.splitlines())):
        for name, count in _entries(line, spellings, ";,"):
            copies[name] += count
    for name, count in copies.items():
        if count > UNLIMITED:
            raise InputError(f"it lists {count:,} copies of {name}. Use at most {UNLIMITED:,}.")
    return dict(+copies)


def list_text(copies: Mapping[str, int]) -> str:
    return "\n".join(f"{count} {' '.join(name.split())}" for name, count in copies.items() if count)


def _entries(text: str, spellings: Mapping[str, str], separators: str) -> list[tuple[str, int]]:
    """A name may hold a separator, so text is split only if it is no card as it stands."""
    whole = _entry(text, spellings)
    if whole[0] in spellings or not separators:
        return [whole]
    parts = filter(None, map(str.strip, text.split(separators[0])))
    return [entry for part in parts for entry in _entries(part, spellings, separators[1:])]


def _entry(text: str, spellings: Mapping[str, str]) -> tuple[str, int]:
    found = [form.fullmatch(text) for form in (_COUNT_FIRST, _COUNT_LAST)]
    readings = [*((each["name"], int(each["count"])) for each in found if each), (text, 1)]
    for name, count in readings:
        if known := spellings.get(name) or spellings.get(folded(name)):
            return known, count
    return readings[0]


def problems_of(deck: Deck, listed: Mapping[str, int], settings: Settings) -> list[str]:
    """`listed` is its list as it was read, with any names that are no card's."""
    cards: dict[str, Card] = {card.name: card for card in deck.cards}
    problems = [
        f"It has {limit.found} {limit.what}, and needs {limit.wanted}. {'Add' if limit.found < limit.least else 'Cut'} some."
        for limit in deck.limits(settings)
        if not limit.is_met
    ]
    for name, count in listed.items():
        if name not in cards:
            problems.append(
                f"It lists {name!r}, which is not one of its cards. Remove it, or correct the name."
            )
        elif count > (most := deck.most_copies(cards[name], settings)):
            allowed = (
                f"and may have {most}. Cut {count - most}." if most else "which it may not hold. Remove it."
            )
            problems.append(f"It has {count} × {name}, {allowed}")
    return problems
