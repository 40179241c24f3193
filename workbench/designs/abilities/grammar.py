"""A parser for one game's abilities, made from its phrases."""

import re
from enum import Enum
from functools import cached_property, lru_cache

import lark

from workbench.kit import Record
from workbench.kit.errors import InputError
from workbench.kit.vocabulary import HOLE, Hole, Word, vocabulary_of

TOKEN = re.compile(r"""(?:[+\-−] ?)?\d+(?!\w)|\w[\w'’\-]*|"[^"\n]*"|“[^”\n]*”|[^\s]|\n""")
_PIECE = re.compile(rf"{HOLE.pattern}|\w[\w'’\-]*(?:\(s\))?|[^\s\w]")

_FRAME = """
start: clause (END+ clause)* END*
clause: [head] either (_joint either)* [limit]
either: [may] step (<or> step)*
may: <you> <may>
_joint: <and> | <then> | <,> <and> | <,> <then> | <and> <then>
head: trigger <:> | trigger <,>? test <:> | test <:> | <always> <:>
test: (<if> | <while> | <unless>) condition
step: effect [duration]
duration: <for> NUMBER <round(s)> | <for> <a> <round(s)> | <this> <round(s)>
limit: <,> (<once> | <twice> | NUMBER <time(s)>) [per_round]
per_round: (<a> | <each> | <per>) <round(s)>
whom: alone | (<a> <chosen> | <a> <random> | <each> | <every>) several
"""
_STOCK_FRAME = (
    _FRAME.replace("[may] step", "[may | by_opponent] step")
    .replace("effect [duration]", "effect [duration] [for_each] [unless | price]")
    .replace("(<a> <chosen> |", "(<a> | <a> <chosen> |")
    + """
by_opponent: <a> <opponent> <chooses> <:>?
for_each: <for> <each> several
unless: <unless> condition
price: <unless> (<you> | <they>) effect
"""
)
"""For a `StockGame`. Other games may have phrases of their own with these words."""


def stem(word: str) -> str:
    """Case and plurals make no difference."""
    word = word.casefold().replace("’", "'").removesuffix("(s)")
    return "a" if word == "an" else word.removesuffix("s") if len(word) > 3 else word


def pieces_of(word: Word) -> list[str | Hole]:
    """The words and holes of a phrase, in order."""
    holes = {hole.name: hole for hole in word.holes}
    return [holes[piece[1]] if piece[1] else piece[0] for piece in _PIECE.finditer(word.wording)]


def member_name(member: Enum) -> str:
    return member.name.lower().replace("_", " ")


class _NoLexer(lark.lexer.Lexer):
    """Which words are a card's name depends on where they stand, so tokens are fed in one by one."""

    def __init__(self, *_: object) -> None:
        pass

    def lex(self, *_: object) -> None:  # type: ignore[override]
        pass


class Grammar:
    def __init__(self, rules: type) -> None:
        self.words = [word for words in vocabulary_of(rules).values() for word in words]
        self.terminals: dict[str, str] = {}
        """By stem."""
        self.spellings = {"NUMBER": "a number", "CARD": "a card's name", "END": ";", "$END": "the end"}
        self._enums: list[type[Enum]] = []
        self._rules = rules
        self.is_stock = hasattr(rules, "_has_stock_grammar")

    @cached_property
    def parser(self) -> lark.Lark:
        groups: dict[str, list[str]] = {
            name: [] for name in ("trigger", "condition", "effect", "alone", "several")
        }
        for number, word in enumerate(self.words):
            group = word.role if word.role != "target" else "alone" if word.stands_alone else "several"
            groups[group].append(f"{' '.join(map(self._symbol, pieces_of(word)))} -> word_{number}")
        lines = [
            re.sub(
                r"<([^>]+)>",
                lambda found: self._terminal(found[1]),
                _STOCK_FRAME if self.is_stock else _FRAME,
            )
        ]
        lines += [
            f"{name}: {' | '.join(options) or f'NO_{name.upper()}'}" for name, options in groups.items()
        ]
        for number, enum in enumerate(self._enums):
            spelt = (" ".join(map(self._terminal, member_name(member).split())) for member in enum)
            lines.append(
                f"enum_{number}: " + " | ".join(f"{words} -> member_{at}" for at, words in enumerate(spelt))
            )
        unused = [f"NO_{name.upper()}" for name in groups]
        lines.append(f"%declare NUMBER CARD END {' '.join([*unused, *self.terminals.values()])}")
        try:
            return lark.Lark("\n".join(lines), parser="lalr", lexer=_NoLexer, maybe_placeholders=False)
        except lark.GrammarError:
            raise InputError(
                f"Two of the phrases of {self._rules.__name__} can read the same. Reword one of them."
            ) from None

    def _symbol(self, piece: str | Hole) -> str:
        if isinstance(piece, str):
            return self._terminal(piece)
        if issubclass(piece.cls, Enum):
            if piece.cls not in self._enums:
                self._enums.append(piece.cls)
            return f"enum_{self._enums.index(piece.cls)}"
        if piece.cls is int:
            return f"(NUMBER | {self._terminal('a')})" if self.is_stock else "NUMBER"
        return "whom" if piece.cls is Record else "CARD"

    def _terminal(self, word: str) -> str:
        name = self.terminals.setdefault(stem(word), f"WORD_{len(self.terminals)}")
        self.spellings.setdefault(name, word.removesuffix("(s)"))
        return name


@lru_cache(maxsize=32)
def grammar_of(rules: type) -> Grammar:
    return Grammar(rules)
