"""A rulebook's text as sentences, each a heading and a list of tokens."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from workbench.designs.abilities.parsing import AbilityError

NUMBER, SLIDER, QUOTED = "NUMBER", "SLIDER", "QUOTED"
END, OPEN, CLOSE = ";", "⟨", "⟩"
"""What ends a step, and what begins and ends the steps that are indented under a line."""

_TOKEN = re.compile(
    r"""(?P<QUOTED>"[^"\n]*"|“[^”\n]*”)|(?P<SLIDER>\{[^{}\n]*\})|(?P<NUMBER>[0-9]+(?![^\W\d]))"""
    r"""|(?P<own>['’]s\b|(?<=s)['’](?!\w))|\w+(?:(?<=n)['’]t\b)?|(?P<joint>(?<=[^\W\d])-(?=[^\W\d]))|(?P<remark>#.*)|\S"""
)
_BULLET = re.compile(r"\s*(?:(?:[-*•–]|\d{1,2}[.)])\s+(?=\D))?")
_IRREGULAR = {
    **dict.fromkeys(["is", "are"], "be"),
    **dict.fromkeys(["don't", "doesn't"], "don't"),
    **{"an": "a", "has": "have", "does": "do", "goes": "go", "dice": "die", "lives": "life", "this": "this"},
    **{
        "−": "-",
        "–": "-",
        ".": END,
        "!": END,
        "×": "*",
        "color": "colour",
        "colors": "colour",
        "plus": "plus",
    },
}


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Case, plurals and the s of a verb make no difference."""
    word = word.casefold().replace("’", "'")
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) <= 3 or not word.endswith("s") or word.endswith(("ss", "us")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "ches", "shes", "xes")) else word[:-1]


class Token(NamedTuple):
    key: str
    """Its stem, or its kind."""
    text: str
    start: int
    line: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class RulebookError(AbilityError):
    """A mistake at one place in a rulebook, or in a card's text."""

    @property
    def line(self) -> int:
        return self.text.count("\n", 0, self.start) + 1

    def __str__(self) -> str:
        first, last = self.text.rfind("\n", 0, self.start) + 1, self.text.find("\n", self.end)
        before, after = self.text[first : self.start], self.text[self.end : None if last < 0 else last]
        marked = " ".join(f"{before[-60:]}»{self.text[self.start : self.end][:80]}«{after[:60]}".split())
        return f"line {self.line}: {self.problem}" + f" ({marked})" * (marked != "»«")


@dataclass(frozen=True)
class Passage:
    """Some tokens of a text."""

    text: str
    tokens: list[Token]
    end: int

    def error(
        self, problem: str, first: int = 0, last: int | None = None, suggestion: str = ""
    ) -> RulebookError:
        """From token `first` up to `last`."""
        tokens = self.tokens[first:last]
        start, end = (tokens[0].start, max(token.end for token in tokens)) if tokens else (self.end, self.end)
        return RulebookError(problem, self.text, start, end, suggestion)

    @property
    def keys(self) -> list[str]:
        return [token.key for token in self.tokens]

    @property
    def written(self) -> str:
        return " ".join(self.text[self.tokens[0].start : self.tokens[-1].end].split()) if self.tokens else ""


class Line(NamedTuple):
    number: int
    start: int
    end: int
    indent: int


class Sentence(NamedTuple):
    heading: Passage
    lines: list[Line]
    """The first begins after the heading's colon."""

    @property
    def body(self) -> Passage:
        return with_colons_covering(passage_of(self.heading.text, self.lines))

    @property
    def prose(self) -> str:
        return " ".join(" ".join(self.heading.text[line.start : line.end] for line in self.lines).split())


def tokens_in(text: str, start: int = 0, end: int | None = None, line: int = 0) -> list[Token]:
    found = _TOKEN.finditer(text, start, len(text) if end is None else end)
    return [
        Token(
            "'s" if each.lastgroup == "own" else each.lastgroup or stem(each[0]), each[0], each.start(), line
        )
        for each in found
        if each.lastgroup not in ("joint", "remark")
    ]


def keys_of(name: str) -> list[str]:
    return [token.text if token.key == NUMBER else token.key for token in tokens_in(name)]


def lines_in(text: str) -> Iterator[Line]:
    """Those that hold something, less any bullet."""
    start = 0
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
            skipped = len(found[0]) if (found := _BULLET.match(line)) else 0
            yield Line(number, start + skipped, start + len(line), indent + bool(line[:skipped].strip()))
        start += len(line) + 1


def sentences_in(text: str) -> list[Sentence]:
    sentences: list[Sentence] = []
    for line in lines_in(text):
        if line.indent and sentences:
            sentences[-1].lines.append(line)
            continue
        tokens = tokens_in(text, line.start, line.end, line.number)
        colon = next((at for at, token in enumerate(tokens) if token.key == ":"), 0)
        if not colon:
            raise Passage(text, tokens, line.end).error(
                "A sentence starts with a heading and a colon, as in `Turn: draw a card`. "
                "To go on with the sentence above, indent this line."
            )
        heading = Passage(text, tokens[:colon], tokens[colon].start)
        sentences.append(Sentence(heading, [line._replace(start=tokens[colon].end, indent=0)]))
    return sentences


def passage_of(text: str, lines: list[Line], is_closed: bool = True) -> Passage:
    """A line that ends in a colon takes those that are indented under it. One that ends in a comma runs on."""
    tokens: list[Token] = []
    indents: list[int] = []
    last = 0

    def add(key: str) -> None:
        tokens.append(Token(key, "", tokens[-1].end, tokens[-1].line))

    for line in lines:
        more = tokens_in(text, line.start, line.end, line.number)
        if tokens and tokens[-1].key == ":" and line.indent > last:
            indents.append(last)
            add(OPEN)
        elif tokens and tokens[-1].key not in (",", ":"):
            while indents and line.indent <= indents[-1]:
                indents.pop()
                _drop_end(tokens)
                add(CLOSE)
            add(END)
        tokens += more
        last = line.indent
    if is_closed:
        for _ in indents:
            _drop_end(tokens)
            add(CLOSE)
        _drop_end(tokens)
    kept = [each for at, each in enumerate(tokens) if each.key != END or (at and tokens[at - 1].key != END)]
    return Passage(text, kept, lines[-1].end if lines else 0)


def with_colons_covering(passage: Passage) -> Passage:
    """A colon inside a line covers the rest of it, up to a full stop or an `otherwise`."""
    tokens, at = list(passage.tokens), 1
    while at < len(tokens) - 1:
        if (
            tokens[at].key == ":"
            and tokens[at + 1].key != OPEN
            and tokens[at - 1].key not in ("choose", "one", "action")
        ):
            last = _end_of_cover(tokens, at + 1)
            if any(token.key == END for token in tokens[at:last]):
                tokens.insert(last, Token(CLOSE, "", tokens[last - 1].end, tokens[last - 1].line))
                tokens.insert(at + 1, Token(OPEN, "", tokens[at].end, tokens[at].line))
        at += 1
    return Passage(passage.text, tokens, passage.end)


def _end_of_cover(tokens: list[Token], first: int) -> int:
    depth = conditions = 0
    for at in range(first, len(tokens)):
        key = tokens[at].key
        depth += (key == OPEN) - (key == CLOSE)
        conditions += not depth and key in ("if", "may")
        is_otherwise = key == END and [token.key for token in tokens[at + 1 : at + 2]] == ["otherwise"]
        if depth < 0 or (
            not depth and key == END and (tokens[at].text != ";" or (is_otherwise and not conditions))
        ):
            return at
    return len(tokens)


def _drop_end(tokens: list[Token]) -> None:
    while tokens and tokens[-1].key == END:
        tokens.pop()
