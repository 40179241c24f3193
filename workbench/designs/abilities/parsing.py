"""From the text of a cell to a tree, with errors that point at their place."""

import re
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from lark import Token, Tree, UnexpectedToken

from workbench.designs.abilities.grammar import TOKEN, Grammar, grammar_of, stem
from workbench.kit.errors import InputError

LONGEST_TEXT = 2000
_MOST_OPTIONS_LISTED = 14
_ENDS_OF_A_NAME = ("", ";", ".", "\n", ",", "and", "then", "or")


class AbilityError(InputError):
    """`text[start:end]` is at fault, and `suggestion` may stand in its place."""

    def __init__(self, problem: str, text: str, start: int, end: int, suggestion: str = "") -> None:
        super().__init__(problem, text, start, end, suggestion)
        self.problem, self.text, self.start, self.end, self.suggestion = problem, text, start, end, suggestion

    def mark(self) -> dict[str, str]:
        before, marked, after = (
            self.text[: self.start],
            self.text[self.start : self.end],
            self.text[self.end :],
        )
        return {
            "problem": self.problem,
            "before": before,
            "marked": marked,
            "after": after,
            "suggestion": self.suggestion,
        }

    def __str__(self) -> str:
        marked = (
            f"{self.text[: self.start][-60:]}»{self.text[self.start : self.end]}«{self.text[self.end :][:60]}"
        )
        return f"{self.problem} ({' '.join(marked.split())})"


class Piece(NamedTuple):
    text: str
    start: int
    end: int


class Parser:
    """For one game, with one list of cards."""

    def __init__(self, grammar: Grammar, cards: tuple[str, ...]) -> None:
        self.grammar = grammar
        self._cards = frozenset(cards)
        self._by_spelling: dict[str, str] = {spelling_of(name): name for name in reversed(cards)}
        self._longest_name = max((len(TOKEN.findall(name)) for name in cards), default=0)
        self._trees: dict[str, Tree[Token]] = {}

    def parse(self, text: str) -> Tree[Token]:
        if text not in self._trees:
            if len(self._trees) > 5000:
                self._trees.clear()
            self._trees[text] = self._parse(text) if text.strip() else Tree("start", [])
        return self._trees[text]

    def _parse(self, text: str) -> Tree[Token]:
        if len(text) > LONGEST_TEXT:
            raise AbilityError(
                f"An ability may have {LONGEST_TEXT:,} characters. Shorten it.",
                text,
                LONGEST_TEXT,
                LONGEST_TEXT + 1,
            )
        pieces = [Piece(found[0], *found.span()) for found in TOKEN.finditer(text)]
        state: Any = self.grammar.parser.parse_interactive("")
        at, fed = 0, []
        try:
            while at < len(pieces):
                token, length = self._next_token(text, pieces[at:], "CARD" in state.choices())
                state.feed_token(token)
                fed.append(token)
                at += length
            tree: Tree[Token] = state.feed_eof()
        except UnexpectedToken:
            # Failing may have left the parser half way through a rule.
            state = self.grammar.parser.parse_interactive("")
            for token in fed:
                state.feed_token(token)
            raise self._unexpected(text, pieces[at:], state.accepts()) from None
        return tree

    def _next_token(self, text: str, pieces: list[Piece], card_fits: bool) -> tuple[Token, int]:
        first = pieces[0]
        terminal = self.grammar.terminals.get(stem(first.text))
        for length in range(min(len(pieces), self._longest_name) if card_fits else 0, 0, -1):
            written = text[first.start : pieces[length - 1].end]
            bare = written[1:-1] if length == 1 and len(written) > 1 and written[0] in '"“' else written
            name = bare if bare in self._cards else self._by_spelling.get(spelling_of(bare))
            following = pieces[length].text.casefold() if length < len(pieces) else ""
            if name is not None and (length > 1 or terminal is None or following in _ENDS_OF_A_NAME):
                return Token("CARD", name, first.start, end_pos=pieces[length - 1].end), length
        if re.fullmatch(r"[+\-−]?\s?\d+", first.text):
            terminal = "NUMBER"
        elif first.text in (";", ".", "\n"):
            terminal = "END"
        return Token(terminal or "UNKNOWN", first.text, first.start, end_pos=first.end), 1

    def _unexpected(self, text: str, rest: list[Piece], accepted: set[str]) -> AbilityError:
        options = sorted(self.grammar.spellings[name] for name in accepted if name in self.grammar.spellings)
        listed = ", ".join(
            option if " " in option else repr(option) for option in options[:_MOST_OPTIONS_LISTED]
        )
        wanted = f"Here it needs {'one of ' * (len(options) > 1)}{listed}{', …' * (len(options) > _MOST_OPTIONS_LISTED)}."
        if not rest:
            return AbilityError(f"The ability stops short. {wanted}", text, len(text), len(text))
        found, start, end = rest[0]
        if "CARD" in accepted:
            end = next(
                (last.end for last, after in pairwise(rest) if after.text.casefold() in _ENDS_OF_A_NAME),
                rest[-1].end,
            )
            close = get_close_matches(spelling_of(text[start:end]), self._by_spelling, 1)
            name = self._by_spelling[close[0]] if close else ""
            cure = f"Did you mean {name!r}?" if name else "Add it to a sheet, or name another."
            return AbilityError(
                f"There is no card called {text[start:end]!r}. {cure}", text, start, end, name
            )
        close = get_close_matches(
            found.casefold(), [option for option in options if " " not in option], 1, 0.55
        )
        cure = f"Did you mean {close[0]!r}?" if close else wanted
        return AbilityError(
            f"{found!r} does not fit here. {cure}", text, start, end, close[0] if close else ""
        )


def spelling_of(name: str) -> str:
    return "".join(name.casefold().replace("’", "'").split())


_parser_of = lru_cache(maxsize=16)(Parser)


def parser_for(rules: type, cards: tuple[str, ...]) -> Parser:
    return _parser_of(grammar_of(rules), cards)


def tokens_in(tree: Tree[Token], kind: str) -> list[Token]:
    return sorted(
        tree.scan_values(lambda token: isinstance(token, Token) and token.type == kind),
        key=lambda token: token.start_pos or 0,
    )


def number_in(token: str) -> int:
    return int("".join(token.replace("−", "-").split()))
