"""Matching tokens against phrases. Every reading is tried, so a failure knows all that would have fitted."""

import re
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import count
from typing import Any, NamedTuple, TypeVar

from workbench.designs.rulebooks.tokens import (
    CLOSE,
    END,
    NUMBER,
    OPEN,
    QUOTED,
    SLIDER,
    Passage,
    RulebookError,
    Token,
    stem,
    tokens_in,
)

Builder = Callable[..., Any]
AnyBuilder = TypeVar("AnyBuilder", bound=Builder)

INFLECTED = "INFLECTED"
"""It takes no token, and fits before a verb such as "draws", which goes on with the same subject."""
_KINDS = {NUMBER: "a number", SLIDER: "", QUOTED: "a name in quotes"}
_UNSAID = {OPEN: "indented lines", CLOSE: "", END: "the end of the step"}
_LONGEST_PASSAGE = 1500
_MOST_LISTED = 12
_PART = re.compile(r"\{[^}]*\}|[\[\]()|]|[^\s\[\]()|{]+")
_ranks = count(1)
_growing = threading.Lock()


class Hole(NamedTuple):
    """`{cards}`, or `{other:cards}` under another name. With a `*`, its builder is given the tree, unbuilt."""

    name: str
    symbol: str
    is_lazy: bool


class Rule(NamedTuple):
    rank: int
    """Of two readings of the same words, the lower is taken."""
    holes: tuple[Hole, ...]
    build: Builder


class Tree(NamedTuple):
    rule: Rule
    children: tuple["Tree | Token | None", ...]
    passage: Passage
    first: int
    last: int

    def error(self, problem: str) -> RulebookError:
        return self.passage.error(problem, self.first, self.last)

    @property
    def part(self) -> Passage:
        return Passage(self.passage.text, self.passage.tokens[self.first : self.last], self.passage.end)

    def walk(self) -> Iterator["Tree"]:
        trees = [self]
        for tree in trees:
            yield tree
            trees += [child for child in tree.children if isinstance(child, Tree)]


Parts = tuple[Any, ...]
"""A pattern's words and holes. Where it has alternatives, it has a list of them."""


@dataclass
class _Branch:
    """The phrases of one symbol that begin alike. It grows only when it is reached, as most never are."""

    words: dict[str, "_Branch"] = field(default_factory=dict)
    holes: dict[str, "_Branch"] = field(default_factory=dict)
    rules: list[Rule] = field(default_factory=list)
    spelling: str = ""
    waiting: list[tuple[Parts, Rule]] = field(default_factory=list)
    """The rest of each pattern that has come this far, and its rule with the holes so far."""

    def grow(self) -> None:
        with _growing:
            for parts, rule in self.waiting:
                self._take(parts, rule)
            self.waiting = []

    def _take(self, parts: Parts, rule: Rule) -> None:
        if not parts:
            self.rules.append(rule)
        elif isinstance(part := parts[0], list):
            for option in part:
                self._take(option + parts[1:], rule)
        elif part.startswith("{"):
            name, _, symbol = part.strip("{*}").partition(":")
            hole = Hole(name.lower(), symbol or name, "*" in part)
            self.holes.setdefault(hole.symbol, _Branch()).waiting.append(
                (parts[1:], rule._replace(holes=(*rule.holes, hole)))
            )
        else:
            word = part.replace("⟮", "(").replace("⟯", ")")
            self.words.setdefault(stem(word), _Branch(spelling=word)).waiting.append((parts[1:], rule))


class Grammar:
    """In a pattern, [this] may be left out, and (this|that) is either. `\\(` and `\\)` are brackets."""

    def __init__(self, base: "Grammar | None" = None) -> None:
        self._roots: dict[str, _Branch] = {}
        self._base = base

    def add(self, symbol: str, pattern: str, build: Builder) -> None:
        """A rulebook's own phrases go before those of its base."""
        rank = 0 if self._base else next(_ranks)
        parts = _PART.findall(pattern.replace("\\(", " ⟮ ").replace("\\)", " ⟯ "))
        self._roots.setdefault(symbol, _Branch()).waiting.append(
            ((_options(iter(parts)),), Rule(rank, (), build))
        )

    def add_name(self, symbol: str, name: str, build: Builder) -> None:
        self.add(symbol, pattern_of(name), build)

    def phrase(self, symbol: str, *patterns: str) -> Callable[[AnyBuilder], AnyBuilder]:
        def add(build: AnyBuilder) -> AnyBuilder:
            for pattern in patterns:
                self.add(symbol, pattern, build)
            return build

        return add

    def constants(self, symbol: str, values: dict[str, Any]) -> None:
        for pattern, value in values.items():
            self.add(symbol, pattern, constant(value))

    def roots(self, symbol: str) -> list[_Branch]:
        own = [self._roots[symbol]] if symbol in self._roots else []
        return own + (self._base.roots(symbol) if self._base else [])

    def parse(self, symbol: str, passage: Passage, without: Builder | None = None) -> Tree:
        return self.parse_any([symbol], passage, without)[1]

    def parse_any(
        self, symbols: Sequence[str], passage: Passage, without: Builder | None = None
    ) -> tuple[str, Tree]:
        """As the first of `symbols` that fits. `without` is a phrase that may not be used."""
        chart = _Chart(self, passage, without)
        for symbol in symbols:
            if tree := chart.whole(symbol).get(len(passage.tokens)):
                return symbol, tree
        raise chart.failure()

    def next_words(self, symbols: Iterable[str], passage: Passage) -> list[str]:
        """What could follow a passage. Nothing, if it has gone wrong already."""
        chart = _Chart(self, passage, None)
        for symbol in symbols:
            chart.whole(symbol)
        return chart.continuations() if chart.furthest == len(passage.tokens) else []


def constant(value: Any) -> Builder:
    return lambda _: value


def pattern_of(name: str) -> str:
    """A name's words. Whatever would mean something in a pattern is left out."""
    return " ".join(token.text for token in tokens_in(name) if token.key == "'s" or token.text[0].isalnum())


def _options(parts: Iterator[str]) -> list[Parts]:
    """Up to the bracket that closes them."""
    options: list[Parts] = [()]
    for part in parts:
        if part in "])":
            break
        if part == "|":
            options.append(())
        else:
            options[-1] += ([*_options(parts), *[()] * (part == "[")] if part in "[(" else part,)
    return options


class _Chart:
    def __init__(self, grammar: Grammar, passage: Passage, without: Builder | None) -> None:
        self._grammar, self._passage, self._tokens, self._without = grammar, passage, passage.tokens, without
        self._found: dict[tuple[str, int], dict[int, Tree]] = {}
        self.furthest = 0
        self._waiting: list[_Branch] = []
        """The branches that got as far as that."""

    def whole(self, symbol: str) -> dict[int, Tree]:
        if len(self._tokens) > _LONGEST_PASSAGE:
            raise self._passage.error(
                f"A sentence may have {_LONGEST_PASSAGE:,} words. Move a part of it to one that starts with `To`.",
                0,
                1,
            )
        try:
            return self._trees(symbol, 0)
        except RecursionError:
            raise self._passage.error(
                "This has too many parts inside one another. Split it into steps.", 0, 1
            ) from None

    def _trees(self, symbol: str, start: int) -> dict[int, Tree]:
        """The best reading that ends at each place."""
        if (symbol, start) not in self._found:
            found = self._found[symbol, start] = {}
            roots = self._grammar.roots(symbol)
            for root in roots:
                self._follow(root, start, start, (), found, symbol)
            # Phrases that begin with their own symbol go on from each reading, the shortest first.
            again, end = [root.holes[symbol] for root in roots if symbol in root.holes], start
            while again and (end := min((each for each in found if each > end), default=0)):
                for branch in again:
                    self._follow(branch, start, end, (found[end],), found)
        return self._found[symbol, start]

    def _follow(
        self,
        branch: _Branch,
        start: int,
        at: int,
        children: tuple[Any, ...],
        found: dict[int, Tree],
        skip: str = "",
    ) -> None:
        if branch.waiting:
            branch.grow()
        if at >= self.furthest:
            if at > self.furthest:
                self.furthest, self._waiting = at, []
            self._waiting.append(branch)
        for rule in branch.rules:
            if rule.build is not self._without and (at not in found or rule.rank < found[at].rule.rank):
                found[at] = Tree(rule, children, self._passage, start, at)
        token = self._tokens[at] if at < len(self._tokens) else None
        if token and (following := branch.words.get(token.text if token.key == NUMBER else token.key)):
            self._follow(following, start, at + 1, children, found)
        for symbol, following in branch.holes.items():
            if symbol in _KINDS:
                if token and token.key == symbol:
                    self._follow(following, start, at + 1, (*children, token), found)
            elif symbol == INFLECTED:
                if token and (token.key != token.text.casefold() or token.key in ("may", "must", "secretly")):
                    self._follow(following, start, at, (*children, None), found)
            elif symbol != skip:
                for end, tree in sorted(self._trees(symbol, at).items(), key=lambda each: -each[0]):
                    self._follow(following, start, end, (*children, tree), found)

    def continuations(self) -> list[str]:
        """Each word that fits, with any that must follow it. The rulebook's own names come first."""
        found: dict[str, None] = {}
        for branch in self._waiting:
            for following in branch.words.values():
                words = [following.spelling]
                following.grow()
                while len(following.words) == 1 and not (following.rules or following.holes):
                    following = next(iter(following.words.values()))
                    following.grow()
                    words.append(following.spelling)
                found[" ".join(words).replace(" 's", "'s")] = None
        usable = [text for text in found if text[0].isalnum() and not {OPEN, CLOSE, END} & set(text)]
        return sorted(usable, key=lambda text: not text[0].isupper())

    def failure(self) -> RulebookError:
        at, words = (
            self.furthest,
            {key: each.spelling for branch in self._waiting for key, each in branch.words.items()},
        )
        kinds = [_KINDS[symbol] for branch in self._waiting for symbol in branch.holes if symbol in _KINDS]
        kinds += [said for key, said in _UNSAID.items() if key in words]
        options = [*dict.fromkeys(filter(None, kinds)), *map(repr, self.continuations())]
        listed = ", ".join(options[:_MOST_LISTED]) + ", …" * (len(options) > _MOST_LISTED)
        wanted = f"Here it needs {'one of ' * (len(options) > 1)}{listed}." if options else "Leave it out."
        if at == len(self._tokens) or self._tokens[at].key in (END, CLOSE):
            return self._passage.error(f"This stops short. {wanted}", max(at - 1, 0), at)
        token = self._tokens[at]
        if token.key == OPEN:
            return self._passage.error("This line cannot have others under it. Remove its colon.", at - 1, at)
        close = [
            key
            for key in get_close_matches(token.key, [key for key in words if key[0].isalnum()], 3, 0.65)
            if _is_slip(token.key, key)
        ]
        suggestion = words[close[0]] if close else ""
        cure = f"Did you mean {suggestion!r}?" if close else wanted
        if not close and "shuffle" in words and token.text.isalpha():
            cure = f"No step starts with it. Reword this, or teach it with a sentence such as `To {token.key}: …`."
        return self._passage.error(f"{token.text!r} does not fit here. {cure}", at, at + 1, suggestion)


def _is_slip(typed: str, word: str) -> bool:
    """Whether they differ by about one letter, or only in their order."""
    shared = sum((Counter(typed) & Counter(word)).values())
    return max(len(typed), len(word)) - shared <= 1 + (len(word) > 8) and (
        len(word) > 3 or typed[0] == word[0]
    )
