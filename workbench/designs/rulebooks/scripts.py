"""A card's text, read in the language of its rulebook. Text that is not understood is only printed."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

import lark

from workbench.designs.rulebooks import sliders
from workbench.designs.rulebooks.reading import Rulebook
from workbench.designs.rulebooks.scope import Scope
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
    keys_of,
    lines_in,
    passage_of,
    tokens_in,
    with_colons_covering,
)
from workbench.kit.rulebook import flow_steps
from workbench.kit.rulebook.flow_steps import ON_PLAY
from workbench.kit.rulebook.number_steps import Alter
from workbench.kit.rulebook.program import Held, Routine, Script

_LONGEST_TEXT = 2000
_ALWAYS = "always"
_ICON, _EMPHASIS = re.compile(r"\{([\w ]+)\}"), re.compile(r"</?[bi]>")
_REMINDER = re.compile(r"\([^()]*\)")
_LASTING_STEPS = (
    Alter,
    flow_steps.Jump,
    flow_steps.Hold,
    flow_steps.Remember,
    flow_steps.Next,
    flow_steps.Return,
)
_SAME_TRIGGERS = {
    ON_PLAY: ("when played", "when you play this", "play"),
    "on death": ("when this dies", "when destroyed"),
}


class ScriptReading:
    """`error` says why it is only printed. `numbers` has each one's token, lowest value and a label."""

    def __init__(self, book: Rulebook, text: str) -> None:
        self.error: RulebookError | None = None
        self.card_names: dict[str, Token] = {}
        routines: tuple[Routine, ...] = ()
        tokens: list[Token] = []
        # Words in brackets are taken for a reminder, if it cannot be read with them.
        plain = _ICON.sub(
            lambda found: found[0] if sliders.key_of(found[1]) in book.names.sliders else f" {found[1]} ",
            text,
        )
        plain = _EMPHASIS.sub(lambda found: " " * len(found[0]), plain)
        for attempt in dict.fromkeys([plain, _REMINDER.sub(lambda found: " " * len(found[0]), plain)]):
            try:
                routines, self.error = tuple(self._routines(book, attempt)), None
                tokens = tokens_in(attempt)
                break
            except RulebookError as error:
                is_own = error.text == attempt
                start, end = (error.start, error.end) if is_own else (0, len(text))
                self.error = RulebookError(error.problem, text, start, end, error.suggestion * is_own)
        self.numbers = [
            (lark.Token(NUMBER, token.text, token.start, end_pos=token.end), 0, _label(tokens, at))
            for at, token in enumerate(tokens)
            if token.key == NUMBER
        ]
        words = tuple(token.text if token.key in (NUMBER, QUOTED) else token.key for token in tokens)
        self.ability = Script(
            {
                "text": text.strip(),
                "routines": routines,
                "is_lasting": any(each.trigger == _ALWAYS for each in routines),
                "words": words,
            }
        )

    def _routines(self, book: Rulebook, text: str) -> Iterator[Routine]:
        if len(text) > _LONGEST_TEXT:
            raise RulebookError(f"An ability may have {_LONGEST_TEXT:,} letters. Shorten it.", text, 0, 1)
        for trigger, passages in _by_trigger(book, passage_of(text, list(lines_in(text)))).items():
            scope = Scope(book.names, Held(0))
            given = {"it": Held(2), "they": Held(3)}
            scope.mean(this=Held(1), given_things=tuple(given.values()), **given)
            scope.is_lasting = trigger == _ALWAYS
            if slider := next(
                (token for passage in passages for token in passage.tokens if token.key == SLIDER), None
            ):
                problem = "A card's text cannot have braces. Write a number: it gets a slider by itself."
                raise RulebookError(problem, text, slider.start, slider.end)
            for passage in passages:
                scope.build(book.names.grammar.parse("steps", passage))
            if trigger not in book.triggers:
                raise passages[0].error(
                    "The rulebook never uses this. Add `use its ability` where a card is played."
                )
            routine = scope.finish(f"The ability “{' '.join(text.split())[:60]}”", trigger)
            if scope.is_lasting and not all(isinstance(step, _LASTING_STEPS) for step in routine.steps):
                raise passages[0].error(
                    "What a card always does can only change cards' numbers, with no choice."
                )
            self.card_names |= {name: token for name, (_, token) in scope.card_names.items()}
            yield routine


def _by_trigger(book: Rulebook, whole: Passage) -> dict[str, list[Passage]]:
    """A trigger holds for the steps after it, up to the next. Those before any are `on play`."""
    headings = {
        tuple(keys_of(said)): trigger
        for trigger in book.triggers
        for said in (trigger, trigger.removeprefix("on "), *_SAME_TRIGGERS.get(trigger, ()))
    }
    parts: list[tuple[str, list[Token]]] = [(ON_PLAY, [])]
    keys, at, depth = whole.keys, 0, 0
    while at < len(keys):
        is_start = not depth and (not at or keys[at - 1] == END)
        said = next(
            (
                each
                for each in headings
                if is_start and tuple(keys[at : at + len(each) + 1]) in ((*each, ":"), (*each, ","))
            ),
            None,
        )
        if said is not None:
            parts.append((headings[said], []))
            at += len(said) + 1
            continue
        if is_start and keys[at] in ("on", "when", "whenever", "at") and {":", ","} & set(keys[at : at + 9]):
            last = next(end for end in range(at, len(keys)) if keys[end] in (":", ","))
            known = ", ".join(map(repr, book.triggers)) or "none"
            raise whole.error(f"The rulebook has no such moment. It has {known}.", at, last)
        depth += (keys[at] == OPEN) - (keys[at] == CLOSE)
        parts[-1][1].append(whole.tokens[at])
        at += 1
    found: dict[str, list[Passage]] = {}
    for number, (trigger, tokens) in enumerate(parts):
        while tokens and tokens[-1].key == END:
            tokens.pop()
        if tokens and (tokens[0].key, tokens[-1].key) == (OPEN, CLOSE):
            tokens = tokens[1:-1]
        if tokens or number:
            found.setdefault(trigger, []).append(with_colons_covering(Passage(whole.text, tokens, whole.end)))
    return found


def _label(tokens: list[Token], at: int) -> str:
    around = [tokens[place].text for place in (at + 1, at - 1) if 0 <= place < len(tokens)]
    return next((word.casefold() for word in around if word.isalpha() and len(word) > 3), "number")


_read = lru_cache(maxsize=20_000)(ScriptReading)


def reading_of(book: Rulebook, text: str, names: Iterable[str]) -> ScriptReading:
    reading = _read(book, text)
    if reading.card_names and not reading.error:
        known = {name.casefold() for name in names}
        for name, token in reading.card_names.items():
            if name.casefold() not in known:
                unread = _Unread(text)
                unread.error = RulebookError(
                    f"There is no card called {name!r}. Add it, or name another.",
                    text,
                    token.start,
                    token.end,
                )
                return unread
    return reading


class _Unread(ScriptReading):
    def __init__(self, text: str) -> None:
        self.card_names, self.numbers = {}, []
        self.ability = Script({"text": text.strip(), "routines": (), "is_lasting": False, "words": ()})


def is_step(book: Rulebook, text: str) -> bool:
    """Whether a step suits the piles and counters that a rulebook has."""
    scope = Scope(book.names, Held(0))
    scope.mean(it=Held(2), they=Held(3))
    try:
        tree = book.names.grammar.parse("steps", Passage(text, tokens_in(text), len(text)))
        if "ability" not in text:  # a rulebook may come to use abilities by this very step
            scope.build(tree)
    except RulebookError:
        return False
    return True


def names_card(text: str, name: str) -> bool:
    return any(_is_name(token, name) for token in _quoted(text))


def with_card_renamed(text: str, old: str, new: str) -> str:
    for token in reversed(_quoted(text)):
        if _is_name(token, old):
            text = text[: token.start] + (f"“{new}”" if '"' in new else f'"{new}"') + text[token.end :]
    return text


def _quoted(text: str) -> list[Token]:
    found: list[Token] = []
    for line in lines_in(text):
        found += [token for token in tokens_in(text, line.start, line.end) if token.key == QUOTED]
    return found


def _is_name(token: Token, name: str) -> bool:
    return " ".join(token.text[1:-1].split()).casefold() == name.casefold()
