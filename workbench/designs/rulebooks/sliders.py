"""Numbers that are settings, written `{hand size: 5}` or `{hand size: 5, from 1 to 9}`, and elsewhere `{hand size}`."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from workbench.designs.rulebooks import deck_lists
from workbench.designs.rulebooks.tokens import NUMBER, SLIDER, RulebookError, Sentence, Token, sentences_in
from workbench.kit.declarations import Value
from workbench.kit.errors import InputError
from workbench.kit.rulebook.table import MOST_PLAYERS

LARGEST = 1_000_000
_FORM = re.compile(
    r"\{\s*(?P<name>[^\W\d_][\w '’-]*?)\s*"
    r"(?::\s*(?P<value>-?[0-9]{1,7})\s*(?:,\s*(?:from\s+)?(?P<low>-?[0-9]{1,7})\s+to\s+(?P<high>-?[0-9]{1,7})\s*)?)?\}"
)
_TAKEN = (
    "seats",
    "round_limit",
    "program",
    "sliders",
    "derived",
    "deck_lists",
    *deck_lists.settings_for(MOST_PLAYERS),
)
PROSE = ("format", "title", "about", "note", "player", "column")
"""The headings of the sentences that have no sliders."""


class Slider(NamedTuple):
    key: str
    value: int
    low: int
    high: int
    has_range: bool
    start: int
    end: int
    """Of its value in the text."""
    line: int


def key_of(name: str) -> str:
    """A name as a setting or a column has it."""
    return "_".join(re.findall(r"[^\W_]+", re.sub("['’]", "", name.casefold())))


def key_in(token: Token) -> str:
    found = _FORM.fullmatch(token.text)
    return key_of(found["name"]) if found else ""


def _tokens(sentences: list[Sentence], kind: str) -> Iterator[Token]:
    for sentence in sentences:
        if " ".join(sentence.heading.keys) not in PROSE:
            yield from (token for token in sentence.body.tokens if token.key == kind)


def sliders_in(text: str, sentences: list[Sentence] | None = None) -> dict[str, Slider]:
    sliders: dict[str, Slider] = {}
    for token in _tokens(sentences_in(text) if sentences is None else sentences, SLIDER):
        found, problem = _FORM.fullmatch(token.text), ""
        if found is None:
            problem = "Write a slider as {hand size: 5}, or as {hand size: 5, from 1 to 9}."
        elif found["value"] is not None:
            key, value = key_of(found["name"]), int(found["value"])
            low, high = (int(found["low"]), int(found["high"])) if found["low"] else (min(value, 0), LARGEST)
            if key in _TAKEN:
                problem = f"Every game has a setting called {key}. Choose another name."
            elif key in sliders:
                problem = f"This slider has its number in line {sliders[key].line}. Here, write {{{found['name']}}}."
            elif not low <= value <= high:
                problem = f"{value:,} is not from {low:,} to {high:,}. Change the number, or the range."
            start, end = (token.start + at for at in found.span("value"))
            sliders[key] = Slider(key, value, low, high, bool(found["low"]), start, end, token.line)
        if problem:
            raise RulebookError(problem, text, token.start, token.end)
    return sliders


def with_values(text: str, values: Mapping[str, Value | str]) -> str:
    for slider in reversed(sliders_in(text).values()):
        text = f"{text[: slider.start]}{values.get(slider.key, slider.value)}{text[slider.end :]}"
    return text


def without_values(text: str) -> str:
    """The same for rulebooks that differ only in where their sliders stand."""
    return with_values(text, dict.fromkeys(sliders_in(text), "?"))


def plain_numbers(text: str) -> list[Token]:
    """Those that could become sliders."""
    sentences = sentences_in(text)
    below = {token.end for token in _tokens(sentences, "below")}
    return [
        token for token in _tokens(sentences, NUMBER) if not (token.text == "0" and token.start - 1 in below)
    ]


def with_slider(text: str, start: int, name: str) -> str:
    """`start` is where the number is."""
    token = next((token for token in plain_numbers(text) if token.start == start), None)
    if token is None:
        raise InputError("The rulebook has changed, and has no number there now. Choose one again.")
    name = " ".join(name.split())
    if not _FORM.fullmatch(f"{{{name}}}") or len(name) > 40:
        raise InputError("Name the slider with up to 40 letters, digits and spaces, starting with a letter.")
    if key_of(name) in (*sliders_in(text), *_TAKEN):
        raise InputError(f"There is already a setting called {name!r}. Choose another name.")
    return f"{text[: token.start]}{{{name}: {token.text}}}{text[token.end :]}"


def marked(text: str) -> str:
    """With each slider as `kit.moves.with_settings` fills it in."""
    return _FORM.sub(lambda found: f"⟦{key_of(found['name'])}⟧", text)


def spelt_out(text: str, values: Mapping[str, Value] | None = None) -> str:
    """With each slider as its number, or as its name where that is not known."""
    return _FORM.sub(
        lambda found: str((values or {}).get(key_of(found["name"]), found["value"] or found["name"])), text
    )
