"""The phrases from which a game's abilities are made."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from inspect import signature
from typing import Any, Literal, TypeVar, get_type_hints

from workbench.kit.declarations import Card
from workbench.kit.errors import InputError
from workbench.kit.grids import Square
from workbench.kit.state import Record, parts_of

Role = Literal["trigger", "condition", "target", "effect"]
Method = TypeVar("Method", bound=Callable[..., Any])

HOLE = re.compile(r"\{(\w+)(:\+)?\}")


class Trigger:
    """A moment at which abilities go off, such as `Trigger("on death")`. List it in the game's `triggers`.

    The uses of a `quiet` one are neither logged nor counted, which suits one that nearly every card has.
    """

    def __init__(self, wording: str, *, quiet: bool = False) -> None:
        self.wording = wording
        self.quiet = quiet


class Stat:
    """A number that abilities raise and lower, such as `Stat("{target} get(s) {amount:+} attack")`.

    List it in the game's `stats`. With no `{amount}` it is a keyword, worth 1. With no `{target}` it is
    about the card itself. One more hole may stand for a member of the enum `kinds`, or a card of that class.
    """

    def __init__(self, wording: str, kinds: type[Enum] | type[Card] | None = None) -> None:
        self.wording = wording
        self.kinds = kinds


@dataclass(frozen=True)
class Hole:
    name: str
    cls: type
    """int, an Enum, a Card, or Record for the target."""
    at: int
    """Its place among its phrase's numbers, or among its cards."""
    signed: bool = False

    @property
    def members(self) -> tuple[Enum, ...]:
        return tuple(self.cls) if issubclass(self.cls, Enum) else ()


@dataclass(frozen=True)
class Word:
    role: Role
    wording: str
    holes: tuple[Hole, ...]
    """In the order of its method's parameters."""
    method: str = ""
    classes: Any = Record
    """What a target gives, or what an effect can act on: kinds of record, or Square."""
    test: str = ""
    """The method that says whether an effect can be done, as a cost."""

    @property
    def is_stat(self) -> bool:
        return self.role == "effect" and not self.method

    def can_give(self, effect: "Word") -> bool:
        """Whether this target is ever something that the effect can act on."""
        gives, takes = (
            each if isinstance(each, tuple) else (each,) for each in (self.classes, effect.classes)
        )
        return any(issubclass(one, other) or issubclass(other, one) for one in gives for other in takes)

    @property
    def stands_alone(self) -> bool:
        """Whether a target needs no "each" or "a chosen" before it."""
        return self.wording in ("self", "you") or self.wording.startswith("the ")


def _marker(role: Role, wording: str) -> Callable[[Method], Method]:
    def mark(method: Method) -> Method:
        setattr(method, "_phrase", (role, wording))  # noqa: B010
        return method

    return mark


def effect(wording: str) -> Callable[[Method], Method]:
    """`@effect("deal {amount} to {target}")` on `def deal(self, use, amount: int, target: Unit)`."""
    return _marker("effect", wording)


def target(wording: str) -> Callable[[Method], Method]:
    """`@target("enemy unit")` on a method `(self, use)` that returns a list of all that it could mean."""
    return _marker("target", wording)


def condition(wording: str) -> Callable[[Method], Method]:
    """`@condition("morale is {level}")` on a method `(self, use, level: Level)` that returns a bool."""
    return _marker("condition", wording)


def vocabulary_of(rules: Any) -> dict[Role, tuple[Word, ...]]:
    if "_vocabulary" not in vars(rules):
        members = [pair for base in reversed(rules.__mro__) for pair in vars(base).items()]
        marked = {name: member._phrase for name, member in members if hasattr(member, "_phrase")}
        methods = {phrase: name for name, phrase in marked.items()}  # of two with one wording, the later
        words = [
            *(
                Word("trigger", each.wording, _holes(each.wording, {}))
                for each in getattr(rules, "triggers", ())
            ),
            *(_word_of(rules, name, *phrase) for phrase, name in methods.items()),
            *(_word_of_stat(stat) for stat in getattr(rules, "stats", ())),
        ]
        roles: tuple[Role, ...] = ("trigger", "condition", "target", "effect")
        rules._vocabulary = {role: tuple(word for word in words if word.role == role) for role in roles}
    found: dict[Role, tuple[Word, ...]] = rules._vocabulary
    return found


def words_of(rules: type, role: Role) -> tuple[Word, ...]:
    return vocabulary_of(rules)[role]


def _word_of_stat(stat: Stat) -> Word:
    others = [name for name, _ in HOLE.findall(stat.wording) if name not in ("target", "amount")]
    if len(others) != (stat.kinds is not None):
        raise InputError(
            f"Stat({stat.wording!r}) may have {{target}}, {{amount}}, and one more hole if given an enum or a card class."
        )
    return Word("effect", stat.wording, _holes(stat.wording, dict.fromkeys(others, stat.kinds)))


def _word_of(rules: Any, name: str, role: Role, wording: str) -> Word:
    method = getattr(rules, name)
    parameters = list(signature(method).parameters)[2:]
    if sorted(parameters) != sorted(hole for hole, _ in HOLE.findall(wording)) or (
        "target" in parameters and role != "effect"
    ):
        raise InputError(
            f"{name}() must take self, use, and then each hole of {wording!r}. Only an effect has a {{target}}."
        )
    try:
        hints = get_type_hints(method)
    except NameError as error:
        raise InputError(f"{name}() has an unknown type: {error}.") from None
    holes = {hole.name: hole for hole in _holes(wording, hints)}
    named = parts_of(hints.get("return" if role == "target" else "target"))
    classes = tuple(
        part for part in named if isinstance(part, type) and issubclass(part, Record | Square)
    ) or (Record,)
    ordered = tuple(holes[parameter] for parameter in parameters)
    tests = [f"_can{name}", f"can_{name}"] if hasattr(rules, "_has_stock_grammar") else []
    test = next((each for each in tests if hasattr(rules, each)), "")
    return Word(role, wording, ordered, name, classes[0] if len(classes) == 1 else classes, test)


def _holes(wording: str, hints: dict[str, Any]) -> tuple[Hole, ...]:
    holes: list[Hole] = []
    for name, sign in HOLE.findall(wording):
        cls = Record if name == "target" else hints.get(name, int)
        if not (cls in (int, Record) or (isinstance(cls, type) and issubclass(cls, Enum | Card))):
            raise InputError(f"{{{name}}} in {wording!r} is declared as {cls}. Use int, an Enum or a Card.")
        alike = [
            hole
            for hole in holes
            if hole.cls is not Record and issubclass(hole.cls, Card) == issubclass(cls, Card)
        ]
        holes.append(Hole(name, cls, len(alike), bool(sign)))
    return tuple(holes)
