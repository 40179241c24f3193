"""What could be typed next in a rulebook."""

import re
from contextlib import suppress

from workbench.designs.rulebooks.own_phrases import DEFINABLE
from workbench.designs.rulebooks.reading import HEADINGS, OTHER_HEADINGS, Rulebook, role_of
from workbench.designs.rulebooks.tokens import (
    END,
    Passage,
    RulebookError,
    Token,
    passage_of,
    sentences_in,
    tokens_in,
)

_MOST = 40
_NAMED = ("Action", "When", "Define", "To")
_SYMBOLS = {
    "": ("pile_sentence", "counter_sentence"),
    "player": ("players_sentence",),
    "end": ("ending",),
    "winner": ("winner",),
    "define": DEFINABLE,
    **dict.fromkeys(("format", "title", "about", "note", "column"), ()),
}


def completions(book: Rulebook, before: str) -> tuple[str, list[str]]:
    """The word that is being typed at the end of `before`, and what may stand in its place. Names are those of `book`."""
    typed = re.split(r"\W", before[-60:])[-1]
    earlier, options = before[: len(before) - len(typed)], []
    with suppress(RulebookError):
        options = _after(book, earlier)
    return typed, [
        each for each in options if each.casefold().startswith(typed.casefold()) and each != typed
    ][:_MOST]


def _after(book: Rulebook, text: str) -> list[str]:
    line, grammar = text.rpartition("\n")[2], book.names.grammar
    if "#" in line:
        return []
    if not line[:1].isspace() and ":" not in line:
        words = tokens_in(line)
        if words and words[0].key in ("when", "whenever"):
            return grammar.next_words(["condition"], Passage(line, words[1:], len(line)))
        return [] if words else [each + ":" * (each not in _NAMED) for each in (*HEADINGS, *OTHER_HEADINGS)]
    # Only its own sentence is read, as those above may have mistakes.
    starts = [found.start() for found in re.finditer(r"^[^\s#]", text, re.MULTILINE)]
    own = text[starts[-1] :] if starts else ""
    if not (sentences := sentences_in(own)):
        return []
    passage = passage_of(own, sentences[-1].lines, is_closed=False)
    if not line.strip() and passage.tokens and passage.keys[-1] not in (END, ":", ","):
        passage.tokens.append(Token(END, "", len(own), 0))
    return grammar.next_words(_SYMBOLS.get(role_of(sentences[-1].heading), ("steps",)), passage)
