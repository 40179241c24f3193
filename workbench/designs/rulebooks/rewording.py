"""Ways to make a card's text understood. Each is only ever offered, for the designer to take or leave."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from workbench.designs.rulebooks import reading, scripts
from workbench.designs.rulebooks.reading import Rulebook
from workbench.designs.rulebooks.tokens import RulebookError

_MOST_CORRECTIONS = 4
_USUAL_WORDINGS = (
    (r"<[^<>]{1,40}>|[*_]{1,3}|\\n", " "),
    (
        r"\b(battlecry|when (this (card )?is )?(played|summoned|enters play)|enters? (the )?(battlefield|play))\s*[:,-]",
        "",
    ),
    (r"\b(deathrattle|last words|when (this|it) (card )?(dies|is destroyed))\s*[:,-]", "On death:"),
    (r"\bat the (start|beginning) of (your|each) turn\s*[:,-]", "On your turn:"),
    (r"\b(the )?enemy (hero|player|champion)\b|\bthe opponent\b", "your opponent"),
    (r"\b(minion|unit|monster|follower|character)(s?)\b", r"card\2"),
    (r"\bhp\b", "health"),
    (r"\batk\b", "attack"),
    (r"\bdmg\b", "damage"),
    (r"\b(an? )?(additional|extra) ", "1 "),
    (r"\b(immediately|instantly|then immediately) ", ""),
    (r"\b(deal \d+ damage)(?=\s*(?:[.;]|$))", r"\1 to any target"),
)


class Rewording(NamedTuple):
    text: str = ""
    """A wording that is understood, with what could not be in brackets."""
    counter: str = ""
    """Or else a counter that the rulebook lacks."""


def rewording_of(book: Rulebook, text: str, names: Sequence[str]) -> Rewording:
    named = tuple(name for name in names if len(name) > 2 and name in text)
    return _rewording(book, text, named)


@lru_cache(maxsize=2000)
def _rewording(book: Rulebook, text: str, names: tuple[str, ...]) -> Rewording:
    if whole := _understood(book, text, names):
        return Rewording(whole)
    if counter := _lacking_counter(book, text, names):
        return Rewording(counter=counter)
    parts = [part.strip() for part in re.split(r"(?<=[.!;])\s+|\n", text) if part.strip()]
    known = [_understood(book, part, names) for part in parts] if 1 < len(parts) <= 8 else []
    if any(known):
        joined = " ".join(
            one or f"({re.sub('[()]', '', part)})" for one, part in zip(known, parts, strict=True)
        )
        if not scripts.reading_of(book, joined, names).error:
            return Rewording(joined)
    return Rewording()


def _understood(book: Rulebook, text: str, names: tuple[str, ...]) -> str:
    attempts = [text]
    for name in sorted(names, key=len, reverse=True):
        text = re.sub(rf'(?<![\w"“]){re.escape(name)}s?(?![\w"”])', lambda _, name=name: f'"{name}"', text)  # type: ignore[misc]
    attempts.append(text)
    for pattern, plainer in _USUAL_WORDINGS:
        text = re.sub(pattern, plainer, text, flags=re.IGNORECASE)
    attempts.append(" ".join(text.split()))
    for attempt in dict.fromkeys(attempts):
        for _ in range(_MOST_CORRECTIONS):
            error = scripts.reading_of(book, attempt, names).error
            if error is None:
                return attempt[:1].upper() + attempt[1:]
            if not error.suggestion:
                break
            attempt = attempt[: error.start] + error.suggestion + attempt[error.end :]
    return ""


def _lacking_counter(book: Rulebook, text: str, names: tuple[str, ...]) -> str:
    error = scripts.reading_of(book, text, names).error
    word = text[error.start : error.end] if error else ""
    if error and word.isalpha() and re.search(r"\d\s*$", text[: error.start]):
        with suppress(RulebookError):
            wider = reading.read(with_counter(book.text, word), book.base)
            return word.capitalize() * (not scripts.reading_of(wider, text, names).error)
    return ""


def with_counter(text: str, name: str) -> str:
    """It goes after the last pile or counter."""
    lines = text.split("\n")
    last = max(
        (at for at, line in enumerate(lines) if re.match(r"[^:#]+: an? [^:]*\b(pile|counter)\b", line)),
        default=len(lines) - 1,
    )
    while last + 1 < len(lines) and lines[last + 1][:1].isspace():
        last += 1
    return "\n".join(
        [*lines[: last + 1], f"{name.capitalize()}: a counter for each player", *lines[last + 1 :]]
    )
