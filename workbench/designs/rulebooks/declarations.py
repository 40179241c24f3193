"""The sentences that say what a game is played with: its players, columns, piles, counters and markers."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from workbench.designs.rulebooks import sliders
from workbench.designs.rulebooks.deck_lists import DeckLimits
from workbench.designs.rulebooks.filling import Parts, fill
from workbench.designs.rulebooks.matching import constant, pattern_of
from workbench.designs.rulebooks.names import Family, Names
from workbench.designs.rulebooks.phrases import STOCK
from workbench.designs.rulebooks.phrases.common import candidate
from workbench.designs.rulebooks.scope import Scope
from workbench.designs.rulebooks.selections import Kind
from workbench.designs.rulebooks.tokens import NUMBER, Passage, RulebookError, Sentence, Token, keys_of
from workbench.kit.rulebook.program import (
    NOBODY,
    Counter,
    Facing,
    Literal,
    PileKind,
    RulebookCard,
)
from workbench.kit.rulebook.table import LARGEST_NUMBER, MOST_PLAYERS
from workbench.kit.rulebook.values import AtLeast, NumberOn

_MOST_NAMES = 40
_USUAL_COLUMNS = "name, count, ability, flavour and image"
_OWN_WORDS = (
    "card",
    "player",
    "it",
    "you",
    "they",
    "turn",
    "round",
    "action",
    "number",
    "opponent",
    "die",
    "a",
    "the",
)
_COLUMN = re.compile(
    r"\s*(?:and\s+)?(?P<name>[^\W\d_][^,;()]*?)\s*(?:\((?P<words>[^()]*)\))?\s*(?:[,;.]|\band\b|$)"
)


@dataclass(frozen=True)
class Seating:
    least: int = 2
    most: int = 2
    usual: int = 2
    teams: int = 0


def _add_parts(symbol: str, parts: dict[str, Callable[..., Parts] | Parts]) -> None:
    """A declaration is any of its parts, in any order."""
    STOCK.add(symbol, f"[{{earlier:{symbol}}} [,|;|and]] {{part:{symbol}_part}}", _merged)
    for pattern, part in parts.items():
        STOCK.add(f"{symbol}_part", pattern, part if callable(part) else constant(part))


def _merged(_: Scope, part: Parts, earlier: Parts | None = None) -> Parts:
    return (earlier or {}) | part


def _holes(_: Scope, **holes: Any) -> Parts:
    return holes


def _listed(_: Scope, **holes: Any) -> Parts:
    return {"is_listed": True, **holes}


def _per_word(scope: Scope, word_column: int) -> Parts:
    return {"is_shared": False} if "player" in scope.tree.part.keys else {}


_WHOSE: dict[str, Callable[..., Parts] | Parts] = {
    "a": {},
    "shared": {"is_shared": True},
    "(for each|per) player": {"is_shared": False},
}
_add_parts(
    "pile_sentence",
    {
        **_WHOSE,
        "pile": {},
        "{NUMBER}": _holes,
        "(for each|per) ({word_column}|player and {word_column}|{word_column} and player)": _per_word,
        "(seen only by [the] (others|other players)|hidden from its (owner|player))": {
            "facing": Facing.UP,
            "is_blind": True,
            "is_shared": False,
        },
        "face up": {"facing": Facing.UP},
        "face down": {"facing": Facing.DOWN},
        "private": {"facing": Facing.PRIVATE},
        "in play": {"is_in_play": True},
        "stacked": {"is_stacked": True},
        "shuffled": {"is_shuffled": True},
        "[starting] with {*contents}": _holes,
        "[starting] with (a|their) deck list [of {fewest_cards:plain} [to {most_cards:plain}] card]": _listed,
        "(at most|up to) {most_copies:plain} copy [of (each|any) [card]]": _holes,
        "(refill|refilled) from [the] {discards:pile}": _holes,
        "kept at {size:plain} [card] from [the] {supply:pile}": _holes,
    },
)
_add_parts(
    "counter_sentence",
    {
        **_WHOSE,
        "counter": {},
        "secret": {"is_secret": True},
        "on each card": {},
        "(starting|start) (at|with) {*start:number}": _holes,
        "(at most|up to) {most:plain}": _holes,
        "(may|can) (go below 0|be negative)": {"least": -LARGEST_NUMBER},
    },
)
_add_parts(
    "players_sentence",
    {
        "{least:NUMBER} [(to|-) {most:NUMBER}]": _holes,
        "usually {usual:NUMBER}": _holes,
        "in {teams:NUMBER} team": _holes,
        "((as|on|all on) one team|cooperative|co operative)": {"teams": Token(NUMBER, "1", 0, 0)},
    },
)


def symbol_of(sentence: Sentence, names: Names) -> str:
    """What a sentence with a name for its heading declares."""
    keys = sentence.body.keys
    first = next((key for key in keys if key in ("pile", "counter", "marker")), "")
    if first == "counter" and "on each card" in " ".join(keys):
        return "column"
    if first or keys[-1:] not in [keys_of(name)[-1:] for name in names.word_columns]:
        return first
    return "note"


def seating_of(sentence: Sentence, scope: Scope) -> Seating:
    parts = {
        key: int(token.text[:6])
        for key, token in scope.build(STOCK.parse("players_sentence", sentence.body)).items()
    }
    least = parts.get("least", 0)
    seating = Seating(least, parts.get("most", least), parts.get("usual", least), parts.get("teams", 0))
    if (
        not 1 <= seating.least <= seating.usual <= seating.most <= MOST_PLAYERS
        or seating.teams > seating.least
    ):
        raise sentence.body.error(
            f"Give from 1 to {MOST_PLAYERS} players, the fewest first, and no more teams than that."
        )
    return seating


def declare_columns(sentence: Sentence, names: Names) -> None:
    """As in `cost, attack, kind (creature or spell), suit (words)`."""
    text = sentence.heading.text
    for line in sentence.lines:
        at, end = line.start, line.start + len(text[line.start : line.end].partition("#")[0].rstrip())
        while at < end:
            found = _COLUMN.match(text, at, end)
            if found is None:
                problem = "List the columns with commas, as in `cost, attack, suit (words), kind (creature or spell)`."
                raise RulebookError(problem, text, at, end)
            name, at = " ".join(found["name"].casefold().split()), found.end()
            key, taken = sliders.key_of(name), [*names.columns, *names.word_columns]
            if hasattr(RulebookCard, key) or key in (
                "index",
                "numbers",
                "words",
                "tags",
                *map(sliders.key_of, taken),
            ):
                problem = f"There is already a column called {name!r}. Every sheet has {_USUAL_COLUMNS}."
                raise RulebookError(problem, text, *found.span("name"))
            if len(taken) > _MOST_NAMES:
                raise RulebookError(
                    f"A rulebook may have {_MOST_NAMES} columns. Remove some.", text, *found.span("name")
                )
            if found["words"] is None:
                names.columns.append(name)
            else:
                words = (" ".join(word.casefold().split()) for word in re.split(r",|\bor\b", found["words"]))
                names.word_columns.append(name)
                names.listed_words[name] = [word for word in words if word != "words" and pattern_of(word)]
    names.printed_columns = len(names.columns)


def declare_names(sentences: list[tuple[str, Sentence]], names: Names) -> None:
    """Teach the grammar every name, so that any sentence may use any."""
    grammar, taken = names.grammar, dict[tuple[str, ...], str]()
    piles = counters = 0
    for symbol, sentence in sentences:
        name, keys = sentence.heading.written, tuple(sentence.heading.keys)
        if not all(token.text[0].isalnum() for token in sentence.heading.tokens) or keys[0] == NUMBER:
            raise sentence.heading.error(
                "A name is made of letters, digits and spaces, and starts with a letter."
            )
        keys = tuple(keys_of(name))
        if (
            keys in taken
            or " ".join(keys) in _OWN_WORDS
            or (symbol == "column" and name.casefold() in names.columns)
        ):
            raise sentence.heading.error(f"{name!r} already means something else. Choose another name.")
        if len(taken) == 2 * _MOST_NAMES:
            raise sentence.heading.error(f"A rulebook may declare {2 * _MOST_NAMES} things. Remove some.")
        taken[keys] = name
        if symbol == "pile":
            family = _family(sentence, names, piles)
            if family is not None:
                names.families[name] = family
                grammar.add_name("family", name, constant(family))
            for each in family.names if family else [name]:
                grammar.add_name("pile", each, constant(piles))
                piles += 1
            if piles > 2 * _MOST_NAMES:
                raise sentence.heading.error(f"A rulebook may have {2 * _MOST_NAMES} piles. Remove some.")
        elif symbol == "counter":
            grammar.add_name("counter", name, lambda scope, at=counters: scope.names.counters[at])
            counters += 1
        elif symbol == "column":
            names.columns.append(name.casefold())
            grammar.add_name("adjective", name, _flag(len(names.columns) - 1))
        else:
            (names.markers if symbol == "marker" else names.notes).append(name)
    listed = {
        "column": names.columns,
        "word_column": names.word_columns,
        "marker": names.markers,
        "note": names.notes,
    }
    for symbol, declared in listed.items():
        for at, name in enumerate(declared):
            grammar.add_name(symbol, name, constant(at))
    for word in (word for words in names.listed_words.values() for word in words):
        grammar.add_name("word", word, constant(word))


def _family(sentence: Sentence, names: Names, first: int) -> Family | None:
    """Of `4 shared piles`, or `a pile for each colour`."""
    tokens, said = sentence.body.tokens, " ".join([*sentence.body.keys, ""])
    if tokens[0].key == NUMBER:
        if not 2 <= int(tokens[0].text[:6]) <= _MOST_NAMES:
            raise sentence.body.error(f"Give from 2 to {_MOST_NAMES} piles, or write `a`.", 0, 1)
        return Family(sentence.heading.written, first, int(tokens[0].text))
    for column, name in enumerate(names.word_columns):
        if re.search(rf"(for each|per) (player and )?{re.escape(' '.join(keys_of(name)))} ", said):
            if not (words := names.listed_words.get(name)):
                raise sentence.body.error(
                    f"List each {name} in `Columns`, as in `{name} (red, green or blue)`."
                )
            return Family(sentence.heading.written, first, len(words), column, tuple(words))
    return None


def _flag(column: int) -> Callable[[Scope], Kind]:
    """A counter on each card also describes the cards that have any, as in "a tired card"."""

    return constant(Kind(traits=(lambda scope: AtLeast(NumberOn(column, candidate(scope)), Literal(1)),)))


def declare_components(sentences: list[tuple[str, Sentence]], scope: Scope) -> Callable[[], None]:
    """Returns the function that adds the steps which fill them, once every phrase is known."""
    names = scope.names
    piles = [
        (sentence, _parts(scope, "pile_sentence", sentence.body))
        for symbol, sentence in sentences
        if symbol == "pile"
    ]
    for sentence, parts in list(piles):
        family = names.families.get(sentence.heading.written)
        if "number" in parts and parts["number"] != sentence.body.tokens[0]:
            raise sentence.body.error("A number of piles comes first, as in `4 shared piles`.")
        names.piles += [
            _pile(name, sentence, parts, family)
            for name in (family.names if family else [sentence.heading.written])
        ]
        if "is_listed" in parts or "most_copies" in parts:
            if "is_listed" not in parts or names.deck_limits or family or names.piles[-1].is_shared:
                raise sentence.body.error(
                    "One pile for each player may start `with a deck list`, and limit its copies."
                )
            names.deck_limits = DeckLimits.among(parts)
        at = len(names.piles) - (family.size if family else 1)
        words = family.words if family else ()
        piles[at : at + 1] = [
            (sentence, parts | ({"word": words[each]} if words else {}))
            for each in range(len(names.piles) - at)
        ]
    names.piles.append(
        PileKind("Out of the game", Facing.DOWN, True, NOBODY, None, NOBODY, False, False, False, "")
    )
    for at, (sentence, _) in enumerate(piles):
        pile = names.piles[at]
        for other in {pile.refills_from, pile.supply} - {NOBODY}:
            if other == at or (pile.is_shared and not names.piles[other].is_shared):
                raise sentence.body.error(
                    "A pile is filled from another one, and a shared pile from a shared one."
                )
    starts = []
    for symbol, sentence in sentences:
        if symbol in ("counter", "column"):
            parts = _parts(scope, "counter_sentence", sentence.body)
            if symbol == "column" and parts:
                raise sentence.body.error("Write just `a counter on each card`. It starts at 0.")
            if symbol == "counter":
                names.counters.append(_counter(sentence, parts, names))
                starts += [(names.counters[-1], parts["start"])] if "start" in parts else []
    return lambda: fill(scope, [parts for _, parts in piles], starts)


def _parts(scope: Scope, symbol: str, body: Passage) -> Parts:
    parts: Parts = scope.build(scope.names.grammar.parse(symbol, body))
    return parts


def _pile(name: str, sentence: Sentence, parts: Parts, family: Family | None) -> PileKind:
    if "facing" not in parts:
        raise sentence.body.error("Say who sees this pile: it is `face up`, `face down` or `private`.")
    is_private = parts["facing"] is Facing.PRIVATE
    if parts.get("is_shared", False if is_private else None) not in (
        (False,) if is_private else (True, False)
    ):
        raise sentence.body.error(
            "Say whether this pile is `shared`, or `for each player`. A private one is for each."
        )
    return PileKind(
        name,
        parts["facing"],
        parts.get("is_shared", False),
        parts.get("discards", NOBODY),
        parts.get("size"),
        parts.get("supply", NOBODY),
        parts.get("is_in_play", False),
        parts.get("is_stacked", False) and parts["facing"] is Facing.UP,
        parts.get("is_blind", False) and not parts.get("is_shared"),
        family.name if family else "",
    )


def _counter(sentence: Sentence, parts: Parts, names: Names) -> Counter:
    is_secret = parts.get("is_secret", False)
    if parts.get("is_shared", False if is_secret else None) not in ((False,) if is_secret else (True, False)):
        raise sentence.body.error(
            "Say whether this counter is `shared`, `for each player` or `on each card`. A secret one is for each player."
        )
    is_shared = parts.get("is_shared", False)
    place = sum((each.is_shared, each.is_secret) == (is_shared, is_secret) for each in names.counters)
    return Counter(
        sentence.heading.written, is_shared, is_secret, place, parts.get("least", 0), parts.get("most")
    )
