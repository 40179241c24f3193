"""A move is one of the game's methods, with the arguments to call it with."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from inspect import signature
from typing import Any, NamedTuple, TypeVar

from workbench.kit.events import holes_in
from workbench.kit.nodes import Node
from workbench.kit.state import classes_in

Action = TypeVar("Action", bound=Callable[..., None])


class Move:
    """`Move(self.play, card)` is the choice to call `self.play(card)`."""

    __slots__ = ("action", "args")

    def __init__(self, action: Callable[..., None], *args: Any) -> None:
        self.action = action
        self.args = args

    def make(self) -> None:
        self.action(*self.args)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self.args == other.args and self.action == other.action

    def __hash__(self) -> int:
        return hash((self.action, self.args))

    def __repr__(self) -> str:
        return f"Move({', '.join([self.action.__name__, *map(str, self.args)])})"


Moves = Iterable[Move]


class Verb(Node):
    """As a move's first argument, it names the move in place of its method. Rulebooks' actions are these."""

    name: str
    label: str
    """It may have the holes {first} and {second}, for the arguments that follow, and a ⟦setting⟧."""

    def __str__(self) -> str:
        return self.name


def with_settings(text: str, settings: Any) -> str:
    return re.sub(r"⟦(\w+)⟧", lambda found: str(getattr(settings, found[1], found[1])), text)


def name_of(chosen: Move) -> str:
    """What moves of one kind share. Both lanes run this."""
    for value in chosen.args:
        if isinstance(value, Verb):
            return value.name
        break
    action: Any = chosen.action
    name: str = action.__name__
    return name


class Wording(NamedTuple):
    label: str
    parameters: tuple[str, ...]
    secret: bool = False


def move(label: str, *, secret: bool = False) -> Callable[[Action], Action]:
    """Give a move its label, whose holes are named after the method's parameters: "Play {card}".

    Other seats learn nothing of a `secret` move or of its events, not even that it was made.
    """

    def mark(action: Action) -> Action:
        parameters = tuple(signature(action).parameters)[1:]
        for hole in holes_in(label):
            if hole not in parameters:
                raise ValueError(
                    f"the label {label!r} has {{{hole}}}, which {action.__name__}() does not take"
                )
        setattr(action, "_wording", Wording(label, parameters, secret))  # noqa: B010
        return action

    return mark


def wording_of(chosen: Move) -> Wording:
    """A move's label: its own, that of the method it replaces, or one made from its name."""
    if chosen.args and isinstance(verb := chosen.args[0], Verb):
        game: Any = getattr(chosen.action, "__self__", None)
        return Wording(
            with_settings(verb.label, game.settings), ("verb", "first", "second")[: len(chosen.args)]
        )
    name = chosen.action.__name__
    for base in type(getattr(chosen.action, "__self__", None)).__mro__:
        wording = getattr(vars(base).get(name), "_wording", None)
        if isinstance(wording, Wording):
            return wording
    parameters = tuple(signature(chosen.action).parameters)[: len(chosen.args)]
    holes = ", ".join(f"{{{parameter}}}" for parameter in parameters)
    return Wording(f"{name.replace('_', ' ').strip().capitalize()} {holes}".strip(), parameters)


def secret_actions(rules: type) -> tuple[str, ...]:
    """The names of a game's secret moves."""
    return tuple(name for name, _, _, is_secret in labels_of(rules) if is_secret)


def labels_of(rules: type) -> tuple[tuple[str, str, int, bool], ...]:
    """Of each move with a label: its name, the label, a bit for each argument in that, and whether it is secret."""
    return _labels_of(rules)


@lru_cache(maxsize=64)
def _labels_of(rules: type) -> tuple[tuple[str, str, int, bool], ...]:
    owners = [base for cls in reversed(classes_in(rules)) for base in reversed(cls.__mro__)]
    members = [pair for owner in owners for pair in vars(owner).items()]
    wordings = {name: member._wording for name, member in members if hasattr(member, "_wording")}
    return tuple(
        (name, label, sum(1 << at for at, each in enumerate(parameters) if each in holes_in(label)), secret)
        for name, (label, parameters, secret) in wordings.items()
    )
